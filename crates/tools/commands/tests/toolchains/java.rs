//! Java programs and methods.

use super::Verdict::{NotBuilt, NotGraded, Right, Wrong};
use super::{Verdict, Work, check, check_also_alone, check_utf16_is_named, grade_file};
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
    let with = |statement: &str| {
        main_class(&format!("var name = a[0]; {statement} System.out.println({COUNT});"))
    };
    let from = |version| Verdict::if_has("javac", &[version], "Main.java");
    let compact =
        format!("void main() throws Exception {{ var name = IO.readln(); IO.println({COUNT}); }}");
    check(
        "",
        &[
            Work(from(14), &[("Main.java", &with("switch (name) { default -> { } }"))]),
            Work(from(15), &[("Main.java", &with("var text = \"\"\"\n\"\"\";"))]),
            Work(from(16), &[("Main.java", &with("record Seat(int x) { }"))]),
            Work(
                from(16),
                &[("Main.java", &with("new Seat(1);")), ("Seat.java", "record Seat(int x) { }")],
            ),
            Work(from(16), &[("Main.java", &with("name.lines().toList();"))]),
            Work(from(21), &[("Main.java", &with("java.util.List.of(1).getFirst();"))]),
            Work(from(21), &[("Main.java", &with("switch (name) { case String s -> { } }"))]),
            Work(from(22), &[("Main.java", &with("for (String _ : a) { }"))]),
            Work(from(25), &[("Main.java", &with("IO.println();"))]),
            Work(from(25), &[("Main.java", &compact)]),
            Work(
                NotBuilt("with javac "),
                &[("Main.java", &with("/* record a( */ f(\"case a(\");"))],
            ),
        ],
    );
}

#[test]
#[ignore = "needs a JDK"]
fn a_package_that_is_not_at_hand_is_no_fault_of_the_student() {
    let importing = |name: &str| format!("import {name}; {}", main_class(""));
    let (guava, pom) = (&*importing("com.google.common.io.Files"), ("pom.xml", "<project/>"));
    check(
        "",
        &[
            Work(NotGraded("the package com.google.common.io"), &[("Main.java", guava), pom]),
            Work(NotGraded("the package javafx"), &[("Main.java", &importing("javafx.none.*"))]),
            Work(NotBuilt("does not exist"), &[("Main.java", &importing("helpers.Seats"))]),
            Work(NotBuilt("does not exist"), &[("Main.java", &importing("java.utl.*")), pom]),
            Work(NotBuilt("Sytem"), &[("Main.java", &main_class("Sytem.out.println();")), pom]),
        ],
    );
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

#[test]
#[ignore = "needs a JDK"]
fn what_runs_on_its_authors_machine_passes() {
    let right = || Right("Main.java");
    let with = |statements: &str| main_class(&format!("var name = \"Input.txt\"; {statements}"));
    let logs = with(&format!("java.util.logging.Logger.getGlobal().info(\"Seats: \" + {COUNT});"));
    let saves = with(&format!("new java.io.PrintStream(\"out.txt\").println({COUNT});"));
    let silent = with(&format!("try {{ System.out.println({COUNT}); }} catch (Exception e) {{ }}"));
    let uses_system = with(&format!(
        "java.nio.file.Files.createTempFile(null, null);
         new ProcessBuilder(\"hostname\").start().waitFor();
         java.util.stream.IntStream.range(0, 99).parallel().sum();
         java.util.UUID.randomUUID();
         java.time.ZonedDateTime.now();
         System.out.println({COUNT});"
    ));
    check_also_alone(
        "",
        &[
            Work(right(), &[("Main.java", &logs), ("input.txt", "L\n")]),
            Work(right(), &[("Main.java", &saves)]),
            Work(right(), &[("Main.java", &silent)]),
            Work(right(), &[("Main.java", &uses_system)]),
        ],
    );
    check_utf16_is_named(&[("Main.java", &saves)]);
}
