//! Cuts a text into words, each with its line, and sets aside any title above them.

#[derive(Clone, Copy)]
pub(super) struct Word<'a> {
    pub(super) line: usize,
    pub(super) text: &'a str,
}

/// A cursor that finds words as they are asked for, so reading a case allocates nothing.
#[derive(Clone)]
pub(super) struct Words<'a> {
    rest: &'a str,
    line: usize,
}

impl<'a> Words<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { rest: text, line: 1 }
    }

    /// The words of `text`, and the whole lines that were skipped as its title.
    pub(super) fn after_titles(text: &'a str) -> (Self, Vec<Word<'a>>) {
        let (mut words, mut titles) = (Self::new(text), Vec::new());
        loop {
            words.skip_separators();
            let (line, rest) = words.rest.split_at(words.line_length());
            if !is_title(Self { rest: line, ..words }) {
                return (words, titles);
            }
            titles.push(Word { line: words.line, text: line.trim_matches(is_separator) });
            words.rest = rest;
        }
    }

    /// The line that the cursor is on.
    pub(super) fn line(&self) -> usize {
        self.line
    }

    fn line_length(&self) -> usize {
        self.rest.bytes().take_while(|byte| !matches!(byte, b'\n' | b'\r')).count()
    }

    /// The next word, if it is one digit before a space or a line feed, as nearly all are.
    #[inline]
    pub(super) fn next_digit(&mut self) -> Option<Word<'a>> {
        let &[b'0'..=b'9', gap @ (b' ' | b'\n'), ..] = self.rest.as_bytes() else {
            return None;
        };
        let word = Word { line: self.line, text: &self.rest[..1] };
        self.rest = &self.rest[2..];
        self.line += usize::from(gap == b'\n');
        Some(word)
    }

    fn skip_separators(&mut self) {
        while let Some(separator) = self.rest.chars().next().filter(|&next| is_separator(next)) {
            self.rest = &self.rest[separator.len_utf8()..];
            if separator == '\r' {
                let after_returns = self.rest.trim_start_matches('\r');
                // Carriage returns end lines, unless a line feed follows to do it.
                if !after_returns.starts_with('\n') {
                    self.line += 1 + self.rest.len() - after_returns.len();
                }
                self.rest = after_returns;
            }
            self.line += usize::from(separator == '\n');
        }
    }
}

impl<'a> Iterator for Words<'a> {
    type Item = Word<'a>;

    fn next(&mut self) -> Option<Word<'a>> {
        self.skip_separators();
        let (text, rest) =
            self.rest.split_at(self.rest.find(is_separator).unwrap_or(self.rest.len()));
        let word = Word { line: self.line, text };
        // Leaving the cursor on the next word lets `next_digit` take over again.
        self.rest = rest;
        self.skip_separators();
        (!text.is_empty()).then_some(word)
    }
}

fn is_separator(character: char) -> bool {
    character.is_whitespace()
        || matches!(character, ',' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
}

/// A title may hold numbers (`예제 입력 1 복사`, `2048 (Easy)`), but a line of numbers with a
/// typo in it is no title: skipping it would read the rest as some other case.
fn is_title(line: Words) -> bool {
    if line.rest.bytes().all(|byte| byte.is_ascii_digit() || byte == b' ') {
        return false;
    }
    let is_wording = |word: &&str| {
        let letters = word.chars().filter(|c| c.is_alphabetic()).count();
        letters > 1 || (letters == 1 && !word.is_ascii())
    };
    let words: Vec<&str> = line.map(|word| word.text).collect();
    let wordings = words.iter().copied().filter(is_wording).count();
    words.first().is_some_and(|first| {
        !first.contains(char::is_numeric) || first.starts_with('#') || wordings * 2 >= words.len()
    })
}
