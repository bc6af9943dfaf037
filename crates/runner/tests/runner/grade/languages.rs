//! Programs in each language. These need Python, Node, a JDK, and C and C++ compilers.

use std::fs;

use itertools::Itertools;

use super::{ALL_RIGHT, run_words};
use crate::sandbox::Sandbox;

/// Each defines a function named `NAME` that returns the answer to part 1 for a file.
const PYTHON: &str = include_str!("../../programs/seats.py");
const JAVA: &str = include_str!("../../programs/Seats.java");
/// Each is a whole program for part 1.
const JAVASCRIPT: &str = include_str!("../../programs/seats.js");
const C: &str = include_str!("../../programs/seats.c");

const OWN: &str = "LLLLL\nL.LLL\nLLL.L\n";

fn python(name: &str) -> String {
    PYTHON.replace("NAME", name)
}

/// `method` is all that comes before the parameters, and `rest` is added to the class.
fn java(class: &str, method: &str, rest: &str) -> String {
    JAVA.replace("class Seats {", &format!("class {class} {{ {rest}"))
        .replace("static int NAME", method)
}

#[test]
#[ignore = "needs other toolchains"]
fn a_source_file_is_the_whole_command() {
    let sandbox = Sandbox::new();
    let main =
        "public static void main(String[] a) throws Exception { System.out.println(f(a[0])); }";
    let beside_itself = "import os\nprint(f(os.path.dirname(__file__) + '/hall'))";
    sandbox.write("prompt/a.py", python("f") + "print(f(input('File: ')))");
    sandbox.write("java/Renamed.java", java("Main", "static int f", main)).write("c/a.c", C);
    sandbox.write("cpp/a.cpp", format!("#include <vector>\n{C}"));
    for file in ["prompt/a.py", "java/Renamed.java", "c/a.c", "cpp/a.cpp"] {
        sandbox.run(&format!("grade 11 -p 1 {file}")).shows(0, ALL_RIGHT);
        assert_eq!(fs::read_dir(sandbox.path(file).parent().unwrap()).unwrap().count(), 1);
    }
    sandbox
        .write("two/a.c", format!("#include \"b.h\"\n{}", C.replace("return 0", "return zero()")));
    sandbox.write("two/b.h", "int zero(void);").write("two/b.c", "int zero(void) { return 0; }");
    sandbox.write("two/unrelated.c", "not C").run("grade 11 -p 1 two/a.c").shows(0, ALL_RIGHT);
    sandbox.write("own/a.py", python("f") + beside_itself).write("own/hall", OWN);
    sandbox.write("node_modules/files/index.js", "module.exports = require('fs')");
    sandbox.write("js/a.js", JAVASCRIPT.replace("\"fs\"", "'files'")).write("js/input.txt", OWN);
    sandbox.write("src/a.py", python("f") + "print(f('data/hall'))").write("data/hall", OWN);
    let from_its_own_folder = crate::sandbox::spawn(&sandbox.path("js"), "grade 11 -p 1 a.js");
    crate::sandbox::finish(from_its_own_folder).shows(0, "20 of 20 cases right.");
    for (file, input) in
        [("own/a.py", "own/hall"), ("js/a.js", "js/input.txt"), ("src/a.py", "data/hall")]
    {
        sandbox
            .run(&format!("grade 11 -p 1 {file}"))
            .shows(0, &format!("20 of 20 cases right.\nIt opens {input},"));
    }
}

