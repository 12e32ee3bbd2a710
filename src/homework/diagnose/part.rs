//! Further mazes, which tell apart the mistakes that the cases do not.

use anyhow::Result;

use super::predict::{Fit, Prediction};
use super::suspects::Suspect;
use super::{Lab, names};
use crate::homework::assignment::{drawn, standard_mazes};
use crate::homework::crash::Cause;
use crate::trace::Mistake;

const MAX_PARTING_RUNS: usize = 8;

/// On these, a missing mark and each unguarded edge show differently.
const SMALL: [&str; 7] = [". .", ". #", "...", ". . .", "..#", ".# #.", ".. #."];

/// A search that restores is lost for hours in these rooms, and one that does not is soon done.
/// Two lie off a corridor, to be searched after the route is found. The sealed one comes last, as
/// it takes the whole time limit from a program that stops at its first route.
const ROOMS: [&str; 3] = [
    "......... .#######. .......#. .......#. .......#. .......#. .......#. .......#. .......#.",
    "......... .#....... .#....... .#....... .#....... .#....... .#....... .######## .........",
    "......... ......... ......... ......... ......... ......... ......... ........# .......#.",
];

/// A search of a room this wide goes over 1,000 calls deep, which is Python's limit.
const DEEP_SIDE: usize = 48;

/// Runs the program on mazes where the remaining mistakes would show differently.
pub(super) fn part(lab: &mut Lab, suspects: &mut Vec<Suspect>) -> Result<()> {
    let terms = lab.terms;
    let ordinary =
        (2..5).flat_map(|seed| standard_mazes(terms, seed)).filter(|(_, hidden, _)| *hidden);
    let rooms = ROOMS.into_iter().map(|room| (drawn(room, terms), true));
    let mut runs = 0;
    let small = SMALL.into_iter().map(|picture| drawn(picture, terms));
    let ordinary = small.chain(ordinary.map(|(_, _, maze)| maze)).map(|maze| (maze, false));
    for (maze, is_room) in ordinary.chain(rooms) {
        if names(suspects).len() < 2 || !lab.is_open() {
            break;
        }
        if runs >= MAX_PARTING_RUNS && !is_room {
            continue;
        }
        let Some(question) = lab.pose(maze) else { continue };
        let predictions: Vec<_> =
            suspects.iter().map(|suspect| suspect.predict(lab, &question, is_room)).collect();
        let differs = |other: &Prediction| match is_room {
            true => other.is_endless() != predictions[0].is_endless(),
            false => *other != predictions[0],
        };
        if !predictions.iter().any(differs) {
            continue;
        }
        let Some(seen) = lab.try_on(&question)? else { break };
        runs += 1;
        let mut fits = suspects.clone().into_iter().zip(predictions).map(
            |(suspect, prediction)| match is_room {
                true => prediction.is_endless() == (seen.cause == Some(Cause::Endless)),
                false => suspect.fit(lab, &prediction, &question, &seen) != Fit::Contradicts,
            },
        );
        suspects.retain(|_| fits.next().unwrap_or(false));
    }
    part_by_depth(lab, suspects)
}

/// A search that never restores finds one route and ends, whether or not it stops there. But Python
/// runs out of stack in a large room. Of two mirrored mazes, a search that stops at the goal takes
/// the corridor and skips the room in one, and a search that goes on enters the room in both.
fn part_by_depth(lab: &mut Lab, suspects: &mut Vec<Suspect>) -> Result<()> {
    if names(suspects) != [Mistake::ForgotRestore, Mistake::StopsAtFirst] {
        return Ok(());
    }
    let mut overflows = [false; 2];
    for (is_mirrored, overflowed) in [false, true].into_iter().zip(&mut overflows) {
        let maze = drawn(&room_off_a_corridor(is_mirrored), lab.terms);
        let Some(question) = lab.pose(maze) else { return Ok(()) };
        let Some(seen) = lab.try_on(&question)? else { return Ok(()) };
        *overflowed = seen.cause == Some(Cause::Recursion);
    }
    let mistake = match overflows {
        [true, true] => Mistake::ForgotRestore,
        [true, false] | [false, true] => Mistake::StopsAtFirst,
        [false, false] => return Ok(()),
    };
    suspects.retain(|suspect| suspect.mistake() == mistake);
    Ok(())
}

/// The corridor runs along the top and the right; mirrored, down the left and along the bottom.
fn room_off_a_corridor(is_mirrored: bool) -> String {
    let last = DEEP_SIDE - 1;
    let symbol = |row, col| {
        let (row, col) = if is_mirrored { (col, row) } else { (row, col) };
        let is_wall = row == 1 && (1..last).contains(&col) || col == last - 1 && row > 0;
        if is_wall { '#' } else { '.' }
    };
    let row = |row| (0..DEEP_SIDE).map(|col| symbol(row, col)).collect::<String>();
    (0..DEEP_SIDE).map(row).collect::<Vec<_>>().join(" ")
}
