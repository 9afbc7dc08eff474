//! The text form of a format. `docs/input-formats.md` describes it.

use super::expression::Expression::{self, Index, Name, Number, Over, Word};
use super::expression::Operator::{self, *};
use super::format::{Domain, Field, Item, RuleKind};

/// One line of a format's text, or a part of one up to a semicolon.
pub(super) struct Statement {
    pub(super) kind: Kind,
    pub(super) span: std::ops::Range<usize>,
}

pub(super) enum Kind {
    Part {
        lines: Option<Expression>,
        items: Vec<(Item, Vec<Declaration>)>,
        noun: String,
    },
    /// With the line that ends it, the span is of the number of times.
    Repeat([Expression; 2], Option<String>),
    Rules(Vec<RuleKind>),
    /// Rules of the statement's range alone, and the promise that they are there to keep.
    Assume(Option<String>, Vec<RuleKind>),
    Rise(Expression, i64),
    Rim(Expression, Expression),
}

/// A field, and the spans or words that it may be in, unless its domains are set.
pub(super) type Declaration = (Field, Vec<[Expression; 2]>);

fn compared(left: Expression, sign: &str, right: Expression) -> Expression {
    match sign {
        "<" => Less.of(left, right),
        ">" => Less.of(right, left),
        "<=" | "≤" => Less.of(right, left).negated(),
        ">=" | "≥" => Less.of(left, right).negated(),
        "!=" | "≠" => Equal.of(left, right).negated(),
        _ => Equal.of(left, right),
    }
}

pub(super) fn within(value: &Expression, [low, high]: [Expression; 2]) -> Expression {
    And.of(compared(low, "<=", value.clone()), compared(value.clone(), "<=", high))
}

fn called(operator: Operator, mut arguments: Vec<Expression>) -> Expression {
    match (arguments.remove(0), arguments.is_empty()) {
        (only, true) => Over(operator, only.into()),
        (first, false) => arguments.into_iter().fold(first, |all, next| operator.of(all, next)),
    }
}

/// `a-c` stands for `abc`.
fn letters(text: &str) -> Domain {
    let (written, mut all) = (Vec::from_iter(text.chars()), Vec::new());
    for (at, &letter) in written.iter().enumerate() {
        match (written.get(at.wrapping_sub(1)), letter, written.get(at + 1)) {
            (Some(&from), '-', Some(&to))
                if from.is_ascii_alphanumeric() && to.is_ascii_alphanumeric() =>
            {
                all.extend(from..=to)
            }
            _ => all.push(letter),
        }
    }
    let mut seen = std::collections::HashSet::new();
    all.retain(|&letter| seen.insert(letter));
    Domain::Words(all.into_iter().map(|letter| (u32::from(letter).into(), letter.into())).collect())
}

