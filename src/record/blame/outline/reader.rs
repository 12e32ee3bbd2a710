//! Cuts a syntax tree into pieces.

use tree_sitter::Node;

use super::{Kind, Outline, Piece, captures, has, words};
use crate::record::Line;
use crate::record::capture::parse;
use crate::record::capture::syntax::{children, descendants, last_word};
use crate::sandbox::{Language, Source};

/// A longer program is not looked into, as some questions take the square of this.
const MAX_PIECES: usize = 3_000;
const COMPARISONS: [&str; 6] = ["<", "<=", ">", ">=", "==", "!="];
const LISTS: [&str; 7] = [
    "initializer_list",
    "array_initializer",
    "list",
    "tuple",
    "expression_list",
    "set",
    "dictionary",
];

impl<'s> Outline<'s> {
    /// Leaves out the first `skipped` sources.
    pub(in crate::record::blame) fn of(
        language: Language,
        sources: &'s [Source],
        skipped: usize,
    ) -> Self {
        let mut pieces = Vec::new();
        for (file, source) in (0..).zip(sources).skip(skipped) {
            // C++'s grammar takes `x < n && y >= 0` for a template. Signs are read from the source.
            let Some(tree) = parse(language, &source.text.replace(">=", "==")) else { continue };
            let reader = Reader { text: &source.text, file };
            let mut waiting = vec![(tree.root_node(), None, Role::Other)];
            while let Some((node, outer, role)) = waiting.pop() {
                let mut parent = outer;
                for (kind, text) in reader.kinds(node, role) {
                    let body = node.child_by_field_name("consequence").unwrap_or(node);
                    let (line, number) = (reader.line(node), pieces.len());
                    let last_line = body.end_position().row as u16 + 1;
                    pieces.push(Piece { kind, line, last_line, text, number, parent });
                    parent = Some(number);
                }
                if pieces.len() > MAX_PIECES {
                    return Self { pieces: Vec::new() };
                }
                let branch = node.child_by_field_name("consequence").filter(|_| is_if(node));
                for child in children(node).into_iter().rev() {
                    let is_else =
                        branch.is_some_and(|branch| child.start_byte() >= branch.end_byte());
                    let role = if is_else { Role::Else } else { reader.role(node, role, child) };
                    waiting.push((child, if is_else { outer } else { parent }, role));
                }
            }
        }
        Self { pieces }
    }
}

/// What a node is to the one that holds it.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Condition,
    Statement,
    Else,
    /// It is within a table.
    Entry,
    Other,
}

/// With comments.
fn children_of(node: Node) -> impl Iterator<Item = Node> {
    std::iter::successors(node.child(0), Node::next_sibling)
}

fn is_if(node: Node) -> bool {
    matches!(node.kind(), "if_statement" | "elif_clause")
}

struct Reader<'s> {
    text: &'s str,
    file: u16,
}

impl<'s> Reader<'s> {
    fn line(&self, node: Node) -> Line {
        Line { file: self.file, number: node.start_position().row as u16 + 1 }
    }

