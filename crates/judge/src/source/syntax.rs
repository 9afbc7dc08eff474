//! The syntax tree of a source. Its roles are those that C, C++, Java and Python share.

use tree_sitter::{Node, Parser, Tree};

use crate::language::{Language, Recipe};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Function,
    Block,
    Branch,
    Loop,
    Jump,
    Declaration,
    Simple,
    Other,
}

impl Role {
    pub fn of(node: Node) -> Self {
        match node.kind() {
            "function_definition" | "method_declaration" | "constructor_declaration" => {
                Self::Function
            }
            "compound_statement" | "block" | "constructor_body" => Self::Block,
            "if_statement" | "elif_clause" | "switch_statement" | "switch_expression" => {
                Self::Branch
            }
            "for_statement"
            | "while_statement"
            | "do_statement"
            | "for_range_loop"
            | "enhanced_for_statement" => Self::Loop,
            "return_statement" | "break_statement" | "continue_statement" | "goto_statement" => {
                Self::Jump
            }
            "declaration" | "local_variable_declaration" => Self::Declaration,
            "expression_statement" | "delete_statement" => Self::Simple,
            _ => Self::Other,
        }
    }

    pub fn is_statement(self) -> bool {
        !matches!(self, Self::Function | Self::Block | Self::Other)
    }
}

pub struct Syntax<'a> {
    pub text: &'a str,
    pub recipe: &'a Recipe,
    tree: Tree,
}

impl<'a> Syntax<'a> {
    pub fn of(text: &'a str, language: &'a Language) -> Self {
        let tree = parser(language).parse(text, None).expect("nothing stops the parser");
        Self { text, recipe: &language.recipe, tree }
    }

    pub fn root(&self) -> Node<'_> {
        self.tree.root_node()
    }

    pub fn slice(&self, node: Node) -> &'a str {
        &self.text[node.byte_range()]
    }

    /// The text of a named child, or nothing.
    pub fn field(&self, node: Node, name: &str) -> &'a str {
        node.child_by_field_name(name).map_or("", |child| self.slice(child))
    }

    /// The name of a function, whatever declares it.
    pub fn name_of(&self, function: Node) -> &'a str {
        let name = ["name", "declarator"].iter().find_map(|it| function.child_by_field_name(it));
        name.and_then(|it| self.names(it).next()).unwrap_or_default()
    }

    /// The variables and members that `node` mentions.
    pub fn names(&self, node: Node) -> impl Iterator<Item = &'a str> {
        let is_name = |node: &Node| matches!(node.kind(), "identifier" | "field_identifier");
        descendants(node).filter(is_name).map(|node| self.slice(node))
    }
}

pub(super) fn parser(language: &Language) -> Parser {
    let mut parser = Parser::new();
    let grammar = language.grammar.expect("only languages with a grammar are parsed");
    parser.set_language(&grammar()).expect("the grammars suit this tree-sitter");
    parser
}

/// Whether it is a whole string or character, in any of the grammars.
pub fn is_quoted(node: Node) -> bool {
    let kinds = ["string", "string_literal", "char_literal", "character_literal", "rune_literal"];
    node.is_named() && kinds.iter().any(|kind| node.kind().ends_with(kind))
}

/// Whether a name is that of something that writes output.
pub fn is_output(name: &str) -> bool {
    ["print", "cout", "write", "puts"].iter().any(|start| name.starts_with(start))
}

/// Counted from 1.
pub fn line_of(node: Node) -> usize {
    node.start_position().row + 1
}

/// The named children, without comments.
pub fn children(node: Node) -> Vec<Node> {
    node.named_children(&mut node.walk()).filter(|child| !child.is_extra()).collect()
}

/// The node and all below it, in the order of the text.
pub fn descendants(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let mut cursor = Some(node.walk());
    std::iter::from_fn(move || {
        let walker = cursor.as_mut()?;
        let current = walker.node();
        if !walker.goto_first_child() {
            while !walker.goto_next_sibling() {
                if !walker.goto_parent() {
                    cursor = None;
                    break;
                }
            }
        }
        Some(current)
    })
}

/// From the parent outwards.
pub fn ancestors(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    std::iter::successors(node.parent(), Node::parent)
}
