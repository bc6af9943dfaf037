# Recipes that take files run in the caller's folder, so that relative paths work.
# This file keeps to what just 1.21 has.

set positional-arguments

whole := "--release --package runner --manifest-path " + quote(justfile_directory() / "Cargo.toml")
runner := "cargo run --quiet " + whole + " --"

# Solving needs none of the tools, and the first build is much shorter without them.
small := whole + " --bin small-runner --no-default-features --features small-runner"
small_runner := "cargo run --quiet " + small + " --"

[private]
@default:
    {{ quote(just_executable()) }} --justfile {{ quote(justfile()) }} --list --unsorted

# Solve one day or all: just run day11 "my file.txt" --part 1
[no-cd, no-exit-message]
@run *args: (build small)
    {{ small_runner }} run "$@"

# Explain a wrong answer: just why day11 --answer 2503
[no-cd, no-exit-message]
@why *args: (build whole)
    {{ runner }} why "$@"

# Test a program: just grade day11 mine.py
[no-cd, no-exit-message]
@grade *args: (build whole)
    {{ runner }} grade "$@"

# Find the first wrong round: just diff day11 --mine out.txt
[no-cd, no-exit-message]
@diff *args: (build whole)
    {{ runner }} diff "$@"

# Print every round
[no-cd, no-exit-message]
@trace *args: (build whole)
    {{ runner }} trace "$@"

# Draw the rounds: just render day24 -o floor.gif
[no-cd, no-exit-message]
@render *args: (build whole)
    {{ runner }} render "$@"

# Time many runs
[no-cd, no-exit-message]
@time *args: (build small)
    {{ small_runner }} time "$@"

# Compare answers with the .answers files in a folder
[no-cd, no-exit-message]
@check *args: (build small)
    {{ small_runner }} check "$@"

# Write an input: just generate day11 --seed 7
[no-cd, no-exit-message]
@generate *args: (build small)
    {{ small_runner }} generate "$@"

# List the days
[no-exit-message]
@list: (build whole)
    {{ runner }} list

# Add a day: just new day17-cubes
[no-exit-message]
@new name: (build small)
    {{ small_runner }} new "$1"

# Run the tests
@test *args:
    cargo test "$@"

# Run the benchmarks: just bench -- day11
@bench *args:
    cargo bench "$@"

# Shows a build's progress and nothing else. Errors are left to the run that follows.
[private]
@build selection:
    cargo build --color never {{ selection }} 2>&1 | grep --line-buffered -E '^ +(Blocking|Updating|Downloading|Compiling) ' >&2 || true

# Check formatting, lints and docs. `--all-targets` would leave out the large benchmarks.
[private]
@lint:
    cargo fmt --all --check
    cargo clippy --workspace --lib --bins --tests --bench '*' -- --deny warnings
    cargo clippy --package runner --no-default-features --features small-runner -- --deny warnings
    RUSTDOCFLAGS="--deny warnings" cargo doc --workspace --no-deps

# Check the Python drivers and the GitHub workflow
[private]
@lint-others:
    ruff format --check --no-cache --line-length 100 crates/tools/launcher/drivers
    ruff check --no-cache crates/tools/launcher/drivers
    mypy --strict --cache-dir target/mypy crates/tools/launcher/drivers
    actionlint

# Everything that a change has to pass
[private]
@ci:
    bash .ci/run

# Test under QEMU on Linux: just emulate neon, haswell, nehalem or core2duo
[private]
@emulate cpu:
    bash .ci/emulate "$1"
