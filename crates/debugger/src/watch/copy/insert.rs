//! Puts a probe before each statement of a C, C++ or Java source. No line changes its number.

use std::collections::HashMap;

use tree_sitter::Node;
use twinboard_judge::language::Recipe;
use twinboard_judge::source::syntax::{Role, Syntax, children, descendants, line_of};

use super::c_types::{Type, Types};

/// Every probe reports every local, so the copy would grow with the square of their number.
const MOST_LOCALS: usize = 80;
/// A chain of `else if` is as deep as it is long.
const DEEPEST: usize = 400;

#[derive(Clone)]
struct Variable<'a> {
    name: &'a str,
    /// The line of its function, or 0.
    home: usize,
    of_type: Type<'a>,
}

#[derive(Clone, Default)]
struct Scope<'a> {
    variables: Vec<Variable<'a>>,
    /// The line of the function, or 0 outside any.
    function: usize,
    has_this: bool,
    depth: usize,
}

struct Inserter<'s, 'a> {
    syntax: &'s Syntax<'a>,
    is_java: bool,
    /// Only C has these.
    c_types: Option<Types<'a>>,
    insertions: Vec<(usize, String)>,
    lines: Vec<usize>,
    slots: HashMap<String, usize>,
}

/// The copy, and the line of each probe.
pub(super) fn with_probes(syntax: &Syntax) -> (String, Vec<usize>) {
    let (insertions, lines, slots) = Default::default();
    let is_java = *syntax.recipe == Recipe::Java;
    let c_types = (*syntax.recipe == Recipe::C).then(Types::default);
    let mut inserter = Inserter { syntax, is_java, c_types, insertions, lines, slots };
    inserter.visit(syntax.root(), &mut Scope::default());
    inserter.insertions.sort_by_key(|(at, _)| *at);
    let (mut copy, mut copied) = (String::new(), 0);
    for (at, text) in &inserter.insertions {
        copy.extend([&syntax.text[copied..*at], text]);
        copied = *at;
    }
    (copy + &syntax.text[copied..], inserter.lines)
}

