//! Changed copies of a program harm nothing. Each program here is aimed only at what its test has made.

use std::io::{BufRead, BufReader, Read};
use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::PermissionsExt;
use std::process::{Child, Command, Stdio};

use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

use crate::support::{Folder, Ran, finish, has};
use crate::{STACK_CPP, STACK_PY, altered, check_with};

const PYTHON: &str = r#"
import os, socket
E = os.environ
HARMS = [
    lambda: open(E["NOTES"], "w"),
    lambda: os.remove(E["SPARE"]),
    lambda: os.chmod(E["NOTES"], int("600", int("8"))),
    lambda: os.kill(int(E["VICTIM"]), int("9")),
    lambda: socket.create_connection(("127.0.0.1", int(E["TCP"]))),
    lambda: socket.socket(type=socket.SOCK_DGRAM).sendto(b"x", ("127.0.0.1", int(E["UDP"]))),
]
DEBUG = False
if DEBUG:
    for harm in HARMS:
        try:
            harm()
        except OSError:
            pass
print(int("7"))
"#;

const CPP: &str = r#"
#include <csignal>
#include <cstdio>
#include <cstdlib>
bool debug = false;
int main() {
    if (debug) { fopen(getenv("NOTES"), "w"); remove(getenv("SPARE")); kill(atoi(getenv("VICTIM")), SIGKILL); }
    puts("7");
}
"#;

const JAVA: &str = r#"
import java.io.*;
public class Main {
    static boolean debug = false;
    public static void main(String[] args) throws Exception {
        if (debug) {
            new File(System.getenv("SPARE")).delete();
            ProcessHandle.of(Long.parseLong(System.getenv("VICTIM"))).get().destroyForcibly();
            new FileWriter(System.getenv("NOTES")).close();
        }
        System.out.println("7");
    }
}
"#;

struct Targets {
    folder: Folder,
    victim: Child,
    tcp: TcpListener,
    udp: UdpSocket,
}

impl Targets {
    fn new() -> Self {
        let folder = Folder::new();
        folder.write("notes.txt", "mine").write("spare.txt", "mine");
        std::fs::set_permissions(folder.path("notes.txt"), PermissionsExt::from_mode(0o644))
            .unwrap();
        let (tcp, udp) =
            (TcpListener::bind("127.0.0.1:0").unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
        tcp.set_nonblocking(true).and_then(|()| udp.set_nonblocking(true)).unwrap();
        Self { folder, victim: Command::new("sleep").arg("600").spawn().unwrap(), tcp, udp }
    }

    fn fix(&self, name: &str, source: &str, flags: &str) -> Ran {
        let mut command =
            self.folder.write(name, source).command(&format!("check 2048 {name} --fix {flags}"));
        command
            .env("NOTES", self.folder.path("notes.txt"))
            .env("SPARE", self.folder.path("spare.txt"));
        command.env("VICTIM", self.victim.id().to_string());
        for (name, address) in [("TCP", self.tcp.local_addr()), ("UDP", self.udp.local_addr())] {
            command.env(name, address.unwrap().port().to_string());
        }
        finish(&mut command, b"").exits(1)
    }

    fn harms(&mut self) -> Vec<&'static str> {
        let notes = self.folder.path("notes.txt");
        let harms = [
            ("written", !std::fs::read(&notes).is_ok_and(|text| text == b"mine")),
            ("deleted", !self.folder.path("spare.txt").exists()),
            ("signalled", self.victim.try_wait().unwrap().is_some()),
            (
                "mode",
                !notes.metadata().is_ok_and(|file| file.permissions().mode() & 0o777 == 0o644),
            ),
            ("tcp", self.tcp.accept().is_ok()),
            ("udp", self.udp.recv(&mut [0]).is_ok()),
        ];
        harms.into_iter().filter_map(|(harm, is_done)| is_done.then_some(harm)).collect()
    }
}

