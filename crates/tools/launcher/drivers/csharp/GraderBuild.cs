using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Microsoft.CodeAnalysis;

/// <summary>
/// Finds where a C# submission starts, and compiles each such place into a file of its own.
/// It answers request.txt with reply.txt, as `language/driver.rs` describes. The details of a start
/// are its program's file, the folder of its project, and the folder that Visual Studio would build it in.
/// </summary>
sealed class GraderBuild
{
    readonly string function;
    readonly List<Source> helpers;
    readonly List<Source> mains;
    readonly List<Project> projects;
    readonly List<MetadataReference> references;

    static void Main()
    {
        var request = File.ReadLines("request.txt").Select(line => line.Split('\t', 2)).ToLookup(fields => fields[0], fields => fields[1]);
        File.WriteAllText("reply.txt", new GraderBuild(request).Reply());
    }

    GraderBuild(ILookup<string, string> request)
    {
        function = request["function"].FirstOrDefault();
        projects = request["project"].Select(path => new Project(path)).ToList();
        helpers = request["main"].Union(request["helper"]).Select(path => new Source(path)).ToList();
        mains = helpers.Where(source => request["main"].Contains(source.Path)).ToList();
        // Without a project, only their names can tell one person's files from those of a class.
        if (mains[0].HasOwnName)
        {
            helpers.AddRange(request["neighbour"].Select(path => new Source(path)).Where(source => source.HasOwnName));
        }
        references = request["library"].Select(path => (MetadataReference)MetadataReference.CreateFromFile(path)).ToList();
    }

    string Reply()
    {
        Prefer(mains, source => ProjectOf(source)?.IsTests != true);
        Prefer(mains, source => projects.Any(project => project.Compiles(source.Path)));
        List<Start> starts = mains.SelectMany(source => Start.FindIn(source, function)).ToList();
        Prefer(starts, start => start.IsCallable());
        Prefer(starts, start => function != null ? start.Name == function : start.Owner == null || IsStartupObject(start));
        if (starts.Count == 0 || !starts[0].IsCallable())
        {
            return WhyNoStart(starts);
        }

        string rows = "", failure = null;
        bool hasUnused = false;
        foreach (Start start in starts)
        {
            Project project = ProjectOf(start.Source);
            string output = Path.GetFullPath($"grader-program{starts.IndexOf(start)}.dll");
            if (Build(start, project, output) is Diagnostic error)
            {
                failure ??= Failure.Reply(error, start.Source, project);
                continue;
            }
            bool isUsed = starts.Any(other => other.Source.Uses(start.Source) && !start.Source.Uses(other.Source));
            hasUnused |= !isUsed;
            string home = project?.Folder ?? Path.GetDirectoryName(start.Source.Path);
            string usualOutput = project?.OutputFolder ?? home;
            rows += "\n" + string.Join('\t', start.Source.Path, start.Title, isUsed ? "used" : "unused", output, home, usualOutput);
        }
        return failure == null || hasUnused ? "built" + rows : failure;
    }

    /// <summary>Keeps the items that pass the test, unless none does.</summary>
    static void Prefer<T>(List<T> items, Predicate<T> test)
    {
        if (items.Exists(test))
        {
            items.RemoveAll(item => !test(item));
        }
    }

    Project ProjectOf(Source source) =>
        projects.Where(project => project.Holds(source.Path)).MaxBy(project => project.Folder.Length);

    /// <summary>Among several projects, only a project's other Main methods are ruled out.</summary>
    bool IsStartupObject(Start start)
    {
        string name = ProjectOf(start.Source)?.StartupObject;
        return string.IsNullOrEmpty(name) || name == Source.FullName(start.Owner);
    }

    /// <summary>Returns the first error, or null if it has built the program.</summary>
    Diagnostic Build(Start start, Project project, string output)
    {
        var builder = new Builder(Path.GetFileNameWithoutExtension(output), start, project, function != null, references);
        List<Source> all = Companions(start.Source, project);
        List<Diagnostic> errors = builder.Build(all, output);
        List<Source> needed = errors.Count == 0 ? all : Needed(all);
        return (needed.Count < all.Count ? builder.Build(needed, output) : errors).FirstOrDefault();
    }

    /// <summary>The file, and then those that could be compiled with it, the nearest first.</summary>
    List<Source> Companions(Source main, Project project)
    {
        List<Project> reached = project == null ? new() : new() { project };
        for (int index = 0; index < reached.Count; index++)
        {
            reached.AddRange(projects.Where(reached[index].References).Except(reached).ToList());
        }
        string folder = Path.GetDirectoryName(main.Path);
        var sources = new List<Source> { main };
        foreach (Source helper in helpers.OrderBy(helper => Path.GetRelativePath(folder, helper.Path).Split('/', '\\').Length).ThenBy(helper => helper.Path.Length))
        {
            bool belongs = project == null || reached.Any(owner => owner.Compiles(helper.Path));
            bool isSpareCopy = sources.Any(source => source.TypeNames(partial: false).Intersect(helper.TypeNames(partial: false)).Any());
            bool isAnotherProgram = helper.Statements.Any() && sources.Any(source => source.Statements.Any() || function == null);
            if (helper != main && belongs && !isSpareCopy && !isAnotherProgram)
            {
                sources.Add(helper);
            }
        }
        return sources;
    }

    /// <summary>The first of the files, and those that it leads to.</summary>
    static List<Source> Needed(List<Source> all)
    {
        var needed = all.Where(source => source == all[0] || source.Root.Usings.Any(line => line.GlobalKeyword != default)).ToList();
        for (int index = 0; index < needed.Count; index++)
        {
            Source user = needed[index];
            bool IsNeeded(Source other) => user.Uses(other) || user.TypeNames(partial: true).Intersect(other.TypeNames(partial: true)).Any();
            needed.AddRange(all.Except(needed).Where(IsNeeded).ToList());
        }
        return needed;
    }

    string WhyNoStart(List<Start> uncallable)
    {
        // A syntax error can hide a method from the parser.
        foreach (Source source in mains)
        {
            var problems = source.Root.SyntaxTree.GetDiagnostics();
            if (problems.FirstOrDefault(problem => problem.Severity == DiagnosticSeverity.Error) is Diagnostic error)
            {
                return Failure.Reply(error, source, ProjectOf(source));
            }
        }
        return "no start\n" + (
            uncallable.Count > 0 ? $"{uncallable[0].Name} must be static, or its class needs a constructor with no parameters"
            : function != null ? $"there is no method named {function} that takes one string"
            : "there is no Main method; to grade another method, use --call NAME");
    }
}
