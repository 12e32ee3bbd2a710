//! What a puzzle's listing leaves unsaid, and someone who runs it by hand must know.

use crate::narrate::{Lang, Narrator, say};
use crate::problem::puzzle::items::Items;
use crate::problem::puzzle::knight::LEAPS;
use crate::problem::puzzle::{Puzzle, Rules};
use crate::text::printable;

impl Narrator<'_> {
    pub(crate) fn small_print(&self, puzzle: &Puzzle) -> Vec<String> {
        let lang = self.lang();
        match puzzle {
            Puzzle::Queens(_) | Puzzle::Combinations(_) => Vec::new(),
            Puzzle::Sudoku(_) => vec![say!(
                lang,
                "The blanks are filled row by row, from left to right.",
                "空格从上到下、从左到右依次填写。",
                "空格從上到下、從左到右依序填寫。"
            )],
            Puzzle::Coloring(graph) => {
                let order = printed(graph.blanks().into_iter().map(|at| self.place(at)));
                vec![say!(
                    lang,
                    "The vertices are painted in this order: {order}.",
                    "顶点按这个顺序着色：{order}。",
                    "頂點依這個順序著色：{order}。"
                )]
            }
            Puzzle::Subsets(it) => vec![of_items(&it.items, lang), later(lang)],
            Puzzle::Permutations(it) => vec![of_items(&it.items, lang)],
            Puzzle::SubsetSum(it) => {
                let mut rules = vec![of_items(&it.items, lang), later(lang)];
                rules.extend(self.setup.style.prunes.then(|| say!(
                    lang,
                    "The target is in reach if it lies between the least and the greatest sum that the picks, this item and any items after it can make.",
                    "把已选的数、这个数和它后面的任意几个数相加，若目标在最小的和与最大的和之间，就还可能凑出目标。",
                    "把已選的數、這個數和它後面的任意幾個數相加，若目標在最小的和與最大的和之間，就還可能湊出目標。"
                )));
                rules
            }
            Puzzle::Knight(_) => {
                let order =
                    printed(LEAPS.iter().map(|(down, right)| format!("({down:+},{right:+})")));
                vec![say!(
                    lang,
                    "The first mark is the corner. The leaps are tried in this order, each as squares down and then squares to the right: {order}.",
                    "第一次标记的是左上角。马步按这个顺序尝试，每一组是向下的格数和向右的格数：{order}。",
                    "第一次標記的是左上角。馬步依這個順序嘗試，每一組是向下的格數和向右的格數：{order}。"
                )]
            }
        }
    }
}

fn printed(parts: impl Iterator<Item = String>) -> String {
    printable(&parts.collect::<Vec<_>>().join(", "))
}

fn of_items(items: &Items, lang: Lang) -> String {
    let all = printed(items.all().iter().map(|item| item.raw()));
    say!(
        lang,
        "The items are tried in this order: {all}. Of equal items, a call tries only one.",
        "元素按这个顺序尝试：{all}。相同的元素，每一层调用只试一个。",
        "元素依這個順序嘗試：{all}。相同的元素，每一層呼叫只試一個。"
    )
}

fn later(lang: Lang) -> String {
    say!(
        lang,
        "A later item is one that comes after the last pick.",
        "“后面的”是指排在上一个所选元素之后的。",
        "「後面的」是指排在上一個所選元素之後的。"
    )
}
