//! The words of `first-route`.

use super::maze::{MazeScript, MazeWords};
use crate::narrate::listing::{Cue, line};
use crate::narrate::{Lang, Line, say};
use crate::replay::Step;
use crate::trace::Action;

pub(super) struct FirstRoute;

impl MazeScript for FirstRoute {
    fn title(&self, lang: Lang) -> &'static str {
        lang.pick("Backtracking to the first route", "用回溯法找第一条路线", "用回溯法找第一條路徑")
    }

    fn listing(&self, words: &MazeWords) -> Vec<Line> {
        let mut lines = vec![
            line(0, "search(cell):", &[Cue::Enter]),
            words.goal_test(1),
            line(2, "maze[cell] = 2", &[Cue::MarkGoal]),
            words.report(2),
            line(2, "found = true; return", &[Cue::LeaveGoal]),
        ];
        lines.extend(words.direction_loop(1));
        lines.extend([
            line(3, "maze[cell] = 2", &[Cue::Mark]),
            line(3, "search(next)", &[]),
            line(3, "if found: return", &[Cue::LeaveFound]),
            line(3, "maze[cell] = 0", &[Cue::Restore]),
            line(1, "return", &[Cue::Leave]),
        ]);
        lines
    }

    fn sentence(&self, words: &MazeWords, step: &Step) -> Option<String> {
        let (lang, at) = (words.lang, step.event.at);
        Some(match step.event.action {
            Action::Mark(_) if step.route.is_some() => return None,
            Action::Mark(value) if words.is_goal(at) => say!(
                lang,
                "Mark {at} with {value}: it is the route's last cell.",
                "把 {at} 标记为 {value}，它是路线的最后一格。",
                "把 {at} 標記為 {value}，它是路徑的最後一格。"
            ),
            Action::Mark(value) => say!(
                lang,
                "Mark {at} with {value} before moving on from it.",
                "离开 {at} 之前，先把它标记为 {value}。",
                "離開 {at} 之前，先把它標記為 {value}。"
            ),
            Action::Restore(value) => say!(
                lang,
                "That way failed, so {at} goes back to {value}.",
                "这个方向走不通，把 {at} 恢复为 {value}。",
                "這個方向走不通，把 {at} 還原為 {value}。"
            ),
            Action::Leave if step.fruitful => say!(
                lang,
                "The route is found, so search{at} returns and keeps its mark.",
                "路线已经找到，search{at} 直接返回，保留标记。",
                "路徑已經找到，search{at} 直接返回，保留標記。"
            ),
            _ => return None,
        })
    }
}