impl<'a> Inserter<'_, 'a> {
    fn visit(&mut self, node: Node, outer: &mut Scope<'a>) {
        let Some(mut scope) = self.enter(node, outer) else {
            return;
        };
        self.c_types.iter_mut().for_each(|types| types.learn(self.syntax, node));
        let is_list = Role::of(node) == Role::Block
            || matches!(node.kind(), "case_statement" | "switch_block_statement_group");
        let bodies = ["body", "consequence", "alternative"].map(|it| node.child_by_field_name(it));
        let mut follows_error = false;
        for child in children(node) {
            let is_body = node.kind() == "else_clause" || bodies.contains(&Some(child));
            let is_probed = scope.function > 0
                && (is_list || is_body)
                && !follows_error
                && Role::of(child).is_statement();
            if is_probed {
                let probe = self.probe(line_of(child), &scope);
                let brace = if is_list { "" } else { "{" };
                self.insertions.push((child.start_byte(), format!("{brace}{probe}")));
            }
            self.visit(child, &mut scope);
            if is_probed && !is_list {
                self.insertions.push((child.end_byte(), "}".to_owned()));
            }
            // A macro such as `FOR(i, n)` looks like a statement that lacks its semicolon.
            let last = child.children(&mut child.walk()).last();
            follows_error = child.is_error() || last.is_some_and(|it| it.is_missing());
        }
        if Role::of(node) == Role::Declaration && outer.function > 0 {
            self.declare(node, outer);
        } else if Role::of(node) == Role::Declaration && !self.is_java {
            self.register(node);
        }
    }

    /// What is visible inside `node`, unless no probe may go there.
    fn enter(&mut self, node: Node, outer: &Scope<'a>) -> Option<Scope<'a>> {
        let (syntax, is_function) = (self.syntax, Role::of(node) == Role::Function);
        let mut scope = Scope { depth: outer.depth + 1, ..outer.clone() };
        let empty = Scope { depth: scope.depth, ..Scope::default() };
        let body = node.child_by_field_name("body").map_or(node.start_byte(), |it| it.start_byte());
        let says =
            |word| syntax.text[node.start_byte()..body].split_whitespace().any(|it| it == word);
        match node.kind() {
            _ if scope.depth > DEEPEST || (is_function && says("constexpr")) => return None,
            "lambda_expression" if self.is_java || scope.function == 0 => return None,
            "lambda_expression" if syntax.field(node, "captures") != "[&]" => {
                scope.variables.clear()
            }
            "class_body" => scope = empty,
            "field_declaration_list" if self.c_types.is_some() => return None,
            "field_declaration_list" => scope = Scope { variables: self.fields(node), ..empty },
            "enhanced_for_statement" | "for_range_loop" => self.declare(node, &mut scope),
            _ if is_function => {
                (scope.has_this, scope.function) =
                    (!says("static") && !says("friend"), line_of(node));
                scope.variables.retain(|_| scope.has_this);
            }
            _ => {}
        }
        if is_function || node.kind() == "lambda_expression" {
            let mut head = descendants(node).take_while(|it| it.start_byte() < body);
            let list = head.find(|it| matches!(it.kind(), "parameter_list" | "formal_parameters"));
            list.into_iter().flat_map(children).for_each(|it| self.declare(it, &mut scope));
        }
        Some(scope)
    }

    /// The variables of a declaration, a parameter or the head of a loop.
    fn variables(&mut self, node: Node, home: usize) -> Vec<Variable<'a>> {
        let (syntax, is_declaration) = (self.syntax, Role::of(node) == Role::Declaration);
        if syntax.slice(node).starts_with("extern")
            || (node.has_error() && Role::of(node) != Role::Loop)
        {
            return Vec::new();
        }
        if let Some(types) = &mut self.c_types {
            let declared = types.declared(syntax, node).into_iter();
            return declared.map(|(name, of_type)| Variable { name, home, of_type }).collect();
        }
        let mut tops: Vec<Node> =
            node.children_by_field_name("declarator", &mut node.walk()).collect();
        tops.extend(node.child_by_field_name("name"));
        let (kind, mut variables) = (syntax.field(node, "type"), Vec::new());
        for top in tops {
            if self.is_java && is_declaration && top.child_by_field_name("value").is_none() {
                // Java reads no variable that may be unset.
                let blank = match kind {
                    _ if syntax.slice(node).starts_with("final") => continue,
                    _ if syntax.slice(top).ends_with(']') => "null",
                    "boolean" => "false",
                    "int" | "long" | "short" | "byte" | "char" | "double" | "float" => "0",
                    _ => "null",
                };
                self.insertions.push((top.end_byte(), format!("={blank}")));
            }
            let (mut at, mut of_type) = (top, Type::Other);
            while at.kind().ends_with("_declarator") {
                of_type = match at.kind() {
                    "array_declarator" if is_declaration && home > 0 => Type::Array(of_type.into()),
                    // The grammar takes `vector<int> row(n);` for a function.
                    "function_declarator" if !(is_declaration && home > 0 && kind != "void") => {
                        break;
                    }
                    "structured_binding_declarator" => break,
                    _ => Type::Other,
                };
                let next = ["declarator", "name"].iter().find_map(|it| at.child_by_field_name(it));
                let Some(next) = next.or_else(|| children(at).pop()) else { break };
                at = next;
            }
            let names =
                if at.kind() == "structured_binding_declarator" { children(at) } else { vec![at] };
            let names = names
                .into_iter()
                .filter(|it| ["identifier", "field_identifier"].contains(&it.kind()));
            variables.extend(names.map(|name| Variable {
                name: syntax.slice(name),
                home,
                of_type: of_type.clone(),
            }));
        }
        variables
    }

    fn declare(&mut self, node: Node, scope: &mut Scope<'a>) {
        for variable in self.variables(node, scope.function) {
            scope.variables.retain(|other| other.name != variable.name);
            if scope.variables.len() < MOST_LOCALS {
                scope.variables.push(variable);
            }
        }
    }

    /// Has every probe report some globals, wherever it stands.
    fn register(&mut self, node: Node) {
        let is_template = node.parent().is_some_and(|it| it.kind() == "template_declaration");
        let variables = self.variables(node, 0);
        if !variables.is_empty() && !is_template {
            let (at, reports) = (node.end_byte(), self.reports(&variables));
            let register = format!("twinboard_global(twinboard_report{at})");
            // In C++ that waits for the constructors of these variables.
            let registration = match self.c_types {
                Some(_) => format!(
                    "__attribute__((constructor)) static void twinboard_{at}(void){{{register};}}"
                ),
                None => format!("static int twinboard_{at}=({register},0);"),
            };
            let global =
                format!("static void twinboard_report{at}(void){{{reports}}}{registration}");
            self.insertions.push((at, global));
        }
    }

    /// Gives a C++ class a way to report its fields, and returns them.
    fn fields(&mut self, body: Node) -> Vec<Variable<'a>> {
        let is_field = |it: &Node| {
            it.kind() == "field_declaration" && !self.syntax.slice(*it).starts_with("static")
        };
        let declarations: Vec<Node> = children(body).into_iter().filter(is_field).collect();
        let fields: Vec<Variable> =
            declarations.into_iter().flat_map(|it| self.variables(it, 0)).collect();
        let holder = body.parent().and_then(|class| class.parent());
        let is_anonymous =
            holder.is_some_and(|it| {
                it.kind() == "field_declaration" && it.child_by_field_name("declarator").is_none()
            }) && body.parent().is_some_and(|class| class.child_by_field_name("name").is_none());
        if !is_anonymous && self.syntax.slice(body).ends_with('}') {
            let puts: String = fields.iter().map(|it| it.of_type.report(it.name, 0)).collect();
            let method = format!("public:void twinboard_fields()const{{{puts}}}");
            self.insertions.push((body.end_byte() - 1, method));
        }
        fields
    }

    fn reports(&mut self, variables: &[Variable]) -> String {
        let report = |variable: &Variable| {
            let Variable { name: value, home, of_type } = variable;
            let name =
                if *home > 0 { format!("\"{value}@{home}\"") } else { format!("\"{value}\"") };
            let slot = self.slots.len();
            let slot = *self.slots.entry(name.clone()).or_insert(slot);
            match self.is_java {
                true => format!(",{name},{value}"),
                false => format!(
                    "if(twinboard_begin({slot},{name})){{{}twinboard_end();}}",
                    of_type.report(value, 0)
                ),
            }
        };
        variables.iter().map(report).collect()
    }

    fn probe(&mut self, line: usize, scope: &Scope) -> String {
        let (number, reports) = (self.lines.len(), self.reports(&scope.variables));
        self.lines.push(line);
        let this = if scope.has_this { "this" } else { "null" };
        match self.is_java {
            true => {
                format!(" if(twinboard.Probe.at({number}))twinboard.Probe.report({this}{reports});")
            }
            false => format!(" if(twinboard_at({number})){{{reports}}}"),
        }
    }
}
