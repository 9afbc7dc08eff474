//! The value of a variable, whatever its language and type, and the routes to its numbers.

use std::collections::BTreeSet;

/// A map is read as a list, and no key above this is a row, a cell or a thing.
const HIGHEST_KEY: i64 = 500;
/// No program keeps its board in a later field than this.
const LAST_FIELD: usize = 8;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(super) enum Value {
    #[default]
    Blank,
    Number(i64),
    /// A container, or the fields of a record.
    List(Vec<Value>),
}

impl Value {
    /// `(` and `)` enclose a list, and `{` and `}` keys and values in turn. A space ends a number,
    /// and `?` is anything else.
    pub(super) fn read(text: &str) -> Self {
        let mut open: Vec<Vec<Self>> = vec![Vec::new()];
        for piece in text.split_inclusive([' ', '(', ')', '{', '}', '?']) {
            let value = match piece {
                "(" | "{" => {
                    open.push(Vec::new());
                    continue;
                }
                ")" => Self::List(open.pop().unwrap_or_default()),
                "}" => Self::of_map(&open.pop().unwrap_or_default()),
                _ => piece.trim_end().parse().map_or(Self::Blank, Self::Number),
            };
            if let Some(list) = open.last_mut() {
                list.push(value);
            }
        }
        open.into_iter().flatten().next().unwrap_or_default()
    }

    fn of_map(entries: &[Self]) -> Self {
        let mut map = Self::List(Vec::new());
        for [key, value] in entries.as_chunks().0 {
            let indexes = match key {
                Self::List(parts) if parts.len() == 2 => &parts[..],
                single => std::slice::from_ref(single),
            };
            let slot = indexes.iter().try_fold(&mut map, |outer, index| {
                let index = index.number().filter(|it| (0..=HIGHEST_KEY).contains(it))? as usize;
                if *outer == Self::Blank {
                    *outer = Self::List(Vec::new());
                }
                let Self::List(list) = outer else { return None };
                list.resize(list.len().max(index + 1), Self::Blank);
                list.get_mut(index)
            });
            slot.into_iter().for_each(|slot| *slot = value.clone());
        }
        map
    }

    fn number(&self) -> Option<i64> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }

    pub(super) fn parts(&self) -> &[Self] {
        if let Self::List(parts) = self { parts } else { &[] }
    }

    /// The number at the end of `route`, whose free hops take `indexes` in turn.
    pub(super) fn at(&self, route: &[Hop], indexes: &[usize]) -> Option<i64> {
        let mut indexes = indexes.iter();
        let end = route.iter().try_fold(self, |value, hop| {
            value.parts().get(hop.or_else(|| indexes.next().copied())?)
        });
        end?.number()
    }

    /// Every route to a number that has so many free hops.
    pub(super) fn routes(&self, free: usize) -> BTreeSet<Vec<Hop>> {
        let mut routes = BTreeSet::new();
        self.add_routes(free, &mut Vec::new(), &mut routes);
        routes
    }

    fn add_routes(&self, free: usize, route: &mut Vec<Hop>, routes: &mut BTreeSet<Vec<Hop>>) {
        if free == 0 && self.number().is_some() && !routes.contains(route) {
            routes.insert(route.clone());
        }
        for (index, part) in self.parts().iter().enumerate() {
            let hops = [(free > 0).then_some(None), (index <= LAST_FIELD).then_some(Some(index))];
            for hop in hops.into_iter().flatten() {
                route.push(hop);
                part.add_routes(free - usize::from(hop.is_none()), route, routes);
                route.pop();
            }
        }
    }
}

/// A field, or with `None` a free index.
pub(super) type Hop = Option<usize>;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn maps_by_cell_and_by_number_read_as_lists() {
        let by_cell = Value::read("{(1 2 )(7 8 )(-1 0 )5 }");
        assert_eq!(by_cell.at(&[None, None, None], &[1, 2, 1]), Some(8));
        assert_eq!(by_cell.at(&[None, None, None], &[0, 2, 1]), None);
        assert_eq!(Value::read("{2 (?-4 )}").at(&[None, Some(1)], &[2]), Some(-4));
    }

    #[test]
    fn a_table_has_a_route_for_each_row_and_column() {
        let routes = Value::read("((1 2 ))").routes(1);
        assert_eq!(Vec::from_iter(routes), [[None, Some(0)], [None, Some(1)], [Some(0), None]]);
    }
}
