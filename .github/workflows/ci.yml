name: CI

on: [push, pull_request]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  # Each release of clippy has new lints, so this version changes only on purpose.
  lint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install 1.95.0 --profile default && rustup default 1.95.0
      - run: cargo install --locked --debug just@1.21.0
      - run: just lint

  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        rust: [stable]
        include:
          - { os: ubuntu-latest, rust: "1.94" }
    runs-on: ${{ matrix.os }}
    env:
      RUST: ${{ matrix.rust }}
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install "$RUST" --profile minimal && rustup default "$RUST"
      - run: cargo test --locked
      - run: bash .ci/vector-code
        if: runner.os == 'Linux'

  # These images come with Python, Node.js, and C and C++ compilers.
  toolchains:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-java@v5
        with: { distribution: temurin, java-version: 25 }
      - uses: actions/setup-dotnet@v5
        with: { dotnet-version: 8.0.x }
        # The images have newer SDKs in the usual folder, and `grade` would take the newest.
        env: { DOTNET_INSTALL_DIR: "${{ runner.temp }}/dotnet" }
      - run: dotnet --list-sdks | tail -n 1 | grep '^8\.'
      - run: cargo test --locked --tests -- --ignored
