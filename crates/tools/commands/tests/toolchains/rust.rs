//! Rust programs.

use super::Verdict::{NotBuilt, NotGraded, Right};
use super::{Work, check, check_also_alone, check_utf16_is_named, grade_file};
use crate::test_folder::{command_in, finish, with_few_cases};

const MANIFEST: &str = "[package]\nname = 'mine'\nedition = '2021'";

/// A program that counts the seats in the text that an expression gives.
fn counting(text: &str) -> String {
    format!("fn main() {{ println!(\"{{}}\", {text}.matches('L').count()); }}")
}

#[test]
fn programs() {
    let from_stdin = counting("std::io::read_to_string(std::io::stdin()).unwrap()");
    let compiled_in = counting("include_str!(\"../input.txt\")");
    check(
        "",
        &[
            Work(Right("a.rs"), &[("a.rs", &format!("mod b;\n{from_stdin}")), ("b.rs", "")]),
            Work(Right("src/main.rs"), &[("Cargo.toml", MANIFEST), ("src/main.rs", &compiled_in)]),
            Work(NotBuilt("error[E0425]"), &[("a.rs", "fn main() { unknown() }")]),
        ],
    );
}

#[test]
fn an_input_that_is_compiled_in_may_lie_above_the_file() {
    let program = counting("include_str!(\"../11.txt\")");
    let row = grade_file("", "day/a.rs", &[("day/a.rs", &program), ("11.txt", "L\n")]);
    assert_eq!(row["outcome"], "right", "{row}");
}

#[test]
fn what_builds_on_its_authors_machine_passes_or_is_not_graded() {
    let opens = counting("std::fs::read_to_string(\"Hall.txt\").unwrap()");
    let package = || Right("src/main.rs");
    let (manifest, main) = (("Cargo.toml", MANIFEST), ("src/main.rs", &*opens));
    let builds =
        "fn main() { std::fs::write(std::env::var(\"OUT_DIR\").unwrap() + \"/a\", \"\").unwrap() }";
    check_also_alone(
        "",
        &[
            Work(Right("a.rs"), &[("a.rs", &opens.replace("println", "eprintln"))]),
            Work(Right("a.rs"), &[("a.rs", &format!("mod b;\n{opens}")), ("B.rs", "")]),
            Work(package(), &[manifest, main, ("hall.txt", "L\n"), ("build.rs", builds)]),
            Work(
                NotGraded("newer Rust"),
                &[("Cargo.toml", &format!("{MANIFEST}\nrust-version = '1.999'")), main],
            ),
            Work(NotBuilt("with rustc 1."), &[manifest, ("src/main.rs", "fn main() { y }")]),
        ],
    );
    check_utf16_is_named(&[("a.rs", &opens)]);
}

#[test]
fn a_build_is_not_misled_by_what_a_student_has_written() {
    let main = ("src/main.rs", "fn main() {}");
    let never_content =
        r#"fn main() { panic!("error: couldn't read `{}`: ", std::process::id()) }"#;
    check(
        "",
        &[
            Work(NotBuilt("does not build"), &[("Cargo.toml", "--offline"), main]),
            Work(
                NotBuilt("custom build command"),
                &[("Cargo.toml", MANIFEST), ("build.rs", never_content), main],
            ),
        ],
    );
}

#[test]
fn a_package_whose_crates_are_not_at_hand_is_not_graded_in_a_class() {
    let needs = format!("{MANIFEST}\n[dependencies]\nseats.git = 'file:///no/such/folder'");
    let files = [("Cargo.toml", &*needs), ("src/main.rs", "fn main() {}")];
    check("", &[Work(NotGraded("cargo fetch"), &files), Work(NotGraded("cargo fetch"), &files)]);
}

#[test]
fn cargo_is_asked_where_the_program_is() {
    let folder = with_few_cases();
    let host = finish(command_in(&folder, "rustc", &["--print=host-tuple"]).spawn().unwrap());
    let settings = format!("build.target = '{}'", host.stdout.trim());
    folder.write(".cargo/config.toml", settings).write("own/Cargo.toml", MANIFEST);
    folder.write("own/src/main.rs", counting("include_str!(\"input.txt\")"));
    folder.run("grade 11 -p1 --cases cases own").shows(0, "cases right.");
}
