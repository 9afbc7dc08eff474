//! The types of C variables, as far as their declarations show them, and the code that reports a
//! value of each. C++ needs this only for local arrays, whose sizes no template can take.

use std::collections::HashMap;
use std::rc::Rc;

use tree_sitter::Node;
use twinboard_judge::source::syntax::{Syntax, children};

/// Deeper parts are not reported, so that nested records do not multiply the code.
const DEEPEST: usize = 5;

#[derive(Clone)]
pub(super) enum Type<'a> {
    Number,
    /// The compiler knows more. Nothing is read through a pointer to it.
    Other,
    Array(Rc<Self>),
    Pointer(Rc<Self>),
    Record(Rc<[(&'a str, Self)]>),
}

impl Type<'_> {
    /// Statements that report the value of `place`.
    pub(super) fn report(&self, place: &str, depth: usize) -> String {
        let (index, count) = (format!("twinboard_i{depth}"), format!("twinboard_n{depth}"));
        let list = |element: &Self, is_long: &str, is_there: String| {
            let each = element.report(&format!("{place}[{index}]"), depth + 1);
            let is_flat = u8::from(matches!(element, Self::Number | Self::Other));
            format!(
                "{{int {count}=twinboard_open('(',{is_flat}&&{is_long}),{index}=0;\
                 for(;{index}<{count}&&{is_there};{index}++){{{each}}}twinboard_close(')');}}"
            )
        };
        let size = format!("sizeof {place}[0]");
        match self {
            _ if depth > DEEPEST => "twinboard_unknown();".to_owned(),
            Self::Array(element) => list(
                element,
                &format!("sizeof {place}>50*{size}"),
                format!("({index}+1)*{size}<=sizeof {place}"),
            ),
            Self::Pointer(element) if !matches!(**element, Self::Other) => {
                list(element, "1", format!("twinboard_is_readable({place}+{index},{size})"))
            }
            Self::Record(fields) => {
                let each = fields
                    .iter()
                    .map(|(name, it)| it.report(&format!("{place}.{name}"), depth + 1));
                format!(
                    "if(twinboard_open('(',0)){{{}}}twinboard_close(')');",
                    String::from_iter(each)
                )
            }
            _ => format!("twinboard_put({place});"),
        }
    }
}

/// The names that `typedef` and `struct` have defined so far.
#[derive(Default)]
pub(super) struct Types<'a> {
    aliases: HashMap<&'a str, Type<'a>>,
    records: HashMap<&'a str, Type<'a>>,
}

impl<'a> Types<'a> {
    /// Takes in any type that `node` defines.
    pub(super) fn learn(&mut self, syntax: &Syntax<'a>, node: Node) {
        if node.kind() == "type_definition" {
            let aliases = self.declared(syntax, node);
            self.aliases.extend(aliases);
        } else if node.kind() == "struct_specifier" {
            self.named(syntax, node);
        }
    }

    /// The variables, fields or aliases of a declaration.
    pub(super) fn declared(&mut self, syntax: &Syntax<'a>, node: Node) -> Vec<(&'a str, Type<'a>)> {
        let base =
            node.child_by_field_name("type").map_or(Type::Other, |it| self.named(syntax, it));
        let declare = |mut at: Node| {
            let mut own = base.clone();
            while at.kind().ends_with("_declarator") {
                let is_open_ended =
                    node.kind() == "field_declaration" && at.child_by_field_name("size").is_none();
                own = match at.kind() {
                    "array_declarator" if !is_open_ended => Type::Array(own.into()),
                    "pointer_declarator" => Type::Pointer(own.into()),
                    "init_declarator" | "parenthesized_declarator" => own,
                    _ => return None,
                };
                at = at.child_by_field_name("declarator").or_else(|| children(at).pop())?;
            }
            if let (Type::Array(element), "parameter_declaration") = (&own, node.kind()) {
                own = Type::Pointer(Rc::clone(element));
            }
            Some((syntax.slice(at), own))
                .filter(|_| at.kind().ends_with("identifier") || node.kind() == "type_definition")
        };
        node.children_by_field_name("declarator", &mut node.walk()).filter_map(declare).collect()
    }

    fn named(&mut self, syntax: &Syntax<'a>, specifier: Node) -> Type<'a> {
        let (text, tag) = (syntax.slice(specifier), syntax.field(specifier, "name"));
        match (specifier.kind(), specifier.child_by_field_name("body")) {
            ("struct_specifier", Some(body)) => {
                let fields = children(body).into_iter().flat_map(|it| self.declared(syntax, it));
                let record = Type::Record(fields.collect());
                self.records.insert(tag, record.clone());
                record
            }
            ("struct_specifier", None) => self.records.get(tag).cloned().unwrap_or(Type::Other),
            ("primitive_type" | "sized_type_specifier" | "enum_specifier", _) if text != "void" => {
                Type::Number
            }
            _ => self.aliases.get(text).cloned().unwrap_or(Type::Other),
        }
    }
}
