//! Fills templates with the program's own code. `docs/library.md` has the notation.

use std::collections::HashSet;

use twinboard_judge::language::Recipe;
use twinboard_judge::source::layout::Splice;
use twinboard_judge::source::pattern;
use twinboard_judge::source::syntax::{Role, ancestors};

use super::Editor;
use crate::fix::leaves::{Fit, agrees};

/// How many of the nearest places fill a template's later pattern.
const NEAREST: usize = 6;
const IN_PYTHON: [(&str, &str); 3] = [("&&", "and"), ("||", "or"), ("!$", "not $")];

impl<'a> Editor<'a> {
    pub(super) fn templates(&mut self, templates: &'static str, likelihood: f32) {
        let (mut deed, head) = ("", pattern(r"\A(\S+) (?:(py|c|cpp|java) )?(.*)"));
        let languages: &[&str] = match self.syntax.recipe {
            Recipe::Python => &["py"],
            Recipe::Java => &["c", "java"],
            _ => &["c", "cpp"],
        };
        for line in templates.lines().map(str::trim) {
            deed = line.strip_prefix("# ").unwrap_or(deed);
            let Some(parts) = head.captures(line).filter(|_| self.has_time()) else { continue };
            let suits = parts.get(2).is_none_or(|it| languages.contains(&it.as_str()));
            if let Some(own) = parts[1].parse::<f32>().ok().filter(|_| suits) {
                let words = IN_PYTHON.iter().filter(|_| self.is_python);
                let template = words.fold(parts[3].to_owned(), |text, it| text.replace(it.0, it.1));
                self.template(&template, likelihood + own, deed);
            }
        }
    }

    fn template(&mut self, template: &str, likelihood: f32, deed: &'static str) {
        let mut sides =
            template.split("=>").map(|side| Vec::from_iter(side.split('@').map(str::trim)));
        let (patterns, puts) = (sides.next().unwrap_or_default(), Vec::from_iter(sides));
        let anchors = self.leaves.fitting(patterns[0]);
        let mut fillings: Vec<(Vec<Fit>, f32)> =
            anchors.into_iter().map(|it| (vec![it], likelihood)).collect();
        for (number, pattern) in patterns.iter().enumerate().skip(1) {
            let others =
                if fillings.is_empty() { Vec::new() } else { self.leaves.fitting(pattern) };
            let extend = |(fits, likelihood): (Vec<Fit<'a>>, f32)| {
                let holes: Vec<_> = fits.iter().flat_map(|it| it.holes.clone()).collect();
                let is_apart = |fit: &Fit| fit.node != fits[0].node;
                let mut near =
                    Vec::from_iter(others.iter().filter(|it| {
                        is_apart(it) && it.holes.iter().all(|&it| agrees(&holes, it))
                    }));
                near.sort_by_key(|it| it.part.start.abs_diff(fits[0].part.start));
                // Only what a place adds to the new code tells it from another.
                let is_used = |hole: &&(char, &str)| {
                    puts.concat().iter().any(|it| it.contains(&format!("${}", hole.0)))
                };
                let mut seen = HashSet::new();
                near.retain(|it| {
                    let part = puts.iter().any(|put| put.len() > number).then_some(it.part.start);
                    seen.len() < NEAREST
                        && seen.insert((Vec::from_iter(it.holes.iter().filter(is_used)), part))
                });
                let longer = |(rank, fit): (usize, &Fit<'a>)| {
                    (
                        [&fits[..], std::slice::from_ref(fit)].concat(),
                        likelihood - 0.4 * rank as f32,
                    )
                };
                Vec::from_iter(near.into_iter().enumerate().map(longer))
            };
            fillings =
                fillings.into_iter().take_while(|_| self.has_time()).flat_map(extend).collect();
        }
        for (fits, likelihood) in fillings {
            for (put, rank) in puts.iter().zip(0_u8..) {
                let splices = fits.iter().zip(put).flat_map(|(fit, put)| self.put(fit, put, &fits));
                self.add(splices.collect(), likelihood - 0.2 * f32::from(rank), deed);
            }
        }
    }

    fn put(&self, fit: &Fit, put: &str, fits: &[Fit]) -> Vec<Splice> {
        let (after, before) = (put.strip_prefix(r"$&\n"), put.strip_suffix(r"\n$&"));
        let mut code = after.or(before).unwrap_or(put).replace(r"\n", "\n");
        if self.is_python {
            code = code.replace(';', "").replace("true", "True").replace("false", "False");
        } else if *self.syntax.recipe == Recipe::Java {
            code = code.replace("max(", "Math.max(");
        }
        let (mut pieces, old) = (code.split('$'), &self.syntax.text[fit.part.clone()]);
        let mut new = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let hole = fits.iter().flat_map(|it| &it.holes).find(|it| piece.starts_with(it.0));
            let text = hole.map_or(old, |it| it.1);
            let is_negated = new.ends_with('!') || new.ends_with("not ");
            let is_loose = is_negated && text.contains([' ', '=', '<', '>', '|', '&'])
                || (code.contains("&&") && text.contains("||"))
                || (code.contains(" and ") && text.contains(" or "));
            new += &if is_loose { format!("({text})") } else { text.to_owned() };
            new.extend(piece.chars().skip(1));
        }
        let inner = self.syntax.root().descendant_for_byte_range(fit.part.start, fit.part.end);
        let mut around = inner.into_iter().flat_map(|it| [it].into_iter().chain(ancestors(it)));
        let is_whole = Role::of(fit.node).is_statement() && fit.part == fit.node.byte_range();
        let mut statement = || around.find(|it| Role::of(*it).is_statement());
        match (after.or(before), new.is_empty() && is_whole) {
            (Some(_), _) => statement()
                .map_or(Vec::new(), |it| self.syntax.insertion(&new, it, after.is_some())),
            (_, true) => Vec::from_iter(self.syntax.removal(fit.node)),
            // What is kept of the old text is left where it is.
            _ => vec![match (new.strip_prefix(old), new.strip_suffix(old)) {
                (Some(tail), _) => (fit.part.end..fit.part.end, tail.to_owned()),
                (_, Some(head)) => (fit.part.start..fit.part.start, head.to_owned()),
                _ => (fit.part.clone(), new),
            }],
        }
    }
}
