//! Gradescope's `results.json`.

use anyhow::Result;
use serde::Serialize;

use crate::homework::assignment::total;
use crate::homework::{Audience, Report, Verdict};
use crate::text::printable;

/// Gradescope would otherwise read a program's output as HTML.
const PLAIN: &str = "text";

#[derive(Serialize)]
struct Results {
    score: f64,
    output: String,
    output_format: &'static str,
    tests: Vec<Test>,
}

#[derive(Serialize)]
struct Test {
    name: String,
    score: f64,
    max_score: f64,
    status: &'static str,
    output: String,
    output_format: &'static str,
    visibility: &'static str,
}

/// Gradescope keeps the total from students while any test is hidden. With `show_total`, the hidden
/// cases are therefore one visible test, which gives their sum alone.
pub(crate) fn render(report: &Report, show_total: bool) -> Result<String> {
    let report = report.for_audience(Audience::Student);
    let (summed, listed): (Vec<_>, Vec<_>) =
        report.cases.iter().partition(|case| case.hidden && show_total);
    let passed = summed.iter().filter(|case| case.verdict == Verdict::Pass).count();
    let sum = (!summed.is_empty()).then(|| Test {
        name: "hidden cases".to_owned(),
        score: total(summed.iter().map(|case| case.points)),
        max_score: total(summed.iter().map(|case| case.max_points)),
        status: if passed == summed.len() { "passed" } else { "failed" },
        output: format!("{passed} of {} passed", summed.len()),
        output_format: PLAIN,
        visibility: "visible",
    });
    let tests = listed.into_iter().map(|case| Test {
        name: printable(&case.name),
        score: case.points,
        max_score: case.max_points,
        status: if case.verdict == Verdict::Pass { "passed" } else { "failed" },
        output: format!("{}: {}\n{}", case.verdict, case.reason, case.detail).trim_end().to_owned(),
        output_format: PLAIN,
        visibility: if case.hidden { "after_published" } else { "visible" },
    });
    let unbuilt = report.cases.iter().find(|case| case.verdict == Verdict::BuildFailed);
    let results = Results {
        score: report.score,
        output: unbuilt.map_or_else(|| report.diagnosis_text(), |case| case.detail.clone()),
        output_format: PLAIN,
        tests: tests.chain(sum).collect(),
    };
    Ok(serde_json::to_string_pretty(&results)? + "\n")
}
