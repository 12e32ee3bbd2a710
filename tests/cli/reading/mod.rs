//! Maze files of every shape give the right maze, or a message that names the cause.

mod pictures;
mod programs;
mod refusals;
mod saving;
mod tables;

use crate::support::{Desk, Outcome, fixture};

/// The maze of every file in `fixtures/dialects/`.
const FRAMED: &str = "#########/#S..#...#/###.#.#.#/#...#.#.#/#.###.#.#/#.....#G#/#########";
/// The maze of most files that are written out in these tests.
const SMALL: &str = "S#../...#/#..G";

fn trace(content: &[u8], flags: &[&str]) -> Outcome {
    let desk = Desk::new();
    desk.write("maze", content).run(&[&["trace", "maze", "--max-steps", "1"], flags].concat())
}

/// The maze as the program read it, in `# . S G` with `/` between rows, or else its message.
pub fn maze_in(content: impl AsRef<[u8]>, flags: &[&str]) -> Result<String, String> {
    let outcome = trace(content.as_ref(), flags);
    if outcome.code == 2 {
        assert_eq!((outcome.stdout.as_str(), outcome.stderr.lines().count()), ("", 1));
        return Err(outcome.stderr);
    }
    let problem = &outcome.json()["problem"];
    let wall = problem["wall"].as_str().unwrap();
    let rows = problem["grid"].as_array().unwrap().iter().map(|row| row.as_str().unwrap());
    let mut rows: Vec<Vec<char>> = rows
        .map(|row| row.chars().map(|cell| if wall.contains(cell) { '#' } else { '.' }).collect())
        .collect();
    for (name, marker) in [("start", 'S'), ("goal", 'G')] {
        let [row, col] = [0, 1].map(|axis| problem[name][axis].as_u64().unwrap() as usize);
        rows[row][col] = marker;
    }
    Ok(rows.iter().map(String::from_iter).collect::<Vec<_>>().join("/"))
}

/// Checks every case before it fails, so that one run shows them all.
#[track_caller]
fn all_read_as<T: AsRef<[u8]>>(expected: &str, flags: &[&str], files: &[T]) {
    let misread: Vec<String> = (files.iter().map(|file| (file, maze_in(file, flags))))
        .filter(|(_, maze)| maze.as_deref() != Ok(expected))
        .map(|(file, maze)| format!("{}\n=> {maze:?}", excerpt(file.as_ref())))
        .collect();
    assert!(misread.is_empty(), "expected {expected} from\n{}", misread.join("\n\n"));
}

/// Each case is a file, its flags, and a phrase of the message.
#[track_caller]
fn all_refused<T: AsRef<[u8]>>(cases: &[(T, &str, &str)]) {
    let mut wrong = Vec::new();
    for (file, flags, phrase) in cases {
        let maze = maze_in(file, &flags.split_whitespace().collect::<Vec<_>>());
        if !maze.as_ref().is_err_and(|message| message.contains(phrase)) {
            wrong.push(format!("{}\n=> {maze:?}, not {phrase:?}", excerpt(file.as_ref())));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
}

fn excerpt(file: &[u8]) -> String {
    let text = String::from_utf8_lossy(&file[..file.len().min(300)]);
    text.chars().filter(|&each| each == '\n' || !each.is_control()).collect()
}

/// `maze` with its wall, open, start and goal written as `cells`, and `separator` between them.
fn written(maze: &str, cells: [&str; 4], separator: &str) -> String {
    let row = |row: &str| {
        let row: Vec<&str> = row.chars().map(|cell| cells["#.SG".find(cell).unwrap()]).collect();
        row.join(separator) + "\n"
    };
    maze.split('/').map(row).collect()
}

fn dialect(name: &str) -> Vec<u8> {
    std::fs::read(fixture(&format!("dialects/{name}"))).unwrap()
}

#[test]
fn every_sample_dialect_holds_the_same_maze() {
    let files = std::fs::read_dir(fixture("dialects")).unwrap();
    let files: Vec<_> = files.map(|file| std::fs::read(file.unwrap().path()).unwrap()).collect();
    assert_eq!(files.len(), 10);
    all_read_as(FRAMED, &["-a", "first-route"], &files);
}

#[test]
fn one_line_says_how_the_file_was_read() {
    let desk = Desk::new();
    let outcome = desk.write("m.txt", "Week 5\n2 3\n1,0,1\n1,1,1\n").run(&["solve", "m.txt"]);
    assert_eq!(
        outcome.stderr.lines().next().unwrap(),
        "m.txt: read as a 2x3 table with commas; '0' is wall (both corners hold the other digit); \
         start (0,0) in the corner, goal (1,2) in the corner; dropped the size header on line 2, \
         1 line of text above"
    );
}

#[test]
fn a_goal_on_a_wall_is_a_warning_and_no_route() {
    let outcome = Desk::new().pipe("1 1\n1 0\n", &["solve", "-", "--wall", "0", "--count"]);
    assert_eq!((outcome.code, outcome.stdout.as_str()), (0, "0\n"));
    assert!(outcome.stderr.contains("the goal (1,1) in the corner is a wall"), "{outcome:?}");
}

#[test]
fn padding_that_breaks_a_frame_is_a_warning() {
    let said = |maze| trace(maze, &[]).stderr;
    assert!(
        said(b"#####\n#S  #\n#    #\n#  G#\n#####")
            .contains("line 3 does not end where the frame does")
    );
    assert!(!said(b"#####\n#S  #\n#\n#  G#\n#####").contains("frame"));
}
