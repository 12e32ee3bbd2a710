//! The words of `all-routes`.

use super::maze::{MazeScript, MazeWords};
use crate::narrate::listing::{Cue, line};
use crate::narrate::{Lang, Line};

pub(super) struct AllRoutes;

impl MazeScript for AllRoutes {
    fn title(&self, lang: Lang) -> &'static str {
        lang.pick("Backtracking through a maze", "用回溯法走迷宫", "用回溯法走迷宮")
    }

    fn listing(&self, words: &MazeWords) -> Vec<Line> {
        let mut lines = vec![
            line(0, "search(cell):", &[Cue::Enter]),
            line(1, "maze[cell] = 'Y'", &[Cue::Mark]),
            words.goal_test(1),
            words.report(2),
            line(2, "return", &[Cue::LeaveGoal]),
        ];
        lines.extend(words.direction_loop(1));
        lines.extend([
            line(3, "search(next)", &[]),
            line(3, "maze[next] = '1'", &[Cue::Restore]),
            line(1, "return", &[Cue::Leave]),
        ]);
        lines
    }
}
