"""Runs a Python program and writes its trace. trace.rs has the format, and plan.rs the plan."""

from __future__ import annotations

import marshal
import os
import sys
from collections import deque
from itertools import islice
from types import FrameType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

DEEPEST, MOST_LETTERS, NUMBERED = 7, 20000, 16
CLIP, FIRINGS, FROM, TO, ROOM, GOES_ON, *ALWAYS = map(int, os.environ["TWINBOARD_PLAN"].split())
WANTED = os.environ["TWINBOARD_VARIABLES"].split()
PATH = os.path.abspath(sys.argv[1])
SEQUENCES = (list, tuple, deque)
SHOWN = (*SEQUENCES, int, dict, str)

trace = open(os.environ["TWINBOARD_TRACE"], "w", encoding="utf-8", newline="")  # noqa: SIM115
firings_left: dict[int, int] = dict.fromkeys(ALWAYS, sys.maxsize)
last_seen: dict[str, str] = {}
last_keys: dict[str, bytes] = {}
is_wanted: dict[str, bool] = {}
texts: dict[bytes, str] = {}
firsts: dict[type, list[object]] = {}
visits, room = 0, ROOM


def ordinal(value: object) -> int:
    """Which of its class an object is. That tells pieces apart that hold no number."""
    known = firsts.setdefault(type(value), [])
    for number, other in enumerate(known):
        if other is value:
            return number
    known.extend([value][: NUMBERED - len(known)])
    return len(known) - 1 if known[-1] is value else -1


def fields(value: object) -> dict[str, Any]:
    slots = {name: getattr(value, name, None) for name in getattr(value, "__slots__", ())}
    return getattr(value, "__dict__", slots)


def is_own(value: object) -> bool:
    return type(value).__module__ == "__main__"


def text(value: Any, depth: int) -> str:
    if isinstance(value, int):
        return f"{value:d} "
    if depth > DEEPEST:
        return "?"
    most = CLIP * CLIP if depth < 2 else CLIP
    if isinstance(value, dict):
        pairs = islice(value.items(), CLIP * CLIP)
        return "{" + "".join([text(part, depth + 1) for pair in pairs for part in pair]) + "}"
    if isinstance(value, SEQUENCES):
        parts = islice(value, most)
    elif isinstance(value, str):
        return text(
            ord(value) if len(value) == 1 and depth else list(map(ord, value[:most])), depth
        )
    elif is_own(value):
        parts = islice([*fields(value).values(), ordinal(value)], None)
        depth += 1
    elif type(value).__module__ in ("numpy", "array") and hasattr(value, "tolist"):
        return text(value.tolist(), depth)
    else:
        return "?"
    return (
        "(" + "".join([f"{it} " if type(it) is int else text(it, depth + 1) for it in parts]) + ")"
    )


def report(variables: dict[str, Any], scope: str) -> None:
    global room
    for short_name, value in list(variables.items()):
        if short_name == "self" and is_own(value) and scope:
            report(fields(value), "")
            continue
        name = short_name + scope
        if name not in is_wanted:
            is_wanted[name] = name[:2] != "__" and (WANTED == ["*"] or name in WANTED)
        if not is_wanted[name]:
            continue
        if not (isinstance(value, SHOWN) or is_own(value) or hasattr(value, "tolist")):
            continue
        try:
            # Much quicker than the text, for the plain lists that most boards are.
            key = marshal.dumps(value, 2) if type(value) is list else b""
        except ValueError:
            key = b""
        if key and last_keys.get(name) == key:
            continue
        last_keys[name] = key
        now = texts.get(key) or text(value, 0)
        if len(now) > MOST_LETTERS or len(key) > 5 * MOST_LETTERS:
            is_wanted[name], now = False, "?"
        elif 0 < len(key) < 2000:
            texts[key] = now
        if last_seen.get(name) != now:
            last_seen[name] = now
            room -= trace.write(f"={name} {now}\n")


def finish(word: str) -> None:
    sys.settrace(None)
    if not trace.closed:
        trace.write(word)
        trace.close()


def on_line(frame: FrameType, event: str, _: object) -> Any:
    global visits, room
    if event != "line":
        return on_line
    line = frame.f_lineno
    left = firings_left.get(line, FIRINGS)
    if room < 0:
        finish("full\n")
        return None if GOES_ON else os._exit(0)
    if left > 0 or FROM <= visits < TO:
        firings_left[line] = left - 1
        room -= trace.write(f"{line}!")
        report(frame.f_globals, "")
        if frame.f_code.co_name != "<module>":
            report(frame.f_locals, f"@{frame.f_code.co_firstlineno}")
    else:
        room -= trace.write(f"{line} ")
    visits += 1
    return on_line


def on_call(frame: FrameType, _event: str, _: object) -> Any:
    code = frame.f_code
    is_statements = code.co_name == "<module>" or code.co_name[0] != "<"
    return on_line if code.co_filename == PATH and is_statements else None


def main() -> None:
    import threading

    with open(PATH, "rb") as source:
        code = compile(source.read(), PATH, "exec")
    module = type(sys)("__main__")
    module.__file__ = PATH
    own_module, sys.modules["__main__"] = sys.modules["__main__"], module
    sys.argv[:], sys.path[0] = [PATH], os.getcwd()
    sys.setrecursionlimit(sys.getrecursionlimit() + 2 * DEEPEST + 10)
    threading.settrace(on_call)
    sys.settrace(on_call)
    try:
        exec(code, module.__dict__)  # noqa: S102 (running the program is the job)
    finally:
        sys.settrace(None)
        for thread in threading.enumerate():
            if thread is not threading.current_thread() and not thread.daemon:
                thread.join()
        finish("end\n")
        del own_module


if __name__ == "__main__":
    main()
