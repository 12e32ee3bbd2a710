//! Replays a recorded search, and finds the first rule of searching that it breaks.

use rustc_hash::{FxHashMap, FxHashSet};

use super::breach::{Breach, Broken, Conduct, Visit};
use super::{Task, Wanted};
use crate::problem::maze::Cell;
use crate::record::{Act, Line, Step, Tester, Walk};
use crate::trace::Verdict;

struct Referee<'a> {
    task: &'a Task<'a>,
    walk: &'a Walk,
    guards: &'a dyn Fn(Line, Line) -> bool,
    open: Vec<Visit>,
    /// The step that last marked each cell, or wrote a dead end on it.
    closed: FxHashMap<Cell, usize>,
    /// A mark that the caller has just made for its next call, and what stood there before.
    ahead: Option<(Cell, Option<usize>)>,
    /// For each cell, the line that last went there and the line that came back.
    left: FxHashMap<Cell, (Line, Line)>,
    reached: FxHashSet<Cell>,
    omissions: Vec<Broken>,
    conduct: Conduct,
}

/// Only so many are kept of what may be the cause.
const MAX_KEPT: usize = 2_000;

/// `has_ended` says that the program neither crashed nor was stopped. `guards` says whether the
/// test on one line decides on the call on another.
pub(super) fn judge(
    task: &Task,
    walk: &Walk,
    has_ended: bool,
    guards: &dyn Fn(Line, Line) -> bool,
) -> Conduct {
    let (open, omissions, conduct) = (Vec::new(), Vec::new(), Conduct::default());
    let (closed, left, reached) = Default::default();
    let mut referee = Referee {
        task,
        walk,
        guards,
        open,
        closed,
        ahead: None,
        left,
        reached,
        omissions,
        conduct,
    };
    if let Err(broken) =
        walk.steps.iter().enumerate().try_for_each(|(index, step)| referee.follow(index, *step))
    {
        return Conduct { broken: Some(*broken), ..referee.conduct };
    }
    let last = walk.steps.iter().enumerate().rfind(|(_, step)| step.act.is_event());
    if let Some((index, step)) = last.filter(|_| has_ended && !walk.is_cut) {
        while !referee.open.is_empty() {
            referee.leave(index, step.line);
        }
        referee.conduct.broken = referee.telling_omission();
    }
    referee.conduct
}

type Fair = Result<(), Box<Broken>>;

