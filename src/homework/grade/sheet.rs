//! `grades.csv` and `cases.csv`

use anyhow::Result;

use super::Gradebook;
use super::table::{self, BYTE_ORDER_MARK, inert};

pub(super) fn grades(book: &Gradebook) -> Result<Vec<u8>> {
    let header = ["student", "score", "max_score", "mistakes", "status", "id", "late"];
    let rows = book.rows().map(|(student, outcome)| {
        [
            inert(&student.name),
            outcome.score_text(),
            book.max_score().to_string(),
            outcome.mistakes_text(),
            outcome.status.to_string(),
            inert(student.id()),
            if student.is_late { "yes" } else { "" }.to_owned(),
        ]
    });
    table::write(BYTE_ORDER_MARK, b',', [header.map(str::to_owned)].into_iter().chain(rows))
}

/// A case that is undecided or not graded has an empty cell.
pub(super) fn cases(book: &Gradebook) -> Result<Vec<u8>> {
    let names = book.cases().iter().map(|case| inert(&case.name));
    let header = Vec::from_iter(["student".to_owned()].into_iter().chain(names));
    let rows = book.rows().map(|(student, outcome)| {
        let points = book.cases().iter().enumerate().map(|(index, case)| {
            let points = outcome.cases.get(index).and_then(|own| own.points(case));
            points.map(|points| points.to_string()).unwrap_or_default()
        });
        [inert(&student.name)].into_iter().chain(points).collect()
    });
    table::write(BYTE_ORDER_MARK, b',', [header].into_iter().chain(rows))
}
