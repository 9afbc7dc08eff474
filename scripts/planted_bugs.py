#!/usr/bin/env python3
"""Plants one-line bugs in right solutions, and reports what `check --fix` makes of each.

Usage: scripts/planted_bugs.py TWINBOARD [2048|stack-game] [COUNT] [SEED] [--fix] [--recheck]

A bug is a random match of a random rule below. Slips that do not end in a wrong answer are
drawn again. With --recheck, each patched program meets 20,000 fresh cases, or 3,000 in Python.
"""

from __future__ import annotations

import json
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

PROGRAMS = Path(__file__).resolve().parent.parent / "tests" / "programs"
SOURCES = {
    "2048": ["learner/tiles.cpp", "learner/Tiles.java", "learner/tiles.py"],
    "stack-game": ["stack_game.cpp", "StackGame.java", "stack_game.py"],
}
RULES = [
    (r" < ", " <= "),
    (r" >= ", " > "),
    (r" <= ", " < "),
    (r" == ", " != "),
    (r" == ", " >= "),
    (r" \+ ", " - "),
    (r" - ", " + "),
    (r"\b0\b", "1"),
    (r"\b1\b", "2"),
    (r"\b1\b", "0"),
    (r"\b2\b", "3"),
    (r"\bn\b(?=[;)])", "n - 1"),
    (r"\[(\w+)\]\[(\w+)\]", r"[\2][\1]"),
    (r"\[[pk]\]", "[0]"),
    (r"\[[ir]\]", "[p]"),
    (r"\bcontinue\b", "break"),
    (r"\bfalse\b", "true"),
    (r" \* 2| \*= 2", ""),
    (r" \|\| ", " && "),
    (r"(?m)^ +(?:\w+(?:\[\w+\])* [-+]?= \w+|\w+(?:\+\+|--));?\n", ""),
]


@dataclass
class Slip:
    text: str
    line: int
    direction: str | None


def plant(source: str, rng: random.Random) -> Slip:
    while True:
        pattern, replacement = rng.choice(RULES)
        matches = list(re.compile(pattern).finditer(source, source.index("\n")))
        if matches:
            break
    match = rng.choice(matches)
    before = source[: match.start()]
    function = re.findall(r"(?m)^ {0,4}(?:def|Board|void|int|static|public)\b.*?(\w+)\(", before)
    named = re.fullmatch(r"move_?(\w+)", function[-1]) if function else None
    text = before + match.expand(replacement) + source[match.end() :]
    return Slip(text, before.count("\n") + 1, named[1].lower() if named else None)


def check(twinboard: str, puzzle: str, path: Path, *flags: str) -> dict[str, Any]:
    command = [twinboard, "check", puzzle, path.name, "--no-save", "--json", *flags]
    printed = subprocess.run(command, cwd=path.parent, capture_output=True, check=False).stdout
    result: dict[str, Any] = json.loads(printed)
    return result


def pointers(result: dict[str, Any], bug: Slip) -> str:
    facts = [fact for clue in result["clues"] for fact in clue["facts"]]
    directions = {fact.split("=")[1] for fact in facts if fact.startswith("direction=")}
    mark = ""
    if bug.direction:
        mark = {frozenset(): " (no direction)", frozenset([bug.direction]): ""}.get(
            frozenset(directions), " (FALSE DIRECTION)"
        )
    return f"name={result['diagnosis']} suspects={result['suspects']} clues={facts}{mark}"


def main() -> None:
    words = [word for word in sys.argv[1:] if not word.startswith("--")]
    twinboard, puzzle, count, seed = words + ["", "2048", "40", "1"][len(words) :]
    twinboard = str(Path(twinboard).resolve())
    fixes, rng = "--fix" in sys.argv, random.Random(int(seed))
    patched: dict[str, list[float]] = {name: [] for name in SOURCES[puzzle]}
    seen = set()
    for number in range(int(count)):
        name = SOURCES[puzzle][number % 3]
        source = (PROGRAMS / name).read_text()
        with tempfile.TemporaryDirectory() as folder:
            path, result = Path(folder) / Path(name).name, {"verdict": ""}
            while result["verdict"] != "wrong-answer":
                bug = plant(source, rng)
                if bug.text not in seen:
                    seen.add(bug.text)
                    path.write_text(bug.text)
                    started = time.monotonic()
                    result = check(twinboard, puzzle, path, "--seed", "1", "--cases", "300")
            right, wrong = (text.splitlines()[bug.line - 1].strip() for text in (source, bug.text))
            print(f"{number + 1}. {name}:{bug.line} {bug.direction}: {right}  ->  {wrong}")
            print(f"    {time.monotonic() - started:.1f} s: {pointers(result, bug)}", flush=True)
            if fixes:
                started = time.monotonic()
                patch = check(twinboard, puzzle, path, "--seed", "1", "--fix")["patch"]
                seconds = time.monotonic() - started
                print(f"    {seconds:.1f} s: patch at line {patch and patch['line']}", flush=True)
                if patch:
                    patched[name].append(seconds)
                    command = ["patch", "--quiet", str(path)]
                    subprocess.run(command, input=patch["diff"].encode(), check=True)
                    recheck(twinboard, puzzle, path, source)
    if fixes:
        every = [seconds for times in patched.values() for seconds in times]
        print({name: len(times) for name, times in patched.items()})
        print(f"patched {len(every)} of {count}, median {statistics.median(every):.1f} s")


def recheck(twinboard: str, puzzle: str, path: Path, original: str) -> None:
    if path.read_text() == original:
        print("    the patch restores the original")
    elif "--recheck" in sys.argv:
        cases = "3250" if path.suffix == ".py" else "20250"
        verdict = check(twinboard, puzzle, path, "--seed", "2", "--cases", cases)["verdict"]
        print(f"    the patch is another mend, and on {cases} cases it is {verdict}")
    else:
        print("    the patch is another mend")


if __name__ == "__main__":
    main()
