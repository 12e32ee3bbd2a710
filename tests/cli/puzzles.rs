//! Queens, Sudoku, colouring and combinations, against known counts and checks written here.

use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::{Desk, fixture, seeded};

fn count(desk: &Desk, args: &[&str]) -> u64 {
    desk.ok(&[&["solve", "--count", "--puzzle"], args].concat()).trim().parse().unwrap()
}

/// Each solution as its choices: the numbers of the place, and the value.
fn solutions(desk: &Desk, args: &[&str]) -> Vec<Vec<(Vec<usize>, String)>> {
    let printed = desk.run(&[&["solve", "--json", "--puzzle"], args].concat()).json();
    let choice = |choice: &Value| {
        let value = choice["value"].as_str().unwrap().to_owned();
        (serde_json::from_value(choice["at"].clone()).unwrap(), value)
    };
    let routes = printed["routes"].as_array().unwrap().iter();
    routes.map(|route| route.as_array().unwrap().iter().map(choice).collect()).collect()
}

fn numbers(solution: &[(Vec<usize>, String)]) -> Vec<usize> {
    solution.iter().map(|(_, value)| value.parse().unwrap()).collect()
}

fn are_peers(side: usize, one: usize, other: usize) -> bool {
    let box_of = |cell: usize| (cell / side / side.isqrt(), cell % side / side.isqrt());
    one / side == other / side || one % side == other % side || box_of(one) == box_of(other)
}

#[test]
fn queens_have_the_known_numbers_of_solutions() {
    let counts = ["1", "2", "3", "4", "6", "8", "10"]
        .map(|size| count(&Desk::new(), &["queens", "--size", size]));
    assert_eq!(counts, [1, 0, 0, 2, 4, 92, 724]);
}

#[test]
fn no_two_of_eight_queens_attack_each_other() {
    let mut all = solutions(&Desk::new(), &["queens", "--size", "8"]);
    for solution in &all {
        assert_eq!(solution.len(), 8);
        for (index, (one, _)) in solution.iter().enumerate() {
            for (other, _) in &solution[..index] {
                let (down, across) = (one[0].abs_diff(other[0]), one[1].abs_diff(other[1]));
                assert!(down != 0 && across != 0 && down != across, "{solution:?}");
            }
        }
    }
    all.sort();
    all.dedup();
    assert_eq!(all.len(), 92);
}

#[test]
fn each_puzzle_prints_its_solutions_in_its_own_way() {
    let solve = |args: &[&str]| Desk::new().ok(&[&["solve", "--puzzle"], args].concat());
    assert_eq!(
        solve(&["queens"]),
        ". Q . .\n. . . Q\nQ . . .\n. . Q .\n\n. . Q .\nQ . . .\n. . . Q\n. Q . .\n"
    );
    assert_eq!(solve(&["sudoku"]), "4 3 2 1\n1 2 3 4\n3 1 4 2\n2 4 1 3\n");
    assert_eq!(solve(&["coloring", "--max-routes", "1"]), "A=1 B=2 C=3 D=3 E=1\n");
    assert_eq!(solve(&["combinations"]), "1 2\n1 3\n1 4\n2 3\n2 4\n3 4\n");
}

#[test]
fn an_empty_4x4_sudoku_has_288_solutions() {
    assert_eq!(count(Desk::new().write("empty", ".".repeat(16)), &["sudoku", "empty"]), 288);
}

#[test]
fn a_solved_sudoku_keeps_its_clues_and_repeats_no_digit() {
    let path = fixture("puzzles/sudoku.txt");
    let cells = |text: &str| -> Vec<u8> {
        text.bytes().filter(|&byte| byte == b'.' || byte.is_ascii_digit()).collect()
    };
    let clues = cells(&std::fs::read_to_string(&path).unwrap());
    let solved = cells(&Desk::new().ok(&["solve", "--puzzle", "sudoku", &path]));
    assert_eq!(solved.len(), 81);
    for cell in 0..81 {
        assert!((b'1'..=b'9').contains(&solved[cell]));
        assert!(clues[cell] == b'.' || clues[cell] == solved[cell]);
        assert!((0..cell).all(|other| !are_peers(9, cell, other) || solved[other] != solved[cell]));
    }
}

