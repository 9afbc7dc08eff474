# Builds a wheel and a plain archive for each platform, and tries both there. Nothing is published:
# the files are kept as artifacts of the run.
name: Release
on:
  push:
    tags: ["v*"]
  workflow_dispatch:
permissions:
  contents: read
defaults:
  run:
    shell: bash
jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-latest, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-latest, target: aarch64-apple-darwin }
          - { runner: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    env:
      NAME: twinboard-${{ matrix.target }}
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      - uses: PyO3/maturin-action@v1
        env:
          # So that no Visual C++ runtime need be installed.
          CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
        with:
          target: ${{ matrix.target }}
          manylinux: "2014"
          args: --release --out wheels
      - name: Make the archive from the wheel
        run: |
          python -m zipfile --extract wheels/*.whl unpacked
          mkdir -p dist "$NAME"
          cp -r unpacked/*.data/scripts/* README.md docs "$NAME"
          chmod +x "$NAME"/twinboard*
          cp wheels/*.whl dist
          if [[ $RUNNER_OS == Windows ]]; then
            python -m zipfile --create "dist/$NAME.zip" "$NAME"
          else
            tar -czf "dist/$NAME.tar.gz" "$NAME"
          fi
      - name: Try the wheel
        run: |
          python -m pip install --no-index dist/*.whl
          python tests/installed/main_jobs.py
      - name: Try the archive
        run: |
          python -m pip uninstall --yes twinboard
          python -c 'import shutil, sys; shutil.unpack_archive(sys.argv[1], "opened")' dist/"$NAME".*
          PATH="$PWD/opened/$NAME:$PATH" python tests/installed/main_jobs.py Engines
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ env.NAME }}
          path: dist