peg::parser! {
    pub(super) grammar grammar() for str {
        pub rule statements() -> Vec<Statement>
            = gap()* all:(statement() ** (gap()+)) gap()* (![_] / expected!("the end of the line")) { all }

        rule gap() = quiet!{ _ ("#" [^ '\n' | '\r']* / ['\n' | '\r' | ';']) / [c if c.is_whitespace()]+ ![_] }
        rule _ = quiet!{ [c if c.is_whitespace() && c != '\n' && c != '\r' || c == '\u{200b}']* }
        rule letter() = [c if c.is_alphanumeric() || c == '_']
        rule keyword(word: &str) = _ quiet!{ found:$(letter()+) {? if found == word { Ok(()) } else { Err("") } } }

        rule statement() -> Statement
            = _ start:position!() kind:kind() end:position!() { Statement { kind, span: start..end } }

        rule kind() -> Kind
            = keyword("repeat") times:(!keyword("until") it:span() { it })? keyword("until")
              last:(keyword("end") { String::new() } / quoted()) _ ":"
                { Kind::Repeat(times.unwrap_or([Number(1), Number(1000)]), Some(last)) }
            / keyword("repeat") count:sum() keyword("times")? _ ":" { Kind::Repeat([count.clone(), count], None) }
            / keyword("assume") words:quoted() test:(keyword("by") it:test() { it })?
                { Kind::Assume(Some(words), Vec::from_iter(test.map(RuleKind::Require))) }
            / keyword("require") test:test() { Kind::Rules(vec![RuleKind::Require(test)]) }
            / pool:position!() (keyword("distinct") / keyword("permutation")) keys:(key() ++ keyword("with"))
              condition:condition()? per_line:(keyword("in") keyword("each") keyword("line"))? {
                let (condition, is_per_line) = (condition.unwrap_or(Number(1)), per_line.is_some());
                let distinct = |key| RuleKind::Distinct { key, condition: condition.clone(), pool, is_per_line };
                Kind::Rules(keys.into_iter().map(distinct).collect())
            }
            / keyword("tree") _ "(" from:name() _ "," to:name() _ ")" { Kind::Rules(vec![RuleKind::Tree(vec![from, to])]) }
            / keyword("count") _ "(" text:&($([^ '\n']*)) start:position!() test:test() end:position!() _ ")" _ ":" span:span() {
                let what = format!("value with `{}`", text[..end - start].trim());
                Kind::Rules(vec![RuleKind::Count { test, span, what }])
            }
            / keyword("rising") field:name() { Kind::Rise(field, 1) }
            / keyword("sorted") field:name() { Kind::Rise(field, 0) }
            / keyword("rim") field:name() _ "=" value:sum() { Kind::Rim(field, value) }
            / lines:(quiet!{ it:sum() (keyword("lines") / keyword("line")) _ ":" { it } })? items:item()+
                { Kind::Part { lines, items, noun: String::new() } }

        rule key() -> Vec<Expression> = _ "(" key:(sum() **<2,> (_ ",")) _ ")" { key } / sum() ++ (_ ",")
        rule condition() -> Expression = keyword("if") test:test() { test }

        rule item() -> (Item, Vec<Declaration>)
            = _ "(" fields:(name:name() it:values(name) { it })+ _ ")" length:length()? condition:condition()?
                { (Item { condition, ..length.unwrap_or_default() }, fields) }
            / name:name() length:length()? field:values(name) condition:condition()?
                { (Item { condition, ..length.unwrap_or_default() }, vec![field]) }

        rule length() -> Item
            = "[" span:span() _ "]" { Item { length: Some(span), ..Item::default() } }
            / "{" span:span() _ "}" { Item { length: Some(span), is_glued: true, ..Item::default() } }

        rule values(name: Expression) -> Declaration
            = _ ":" all:(span() ++ (_ "|")) {
                let Name(name, offset) = name else { unreachable!("only a name declares a field") };
                let domain = if let [[Word(text), _]] = &all[..] { letters(text) } else { Domain::Unset };
                (Field { name, offset, domains: [domain.clone(), domain], ..Field::default() }, all)
            }

        rule span() -> [Expression; 2]
            = low:sum() high:(_ (".." / quiet!{ "~" / "…" }) it:sum() { it })? { [low.clone(), high.unwrap_or(low)] }

        rule test() -> Expression = precedence! {
            left:(@) keyword("or") right:@ { Or.of(left, right) }
            --
            left:(@) keyword("and") right:@ { And.of(left, right) }
            --
            keyword("not") test:(@) { test.negated() }
            --
            first:sum() rest:(_ sign:sign() next:sum() { (sign, next) })* {
                // `a < b < c` compares each with the next.
                let lefts = [&first].into_iter().chain(rest.iter().map(|(_, it)| it));
                let tests = lefts.zip(&rest).map(|(left, (sign, right))| compared(left.clone(), sign, right.clone()));
                tests.reduce(|all, next| And.of(all, next)).unwrap_or(first)
            }
        }

        rule sign() -> &'input str = quiet!{ $("<=" / ">=" / "!=" / "==" / ['<' | '>' | '=' | '≤' | '≥' | '≠']) }

        #[cache]
        pub rule sum() -> Expression = precedence! {
            left:(@) _ quiet!{ "+" } right:@ { Add.of(left, right) }
            left:(@) _ quiet!{ ['-' | '−'] } right:@ { Subtract.of(left, right) }
            --
            left:(@) _ quiet!{ ['*' | '×'] } right:@ { Multiply.of(left, right) }
            left:(@) _ quiet!{ "/" } right:@ { Divide.of(left, right) }
            left:(@) _ quiet!{ "%" } right:@ { Remainder.of(left, right) }
            --
            _ quiet!{ ['-' | '−'] } value:(@) { Subtract.of(Number(0), value) }
            --
            left:@ _ quiet!{ "^" } right:(@) { Power.of(left, right) }
            --
            value:operand() { value }
        }

        rule operand() -> Expression
            = _ factor:number() name:(&letter() it:name() { it })?
                { name.map_or(Number(factor), |name| Multiply.of(Number(factor), name)) }
            / text:quoted() { Word(text) }
            / _ quiet!{ "(" } test:test() _ ")" { test }
            / keyword("abs") "(" value:sum() _ ")" { Most.of(value.clone(), Subtract.of(Number(0), value)) }
            / operator:function() "(" arguments:(test() ++ (_ ",")) _ ")" { called(operator, arguments) }
            / name:name() indexes:(quiet!{ "[" } it:sum() _ "]" { it })*<,2>
                { if indexes.is_empty() { name } else { Index([vec![name], indexes].concat()) } }

        rule function() -> Operator
            = keyword("min") { Least } / keyword("max") { Most } / keyword("product") { Multiply }
            / (keyword("sum") / keyword("count")) { Add }

        rule number() -> i64
            = digits:$(quiet!{ ['0'..='9'] ['0'..='9' | '_']* } / expected!("a number")) zeros:(quiet!{ "e" it:$(['0'..='9']*<1,2>) { it } })? {?
                let zeros = "0".repeat(zeros.map_or(0, |it| it.parse().unwrap_or(0)));
                (digits.replace('_', "") + &zeros).parse().or(Err("a number that fits 64 bits"))
            }

        rule name() -> Expression
            = _ at:position!() name:$(quiet!{ !['0'..='9'] letter()+ } / expected!("a name")) { Name(name.to_owned(), at) }

        rule quoted() -> String
            = _ quiet!{ ['"' | '“'] } text:$([^ '"' | '”' | '\n']+) (['"' | '”'] / expected!("a closing quote")) { text.to_owned() }
            / _ quiet!{ ['\'' | '‘'] } text:$([^ '\'' | '’' | '\n']+) (['\'' | '’'] / expected!("a closing quote")) { text.to_owned() }
    }
}
