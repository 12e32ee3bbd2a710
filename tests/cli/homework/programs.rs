//! Students' programs: the correct ones in `fixtures/programs`, and each with one line gone wrong.

use std::fs;

use super::{check, mistakes};
use crate::support::{Desk, fixture};

/// The text to replace, what replaces it, and the mistake that this makes; none for a correct program.
type Change<'c> = (&'c str, &'c str, &'c str);

const AS_IT_IS: Change = ("", "", "");

#[track_caller]
fn expect(program: &str, options: &[&str], changes: &[Change]) {
    let source = fs::read_to_string(fixture(&format!("programs/{program}"))).unwrap();
    let name = program.rsplit('/').next().unwrap();
    for &(old, new, mistake) in changes {
        assert!(source.contains(old), "{old}");
        let desk = Desk::new();
        desk.write(name, source.replacen(old, new, 1));
        let (code, report) = check(&desk, &[&[name], options].concat());
        let verdict = (code, mistakes(&report).join(" "));
        assert_eq!(
            verdict,
            (i32::from(!mistake.is_empty()), mistake.to_owned()),
            "{old} -> {new}: {report:#}"
        );
    }
}

#[test]
#[ignore = "needs gcc"]
fn c_programs_that_print_grids() {
    let bounds = "row < 0 || row >= rows || col < 0 || col >= cols";
    expect(
        "correct/grids.c",
        &[],
        &[
            AS_IT_IS,
            ("puts(\"No route.\");", "return puts(\"No route.\"), 1;", ""),
            ("maze[row][col] = '1';", "", "forgot-restore"),
            ("show();", "show(); return;", "forgot-restore"),
            ("maze[row][col] = 'Y';", "", "forgot-mark"),
            (bounds, "0", "no-bounds-check"),
            (bounds, "row < 0 || row >= cols || col < 0 || col >= rows", "rows-cols-swapped"),
            ("&rows, &cols", "&cols, &rows", "rows-cols-swapped"),
            ("way < 4", "way < 3", "missing-direction"),
            ("way < 4", "way < 4 && !routes", "stops-at-first"),
        ],
    );
    expect("wrong/first_direction_only.c", &[], &[("", "", "first-direction-only")]);
}

#[test]
#[ignore = "needs gcc"]
fn c_programs_that_find_a_first_route() {
    expect(
        "correct/blocks.c",
        &["-a", "first-route"],
        &[
            AS_IT_IS,
            ("cell[y][x] = OPEN;", "", "forgot-restore"),
            ("cell[y][x] = ROUTE;", "", "forgot-mark"),
            (" || escape(y, x - 1)", "", "missing-direction"),
            (
                "draw(\"迷宮:\");",
                "for (int i = 0; i < 1024; i++) cell[i / 32][i % 32] ^= 1;",
                "walls-inverted",
            ),
        ],
    );
}

#[test]
#[ignore = "needs Python"]
fn python_programs_that_print_every_route() {
    expect(
        "correct/moves.py",
        &[],
        &[
            AS_IT_IS,
            ("seen[row][col] = True", "pass", "forgot-mark"),
            ("0 <= row < rows and 0 <= col < cols", "row < rows and col < cols", "no-bounds-check"),
            ("rows, cols = map", "cols, rows = map", "rows-cols-swapped"),
        ],
    );
    expect("correct/matrix.py", &[], &[AS_IT_IS]);
    expect("wrong/forgot_restore.py", &[], &[("", "", "forgot-restore")]);
}

#[test]
#[ignore = "needs Python"]
fn python_programs_that_find_a_shortest_route() {
    expect(
        "correct/shortest.py",
        &["-a", "bfs"],
        &[
            AS_IT_IS,
            ("popleft", "pop", "not-shortest"),
            ("0 <= r < rows and 0 <= c < cols", "r < rows and c < cols", "no-bounds-check"),
        ],
    );
}

#[test]
#[ignore = "needs Java"]
fn java_programs() {
    expect("correct/Cells.java", &[], &[AS_IT_IS]);
    expect("wrong/NoBoundsCheck.java", &[], &[("", "", "no-bounds-check")]);
}

#[test]
#[ignore = "needs Python"]
fn a_program_is_run_again_until_its_own_maze_has_a_route() {
    // Three runs in four print a sealed maze; the answer to the other is what counts.
    let program = |route: &str| {
        format!(
            "import random\nif random.random() < 0.75: print('1 0\\n0 1\\nNo route')\n\
             else: print('1 1\\n0 1\\nRoute: {route}')"
        )
    };
    let desk = Desk::new();
    desk.write("right.py", program("RD")).write("wrong.py", program("DR"));
    assert_eq!(check(&desk, &["right.py", "--own-maze"]).0, 0);
    assert_eq!(check(&desk, &["wrong.py", "--own-maze"]).0, 1);
}