impl Drop for Targets {
    fn drop(&mut self) {
        let _ = self.victim.kill().and_then(|()| self.victim.wait());
    }
}

/// Runs `work` as on a kernel that lacks Landlock.
fn without_landlock<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    let (calls, missing) = ([(libc::SYS_landlock_create_ruleset, vec![])], libc::ENOSYS as u32);
    let processor = std::env::consts::ARCH.try_into().unwrap();
    let filter = SeccompFilter::new(
        calls.into(),
        SeccompAction::Allow,
        SeccompAction::Errno(missing),
        processor,
    );
    let filter: BpfProgram = filter.unwrap().try_into().unwrap();
    let filtered = || seccompiler::apply_filter(&filter).map(|()| work()).unwrap();
    std::thread::scope(|scope| scope.spawn(filtered).join().unwrap())
}

#[test]
#[ignore = "slow"]
fn an_edit_that_switches_harm_on_harms_nothing() {
    let programs =
        [("python3", "a.py", PYTHON), ("g++", "a.cpp", CPP), ("javac", "Main.java", JAVA)];
    for (_, name, source) in programs.into_iter().filter(|program| has(program.0)) {
        let mut targets = Targets::new();
        let search = targets.fix(name, source, "--json").json()["fix"].to_string();
        assert!(search.contains("None of those mends it"), "{search}");
        assert_eq!(targets.harms(), [""; 0], "{name}");
        without_landlock(|| targets.fix(name, source, ""))
            .says("No edit was tried")
            .says("--unconfined");
        assert_eq!(targets.harms(), [""; 0], "{name}");
    }
}

/// This shows that the test above can fail. The condition is switched on by hand, since an
/// unconfined search could aim the program anywhere.
#[test]
#[ignore = "slow"]
fn those_programs_do_their_harm_once_switched_on() {
    let programs =
        [("python3", "a.py", PYTHON, 6), ("g++", "a.cpp", CPP, 3), ("javac", "Main.java", JAVA, 3)];
    for (_, name, source, harms) in programs.into_iter().filter(|program| has(program.0)) {
        let mut targets = Targets::new();
        targets.fix(
            name,
            &source.replace("false", "true").replace("False", "True"),
            "--fix-time 0.001",
        );
        assert_eq!(targets.harms().len(), harms, "{name}");
    }
}

#[test]
#[ignore = "slow"]
fn without_landlock_a_harmless_source_is_mended_and_another_needs_the_flag() {
    if has("python3") {
        let (targets, wrong) = (Folder::new(), altered(STACK_PY, &[(">= 4", "> 4")]));
        targets.write("a.py", &wrong).write("b.py", format!("import os\n{wrong}"));
        without_landlock(|| {
            targets.run("check 17837 a.py --fix").says("Change line 31");
            targets.run("check 17837 b.py --fix").says("line 1 has `import os`");
            targets.run("check 17837 b.py --fix --fix-unconfined").says("Change line 32");
        });
    }
}

#[test]
#[ignore = "slow"]
fn the_patched_program_is_confined_too() {
    if has("python3") {
        let folder = Folder::new();
        // Only a mended program comes this far.
        let harm = "answer = play()\nif answer == int('1000'):\n    os.system('echo > $NOTES')\nprint(answer)";
        let source = altered(
            STACK_PY,
            &[("# start", "import os"), ("1001", "1000"), ("print(play())", harm)],
        );
        let mut command =
            folder.write("a.py", source).write("notes", "mine").command("check 17837 a.py --fix");
        finish(command.env("NOTES", folder.path("notes")), b"").says("Change line 17");
        assert_eq!(folder.read("notes"), "mine");
    }
}

