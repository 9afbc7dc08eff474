//! Text from outside, as messages show it.

/// Makes text from outside safe to print: control and invisible characters become escapes.
/// Line feeds and tabs stay.
pub fn escape(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        let invisible = matches!(
            character,
            '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}'
        );
        match character {
            '\n' | '\t' => shown.push(character),
            _ if invisible || character.is_control() => shown.extend(character.escape_default()),
            _ => shown.push(character),
        }
    }
    shown
}

/// The first `limit` characters of `text`, escaped, with an ellipsis if there were more.
pub fn excerpt(text: &str, limit: usize) -> String {
    match text.char_indices().nth(limit) {
        Some((end, _)) => format!("{}...", escape(&text[..end])),
        None => escape(text),
    }
}

/// An excerpt in backticks.
pub(crate) fn quote(text: &str) -> String {
    format!("`{}`", excerpt(text, 30))
}

/// A number with its noun: "1 case", "2 cases".
pub fn count(number: impl Into<u128>, noun: &str) -> String {
    match number.into() {
        1 => format!("1 {noun}"),
        number => format!("{number} {noun}s"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_what_a_terminal_would_obey() {
        assert_eq!(escape("\x1b[2J\r가\u{202e}\n"), "\\u{1b}[2J\\r가\\u{202e}\n");
    }

    #[test]
    fn cuts_between_characters() {
        assert_eq!(excerpt("예제 입력", 2), "예제...");
        assert_eq!(excerpt("예제", 2), "예제");
    }
}
