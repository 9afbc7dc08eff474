//! The `--json` object of `verify`, `minimize` and `check`. Scripts read these fields:
//! add new ones freely, and never rename or remove one.

use serde_json::{Value, json};
use twinboard_core::compare::verdict::Verdict;
use twinboard_debugger::watch::{Report, Story};

use super::failure::{Failure, Fix};

pub(crate) fn result(cases: u64, seed: Option<u64>, failure: Option<&Failure>) -> Value {
    let mut object = json!({
        "verdict": failure.map_or(Verdict::Passed, |failure| failure.verdict).to_string(),
        "cases": cases,
        "counterexample": failure.map(counterexample),
    });
    if let Some(failure) = failure {
        object["cut_short"] = failure.cut_short.clone().into();
    }
    if let Some(seed) = seed {
        object["seed"] = seed.into();
    }
    object
}

/// The fields about an outside program's mistake.
pub(crate) fn add_diagnosis(object: &mut Value, failure: Option<&Failure>) {
    object["diagnosis"] = failure.and_then(|failure| failure.diagnosis.name()).into();
    object["suspects"] =
        failure.iter().flat_map(|failure| &failure.suspects).map(|suspect| suspect.name).collect();
    let clues = failure.iter().flat_map(|failure| &failure.clues);
    object["clues"] =
        clues.map(|clue| json!({ "text": clue.text, "facts": clue.features })).collect();
}

pub(super) fn watch(report: &Report) -> Value {
    let sooner = |story: &Story| json!({ "input": story.case.to_string(), "moves": story.frame });
    let other = report.sooner.as_ref().or(report.is_elsewhere.then_some(&report.story));
    json!({
        "kind": report.kind,
        "lines": report.lines,
        "variable": report.variable,
        "text": report.text(),
        "sooner": other.map(sooner),
    })
}

pub(crate) fn add_fix(object: &mut Value, fix: Option<&Fix>) {
    let patch = |Fix { repair, saved, .. }: &Fix| {
        let (patch, file) =
            (repair.patch.as_ref()?, saved.as_ref().map(|path| path.to_string_lossy()));
        Some(json!({ "line": patch.lines[0], "diff": patch.diff, "file": file }))
    };
    object["patch"] = fix.and_then(patch).into();
    let partial = fix.and_then(|fix| fix.repair.partial.as_ref());
    object["partial"] = partial.map(|it| json!({ "diff": it.diff, "input": it.case })).into();
    object["fix"] = fix.map(|fix| fix.repair.summary.clone()).into();
}

pub(crate) fn compile_error(words: &str) -> Value {
    let mut object = result(0, None, None);
    object["verdict"] = Verdict::CompileError.to_string().into();
    add_diagnosis(&mut object, None);
    (object["detail"], object["watch"]) = (words.into(), Value::Null);
    object
}

fn counterexample(failure: &Failure) -> Value {
    let mut object = json!({
        "puzzle": failure.problem.name(),
        "input": failure.input,
        "expected": failure.expected,
        "actual": failure.actual.trim(),
    });
    let details =
        failure.disagreement.iter().map(ToString::to_string).chain(failure.details.clone());
    let details =
        details.chain(failure.refutation.iter().map(|refutation| refutation.reason.clone()));
    object["detail"] = details.collect::<Vec<_>>().join("\n").into();
    if let Some(found) = &failure.disagreement {
        object["engine"] = found.engine().into();
        object["earlier"] = failure.earlier.clone().into();
    }
    if let Some((original, _)) = &failure.original {
        object["original"] = original.clone().into();
    }
    if let Some(path) = &failure.saved {
        object["saved"] = path.to_string_lossy().into();
    }
    object
}
