//! The class's page: what went wrong most often, and for whom.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use anyhow::Result;
use askama::Template;

use super::{Gradebook, Outcome, Status, Student};
use crate::homework::advice;
use crate::trace::Mistake;

#[derive(Template)]
#[template(path = "page.html", config = "src/homework/grade/askama.toml")]
struct Page<'a> {
    book: &'a Gradebook<'a>,
    rows: Vec<Row<'a>>,
    /// The rows that have a score.
    scored: usize,
    median: Option<f64>,
    mistakes: Vec<Bar<'a>>,
    cases: Vec<Bar<'a>>,
    to_look_at: Vec<Row<'a>>,
}

#[derive(Clone, Copy)]
struct Row<'a> {
    number: usize,
    student: &'a Student,
    outcome: &'a Outcome,
}

struct Bar<'a> {
    label: String,
    remark: &'static str,
    rows: Vec<Row<'a>>,
}

pub(super) fn render(book: &Gradebook) -> Result<String> {
    let row = |(number, (student, outcome))| Row { number, student, outcome };
    let rows: Vec<Row> = book.rows().enumerate().map(row).collect();
    let mut scores: Vec<f64> = rows.iter().filter_map(|row| row.outcome.score).collect();
    scores.sort_by(f64::total_cmp);
    let scored = scores.len();
    let median = (scored > 0).then(|| scores[(scored - 1) / 2].midpoint(scores[scored / 2]));
    let to_look_at = rows.iter().filter(|row| row.outcome.needs_a_look()).copied().collect();
    let (mistakes, cases) = (mistakes(&rows), cases(&rows));
    Ok(Page { book, rows, scored, median, mistakes, cases, to_look_at }.render()?)
}

fn mistakes<'a>(rows: &[Row<'a>]) -> Vec<Bar<'a>> {
    let mut makers: BTreeMap<Mistake, Vec<Row>> = BTreeMap::new();
    for &row in rows {
        for &mistake in &row.outcome.mistakes {
            makers.entry(mistake).or_default().push(row);
        }
    }
    let bar = |(mistake, rows): (Mistake, _)| Bar {
        label: mistake.to_string(),
        remark: advice(mistake),
        rows,
    };
    let mut bars = tallest_first(makers.into_iter().map(bar));
    let is_unexplained =
        |row: &&Row| row.outcome.status == Status::Wrong && row.outcome.mistakes.is_empty();
    let rows: Vec<Row> = rows.iter().filter(is_unexplained).copied().collect();
    if !rows.is_empty() {
        let remark = "None of the common mistakes explains every result.";
        bars.push(Bar { label: "something else".to_owned(), remark, rows });
    }
    bars
}

/// A program that did not build says nothing about any one case.
fn cases<'a>(rows: &[Row<'a>]) -> Vec<Bar<'a>> {
    let mut failers: BTreeMap<(&str, bool), Vec<Row>> = BTreeMap::new();
    for &row in rows.iter().filter(|row| row.outcome.status != Status::BuildFailed) {
        for case in row.outcome.cases.iter().filter(|case| !case.passed) {
            failers.entry((&case.name, case.hidden)).or_default().push(row);
        }
    }
    tallest_first(failers.into_iter().map(|((name, is_hidden), rows)| Bar {
        label: name.to_owned(),
        remark: if is_hidden { "hidden" } else { "" },
        rows,
    }))
}

fn tallest_first<'a>(bars: impl Iterator<Item = Bar<'a>>) -> Vec<Bar<'a>> {
    let mut bars = Vec::from_iter(bars);
    bars.sort_by_key(|bar| Reverse(bar.rows.len()));
    bars
}
