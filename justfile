# Recipes that take files run in the caller's folder, so that relative paths work.

set positional-arguments
set quiet

runner := "cargo run --quiet --release --package runner --"

[private]
default:
    just --list --unsorted

# Solve one day or all of them: just run day11 "my file.txt" --part 1
[no-cd, no-exit-message]
run *args:
    {{ runner }} run "$@"

# Time many runs
[no-cd, no-exit-message]
time *args:
    {{ runner }} time "$@"

# Compare answers with the .answers files in a folder
[no-cd, no-exit-message]
check *args:
    {{ runner }} check "$@"

# Print every round
[no-cd, no-exit-message]
trace *args:
    {{ runner }} trace "$@"

# Find where your own program goes wrong: just diff day11 --mine out.txt
[no-cd, no-exit-message]
diff *args:
    {{ runner }} diff "$@"

# Draw the rounds: just render day24 -o floor.gif
[no-cd, no-exit-message]
render *args:
    {{ runner }} render "$@"

# Write an input: just generate day11 --seed 7
[no-cd, no-exit-message]
generate *args:
    {{ runner }} generate "$@"

# List the days
list:
    {{ runner }} list

# Add a day: just new day17-cubes
[no-exit-message]
new name:
    {{ runner }} new "$1"

# Run the tests
test *args:
    cargo test "$@"

# Run the benchmarks: just bench -- day11
bench *args:
    cargo bench "$@"

# Check formatting, lints and docs
lint:
    cargo fmt --all --check
    cargo clippy --workspace --all-targets -- --deny warnings
    cargo clippy --package benches --bench large -- --deny warnings
    RUSTDOCFLAGS="--deny warnings" cargo doc --workspace --no-deps

# Everything that a change has to pass
ci:
    bash .ci/run

# Test under QEMU on Linux: just emulate neon, haswell, nehalem or core2duo
emulate cpu:
    bash .ci/emulate "$1"
