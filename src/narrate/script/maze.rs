//! The words that the maze algorithms share.

use super::{Script, mistaken};
use crate::narrate::listing::{Cue, line};
use crate::narrate::{Lang, Line, say};
use crate::problem::maze::{Direction, Maze};
use crate::problem::{Place, Value};
use crate::replay::{Replay, Step};
use crate::text::{counted, grouped};
use crate::trace::{Action, Attempt, Frontier, Mistake, Setup, Side, Verdict};

/// A longer line would make the code smaller on a slide.
const LISTING_COLUMNS: usize = 27;

/// Where one maze algorithm differs from the others.
pub(super) trait MazeScript: Sync {
    fn title(&self, words: &MazeWords) -> &'static str;

    fn listing(&self, words: &MazeWords) -> Vec<Line>;

    /// `None` leaves the step to the shared sentence.
    fn sentence(&self, _words: &MazeWords, _step: &Step) -> Option<String> {
        None
    }
}

pub(super) struct MazeWords<'s> {
    pub(super) maze: &'s Maze,
    pub(super) setup: &'s Setup,
    pub(super) lang: Lang,
    pub(super) algorithm: &'static dyn MazeScript,
}

impl MazeWords<'_> {
    pub(super) fn is_goal(&self, at: Place) -> bool {
        at == self.maze.goal().into()
    }

    /// A place with the numbers that the viewer gives it.
    pub(super) fn shown(&self, at: impl Into<Place>) -> Place {
        self.setup.notation.shown(at)
    }

    /// The directions that it tries, between `opening` and `closing`, on as many lines as they need.
    pub(super) fn directions(&self, indent: usize, [opening, closing]: [&str; 2]) -> Vec<Line> {
        let search = self.setup.search;
        let skipped = usize::from(search.mistake == Some(Mistake::MissingDirection));
        let tried = &search.order[..search.order.len() - skipped];
        let names: Vec<_> = tried.iter().map(|&way| self.lang.direction(way)).collect();
        let text = format!("{opening}{}{closing}", names.join(", "));
        let hanging = if closing.is_empty() { opening } else { "    " };
        let options = textwrap::Options::new(LISTING_COLUMNS)
            .subsequent_indent(hanging)
            .word_separator(textwrap::WordSeparator::AsciiSpace)
            .word_splitter(textwrap::WordSplitter::NoHyphenation);
        let lines = textwrap::wrap(&text, options);
        let cues = |index| if index + 1 == lines.len() { &[Cue::Directions][..] } else { &[] };
        lines.iter().enumerate().map(|(index, text)| line(indent, text, cues(index))).collect()
    }

    pub(super) fn goal_test(&self, indent: usize) -> Line {
        line(
            indent,
            self.lang.pick("if cell is the goal:", "if cell 是终点:", "if cell 是終點:"),
            &[],
        )
    }

    pub(super) fn report(&self, indent: usize) -> Line {
        line(indent, self.lang.pick("report the route", "输出路线", "輸出路徑"), &[Cue::Found])
    }

    /// A symbol as the program's source has it: a number in a grid of numbers, and else in quotes.
    pub(super) fn literal(&self, symbol: Value) -> String {
        let is_numeric = self.setup.symbols.mark.number().and(symbol.number()).is_some();
        if is_numeric { symbol.to_string() } else { format!("'{symbol}'") }
    }

    pub(super) fn mark(&self, indent: usize, cell: &str, cues: &'static [Cue]) -> Line {
        line(indent, format!("maze[{cell}] = {}", self.literal(self.setup.symbols.mark)), cues)
    }

    pub(super) fn restore(&self, indent: usize, cell: &str) -> Line {
        let open = self.literal(self.setup.symbols.restored());
        line(indent, format!("maze[{cell}] = {open}"), &[Cue::Restore])
    }

    /// The loop over the directions, down to the test of `next`.
    pub(super) fn direction_loop(&self, indent: usize) -> Vec<Line> {
        let next = say!(self.lang, "next = cell + direction", "next = cell + 方向");
        let mut lines = self.directions(indent, ["for ", ":"]);
        lines.push(line(indent + 1, next, &[]));
        if self.setup.style.tester == Side::Caller {
            lines.push(line(indent + 1, "if can_move(next):", &[Cue::Try]));
        }
        lines
    }

    /// A try as its opening words, which give the direction, and then `outcome`.
    pub(super) fn attempt(&self, step: &Step, attempt: Attempt, outcome: &str) -> String {
        let (from, to) = (step.from.and_then(Place::cell), step.event.at.cell());
        let direction = attempt.dir.or_else(|| Direction::between(from?, to?));
        match direction.map(|direction| self.lang.direction(direction)) {
            Some(way) => say!(self.lang, "Try {way}: {outcome}", "向{way}：{outcome}"),
            None => outcome.to_owned(),
        }
    }

    pub(super) fn verdict(&self, at: Place, verdict: Verdict) -> String {
        let (lang, mark, at) = (self.lang, self.setup.symbols.mark, self.shown(at));
        match verdict {
            Verdict::Open => say!(
                lang,
                "{at} is open, so go there.",
                "{at} 可以走，前进。",
                "{at} 可以走，前進。"
            ),
            Verdict::Wall => say!(lang, "{at} is a wall.", "{at} 是墙。", "{at} 是牆。"),
            Verdict::Outside => {
                say!(lang, "{at} is outside the maze.", "{at} 在迷宫之外。", "{at} 在迷宮之外。")
            }
            Verdict::Visited => say!(
                lang,
                "{at} is already marked {mark}.",
                "{at} 已经标记为 {mark}。",
                "{at} 已經標記為 {mark}。"
            ),
            Verdict::Pruned | Verdict::Conflict => {
                say!(lang, "{at} is ruled out.", "{at} 被排除。")
            }
        }
    }

    /// The call of a program that tests in the callee, on a cell that cannot be taken.
    fn refusal(&self, step: &Step, verdict: Verdict) -> String {
        let (lang, call) = (self.lang, self.call(step.event.at));
        let reason = self.verdict(step.event.at, verdict);
        match step.event.action {
            Action::Enter => say!(
                lang,
                "Call {call}, which begins by testing its cell.",
                "调用 {call}，它先检查这一格。",
                "呼叫 {call}，它先檢查這一格。"
            ),
            _ => say!(lang, "{reason} Return at once.", "{reason}直接返回。"),
        }
    }

    fn leave(&self, step: &Step) -> String {
        let (lang, at) = (self.lang, self.shown(step.event.at));
        match step.from.map(|caller| self.shown(caller)) {
            None => say!(
                lang,
                "Nothing is left to try from {at}, so the search ends.",
                "{at} 已经没有可以尝试的方向，搜索结束。",
                "{at} 已經沒有可以嘗試的方向，搜尋結束。"
            ),
            Some(caller) if self.is_goal(step.event.at) => say!(
                lang,
                "A route ends at the goal, so return to {caller}.",
                "路线到终点为止，返回 {caller}。",
                "路徑到終點為止，返回 {caller}。"
            ),
            Some(caller) if step.is_dead_end() => say!(
                lang,
                "No way leads on from {at}, so return to {caller}.",
                "{at} 无路可走，返回 {caller}。",
                "{at} 無路可走，返回 {caller}。"
            ),
            Some(caller) => say!(
                lang,
                "Every direction from {at} is tried, so return to {caller}.",
                "{at} 的各个方向都试过了，返回 {caller}。",
                "{at} 的各個方向都試過了，返回 {caller}。"
            ),
        }
    }

    fn found(&self, at: Place, number: u64, places: usize) -> String {
        let (number, length) = (grouped(number), places.saturating_sub(1) as u64);
        let (moves, length, at) = (counted(length, "move"), grouped(length), self.shown(at));
        say!(
            self.lang,
            "{at} is the goal: route {number} takes {moves}.",
            "{at} 是终点：第 {number} 条路线共走 {length} 步。",
            "{at} 是終點：第 {number} 條路徑共走 {length} 步。"
        )
    }

    fn shared_sentence(&self, step: &Step) -> String {
        let (lang, at) = (self.lang, self.shown(step.event.at));
        match step.event.action {
            Action::Enter if step.depth == 0 => {
                say!(lang, "The search starts at {at}.", "从 {at} 开始搜索。", "從 {at} 開始搜尋。")
            }
            Action::Enter => say!(
                lang,
                "Call search{at}: the search goes one level deeper.",
                "调用 search{at}，递归深入一层。",
                "呼叫 search{at}，遞迴深入一層。"
            ),
            Action::Leave => self.leave(step),
            Action::Try(attempt) => {
                self.attempt(step, attempt, &self.verdict(step.event.at, attempt.verdict))
            }
            Action::Mark(value) => say!(
                lang,
                "Mark {at} with {value}, so that the route cannot use it twice.",
                "把 {at} 标记为 {value}，避免重复走过。",
                "把 {at} 標記為 {value}，避免重複走過。"
            ),
            Action::Restore(value) if step.fruitful => say!(
                lang,
                "{at} goes back to {value}, so that another route can use it.",
                "把 {at} 恢复为 {value}，让别的路线还能经过它。",
                "把 {at} 還原為 {value}，讓別的路徑還能經過它。"
            ),
            Action::Restore(value) => say!(
                lang,
                "Nothing leads on from {at}, so it goes back to {value}.",
                "从 {at} 走不通，把它恢复为 {value}。",
                "從 {at} 走不通，把它還原為 {value}。"
            ),
            Action::Found(_) => self.found(step.event.at, 1, 0),
            Action::Enqueue => say!(
                lang,
                "{at} joins the back of the queue.",
                "{at} 加入队尾。",
                "{at} 加入佇列尾端。"
            ),
            Action::Dequeue => say!(
                lang,
                "Take {at} from the front of the queue.",
                "从队首取出 {at}。",
                "從佇列前端取出 {at}。"
            ),
            Action::Improve(value) => say!(
                lang,
                "The best distance to {at} is now {value}.",
                "到 {at} 的最短距离记为 {value}。",
                "到 {at} 的最短距離記為 {value}。"
            ),
        }
    }
}

