//! The class's page: what a person has to decide, what went wrong most often, and for whom.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use anyhow::Result;
use askama::Template;
use sha1_smol::Sha1;

use super::outcome::{CaseOutcome, Shown};
use super::scheme::Case;
use super::table::{self, inert};
use super::{Gradebook, Outcome, Status, Student};
use crate::homework::advice;

#[derive(Template)]
#[template(path = "page.html", config = "src/homework/grade/askama.toml")]
struct Page<'a> {
    book: &'a Gradebook<'a>,
    rows: Vec<Row<'a>>,
    /// The rows that have a score.
    scored: usize,
    median: Option<f64>,
    questions: Vec<Question<'a>>,
    to_look_at: Vec<Row<'a>>,
    causes: Vec<Bar<'a>>,
    cases: Vec<(&'a Case, Vec<Row<'a>>)>,
}

#[derive(Clone, Copy)]
struct Row<'a> {
    student: &'a Student,
    outcome: &'a Outcome,
}

struct Bar<'a> {
    label: String,
    remark: &'static str,
    rows: Vec<Row<'a>>,
}

/// Undecided cases on which these students all printed the same.
struct Question<'a> {
    rows: Vec<Row<'a>>,
    cases: Vec<(&'a Case, &'a Shown)>,
    /// For `rulings.csv`, with full points.
    lines: String,
}

impl<'a> Row<'a> {
    /// The same after a regrade, so that a link to a student stays one.
    fn anchor(&self) -> String {
        format!("student-{:.12}", Sha1::from(&self.student.name).digest().to_string())
    }

    fn cases(&self, book: &Gradebook<'a>) -> Vec<(&'a Case, &'a CaseOutcome)> {
        book.cases().iter().zip(&self.outcome.cases).collect()
    }
}

pub(super) fn render(book: &Gradebook) -> Result<String> {
    let rows = Vec::from_iter(book.rows().map(|(student, outcome)| Row { student, outcome }));
    let mut scores: Vec<f64> = rows.iter().filter_map(|row| row.outcome.score).collect();
    scores.sort_by(f64::total_cmp);
    let scored = scores.len();
    let median = (scored > 0).then(|| scores[(scored - 1) / 2].midpoint(scores[scored / 2]));
    let to_look_at = rows.iter().filter(|row| row.outcome.needs_a_look()).copied().collect();
    let (questions, causes) = (questions(&rows, book.cases())?, causes(&rows));
    let cases =
        book.cases().iter().zip(0..).map(|(case, index)| (case, failers(&rows, index))).collect();
    Ok(Page { book, rows, scored, median, questions, to_look_at, causes, cases }.render()?)
}

fn questions<'a>(rows: &[Row<'a>], cases: &'a [Case]) -> Result<Vec<Question<'a>>> {
    let mut alike: BTreeMap<_, Vec<usize>> = BTreeMap::new();
    for (number, row) in
        rows.iter().enumerate().filter(|(_, row)| row.outcome.status == Status::Undecided)
    {
        for (index, case) in row.outcome.cases.iter().enumerate() {
            if let Some(shown) = case.question() {
                alike.entry((index, shown)).or_default().push(number);
            }
        }
    }
    let mut groups: BTreeMap<Vec<usize>, Vec<_>> = BTreeMap::new();
    for ((index, shown), numbers) in alike {
        groups.entry(numbers).or_default().push((&cases[index], shown));
    }
    let question = |(numbers, cases): (Vec<usize>, Vec<(&'a Case, _)>)| {
        let rows = Vec::from_iter(numbers.into_iter().map(|number| rows[number]));
        let lines = rows.iter().flat_map(|row| {
            let line = |(case, _): &(&Case, _)| {
                [
                    inert(&row.student.name),
                    inert(&case.name),
                    case.points.to_string(),
                    String::new(),
                ]
            };
            cases.iter().map(line)
        });
        let lines = String::from_utf8(table::write("", b',', lines)?)?;
        Ok(Question { rows, cases, lines })
    };
    groups.into_iter().map(question).collect()
}

fn causes<'a>(rows: &[Row<'a>]) -> Vec<Bar<'a>> {
    let mut groups: BTreeMap<(String, &str), Vec<Row>> = BTreeMap::new();
    for &row in rows {
        let named =
            row.outcome.mistakes.iter().map(|&mistake| (mistake.to_string(), advice(mistake)));
        let other = row.outcome.unnamed_cause().map(|(label, remark)| (label.to_owned(), remark));
        named.chain(other).for_each(|cause| groups.entry(cause).or_default().push(row));
    }
    let bars = groups.into_iter().map(|((label, remark), rows)| Bar { label, remark, rows });
    let mut bars = Vec::from_iter(bars);
    bars.sort_by_key(|bar| Reverse(bar.rows.len()));
    bars
}

/// A program that did not build says nothing about any one case.
fn failers<'a>(rows: &[Row<'a>], case: usize) -> Vec<Row<'a>> {
    let fails = |row: &&Row| {
        row.outcome.status != Status::BuildFailed
            && row.outcome.cases.get(case).is_some_and(|case| !case.passed)
    };
    rows.iter().filter(fails).copied().collect()
}