#[test]
#[ignore = "needs other toolchains"]
fn errors_and_crashes_are_reported_in_their_own_words() {
    let overflows = "class A {\n public static void main(String[] a) { main(a); }\n}";
    for (file, source, message) in [
        (
            "a.py",
            "x = 1\nif x\n",
            "build, so no case was run.\n  | SyntaxError: expected ':' (a.py, line 2)",
        ),
        (
            "a.js",
            "let x\nlet x",
            "SyntaxError: Identifier 'x' has already been declared (a.js, line 2)",
        ),
        ("A.java", "class A {\n int x = y, z = w; }", "  | A.java:2: error: cannot find symbol\n"),
        ("a.c", "int main() {\n return y; }", "  | a.c:2:9: error: "),
        (
            "a.py",
            "def f():\n  [][1]\nf()",
            "  | IndexError: list index out of range (a.py, line 2)\n",
        ),
        (
            "a.js",
            "\nnull.x",
            "  | TypeError: Cannot read properties of null (reading 'x') (a.js, line 2)\n",
        ),
        ("A.java", overflows, "  | java.lang.StackOverflowError (A.java, line 2)\n"),
        ("a.c", "int main() { return *(volatile int *)0; }", "SIGSEGV"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write(&format!("own/{file}"), source).write("one/a.txt", "L\n");
        sandbox.run(&format!("grade 11 --cases one --as in.txt own/{file}")).shows(1, message);
    }
}

#[test]
#[ignore = "needs other toolchains"]
fn a_python_program_that_is_out_of_time_keeps_its_rounds() {
    let sandbox = Sandbox::new();
    sandbox
        .write("a.py", "print('Day 1: 4')\nprint('Day 2: 99')\nwhile True: pass")
        .write("one/a.txt", "e\nne\n");
    sandbox
        .run("grade 24 -p 2 --cases one --timeout 4  --as in.txt a.py")
        .shows(1, "day 2: yours 99, expected 6");
}

#[test]
#[ignore = "needs other toolchains"]
fn a_function_may_use_the_other_files_of_its_project() {
    let sandbox = Sandbox::new();
    let main = "package edu.hw; class Main { int GameOfFlights(String f) throws Exception { return Grid.f(f); } }";
    let grid = format!("package edu.hw;\n{}", java("Grid", "static int f", ""));
    sandbox.write("flat/Main.java", main).write("flat/Grid.java", &grid).write("one/a.txt", OWN);
    sandbox.write("module/src/edu/hw/Main.java", main).write("module/src/edu/hw/Grid.java", &grid);
    sandbox.write("module/src/module-info.java", "module hw { }");
    for (name, import) in
        [("beside", "helpers"), ("project", "src.helpers"), ("relative", ".helpers")]
    {
        let main = format!("from {import} import f\ndef GameOfFlights(name): return f(name)");
        sandbox.write(&format!("{name}/src/main.py"), main);
        sandbox
            .write(&format!("{name}/src/helpers.py"), format!("open('test.txt')\n{}", python("f")));
    }
    let outcome = sandbox
        .run("grade 11 -p 1 --cases one --call GameOfFlights flat module beside project relative");
    assert_eq!((outcome.status, outcome.stdout.matches(" 1/1").count()), (0, 5), "{outcome:?}");
}

/// Each submission's file, its source, and how its row of marks starts after its name.
fn class() -> Vec<(&'static str, String, &'static str)> {
    let (method, function) = ("public static int GameOfFlights", python("GameOfFlights"));
    let prompts = "while True:\n  try:\n    name = input()\n    break\n  except:\n    pass\n";
    let in_a_class =
        format!("class Solver:\n  def gameOfFlights(self, name): return f(name)\n{}", python("f"));
    let noisy = "public static void main(String[] a) { } static { System.out.println(7); }";
    vec![
        ("Main.java", java("Main", method, noisy), "24,24,,"),
        (
            "Hw.java",
            format!("\u{feff}package edu.hw7;\n{}", java("Hw", "private long gameOfFlights", "")),
            "24,24,,",
        ),
        (
            "a.py",
            format!("{prompts}{}print(game_of_flights('seats.txt'))", python("game_of_flights")),
            "24,24,,",
        ),
        (
            "b.py",
            in_a_class.replace("< 4", "< LIMIT") + "if __name__ == '__main__':\n  LIMIT = 4",
            "24,24,,",
        ),
        ("High.java", java("High", method, "").replace(">= 4", "> 4"), "10,24,limit-too-high,"),
        ("c.py", function.replace("after = dict(seats)", "after = seats"), "in-place"),
        ("Bad.java", java("Bad", method, "int"), "0,24,it does not build: "),
        (
            "Loop.java",
            java("Loop", method, "").replace("return count", "for (;;)"),
            "0,24,it never ends in time,",
        ),
        (
            "None.java",
            java("None", "static int solve", ""),
            "0,24,there is no method named GameOfFlights",
        ),
        ("d.py", python("solve"), "0,24,there is no function named GameOfFlights,"),
        (
            "e.py",
            function.replace("return sum(seats.values())", "print(5)\n            return"),
            "0,24,\"GameOfFlights returns nothing;",
        ),
        ("f.js", JAVASCRIPT.into(), "0,24,\"JavaScript cannot be graded with --call,"),
    ]
}

#[test]
#[ignore = "needs other toolchains"]
fn a_class_of_renamed_files_is_marked() {
    check_class(|number, file| (format!("downloads/s{number:02}_1001_77_{file}"), String::new()));
}

#[test]
#[ignore = "needs other toolchains"]
fn a_class_of_folders_is_marked() {
    check_class(|number, file| (format!("downloads/Zoë Ñ {number}"), format!("/{file}")));
}

#[test]
#[ignore = "needs other toolchains"]
fn a_class_of_projects_is_marked() {
    check_class(|number, file| (format!("downloads/{number}"), format!("/hw7/src/{file}")));
}

/// `layout` gives a submission's path, and the way from there to its source.
fn check_class(layout: fn(usize, &str) -> (String, String)) {
    let (sandbox, class) = (Sandbox::new(), class());
    let paths = class.iter().enumerate().map(|(number, (file, source, _))| {
        let (path, inside) = layout(number, file);
        sandbox.write(&format!("{path}{inside}"), source);
        path
    });
    let paths = paths.collect_vec();
    sandbox.write("downloads/seats.txt", OWN);
    let options =
        "grade day11 --part 1 --strict --call GameOfFlights --csv --feedback reports --timeout 10";
    let words =
        options.split(' ').chain(paths.iter().map(String::as_str)).chain(["downloads/seats.txt"]);
    let outcome = run_words(&sandbox, &words.collect_vec());

    let rows = outcome.stdout.lines().skip(1).collect_vec();
    assert_eq!((outcome.status, rows.len()), (1, class.len()), "{outcome:?}");
    for ((row, path), (.., marks)) in rows.iter().zip(&paths).zip(&class) {
        assert!(row.starts_with(path) && row.contains(marks), "{marks}: {row}");
    }
    let reports = fs::read_dir(sandbox.path("reports")).unwrap();
    let reports =
        reports.map(|file| fs::read_to_string(file.unwrap().path()).unwrap()).collect_vec();
    assert_eq!(reports.len(), class.len());
    assert!(
        reports.iter().all(|text| !text.contains(".tmp") && !text.contains("downloads")),
        "{reports:#?}"
    );
}
