//! A puzzle that no schema fits: `cargo run --example editor`.
//!
//! A one-line editor takes keys: a letter, `<` and `>` for the cursor, and `-` for backspace. The
//! answer is the text. One engine edits a string; the other has two stacks.

use twinboard::spec::extras::{Extras, Generator, Rng, Wanted};
use twinboard::spec::{
    About, Answer, Engines, Input, Machine, NoMistakes, Schema, engine_with_output,
};
use twinboard::{Cases, Counterexample, Spec, engines};

#[derive(Clone, Copy)]
struct Editor;

/// The text to the left of the cursor, and the text to its right.
type Line = (String, String);

fn keys(case: &Input) -> Vec<char> {
    case.to_string().chars().filter(char::is_ascii_graphic).collect()
}

impl Spec for Editor {
    type Case = Input;
    type State = Line;
    type Step = char;
    type Mistake = NoMistakes;

    /// With no parts, a case is any text. It shrinks by lines, words and letters.
    const SCHEMA: Schema = &[];

    fn about(self) -> About {
        About::new("editor")
    }

    fn engines(self) -> Engines<Self> {
        engines![machine("in place", in_place), machine("two stacks", two_stacks)]
    }

    fn next_step(self, case: &Input, _: &Line, made: usize, choice: usize) -> Option<char> {
        keys(case).get(made).copied().filter(|_| choice == 0)
    }

    fn answer_at(self, _: &Input, _: &Line, _: usize) -> Option<Answer> {
        None
    }

    fn extras(&self) -> Extras<'_, Self> {
        Extras { generator: self, ..Extras::NONE }
    }
}

impl Generator<Self> for Editor {
    fn generate(&self, rng: &mut Rng, _: Wanted) -> Input {
        let keys = (0..rng.usize(..60)).map(|_| ['a', 'b', '<', '<', '>', '-'][rng.usize(..6)]);
        Input::from_text(&(String::from_iter(keys) + "\n"))
    }
}

fn machine(name: &'static str, press: fn(&Line, char) -> Line) -> impl Machine<Editor> {
    let output = move |case: &Input| {
        let (left, right) =
            keys(case).into_iter().fold(Line::default(), |line, key| press(&line, key));
        left + &right
    };
    engine_with_output::<Editor, _>(
        name,
        |_| Line::default(),
        move |_, line, key| press(line, key),
        output,
    )
}

fn in_place((left, right): &Line, key: char) -> Line {
    let (mut text, mut cursor) = (format!("{left}{right}"), left.len());
    match key {
        '<' => cursor = cursor.saturating_sub(1),
        '>' => cursor = text.len().min(cursor + 1),
        '-' if cursor == 0 => {}
        '-' => {
            cursor -= 1;
            text.remove(cursor);
        }
        letter => {
            text.insert(cursor, letter);
            cursor += 1;
        }
    }
    (text[..cursor].to_owned(), text[cursor..].to_owned())
}

fn two_stacks((left, right): &Line, key: char) -> Line {
    let (mut left, mut right) = (left.clone(), Vec::from_iter(right.chars().rev()));
    match key {
        '<' => right.extend(left.pop()),
        '>' => left.extend(right.pop()),
        '-' => drop(left.pop()),
        letter => left.push(letter),
    }
    (left, right.into_iter().rev().collect())
}

/// Has a bug: backspace at the start of the line eats the next letter.
fn eats_forward(line: &Line, key: char) -> Line {
    if key == '-' && line.0.is_empty() {
        two_stacks(&two_stacks(line, '>'), key)
    } else {
        two_stacks(line, key)
    }
}

fn main() -> Result<(), Counterexample> {
    let cases = Cases::new(Editor);
    (0..1000).try_for_each(|index| cases.verify(&cases.generate(index)))?;
    let found = cases
        .check_engine(1000, || machine("eats forward", eats_forward))
        .expect_err("the bug is found");
    println!("The engines agree on 1,000 inputs. With a third that has a bug:\n\n{found}");
    assert_eq!(found.input().trim_end().len(), 3);
    Ok(())
}
