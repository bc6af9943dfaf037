using System;
using System.IO;
using System.IO.Enumeration;
using System.Reflection;
using System.Threading.Tasks;

namespace Grader;

/// <summary>What GraderBuild makes a student's program call.</summary>
public static class Run
{
    const BindingFlags AnyMethod =
        BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Static | BindingFlags.Instance | BindingFlags.DeclaredOnly;

    /// <summary>Calls the method of that name whose parameters suit a string, as <see cref="Call"/> does.</summary>
    public static void CallMethod(string typeName, string name)
    {
        Type owner = Assembly.GetEntryAssembly().GetType(typeName, throwOnError: true);
        MethodInfo method = owner.GetMethod(name, AnyMethod, new[] { typeof(string) })
            ?? Array.Find(owner.GetMethods(AnyMethod), other => other.Name == name && HasOptionalParameters(other));
        Call(method, method.IsStatic ? null : Activator.CreateInstance(owner, nonPublic: true));
    }

    /// <summary>Calls a function that is among top-level statements, as <see cref="Call"/> does.</summary>
    public static void CallFunction(Delegate function) => Call(function.Method, function.Target);

    static bool HasOptionalParameters(MethodInfo method)
    {
        ParameterInfo[] parameters = method.GetParameters();
        return parameters.Length > 1 && parameters[0].ParameterType == typeof(string) && parameters[1].IsOptional;
    }

    /// <summary>Passes the program's argument, writes the result to the file that GRADER_RETURNED names, and exits.</summary>
    static void Call(MethodInfo method, object receiver)
    {
        object[] arguments = new object[method.GetParameters().Length];
        Array.Fill(arguments, Type.Missing);
        arguments[0] = Environment.GetCommandLineArgs()[1];
        object result = method.Invoke(receiver, BindingFlags.DoNotWrapExceptions, null, arguments, null);
        if (result is Task task)
        {
            task.GetAwaiter().GetResult();
            result = method.ReturnType.GetProperty("Result")?.GetValue(task);
        }
        if (result != null)
        {
            File.WriteAllText(Environment.GetEnvironmentVariable("GRADER_RETURNED"), result.ToString());
        }
        Environment.Exit(0);
    }

    /// <summary>Does a build's copying of data files. It is done for each run, since one of them has the case.</summary>
    public static void CopyToOutput(params string[] patterns)
    {
        string project = Environment.GetEnvironmentVariable("GRADER_PROJECT");
        foreach (string file in Directory.GetFiles(project, "*", SearchOption.AllDirectories))
        {
            string name = Path.GetRelativePath(project, file).Replace('\\', '/');
            if (!name.StartsWith("bin/") && Array.Exists(patterns, pattern => FileSystemName.MatchesSimpleExpression(pattern, name)))
            {
                string copy = Path.Combine(AppContext.BaseDirectory, name);
                Directory.CreateDirectory(Path.GetDirectoryName(copy));
                File.Delete(copy);
                File.Copy(file, copy);
            }
        }
    }
}

/// <summary>Stands in for the members of Console that fail without a terminal, or on any system but Windows.</summary>
public static class Terminal
{
    public static bool KeyAvailable => false;
    public static bool CursorVisible { get; set; }
    public static int CursorLeft { get; set; }
    public static int CursorTop { get; set; }
    public static int WindowWidth { get; set; } = 120;
    public static int WindowHeight { get; set; } = 30;
    public static int BufferWidth { get; set; } = 120;
    public static int BufferHeight { get; set; } = 9000;
    public static int LargestWindowWidth => 240;
    public static int LargestWindowHeight => 60;
    public static string Title { get; set; } = "";

    /// <summary>The key is always Enter.</summary>
    public static ConsoleKeyInfo ReadKey(bool intercept = false) => new('\r', ConsoleKey.Enter, false, false, false);

    static int linesRead;

    /// <summary>A program that has had at most a file's name expects a person, who never gives null.</summary>
    public static string ReadLine()
    {
        string line = Console.ReadLine();
        if (line == null && linesRead <= 1)
        {
            AppDomain.CurrentDomain.UnhandledException += (_, crash) =>
            {
                if (crash.ExceptionObject is NullReferenceException or ArgumentNullException)
                {
                    Console.Error.WriteLine("EOFError: EOF when reading a line");
                }
            };
        }
        linesRead++;
        return line;
    }

    public static void Clear() { }
    public static void Beep(int frequency = 0, int duration = 0) { }
    public static void SetCursorPosition(int left, int top) { }
    public static void SetWindowSize(int width, int height) { }
    public static void SetBufferSize(int width, int height) { }
}
