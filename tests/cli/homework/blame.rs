//! The lines that `check` blames. Each true line is the one that was changed.

use std::fs;

use serde_json::Value;

use super::{check, mistakes, solver};
use crate::support::{Desk, fixture};

fn lines(report: &Value) -> Vec<u64> {
    let faults = report["faults"].as_array().unwrap();
    faults.iter().map(|fault| fault["line"].as_u64().unwrap()).collect()
}

fn right(name: &str) -> String {
    fs::read_to_string(fixture(&format!("blame/right/{name}"))).unwrap()
}

/// Each change is the text to replace, what replaces it, and words that the reason must have.
#[track_caller]
fn expect(name: &str, options: &[&str], changes: &[(&str, &str, &str)]) {
    let source = right(name);
    for (old, new, words) in changes {
        let line = source[..source.find(old).unwrap()].matches('\n').count() + 1;
        let desk = Desk::new();
        desk.write(name, source.replacen(old, new, 1));
        let (code, report) = check(&desk, &[&[name], options].concat());
        let fault = &report["faults"][0];
        assert_eq!(
            (code, &fault["file"], &fault["line"]),
            (1, &name.into(), &line.into()),
            "{new}: {fault}"
        );
        assert!(fault["reason"].as_str().unwrap().contains(words), "{new}: {fault}");
    }
}

#[test]
#[ignore = "needs Python"]
fn each_kept_wrong_program_is_given_its_labelled_line() {
    let index = fs::read_to_string(fixture("blame/wrong/index.tsv")).unwrap();
    for row in index.lines().skip(1) {
        let fields: Vec<&str> = row.split('\t').collect();
        let labelled: Vec<u64> =
            fields[1].split(',').filter_map(|line| line.parse().ok()).collect();
        let (code, report) =
            check(&Desk::new(), &[&fixture(&format!("blame/wrong/{}", fields[0]))]);
        assert_eq!(code, 1, "{row}");
        match lines(&report).first() {
            Some(line) => assert!(labelled.contains(line), "{row}: {}", report["faults"]),
            None => assert!(labelled.is_empty() && mistakes(&report).is_empty(), "{row}: {report}"),
        }
    }
}

#[test]
#[ignore = "needs gcc"]
fn slips_in_a_c_program_are_traced_to_their_lines() {
    let changes = [
        ("nx < 0 ||", "nx <= 0 ||", "(0,1)"),
        ("{-1, 0, 1, 0}", "{1, 0, 1, 0}", "(1, 0) twice"),
        ("i < 4", "i < 3", "3 turns"),
        ("visited[nx][ny] = 0", "visited[nx][ny] = 1", "not free again"),
        ("count++", "count = 1", "prints 1"),
    ];
    expect("counter.c", &["--require", "count"], &changes);
}

#[test]
#[ignore = "needs gcc"]
fn the_page_carries_the_advice_and_goes_when_the_program_is_mended() {
    let (desk, source) = (Desk::new(), right("counter.c"));
    let args = ["check", "a.c", "--require", "count", "--explain", "why.html"];
    let outcome = desk.write("a.c", source.replace("visited[nx][ny] = 0;", "")).run(&args);
    assert!(outcome.stdout.contains("a.c, line 19:\n    visited[nx][ny] = 1;"), "{outcome:?}");
    assert!(outcome.stderr.contains("a recording of the program"), "{outcome:?}");
    assert!(desk.text("why.html").contains("nothing takes the mark back"));

    let (code, report) = check(desk.write("a.c", source), &args[1..]);
    assert_eq!((code, lines(&report)), (0, vec![]));
    assert!(!desk.path("why.html").exists());
}

#[test]
#[ignore = "needs gcc"]
fn a_line_that_disagrees_with_the_others_is_named() {
    let changes = [
        ("ny < 0 ||", "ny <= 0 ||", "`ny<=0` and `nx<0` do not match"),
        ("ny >= m)", "ny >= n)", "same limit"),
        ("visited[nx][ny] = 0", "visited[ny][nx] = 0", "[ny][nx]"),
        ("n - 1 && y", "n - 1 || y", "either comparison"),
        ("dfs(nx, ny)", "dfs(ny, nx)", "`x` that comes from `y`"),
        ("ny = y +", "ny = x +", "`y` that comes from `x`"),
        ("[ny] = 0", "[ny] == 0", "changes nothing"),
        ("dfs(0, 0)", "dfs(1, 1)", "beside the start"),
        ("&n, &m", "&n, &n", "two values into `n`"),
        ("y == m - 1", "y == m", "the column with `m`"),
        ("int j = 0; j < m", "int j = 1; j < m", "fewer turns"),
        ("    dfs(nx, ny);", "    return dfs(nx, ny);", "returns"),
    ];
    expect("counter.c", &["--require", "count"], &changes);
}

#[test]
#[ignore = "needs gcc"]
fn a_direction_that_is_left_out_with_its_test_is_no_missing_bound() {
    let source = right("unrolled.c");
    let kept = Vec::from_iter(source.lines().filter(|line| !line.contains("visit(r - 1, c)")));
    let (_, report) = check(Desk::new().write("a.c", kept.join("\n")), &["a.c"]);
    assert_eq!(mistakes(&report), ["missing-direction"]);
    assert_eq!(report["hint"], "You never move up.");
}

