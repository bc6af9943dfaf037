//! C and C++ programs.

use super::Verdict::{NotBuilt, NotGraded, Right, Wrong};
use super::{Work, check, check_also_alone, check_utf16_is_named, grade_file};

const HELPER: &str = "#include <stdio.h>
int count(FILE *file) {
    int seats = 0;
    for (int cell; (cell = fgetc(file)) != EOF;) seats += cell == 'L';
    return seats;
}
";
const HEADER: &str = "#include <stdio.h>\nint count(FILE *file);\n";
const MAIN: &str = "int main(void) { printf(\"%d\\n\", count(stdin)); }";

#[test]
#[ignore = "needs C and C++ compilers"]
fn programs() {
    let uses_header = &format!("#include \"seats.h\"\n{MAIN}");
    let short_name = format!(
        "{HELPER}int main(void) {{
            char name[20];
            FILE *file = scanf(\"%19s\", name) == 1 ? fopen(name, \"r\") : NULL;
            return !file || printf(\"%d\\n\", count(file)) < 0;
        }}"
    );
    // C++20 has a `std::numbers`, and reads into no `char *`.
    let older = "#include <iostream>
        #include <numbers>
        using namespace std;
        int numbers;
        int add(char *row) { for (; *row; row++) numbers += *row == 'L'; }
        int main() { for (char *row = new char[99]; cin >> row;) add(row); cout << numbers; }";
    let newer = format!("{HELPER}consteval int zero() {{ return 0; }}\n{MAIN}");
    check(
        "",
        &[
            Work(
                Right("src/main.c"),
                &[
                    ("src/main.c", uses_header),
                    ("src/grid.c", HELPER),
                    ("src/notes.c", "not C"),
                    ("include/seats.h", HEADER),
                    ("build/CMakeFiles/id.c", "int main(void) { }"),
                ],
            ),
            Work(Right("a.c"), &[("a.c", &short_name)]),
            Work(Right("a.cpp"), &[("a.cpp", older)]),
            Work(Right("a.cpp"), &[("a.cpp", &newer)]),
            Work(NotBuilt("a.c:2:9: error: "), &[("a.c", "int main() {\n return y; }")]),
            Work(Wrong("it crashed"), &[("a.c", "int main() { return *(volatile int *)0; }")]),
        ],
    );
}

#[test]
#[ignore = "needs a C compiler"]
fn a_file_that_is_named_is_built_with_the_sources_of_its_headers() {
    let main = format!("#include \"b.h\"\n{MAIN}");
    let files = [("a.c", &*main), ("b.h", HEADER), ("b.c", HELPER), ("unrelated.c", "not C")];
    let row = grade_file("", "a.c", &files);
    assert_eq!(row["outcome"], "right", "{row}");
}

#[test]
#[ignore = "needs a C compiler"]
fn a_file_that_is_named_finds_the_source_of_a_header_in_include() {
    let main = format!("#include \"b.h\"\n{MAIN}");
    let files = [("src/a.c", &*main), ("include/b.h", HEADER), ("src/b.c", HELPER)];
    let row = grade_file("", "src/a.c", &files);
    assert_eq!(row["outcome"], "right", "{row}");
}

fn program(statements: &str) -> String {
    format!("{HELPER}int main(void) {{ {statements} }}")
}

