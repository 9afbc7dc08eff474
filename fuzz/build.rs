//! Switches comparison tracing off in the puzzle targets, so that no flag is needed for speed.
//!
//! cargo-fuzz has every comparison reported to libFuzzer, which helps it guess magic numbers.
//! The puzzles have none, and the reports would take most of the time. So on Linux the linker
//! sends them to an empty function. `parse` keeps them.

use std::path::Path;
use std::{env, fs};

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    if env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "linux") {
        // In C, because a Rust function would itself be instrumented.
        let source = Path::new(&env::var("OUT_DIR").unwrap_or_default()).join("untraced.c");
        let kinds =
            ["cmp", "const_cmp"].map(|kind| [1, 2, 4, 8].map(|bytes| format!("{kind}{bytes}")));
        let hooks: Vec<String> = (kinds.into_iter().flatten().chain(["switch".to_owned()]))
            .map(|kind| format!("__sanitizer_cov_trace_{kind}"))
            .collect();
        fs::write(
            &source,
            hooks.iter().map(|hook| format!("void __wrap_{hook}(void) {{}}\n")).collect::<String>(),
        )?;
        let objects =
            cc::Build::new().file(source).inherit_rustflags(false).compile_intermediates();
        let wraps = hooks.iter().map(|hook| format!("-Wl,--wrap={hook}"));
        for argument in wraps.chain(objects.iter().map(|object| object.display().to_string())) {
            for target in ["slide_2048", "solve_2048", "stack_game", "marbles"] {
                println!("cargo::rustc-link-arg-bin={target}={argument}");
            }
        }
    }
    Ok(())
}
