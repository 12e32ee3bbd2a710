//! `grades.csv`

use std::sync::LazyLock;

use anyhow::Result;
use regex::Regex;

use super::Gradebook;

/// Without it, Excel reads the names in the machine's own code page.
const BYTE_ORDER_MARK: &str = "\u{feff}";

pub(super) fn render(book: &Gradebook) -> Result<Vec<u8>> {
    let mut sheet = csv::Writer::from_writer(Vec::from(BYTE_ORDER_MARK));
    sheet.write_record(["student", "score", "max_score", "mistakes", "status", "id", "late"])?;
    for (student, outcome) in book.rows() {
        sheet.write_record([
            inert(&student.name),
            outcome.score_text(),
            book.max_score.to_string(),
            outcome.mistakes_text(),
            outcome.status.to_string(),
            student.id.clone(),
            if student.is_late { "yes" } else { "" }.to_owned(),
        ])?;
    }
    Ok(sheet.into_inner()?)
}

/// Quotes what a spreadsheet would run. In much of Europe, a semicolon starts a cell too.
fn inert(text: &str) -> String {
    static FORMULA: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"(^|;)([\s"]*[-=+@－＝＋＠])"#).expect("the pattern is valid")
    });
    FORMULA.replace_all(text, "${1}'${2}").into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_formula_is_quoted_and_a_name_is_not() {
        let names = ["=1+1", " @x", "＋1", "a;-2", "Anne-Marie", "张伟"];
        assert_eq!(names.map(inert), ["'=1+1", "' @x", "'＋1", "a;'-2", "Anne-Marie", "张伟"]);
    }
}