#[test]
fn the_petersen_graph_has_120_colourings_with_3_colours_and_none_with_2() {
    let path = fixture("puzzles/petersen.txt");
    let counts = ["2", "3", "4"].map(|k| count(&Desk::new(), &["coloring", &path, "--colors", k]));
    assert_eq!(counts, [0, 120, 12960]);
}

#[test]
fn combinations_are_the_subsets_of_that_size_in_order() {
    for (size, choose) in [(1_usize, 1), (5, 1), (6, 3), (7, 7), (12, 5)] {
        let mut subsets: Vec<Vec<usize>> = (0_u32..1 << size)
            .filter(|bits| bits.count_ones() == choose)
            .map(|bits| (1..=size).filter(|item| bits >> (item - 1) & 1 == 1).collect())
            .collect();
        subsets.sort();
        let (size, choose) = (size.to_string(), choose.to_string());
        let all = solutions(&Desk::new(), &["combinations", "--size", &size, "--choose", &choose]);
        assert_eq!(all.iter().map(|solution| numbers(solution)).collect::<Vec<_>>(), subsets);
    }
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn colourings_are_those_that_brute_force_finds(
        joined in prop::collection::vec(any::<bool>(), 15),
        colors in 1_usize..4,
    ) {
        let pairs = (0..6).flat_map(|high| (0..high).map(move |low| (low, high)));
        let edges: Vec<_> = pairs.zip(joined).filter_map(|(pair, is)| is.then_some(pair)).collect();
        let mut file = "a\nb\nc\nd\ne\nf\n".to_owned();
        for &(low, high) in &edges {
            file += &format!("{} {}\n", &"abcdef"[low..=low], &"abcdef"[high..=high]);
        }
        let expected: Vec<Vec<usize>> = (0..colors.pow(6))
            .map(|code| (0..6).rev().map(|place| code / colors.pow(place) % colors + 1).collect())
            .filter(|color: &Vec<usize>| edges.iter().all(|&(low, high)| color[low] != color[high]))
            .collect();
        let args = ["coloring", "graph", "--colors", &colors.to_string()];
        let all = solutions(Desk::new().write("graph", file), &args);
        prop_assert_eq!(all.iter().map(|solution| numbers(solution)).collect::<Vec<_>>(), expected);
    }

    #[test]
    fn sudoku_solutions_are_those_that_brute_force_finds(
        blanks in prop::sample::subsequence((0..16).collect::<Vec<usize>>(), 0..8),
    ) {
        let mut grid = *b"1234341221434321";
        blanks.iter().for_each(|&cell| grid[cell] = b'0');
        let fills = (0..4_usize.pow(blanks.len() as u32)).filter(|code| {
            let mut grid = grid;
            for (index, &cell) in blanks.iter().enumerate() {
                grid[cell] = b'1' + (code >> (2 * index) & 3) as u8;
            }
            (0..16).all(|one| (0..one).all(|two| grid[one] != grid[two] || !are_peers(4, one, two)))
        });
        let found = count(Desk::new().write("grid", grid), &["sudoku", "grid"]);
        prop_assert_eq!(found, fills.count() as u64);
    }
}