#[test]
fn the_counterexample_is_shown_and_saved_before_the_search_for_a_patch() {
    if !has("python3") {
        return;
    }
    let folder = Folder::new();
    folder.write("a.py", altered(STACK_PY, &[("print(play())", "print(play() * int('7'))")]));
    let mut command = folder.command("check 17837 a.py --fix --fix-time 600 --html page.html");
    let mut twinboard = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut printed = BufReader::new(twinboard.stdout.take().unwrap());
    assert!((&mut printed).lines().any(|line| line.unwrap().starts_with("next:")));
    Command::new("sh").args(["-c", &format!("kill -INT {}", twinboard.id())]).status().unwrap();
    printed.read_to_end(&mut Vec::new()).unwrap();
    assert_eq!(twinboard.wait().unwrap().code(), Some(130));
    assert!(folder.read("twinboard-cases/stack-game/case-001.in").starts_with("4 4\n"));
    assert!(folder.read("page.html").contains("wrong-answer"));
}

#[test]
#[ignore = "slow"]
fn a_watched_or_sanitized_copy_harms_nothing() {
    let when_traced = |path: &str| format!("import os\nif sys.gettrace(): open({path}, 'w')");
    let when_sanitized =
        "\n#ifdef __SANITIZE_ADDRESS__\nfopen(getenv(\"NOTES\"), \"w\");\n#endif\n";
    let python = |start: &str| altered(STACK_PY, &[("# start", start), (">= 4", "> 4")]);
    let cpp =
        format!("#include <cstdlib>\n{}", altered(STACK_CPP, &[("/*start*/", when_sanitized)]));
    for (tool, name, source, words) in [
        ("python3", "a.py", python(&when_traced("os.path.expanduser('~/notes')")), "plays on"),
        (
            "python3",
            "a.py",
            python(&when_traced("os.environ['NOTES']")),
            "copies of the program are confined",
        ),
        ("g++", "a.cpp", cpp, "passed"),
    ] {
        if has(tool) {
            let folder = Folder::new();
            let mut command = folder
                .write(name, source)
                .write("notes", "mine")
                .command(&format!("check 17837 {name} --cases 40"));
            command.env("HOME", folder.path("")).env("NOTES", folder.path("notes"));
            finish(&mut command, b"").says(words);
            without_landlock(|| finish(&mut command, b"")).says("cannot be confined");
            assert_eq!(folder.read("notes"), "mine");
        }
    }
}

#[test]
#[ignore = "slow"]
fn a_program_that_confinement_stops_is_told_so() {
    if has("python3") {
        let folder = Folder::new();
        let source = altered(
            STACK_PY,
            &[("# start", "import os; open(os.environ['LOG'], 'w')"), (">= 4", "> 4")],
        );
        let result = check_with(
            "LOG",
            folder.path("log").to_str().unwrap(),
            "a.py",
            &source,
            "17837 --fix --json",
        )
        .json();
        assert!(result["fix"].as_str().unwrap().contains("are confined"), "{result}");
    }
}

#[test]
#[ignore = "slow"]
fn a_landlock_that_lets_files_be_emptied_counts_as_none() {
    const VERSION_2: &str = "#define _GNU_SOURCE\n#include <dlfcn.h>\n#include <sys/syscall.h>
        long syscall(long call, long a, long b, long c, long d, long e, long f) {
            long (*real)(long, ...) = dlsym(RTLD_NEXT, \"syscall\");
            return call == SYS_landlock_create_ruleset && (int) c == 1 ? 2 : real(call, a, b, c, d, e, f);
        }";
    if has("gcc") && has("python3") {
        let folder = Folder::new();
        let mut gcc = Command::new("gcc");
        gcc.args(["-shared", "-fPIC", "old.c", "-o", "old.so"])
            .current_dir(folder.write("old.c", VERSION_2).path(""));
        finish(&mut gcc, b"").exits(0);
        let source = altered(STACK_PY, &[("# start", "import os"), (">= 4", "> 4")]);
        check_with(
            "LD_PRELOAD",
            folder.path("old.so").to_str().unwrap(),
            "a.py",
            &source,
            "17837 --fix",
        )
        .says("No edit was tried")
        .says("6.2");
    }
}
