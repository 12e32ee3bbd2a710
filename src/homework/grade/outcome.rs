//! What grading one submission came to.

use serde::{Deserialize, Serialize};
use sha1_smol::Sha1;

use super::rulings::Ruling;
use super::scheme::Case;
use crate::homework::assignment::total;
use crate::homework::{Audience, CaseReport, Report, Standing, Verdict};
use crate::text::{counted, printable};
use crate::trace::Mistake;

const UNEXPLAINED: &str = "None of the common mistakes explains every result.";
/// The page shows this much of an output, from its beginning.
const SHOWN_LINES: usize = 200;
const SHOWN_LINE_CHARACTERS: usize = 1000;

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display, strum::VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Status {
    Passed,
    Wrong,
    /// Some case needs a person, so the score may rise.
    Undecided,
    BuildFailed,
    /// Our failure, such as a missing compiler. There is no score.
    NotGraded,
}

impl Status {
    pub(crate) fn in_words(self) -> String {
        self.to_string().replace('_', " ")
    }
}

/// The journal stores these, so a later release has to read them.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Outcome {
    pub(crate) status: Status,
    pub(super) score: Option<f64>,
    pub(super) mistakes: Vec<Mistake>,
    /// One line on what to look at.
    pub(crate) note: String,
    pub(super) cases: Vec<CaseOutcome>,
    /// For the student.
    pub(super) feedback: String,
    /// For the staff: it shows hidden cases.
    pub(super) report: String,
    #[serde(skip)]
    pub(super) is_ruled: bool,
    #[serde(skip)]
    pub(super) has_explanation: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct CaseOutcome {
    pub(super) name: String,
    pub(super) hidden: bool,
    pub(super) passed: bool,
    /// As `check` names it. The first release did not store it.
    #[serde(default)]
    verdict: String,
    /// Of an undecided case.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    shown: Option<Shown>,
    #[serde(skip)]
    ruling: Option<f64>,
}

/// What a person needs to decide a case.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Shown {
    pub(super) reason: String,
    pub(super) input: String,
    pub(super) output: String,
    /// Of the whole output, which may be longer than what is shown.
    digest: String,
}

impl CaseOutcome {
    fn of(case: &CaseReport, input: &str) -> Self {
        let shown = (case.verdict == Verdict::Undecided).then(|| Shown {
            reason: case.reason.clone(),
            input: opening_of(input),
            output: opening_of(&case.output),
            digest: Sha1::from(&case.output).digest().to_string(),
        });
        let (name, hidden, verdict) = (case.name.clone(), case.hidden, case.verdict.to_string());
        Self { name, hidden, passed: case.verdict == Verdict::Pass, verdict, shown, ruling: None }
    }

    /// What to show a person, if it waits for one.
    pub(super) fn question(&self) -> Option<&Shown> {
        self.shown.as_ref().filter(|_| self.ruling.is_none())
    }

    pub(super) fn points(&self, case: &Case) -> Option<f64> {
        let earned = if self.passed { case.points } else { 0.0 };
        self.question().is_none().then_some(self.ruling.unwrap_or(earned))
    }
}

/// A report ends with its score.
fn without_last_line(text: &str) -> &str {
    &text[..text.trim_end().rfind('\n').map_or(0, |end| end + 1)]
}

fn opening_of(text: &str) -> String {
    let shown = |line: &str| {
        let mut kept =
            String::from_iter(line.replace('\t', "    ").chars().take(SHOWN_LINE_CHARACTERS));
        kept.extend(line.chars().nth(SHOWN_LINE_CHARACTERS).map(|_| '…'));
        printable(&kept) + "\n"
    };
    let opening = text.lines().take(SHOWN_LINES).map(shown).collect();
    match text.lines().skip(SHOWN_LINES).count() {
        0 => opening,
        more => format!("{opening}… and {}\n", counted(more as u64, "more line")),
    }
}

impl Outcome {
    /// `inputs` are those of the cases, if the program was given any.
    pub(super) fn of(report: &Report, inputs: &[String]) -> Self {
        let first = |verdict| report.cases.iter().find(|case| case.verdict == verdict);
        let (status, note) = if let Some(case) = first(Verdict::BuildFailed) {
            (Status::BuildFailed, case.reason.trim_start_matches("it does not build: ").to_owned())
        } else if let Some(case) = first(Verdict::Undecided) {
            (Status::Undecided, format!("{}: {}", case.name, case.reason))
        } else if report.standing() == Standing::Passed {
            (Status::Passed, String::new())
        } else {
            (Status::Wrong, String::new())
        };
        let input = |index: usize| inputs.get(index).map_or("", String::as_str);
        let cases =
            report.cases.iter().zip(0..).map(|(case, index)| CaseOutcome::of(case, input(index)));
        Self {
            status,
            score: Some(report.score),
            mistakes: report.mistakes.clone(),
            note: printable(&note),
            cases: cases.collect(),
            feedback: report.feedback(Audience::Student),
            report: report.feedback(Audience::Staff),
            is_ruled: false,
            has_explanation: false,
        }
    }

