//! Faults of a program whose search is right, but whose count or length is not.

use super::Inquiry;
use crate::record::blame::Wanted;
use crate::record::blame::charge::Charge;
use crate::record::blame::outline::{Kind, Piece, has};
use crate::text::counted;

/// What a line has to do with the number, and whether it does that in an unusual way.
type Role = (&'static str, bool);

impl Inquiry<'_> {
    pub(super) fn wrong_number(&self, number: i64) -> Charge {
        let (source, counts) = (self.source, self.task.wanted == Wanted::Every);
        let story = match self.task.shortest {
            Some(_) if counts => {
                let times = counted(self.conduct.arrivals.len() as u64, "time");
                format!("The search reaches the goal {times}, but the program prints {number}.")
            }
            Some(cells) => {
                let moves = counted(cells as u64 - 1, "move");
                format!("The goal is {moves} away and is reached, but the program prints {number}.")
            }
            None => format!("The search rightly finds no route, but the program prints {number}."),
        };
        let mut names = self.results();
        if !counts {
            names.extend(source.all(adds_a_number).iter().filter_map(|piece| piece.changes()));
        }
        let inside = source.all(|piece| !source.counts_a_loop(piece)).into_iter();
        let inside = inside.filter_map(|piece| Some((piece, self.role(piece, &names, counts)?)));
        let beginnings = source.settings(&names).into_iter().map(|piece| {
            let is_odd = match counts {
                true => has!(piece.text, r"=\s*\[?-?[1-9]"),
                false => has!(piece.text, r"\]\s*=\s*[1-9]$|^\w+\s*=\s*0$|:\s*1\}"),
            };
            (piece, ("The number begins here.", is_odd))
        });
        let calls = source.first_calls().into_iter().filter(|_| !counts);
        let calls =
            calls.map(|it| (it, ("The length begins here.", has!(it.text, r",\s*[1-9]\)"))));
        let prints = source.anywhere(|piece| {
            piece.prints()
                && (names.iter().any(|name| piece.mentions(name))
                    || has!(piece.text, r"\w\(.*\w\(|\w\s*[+-]\s*\d"))
        });
        let prints = prints.into_iter().map(|piece| {
            (piece, ("This line prints the number.", has!(piece.text, r"[\w\])]\s*[+-]\s*\d")))
        });
        // What stands for "no route", and a length that is in the queue from the first.
        let written = source.anywhere(|piece| match self.task.shortest {
            None => {
                (piece.kind == Kind::Return || piece.prints())
                    && !counts
                    && piece.packed().trim_end_matches([';', ')']).ends_with(&number.to_string())
            }
            Some(_) => {
                !counts && piece.changes().is_some() && has!(piece.text, r"\w,\s*\w+,\s*1[\])}]+$")
            }
        });
        let written = written.into_iter().map(|it| (it, ("Check the number on this line.", true)));
        let all = written.chain(inside).chain(beginnings).chain(calls).chain(prints);
        let mut lines = Vec::from_iter(all);
        lines.sort_by_key(|&(_, (_, is_odd))| !is_odd);
        let charge = Charge::lead().because(story);
        lines.into_iter().fold(charge, |charge, (piece, (part, _))| charge.on([piece], part))
    }

    /// Of a piece of the search. `names` are the variables that hold the number.
    fn role(&self, piece: &Piece, names: &[&str], counts: bool) -> Option<Role> {
        let (source, text) = (self.source, piece.packed());
        let is_result = piece.changes().is_some_and(|name| names.contains(&name));
        let gives_value = piece.kind == Kind::Return && has!(text, r"^return[^;]");
        let is_call = source.search.is_some_and(|search| piece.calls(search));
        Some(match source.is_at_goal(piece) {
            true if piece.kind == Kind::Test && names.iter().any(|name| piece.mentions(name)) => {
                let keeps_longest = has!(text, r"^\w*(step|len|dist|depth)\w*>");
                ("This test decides which number is kept.", keeps_longest)
            }
            true if is_result || gives_value || piece.prints() => {
                let is_plain = match counts {
                    true => has!(text, r"\+\+|\+=1$|\+1$|^return1;?$|append|add|push"),
                    false => !has!(text, r"[+-]\d|max\("),
                };
                ("This line notes the result at the goal.", !is_plain)
            }
            false if !counts && (adds_a_number(piece) || is_call) => {
                let adds_one = has!(text, r"\+1[,)}\]]*$|\+1,\w+\)$");
                ("This line works out the length so far. Check that a move adds 1.", !adds_one)
            }
            false if is_result => {
                let is_plain = piece.grows() || has!(text, r"=0$|min\(") || !counts;
                ("This line changes the result.", !is_plain)
            }
            false if counts && has!(text, r"^return[1-9]") && source.is_in_search(piece) => {
                ("This line counts a route, though it is not at the goal.", true)
            }
            _ => return None,
        })
    }
}

fn adds_a_number(piece: &Piece) -> bool {
    matches!(piece.kind, Kind::Assignment { .. } | Kind::Call { .. })
        && has!(piece.text, r"[\w\])]\s*\+\s*\d+\s*[,)}]?[^+-]*$")
}
