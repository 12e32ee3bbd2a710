//! Why a move on the practice page is wrong. A reason is given only where the run bears it out.

use super::run::Moment;
use crate::narrate::{Narrator, say};
use crate::problem::Place;
use crate::problem::maze::Maze;
use crate::problem::puzzle::Choice;
use crate::render::Move;
use crate::replay::Replay;
use crate::text::printable;
use crate::trace::{Kind, Verdict};

/// One turn's part of the run.
pub(super) struct Stretch<'s> {
    pub(super) narrator: &'s Narrator<'s>,
    /// Where the student stands.
    pub(super) replay: &'s Replay<'s>,
    /// The steps before that, and those from there up to the right move.
    pub(super) past: &'s [Moment<'s>],
    pub(super) lead_in: &'s [Moment<'s>],
    /// The right move, unless it is to back out.
    pub(super) onward: Option<&'s Moment<'s>>,
}

impl Stretch<'_> {
    fn name(&self, at: Place) -> String {
        printable(&self.narrator.place(at))
    }

    pub(super) fn puzzle_why(&self, wrong: Choice, candidates: &[Choice], by_cell: bool) -> String {
        let name = |choice: Choice| match by_cell {
            true => self.name(choice.at),
            false => printable(&self.narrator.choice(choice)),
        };
        let tried = self.lead_in.iter().find(|it| it.is(Kind::Try) && it.choice() == Some(wrong));
        let right = self.onward.and_then(Moment::choice);
        let later: Vec<Choice> =
            candidates.iter().copied().skip_while(|&it| Some(it) != right).collect();
        match (tried, later.contains(&wrong)) {
            (Some(tried), _) => self.narrator.sentence(&tried.step),
            (None, true) => self.comes_before(&name(later[0]), &name(wrong)),
            (None, false) if self.has_tried(|it| it.choice() == Some(wrong)) => {
                self.tried_already(&name(wrong))
            }
            _ => self.not_now(&name(wrong)),
        }
    }

    /// The reasons for single cells, the reason for the rest, and the cell that they start from.
    pub(super) fn maze_whys(&self, maze: &Maze) -> (Vec<(Move, String)>, String, Option<Place>) {
        let (lang, replay) = (self.narrator.lang(), self.replay);
        let from = if replay.uses_queue() {
            self.onward.and_then(|it| it.step.from)
        } else {
            replay.current()
        };
        let whys = maze.cells().enumerate().filter_map(|(slot, cell)| {
            Some((Move::To(slot), self.maze_why(maze, cell.into(), from?)?))
        });
        let here = from.map_or(String::new(), |from| self.name(from));
        // A recorded program may go on from another cell than the one where it seems to stand.
        let is_next_door = |to: &Moment| {
            let ends = from.and_then(Place::cell).zip(to.at().cell());
            ends.is_some_and(|(from, to)| maze.move_between(from, to).is_some())
        };
        let otherwise = match replay.uses_queue() {
            _ if from.is_none() || !self.onward.is_none_or(is_next_door) => self.not_now("{}"),
            true => say!(
                lang,
                "The queue comes to {here} first, and no move leads from there to {{}}.",
                "队列先轮到 {here}，而从那里不能直接移动到 {{}}。",
                "佇列先輪到 {here}，而從那裡不能直接移動到 {{}}。"
            ),
            false => say!(
                lang,
                "The search stands at {here}, and no move leads from there to {{}}.",
                "搜索正在 {here}，从那里不能直接移动到 {{}}。",
                "搜尋正在 {here}，從那裡不能直接移動到 {{}}。"
            ),
        };
        (
            whys.collect(),
            otherwise,
            from.filter(|_| !replay.uses_queue()).or(self.past.last().map(Moment::at)),
        )
    }

    /// `None` for a wall, and for a cell that is out of reach.
    fn maze_why(&self, maze: &Maze, wrong: Place, from: Place) -> Option<String> {
        let (lang, order) = (self.narrator.lang(), self.replay.setup().search.order);
        wrong.cell().filter(|&cell| maze.is_open(cell))?;
        if self.replay.square(wrong).marked {
            let at = self.name(wrong);
            return Some(say!(
                lang,
                "{at} is marked already.",
                "{at} 已经标记过了。",
                "{at} 已經標記過了。"
            ));
        }
        if wrong == from {
            return Some(self.not_now(&self.name(wrong)));
        }
        let way_to = |to: Place| {
            let mut ways = order.iter().copied().enumerate();
            ways.find(|&(_, way)| from.cell().map(|cell| cell.step(way)) == to.cell())
        };
        let (rank, way) = way_to(wrong)?;
        let at = self.name(wrong);
        let refused = self.lead_in.iter().find(|it| it.is(Kind::Try) && it.at() == wrong);
        let taken = self.onward.and_then(|it| way_to(it.at()));
        Some(match (refused, taken) {
            (Some(tried), _) if tried.step.verdict() == Some(Verdict::Open) => self.not_now(&at),
            (Some(refused), _) => self.narrator.sentence(&refused.step),
            _ if self.has_tried(|it| it.at() == wrong) => self.tried_already(&at),
            (_, Some((earlier, first))) if earlier < rank => {
                let why = self.comes_before(lang.direction(first), lang.direction(way));
                say!(
                    lang,
                    "{at} is open, but {why}",
                    "{at} 可以走，但是{why}",
                    "{at} 可以走，但是{why}"
                )
            }
            (_, None) if from == maze.goal().into() => say!(
                lang,
                "The search is at the goal, and goes no further from there.",
                "搜索已经到了终点，不会从那里继续前进。",
                "搜尋已經到了終點，不會從那裡繼續前進。"
            ),
            _ => self.not_now(&at),
        })
    }

    fn not_now(&self, name: &str) -> String {
        say!(
            self.narrator.lang(),
            "By the code, {name} is not the next move.",
            "按照代码，下一个不是 {name}。",
            "依照程式碼，下一個不是 {name}。"
        )
    }

    fn comes_before(&self, first: &str, later: &str) -> String {
        let lang = self.narrator.lang();
        say!(lang, "{first} comes before {later}.", "{first}排在{later}前面。")
    }

    fn tried_already(&self, name: &str) -> String {
        say!(
            self.narrator.lang(),
            "This call has tried {name} already, and its loop goes on from there.",
            "这一层调用已经试过 {name}，循环从那里接着往下走。",
            "這一層呼叫已經試過 {name}，迴圈從那裡接著往下走。"
        )
    }

    /// Whether the innermost call has tried such a candidate, or made a call on it.
    fn has_tried(&self, is_it: impl Fn(&Moment) -> bool) -> bool {
        let Some(call) = self.replay.calls().last() else { return false };
        let depth = self.replay.calls().len();
        let mut own =
            self.past.iter().rev().take_while(|it| it.replay.calls_begun() > call.calls_before);
        own.any(|it| is_it(it) && it.replay.calls().len() == depth)
    }
}
