//! Learns an input's format from examples: first its shape, and then what always holds.
//!
//! Every guess is written in the text form, and is kept only if the reader then takes each example.

mod rules;
mod shape;

use rules::Learner;
use shape::Shape;
use twinboard_core::schema::format::Format;
use twinboard_core::schema::read::read;

/// Marks a line of a draft that the user has yet to check.
pub const GUESS: &str = "# guess";
/// The smallest examples are used, up to so many bytes. Fewer examples only keep more rules.
const MOST_BYTES: usize = 400_000;
const FEWEST_EXAMPLES: usize = 4;

/// The format with this text, if it reads each example and writes it again line for line.
fn fitting(text: &str, examples: &[&str]) -> Option<&'static Format> {
    let format = Format::parse_shape(text).ok()?;
    let same_lines = |own: &str, other: &str| {
        own.trim_end().lines().eq(other.trim_end().lines().map(str::trim_end))
    };
    let fits = |example: &&str| {
        read(format, example).is_ok_and(|it| same_lines(&it.case.to_string(), example))
    };
    examples.iter().all(fits).then_some(format)
}

/// Formats to shrink `case` within, strictest first. With `is_validated` they reach below the
/// `examples`, which are in order of size.
pub(crate) fn formats(examples: &[String], case: &str, is_validated: bool) -> Vec<&'static Format> {
    let mut bytes = 0;
    let is_affordable = |(number, example): &(usize, &String)| {
        bytes += example.len();
        *number < FEWEST_EXAMPLES || bytes <= MOST_BYTES
    };
    let mut all =
        Vec::from_iter(examples.iter().enumerate().take_while(is_affordable).map(|it| &**it.1));
    all.push(case);
    let Some(learner) = Shape::of(&all)
        .filter(|_| is_validated || all.len() > FEWEST_EXAMPLES)
        .and_then(|it| Learner::new(it, &all))
    else {
        return Vec::new();
    };
    let (lines, rules) = (learner.lines(is_validated), learner.rules(true));
    let texts = [[&lines[..], &rules].concat(), lines];
    texts
        .iter()
        .take(1 + usize::from(is_validated))
        .filter_map(|it| fitting(&it.join("\n"), &[case]))
        .collect()
}

/// The text of an `input.format` for the user to finish.
pub fn draft(samples: &[&str]) -> Option<String> {
    let learner = Learner::new(Shape::of(samples)?, samples)?;
    let (lines, rules) = (learner.lines(true), learner.rules(false));
    let marked = |line: &String| format!("{line:<40}  {GUESS}\n");
    let mut texts = [[&lines[..], &rules].concat(), lines]
        .into_iter()
        .map(|it| String::from_iter(it.iter().map(marked)));
    texts.find(|text| Format::parse(text).is_ok())
}

#[cfg(test)]
mod tests {
    use twinboard_core::cases::rng::rng_at;
    use twinboard_core::schema::choices::Range;
    use twinboard_core::schema::fit::Wanted;
    use twinboard_core::schema::input::Input;

    use super::*;

    #[test]
    fn what_is_drawn_from_a_learned_format_keeps_the_true_one() {
        for text in [
            "N:1..30 K:1..N\na[N]:-9..99\nsorted a",
            "N:2..30\nN-1 lines: u:1..N v:1..N\ntree (u, v)",
            "N:3..9 M:3..9\nN lines: cell{M}:\".#S\"\nrim cell = \"#\"\ncount(cell = \"S\"): 1",
            "T:1..5\nrepeat T:\n  N:1..9\n  p[N]:1..N\npermutation p",
            "repeat 1..5 until \"0 0\":\n  W:1..6 H:1..6\n  H lines: land[W]:0..1",
            "N:2..20 Q:1..20\nQ lines: kind:add|sum x:1..99 if kind = \"add\" (l:1..N r:l..N) if kind = \"sum\"",
            "N:1..9\nN lines: k:1..5 a[k]:1..50",
            "N:3..9\ns{N}:\"ox\"\nt{N}:\"ox\"\nk:0..N-1",
        ] {
            let (truth, wanted) = (Format::parse(text).unwrap(), Wanted::any(Range::Statement));
            let draw = |format, index| {
                Input::drawn(format, &mut rng_at(1, index), wanted, false).to_string()
            };
            let examples = Vec::from_iter((0..80).map(|index| draw(truth, index)));
            let [learned] = formats(&examples, &examples[0], false)[..] else {
                panic!("nothing was learned of {text}")
            };
            for case in (100..140).map(|index| draw(learned, index)) {
                assert!(read(truth, &case).is_ok(), "{text}\n{case}");
            }
        }
    }

    #[test]
    fn a_list_stays_rising_and_keeps_the_value_that_is_asked_for() {
        let example =
            |n: usize| format!("3 {}\n{n} {} {}\n", [n, n + 2, n + 5][n % 3], n + 2, n + 5);
        let examples = Vec::from_iter((1..40).map(example));
        let learned = formats(&examples, &examples[0], false)[0];
        let is_legal = |case| read(learned, case).is_ok();
        assert_eq!(
            ["3 4\n2 4 9\n", "3 4\n2 4 4\n", "3 5\n2 4 9\n"].map(is_legal),
            [true, false, false]
        );
    }

    #[test]
    fn a_draft_marks_every_line() {
        let draft = draft(&["3 2\n5 1 5\n1 2\n2 3\n", "4 1\n7 7 2 9\n3 1\n"]).unwrap();
        let lines =
            Vec::from_iter(draft.lines().map(|line| line.strip_suffix(GUESS).unwrap().trim_end()));
        assert_eq!(lines[..3], ["N:1..4 M:1..2", "a[N]:1..9", "M lines: b:1..N c:1..N"]);
    }
}
