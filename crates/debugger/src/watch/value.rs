//! The value of a variable, whatever its language and type, and the routes to its numbers.

use std::collections::BTreeSet;
use std::sync::Arc;

use foldhash::HashSet;

/// A map is read as a list, and no key above this is a row, a cell or a thing.
const HIGHEST_KEY: i64 = 500;
/// No program keeps its board in a later field than this.
const LAST_FIELD: usize = 8;

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(super) enum Value {
    #[default]
    Blank,
    Number(i64),
    /// A container, or the fields of a record.
    List(Arc<[Value]>),
}

/// The lists that have been read. Boards share most of their rows, so each is kept once.
pub(super) type Lists = HashSet<Arc<[Value]>>;

impl Value {
    /// `(` and `)` enclose a list, and `{` and `}` keys and values in turn. A space ends a number,
    /// and `?` is anything else.
    pub(super) fn read(text: &str, lists: &mut Lists) -> Self {
        let mut open: Vec<Vec<Self>> = vec![Vec::new()];
        for piece in text.split_inclusive([' ', '(', ')', '{', '}', '?']) {
            let value = match piece {
                "(" | "{" => {
                    open.push(Vec::new());
                    continue;
                }
                ")" => {
                    let parts = open.pop().unwrap_or_default();
                    Self::List(lists.get(&parts[..]).cloned().unwrap_or_else(|| {
                        let list = Arc::<[Self]>::from(parts);
                        lists.insert(Arc::clone(&list));
                        list
                    }))
                }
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
        entries.as_chunks().0.iter().fold(Self::List(Arc::default()), |map, [key, value]| {
            let indexes =
                if key.parts().len() == 2 { key.parts() } else { std::slice::from_ref(key) };
            map.with(indexes, value).unwrap_or(map)
        })
    }

    fn with(&self, indexes: &[Self], value: &Self) -> Option<Self> {
        let Some((index, inner)) = indexes.split_first() else {
            return Some(value.clone());
        };
        let index = index.number().filter(|it| (0..=HIGHEST_KEY).contains(it))? as usize;
        let mut parts = self.parts().to_vec();
        parts.resize(parts.len().max(index + 1), Self::Blank);
        parts[index] = parts[index].with(inner, value)?;
        Some(Self::List(parts.into()))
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

    fn read(text: &str) -> Value {
        Value::read(text, &mut Lists::default())
    }

    #[test]
    fn equal_rows_are_kept_once() {
        let board = read("((0 2 )(0 2 )(2 0 ))");
        let [first, second, third] = [0, 1, 2].map(|row| board.parts()[row].parts());
        assert!(std::ptr::eq(first, second) && first != third);
    }

    #[test]
    fn maps_by_cell_and_by_number_read_as_lists() {
        let by_cell = read("{(1 2 )(7 8 )(-1 0 )5 }");
        assert_eq!(by_cell.at(&[None, None, None], &[1, 2, 1]), Some(8));
        assert_eq!(by_cell.at(&[None, None, None], &[0, 2, 1]), None);
        assert_eq!(read("{2 (?-4 )}").at(&[None, Some(1)], &[2]), Some(-4));
    }

    #[test]
    fn a_table_has_a_route_for_each_row_and_column() {
        let routes = read("((1 2 ))").routes(1);
        assert_eq!(Vec::from_iter(routes), [[None, Some(0)], [None, Some(1)], [Some(0), None]]);
    }
}
