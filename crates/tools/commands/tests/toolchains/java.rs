//! Java programs and methods.

use std::process::Command;

use super::Verdict::{NotBuilt, NotGraded, Right, Wrong};
use super::{Work, check, grade_file};
use crate::test_folder::with_few_cases;

const COUNT: &str = "java.nio.file.Files.readString(java.nio.file.Path.of(name))\
                     .replaceAll(\"[^L]\", \"\").length()";

/// `start` is all that comes before the parameter.
fn method(start: &str, value: &str) -> String {
    format!("{start}(String name) throws Exception {{ return {value}; }}")
}

fn class(name: &str, members: &str) -> String {
    format!("public class {name} {{ {members} }}")
}

fn main_class(statements: &str) -> String {
    let main = format!("public static void main(String[] a) throws Exception {{ {statements} }}");
    class("Main", &main)
}

fn helper() -> String {
    class("Seats", &method("static int count", COUNT))
}

fn uses_helper() -> String {
    class("Main", &method("static int GameOfFlights", "Seats.count(name)"))
}

#[test]
#[ignore = "needs a JDK"]
fn methods() {
    let right = || Right("Main.GameOfFlights in Main.java");
    let main = &class("Main", &method("static int GameOfFlights", COUNT));
    let noisy = main.replace("Main {", "Main { static { System.out.println(7); }");
    let namesake = class("GameOfFlights", &method("private long gameOfFlights", COUNT));
    let caller = main_class("new GameOfFlights(); // int GameOfFlights(String name)");
    let interface = "interface Solver { int GameOfFlights(String name); }";
    let junit = "import org.junit.Test; class MainTest { @Test void gameOfFlights(String s) { } }";
    let in_package = |source: &str| format!("package edu.hw;\n{source}");
    let resource = "Main.class.getResourceAsStream(\"/seat\").read() - 'L' + ";
    let prints = format!(
        "static void GameOfFlights(String name) throws Exception {{ System.out.println({COUNT}); }}"
    );
    check(
        "--call GameOfFlights",
        &[
            Work(right(), &[("Main.java", &noisy), ("Solver.java", interface)]),
            Work(
                right(),
                &[("Main.java", main), ("MainTest.java", junit), ("Old.java", "class {")],
            ),
            Work(right(), &[("Main.java", main), ("doc/script.js", ""), ("out/Main.java", main)]),
            Work(
                right(),
                &[("Main.java", &uses_helper()), ("Other.java", &format!("\u{feff}{}", helper()))],
            ),
            Work(
                right(),
                &[
                    ("Main.java", &main.replace("return ", &format!("return {resource}"))),
                    ("resources/seat", "L"),
                ],
            ),
            Work(
                Right("Main.GameOfFlights in src/edu/hw/Main.java"),
                &[
                    ("src/edu/hw/Main.java", &in_package(&uses_helper())),
                    ("src/edu/hw/Seats.java", &in_package(&helper())),
                    ("src/module-info.java", "module hw { }"),
                ],
            ),
            Work(
                Right("GameOfFlights.gameOfFlights in GameOfFlights.java"),
                &[("GameOfFlights.java", &namesake), ("Main.java", &caller)],
            ),
            Work(
                Right("GameOfFlights in hw.java"),
                &[("hw.java", &method("int GameOfFlights", &COUNT.replace("java.nio.file.", "")))],
            ),
            Work(
                NotBuilt("hw.java:2: error: cannot find symbol"),
                &[("hw.java", &method("int GameOfFlights", "\nunknown"))],
            ),
            Work(NotBuilt("there is no method named GameOfFlights"), &[("Seats.java", &helper())]),
            Work(Wrong("prints the right answers, but"), &[("Main.java", &class("Main", &prints))]),
            Work(
                Wrong("ignores its parameter and opens seats.txt, though"),
                &[("Main.java", &main.replace("of(name)", "of(\"seats.txt\")"))],
            ),
        ],
    );
}

#[test]
#[ignore = "needs a JDK"]
fn programs() {
    let print = format!("System.out.println({COUNT});");
    let menu = format!(
        "var keys = new java.util.Scanner(System.in); for (;;) {{ var name = keys.next(); {print} }}"
    );
    // Reading past the end of a file is a bug, whatever has been printed.
    let past_the_end = format!(
        "var name = a[0]; {print} var file = new java.util.Scanner(new java.io.File(name));
         for (;;) file.next();"
    );
    let windows_path = main_class(&format!("var name = \"data\\\\Day11.txt\"; {print}"));
    let compact = format!("void main(String[] a) throws Exception {{ var name = a[0]; {print} }}");
    let overflows = "class A {\n public static void main(String[] a) { main(a); }\n}";
    check(
        "",
        &[
            Work(Right("Renamed.java"), &[("Renamed.java", &main_class(&menu))]),
            Work(Right("src/Main.java"), &[("src/Main.java", &windows_path)]),
            Work(Right("a.java"), &[("a.java", &compact)]),
            Work(Wrong("status other than 0"), &[("Main.java", &main_class(&past_the_end))]),
            Work(Wrong("StackOverflowError (A.java, line 2)"), &[("A.java", overflows)]),
        ],
    );
}

#[test]
#[ignore = "needs a JDK"]
fn what_only_a_newer_java_has_is_no_fault_of_the_student() {
    let version = Command::new("javac").arg("--version").output().unwrap().stdout;
    let major = String::from_utf8(version).unwrap().split([' ', '.', '\n']).nth(1).unwrap().parse();
    let verdict = if major.is_ok_and(|major: u32| major < 25) {
        NotGraded("install JDK 25")
    } else {
        Right("a.java")
    };
    let program =
        format!("void main() throws Exception {{ var name = IO.readln(); IO.println({COUNT}); }}");
    check("", &[Work(verdict, &[("a.java", &program)])]);
}

#[test]
#[ignore = "needs a JDK"]
fn a_file_may_use_the_one_beside_it_unless_that_is_a_classmates() {
    let (main, helper) = (&*uses_helper(), &*helper());
    let outcome = |name| {
        let files = [(name, main), ("Seats.java", helper)];
        grade_file("--call GameOfFlights", name, &files)["outcome"].take()
    };
    assert_eq!([outcome("Main.java"), outcome("ann_11_501_Main.java")], ["right", "not built"]);

    let folder = with_few_cases();
    folder.write("Main.java", main).write("Seats.java", helper);
    let class = folder.run("grade 11 -p1 --json --call GameOfFlights Main.java Seats.java");
    assert_eq!(class.column("outcome"), ["not built"; 2]);
}
