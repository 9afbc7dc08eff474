//! `--fix-with`: asks the user's own command for a mended source, and trusts nothing that it says.

use std::time::Instant;

use anyhow::{Context, Result};
use twinboard_core::schema::input::Input;
use twinboard_core::text::{count, decode, excerpt};
use twinboard_judge::confinement::hazard_in;
use twinboard_judge::process::{self, Exit, Limits, Rights, is_interrupted};
use twinboard_judge::search::Event;
use twinboard_judge::source::layout::Splice;
use twinboard_judge::source::{Source, pattern};

use super::edits::Edit;
use super::pool::Pool;
use super::request::{Repair, Request};
use super::summary::Setback;
use super::trials::{Fate, Trial, Trials};
use super::vetting::{Patched, Vetted};
use super::{hunks, summary, trials};

const MOST_REQUESTS: u64 = 3;
/// Of an input or an output, no more characters are sent.
const MOST_SENT: usize = 4000;

/// Why a proposal is no patch.
struct Rejection {
    /// As in "The last one ...".
    reason: String,
    /// What the command is told beside that.
    details: String,
    nearest: Option<(Vec<Edit>, Setback)>,
}

fn rejected<T>(reason: impl Into<String>, details: String) -> Result<Result<T, Rejection>> {
    Ok(Err(Rejection { reason: reason.into(), details, nearest: None }))
}

fn fenced(title: &str, text: &str) -> String {
    format!("\n{title}:\n```\n{}\n```\n", text.trim_end())
}

fn counterexample(case: &Input, [expected, actual]: [&str; 2]) -> String {
    let parts = [
        ("It fails this input", &*case.to_string()),
        ("The right output", expected),
        ("Its output", actual),
    ];
    parts.map(|(title, text)| fenced(title, &excerpt(text, MOST_SENT))).concat()
}

fn first_request(Request { stream, finding, report, .. }: &Request, source: &Source) -> String {
    let (problem, language) = (stream.problem, source.language.name);
    let rules = match problem.by_reference().and_then(|it| it.reference_source()) {
        Some(reference) => fenced("An accepted solution, which shows the rules", reference),
        None => format!("\n{}\n{}\n", problem.about().title, problem.about().rules),
    };
    let seen = finding.details.iter().cloned().chain(report.map(|it| it.text()));
    format!(
        "This {language} program for the problem {} has a bug. Mend it, and change no more than that needs. \
         Reply with the whole mended source in one code fence.\n{rules}{}{}\nThe verdict is {}.\n{}",
        problem.name(),
        fenced("The program", &decode(&source.bytes).0.replace('\r', "")),
        counterexample(&finding.case, [&finding.expected, &finding.printed]),
        finding.verdict,
        String::from_iter(seen.map(|it| it + "\n")),
    )
}

/// What the command prints, or why it is not asked again.
fn ask(request: &Request, command: &str, text: &str) -> Result<Result<String, String>> {
    let file = request.program.workspace.path().join("request.txt");
    std::fs::write(&file, text).context("cannot write to the temporary folder")?;
    let limits = Limits { time: request.time, memory_bytes: u64::MAX };
    let run = process::run(&mut process::shell(command), Some(&file), limits, Rights::Users)?;
    let complaint = || {
        excerpt(decode(&run.stderr).0.trim_end().lines().last().unwrap_or("it gave no reason"), 200)
    };
    Ok(match &run.exit {
        Exit::Code(0) => Ok(decode(&run.stdout).0),
        Exit::OverTime => Err(format!(
            "gave no answer in {} s; a longer --fix-time waits for it",
            request.time.as_secs_f64()
        )),
        Exit::OverOutput => Err("gave an answer that is too long for a source".to_owned()),
        Exit::Code(code) => Err(format!("exited with code {code}: {}", complaint())),
        _ => Err(format!("was killed: {}", complaint())),
    })
}

/// The longest fenced block, or else all of it.
fn source_in(answer: &str) -> &str {
    let blocks = pattern(r"(?ms)^[ \t]*(?:```+|~~~+)[^\n]*\n(.*?)^[ \t]*(?:```|~~~)");
    let blocks = blocks.captures_iter(answer).filter_map(|it| Some(it.get(1)?.as_str()));
    blocks.max_by_key(|it| it.len()).unwrap_or(answer)
}

