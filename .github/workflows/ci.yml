name: CI
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read
jobs:
  ci:
    strategy:
      fail-fast: false
      matrix:
        job: [lint, test, fuzz, windows]
    runs-on: ubuntu-latest
    # .ci/install uses Debian's package names.
    container: rust:bookworm
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
      - uses: mamba-org/setup-micromamba@v3
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
      - uses: Swatinem/rust-cache@v2
        with:
          key: ${{ matrix.job }}
          workspaces: |
            .
            fuzz
      - run: .ci/run ${{ matrix.job }}
