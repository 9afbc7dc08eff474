//! Whether a unit keeps the rules that concern it, given the units before it.

use std::collections::HashMap;

use foldhash::fast::FixedState;

use super::choices::Range;
use super::expression::{Expression, Operator};
use super::format::{Field, Rule, RuleKind};
use super::input::{Input, Place};
use crate::cases::rng::hash_of;

/// What the units so far have taken. Keys and vertices are known by their hashes.
#[derive(Default)]
pub(super) struct Taken {
    /// With the line that has it.
    keys: HashMap<u64, usize, FixedState>,
    /// A union-find forest over the vertices of trees.
    parents: HashMap<u64, u64, FixedState>,
    new_keys: Vec<u64>,
    new_edges: Vec<[u64; 2]>,
}

/// A condition on a field that is left out of its line is not broken.
pub(super) fn holds(test: &Expression, input: &Input, at: Place) -> bool {
    test.value(input, at) != Some(0)
}

impl Taken {
    /// Takes the unit's keys and edges; or gives the rule that it breaks, and any line that has its key.
    pub(super) fn take(
        &mut self,
        input: &Input,
        at: Place,
        range: Range,
    ) -> Result<(), (usize, usize)> {
        self.new_keys.clear();
        self.new_edges.clear();
        // Each time that a part is repeated, it starts afresh.
        let repeat = at.block.wrapping_sub(input.blocks[at.block].part);
        let hash = |salt, key: &[Expression]| {
            key.iter().try_fold(salt, |all, it| Some(hash_of((all, it.value(input, at)?))))
        };
        for &number in &input.item_at(at).rules {
            let rule = &input.format.rules[number];
            match &rule.kind {
                _ if !rule.holds_in(range) => {}
                RuleKind::Require(test) if !holds(test, input, at) => return Err((number, at.row)),
                RuleKind::Distinct { key, condition, pool, is_per_line }
                    if holds(condition, input, at) =>
                {
                    let Some(key) =
                        hash(hash_of((pool, repeat, is_per_line.then_some(at.row))), key)
                    else {
                        continue;
                    };
                    if let Some(row) =
                        self.keys.get(&key).or(self.new_keys.contains(&key).then_some(&at.row))
                    {
                        return Err((number, *row));
                    }
                    self.new_keys.push(key);
                }
                RuleKind::Tree(ends) => {
                    let roots = [0, 1].map(|it| {
                        self.root(
                            hash(hash_of((number, repeat)), &ends[it..=it]).unwrap_or(it as u64),
                        )
                    });
                    if roots[0] == roots[1] {
                        return Err((number, at.row));
                    }
                    self.new_edges.push(roots);
                }
                _ => {}
            }
        }
        self.keys.extend(self.new_keys.iter().map(|&key| (key, at.row)));
        self.parents.extend(self.new_edges.iter().map(|&[from, to]| (from, to)));
        Ok(())
    }

    fn root(&mut self, mut vertex: u64) -> u64 {
        while let Some(&parent) = self.parents.get(&vertex) {
            let above = self.parents.get(&parent).copied().unwrap_or(parent);
            self.parents.insert(vertex, above);
            vertex = above;
        }
        vertex
    }
}

impl Input {
    /// The rules that can be checked once this block is whole.
    pub(super) fn late_rules(
        &self,
        block: usize,
        range: Range,
    ) -> impl Iterator<Item = &'static Rule> + use<> {
        let part = self.blocks[block].part;
        self.format
            .rules
            .iter()
            .filter(move |rule| rule.after == Some(part) && rule.holds_in(range))
    }

    /// The units that one of those is about.
    pub(super) fn subjects(&self, rule: &Rule, block: usize) -> Vec<Place> {
        match rule.subject.map(|it| &self.format.fields[it]) {
            Some(field) => {
                self.units(self.block_of(field.part, Place::start(block)), field.item).collect()
            }
            None => vec![Place::start(block)],
        }
    }

    fn places_of(&self, value: i64, field: &Field, block: usize) -> Vec<Place> {
        let block = self.block_of(field.part, Place::start(block));
        let (own, mut places) = (&self.blocks[block], Vec::new());
        for row in 0..own.rows() {
            let units = own.values[own.run(row, field.item)].chunks(field.stride).enumerate();
            let found = units.filter(|(_, unit)| unit[field.slot] == value);
            places.extend(found.map(|(cell, _)| Place { block, row, item: field.item, cell }));
        }
        places
    }

    /// For a rule that counts: the units that pass its test, and the fewest and the most that may.
    pub(super) fn tally(&self, rule: &Rule, block: usize) -> Option<(Vec<Place>, [usize; 2])> {
        let RuleKind::Count { test, span, .. } = &rule.kind else { return None };
        // Most rules count one value, and the fuzzer asks for that several times an execution.
        let passing = if let Expression::Binary(Operator::Equal, sides) = test
            && let [Expression::Field(field), Expression::Number(value)] = **sides
        {
            self.places_of(value, &self.format.fields[field], block)
        } else {
            Vec::from_iter(
                self.subjects(rule, block).into_iter().filter(|&at| holds(test, self, at)),
            )
        };
        Some((
            passing,
            span.each_ref()
                .map(|it| it.value(self, Place::start(block)).unwrap_or(0).max(0) as usize),
        ))
    }
}
