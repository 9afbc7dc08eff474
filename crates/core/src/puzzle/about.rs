//! A puzzle's names, and its limits on the judge.

use std::time::Duration;

/// A puzzle's names, and its limits on the judge.
#[derive(Debug, Clone, Copy)]
pub struct About {
    pub name: &'static str,
    pub aliases: &'static [&'static str],
    pub title: &'static str,
    pub rules: &'static str,
    pub time_limit: Duration,
    pub memory_limit_mb: u64,
    pub round_name: &'static str,
    pub choice_name: &'static str,
    pub is_variation: bool,
    fuzz_targets: &'static [&'static str],
    back_ends: (&'static str, &'static [&'static str]),
}

impl About {
    /// The puzzle with this name on the command line, and limits of 1 s and 512 MB.
    pub const fn new(name: &'static str) -> Self {
        Self {
            name,
            aliases: &[],
            title: "",
            rules: "",
            time_limit: Duration::from_secs(1),
            memory_limit_mb: 512,
            round_name: "step",
            choice_name: "choice",
            is_variation: false,
            fuzz_targets: &[],
            back_ends: ("", &[]),
        }
    }

    /// Its other names, such as a problem number, and a line for `--help`.
    #[must_use]
    pub const fn known_as(self, aliases: &'static [&'static str], title: &'static str) -> Self {
        Self { aliases, title, ..self }
    }

    /// Its input and its rules in plain words, which `check --fix-with` sends.
    #[must_use]
    pub const fn rules(self, rules: &'static str) -> Self {
        Self { rules, ..self }
    }

    /// The judge's limits, before any allowance for a language.
    #[must_use]
    pub const fn limits(self, milliseconds: u64, megabytes: u64) -> Self {
        Self { time_limit: Duration::from_millis(milliseconds), memory_limit_mb: megabytes, ..self }
    }

    /// What reports call a round of play, and what the player chooses in one.
    #[must_use]
    pub const fn words(self, round_name: &'static str, choice_name: &'static str) -> Self {
        Self { round_name, choice_name, ..self }
    }

    /// It is another puzzle with a rule changed, and a command that names no puzzle leaves it out.
    #[must_use]
    pub const fn variation(self, name: &'static str) -> Self {
        Self { name, is_variation: true, ..self }
    }

    /// Its fuzz targets, unless there is one with the puzzle's name and `_` for `-`.
    #[must_use]
    pub const fn fuzzed_by(self, fuzz_targets: &'static [&'static str]) -> Self {
        Self { fuzz_targets, ..self }
    }

    /// These engines are back ends of one `engine`. They share code, so they share one vote.
    #[must_use]
    pub const fn back_ends(self, engine: &'static str, names: &'static [&'static str]) -> Self {
        Self { back_ends: (engine, names), ..self }
    }

    /// The name under which an engine votes.
    pub fn voter<'a>(&self, engine: &'a str) -> &'a str {
        if self.back_ends.1.contains(&engine) { self.back_ends.0 } else { engine }
    }

    /// The names of its fuzz targets.
    pub fn fuzz_targets(&self) -> Vec<String> {
        match self.fuzz_targets {
            [] => vec![self.name.replace('-', "_")],
            named => named.iter().map(|&name| name.to_owned()).collect(),
        }
    }
}
