//! A whole search in a few numbers.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use serde::{Serialize, Serializer};
use strum::IntoEnumIterator;

use super::Format;
use super::table::Table;
use crate::narrate::{Lang, Narrator};
use crate::problem::{Place, Problem};
use crate::replay::Replay;
use crate::search::{GO_ON, Source};
use crate::text::{grouped, printable};
use crate::trace::{Summary, Verdict};

const MOST_REVISITED: usize = 5;

#[derive(Serialize)]
pub(crate) struct Figures<'s> {
    #[serde(flatten)]
    pub(crate) summary: Summary,
    #[serde(serialize_with = "by_name")]
    verdicts: Vec<(Verdict, u64)>,
    max_depth: usize,
    dead_ends: u64,
    illegal: u64,
    first_illegal_step: Option<u64>,
    most_revisited: Vec<Visits>,
    #[serde(skip)]
    end: Replay<'s>,
}

#[derive(Serialize)]
struct Visits {
    at: Place,
    visits: u32,
}

fn by_name<S: Serializer>(verdicts: &[(Verdict, u64)], out: S) -> Result<S::Ok, S::Error> {
    out.collect_map(verdicts.iter().map(|(verdict, count)| (verdict.name(), count)))
}

impl<'s> Figures<'s> {
    pub(crate) fn of(source: &'s Source) -> Self {
        let mut end = Replay::new(source.setup(), source.trace());
        let mut verdicts: Vec<_> = Verdict::iter().map(|verdict| (verdict, 0)).collect();
        let (mut max_depth, mut dead_ends, mut first_illegal_step) = (0, 0, None);
        let summary = source.play(|event| {
            let step = end.apply(event);
            if let Some(verdict) = step.verdict() {
                verdicts[verdict as usize].1 += 1;
            }
            max_depth = max_depth.max(step.depth);
            dead_ends += u64::from(step.is_dead_end());
            first_illegal_step = first_illegal_step.or(step.fault.map(|_| step.number));
            GO_ON
        });
        Self {
            // The replay also counts the routes of a trace that has no `found`.
            summary: Summary { tally: end.tally(), ..summary },
            verdicts,
            max_depth,
            dead_ends,
            illegal: end.faults(),
            first_illegal_step,
            most_revisited: most_revisited(&end),
            end,
        }
    }

    pub(crate) fn show(&self, format: Format, lang: Lang) -> String {
        if format == Format::Json {
            return super::json_line(self);
        }
        if let Some(table) = Table::of(format) {
            let rows = self.rows(|number| number.to_string());
            let rows = rows.iter().map(|(name, value)| table.row(&[name.trim(), value]));
            return table.head(&["figure", "value"]) + &rows.collect::<String>();
        }
        let ending = Narrator::new(self.end.setup(), lang).ending(&self.end, self.summary.ended);
        let rows = self.rows(grouped);
        let rows = rows.iter().map(|(name, value)| format!("{name:<20}{value}\n"));
        format!("{ending}\n\n{}", rows.collect::<String>())
    }

    fn rows(&self, number: fn(u64) -> String) -> Vec<(String, String)> {
        let (tally, problem) = (self.summary.tally, &self.end.setup().problem);
        let row = |name: &str, count: u64| (name.to_owned(), number(count));
        let mut rows = vec![row("steps", tally.steps), row("tries", tally.tries)];
        let occurring = self.verdicts.iter().filter(|(_, count)| *count > 0);
        rows.extend(
            occurring.map(|(verdict, count)| row(&format!("  {}", verdict.name()), *count)),
        );
        rows.extend([
            row("marks", tally.marks),
            row("restores", tally.restores),
            row(if problem.maze().is_some() { "routes" } else { "solutions" }, tally.routes),
            row("dead ends", self.dead_ends),
            row("greatest depth", self.max_depth as u64),
        ]);
        if let Some(first) = self.first_illegal_step {
            rows.extend([row("illegal steps", self.illegal), row("first illegal step", first)]);
        }
        let visits = |&Visits { at, visits }: &Visits| {
            let name = match problem {
                Problem::Maze(_) => at.to_string(),
                Problem::Puzzle(puzzle) => printable(&puzzle.rules().name(at)),
            };
            format!("{name}: {} visits", number(visits.into()))
        };
        let revisited: Vec<String> = self.most_revisited.iter().map(visits).collect();
        let revisited = if revisited.is_empty() { "none".to_owned() } else { revisited.join(", ") };
        rows.push(("most revisited".to_owned(), revisited));
        rows
    }
}

/// Most visits first, and ties in reading order.
fn most_revisited(end: &Replay) -> Vec<Visits> {
    let mut best = BinaryHeap::new();
    for (slot, square) in end.squares().iter().enumerate().filter(|(_, square)| square.visits > 1) {
        best.push((Reverse(square.visits), slot));
        if best.len() > MOST_REVISITED {
            best.pop();
        }
    }
    let extent = end.setup().problem.extent();
    let visits = |(Reverse(visits), slot)| Visits { at: extent.place(slot), visits };
    best.into_sorted_vec().into_iter().map(visits).collect()
}
