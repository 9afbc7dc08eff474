"""The main jobs of the `twinboard` on the PATH, on any platform, with no Rust at hand."""

import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
IS_WINDOWS = os.name == "nt"
TWINBOARD = shutil.which("twinboard") or sys.exit("twinboard is not on the PATH")


def program(name, old="", new=""):
    text = (ROOT / "tests" / "programs" / name).read_text("utf-8")
    assert old in text
    return text.replace(old, new)


def needs(tool):
    is_wanted = shutil.which(tool) or "TWINBOARD_REQUIRE_TOOLS" in os.environ
    return unittest.skipUnless(is_wanted, f"no {tool}")


class InFolder(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory(suffix=" 백준 풀이")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.temporary = self.folder / "임시"
        self.temporary.mkdir()
        self.environment = {**os.environ, "TMP": str(self.temporary), "TMPDIR": str(self.temporary)}

    def start(self, command, **options):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "stdin": subprocess.DEVNULL}
        return subprocess.Popen(
            command, cwd=self.folder, env=self.environment, encoding="utf-8", **pipes, **options
        )

    def finish(self, process, code):
        output, errors = process.communicate(timeout=600)
        self.assertEqual(process.returncode, code, output + errors)
        return errors if code == 2 and not output else output

    def twinboard(self, words, *more, code=0):
        return self.finish(self.start([TWINBOARD, *words.split(), *more]), code)

    def check(self, puzzle, name, source, flags="", code=1):
        (self.folder / name).write_text(source, "utf-8")
        words = f"check {puzzle} --seed 1 --no-save --json {flags}"
        return json.loads(self.twinboard(words, name, code=code))


class Engines(InFolder):
    def test_verify(self):
        result = json.loads(self.twinboard("verify --cases 50 --seed 1 --json"))
        self.assertEqual(result["verdict"], "passed")

    def test_a_generated_case_is_minimized_and_saved_under_any_name(self):
        big = self.twinboard("gen 2048 --size 8 --seed 1")
        (self.folder / "큰 판.txt").write_text(big)
        words = "minimize 2048 --fault slides-one-cell --json"
        small = json.loads(self.twinboard(words, "큰 판.txt", code=1))["counterexample"]["input"]
        self.assertLess(len(small), len(big) / 4)

    def test_a_missing_compiler_gets_one_line_for_this_platform(self):
        (self.folder / "a.cpp").write_text("int main() {}")
        self.environment.update(PATH=str(self.folder), CXX="")
        advice = {"win32": "winget install", "darwin": "xcode-select"}.get(sys.platform, "apt")
        (line,) = self.twinboard("check 2048 a.cpp", code=2).splitlines()
        self.assertIn(advice, line)


class Mending(InFolder):
    def mends(self, name, source, kind, wanted):
        result = self.check("17837", name, source, "--fix --fix-time 400")
        self.assertEqual(result["watch"]["kind"], kind, result)
        self.assertIsNotNone(result["patch"], result["fix"])
        added = [line for line in result["patch"]["diff"].splitlines() if line.startswith("+")][1:]
        self.assertEqual(len(added), 1, result)
        self.assertRegex(added[0], wanted)

    def test_python(self):
        self.mends("새 게임.py", program("stack_game.py", ">= 4", "> 4"), "wrong-end", ">= 4|> 3")

    def test_without_patch_a_patched_copy_is_saved(self):
        right = program("stack_game.py")
        (self.folder / "a.py").write_bytes(right.replace("1001", "1000").encode())
        self.environment.update(PATH=str(self.folder), PYTHON=sys.executable)
        report = self.twinboard("check 17837 a.py --seed 1 --fix --fix-time 400", code=1)
        (copy,) = [line[8:].strip() for line in report.splitlines() if line.startswith("patched:")]
        self.assertEqual((self.folder / copy).read_bytes(), right.encode())

    @needs("javac")
    def test_java(self):
        self.mends(
            "새 게임.java", program("StackGame.java", ">= 4", "> 4"), "wrong-end", ">= 4|> 3"
        )

    @needs("g++")
    def test_cpp(self):
        source = program("stack_game.cpp", "== 1) reverse", "== 2) reverse")
        self.mends("새 게임.cpp", source, "wrong-move", "== 1|!= 0|< 2|!= 2")


