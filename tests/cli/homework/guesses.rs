//! An output that cannot be read with confidence is never called wrong.

use std::fs;

use proptest::prelude::*;

use super::answers::{RING, ROOM, SEALED, expect, judge};
use super::{check, mistakes};
use crate::support::{Desk, fixture, seeded};

#[test]
fn a_log_of_the_search_is_no_part_of_the_answer() {
    let log = "So far: D\nSo far: DD\nSo far: DDR\nSo far: DDRR\n";
    let visits = "Visit (0,0)\nVisit (0,1)\nVisit (1,0)\nVisit (2,0)\nVisit (2,1)\nVisit (2,2)\n";
    let film = "Y 1 1\n1 0 1\n1 1 1\n\nY 1 1\nY 0 1\n1 1 1\n\n";
    expect(
        RING,
        "any",
        &[
            (&format!("{log}Found:\nDDRR"), 0, ""),
            (&format!("{visits}Route: (0,0) (1,0) (2,0) (2,1) (2,2)"), 0, ""),
            (&format!("{visits}Y 1 1\nY 0 1\nY Y Y"), 0, ""),
            (&format!("{film}Result\nY 1 1\nY 0 1\nY Y Y"), 0, ""),
            ("(0,0) (1,0) (2,0) (2,1) (2,2)\nDead ends: (0,1) (0,2) (1,2)", 0, ""),
            (log, 3, "log"),
            (&format!("{film}Y 1 1\nY 0 1\nY Y Y"), 3, "log"),
            // What follows each route does not part the first from the others.
            ("DRDR\nLength 4\nDDRR\nLength 4", 1, "wall"),
        ],
    );
    expect(SEALED, "any", &[("So far: D\nSo far: R\nNo route", 0, "")]);
    expect(ROOM, "shortest", &[("DDRURD\nDDRR", 3, "log"), ("DDRR\nDDRURD", 1, "")]);
}

#[test]
fn letters_of_a_programs_own_are_read_but_the_usual_ones_keep_their_meaning() {
    let maze = "S#...\n.#.#.\n...#G\n";
    expect(
        maze,
        "all",
        &[
            ("ddrrttrrdd", 0, ""),
            ("UURROORRUU", 0, ""),
            ("vv>>^^>>vv", 0, ""),
            ("RRDDLLDDRR", 1, "wall"),
            ("rrddttddrr", 3, ""),
        ],
    );
}

#[test]
fn an_unknown_notation_is_undecided() {
    expect(
        RING,
        "any",
        &[
            ("2 2 3 3", 3, ""),
            ("down down over right", 3, ""),
            ("0 3 6 7 8", 3, ""),
            ("1 1 1\n1 0 1\n1 1 1\nA1 A2 A3 B3 C3", 3, ""),
        ],
    );
}

#[test]
#[ignore = "needs Python"]
fn a_correct_program_passes_in_its_own_manner() {
    let source = fs::read_to_string(fixture("programs/correct/moves.py")).unwrap();
    let print = r#"print("\n".join(sorted(found)) if found else -1)"#;
    let run = |new: &str| {
        let (code, report) =
            check(Desk::new().write("a.py", source.replace(print, new)), &["a.py"]);
        (code, mistakes(&report).len())
    };
    let manners = [
        print.replace("sorted(found)", "it.replace('U', 'T').lower() for it in found"),
        format!("print('maze =', maze)\n{print}\nprint('Dead ends found:', rows - 1)"),
        format!(
            "for it in found[:1]:\n for n in range(len(it)): print('So far:', it[:n])\n\
             print('All:')\n{print}"
        ),
    ];
    for manner in manners {
        assert_eq!(run(&manner), (0, 0), "{manner}");
    }
    // Moves as digits, with an empty line for the maze of one cell.
    assert_eq!(
        run(&print.replace(
            "sorted(found)",
            "it.translate(str.maketrans('ULDR', '5678')) for it in found"
        )),
        (3, 0)
    );
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn no_text_is_a_route_through_a_sealed_maze(
        text in "([0-2Y*#DRUL,:()\\[\\]→墙]|\n| |down|Path ){1,60}"
    ) {
        let (code, reason) = judge(SEALED, &text, &["--require", "any"]);
        prop_assert!(code == 1 || code == 3 || reason == "there is no route", "{}", reason);
    }
}