#[test]
#[ignore = "needs C and C++ compilers"]
fn the_answer_and_the_input_may_be_in_files() {
    let right = || Right("a.c");
    let opens = |name| format!("printf(\"%d\", count(fopen(\"{name}\", \"r\")));");
    let to_file = "freopen(\"out.txt\", \"w\", stdout);";
    let contest = format!("{to_file} {}", opens("in.txt"));
    let appends = "fprintf(fopen(\"log\", \"a\"), \"%d\\n\", count(stdin));";
    let one_too_high = format!("{to_file} printf(\"%d\", count(stdin) + 1);");
    let stream = "#include <fstream>\n#include <iostream>
        int main() {
            std::ifstream file(\"seats.dat\");
            int seats = 0;
            for (char cell; file >> cell;) seats += cell == 'L';
            std::cerr << seats;
        }";
    let in_helper = format!("{HELPER}int solve(void) {{ {} return 0; }}", opens("hall.txt"));
    let calls_helper = "int solve(void); int main(void) { return solve(); }";
    check_also_alone(
        "",
        &[
            Work(right(), &[("a.c", &program(&contest)), ("out.txt", "2386")]),
            Work(right(), &[("a.c", &program(appends))]),
            Work(right(), &[("a.c", &program(&opens("input.txt")))]),
            Work(right(), &[("a.c", &program(&opens("input11")))]),
            Work(right(), &[("a.c", &program(&opens("Data\\\\Hall"))), ("data/hall", "L\n")]),
            Work(right(), &[("a.c", &program(&opens("Input.txt"))), ("input.txt", "L\n")]),
            Work(right(), &[("a.c", calls_helper), ("b.c", &in_helper)]),
            Work(Right("a.cpp"), &[("a.cpp", stream)]),
            Work(Wrong("one too high"), &[("a.c", &program(&one_too_high))]),
        ],
    );
}

#[test]
#[ignore = "needs C and C++ compilers"]
fn what_builds_on_its_authors_machine_passes_or_is_not_graded() {
    let right = || Right("a.c");
    let including = |header: &str| format!("#include {header}\n{MAIN}");
    let c23 = format!("{HELPER}_Static_assert(__STDC_VERSION__ > 201710, \"\");\n{MAIN}");
    let (helper, makefile) = (("lib/seats.h", HELPER), ("Makefile", ""));
    let declares = format!("{HEADER}{MAIN}");
    check_also_alone(
        "",
        &[
            Work(right(), &[("a.c", &including("\"Seats.h\"")), ("seats.h", HELPER)]),
            Work(right(), &[("a.c", &including("\"Lib\\Seats.H\"")), helper]),
            Work(right(), &[("a.c", &format!("#include <Math.h>\n{HELPER}{MAIN}"))]),
            Work(right(), &[("a.c", &c23)]),
            Work(NotGraded("`--build"), &[("a.c", &including("\"seats.h\"")), makefile]),
            Work(NotGraded("`--build"), &[("a.c", &declares), makefile]),
            Work(
                NotBuilt("a.c:1:2"),
                &[("a.c", "#error fatal error: print: No such file or directory")],
            ),
            Work(NotBuilt("seats.h"), &[("a.c", &including("\"seats.h\""))]),
            Work(NotBuilt("does not build with "), &[("a.c", "int main() { y; }"), makefile]),
        ],
    );
    check_utf16_is_named(&[("a.cpp", &program(""))]);
    check_utf16_is_named(&[("a.c", &including("\"seats.h\"")), ("seats.h", HELPER)]);
}

#[test]
#[cfg(unix)]
#[ignore = "needs a C compiler"]
fn a_header_of_windows_is_no_fault_of_the_student() {
    let program = format!("#include <Windows.h>\n{HELPER}{MAIN}");
    check("", &[Work(NotGraded("which only Windows has"), &[("a.c", &program)])]);
}

#[test]
#[ignore = "needs a C++ compiler"]
fn the_sandbox_is_not_noticed() {
    let program = format!(
        "#include <cstdlib>\n#include <filesystem>\n#include <future>\n#include <random>\n{HELPER}
        int main() {{
            std::random_device()();
            std::filesystem::create_directory(std::filesystem::temp_directory_path() / \"work\");
            return system(\"echo\") || printf(\"%d\", std::async(count, stdin).get()) < 0;
        }}"
    );
    check_also_alone(
        "",
        &[Work(Right("a.cpp"), &[("a.cpp", &program)]), Work(Right("a.cc"), &[("a.cc", &program)])],
    );
}