class Running(InFolder):
    def verdict(self, body, flags="", code=1):
        source = f"#include <cstdio>\n#include <cstdlib>\n#include <cstring>\n{body}"
        return self.check("2048", "a.cpp", source, f"--no-watch {flags}", code)["verdict"]

    @needs("g++")
    def test_each_verdict(self):
        grow = "for (;;) { char *volatile p = (char *) malloc(1 << 20); memset(p, 1, 1 << 20); }"
        for verdict, body in {
            "time-limit": "for (volatile int i = 0;;) i = 1;",
            "memory-limit": grow,
            "output-limit": 'for (;;) puts("1234567890123456789012345678901234567890");',
            "runtime-error": "*(volatile int *) 0 = 1;",
            "wrong-answer": 'puts("no");',
        }.items():
            limits = {"time-limit": "--time-limit 0.3", "memory-limit": "--memory-limit 64"}
            found = self.verdict(f"int main() {{ {body} }}", limits.get(verdict, "--time-limit 9"))
            self.assertEqual(found, verdict)
        self.assertEqual(self.verdict("int main() { nonsense }", code=2), "compile-error")

    def test_flaky(self):
        source = "import random\nprint(random.randrange(10**9))"
        self.assertEqual(self.check("2048", "a.py", source)["verdict"], "flaky")

    @needs("gcc")
    def test_the_stack_is_as_large_as_the_judges(self):
        deep = "int deep(int n) { volatile char room[1000]; room[0] = 0; "
        deep += "return n ? deep(n - 1) + room[0] : 0; }\n"
        source = program("game2048.c", "int main(void) {", deep + "int main(void) { deep(50000);")
        self.check("2048", "a.c", source, "--cases 4 --time-limit 20", code=0)

    @needs("node")
    def test_javascript_reads_dev_stdin(self):
        source = program("game2048.js", "Sync(0,", "Sync('/dev/stdin',")
        self.check("2048", "a.js", source, "--cases 4", code=0)

    def test_a_printed_command_pastes_into_the_shell(self):
        (self.folder / "a.py").write_text("print(-5)")
        words = "check 2048 a.py --seed 1 --no-watch --verbose --save-dir"
        report = self.twinboard(words, "반례 (R&D)", code=1)
        (command,) = [line[5:].strip() for line in report.splitlines() if line.startswith("next:")]
        self.assertIn("Answer", self.finish(self.start(command, shell=True), 0))
        if IS_WINDOWS and shutil.which("pwsh"):
            self.assertIn("Answer", self.finish(self.start(["pwsh", "-Command", command]), 0))

    def test_nothing_is_left_running_after_an_interruption(self):
        pulse = self.folder / "pulse"
        self.environment["PULSE"] = str(pulse)
        child = "import os, time\nwith open(os.environ['PULSE'], 'a') as pulse:\n"
        child += "  while True: print(end='.', file=pulse, flush=True); time.sleep(0.05)"
        source = f"import subprocess, sys\nsubprocess.run([sys.executable, '-c', {child!r}])"
        (self.folder / "a.py").write_text(source)
        command = [TWINBOARD, "check", "2048", "a.py", "--time-limit", "100"]
        group = subprocess.CREATE_NEW_PROCESS_GROUP if IS_WINDOWS else 0
        process = self.start(command, creationflags=group)
        while not pulse.exists() and process.poll() is None:
            time.sleep(0.1)
        try:
            # A script can send no other key to one group of a Windows console.
            process.send_signal(signal.CTRL_BREAK_EVENT if IS_WINDOWS else signal.SIGINT)
            self.finish(process, 130)
        except OSError:
            # There is no console, and being killed must leave nothing running either.
            process.kill()
            process.communicate()
        time.sleep(1)
        beats = pulse.read_text()
        time.sleep(1)
        self.assertEqual(pulse.read_text(), beats)
        self.assertEqual(list(self.temporary.iterdir()), [])


if __name__ == "__main__":
    unittest.main(verbosity=2)
