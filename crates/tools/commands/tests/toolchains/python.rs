//! Python programs and functions.

use super::Verdict::{NotBuilt, NotGraded, Right, Wrong};
use super::{Work, check, grade_file};
use crate::test_folder::TestFolder;

const COUNT: &str = "def count(name):\n    return open(name).read().count('L')\n";
const FUNCTION: &str = "def GameOfFlights(name):\n    return open(name).read().count('L')\n";

#[test]
#[ignore = "needs Python"]
fn programs() {
    let with = |line: &str| format!("import os, sys\n{COUNT}{line}");
    let main = &with("print(count(sys.argv[1]))");
    let test = "from a import count\nassert count('seats.txt') == 37";
    let uses_helper = "import sys\nfrom helper import count\nprint(count(sys.argv[1]))";
    let menu = "while True:\n    print(count(input('File: ')))";
    let timed = "print(count(sys.argv[1]) if sys.argv[1:] else 0)\nprint(os.getpid())";
    check(
        "",
        &[
            Work(Right("a.py"), &[("a.py", main), ("test_a.py", test), ("__init__.py", "")]),
            Work(Right("a.py"), &[("a.py", main), ("banner.py", "print('Day', 11)")]),
            Work(Right("a.py"), &[("a.py", uses_helper), ("helper.py", main)]),
            Work(Right("a.py"), &[("a.py", &with("print(count(input()))\ninput('Press Enter')"))]),
            Work(Right("a.py"), &[("a.py", &with(menu))]),
            Work(Right("a.py"), &[("a.py", &with("print(count('./' + sys.argv[1]))"))]),
            Work(Right("a.py"), &[("a.py", &with("print(count('data\\\\Day11.txt'))"))]),
            Work(Right("a.py"), &[("a.py", &with("print(count('../../input.txt'))"))]),
            Work(Right("a.py"), &[("a.py", &with(timed))]),
            Work(
                Right("src/a.py"),
                &[("src/a.py", &with("print(count('data/hall'))")), ("data/hall", "L\n")],
            ),
            Work(Wrong("one too high"), &[("a.py", &with("print(count(input()) + 1)\ninput()"))]),
            Work(Wrong("whatever input"), &[("a.py", "print('LL.L'.count('L'))")]),
            Work(Wrong("path C:\\ann\\in.txt"), &[("a.py", "open(r'C:\\ann\\in.txt')")]),
            Work(
                Wrong("IndexError: list index out of range (a.py, line 2)"),
                &[("a.py", "def f():\n  [][1]\nf()")],
            ),
            Work(
                NotBuilt("SyntaxError: expected ':' (a.py, line 2)"),
                &[("a.py", "x = 1\nif x\n")],
            ),
            // The one that is right must not be chosen for being right.
            Work(
                NotGraded("several programs (a.py, b.py)"),
                &[("a.py", main), ("b.py", &with("print(count(sys.argv[1]) + 1)"))],
            ),
        ],
    );
}

#[test]
#[ignore = "needs Python"]
fn functions() {
    let right = || Right("GameOfFlights in a.py");
    let prompts = "while True:\n  try:\n    name = input()\n    break\n  except:\n    pass\n";
    let future = format!("from __future__ import annotations\nlimit: Unknown = 4\n{FUNCTION}");
    let near_name = format!("def game_of_flights(rows, limit):\n    return 0\n{FUNCTION}");
    let method =
        "class Solver:\n  def gameOfFlights(self, name): return open(name).read().count(SEAT)
if __name__ == '__main__':\n  SEAT = 'L'";
    let importing =
        |module| format!("from {module} import count\ndef GameOfFlights(name): return count(name)");
    let helper = &format!("open('test.txt')\n{COUNT}");
    let in_src = || Right("GameOfFlights in src/a.py");
    let returns_nothing = FUNCTION.replace("return open", "print(open").replace("')\n", "'))\n");
    let ignores_parameter = &FUNCTION.replace("open(name)", "open('seats.txt')");
    let hidden_error = "import no_such_module\ndef GameOfFlights(name): return no_such_module.f()";
    let ignores = "it ignores its parameter and opens seats.txt, though its answers are right";
    check(
        "--call GameOfFlights",
        &[
            Work(right(), &[("a.py", &format!("{prompts}{FUNCTION}print(GameOfFlights('x'))"))]),
            Work(right(), &[("a.py", &future)]),
            Work(right(), &[("a.py", &near_name)]),
            Work(right(), &[("a.py", &FUNCTION.replace("(name).", "('./' + name)."))]),
            Work(right(), &[("a.py", FUNCTION), ("b.py", "# GameOfFlights(name) is in a.py")]),
            Work(Right("Solver.gameOfFlights in a.py"), &[("a.py", method)]),
            Work(in_src(), &[("src/a.py", &importing("b")), ("src/b.py", helper)]),
            Work(in_src(), &[("src/a.py", &importing("src.b")), ("src/b.py", helper)]),
            Work(in_src(), &[("src/a.py", &importing(".b")), ("src/b.py", helper)]),
            Work(Wrong("prints the right answers, but returns"), &[("a.py", &returns_nothing)]),
            Work(Wrong(ignores), &[("a.py", ignores_parameter)]),
            Work(Wrong(ignores), &[("a.py", ignores_parameter), ("seats.txt", "L\n")]),
            Work(Wrong("No module named 'no_such_module'"), &[("a.py", hidden_error)]),
            Work(NotBuilt("there is no function named GameOfFlights"), &[("a.py", COUNT)]),
            Work(NotGraded("cannot be called in JavaScript"), &[("a.js", "")]),
        ],
    );
}

#[test]
#[ignore = "needs Python"]
fn a_file_that_is_named_may_use_what_is_around_it() {
    let main = "import sys\nsys.path.append('..')\nfrom b import count\nprint(count('../11.txt'))";
    let row = grade_file("", "day/a.py", &[("day/a.py", main), ("b.py", COUNT), ("11.txt", "L\n")]);
    assert_eq!(row["outcome"], "right", "{row}");
}

#[test]
#[ignore = "needs Python"]
fn a_program_that_is_out_of_time_keeps_its_rounds() {
    let folder = TestFolder::new();
    let program = "import time\nopen('in.txt')\nprint('Day 1: 4\\nDay 2: 99')\ntime.sleep(999)";
    folder.write("a.py", program).write("one/a.txt", "e\nne\n");
    folder
        .run("grade 24 -p 2 --cases one --timeout 3 --as in.txt a.py")
        .shows(1, "day 2: yours 99, expected 6");
}
