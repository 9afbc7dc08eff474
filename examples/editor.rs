//! A third puzzle on the public core alone: `cargo run --example editor`.
//!
//! A one-line editor takes keys: a letter, `<` and `>` for the cursor, and `-` for backspace.
//! The answer is the length of the text. One engine edits a string; the other has two stacks.

use arbitrary::Unstructured;
use twinboard::Counterexample;
use twinboard::harness::{self, Answer, Lockstep, Machine, Pass, Puzzle, Shrink, Size};

#[derive(Clone, Copy)]
struct Editor;

#[derive(Clone, Default, PartialEq)]
struct Line {
    text: String,
    cursor: usize,
}

impl Shrink for Editor {
    type Case = String;

    fn size(keys: &String) -> Size {
        Size { side: keys.len(), items: 0 }
    }

    fn clutter(self, keys: &String) -> u64 {
        keys.bytes().map(u64::from).sum()
    }

    fn passes(self) -> Vec<Pass<String>> {
        let replacing = |length: usize, by: &'static str| {
            move |keys: String| {
                let starts = 0..(keys.len() + 1).saturating_sub(length);
                starts.map(move |at| [&keys[..at], by, &keys[at + length..]].concat())
            }
        };
        vec![
            Pass::edit("drop two keys", replacing(2, "")),
            Pass::edit("drop a key", replacing(1, "")),
            Pass::edit("type a", replacing(1, "a")),
        ]
    }
}

impl Puzzle for Editor {
    type Step = u8;
    type State = Line;

    fn name(self) -> &'static str {
        "editor"
    }

    fn step(self, keys: &String, _: &Line, made: usize, choice: usize) -> Option<u8> {
        keys.as_bytes().get(made).copied().filter(|_| choice == 0)
    }

    fn draw(line: &Line) -> String {
        format!("{}|{}", &line.text[..line.cursor], &line.text[line.cursor..])
    }
}

#[derive(Default)]
struct InPlace(Line);

impl Machine<Editor> for InPlace {
    fn name(&self) -> &str {
        "in place"
    }

    fn start(&mut self, _: &String) {
        self.0 = Line::default();
    }

    fn step(&mut self, key: u8) {
        let Line { text, cursor } = &mut self.0;
        match key {
            b'<' => *cursor = cursor.saturating_sub(1),
            b'>' => *cursor = text.len().min(*cursor + 1),
            b'-' if *cursor == 0 => {}
            b'-' => {
                *cursor -= 1;
                text.remove(*cursor);
            }
            letter => {
                text.insert(*cursor, letter.into());
                *cursor += 1;
            }
        }
    }

    fn state(&self) -> &Line {
        &self.0
    }

    fn answer(&mut self, keys: &String) -> Answer {
        self.start(keys);
        keys.bytes().for_each(|key| self.step(key));
        self.0.text.len() as Answer
    }
}

#[derive(Default)]
struct TwoStacks {
    left: String,
    right: String,
    shown: Line,
    /// Plants a bug: backspace at the start of the line eats the next letter.
    eats_forward: bool,
}

impl Machine<Editor> for TwoStacks {
    fn name(&self) -> &str {
        "two stacks"
    }

    fn start(&mut self, _: &String) {
        *self = Self { eats_forward: self.eats_forward, ..Self::default() };
    }

    fn step(&mut self, key: u8) {
        match key {
            b'<' => self.right.extend(self.left.pop()),
            b'>' => self.left.extend(self.right.pop()),
            b'-' if self.eats_forward && self.left.is_empty() => drop(self.right.pop()),
            b'-' => drop(self.left.pop()),
            letter => self.left.push(letter.into()),
        }
        let text = self.left.chars().chain(self.right.chars().rev()).collect();
        self.shown = Line { text, cursor: self.left.len() };
    }

    fn state(&self) -> &Line {
        &self.shown
    }

    fn answer(&mut self, keys: &String) -> Answer {
        self.start(keys);
        keys.bytes().for_each(|key| self.step(key));
        (self.left.len() + self.right.len()) as Answer
    }
}

/// The body of `fuzz_target!(|bytes: &[u8]| ...)`.
fn fuzz(bytes: &[u8], eats_forward: bool) -> Result<(), Counterexample> {
    let mut input = Unstructured::new(bytes);
    let keys: String =
        bytes.iter().map_while(|_| input.choose(&['a', 'b', '<', '<', '>', '-']).ok()).collect();
    let rival = TwoStacks { eats_forward, ..TwoStacks::default() };
    let mut lockstep = Lockstep::new(Editor, InPlace::default(), rival);
    harness::check(Editor, &keys, |keys| lockstep.compare(keys)).map(drop)
}

fn main() -> Result<(), Counterexample> {
    let mut rng = fastrand::Rng::with_seed(1);
    let inputs: Vec<[u8; 60]> = (0..1000).map(|_| [0; 60].map(|_| rng.u8(..))).collect();
    inputs.iter().try_for_each(|bytes| fuzz(bytes, false))?;
    let found = inputs.iter().find_map(|bytes| fuzz(bytes, true).err()).expect("the bug is found");
    println!("The engines agree on 1,000 inputs. With a planted bug:\n\n{found}");
    assert_eq!(found.input(), "a<-\n");
    Ok(())
}