#[test]
#[ignore = "needs Python"]
fn a_line_that_does_not_do_what_it_seems_to_is_named() {
    let changes = [
        ("seen.add((r, c))", "seen.add((c, r))", "(c, r)"),
        ("seen.remove((r, c))", "seen.clear()", "empties"),
        ("path.pop()", "path.pop(0)", "first entry"),
    ];
    expect("sets.py", &[], &changes);
    expect("letters.py", &[], &[("* m for _ in range(n)]", "* m] * n", "repeats one row")]);
}

#[test]
#[ignore = "needs gcc and Python"]
fn sound_lines_that_look_odd_are_not_blamed() {
    let cpp = "#include <cstdio>\nint n, m, a[9][9];\nint go(int x, int y) {\n\
        if (!(x >= 0 && x < n && y >= 0 && y < m) || !a[x][y]) return 0;\n\
        if (x == n - 1 && y == m - 1) return 1;\na[x][y] = 0;\n\
        return go(x + 1, y) + go(x, y + 1) + go(x - 1, y) + go(x, y - 1);\n}\nint main() {}";
    let python = "queue = []\nwhile queue:\n x, y = queue[0]\n del queue[0]\n \
        for dx, dy in (0, 1), (1, 0), (0, -1), (-1, 0):\n  queue.append((x + dx, y + dy))";
    for (name, source) in [("a.cpp", cpp), ("a.py", python)] {
        let desk = Desk::new();
        desk.write(name, source).write("room.txt", "S.\n.G\n");
        let (code, report) = check(&desk, &[name, "--maze", "room.txt"]);
        assert_eq!((code, lines(&report)), (1, vec![]), "{report}");
    }
}

#[test]
#[ignore = "needs Python"]
fn a_model_is_not_named_where_the_source_belies_it() {
    let source = right("sets.py").replace("    path.append((r, c))\n", "");
    let (_, report) = check(Desk::new().write("a.py", source), &["a.py"]);
    let reason = report["faults"][0]["reason"].as_str().unwrap();
    assert!(mistakes(&report).is_empty() && reason.contains("never adds one"), "{report}");
}

#[test]
#[ignore = "needs Python"]
fn cells_that_are_printed_column_first_go_against_the_statement() {
    let source = right("sets.py").replace("print(route)", "print([(c, r) for r, c in route])");
    let (code, report) = check(Desk::new().write("a.py", source), &["a.py"]);
    assert_eq!((code, mistakes(&report), lines(&report)[0]), (1, vec!["rows-cols-swapped"], 32));
}

#[test]
#[ignore = "needs gcc"]
fn a_program_with_its_own_maze_is_given_its_line() {
    let desk = Desk::new();
    desk.write("a.c", fs::read(fixture("blame/own_maze.c")).unwrap());
    let (code, report) = check(&desk, &["a.c", "--own-maze", "--require", "any"]);
    assert_eq!((code, mistakes(&report), lines(&report)[0]), (1, vec!["forgot-restore"], 16));
}

#[test]
#[ignore = "needs gcc"]
fn a_task_with_a_file_flags_exits_and_other_moves_is_blamed_alike() {
    let task = "require = \"count\"\ngoal = \"border\"\nmoves = 8\npromises.size = \"4..5\"\n\
                input.file = \"maze.in\"\nbuild.flags.c = [\"-DWAYS=8\"]";
    let (desk, source) = (Desk::new(), fs::read_to_string(fixture("blame/exits.c")).unwrap());
    desk.write("task.toml", task).ok(&["fixtures", "hw", "--from", "task.toml"]);
    let run = |source: &str| {
        let (code, report) = check(desk.write("a.c", source), &["a.c", "--fixtures", "hw"]);
        (code, lines(&report).first().copied())
    };
    assert_eq!(run(&source), (0, None));
    assert_eq!(run(&source.replace("    maze[row][col] = 1;\n", "")), (1, Some(11)));
}

#[test]
#[ignore = "needs Java"]
fn a_function_is_blamed_and_its_driver_is_not() {
    let desk = Desk::new();
    desk.ok(&["fixtures", "hw", "--from", &fixture("tasks/function.toml")]);
    desk.write("Function.java", fs::read(fixture("blame/Function.java")).unwrap());
    let args = ["Function.java", "--fixtures", "hw", "--maze", "room.txt"];
    let (code, report) = check(desk.write("room.txt", "S..\n...\n..G\n"), &args);
    assert_eq!((code, mistakes(&report), lines(&report)[0]), (1, vec!["forgot-restore"], 11));
}

#[test]
#[ignore = "needs Python"]
fn a_size_that_is_read_as_a_row_is_no_fault_of_the_bounds() {
    let (_, report) = check(&Desk::new(), &[&fixture("students/solver.py")]);
    assert_eq!((mistakes(&report), lines(&report)), (vec![], vec![6]), "{report}");
}

#[test]
fn a_command_is_given_no_line() {
    let (code, report) = check(&Desk::new(), &solver(&["-a", "no-restore"]));
    assert_eq!((code, lines(&report)), (1, vec![]));
}