impl Referee<'_> {
    fn follow(&mut self, index: usize, Step { at, line, act }: Step) -> Fair {
        let (maze, here) = (self.task.maze, self.open.last().map(|visit| visit.at));
        let broken = |breach| Err(Box::new(Broken { breach, step: index, at, line }));
        let visit = |from, marked| Visit {
            at,
            from,
            marked,
            is_taken: false,
            looks: Vec::new(),
            moves: Vec::new(),
            tested: None,
        };
        match act {
            Act::Stray { crashes: true } if maze.contains(at) => return broken(Breach::LacksCell),
            Act::Stray { crashes: true } if self.is_last_read(index) => {
                return broken(Breach::ReadsOutside);
            }
            Act::Enter { from, .. } => {
                self.go_on(index)?;
                let ahead = self.ahead.take().filter(|&(cell, _)| cell == at);
                let marked = ahead.map_or(self.closed.get(&at).copied(), |(_, before)| before);
                if let Some(caller) = self.open.last_mut() {
                    let is_untested = caller.looks.iter().all(|&(cell, _)| cell != at);
                    // A program may test a cell, and pass it over for a reason of its own.
                    let is_guard = |&(_, test): &(Cell, Line)| {
                        is_untested && (self.guards)(test, from) && at != caller.at
                    };
                    if let Some((tested, test)) = caller.tested.take().filter(is_guard) {
                        let breach = Breach::TestsElsewhere { tested, test };
                        return Err(Box::new(Broken { breach, step: index, at, line: from }));
                    }
                    caller.looks.push((at, from));
                }
                self.open.push(visit(from, marked));
            }
            Act::Leave => self.leave(index, line),
            Act::Dequeue => {
                self.leave(index, line);
                self.reached.insert(at);
                self.open.push(Visit { is_taken: true, ..visit(line, None) });
            }
            Act::Enqueue if !maze.contains(at) => return broken(Breach::EntersOutside),
            Act::Enqueue if !maze.is_open(at) => return broken(Breach::EntersWall),
            Act::Enqueue => self.reached.extend([at]),
            Act::Try(attempt) if attempt.by == Tester::Caller => {
                self.go_on(index)?;
                self.conduct.passes_goal |=
                    here.is_some_and(|here| self.task.goals.contains(&here));
                if let Some(visit) = self.open.last_mut() {
                    visit.looks.push((at, attempt.test));
                    visit.tested = (attempt.met == Verdict::Open).then_some((at, line));
                }
            }
            Act::Mark(_) => {
                let before = self.closed.insert(at, index);
                if here == Some(at) { self.go_on(index)? } else { self.ahead = Some((at, before)) }
            }
            Act::Restore(value) if value == self.walk.symbols.cleared => {
                self.closed.remove(&at);
            }
            Act::Restore(_) => self.closed.extend([(at, index)]),
            Act::Found => {
                self.go_on(index)?;
                if !maze.is_open(at) {
                    return broken(Breach::EntersWall);
                } else if !self.task.goals.contains(&at) {
                    return broken(Breach::FalseGoal);
                } else if here != Some(at) {
                    self.open.last_mut().into_iter().for_each(|visit| visit.moves.push((at, line)));
                    self.reached.insert(at);
                    self.arrive(index, Some(at));
                } else if self.walk.steps.iter().any(|step| step.act == Act::Dequeue) {
                    self.arrive(index, None);
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// A program may catch the error, and go on.
    fn is_last_read(&self, index: usize) -> bool {
        let mut later = self.walk.steps[index + 1..].iter();
        later.all(|step| {
            step.at == self.walk.steps[index].at
                || !matches!(step.act, Act::Enter { .. } | Act::Try(_) | Act::Restore(_))
        })
    }

    /// The newest visit turns out to be more than a test.
    fn go_on(&mut self, step: usize) -> Fair {
        let Some((visit, route)) = self.open.split_last_mut().filter(|(visit, _)| !visit.is_taken)
        else {
            return Ok(());
        };
        visit.is_taken = true;
        let (maze, at, line) = (self.task.maze, visit.at, visit.from);
        let earlier =
            route.last().and_then(|caller| caller.moves.iter().find(|&&(cell, _)| cell == at));
        let breach = match (route.last().map(|caller| caller.at), earlier) {
            (Some(from), _) if maze.move_between(from, at).is_none() => {
                Some(Breach::Jumps { from })
            }
            _ if !maze.contains(at) => Some(Breach::EntersOutside),
            _ if !maze.is_open(at) => Some(Breach::EntersWall),
            _ if route.iter().any(|earlier| earlier.at == at) => {
                Some(Breach::Circles(visit.clone()))
            }
            (Some(from), Some(&(_, earlier))) if self.task.wanted == Wanted::Every => {
                Some(Breach::Repeats { from, earlier })
            }
            _ => None,
        };
        if let Some(breach) = breach {
            return Err(Box::new(Broken { breach, step, at, line }));
        }
        route.last_mut().into_iter().for_each(|caller| caller.moves.push((at, line)));
        self.reached.insert(at);
        if self.task.goals.contains(&at) {
            self.arrive(step, None);
        }
        Ok(())
    }

    fn arrive(&mut self, step: usize, goal: Option<Cell>) {
        let route = Vec::from_iter(self.open.iter().map(|visit| visit.at).chain(goal));
        let beside = self.closed.iter().filter(|(cell, closed)| {
            !route.contains(cell) && matches!(self.walk.steps[**closed].act, Act::Mark(_))
        });
        if let (None, Some((&at, &closed))) =
            (&self.conduct.leftover, beside.min_by_key(|&(_, closed)| closed))
        {
            let breach = Breach::Blocked { closed, left: self.left.get(&at).copied() };
            self.conduct.leftover =
                Some(Broken { breach, step, at, line: self.walk.steps[closed].line });
        }
        if self.conduct.arrivals.len() < MAX_KEPT {
            self.conduct.arrivals.push((step, route));
        }
    }

    fn leave(&mut self, step: usize, line: Line) {
        let Some(visit) = self.open.pop() else { return };
        let maze = self.task.maze;
        // The first call has no caller to turn it down.
        if let Some(caller) = self.open.last_mut().filter(|_| !visit.is_taken) {
            caller.looks.push((visit.at, line));
            return;
        }
        self.left.insert(visit.at, (visit.from, line));
        if self.task.goals.contains(&visit.at) || self.omissions.len() > MAX_KEPT {
            return;
        }
        for at in maze.neighbours(visit.at).filter(|&cell| maze.is_open(cell)) {
            if self.open.iter().any(|earlier| earlier.at == at)
                || visit.moves.iter().any(|&(cell, _)| cell == at)
            {
                continue;
            }
            let look = visit.looks.iter().rfind(|&&(cell, _)| cell == at);
            let (breach, line) = match (look, self.closed.get(&at)) {
                (Some(&(_, line)), Some(&closed)) if self.left.contains_key(&at) => {
                    (Breach::Blocked { closed, left: self.left.get(&at).copied() }, line)
                }
                (Some(&(_, line)), _) => {
                    (Breach::Refuses { was_there: self.left.contains_key(&at) }, line)
                }
                (None, _) => (Breach::Overlooks(visit.clone()), line),
            };
            let looked = self.walk.steps[..=step]
                .iter()
                .take(MAX_KEPT)
                .rposition(|earlier| earlier.at == at && earlier.act.is_event());
            self.omissions.push(Broken {
                breach,
                step: looked.filter(|_| look.is_some()).unwrap_or(step),
                at,
                line,
            });
        }
    }

    /// To leave a cell out is a fault only where it costs a route that the task asks for.
    fn telling_omission(&mut self) -> Option<Broken> {
        let (task, arrivals) = (self.task, &self.conduct.arrivals);
        let uses_queue = self.walk.steps.iter().any(|step| step.act == Act::Dequeue);
        let is_unreached = |omission: &Broken| !self.reached.contains(&omission.at);
        let shortest = arrivals.iter().map(|(_, route)| route.len()).min();
        let unreached = self.omissions.iter().find(|omission| is_unreached(omission));
        match task.wanted {
            _ if task.shortest.is_none() => None,
            _ if arrivals.is_empty()
                && !task.goals.iter().any(|goal| self.reached.contains(goal)) =>
            {
                unreached
            }
            Wanted::Shortest if uses_queue => None,
            Wanted::Shortest if shortest > task.shortest => self.omissions.first(),
            Wanted::Every if task.count.is_some_and(|count| (arrivals.len() as u64) < count) => {
                self.omissions.first()
            }
            _ => None,
        }
        .cloned()
    }
}