    fn text(&self, node: Node) -> &'s str {
        self.text.get(node.byte_range()).unwrap_or("")
    }

    fn field(&self, node: Node, names: &[&str]) -> &'s str {
        names.iter().find_map(|name| node.child_by_field_name(name)).map_or("", |it| self.text(it))
    }

    fn is_logical(&self, node: Node) -> bool {
        let operator = self.field(node, &["operator"]);
        ["&&", "||", "and", "or", "!"].contains(&operator) || node.kind() == "not_operator"
    }

    fn role(&self, node: Node, role: Role, child: Node) -> Role {
        match node.kind() {
            "parenthesized_expression" | "condition_clause" | "else_clause" => role,
            "expression_statement" => Role::Statement,
            kind if role == Role::Entry || LISTS.contains(&kind) && self.table(node).is_some() => {
                Role::Entry
            }
            _ if self.is_logical(node) || node.child_by_field_name("condition") == Some(child) => {
                Role::Condition
            }
            _ => Role::Other,
        }
    }

    fn kinds(&self, node: Node, role: Role) -> Vec<(Kind<'s>, &'s str)> {
        let text = self.text(node);
        let body = node.child_by_field_name("body").or(node.child_by_field_name("consequence"));
        let is_comment = |child: &Node| child.kind().contains("comment");
        let ends = body.into_iter().chain(children_of(node).find(is_comment));
        let end = ends.map(|next| next.start_byte() - node.start_byte()).min();
        let head = end.and_then(|end| text.get(..end)).unwrap_or(text).trim_end();
        let is_wrapper = matches!(node.kind(), "parenthesized_expression" | "condition_clause");
        let is_test = role == Role::Condition && !is_wrapper && !self.is_logical(node)
            || node.kind() == "comparison_operator"
            || node.kind() == "preproc_function_def" && text.contains(['<', '>', '='])
            || COMPARISONS.contains(&self.field(node, &["operator"]));
        if is_test && role == Role::Statement && has!(text, r"^[\w.\[\] +-]+==") {
            return vec![(Kind::IdleComparison, text)];
        }
        let assignment = |target: &'s str| {
            let name =
                last_word(target.split(['[', '(']).find(|part| !part.is_empty()).unwrap_or(""));
            (Kind::Assignment { name, target }, text)
        };
        let kind = match node.kind() {
            "function_definition" | "method_declaration" | "constructor_declaration" => {
                let name = self.field(node, &["name", "declarator"]);
                Some((
                    Kind::Function { name: last_word(name.split('(').next().unwrap_or("")) },
                    head,
                ))
            }
            "for_statement" | "enhanced_for_statement" | "for_range_loop" => {
                Some((Kind::Loop { is_counted: true }, head))
            }
            "while_statement" | "do_statement" => Some((Kind::Loop { is_counted: false }, head)),
            _ if is_if(node) => Some((Kind::If { follows_else: role == Role::Else }, head)),
            "assignment" | "augmented_assignment" | "assignment_expression" => {
                Some(assignment(self.field(node, &["left"])))
            }
            "init_declarator" | "variable_declarator" => {
                Some(assignment(self.field(node, &["declarator", "name"])))
            }
            "update_expression" => Some(assignment(text.trim_matches(['+', '-']))),
            "call" | "call_expression" | "method_invocation" => {
                let called =
                    self.field(node, &["function", "name"]).split('<').next().unwrap_or("");
                let name = last_word(called);
                let before = called.strip_suffix(name).filter(|before| !before.is_empty());
                let owner = last_word(before.unwrap_or(self.field(node, &["object"])));
                Some((Kind::Call { name, owner, is_statement: role == Role::Statement }, text))
            }
            // `cin >> rows` and `cout << count`
            "binary_expression" if role != Role::Other => {
                let stream = words(text).take(2).find(|word| ["cin", "cout"].contains(word));
                stream.map(|name| (Kind::Call { name, owner: "", is_statement: true }, text))
            }
            "delete_statement" => {
                let owner = words(text).nth(1).unwrap_or("");
                Some((Kind::Call { name: "delete", owner, is_statement: true }, text))
            }
            "return_statement" => Some((Kind::Return, text)),
            // One that ends a `case` leaves no loop.
            "break_statement"
                if node.parent().is_some_and(|parent| {
                    parent.kind().contains("case") || parent.kind().contains("switch")
                }) =>
            {
                None
            }
            "break_statement" => Some((Kind::Break, text)),
            kind if LISTS.contains(&kind) && role != Role::Entry => {
                self.table(node).map(|table| (table, text))
            }
            _ => None,
        };
        is_test.then_some((Kind::Test, text)).into_iter().chain(kind).collect()
    }

    fn table(&self, list: Node) -> Option<Kind<'s>> {
        let number = |node: Node| self.text(node).replace(' ', "").parse::<i32>().ok();
        let entry = |entry: Node| {
            // A neighbour, as in `(row - 1, col)`.
            let packed: String = self.text(entry).split_whitespace().collect();
            const SUMS: &str =
                r"(?:^|:)[(\[][a-zA-Z]\w*((?:[+-]1)?),[a-zA-Z]\w*((?:[+-]1)?)(?:,.*)?[)\]]$";
            if let Some(parts) = captures!(packed, SUMS).filter(|parts| *parts != [""; 2]) {
                let offset = parts.map(|part| part.parse().unwrap_or(0));
                return Some((self.line(entry), offset.to_vec()));
            }
            let is_whole =
                |node: &Node| node.parent().is_none_or(|parent| number(parent).is_none());
            let numbers = Vec::from_iter(descendants(entry).filter(is_whole).filter_map(number));
            let is_small = numbers.iter().all(|number| number.abs() <= 2);
            let is_plain = !descendants(entry).any(|node| node.kind().starts_with("binary"));
            (is_small && is_plain && (1..=2).contains(&numbers.len()))
                .then(|| (self.line(entry), numbers))
        };
        let entries = Some(children(list))
            .filter(|all| (2..=9).contains(&all.len()) && list.descendant_count() < 300)?;
        entries.into_iter().map(entry).collect::<Option<_>>().map(Kind::Table)
    }
}
