//! Judges one run of a program, and says why in the user's terms.

use std::time::Duration;

use anyhow::Result;
use twinboard_core::compare::verdict::Verdict;
use twinboard_core::puzzle::engine::Answer;
use twinboard_core::schema::input::Input;
use twinboard_core::text::excerpt;

use crate::problem::{Cause, Expected, OrDropped, Problem};
use crate::process::{Exit, Limits, Run};
use crate::program::Program;
use crate::source::pattern;

const LINES_SHOWN: usize = 8;
const LINE_WIDTH: usize = 160;
/// What each language says when an allocation is refused.
const OUT_OF_MEMORY: [&str; 5] = [
    "heap out of memory",
    "java.lang.OutOfMemoryError",
    "MemoryError",
    "std::bad_alloc",
    "memory allocation of",
];

/// One run, judged.
#[derive(Debug)]
pub struct Judged {
    pub verdict: Verdict,
    pub run: Run,
    pub expected: Expected,
    /// What a checker has against the output.
    refusal: String,
}

impl Judged {
    /// A run may go on past the time limit, and is then too slow only if nothing worse is wrong.
    pub fn new(
        problem: Problem,
        case: &Input,
        expected: Expected,
        run: Run,
        limits: Limits,
    ) -> Result<OrDropped<Self>> {
        let mut refusal = String::new();
        let verdict = match run.exit {
            // A flood in a slow language meets the time limit first.
            Exit::OverTime if run.stdout.len() > (128 << 10) + 2 * expected.text.len() => {
                Verdict::OutputLimit
            }
            Exit::OverTime => Verdict::TimeLimit,
            Exit::OverMemory => Verdict::MemoryLimit,
            Exit::OverOutput => Verdict::OutputLimit,
            Exit::Code(0) => match problem.accepts(case, &expected.text, &run.stdout)? {
                Err(dropped) => return Ok(Err(dropped)),
                Ok(Ok(())) if run.time > limits.time => Verdict::TimeLimit,
                Ok(Ok(())) => Verdict::Passed,
                Ok(Err(words)) => {
                    refusal = words;
                    Verdict::WrongAnswer
                }
            },
            _ if OUT_OF_MEMORY
                .iter()
                .any(|sign| String::from_utf8_lossy(&run.stderr).contains(sign)) =>
            {
                Verdict::MemoryLimit
            }
            _ => Verdict::RuntimeError,
        };
        // A case that an accepted solution finds about as hard is harder than the judge's were.
        let is_too_hard = match verdict {
            Verdict::TimeLimit => run.time < 2 * expected.time,
            Verdict::MemoryLimit => expected.peak_bytes > limits.memory_bytes,
            _ => false,
        };
        Ok(if is_too_hard {
            Cause::TooHard.with(case.size_text())
        } else {
            Ok(Self { verdict, run, expected, refusal })
        })
    }

    /// Whether it ended by itself, and without an error.
    pub(crate) fn has_ended(&self) -> bool {
        self.run.exit == Exit::Code(0)
    }

    fn lacks_number(&self) -> bool {
        self.answer().is_none() && answer_in(self.expected.text.as_bytes()).is_some()
    }

    /// The number printed, if the program ended well and printed nothing else.
    pub fn answer(&self) -> Option<Answer> {
        answer_in(&self.run.stdout).filter(|_| self.run.exit == Exit::Code(0))
    }

    /// Whether this is the same kind of failure: stray text is not a wrong number.
    pub(super) fn fails_like(&self, other: &Self) -> bool {
        let is_alike =
            |it: &Self| (it.verdict, it.has_ended(), it.has_ended() && it.lacks_number());
        is_alike(self) == is_alike(other)
    }

    pub(super) fn is_at_a_limit(&self) -> bool {
        self.verdict.is_a_limit()
    }

    /// Whether two runs of one case came to the same. Debug text may hold a time or an address.
    pub fn repeats(&self, other: &Self) -> bool {
        // A time that crosses the limit and back is no sign of a flaky program.
        let is_right_or_slow =
            |judged: &Self| matches!(judged.verdict, Verdict::Passed | Verdict::TimeLimit);
        (self.verdict == other.verdict && self.answer() == other.answer())
            || (is_right_or_slow(self) && is_right_or_slow(other))
            || (self.is_at_a_limit() && other.is_at_a_limit())
    }

    /// What was printed, but of a flood only the start.
    pub fn printed(&self) -> String {
        let length = self.run.stdout.len().min(2000 + 2 * self.expected.text.len());
        String::from_utf8_lossy(&self.run.stdout[..length]).into_owned()
    }

    pub fn summary(&self) -> String {
        self.answer()
            .map_or(self.verdict.to_string(), |answer| format!("{answer} ({})", self.verdict))
    }

