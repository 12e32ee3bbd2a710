//! Every sentence about a puzzle is true of the choices that stand, in each language.

use std::collections::BTreeSet;

use proptest::prelude::*;
use regex::Regex;
use serde_json::Value;

use crate::support::{Desk, seeded};

/// A place, and the number that is written there.
type Choice = (Vec<i64>, i64);

/// A wording, and whether it holds, given the numbers that follow it in its sentence.
type Claim<'c> = (&'c str, &'c dyn Fn(&Step, &[i64]) -> bool);

struct Step {
    at: Vec<i64>,
    value: i64,
    /// The choices that stood before it.
    chosen: Vec<Choice>,
}

impl Step {
    fn sum(&self) -> i64 {
        self.chosen.iter().map(|(_, value)| value).sum()
    }

    fn holds(&self, at: &[i64], value: i64) -> bool {
        self.chosen.contains(&(at.to_vec(), value))
    }

    fn is_taken(&self, at: &[i64]) -> bool {
        self.chosen.iter().any(|(place, _)| place == at)
    }
}

/// Checks each sentence, and says how many of the wordings it met.
fn check(puzzle: &str, claims: &[Claim]) -> usize {
    let (desk, number) = (Desk::new(), Regex::new(r"-?\d+").unwrap());
    let numbers = |text: &str| -> Vec<i64> {
        number.find_iter(text).map(|found| found.as_str().parse().unwrap()).collect()
    };
    let inspect = |option: &str| {
        let command = format!("inspect --steps ..600 {option} --puzzle {puzzle}");
        desk.ok(&Vec::from_iter(command.split(' ')))
    };
    let events: Vec<Value> = serde_json::from_str(&inspect("--json")).unwrap();
    let logs = ["en", "zh-Hans", "zh-Hant"].map(|lang| inspect(&format!("--lang={lang}")));
    let mut logs = logs.each_ref().map(|log| log.lines());
    let (mut chosen, mut met) = (Vec::<Choice>::new(), BTreeSet::new());
    for event in events {
        let [english, others @ ..] = logs.each_mut().map(|log| log.next().unwrap());
        let at: Vec<i64> = serde_json::from_value(event["at"].clone()).unwrap();
        let value = event["value"].as_str().and_then(|text| text.parse().ok()).unwrap_or(0);
        let step = Step { at, value, chosen: chosen.clone() };
        for (wording, holds) in claims {
            if let Some((_, rest)) = english.split_once(wording) {
                assert!(holds(&step, &numbers(rest)), "{puzzle}: {english}");
                met.insert(*wording);
            }
        }
        for other in others {
            let [one, two] = [english, other].map(|line| BTreeSet::from_iter(numbers(line)));
            assert_eq!(one, two, "{english}\n{other}");
        }
        match event["event"].as_str().unwrap() {
            "mark" => chosen.push((step.at, step.value)),
            "restore" => drop(chosen.pop()),
            _ => {}
        }
    }
    met.len()
}

fn check_all(puzzle: &str, claims: &[Claim]) {
    assert_eq!(check(puzzle, claims), claims.len(), "a wording has changed");
}

#[test]
fn a_queen_is_attacked_where_it_is_said_to_be() {
    let attacks =
        |one: &[i64], two: &[i64]| [0, (one[0] - two[0]).abs()].contains(&(one[1] - two[1]).abs());
    let is_attacked =
        |step: &Step, at: &[i64]| step.chosen.iter().any(|(queen, _)| attacks(queen, at));
    check_all(
        "queens --size 5",
        &[
            ("no queen attacks", &|step, _| !is_attacked(step, &step.at)),
            ("the queen at", &|step, queen| step.is_taken(queen) && attacks(queen, &step.at)),
            ("along the column", &|step, _| step.chosen.iter().any(|it| it.0[1] == step.at[1])),
            ("is attacked", &|step, _| (0..5).all(|col| is_attacked(step, &[step.at[0], col]))),
            ("Every row has", &|step, _| step.chosen.len() == 5),
        ],
    );
}

#[test]
fn the_knight_has_been_where_it_is_said_to_have_been() {
    let is_stuck = |step: &Step, _: &[i64]| {
        let (from, _) = step.chosen.last().unwrap();
        let squares = (0..16).map(|square| [square / 4, square % 4]);
        let mut in_reach = squares.filter(|to| ((to[0] - from[0]) * (to[1] - from[1])).abs() == 2);
        in_reach.all(|to| step.is_taken(&to))
    };
    check_all(
        "knight --size 4",
        &[
            ("has not been there", &|step, _| !step.is_taken(&step.at)),
            ("has been there", &|step, _| step.is_taken(&step.at)),
            ("), square", &|step, number| number[0] == step.chosen.len() as i64 + 1),
            ("No unvisited square", &is_stuck),
        ],
    );
}

#[test]
fn a_digit_clashes_with_what_is_said_to_stand_in_its_way() {
    let clues = ["..2.", "12..", ".14.", ".4.3"];
    let is_clue = |at: &[i64], digit: i64| {
        clues[at[0] as usize].as_bytes()[at[1] as usize] == b'0' + digit as u8
    };
    let sees = |one: &[i64], two: &[i64]| {
        one[0] == two[0] || one[1] == two[1] || (0..2).all(|axis| one[axis] / 2 == two[axis] / 2)
    };
    let fits = |step: &Step, digit: i64| {
        let mut seen = (0..16).map(|cell| [cell / 4, cell % 4]).filter(|at| sees(at, &step.at));
        !seen.any(|at| is_clue(&at, digit) || step.holds(&at, digit))
    };
    let clashes = |step: &Step, said: &[i64]| said[0] == step.value && sees(&said[1..], &step.at);
    check_all(
        "sudoku",
        &[
            ("the clue", &|step, said| is_clue(&said[1..], said[0]) && clashes(step, said)),
            ("earlier choice", &|step, said| {
                step.holds(&said[1..], said[0]) && clashes(step, said)
            }),
            ("box have no", &|step, said| said[0] == step.value && fits(step, step.value)),
            ("No digit fits", &|step, _| !(1..=4).any(|digit| fits(step, digit))),
        ],
    );
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn what_is_said_of_items_is_true(
        items in prop::collection::vec(-3..7_i64, 1..=4),
        target in -3..12_i64,
    ) {
        let list = Vec::from_iter(items.iter().map(i64::to_string)).join(",");
        let is_free = |step: &Step| {
            let used = step.chosen.iter().filter(|(_, item)| *item == step.value).count();
            used < items.iter().filter(|&&item| item == step.value).count()
        };
        let met = check(&format!("permutations --items {list}"), &[
            ("still free", &|step, _| is_free(step)),
            ("used at position", &|step, at| !is_free(step) && step.holds(at, step.value)),
            ("every position is filled", &|step, _| step.chosen.len() == items.len()),
        ]);
        prop_assert!(met >= 2);
        let met = check(&format!("subset-sum --items {list} --target {target}"), &[
            ("would be", &|step, said| said[0] == step.sum() + step.value),
            ("add up to", &|step, said| said[0] == step.sum()),
            ("this is solution", &|step, _| step.sum() == target),
            ("stay over", &|step, _| step.sum() + step.value > target),
            ("cannot lift", &|step, _| step.sum() + step.value < target),
        ]);
        prop_assert!(met >= 2);
    }
}
