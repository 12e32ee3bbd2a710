//! The words of `no-restore`.

use super::maze::{MazeScript, MazeWords};
use crate::narrate::listing::Cue;
use crate::narrate::{Lang, Line, say};
use crate::replay::Step;
use crate::trace::Action;

pub(super) struct NoRestore;

impl MazeScript for NoRestore {
    fn title(&self, lang: Lang) -> &'static str {
        lang.pick("Searching without restoring", "不恢复标记的搜索", "不還原標記的搜尋")
    }

    fn listing(&self, words: &MazeWords) -> Vec<Line> {
        let mut lines = super::all_routes::AllRoutes.listing(words);
        lines.retain(|line| !line.cues.contains(&Cue::Restore));
        lines
    }

    fn sentence(&self, words: &MazeWords, step: &Step) -> Option<String> {
        let (Action::Mark(value), None) = (step.event.action, step.route) else { return None };
        let at = step.event.at;
        Some(say!(
            words.lang,
            "Mark {at} with {value} for good, so that it is entered only once.",
            "把 {at} 永久标记为 {value}，每一格只走一次。",
            "把 {at} 永久標記為 {value}，每一格只走一次。"
        ))
    }
}
