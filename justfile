# Recipes that take files run in the caller's folder, so that relative paths work.
# This file keeps to what just 1.21 has.

set positional-arguments

package := "--release --package runner --manifest-path " + quote(justfile_directory() / "Cargo.toml")
runner := "cargo run --quiet " + package + " --"

[private]
@default:
    {{ quote(just_executable()) }} --justfile {{ quote(justfile()) }} --list --unsorted

# Solve one day or all: just run day11 "my file.txt" --part 1
[no-cd, no-exit-message]
@run *args: build
    {{ runner }} run "$@"

# Explain a wrong answer: just why day11 --answer 2503
[no-cd, no-exit-message]
@why *args: build
    {{ runner }} why "$@"

# Test a program: just grade day11 mine.py
[no-cd, no-exit-message]
@grade *args: build
    {{ runner }} grade "$@"

# Find the first wrong round: just diff day11 --mine out.txt
[no-cd, no-exit-message]
@diff *args: build
    {{ runner }} diff "$@"

# Print every round
[no-cd, no-exit-message]
@trace *args: build
    {{ runner }} trace "$@"

# Draw the rounds: just render day24 -o floor.gif
[no-cd, no-exit-message]
@render *args: build
    {{ runner }} render "$@"

# Time many runs
[no-cd, no-exit-message]
@time *args: build
    {{ runner }} time "$@"

# Compare answers with the .answers files in a folder
[no-cd, no-exit-message]
@check *args: build
    {{ runner }} check "$@"

# Write an input: just generate day11 --seed 7
[no-cd, no-exit-message]
@generate *args: build
    {{ runner }} generate "$@"

# List the days
[no-exit-message]
@list: build
    {{ runner }} list

# Add a day: just new day17-cubes
[no-exit-message]
@new name: build
    {{ runner }} new "$1"

# Run the tests
@test *args:
    cargo test "$@"

# Run the benchmarks: just bench -- day11
@bench *args:
    cargo bench "$@"

# Shows a build's progress and nothing else. Errors are left to the run that follows.
[private]
@build:
    cargo build --color never {{ package }} 2>&1 | grep --line-buffered -E '^ +(Blocking|Updating|Downloading|Compiling) ' >&2 || true

# Check formatting, lints and docs
[private]
@lint:
    cargo fmt --all --check
    cargo clippy --workspace --all-targets --bench large -- --deny warnings
    RUSTDOCFLAGS="--deny warnings" cargo doc --workspace --no-deps

# Everything that a change has to pass
[private]
@ci:
    bash .ci/run

# Test under QEMU on Linux: just emulate neon, haswell, nehalem or core2duo
[private]
@emulate cpu:
    bash .ci/emulate "$1"
