//! Java: any class name, and the judge's virtual machine.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use super::{Compiled, Job, run_tool};
use crate::budgets::STAGES;
use crate::launch::Launch;
use crate::process::Limits;
use crate::program::Built;
use crate::tools::find_jdk;
use crate::warm;

/// A stack that endless recursion fills at once.
pub const SMALL_STACK: &str = "-Xss16m";

pub fn virtual_machine(limits: Limits) -> Result<Launch> {
    let [_, java] = find_jdk()?;
    let judges = [
        "-Xss512m",
        "-XX:+UseSerialGC",
        "-XX:-UsePerfData",
        "-Dfile.encoding=UTF-8",
        "-DONLINE_JUDGE=1",
        "-DBOJ=1",
    ];
    Ok(java
        .with(judges)
        // Reserved stack pages make one StackOverflowError cost gigabytes, which would hide it
        // behind the memory limit. Java 8 does not know the option.
        .with(["-XX:+IgnoreUnrecognizedVMOptions", "-XX:StackReservedPages=0"])
        .with([format!("-Xmx{}m", (limits.memory_bytes >> 20).max(8))]))
}

impl Job<'_> {
    pub fn java(&mut self) -> Result<Compiled<Built>> {
        let [javac, _] = find_jdk()?;
        let classes = self.folder.join("classes");
        // JDK 8 does not make it.
        std::fs::create_dir(&classes).context("cannot write to the temporary folder")?;
        let quick_start = ["-J-XX:-UsePerfData", "-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC"];
        let javac = javac.with(quick_start).with(["-encoding", "UTF-8", "-nowarn"]);
        let own = javac.clone().with(["-d"]).with([&classes, self.copy]);
        let wants_launcher = self.settings.warm && warm::suits_java(self.source);
        let (compiled, launcher) = std::thread::scope(|scope| {
            let launcher = wants_launcher
                .then(|| scope.spawn(|| self.compile(&warm::java_build(&javac, self.folder)?)));
            (self.compile(&own), launcher.and_then(|thread| thread.join().ok()))
        });
        if let Err(words) = compiled? {
            // Classes of a package lie below its root, which is some folders up.
            let roots =
                std::env::join_paths(self.home.ancestors().take(1 + self.source.package_depth()))?;
            let may_help = words.contains("symbol") || words.contains("does not exist");
            if !may_help || self.compile(&own.with(["-sourcepath".into(), roots]))?.is_err() {
                return Ok(Err(words));
            }
            self.note_companion("a class");
        }
        let Some(main_class) =
            self.source.java.as_ref().and_then(|layout| layout.main_class.as_ref())
        else {
            return Ok(Err(
                "no class has a method `public static void main(String[] args)`".to_owned()
            ));
        };
        let java = virtual_machine(self.settings.limits(self.source.language))?;
        // The working folder is on the class path for a program that reads its input as a resource.
        let class_path = std::env::join_paths([&classes, Path::new(".")])?;
        let running =
            |java: Launch| java.with(["-cp".into(), class_path.clone()]).with([main_class]);
        Ok(Ok(Built {
            warm: matches!(launcher, Some(Ok(Ok(_))))
                .then(|| warm::java(&java, self.folder, &classes, main_class)),
            inspection: Some((None, running(java.clone().with([SMALL_STACK])))),
            cold: running(java),
            compiler: Some(javac),
        }))
    }
}

/// Builds the launcher and a compiler that stays warm, in `tools`. Returns how to start that compiler.
pub fn warm_compiler(javac: &Launch, java: &Launch, tools: &Path, root: &Path) -> Result<Launch> {
    let source = tools.join("Compiler.java");
    fs::write(&source, include_str!("../warm/Compiler.java"))?;
    run_tool(&warm::java_build(javac, tools)?.with([source]), root, STAGES.extra_build)?;
    let java = java
        .clone()
        .with(["-XX:TieredStopAtLevel=1", "-Xmx512m", "-cp"])
        .with([tools.join("launcher")]);
    Ok(java.with(["twinboard.warm.Compiler"]).with([root.join("classes")]))
}