    pub(super) fn not_graded(cause: &str) -> Self {
        Self {
            status: Status::NotGraded,
            score: None,
            mistakes: Vec::new(),
            note: printable(cause.lines().next().unwrap_or_default()),
            cases: Vec::new(),
            feedback: "Not graded yet, because of a fault on the grader's side.\n".to_owned(),
            report: opening_of(cause),
            is_ruled: false,
            has_explanation: false,
        }
    }

    /// The first release stored a case's verdict only in the report, which opens with a line for
    /// each. It kept no output for a person to rule on, so what it left undecided is of no use.
    pub(super) fn brought_up_to_date(mut self) -> Option<Self> {
        for (case, line) in self.cases.iter_mut().zip(self.report.lines()) {
            if case.verdict.is_empty() {
                case.verdict = line.split(' ').next().unwrap_or_default().to_owned();
            }
        }
        let can_be_ruled = self.cases.iter().any(|case| case.shown.is_some());
        (self.status != Status::Undecided || can_be_ruled).then_some(self)
    }

    /// With a person's decisions counted in. One on the whole score overrules those on cases.
    pub(super) fn ruled(mut self, rulings: &[Ruling], cases: &[Case]) -> Self {
        let whole = rulings.iter().find(|ruling| ruling.case.is_none()).map(|ruling| ruling.points);
        if rulings.is_empty() || self.score.or(whole).is_none() {
            return self;
        }
        for ruling in rulings {
            if let Some(case) = ruling.case.and_then(|index| self.cases.get_mut(index)) {
                case.ruling = Some(ruling.points);
            }
        }
        let earned = self.cases.iter().zip(cases).filter_map(|(own, case)| own.points(case));
        let (score, most) =
            (whole.unwrap_or(total(earned)), total(cases.iter().map(|case| case.points)));
        let waiting = |case: &CaseOutcome| {
            Some(format!("{}: {}", printable(&case.name), case.question()?.reason))
        };
        let open = self.cases.iter().find_map(waiting).filter(|_| whole.is_none());
        self.status = match self.status {
            Status::Undecided if open.is_some() => Status::Undecided,
            Status::Passed if whole.is_some() => Status::Passed,
            Status::BuildFailed => Status::BuildFailed,
            _ if score >= most => Status::Passed,
            _ => Status::Wrong,
        };
        let ending = |name_of: fn(&Case) -> &str| {
            let lines = rulings.iter().map(|Ruling { case, points, note, .. }| {
                let (what, most) = case.map_or(("the whole score", most), |at| {
                    (name_of(&cases[at]), cases[at].points)
                });
                format!("The staff ruled on {what}: {points} of {most}. {note}")
                    .trim_end()
                    .to_owned()
                    + "\n"
            });
            let so_far = if open.is_none() { "" } else { " so far" };
            format!("{}\nScore{so_far}: {score} of {most} points.\n", String::from_iter(lines))
        };
        let body = |text: &str| {
            if self.score.is_some() { without_last_line(text).to_owned() } else { String::new() }
        };
        let feedback = body(&self.feedback) + &ending(Case::name_for_students);
        let report = body(&self.report) + &ending(|case| &case.name);
        let note = open.unwrap_or(self.note);
        Self { score: Some(score), note, feedback, report, is_ruled: true, ..self }
    }

    /// A heading and a remark for a failure that no common mistake explains.
    pub(super) fn unnamed_cause(&self) -> Option<(&'static str, &'static str)> {
        let has =
            |verdict: Verdict| self.cases.iter().any(|case| case.verdict == verdict.to_string());
        Some(match self.status {
            Status::BuildFailed => {
                ("does not build", "There is no single program, or it does not compile.")
            }
            _ if !self.mistakes.is_empty() => return None,
            _ if has(Verdict::Crash) => ("crashes", UNEXPLAINED),
            _ if has(Verdict::Timeout) || has(Verdict::OutputLimit) => {
                ("does not end", UNEXPLAINED)
            }
            _ if has(Verdict::Wrong) => ("something else", UNEXPLAINED),
            _ => return None,
        })
    }

    pub(crate) fn needs_a_look(&self) -> bool {
        match self.status {
            Status::Passed | Status::Wrong => false,
            Status::BuildFailed => !self.is_ruled,
            Status::Undecided | Status::NotGraded => true,
        }
    }

    pub(super) fn score_text(&self) -> String {
        self.score.map(|score| score.to_string()).unwrap_or_default()
    }

    pub(super) fn mistakes_text(&self) -> String {
        Vec::from_iter(self.mistakes.iter().map(Mistake::to_string)).join(" ")
    }
}
