//! Python programs and functions.

use super::Verdict::{NotBuilt, NotGraded, Right, Wrong};
use super::{Work, check, check_also_alone, check_utf16_is_named, grade_file};
use crate::test_folder::{RUNNER, TestFolder, command_in, finish, with_few_cases};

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
    let timed = "print('Part 1:', count(sys.argv[1]) if sys.argv[1:] else 0)\nprint(os.getpid())";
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

#[test]
#[ignore = "needs Python"]
fn the_answer_may_be_logged_or_saved() {
    let with =
        |lines: &str| format!("import logging, sys\nseats = sys.stdin.read().count('L')\n{lines}");
    let with_time = "logging.basicConfig(format='%(asctime)s %(message)s')\nlogging.error(seats)";
    let saves = "open('answer', 'w').write(str(seats))\nprint('Done')";
    let warns = format!("import warnings\nwarnings.warn('old')\n{saves}");
    // What is printed decides, whatever else is right.
    let prints_other = format!("logging.error(seats)\n{saves}\nprint(seats + 1)");
    check(
        "",
        &[
            Work(Right("a.py"), &[("a.py", &with("logging.warning('Seats: %d', seats)"))]),
            Work(Right("a.py"), &[("a.py", &with(with_time))]),
            Work(Right("a.py"), &[("a.py", &with(&warns))]),
            Work(Right("a.py"), &[("a.py", &with("logging.error(seats)\ninput('Press Enter')"))]),
            Work(Wrong("EOFError"), &[("a.py", &with("input('Press Enter')"))]),
            Work(Wrong("one too high"), &[("a.py", &with(&prints_other))]),
        ],
    );
    check_utf16_is_named(&[("a.py", &with(saves))]);
}

/// Counts the seats of each row in a worker, with one of the ways to start those.
fn with_workers(start: &str) -> String {
    format!(
        "import concurrent.futures as futures, multiprocessing
def count(row): return row.count('L')
def GameOfFlights(name):
    with {start} as pool: return sum(pool.map(count, open(name).readlines()))
if __name__ == '__main__': print(GameOfFlights(input()))"
    )
}

#[test]
#[ignore = "needs Python"]
fn work_may_be_shared_among_processes() {
    let pool = with_workers("multiprocessing.Pool(2)");
    let spawned = with_workers("multiprocessing.get_context('spawn').Pool(2)");
    let executor = with_workers("futures.ProcessPoolExecutor(2)");
    for (options, ran) in [
        ("", "a.py"),
        ("--call GameOfFlights", "GameOfFlights in a.py"),
        ("--call GameOfFlights --no-sandbox", "GameOfFlights in a.py"),
    ] {
        check(
            options,
            &[
                Work(Right(ran), &[("a.py", &pool)]),
                Work(Right(ran), &[("a.py", &spawned)]),
                Work(Right(ran), &[("a.py", &executor)]),
            ],
        );
    }
}

/// The oldest sandbox has no sockets, and no signals to children.
#[test]
#[ignore = "needs Python"]
fn processes_may_share_data_in_the_oldest_sandbox() {
    let program = "import multiprocessing as m, sys
from multiprocessing.shared_memory import ShareableList
def add(counts, row): counts.append(row.count('L'))
if __name__ == '__main__':
    with m.Manager() as manager, m.Pool(2) as pool:
        counts = manager.list()
        pool.starmap(add, [(counts, row) for row in sys.stdin])
        total = ShareableList([sum(counts)])
    print(total[0])
    total.shm.unlink()";
    let folder = with_few_cases();
    folder.write("a.py", program);
    let mut grade = command_in(&folder, RUNNER, &["grade", "11", "-p1", "--cases=cases", "a.py"]);
    finish(grade.env("RUNNER_LANDLOCK_ABI", "1").spawn().unwrap()).shows(0, "cases right.");
}

#[test]
#[ignore = "needs Python"]
fn the_sandbox_is_not_noticed() {
    let after = |lines: &str| format!("{lines}\n{COUNT}print(count(0))");
    let files = "import shutil, sqlite3, tempfile
shutil.copy2(__file__, tempfile.mkdtemp())
sqlite3.connect('cache').execute('create table if not exists rounds(seats)')";
    let system = "import asyncio, getpass, os, platform, time, uuid
asyncio.run(asyncio.sleep(0)), getpass.getuser(), platform.platform(), time.localtime(), uuid.uuid4()
assert os.system('echo') == 0";
    check_also_alone(
        "",
        &[
            Work(Right("a.py"), &[("a.py", &after(files))]),
            Work(Right("a.py"), &[("a.py", &after(system))]),
        ],
    );
}

/// Windows is imitated: its launcher has another name, and its pipes an older encoding.
#[test]
#[cfg(unix)]
#[ignore = "needs Python"]
fn python_may_be_as_it_is_on_windows() {
    let folder = with_few_cases();
    folder.write("own/a.py", format!("{COUNT}print('█', count(0))"));
    let mut ask = command_in(&folder, "python3", &["-c", "import sys; print(sys.executable)"]);
    let python = finish(ask.spawn().unwrap()).stdout;
    std::os::unix::fs::symlink(python.trim(), folder.path("py")).unwrap();
    let mut grade = command_in(&folder, RUNNER, &["grade", "11", "-p1", "--cases", "cases", "own"]);
    grade.env("PATH", folder.path("")).env("PYTHONIOENCODING", "cp1252");
    finish(grade.spawn().unwrap()).shows(0, "cases right.");
}
