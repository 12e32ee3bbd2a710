//! The words that the puzzles share.

mod coloring;
mod combinations;
mod queens;
mod sudoku;

use super::Script;
use crate::narrate::listing::{Cue, line};
use crate::narrate::{Lang, Line, say};
use crate::problem::puzzle::{Choice, EMPTY, Puzzle, Rules};
use crate::problem::{Notation, Place, Value};
use crate::replay::{Replay, Step};
use crate::text::grouped;
use crate::trace::{Action, Verdict};

/// Where one puzzle differs from the others. A student's trace may hand it any place or value.
trait PuzzleScript: Rules + Sync {
    fn title(&self, lang: Lang) -> String;

    fn code(&self, lang: Lang, notation: Notation) -> Code;

    fn opening(&self, lang: Lang) -> String;

    /// An entry of the call stack; `Nowhere` is the call that finds nothing left to fill.
    fn call(&self, at: Place, notation: Notation) -> String;

    /// A choice in a few characters.
    fn choice(&self, choice: Choice, _: Notation) -> String {
        choice.value.to_string()
    }

    /// A place as a sentence calls it.
    fn place(&self, at: Place, notation: Notation) -> String {
        self.name(at, notation)
    }

    fn sentence(&self, moment: Moment, words: Words) -> String;
}

/// The lines in which one puzzle's listing differs from another's.
struct Code {
    header: &'static str,
    is_complete: String,
    each_candidate: String,
    fits: &'static str,
    mark: &'static str,
    recurse: &'static str,
    restore: &'static str,
}

/// A step that each puzzle puts in its own words.
#[derive(Clone, Copy)]
enum Moment {
    /// A call begins on a blank.
    Begin,
    Fits,
    /// The place of the choice, and the place that rules it out.
    Conflicts(Place, Place),
    Mark,
    Restore,
    /// Nothing fitted the blank.
    DeadEnd,
    /// Something fitted the blank, and all that did has been followed up.
    Exhausted,
    /// A call finds nothing left to fill.
    Complete,
}

/// What a sentence about a step may name.
struct Words {
    lang: Lang,
    at: String,
    call: String,
    value: Value,
    /// The place that a conflict is with.
    with: String,
}

pub(super) fn script(puzzle: &Puzzle, lang: Lang, notation: Notation) -> Box<dyn Script + '_> {
    let puzzle: &dyn PuzzleScript = match puzzle {
        Puzzle::Queens(queens) => queens,
        Puzzle::Sudoku(sudoku) => sudoku,
        Puzzle::Coloring(coloring) => coloring,
        Puzzle::Combinations(combinations) => combinations,
    };
    Box::new(PuzzleWords { puzzle, lang, notation })
}

struct PuzzleWords<'s> {
    puzzle: &'s dyn PuzzleScript,
    lang: Lang,
    notation: Notation,
}

impl Script for PuzzleWords<'_> {
    fn title(&self) -> String {
        self.puzzle.title(self.lang)
    }

    fn listing(&self) -> Vec<Line> {
        let code = self.puzzle.code(self.lang, self.notation);
        vec![
            line(0, code.header, &[Cue::Enter]),
            line(1, code.is_complete, &[]),
            line(
                2,
                self.lang.pick("report the solution", "输出这个解", "輸出這個解"),
                &[Cue::Found],
            ),
            line(2, "return", &[Cue::LeaveGoal]),
            line(1, code.each_candidate, &[]),
            line(2, code.fits, &[Cue::Try]),
            line(3, code.mark, &[Cue::Mark]),
            line(3, code.recurse, &[]),
            line(3, code.restore, &[Cue::Restore]),
            line(1, "return", &[Cue::Leave]),
        ]
    }

    fn opening(&self) -> String {
        self.puzzle.opening(self.lang)
    }

    fn sentence(&self, step: &Step) -> String {
        let (lang, at) = (self.lang, step.event.at);
        if let Some((number, _)) = step.route {
            let number = grouped(number);
            return say!(
                lang,
                "Every rule holds: this is solution {number}.",
                "所有规则都满足：这是第 {number} 个解。",
                "所有規則都滿足：這是第 {number} 個解。"
            );
        }
        let choice = Choice { at, value: step.event.value().unwrap_or(EMPTY) };
        let moment = match step.event.action {
            Action::Enter if at == Place::Nowhere => Moment::Complete,
            Action::Enter => Moment::Begin,
            Action::Leave if at == Place::Nowhere => {
                return say!(
                    lang,
                    "Return, to look for another solution.",
                    "返回，继续寻找别的解。",
                    "返回，繼續尋找別的解。"
                );
            }
            Action::Leave if step.from.is_none() => {
                return say!(
                    lang,
                    "The first call has nothing left to try, so the search ends.",
                    "第一层调用已经没有可以尝试的选择，搜索结束。",
                    "第一層呼叫已經沒有可以嘗試的選擇，搜尋結束。"
                );
            }
            Action::Leave if step.is_dead_end() => Moment::DeadEnd,
            Action::Leave => Moment::Exhausted,
            Action::Try(attempt) => match (attempt.verdict, attempt.with) {
                (Verdict::Open, _) => Moment::Fits,
                (_, Some(with)) => Moment::Conflicts(at, with),
                (_, None) => {
                    let tried = self.choice(choice);
                    return say!(lang, "{tried} is ruled out.", "{tried} 被排除。");
                }
            },
            Action::Mark(_) => Moment::Mark,
            Action::Restore(_) => Moment::Restore,
            // The events of the other searches mean nothing in a puzzle.
            _ => return format!("{} {at}", step.event.kind().name()),
        };
        let with = if let Moment::Conflicts(_, with) = moment { with } else { at };
        let (call, [at, with]) =
            (self.call(at), [at, with].map(|at| self.puzzle.place(at, self.notation)));
        self.puzzle.sentence(moment, Words { lang, at, call, value: choice.value, with })
    }

    fn result(&self, end: &Replay, capped: bool) -> String {
        let (lang, tally) = (self.lang, end.tally());
        let (count, tries) = (grouped(tally.routes), grouped(tally.tries));
        match tally.routes {
            0 if tally.tries < 2 => {
                say!(lang, "No solution is found.", "没有找到解。", "沒有找到解。")
            }
            0 => say!(
                lang,
                "There is no solution: it took {tries} tries to find out.",
                "无解，共尝试了 {tries} 次。",
                "無解，共嘗試了 {tries} 次。"
            ),
            1 if capped => {
                say!(lang, "The search found this solution.", "找到了这个解。", "找到了這個解。")
            }
            1 => say!(lang, "There is exactly one solution.", "只有一个解。", "只有一個解。"),
            _ => say!(
                lang,
                "The search found {count} solutions. This is the first.",
                "找到 {count} 个解。这是第一个。",
                "找到 {count} 個解。這是第一個。"
            ),
        }
    }

    fn call(&self, at: Place) -> String {
        self.puzzle.call(at, self.notation)
    }

    fn choice(&self, choice: Choice) -> String {
        self.puzzle.choice(choice, self.notation)
    }
}