#[test]
fn a_refused_try_names_what_it_conflicts_with_and_why() {
    let log = |args: &[&str]| Desk::new().ok(&[&["inspect", "--puzzle"], args].concat());
    let australia = fixture("puzzles/australia.csv");
    for (args, sentence) in [
        (&["queens"][..], "Try (1,0): the queen at (0,0) attacks it along the column."),
        (&["queens"], "Try (1,1): the queen at (0,0) attacks it along the diagonal."),
        (&["sudoku"], "Try 1 at (0,1): the clue 1 at (1,0) is in the same box."),
        (&["sudoku"], "Try 3 at (0,1): the earlier choice 3 at (0,0) is in the same row."),
        (&["coloring", &australia], "for Northern Territory: its neighbour Western Australia has"),
        (&["coloring", "--lang", "zh-Hant"], "為 B 嘗試顏色 1：鄰點 A 已經用了它。"),
        (&["combinations"], "Try 1: it is not larger than pick[0]"),
    ] {
        assert!(log(args).contains(sentence), "{sentence}");
    }
    let events: Value = serde_json::from_str(&log(&["queens", "--json"])).unwrap();
    let expected = json!({"step": 5, "depth": 1, "event": "try_move", "at": [1, 0], "value": "Q",
        "verdict": "conflict", "with": [0, 0]});
    assert_eq!(events[4], expected);
}

#[test]
fn every_example_backtracks_fits_a_slide_and_reads_back_from_its_trace() {
    for puzzle in ["queens", "sudoku", "coloring", "combinations"] {
        let desk = Desk::new();
        desk.ok(&["trace", "--puzzle", puzzle, "-o", "trace.json"]);
        let summary = desk.run(&["inspect", "trace.json", "--summary", "--json"]).json();
        assert!(summary["dead_ends"].as_u64() > Some(0) && summary["steps"].as_u64() < Some(300));
        assert_eq!(summary["illegal"], 0);
        for lang in ["en", "zh-Hans", "zh-Hant"] {
            let log = desk.ok(&["inspect", "trace.json", "--lang", lang]);
            assert_eq!(log, desk.ok(&["inspect", "--puzzle", puzzle, "--lang", lang]));
            assert!(log.lines().all(|line| line.is_ascii() == (lang == "en")), "{log}");
        }
        let step = desk.run(&["inspect", "trace.json", "--step", "2", "--json"]).json();
        let listing: Vec<String> = serde_json::from_value(step["listing"].clone()).unwrap();
        assert!(listing.len() <= 12 && listing.iter().all(|line| line.len() <= 32), "{listing:?}");
    }
}

#[test]
fn a_mark_that_breaks_the_rules_is_flagged() {
    let desk = Desk::new();
    let trace = desk.ok(&["trace", "--puzzle", "sudoku"]);
    let wrong =
        trace.replace(r#""mark","at":[0,0],"value":"3""#, r#""mark","at":[0,0],"value":"2""#);
    let flagged = desk.pipe(wrong, &["inspect", "-", "--only", "illegal", "--json"]).json();
    assert_eq!((&flagged[0]["step"], &flagged[0]["illegal"]), (&json!(5), &json!("conflict")));
}

#[test]
fn sizes_past_the_limits_and_options_of_another_puzzle_are_refused() {
    let desk = Desk::new();
    let chain: String = (0..24).map(|vertex| format!("v{vertex} v{}\n", vertex + 1)).collect();
    desk.write("chain", chain);
    for (args, phrase) in [
        (&["queens", "--size", "21"][..], "from 1 to 20"),
        (&["queens", "--size", "0"], "from 1 to 20"),
        (&["combinations", "--size", "21"], "from 1 to 20"),
        (&["combinations", "--size", "3", "--choose", "4"], "cannot choose 4 of 3"),
        (&["coloring", "--colors", "0"], "1 to 12 colours"),
        (&["coloring", "chain"], "line 24: the graph passes the limit of 24 vertices"),
        (&["queens", "chain"], "queens reads no file"),
        (&["sudoku", "--size", "9"], "sudoku takes no --size"),
        (&["queens", "--colors", "3"], "queens takes no --colors"),
        (&["queens", "-a", "bfs"], "cannot be used with"),
        (&["queens", "--format", "moves"], "is for mazes"),
    ] {
        desk.refuses(&[&["solve", "--puzzle"], args].concat(), &[phrase]);
    }
}