    /// Paragraphs that explain the verdict.
    pub fn details(&self, problem: Problem, program: &Program) -> Vec<String> {
        let mut details = Vec::new();
        match (self.verdict, &self.run.exit) {
            (Verdict::WrongAnswer, _) if !self.refusal.is_empty() => {
                details.push(self.refusal.clone())
            }
            (Verdict::WrongAnswer, _) => details.extend(self.wrong_output(problem, program)),
            (Verdict::TimeLimit, _) => details.push(self.slowness(program)),
            (Verdict::MemoryLimit, _) => details.push(format!(
                "It needed more than the memory limit of {} MB.",
                program.limits.memory_bytes >> 20
            )),
            (Verdict::OutputLimit, _) => details
                .push("It printed far more than is expected. Is debug output left in?".to_owned()),
            (_, Exit::Signal(signal)) => details.push(format!("It was killed by {signal}.")),
            (_, Exit::Code(code)) => details.push(format!("It exited with code {code}.")),
            _ => {}
        }
        if self.verdict == Verdict::TimeLimit && program.is_in(&["Python"]) {
            details.push("If you submit it as PyPy3, check it with --pypy.".to_owned());
        }
        if self.verdict == Verdict::RuntimeError {
            details.extend(error_excerpt(&program.in_users_terms(&self.run.stderr)));
        }
        details
    }

    fn slowness(&self, program: &Program) -> String {
        let [time, limit] = [self.run.time, program.limits.time].map(|time| time.as_secs_f64());
        if !self.has_ended() {
            let state = match tokens(&self.run.stdout).next() {
                Some(_) => "when it had printed that and was still running",
                None => "with no answer",
            };
            return format!(
                "It was stopped after {time:.2} s {state}; the time limit is {limit} s."
            );
        }
        let remark = match is_at_the_limit(self.run.time, program.limits.time) {
            true => "That is at the limit, so the judge might go either way.",
            false => "Our cases may be harder than the judge's, and its machine is not yours.",
        };
        let further = (2.0 * time).ceil();
        format!(
            "The answer is right, but took {time:.2} s against a time limit of {limit} s.\n{remark}\n\
             To go on looking for wrong answers, add --time-limit {further}."
        )
    }

    fn wrong_output(&self, problem: Problem, program: &Program) -> Option<String> {
        let words: Vec<&[u8]> = tokens(&self.run.stdout).collect();
        let Some(expected) = answer_in(self.expected.text.as_bytes())
            .filter(|_| problem.puzzle().is_some() || words.len() > 1)
            .or(words.is_empty().then_some(0))
        else {
            let is_plain = words.len() == 1 && !self.expected.text.contains(char::is_whitespace);
            let difference =
                problem.tolerance().first_difference(&self.expected.text, &self.printed());
            return difference.filter(|_| !is_plain).map(|it| it.1);
        };
        let is_right =
            |word: Option<&&[u8]>| word.is_some_and(|word| answer_in(word) == Some(expected));
        let remark = match words.len() {
            0 => return Some("It ended without printing anything.".to_owned()),
            _ if self.answer().is_some() => return None,
            _ if pattern(r"\A\s*(?:#|Case\s*#?)\d+:?\s").is_match(&self.printed()) => {
                "The output has no prefix such as `#1`: it is the answer alone, for one case."
            }
            1 => "The output is not a plain whole number.",
            _ if is_right(words.last()) || is_right(words.first()) => {
                "The right answer is there, with stray text: remove the debug output."
            }
            _ => "The output has stray text, perhaps debug output, where one number is expected.",
        };
        Some(format!(
            "{remark} It ends:\n{}",
            last_lines(&program.in_users_terms(&self.run.stdout), LINES_SHOWN / 2)
        ))
    }
}

/// Whether another run might well fall on the other side of the limit.
pub fn is_at_the_limit(time: Duration, limit: Duration) -> bool {
    (0.85..1.15).contains(&time.div_duration_f64(limit))
}

fn tokens(output: &[u8]) -> impl Iterator<Item = &[u8]> {
    output.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty())
}

/// The judge compares text, so `+4` and `04` are not 4.
pub fn answer_in(output: &[u8]) -> Option<Answer> {
    let mut tokens = tokens(output);
    let token = str::from_utf8(tokens.next()?).ok().filter(|_| tokens.next().is_none())?;
    token.parse().ok().filter(|answer: &Answer| answer.to_string() == token)
}

pub(super) fn indented<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    lines.map(|line| format!("  {}\n", excerpt(line, LINE_WIDTH))).collect()
}

fn last_lines(text: &str, count: usize) -> String {
    let lines: Vec<&str> = text.trim_end().lines().rev().take(count).collect();
    indented(lines.into_iter().rev())
}

/// The end of standard error. A Java trace has its point at the top, so that is where it starts.
fn error_excerpt(stderr: &str) -> Option<String> {
    let shown = match stderr.rfind("Exception in thread") {
        Some(start) => {
            let is_telling = |line: &&str| !line.trim_start().starts_with("at java.");
            indented(stderr[start..].lines().filter(is_telling).take(LINES_SHOWN))
        }
        // Node ends with its own frames and its version.
        None => last_lines(
            &pattern(r"(?m)^(?:\s+at .*\bnode:.*|Node\.js v.*|)\n").replace_all(stderr, ""),
            LINES_SHOWN,
        ),
    };
    (!shown.is_empty()).then(|| format!("Standard error ends:\n{shown}"))
}
