//! Draws the grids in a state as boards, for a puzzle that has no pictures of its own.

use super::picture::View;

/// Rows of cells, lined up.
fn board(rows: &[Vec<String>]) -> String {
    let width = rows.iter().flatten().map(|cell| cell.chars().count()).max().unwrap_or(0);
    let line = |row: &Vec<String>| {
        Vec::from_iter(row.iter().map(|cell| format!("{cell:>width$}"))).join(" ")
    };
    rows.iter().map(|row| format!("  {}\n", line(row))).collect()
}

/// The elements of the `[list]` that `text` starts with, and the text after it.
fn elements(text: &str) -> Option<(Vec<&str>, &str)> {
    let (inner, mut all) = (text.strip_prefix('[')?, Vec::new());
    let (mut depth, mut start) = (0, 0);
    for (at, letter) in inner.char_indices() {
        match letter {
            '[' | '(' | '{' => depth += 1,
            ']' | ')' | '}' if depth > 0 => depth -= 1,
            ',' | ']' if depth == 0 => {
                all.push(inner[start..at].trim());
                start = at + 1;
                if letter == ']' {
                    return Some((all, &inner[start..]));
                }
            }
            _ => {}
        }
    }
    None
}

/// The rows, if `text` starts with a list of equally long lists, and the text after it.
fn grid(text: &str) -> Option<(Vec<Vec<String>>, &str)> {
    let cell = |text: &str| match text {
        "None" | "false" | "[]" => ".".to_owned(),
        "true" => "#".to_owned(),
        _ => text
            .strip_prefix("Some(")
            .and_then(|it| it.strip_suffix(')'))
            .unwrap_or(text)
            .replace([' ', '\''], ""),
    };
    let (rows, rest) = elements(text)?;
    let row = |text: &&str| Some(Vec::from_iter(elements(text)?.0.into_iter().map(cell)));
    let rows: Vec<Vec<String>> = rows.iter().map(row).collect::<Option<_>>()?;
    rows.iter().all(|row| row.len() == rows[0].len()).then_some((rows, rest))
}

/// The state's views if one is a grid, or else its `Debug` text with each grid set out.
pub(super) fn draw(views: &[(&str, View)], mut debug: &str) -> String {
    let mut drawn = String::new();
    if views.iter().any(|(_, view)| matches!(view, View::Grid(_))) {
        for (name, view) in views {
            drawn += &match view {
                View::Grid(rows) => {
                    let rows = rows.iter().map(|row| row.iter().map(i64::to_string).collect());
                    format!("{name}:\n{}", board(&Vec::from_iter(rows)))
                }
                _ => format!("{name}: {view}\n"),
            };
        }
        debug = "";
    }
    while let Some((start, (rows, rest))) =
        debug.find("[[").and_then(|at| Some((at, grid(&debug[at..])?)))
    {
        drawn += &format!("{}\n{}", debug[..start].trim_end(), board(&rows));
        debug = rest.trim_start_matches([',', ' ']);
    }
    (drawn + debug).trim_matches('\n').to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_list_of_equally_long_lists_becomes_a_board() {
        let sea = "Sea { cells: [[None, Some((1, 2))], [None, None]], caught: 3 }";
        assert_eq!(draw(&[], sea), "Sea { cells:\n      . (1,2)\n      .     .\ncaught: 3 }");
        assert_eq!(draw(&[], "([[1], [2, 3]], 4)"), "([[1], [2, 3]], 4)");
        let views = [("dust", View::Grid(vec![vec![10, 0]])), ("ways", View::Kinds(vec![2]))];
        assert_eq!(draw(&views, "hidden"), "dust:\n  10  0\nways: 2");
    }
}
