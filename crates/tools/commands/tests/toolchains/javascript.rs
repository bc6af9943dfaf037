//! JavaScript programs.

use super::Verdict::{NotBuilt, Right, Wrong};
use super::{Work, check, grade_file};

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
