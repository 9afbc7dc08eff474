#!/usr/bin/env python3
"""Edits bugs into a copy of the real engines, and times the fuzzer and `verify` on each.

Usage: scripts/engine_bugs.py FOLDER [NAME...]

The copy and its builds are kept in FOLDER. All the bugs are built at once, and ENGINE_BUG names the
one that is on. They are in scripts/engine_bugs.toml.
"""

from __future__ import annotations

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import tomllib

ROOT = Path(__file__).resolve().parent.parent
SWITCH = """
/// Whether this bug is on.
pub fn bug(name: &str) -> bool {
    static ON: std::sync::LazyLock<String> =
        std::sync::LazyLock::new(|| std::env::var("ENGINE_BUG").unwrap_or_default());
    *ON == name
}
"""


def build(copy: Path, bugs: dict[str, Any]) -> None:
    for name in ["src", "crates", "fuzz", "benches", "examples", "tests"]:
        skipped = shutil.ignore_patterns("target", "corpus", "artifacts")
        shutil.copytree(ROOT / name, copy / name, dirs_exist_ok=True, ignore=skipped)
    for name in ["Cargo.toml", "Cargo.lock"]:
        shutil.copy(ROOT / name, copy)
    with (copy / "src/lib.rs").open("a") as lib:
        lib.write(SWITCH)
    for name, bug in bugs.items():
        path = copy / "src" / bug["file"]
        text = path.read_text()
        if bug["old"] not in text:
            sys.exit(f"{name}: {bug['file']} no longer has `{bug['old']}`")
        new = bug["new"].replace("OLD", bug["old"]).replace("ON", f'crate::bug("{name}")')
        path.write_text(text.replace(bug["old"], new, 1))
    for command in [["build", "--release"], ["fuzz", "build", "-s", "none"]]:
        subprocess.run(["cargo", *command], cwd=copy, check=True)


def timed(name: str, command: list[str]) -> tuple[float, str, str]:
    started = time.monotonic()
    with tempfile.TemporaryDirectory() as folder:
        on = {**os.environ, "ENGINE_BUG": name}
        ran = subprocess.run(command, cwd=folder, env=on, capture_output=True, check=False)
    return time.monotonic() - started, ran.stdout.decode(), ran.stderr.decode(errors="replace")


def fuzz(copy: Path, name: str, target: str) -> str:
    binary = next(copy.glob(f"fuzz/target/*/release/{target}"))
    seconds, _, log = timed(name, [str(binary), "-max_total_time=30"])
    named = re.search(
        r"odd one out: (\S+),|each \w+ of (\S+) is|(\S+):\n +panicked"
        r"|: (\S+) (?:hung|aborted|took|overflowed)",
        log,
    )
    engine = named[named.lastindex or 0] if named else "nobody"
    return f"{seconds:5.1f} s {engine if 'To minimize' in log else 'MISSED':16}"


def verify(copy: Path, name: str) -> str:
    binary = copy / "target/release/twinboard"
    seconds, output, _ = timed(name, [str(binary), "verify", "--json"])
    result = json.loads(output or "{}")
    found = result.get("counterexample")
    if not found:
        return f"{seconds:5.1f} s MISSED"
    size, earlier = found["input"].splitlines()[0], len(found["earlier"])
    return f"{seconds:5.1f} s {found['engine']!s:16} {result['verdict']}, {size}, after {earlier}"


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    copy = Path(sys.argv[1]).resolve()
    bugs = tomllib.loads((ROOT / "scripts/engine_bugs.toml").read_text())
    build(copy, bugs)
    print(f"{'bug':28} {'in':8} {'the fuzzer, naming':24} verify, naming")
    for name in sys.argv[2:] or bugs:
        puzzle, _, engine, *_ = bugs[name]["file"].removesuffix(".rs").split("/")
        target = "solve_2048" if puzzle == "game2048" else "stack_game"
        print(f"{name:28} {engine:8} {fuzz(copy, name, target)} {verify(copy, name)}", flush=True)


if __name__ == "__main__":
    main()
