//! Each search against a naive recursive program written here, write for write.

use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::{Desk, seeded};

type Cell = (i32, i32);

#[derive(Clone, Debug)]
struct Case {
    open: Vec<Vec<bool>>,
    start: Cell,
    goal: Cell,
    order: Vec<char>,
}

fn cases() -> impl Strategy<Value = Case> {
    (1..5_i32, 1..6_i32).prop_flat_map(|(rows, cols)| {
        let row = prop::collection::vec(prop::bool::weighted(0.75), cols as usize);
        let order = Just(vec!['u', 'l', 'd', 'r']).prop_shuffle();
        (prop::collection::vec(row, rows as usize), (0..rows, 0..cols), (0..rows, 0..cols), order)
            .prop_map(|(mut open, start, goal, order)| {
                open[start.0 as usize][start.1 as usize] = true;
                Case { open, start, goal, order }
            })
    })
}

impl Case {
    fn run(&self, args: &[&str], algorithm: &str) -> Value {
        let symbol = |&open: &bool| if open { '.' } else { '#' };
        let rows = self.open.iter().map(|row| row.iter().map(symbol).chain(['\n']));
        let [start, goal] = [self.start, self.goal].map(|(row, col)| format!("{row},{col}"));
        let order: String = self.order.iter().collect();
        let options = ["-a", algorithm, "--order", &order, "--start", &start, "--goal", &goal];
        let args = [args, &["-", "--wall", "#"], &options].concat();
        let outcome = Desk::new().pipe(rows.flatten().collect::<String>(), &args);
        assert_eq!(outcome.code, 0, "{outcome:?}");
        outcome.json()
    }

    fn routes(&self, algorithm: &str) -> Vec<Vec<Cell>> {
        serde_json::from_value(self.run(&["solve", "--json"], algorithm)["routes"].take()).unwrap()
    }

    fn neighbours(&self, (row, col): Cell) -> Vec<Cell> {
        let step = |letter: &char| match letter {
            'u' => (row - 1, col),
            'l' => (row, col - 1),
            'd' => (row + 1, col),
            _ => (row, col + 1),
        };
        self.order.iter().map(step).collect()
    }
}

struct Program<'c> {
    case: &'c Case,
    /// What the grid holds for an open cell.
    open: char,
    grid: Vec<Vec<char>>,
    path: Vec<Cell>,
    writes: Vec<(Cell, char)>,
    routes: Vec<Vec<Cell>>,
    grids_at_found: Vec<Vec<Vec<char>>>,
}

impl<'c> Program<'c> {
    fn new(case: &'c Case, open: char, wall: char) -> Self {
        let row = |row: &Vec<bool>| row.iter().map(|&is| if is { open } else { wall }).collect();
        let grid = case.open.iter().map(row).collect();
        Self {
            case,
            open,
            grid,
            path: vec![],
            writes: vec![],
            routes: vec![],
            grids_at_found: vec![],
        }
    }

    fn is_free(&self, (row, col): Cell) -> bool {
        self.grid.get(row as usize).and_then(|row| row.get(col as usize)) == Some(&self.open)
    }

    fn write(&mut self, cell: Cell, symbol: char) {
        self.grid[cell.0 as usize][cell.1 as usize] = symbol;
        self.writes.push((cell, symbol));
    }

    fn report(&mut self, goal: Cell) {
        self.routes.push([&self.path[..], &[goal]].concat());
        self.grids_at_found.push(self.grid.clone());
    }

    fn all_routes(&mut self, cell: Cell, restores: bool) {
        self.write(cell, 'Y');
        if cell == self.case.goal {
            return self.report(cell);
        }
        self.path.push(cell);
        for next in self.case.neighbours(cell) {
            if self.is_free(next) {
                self.all_routes(next, restores);
                if restores {
                    self.write(next, '1');
                }
            }
        }
        self.path.pop();
    }

    fn first_route(&mut self, cell: Cell) -> bool {
        if cell == self.case.goal {
            self.write(cell, '2');
            self.report(cell);
            return true;
        }
        self.path.push(cell);
        for next in self.case.neighbours(cell) {
            if self.is_free(next) {
                self.write(cell, '2');
                if self.first_route(next) {
                    return true;
                }
                self.write(cell, '0');
            }
        }
        self.path.pop();
        false
    }
}

fn naive<'c>(case: &'c Case, algorithm: &str) -> Program<'c> {
    let mut program = Program::new(case, '1', '0');
    if algorithm == "first-route" {
        program = Program::new(case, '0', '1');
        program.first_route(case.start);
    } else {
        program.all_routes(case.start, algorithm != "no-restore");
    }
    program
}

