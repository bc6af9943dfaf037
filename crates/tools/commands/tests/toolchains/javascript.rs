//! JavaScript programs.

use super::Verdict::{NotBuilt, Right, Wrong};
use super::{Work, check, check_also_alone, check_utf16_is_named, grade_file};

const PROGRAM: &str =
    "console.log(require('fs').readFileSync('input.txt', 'utf8').split('L').length - 1)";

#[test]
#[ignore = "needs Node.js"]
fn programs() {
    let settings = "module.exports = {}";
    check(
        "",
        &[
            Work(
                Right("a.js"),
                &[("a.js", PROGRAM), (".eslintrc.js", settings), ("jest.config.js", settings)],
            ),
            Work(Right("a.js"), &[("a.js", "require('./b')"), ("b.js", PROGRAM)]),
            Work(Right("a.js"), &[("a.js", &PROGRAM.replace("'input.txt'", "0"))]),
            Work(Wrong("(reading 'x') (a.js, line 2)"), &[("a.js", "\nnull.x")]),
            Work(NotBuilt("already been declared (a.js, line 2)"), &[("a.js", "let x\nlet x")]),
        ],
    );
}

#[test]
#[ignore = "needs Node.js"]
fn a_file_that_is_named_may_use_the_packages_above_it() {
    let files = [
        ("js/a.js", &*PROGRAM.replace("'fs'", "'files'")),
        ("js/input.txt", "L\n"),
        ("node_modules/files/index.js", "module.exports = require('fs')"),
    ];
    let row = grade_file("", "js/a.js", &files);
    assert_eq!(row["outcome"], "right", "{row}");
}

#[test]
#[ignore = "needs Node.js"]
fn what_runs_on_its_authors_machine_passes() {
    let right = || Right("a.js");
    let saves = PROGRAM.replace("console.log(", "require('fs').writeFileSync('out', '' + (") + ")";
    let other_case = PROGRAM.replace("input.txt", "Input.TXT");
    check_also_alone(
        "",
        &[
            Work(right(), &[("a.js", &PROGRAM.replace("log", "error"))]),
            Work(right(), &[("a.js", &saves)]),
            Work(right(), &[("a.js", &other_case), ("input.txt", "L\n")]),
            Work(right(), &[("a.js", "require('./Lib/Seats')"), ("lib/seats.js", PROGRAM)]),
        ],
    );
    check_utf16_is_named(&[("a.js", PROGRAM)]);
}

#[test]
#[cfg(unix)]
#[ignore = "needs Node.js"]
fn the_sandbox_is_not_noticed() {
    let worker = "const threads = require('worker_threads');
        if (threads.isMainThread) new threads.Worker(__filename); else require('./b')";
    let module = "import os from 'os'; import readline from 'readline';
        import { execSync } from 'child_process';
        execSync('echo'), os.cpus(), os.userInfo();
        let seats = 0;
        for await (const row of readline.createInterface(process.stdin))
            seats += row.split('L').length - 1;
        console.log(seats)";
    check_also_alone(
        "",
        &[
            Work(Right("a.js"), &[("a.js", &PROGRAM.replace("input.txt", "/dev/stdin"))]),
            Work(Right("a.js"), &[("a.js", worker), ("b.js", PROGRAM)]),
            Work(Right("a.js"), &[("a.js", module), ("package.json", r#"{"type": "module"}"#)]),
        ],
    );
}
