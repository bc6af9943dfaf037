//! C# programs and methods.

use super::Verdict::{NotBuilt, Right, Wrong};
use super::{Work, check, grade_file};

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
