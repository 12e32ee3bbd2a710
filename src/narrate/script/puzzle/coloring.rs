//! The words of graph colouring.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::{Code, Moment, PuzzleScript};
use crate::narrate::{Lang, say};
use crate::problem::Place;
use crate::problem::puzzle::coloring::Coloring;
use crate::problem::puzzle::{Choice, Rules};
use crate::text::{counted, printable};

/// How many columns a vertex's name may take in a sentence, a call and a tree node.
const LONG: usize = 20;
const MIDDLING: usize = 11;
const SHORT: usize = 6;

fn name(graph: &Coloring, at: Place, columns: usize) -> String {
    let name = printable(&graph.name(at));
    if name.width() <= columns {
        return name;
    }
    let mut used = 0;
    let fits = |character: &char| {
        used += character.width().unwrap_or(0);
        used < columns
    };
    name.chars().take_while(fits).chain(['…']).collect()
}

impl PuzzleScript for Coloring {
    fn title(&self, lang: Lang) -> String {
        say!(lang, "Colouring a graph", "图着色问题", "圖著色問題")
    }

    fn code(&self, lang: Lang) -> Code {
        let is_complete = lang.pick("if no vertex is left:", "if 没有顶点了:", "if 沒有頂點了:");
        Code {
            header: "paint(v):",
            is_complete: is_complete.into(),
            each_candidate: format!("for c = 1 to {}:", self.colors()),
            fits: lang.pick("if no neighbour has c:", "if 邻点都不是 c:", "if 鄰點都不是 c:"),
            mark: "color[v] = c",
            recurse: lang.pick("paint(next vertex)", "paint(下一个顶点)", "paint(下一個頂點)"),
            restore: "color[v] = '.'",
        }
    }

    fn opening(&self, lang: Lang) -> String {
        let (count, colors) = (self.colors(), counted(self.colors() as u64, "colour"));
        say!(
            lang,
            "Paint the vertices with {colors}, so that no edge joins two alike.",
            "用 {count} 种颜色给顶点着色，使相邻的顶点不同色。",
            "用 {count} 種顏色為頂點著色，使相鄰的頂點不同色。"
        )
    }

    fn call(&self, at: Place) -> String {
        format!("paint({})", name(self, at, MIDDLING))
    }

    fn choice(&self, choice: Choice) -> String {
        format!("{}={}", name(self, choice.at, SHORT), choice.value)
    }

    fn sentence(&self, lang: Lang, moment: Moment) -> String {
        let name = |at| name(self, at, LONG);
        match moment {
            Moment::Begin(at) => {
                let vertex = name(at);
                say!(
                    lang,
                    "Call paint({vertex}): look for a colour that fits it.",
                    "调用 paint({vertex})：为它找一种合适的颜色。",
                    "呼叫 paint({vertex})：為它找一種合適的顏色。"
                )
            }
            Moment::Fits(Choice { at, value }) => {
                let vertex = name(at);
                say!(
                    lang,
                    "Try colour {value} for {vertex}: no neighbour has it.",
                    "给 {vertex} 尝试颜色 {value}：邻点都没有用它。",
                    "為 {vertex} 嘗試顏色 {value}：鄰點都沒有用它。"
                )
            }
            Moment::Conflicts(Choice { at, value }, with) => {
                let (vertex, neighbour) = (name(at), name(with));
                say!(
                    lang,
                    "Try colour {value} for {vertex}: its neighbour {neighbour} has it already.",
                    "给 {vertex} 尝试颜色 {value}：邻点 {neighbour} 已经用了它。",
                    "為 {vertex} 嘗試顏色 {value}：鄰點 {neighbour} 已經用了它。"
                )
            }
            Moment::Mark(Choice { at, value }) => {
                let vertex = name(at);
                say!(
                    lang,
                    "Paint {vertex} with colour {value}.",
                    "给 {vertex} 涂上颜色 {value}。",
                    "為 {vertex} 塗上顏色 {value}。"
                )
            }
            Moment::Restore(at) => {
                let vertex = name(at);
                say!(
                    lang,
                    "Take the colour off {vertex}, so that the search can move on.",
                    "去掉 {vertex} 的颜色，继续搜索。",
                    "去掉 {vertex} 的顏色，繼續搜尋。"
                )
            }
            Moment::DeadEnd(at) => {
                let vertex = name(at);
                say!(
                    lang,
                    "The neighbours of {vertex} have every colour, so go back.",
                    "{vertex} 的邻点用完了所有颜色，退回上一个顶点。",
                    "{vertex} 的鄰點用完了所有顏色，退回上一個頂點。"
                )
            }
            Moment::Exhausted(at) => {
                let vertex = name(at);
                say!(
                    lang,
                    "Every colour is tried for {vertex}, so go back.",
                    "{vertex} 的每种颜色都试过了，退回上一个顶点。",
                    "{vertex} 的每種顏色都試過了，退回上一個頂點。"
                )
            }
            Moment::Complete => {
                say!(
                    lang,
                    "Every vertex has a colour.",
                    "每个顶点都有颜色了。",
                    "每個頂點都有顏色了。"
                )
            }
        }
    }
}
