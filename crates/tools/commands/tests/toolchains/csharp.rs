//! C# programs and methods.

use super::Verdict::{NotBuilt, NotGraded, Right, Wrong};
use super::{Work, check, check_also_alone, grade_file, grade_utf16};

const COUNT: &str = "File.ReadAllText(name).Count(cell => cell == 'L')";
const PROJECT: &str = "<Project Sdk='Microsoft.NET.Sdk'><PropertyGroup>
    <OutputType>Exe</OutputType><TargetFramework>net6.0</TargetFramework>
</PropertyGroup></Project>";
const FRAMEWORK_PROJECT: &str = "<Project ToolsVersion='15.0'><ItemGroup>
    <Compile Include='Program.cs' />
</ItemGroup></Project>";

#[test]
#[ignore = "needs the .NET SDK"]
fn programs() {
    let right = || Right("Program.cs");
    let print = format!("Console.WriteLine({COUNT});");
    let framework = format!(
        "using System; using System.IO; using System.Linq; using System.Web.UI;
        namespace Day11 {{ class Program {{ static void Main() {{
            var name = \"../../input.txt\"; {print} Console.ReadKey();
        }} }} }}"
    );
    let menu = format!("while (true) {{ var name = Console.ReadLine(); {print} }}");
    check(
        "",
        &[
            Work(
                right(),
                &[
                    ("Program.cs", &format!("var name = args[0]; {print}")),
                    ("Day11.csproj", PROJECT),
                    ("obj/Debug/AssemblyInfo.cs", "not C#"),
                ],
            ),
            Work(
                right(),
                &[
                    ("Program.cs", &framework),
                    ("Day11.csproj", FRAMEWORK_PROJECT),
                    ("Unlisted.cs", "class Old { static void Main() { } }"),
                ],
            ),
            Work(right(), &[("Program.cs", &menu)]),
            Work(Wrong("(Program.cs, line 2)"), &[("Program.cs", "\nthrow new Exception();")]),
            Work(NotBuilt("Program.cs:2: error CS0103"), &[("Program.cs", "\nunknown();")]),
        ],
    );
}

#[test]
#[ignore = "needs the .NET SDK"]
fn what_the_sdk_would_build_passes_or_is_not_graded() {
    let right = || Right("a.cs");
    let print = format!("var name = args[0]; Console.WriteLine({COUNT});");
    let generated = "using System.Text.RegularExpressions;
        partial class Seats {
            [GeneratedRegex(\"L\")] private static partial Regex Seat();
            static void Main(string[] a) => Console.WriteLine(Seat().Count(File.ReadAllText(a[0])));
        }";
    let directives = format!("#!/usr/bin/env dotnet\r\n#:property Nullable=disable\r\n{print}");
    let uses_package = format!("using MoreLinq; args.ForEach(Console.WriteLine); {print}");
    let package = "<ItemGroup><PackageReference Include='morelinq' /></ItemGroup></Project>";
    let with_package = ("a.csproj", &*PROJECT.replace("</Project>", package));
    let newer = ("a.csproj", &*PROJECT.replace("net6.0", "net99.0"));
    check(
        "",
        &[
            Work(right(), &[("a.cs", generated)]),
            Work(right(), &[("a.cs", &directives)]),
            Work(right(), &[("a.cs", &print), with_package]),
            Work(right(), &[("a.cs", &print), newer]),
            Work(NotGraded("(morelinq)"), &[("a.cs", &uses_package), with_package]),
            Work(
                NotGraded("(morelinq@4)"),
                &[("a.cs", &format!("#:package morelinq@4\n{uses_package}"))],
            ),
            Work(NotGraded("newer .NET"), &[("a.cs", "Console.WriteSoon();"), newer]),
            Work(NotBuilt("error CS1002"), &[("a.cs", "Console.WriteLine()"), with_package]),
        ],
    );
}

#[test]
#[ignore = "needs the .NET SDK"]
fn methods() {
    let method = format!("public static int GameOfFlights(string name) => {COUNT};");
    let uses_helper =
        "namespace Hw; class Main { int GameOfFlights(string name) => Seats.Count(name); }";
    let helper = format!("class Seats {{ {} }}", method.replace("GameOfFlights", "Count"));
    let among_statements =
        format!("Console.WriteLine(GameOfFlights(\"x\"));\n{}", method.replace("public ", ""));
    check(
        "--call GameOfFlights",
        &[
            Work(Right("GameOfFlights in hw.cs"), &[("hw.cs", &method)]),
            Work(Right("GameOfFlights in Program.cs"), &[("Program.cs", &among_statements)]),
            Work(
                Right("Main.GameOfFlights in Main.cs"),
                &[("Main.cs", uses_helper), ("Other.cs", &helper)],
            ),
            Work(NotBuilt("there is no method named GameOfFlights"), &[("Seats.cs", &helper)]),
            Work(
                Wrong("ignores its parameter and opens seats.txt, though"),
                &[("hw.cs", &method.replace("Text(name)", "Text(\"seats.txt\")"))],
            ),
        ],
    );
}

#[test]
#[ignore = "needs the .NET SDK"]
fn a_project_may_refer_to_the_one_beside_it() {
    let reference =
        "<ItemGroup><ProjectReference Include='..\\Lib\\Lib.csproj' /></ItemGroup></Project>";
    let project = PROJECT.replace("</Project>", reference);
    let helper =
        format!("public static class Seats {{ public static int In(string name) => {COUNT}; }}");
    let files = [
        ("Day/Day.csproj", project.as_str()),
        ("Day/Program.cs", "Console.WriteLine(Seats.In(args[0]));"),
        ("Lib/Lib.csproj", "<Project Sdk='Microsoft.NET.Sdk' />"),
        ("Lib/Seats.cs", &helper),
    ];
    for named in ["Day", "Day/Program.cs"] {
        let row = grade_file("", named, &files);
        assert_eq!(row["outcome"], "right", "{row}");
    }
}

#[test]
#[ignore = "needs the .NET SDK"]
fn what_runs_on_its_authors_machine_passes() {
    let right = || Right("a.cs");
    let with = |statements: &str| format!("var name = \"Input.txt\"; {statements}");
    let logs = with(&format!("Console.Error.WriteLine({COUNT});"));
    let saves = with(&format!("File.WriteAllText(\"out.txt\", $\"{{{COUNT}}}\");"));
    let silent = with(&format!("if (File.Exists(name)) Console.WriteLine({COUNT});"));
    let uses_system = with(&format!(
        "File.Copy(name, Path.GetTempFileName(), true);
         Parallel.For(0, 99, _ => Guid.NewGuid());
         _ = (DateTime.Now, System.Diagnostics.Process.GetCurrentProcess().WorkingSet64);
         Console.WriteLine(await Task.Run(() => {COUNT}));"
    ));
    check_also_alone(
        "",
        &[
            Work(right(), &[("a.cs", &logs), ("input.txt", "L\n")]),
            Work(right(), &[("a.cs", &saves)]),
            Work(right(), &[("a.cs", &silent)]),
            Work(right(), &[("a.cs", &uses_system)]),
        ],
    );
    let row = grade_utf16(&[("a.cs", &saves)]);
    assert_eq!(row["outcome"], "right", "{row}");
}
