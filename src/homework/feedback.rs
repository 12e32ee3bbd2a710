//! A report in words.

use std::fmt::Write;

use unicode_width::UnicodeWidthStr;

use super::diagnose::advice;
use super::exam::Observation;
use super::judge::Verdict;
use super::report::{Audience, CaseReport, Report, Standing};
use super::terms::Terms;
use crate::problem::maze::Maze;
use crate::record::Fault;
use crate::text::{counted, printable};

const MAX_LINE_CHARACTERS: usize = 200;
const TEXT_WIDTH: usize = 88;

/// The beginning and the end of a program's text, under a heading.
pub(super) fn excerpt(heading: &str, text: &str, max_lines: usize) -> String {
    let lines: Vec<&str> = text.trim_end().lines().collect();
    let mut shown = if lines.is_empty() { String::new() } else { format!("{heading}:\n") };
    let left_out = max_lines * 2 / 3..lines.len().saturating_sub(max_lines / 3);
    for (index, line) in lines.iter().enumerate() {
        if left_out.len() < 2 || !left_out.contains(&index) {
            let line: String =
                line.replace('\t', "    ").chars().take(MAX_LINE_CHARACTERS).collect();
            let _ = writeln!(shown, "{}", format!("    {}", printable(&line)).trim_end());
        } else if index == left_out.start {
            let _ = writeln!(shown, "    … {} more", counted(left_out.len() as u64, "line"));
        }
    }
    shown
}

/// Shows a failure.
pub(super) fn detail(terms: &Terms, maze: &Maze, observation: &Observation) -> String {
    let input = excerpt("Input", &terms.input_for(maze), 30);
    match &observation.ruling.sketch {
        Some(sketch) => input + &sketch.draw(maze, terms),
        None => {
            input
                + &excerpt("Output", &observation.output, 18)
                + &excerpt("Errors", &observation.errors, 12)
        }
    }
}

fn wrapped(paragraph: &str) -> String {
    textwrap::fill(paragraph, TEXT_WIDTH) + "\n"
}

impl Report {
    pub(crate) fn feedback(&self, audience: Audience) -> String {
        let report = self.for_audience(audience);
        let parts =
            [report.table(), report.case_to_look_at(), report.diagnosis_text(), report.last_line()];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n")
    }

    fn table(&self) -> String {
        if self.cases.iter().all(|case| case.verdict == Verdict::BuildFailed) {
            return "build_failed: the program does not build.\n".to_owned();
        }
        let name_width = self.cases.iter().map(|case| case.name.width()).max().unwrap_or(0);
        let verdict_width =
            self.cases.iter().map(|case| case.verdict.to_string().len()).max().unwrap_or(0);
        let row = |CaseReport { verdict, name, reason, .. }: &CaseReport| {
            let gap = " ".repeat(name_width - name.width());
            format!("{verdict:<verdict_width$}  {}{gap}  {reason}\n", printable(name))
        };
        self.cases.iter().map(row).collect()
    }

    /// One case in full, unless the smallest maze shows the failure better.
    fn case_to_look_at(&self) -> String {
        let shown = || self.cases.iter().filter(|case| !case.detail.is_empty());
        let case = shown().find(|case| case.verdict != Verdict::Undecided).or(shown().next());
        match case.filter(|_| self.smallest.is_none()) {
            Some(case) if case.verdict == Verdict::BuildFailed => case.detail.clone(),
            Some(case) => format!("Case {}\n{}", printable(&case.name), case.detail),
            None => String::new(),
        }
    }

    /// The mistake, and the smallest maze that shows it.
    pub(crate) fn diagnosis_text(&self) -> String {
        let mut text = String::new();
        if self.mistakes.len() > 1 {
            text += "Each of these mistakes explains the results, and no maze told them apart.\n";
        }
        for &mistake in &self.mistakes {
            // What the recording shows is said in its place.
            let advice = if self.faults.is_empty() { advice(mistake) } else { "" };
            text += &wrapped(format!("Mistake: {mistake}. {advice}").trim_end());
        }
        text.extend(self.hint.as_deref().map(wrapped));
        if let Some(smallest) = &self.smallest {
            let opening = match (self.cases.len(), self.mistakes.is_empty()) {
                (1, true) => "On this maze",
                (1, false) => "\nOn this maze",
                (_, true) if !self.faults.is_empty() => "On the smallest failing maze",
                (_, true) => {
                    "No common mistake explains every result. On the smallest failing maze"
                }
                (_, false) => "\nOn the smallest maze that shows it",
            };
            text += &wrapped(&format!("{opening}, {}.", smallest.reason.trim_end_matches('.')));
            text += &smallest.detail;
        }
        for (index, Fault { file, line, reason, code }) in self.faults.iter().enumerate() {
            let opening = if index == 0 { "Look at" } else { "See also" };
            let code: String = code.replace('\t', " ").chars().take(MAX_LINE_CHARACTERS).collect();
            let _ = writeln!(text, "\n{opening} {}, line {line}:", printable(file));
            let _ = writeln!(text, "    {}", printable(&code));
            text += &wrapped(&printable(reason));
        }
        text
    }

    fn last_line(&self) -> String {
        let word = match self.standing() {
            Standing::Passed => "Passed",
            Standing::Wrong => "Failed",
            Standing::Undecided => "Undecided",
        };
        let open = self.cases.iter().filter(|case| case.verdict == Verdict::Undecided).count();
        let note = match open {
            0 => String::new(),
            _ => format!(" A person should look at {}.", counted(open as u64, "undecided case")),
        };
        let points = if self.max_score == 1.0 { "point" } else { "points" };
        format!("{word}: {} of {} {points}.{note}\n", self.score, self.max_score)
    }
}