impl Script for MazeWords<'_> {
    fn title(&self) -> String {
        match self.setup.search.mistake {
            Some(mistake) => mistaken::title(mistake, self.lang),
            None => self.algorithm.title(self).to_owned(),
        }
    }

    fn listing(&self) -> Vec<Line> {
        match self.setup.search.mistake {
            Some(mistake) => mistaken::listing(mistake, self),
            None => self.algorithm.listing(self),
        }
    }

    fn blunder(&self, step: &Step) -> Option<String> {
        mistaken::sentence(self.setup.search.mistake?, self, step)
    }

    fn opening(&self) -> String {
        let (start, goal) = (self.shown(self.maze.start()), self.shown(self.maze.goal()));
        let style = self.setup.style;
        let what = if style.keeps_distances {
            self.lang.pick("a shortest route", "一条最短路线", "一條最短路徑")
        } else if style.finds_every_route() {
            self.lang.pick("every route", "所有路线", "所有路徑")
        } else {
            self.lang.pick("a route", "一条路线", "一條路徑")
        };
        say!(
            self.lang,
            "Find {what} from {start} to {goal}.",
            "找出从 {start} 到 {goal} 的{what}。",
            "找出從 {start} 到 {goal} 的{what}。"
        )
    }

    fn sentence(&self, step: &Step) -> String {
        if let Some(verdict) = step.refusal {
            return self.refusal(step, verdict);
        }
        self.algorithm.sentence(self, step).unwrap_or_else(|| match step.route {
            Some((number, places)) => self.found(step.event.at, number, places),
            None => self.shared_sentence(step),
        })
    }

    fn result(&self, end: &Replay, capped: bool) -> String {
        let (lang, start, goal) =
            (self.lang, self.shown(self.maze.start()), self.shown(self.maze.goal()));
        let Some(route) = end.first_route() else {
            let (tries, count) = (end.tally().tries, grouped(end.tally().tries));
            return match tries {
                _ if self.setup.search.mistake.is_some() || tries < 2 => {
                    say!(lang, "No route is found.", "没有找到路线。", "沒有找到路徑。")
                }
                _ => say!(
                    lang,
                    "No route leads from {start} to {goal}: it took {count} tries to find out.",
                    "从 {start} 到 {goal} 没有路线，共尝试了 {count} 次。",
                    "從 {start} 到 {goal} 沒有路徑，共嘗試了 {count} 次。"
                ),
            };
        };
        let length = route.places.len().saturating_sub(1) as u64;
        let (moves, length) = (counted(length, "move"), grouped(length));
        let count = grouped(end.tally().routes);
        // A trace of marks alone does not show that every other way was tried.
        let is_sound =
            self.setup.search.mistake.is_none() && (end.tally().tries > 0 || start == goal);
        // However often `memo` arrives, it keeps one route.
        let kept = if self.setup.style.keeps_distances { 1 } else { end.tally().routes };
        match kept {
            1 if is_sound && self.setup.style.keeps_distances => say!(
                lang,
                "A shortest route takes {moves}.",
                "最短路线共走 {length} 步。",
                "最短路徑共走 {length} 步。"
            ),
            1 if is_sound && self.setup.style.finds_every_route() && !capped => say!(
                lang,
                "There is one route, and it takes {moves}.",
                "只有一条路线，共走 {length} 步。",
                "只有一條路徑，共走 {length} 步。"
            ),
            1 => say!(
                lang,
                "The search found this route, which takes {moves}.",
                "找到了这条路线，共走 {length} 步。",
                "找到了這條路徑，共走 {length} 步。"
            ),
            _ => say!(
                lang,
                "The search found {count} routes. This is the first, with {moves}.",
                "找到 {count} 条路线。这是第一条，共走 {length} 步。",
                "找到 {count} 條路徑。這是第一條，共走 {length} 步。"
            ),
        }
    }

    fn call(&self, at: Place) -> String {
        let at = self.shown(at);
        let is_recursive = self.setup.style.frontier == Frontier::Calls;
        if is_recursive { format!("search{at}") } else { at.to_string() }
    }
}
