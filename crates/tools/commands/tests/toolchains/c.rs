//! C and C++ programs.

use super::Verdict::{NotBuilt, Right, Wrong};
use super::{Work, check, grade_file};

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
