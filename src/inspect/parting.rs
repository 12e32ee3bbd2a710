//! A comparison of two searches, as text or JSON.

use serde::Serialize;
use serde_json::value::RawValue;
use strum::IntoEnumIterator;

use super::board;
use super::diff::Comparison;
use super::snapshot::Snapshot;
use crate::narrate::{Lang, Narrator};
use crate::problem::maze::Maze;
use crate::problem::{Problem, Value};
use crate::search::Source;
use crate::text::{counted, printable};
use crate::trace::{Ended, Kind};

/// Two searches, each with the name that the user gave it.
pub(crate) struct Report<'a> {
    pub(crate) names: [&'a str; 2],
    pub(crate) sources: [&'a Source; 2],
    pub(crate) comparison: Comparison,
    pub(crate) lang: Lang,
}

#[derive(Serialize)]
struct Fields<'a> {
    same: Option<bool>,
    same_problem: bool,
    compared: Vec<&'static str>,
    agreed: u64,
    step: Option<u64>,
    a: Option<Side<'a>>,
    b: Option<Side<'a>>,
}

#[derive(Serialize)]
struct Side<'a> {
    step: u64,
    event: Option<&'a RawValue>,
    sentence: String,
    board: Vec<Vec<Value>>,
}

impl Report<'_> {
    pub(crate) fn text(&self) -> String {
        let Comparison { agreed, parting, undecided, .. } = self.comparison;
        let [a, b] = self.sources.map(|source| &source.setup().problem);
        let problems = problem_difference(a, b).map_or(String::new(), |how| how + "\n");
        let compared = format!("Compared: {}.\n", self.compared().join(", "));
        let events = counted(agreed, "event");
        let Some((positions, snapshots)) = parting.zip(self.snapshots()) else {
            let verdict = match undecided {
                true => {
                    format!("Undecided: the searches agree for {events}, then one is cut short.")
                }
                false => format!("The searches did the same, in {events}."),
            };
            return format!("{problems}{verdict}\n{compared}");
        };
        let [step_a, step_b] = positions.map(|position| position.step);
        let mut text = match step_a == step_b {
            true => format!("{problems}The searches part at step {step_a}.\n"),
            false => {
                format!(
                    "{problems}The searches part at step {step_a} of A and step {step_b} of B.\n"
                )
            }
        };
        text += &compared;
        for ((letter, name), snapshot) in ["A", "B"].iter().zip(self.names).zip(&snapshots) {
            let sentence = self.sentence(snapshot);
            let deed = match &snapshot.step {
                Some((step, _)) => {
                    format!("step {}, {}: {sentence}", step.number, step.event.kind().name())
                }
                None => sentence,
            };
            text += &format!("\n{letter}  {}\n   {deed}", printable(name));
        }
        let [board_a, board_b] = snapshots.each_ref().map(|snapshot| {
            board::symbols(&snapshot.replay, snapshot.step.as_ref().map(|(step, _)| step.event.at))
        });
        text + "\n\n" + &board::pair([("A", board_a), ("B", board_b)])
    }

    pub(crate) fn json(&self) -> String {
        let Comparison { agreed, parting, undecided, .. } = self.comparison;
        let snapshots = self.snapshots();
        let side = |index: usize| {
            let snapshot = &snapshots.as_ref()?[index];
            Some(Side {
                step: parting?[index].step,
                event: snapshot.step.as_ref().map(|(_, json)| &**json),
                sentence: self.sentence(snapshot),
                board: snapshot.board(),
            })
        };
        super::json_line(&Fields {
            same: (!undecided).then_some(parting.is_none()),
            same_problem: self.sources[0].setup().problem == self.sources[1].setup().problem,
            compared: self.compared(),
            agreed,
            step: parting.map(|[a, _]| a.step),
            a: side(0),
            b: side(1),
        })
    }

    fn compared(&self) -> Vec<&'static str> {
        Kind::iter().filter(|&kind| self.comparison.kinds.contains(kind)).map(Kind::name).collect()
    }

    fn snapshots(&self) -> Option<[Snapshot<'_>; 2]> {
        let positions = self.comparison.parting?;
        Some([0, 1].map(|side| Snapshot::take(self.sources[side], positions[side].step)))
    }

    fn sentence(&self, snapshot: &Snapshot) -> String {
        let steps = counted(snapshot.summary.tally.steps, "step");
        match (&snapshot.step, snapshot.summary.ended) {
            (Some((step, _)), _) => {
                Narrator::new(snapshot.replay.setup(), self.lang).sentence(step)
            }
            (None, Ended::Crash) => format!("It has crashed, after {steps}."),
            (None, Ended::MaxRoutes) => format!("It has ended at --max-routes, after {steps}."),
            (None, _) => format!("It has ended, after {steps}."),
        }
    }
}

fn problem_difference(a: &Problem, b: &Problem) -> Option<String> {
    Some(match (a, b) {
        _ if a == b => return None,
        (Problem::Maze(a), Problem::Maze(b)) => format!("The mazes differ: {}.", difference(a, b)),
        (Problem::Puzzle(_), Problem::Puzzle(_)) => "The puzzles differ.".to_owned(),
        _ => "The problems differ: one is a maze, and the other a puzzle.".to_owned(),
    })
}

fn difference(a: &Maze, b: &Maze) -> String {
    if (a.rows(), a.cols()) != (b.rows(), b.cols()) {
        return format!("A is {}x{}, and B is {}x{}", a.rows(), a.cols(), b.rows(), b.cols());
    }
    match a.cells().find(|&cell| a.is_open(cell) != b.is_open(cell)) {
        Some(cell) if a.is_open(cell) => format!("{cell} is open in A, and a wall in B"),
        Some(cell) => format!("{cell} is a wall in A, and open in B"),
        None => format!(
            "A goes from {} to {}, and B from {} to {}",
            a.start(),
            a.goal(),
            b.start(),
            b.goal()
        ),
    }
}
