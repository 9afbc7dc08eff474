name: Nightly fuzzing
on:
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:
permissions:
  contents: read
jobs:
  fuzz:
    runs-on: ubuntu-latest
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v7
      - uses: actions/cache@v5
        with:
          path: fuzz/corpus
          key: corpus-${{ github.run_id }}
          restore-keys: corpus-
      - run: cargo install --locked cargo-fuzz
      - run: scripts/fuzz 900
      - if: failure()
        uses: actions/upload-artifact@v7
        with:
          name: findings
          path: |
            fuzz/artifacts
            tests/regressions