pub(super) fn ask_until_sound(request: &Request, command: &str, pool: &mut Pool) -> Result<Repair> {
    let (source, mut last) = (pool.source, None::<Rejection>);
    let mut text = first_request(request, source);
    for asked in 0..MOST_REQUESTS {
        (request.listener)(Event::Stage("waiting for --fix-with", None));
        let answer = match ask(request, command, &text)? {
            Ok(answer) => answer,
            Err(why) => {
                let earlier = last
                    .as_ref()
                    .map_or(String::new(), |it| format!(" Its answer before that {}.", it.reason));
                return Ok(summary::partial(
                    format!("The command {why}.{earlier}"),
                    source,
                    last.and_then(|it| it.nearest),
                ));
            }
        };
        (request.listener)(Event::Stage("checking a proposal", None));
        let proposal = source_in(&answer);
        let rejection = match judge(request, pool, proposal) {
            Ok(Ok(repair)) => return Ok(repair),
            Ok(Err(rejection)) => rejection,
            Err(error) if is_interrupted() => return Err(error),
            Err(error) => Rejection {
                reason: format!("could not be checked: {error:#}"),
                details: String::new(),
                nearest: None,
            },
        };
        let title = format!("Answer {}", asked + 1);
        text += &format!(
            "{}\nThat answer {}.\n{}\nReply with the whole source again.\n",
            fenced(&title, &excerpt(proposal, 10 * MOST_SENT)),
            rejection.reason,
            rejection.details
        );
        last = Some(rejection);
    }
    let Rejection { reason, nearest, .. } = last.expect("it was asked");
    Ok(summary::partial(
        format!(
            "The command gave {}, and no patch. The last {reason}.",
            count(MOST_REQUESTS, "answer")
        ),
        source,
        nearest,
    ))
}

fn edits_of(splices: Vec<Splice>) -> Vec<Edit> {
    Vec::from_iter(Edit::new(splices, 0.0, "comes from your command"))
}

fn judge(request: &Request, pool: &mut Pool, proposal: &str) -> Result<Result<Repair, Rejection>> {
    let (source, worker) = (pool.source, &mut pool.workers[0]);
    let old = decode(&source.bytes).0;
    let hunks = hunks::between(&old, proposal);
    if proposal.trim().is_empty() || hunks.is_empty() {
        return rejected(
            if hunks.is_empty() { "is the program as it was" } else { "is empty" },
            String::new(),
        );
    }
    let (whole, is_confined) = (edits_of(hunks.concat()), worker.is_confined());
    let Some(patched) = Patched::build(request, source, &whole, is_confined)? else {
        return match Patched::errors(request, source, proposal)? {
            Some(words) => {
                rejected("is not a program that compiles", fenced("The compiler says", &words))
            }
            None => rejected("has characters that the file's encoding cannot hold", String::new()),
        };
    };
    let mut sound = match patched.vet(request)? {
        Vetted::Sound(passed, _) => (patched, whole, passed),
        Vetted::Refused(reason) => {
            return rejected(format!("gives the right answers, but {reason}"), String::new());
        }
        Vetted::Fails(case) => {
            let [expected, actual] = patched.outputs(request, &case)?;
            let (details, is_progress) =
                (counterexample(&case, [&expected, &actual]), case != request.finding.case);
            let is_harmless = added_hazard(source, &whole).is_none();
            let nearest = (is_progress && is_harmless).then_some((whole, Setback::Fails(case)));
            return Ok(Err(Rejection {
                reason: "still fails a case".to_owned(),
                details,
                nearest,
            }));
        }
    };
    // A few trials say which changes are needed, and the whole check then has the last word.
    let deadline = Instant::now() + request.time;
    let built = worker.build(vec![sound.1[0].apply(&old)], deadline)?.pop().flatten();
    let trials = Trials::of(trials::chosen(request)?, worker, built.as_ref(), deadline)?;
    while Instant::now() < deadline {
        let fewer = edits_of(hunks::needed(&hunks, &mut |splices| {
            let texts = Vec::from_iter(
                edits_of(splices)
                    .iter()
                    .filter(|_| Instant::now() < deadline)
                    .map(|it| it.apply(&old)),
            );
            let built = worker.build(texts, deadline + request.time)?.pop().flatten();
            Ok(built.map(|it| trials.put_through(worker, &it)).transpose()?
                == Some(Fate::PassesAll))
        })?);
        let is_fewer = fewer[0].splices.len() < sound.1[0].splices.len();
        let Some(patched) = is_fewer
            .then(|| Patched::build(request, source, &fewer, is_confined))
            .transpose()?
            .flatten()
        else {
            break;
        };
        match patched.vet(request)? {
            Vetted::Sound(passed, _) => sound = (patched, fewer, passed),
            Vetted::Fails(case) if trials.list().iter().all(|it| it.case != case) => {
                trials.list().extend(Trial::of(request.stream.problem, case)?);
                continue;
            }
            _ => {}
        }
        break;
    }
    match added_hazard(source, &sound.1) {
        Some(hazard) => rejected(
            format!("adds {hazard}, which could write files or start programs"),
            String::new(),
        ),
        None => Ok(Ok(summary::patch(request, sound.0.patch, &sound.1, sound.2))),
    }
}

/// Confinement protects our runs of a patch, and not the user's own.
fn added_hazard(source: &Source, edits: &[Edit]) -> Option<String> {
    hazard_in(&String::from_iter(edits.iter().flat_map(|it| &it.splices).map(|it| &*it.1)), source)
}
