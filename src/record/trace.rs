//! A recording as a trace.

use std::iter::successors;

use anyhow::Result;
use rustc_hash::FxHashMap;

use super::Recording;
use super::step::{Act, moved};
use super::walk::Marking;
use crate::problem::maze::{Cell, Direction};
use crate::problem::{Place, Problem};
use crate::sandbox::{Ending, Source};
use crate::trace::{
    Action, Attempt, Ended, Event, Halt, Program, Setup, Site, SourceFile, Store, Trace,
};

/// What the four languages say as they die, in lower case.
const LAST_WORDS: [(Halt, &[&str]); 3] = [
    (Halt::StackOverflow, &["recursionerror", "stackoverflowerror"]),
    (Halt::BadIndex, &["indexerror", "indexoutofbounds", "out_of_range"]),
    (Halt::OutOfMemory, &["memoryerror", "out of memory", "bad_alloc"]),
];
/// A C program that dies this deep in calls has run out of stack.
const ENDLESS_DEPTH: usize = 5_000;

impl Recording {
    /// Why the program did not run to its end.
    pub(crate) fn halt(&self) -> Option<Halt> {
        let errors = String::from_utf8_lossy(&self.run.stderr).to_lowercase();
        let said =
            LAST_WORDS.iter().find(|(_, words)| words.iter().any(|word| errors.contains(word)));
        let count =
            |is_it: fn(Act) -> bool| self.walk.steps.iter().filter(|step| is_it(step.act)).count();
        let depth =
            || count(|act| matches!(act, Act::Enter { .. })) - count(|act| act == Act::Leave);
        Some(match (self.run.ending, said) {
            (Ending::Timeout, _) => Halt::Timeout,
            (Ending::OutputLimit, _) => Halt::OutputLimit,
            // A first course's `main` often ends with some number.
            (Ending::Exited(code), _) if code == 0 || errors.is_empty() => return None,
            (_, Some(&(halt, _))) => halt,
            (Ending::Signal(11), _) if depth() > ENDLESS_DEPTH => Halt::StackOverflow,
            (Ending::Signal(7 | 10 | 11), _) => Halt::BadAddress,
            _ => Halt::Error,
        })
    }

    /// Its events are the steps that are events, in order, up to any that lies far off the board.
    pub(crate) fn trace(&self) -> Result<Trace> {
        let walk = &self.walk;
        let extent = Problem::Maze(walk.maze.clone()).extent();
        // Only the files that the search runs through are worth keeping.
        let is_used = |file: usize| {
            file == 0 || walk.steps.iter().any(|step| usize::from(step.line.file) == file)
        };
        let file = |source: &Source| SourceFile {
            name: source.name.to_string_lossy().into_owned(),
            text: source.text.clone(),
        };
        let used = Vec::from_iter((0..self.sources.len()).filter(|&index| is_used(index)));
        let files = used.iter().map(|&index| file(&self.sources[index])).collect();

        let mut store = Store::default();
        let (mut parents, mut dequeued) = (FxHashMap::<Cell, Option<Cell>>::default(), None);
        let mut is_cut = walk.is_cut;
        for step in &walk.steps {
            let mut route = Vec::new();
            let action = match step.act {
                _ if step.act.is_event() && !extent.reaches(step.at.into()) => {
                    is_cut = true;
                    break;
                }
                Act::Enter { .. } => Action::Enter,
                Act::Leave => Action::Leave,
                Act::Try(attempt) => {
                    let dir = Direction::between(step.at, moved(step.at, attempt.offset));
                    Action::Try(Attempt {
                        dir,
                        value: None,
                        verdict: attempt.verdict(),
                        with: None,
                    })
                }
                Act::Mark(value) => Action::Mark(value),
                Act::Restore(value) => Action::Restore(value),
                Act::Found if dequeued.is_some() => {
                    parents.entry(step.at).or_insert(dequeued);
                    route.extend(
                        successors(Some(step.at), |cell| *parents.get(cell)?).map(Place::from),
                    );
                    route.reverse();
                    Action::Found(Some(&route))
                }
                Act::Found => Action::Found(None),
                Act::Enqueue => {
                    parents.entry(step.at).or_insert(dequeued);
                    Action::Enqueue
                }
                Act::Dequeue => {
                    dequeued = Some(step.at);
                    Action::Dequeue
                }
                Act::Print | Act::Stray { .. } | Act::Push { .. } | Act::Pop { .. } => continue,
            };
            let call = if let Act::Enter { call, .. } = step.act { call } else { None };
            let file = used.binary_search(&step.line.file.into()).unwrap_or(0) as u32;
            let site = Site { file, line: step.line.number.into() };
            store.push_from(
                Event { at: step.at.into(), action },
                site,
                call.map(|call| &*walk.calls[call as usize]),
            );
        }

        let marks = match &walk.marking {
            Marking::In(name) | Marking::ByValue(name) => Some(name.clone()),
            Marking::InGrid | Marking::None => None,
        };
        let halt = self.halt();
        let ended = match halt {
            _ if is_cut => Ended::MaxSteps,
            Some(Halt::Timeout | Halt::OutputLimit) => Ended::MaxSteps,
            Some(_) => Ended::Crash,
            None => Ended::Finished,
        };
        let program =
            Program { files, marks, halt: halt.filter(|_| !is_cut), ..Program::default() };
        Trace::of(
            Setup::recording(walk.maze.clone(), walk.order, walk.symbols, program),
            store,
            ended,
        )
    }
}
