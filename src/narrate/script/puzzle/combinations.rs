//! The words of combinations.

use super::{Code, Moment, PuzzleScript};
use crate::narrate::{Lang, say};
use crate::problem::Place;
use crate::problem::puzzle::combinations::Combinations;
use crate::problem::puzzle::{Choice, Rules};

impl PuzzleScript for Combinations {
    fn title(&self, lang: Lang) -> String {
        let (size, choose) = (self.size(), self.choose());
        say!(
            lang,
            "Choosing {choose} of {size}",
            "从 {size} 个中选 {choose} 个",
            "從 {size} 個中選 {choose} 個"
        )
    }

    fn code(&self, lang: Lang) -> Code {
        Code {
            header: "choose(i):",
            is_complete: format!("if i == {}:", self.choose()),
            each_candidate: format!("for item = 1 to {}:", self.size()),
            fits: lang.pick(
                "if item > every pick:",
                "if item > 已选的每个数:",
                "if item > 已選的每個數:",
            ),
            mark: "pick[i] = item",
            recurse: "choose(i + 1)",
            restore: "pick[i] = '.'",
        }
    }

    fn opening(&self, lang: Lang) -> String {
        let (size, choose) = (self.size(), self.choose());
        say!(
            lang,
            "Choose {choose} of the items 1 to {size}. Rising order gives each set once.",
            "从 1 到 {size} 中选 {choose} 个数。按递增顺序选，每种组合只出现一次。",
            "從 1 到 {size} 中選 {choose} 個數。按遞增順序選，每種組合只出現一次。"
        )
    }

    fn call(&self, at: Place) -> String {
        let at = if at == Place::Nowhere { Place::Index(self.choose() as i32) } else { at };
        format!("choose{at}")
    }

    fn choice(&self, choice: Choice) -> String {
        choice.value.to_string()
    }

    fn sentence(&self, lang: Lang, moment: Moment) -> String {
        let pick = |at: Place| self.name(at);
        match moment {
            Moment::Begin(at) => {
                let pick = pick(at);
                say!(
                    lang,
                    "Call choose{at}: look for an item for {pick}.",
                    "调用 choose{at}：为 {pick} 选一个数。",
                    "呼叫 choose{at}：為 {pick} 選一個數。"
                )
            }
            Moment::Fits(Choice { at: Place::Index(0), value }) => say!(
                lang,
                "Try {value}: any item can come first.",
                "尝试 {value}：任何数都可以排在最前。",
                "嘗試 {value}：任何數都可以排在最前。"
            ),
            Moment::Fits(Choice { value, .. }) => say!(
                lang,
                "Try {value}: it is larger than every pick so far.",
                "尝试 {value}：它比已选的数都大。",
                "嘗試 {value}：它比已選的數都大。"
            ),
            Moment::Conflicts(Choice { value, .. }, with) => {
                let pick = pick(with);
                say!(
                    lang,
                    "Try {value}: it is not larger than {pick}, and the picks must rise.",
                    "尝试 {value}：它不大于 {pick}，而所选的数必须递增。",
                    "嘗試 {value}：它不大於 {pick}，而所選的數必須遞增。"
                )
            }
            Moment::Mark(Choice { at, value }) => {
                let pick = pick(at);
                say!(
                    lang,
                    "Take {value} as {pick}.",
                    "选 {value} 作为 {pick}。",
                    "選 {value} 作為 {pick}。"
                )
            }
            Moment::Restore(at) => {
                let pick = pick(at);
                say!(
                    lang,
                    "Put {pick} back, so that the search can move on.",
                    "放回 {pick}，继续搜索。",
                    "放回 {pick}，繼續搜尋。"
                )
            }
            Moment::DeadEnd(at) => {
                let pick = pick(at);
                say!(
                    lang,
                    "No larger item is left for {pick}, so go back.",
                    "没有更大的数留给 {pick}，退回上一层。",
                    "沒有更大的數留給 {pick}，退回上一層。"
                )
            }
            Moment::Exhausted(at) => {
                let pick = pick(at);
                say!(
                    lang,
                    "Every item is tried for {pick}, so go back.",
                    "{pick} 的每个数都试过了，退回上一层。",
                    "{pick} 的每個數都試過了，退回上一層。"
                )
            }
            Moment::Complete => say!(lang, "Every pick is made.", "已经选够了。", "已經選夠了。"),
        }
    }
}