fn events<'t>(trace: &'t Value, kinds: &'t [&str]) -> impl Iterator<Item = &'t Value> {
    let all = trace["events"].as_array().unwrap().iter();
    all.filter(|event| kinds.contains(&event["event"].as_str().unwrap()))
}

fn write_of(event: &Value) -> (Cell, char) {
    serde_json::from_value(json!([event["at"], event["value"]])).unwrap()
}

fn depth_first() -> impl Strategy<Value = &'static str> {
    prop::sample::select(&["all-routes", "first-route", "no-restore", "stack"])
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn routes_and_writes_are_those_of_the_naive_program(case in cases(), algorithm in depth_first()) {
        let (program, trace) = (naive(&case, algorithm), case.run(&["trace"], algorithm));
        let writes: Vec<_> = events(&trace, &["mark", "restore"]).map(write_of).collect();
        prop_assert_eq!(writes, program.writes);
        prop_assert_eq!(case.routes(algorithm), program.routes);
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_replayed_trace_holds_the_programs_grid_at_every_found(
        case in cases(),
        algorithm in depth_first(),
    ) {
        let (desk, trace) = (Desk::new(), case.run(&["trace"], algorithm));
        desk.write("trace.json", trace.to_string());
        let board = |found: &Value| {
            let args = ["inspect", "trace.json", "--json", "--step", &found["step"].to_string()];
            serde_json::from_value(desk.run(&args).json()["board"].take()).unwrap()
        };
        let boards: Vec<Vec<Vec<char>>> = events(&trace, &["found"]).map(board).collect();
        prop_assert_eq!(boards, naive(&case, algorithm).grids_at_found);
    }

    #[test]
    fn a_trace_survives_writing_and_reading(
        case in cases(),
        algorithm in prop_oneof![depth_first(), Just("bfs"), Just("memo")],
    ) {
        let trace = case.run(&["trace"], algorithm);
        let read = Desk::new().pipe(trace.to_string(), &["inspect", "-", "--json"]);
        prop_assert_eq!(&read.json(), &trace["events"]);
    }

    #[test]
    fn bfs_and_memo_each_find_one_of_the_shortest_routes(case in cases()) {
        let every = naive(&case, "all-routes").routes;
        let least = every.iter().map(Vec::len).min();
        for algorithm in ["bfs", "memo"] {
            let routes = case.routes(algorithm);
            prop_assert_eq!(routes.iter().map(Vec::len).collect::<Vec<_>>(), Vec::from_iter(least));
            prop_assert!(routes.iter().all(|route| every.contains(route)));
        }
    }

    #[test]
    fn bfs_serves_its_queue_in_order_and_memo_only_ever_improves(case in cases()) {
        let trace = case.run(&["trace"], "bfs");
        let places = |kind| events(&trace, &[kind]).map(|event| event["at"].clone()).collect::<Vec<_>>();
        prop_assert!(places("enqueue").starts_with(&places("dequeue")));
        prop_assert_eq!(places("enqueue"), places("mark"));

        let trace = case.run(&["trace"], "memo");
        let mut best = std::collections::HashMap::new();
        for event in events(&trace, &["improve", "try_move"]) {
            let (at, depth) = (event["at"].to_string(), event["depth"].as_u64().unwrap());
            if event["event"] == "improve" {
                prop_assert_eq!(&event["value"], &json!(depth.to_string()));
                prop_assert!(best.insert(at, depth).is_none_or(|before| depth < before));
            } else if event["verdict"] == "pruned" {
                prop_assert!(best[&at] <= depth + 1);
            }
        }
    }
}

#[test]
fn a_corridor_a_million_cells_long_overflows_no_stack() {
    // 1,000 rows of 1,000 cells, joined at alternate ends by 999 more.
    let row = |index: usize| match index % 4 {
        1 => "0".repeat(999) + "1\n",
        3 => "1".to_owned() + &"0".repeat(999) + "\n",
        _ => "1".repeat(1000) + "\n",
    };
    let desk = Desk::new();
    desk.write("snake", (0..1999).map(row).collect::<String>());
    for algorithm in ["all-routes", "first-route", "no-restore", "bfs", "memo"] {
        let args = ["solve", "snake", "--goal", "1998,0", "--format", "moves", "-a", algorithm];
        assert_eq!(desk.ok(&args).trim_end().len(), 1_000_998, "{algorithm}");
    }
}
