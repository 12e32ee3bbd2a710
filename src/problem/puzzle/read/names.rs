//! Splits the statements of an edge list into the names in each.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::Regex;

use super::statements::statements;
use super::{Line, pattern};

/// What may stand between two names, strongest first: a name may hold those that come later.
const SEPARATORS: [&[&str]; 6] = [
    // Every arrow has become `--` by now.
    &["--", "—", " - ", " – "],
    &["\t"],
    &[";"],
    &[",", "、", "|"],
    &[" "],
    &["-", "–"],
];
pub(super) const ARROW: usize = 0;
pub(super) const COMMA: usize = 3;
pub(super) const SPACE: usize = 4;
const HYPHEN: usize = 5;

/// `A: B C`, a vertex and its neighbours.
static NEIGHBOURS: LazyLock<Regex> = LazyLock::new(|| pattern(r"^([^:,;\t]+):(.*)$"));

/// An edge, a lone vertex, or something that `graph` has to judge.
pub(super) struct Entry {
    pub(super) line: usize,
    pub(super) names: Vec<String>,
    /// Where the line is a row of a table: its fields, the empty ones too.
    pub(super) fields: Vec<String>,
    /// The first name is joined to each of the others.
    pub(super) lists_neighbours: bool,
}

pub(super) fn entries(lines: &[Line]) -> Vec<Entry> {
    let statements = statements(lines);
    let separators: Vec<Option<usize>> =
        statements.iter().map(|(_, text)| separator(text)).collect();
    let uses = |&kind: &usize| separators.iter().filter(|&&used| used == Some(kind)).count();
    let usual = (0..SEPARATORS.len()).rev().max_by_key(uses).unwrap_or(SPACE);
    let regular =
        statements.iter().map(|(_, text)| split(text, usual)).filter(|names| names.len() > 1);
    let known: HashSet<String> = regular.flatten().collect();

    let entry = |((line, text), own): ((usize, String), Option<usize>)| {
        if let Some(parts) = NEIGHBOURS.captures(&text) {
            let others = split(&parts[2], separator(&parts[2]).unwrap_or(usual).min(SPACE));
            let names = [vec![bare(&parts[1])], others].concat();
            return Entry { line, names, fields: Vec::new(), lists_neighbours: true };
        }
        let fields = if (1..SPACE).contains(&usual) { fields(&text, usual) } else { Vec::new() };
        let names = match own {
            _ if fields.iter().filter(|field| !field.is_empty()).count() > 1 => split(&text, usual),
            Some(own) if own < SPACE.min(usual) => split(&text, own),
            // Among commas, `New Zealand` is one name; but `A B` is a slip if A or B is a vertex.
            Some(own) if own != usual && !known.contains(&bare(&text)) => Some(split(&text, own))
                .filter(|names| own < SPACE || names.iter().any(|name| known.contains(name)))
                .unwrap_or_else(|| split(&text, usual)),
            _ => split(&text, usual),
        };
        Entry { line, names, fields, lists_neighbours: false }
    };
    let entries = statements.into_iter().zip(separators).map(entry);
    hyphenated(entries.filter(|entry| !entry.names.is_empty()).collect())
}

/// In `A-B, B-C`, each field is an edge of its own.
fn hyphenated(entries: Vec<Entry>) -> Vec<Entry> {
    let is_edge = |name: &String| split(name, HYPHEN).len() == 2;
    let entries_of = |entry: &Entry| -> Vec<Entry> {
        let edge =
            |name: &String| Entry { names: split(name, HYPHEN), fields: Vec::new(), ..*entry };
        entry.names.iter().map(edge).collect()
    };
    // Names such as `node-1` are no edges: they would all join one vertex, again and again.
    let names: Vec<&String> = entries.iter().flat_map(|entry| &entry.names).collect();
    let are_distinct = names.iter().collect::<HashSet<_>>().len() == names.len();
    if are_distinct && names.len() > 2 && names.into_iter().all(is_edge) {
        return entries.iter().flat_map(entries_of).collect();
    }
    entries
}

pub(super) fn separator(text: &str) -> Option<usize> {
    (0..SEPARATORS.len()).find(|&kind| split(text, kind).len() > 1)
}

pub(super) fn split(text: &str, kind: usize) -> Vec<String> {
    fields(text, kind).into_iter().filter(|name| !name.is_empty()).collect()
}

/// Splits outside double quotes.
fn fields(text: &str, kind: usize) -> Vec<String> {
    let (mut fields, mut start, mut is_quoted) = (Vec::new(), 0, false);
    for (index, symbol) in text.char_indices() {
        is_quoted ^= symbol == '"';
        let found = SEPARATORS[kind].iter().find(|&separator| text[index..].starts_with(separator));
        if let Some(separator) = found.filter(|_| !is_quoted && index >= start) {
            fields.push(&text[start..index]);
            start = index + separator.len();
        }
    }
    fields.push(&text[start..]);
    fields.into_iter().map(bare).collect()
}

/// A name without the quotes, brackets and stray separators around it.
fn bare(field: &str) -> String {
    let is_padding = |symbol: char| symbol.is_whitespace() || "\"'“”,;|[]{}".contains(symbol);
    let name = field.trim_matches(is_padding);
    // The brackets of `Georgia (US)` belong to the name.
    let is_enclosed = name.starts_with('(') || !name.contains('(');
    if is_enclosed { name.trim_matches(['(', ')']).trim_matches(is_padding) } else { name }
        .to_owned()
}
