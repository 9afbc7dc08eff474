"""Runs one Python program on many inputs, in a fork of this interpreter for each.

The messages are described in mod.rs. Imports are few, because each makes every fork slower.
"""

import os
import sys
from types import CodeType

FINISHED, CRASHED, UNSURE = b"\x00", b"\x01", b"\x04"
MAX_OUTPUT = 1 << 16
INPUT_FILE = "twinboard-input.txt"
# These keep no state that a fork would spoil, so they are loaded once for all cases.
SHAREABLE = {"array", "bisect", "collections", "copy", "dataclasses", "enum", "functools", "heapq"}
SHAREABLE |= {"itertools", "math", "operator", "pprint", "queue", "re", "threading", "typing"}


def read_to_end(descriptor: int, limit: int) -> bytes:
    data = b""
    while len(data) < limit:
        chunk = os.read(descriptor, limit - len(data))
        if not chunk:
            break
        data += chunk
    return data


def run_program(code: CodeType, path: str) -> int:
    """Runs the program and then what the interpreter would do at exit. Returns the exit code."""
    module = type(sys)("__main__")
    module.__file__ = path
    sys.modules["__main__"] = module
    sys.argv[:] = [path]
    status = 0
    try:
        exec(code, module.__dict__)  # noqa: S102 (running the program is the job)
    except SystemExit as stop:
        status = 0 if stop.code in (None, 0) else 1
    for name, finish in (("threading", "_shutdown"), ("atexit", "_run_exitfuncs")):
        if name in sys.modules:
            getattr(sys.modules[name], finish)()
    for stream in (sys.stdout, sys.__stdout__):
        if stream is not None and not getattr(stream, "closed", False):
            stream.flush()
    # Files that the program opened itself are flushed when they are dropped.
    module.__dict__.clear()
    return status


def run_case(code: CodeType, path: str) -> bytes:
    stdin = os.open(INPUT_FILE, os.O_RDONLY)
    output, stdout = os.pipe()
    child = os.fork()
    if child == 0:
        status = 1
        try:
            os.dup2(stdin, 0)
            os.dup2(stdout, 1)
            os.close(output)
            status = run_program(code, path)
        finally:
            os._exit(status)
    os.close(stdin)
    os.close(stdout)
    printed = read_to_end(output, MAX_OUTPUT)
    os.close(output)
    _, status = os.waitpid(child, 0)
    if len(printed) == MAX_OUTPUT:
        return UNSURE
    return (FINISHED if status == 0 else CRASHED) + printed


def load(path: str) -> CodeType:
    with open(path, "rb") as source:
        code = compile(source.read(), path, "exec")
    for name in SHAREABLE.intersection(code.co_names):
        __import__(name)
    return code


def main() -> None:
    sys.path[0] = os.getcwd()
    loaded, code = "", None
    while header := read_to_end(0, 4):
        path = os.path.abspath(os.fsdecode(read_to_end(0, int.from_bytes(header, "big"))))
        if path != loaded:
            try:
                loaded, code = path, load(path)
            except SyntaxError:
                loaded, code = path, None
        reply = run_case(code, path) if code else CRASHED
        message = len(reply).to_bytes(4, "big") + reply
        while message:
            message = message[os.write(1, message) :]


if __name__ == "__main__":
    main()
