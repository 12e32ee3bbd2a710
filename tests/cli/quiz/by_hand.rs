//! The code on the sheets, as plain recursion. It shares nothing with the program.

use std::collections::{HashMap, VecDeque};

use serde_json::Value;

pub type Cell = [i64; 2];

/// What a student would note down.
#[derive(Default)]
pub struct Notes {
    /// Each mark, with the cells of the calls that are open then.
    pub marks: Vec<(Cell, Vec<Cell>)>,
    pub restores: Vec<Cell>,
    pub routes: u64,
    pub dead_ends: u64,
}

struct Student {
    algorithm: String,
    free: HashMap<Cell, bool>,
    moves: Vec<Cell>,
    goal: Cell,
    calls: Vec<Cell>,
    best: HashMap<Cell, usize>,
    notes: Notes,
}

pub fn cell(json: &Value) -> Cell {
    serde_json::from_value(json.clone()).unwrap()
}

pub fn search_maze(variant: &Value) -> Notes {
    let (problem, search) = (&variant["problem"], &variant["search"]);
    let mut free = HashMap::new();
    for (row, text) in (0..).zip(problem["grid"].as_array().unwrap()) {
        for (col, symbol) in (0..).zip(text.as_str().unwrap().chars()) {
            free.insert([row, col], !problem["wall"].as_str().unwrap().contains(symbol));
        }
    }
    let moves = search["order"].as_array().unwrap().iter().map(|name| {
        let has = |word| i64::from(name.as_str().unwrap().contains(word));
        [has("down") - has("up"), has("right") - has("left")]
    });
    let mut student = Student {
        algorithm: search["algorithm"].as_str().unwrap().to_owned(),
        free,
        moves: moves.collect(),
        goal: cell(&problem["goal"]),
        calls: Vec::new(),
        best: HashMap::new(),
        notes: Notes::default(),
    };
    match student.algorithm.as_str() {
        "bfs" => student.breadth_first(cell(&problem["start"])),
        _ => student.depth_first(cell(&problem["start"])),
    }
    student.notes
}

impl Student {
    fn is(&self, names: &[&str]) -> bool {
        names.contains(&self.algorithm.as_str())
    }

    fn mark(&mut self, at: Cell) {
        self.free.insert(at, false);
        self.notes.marks.push((at, self.calls.clone()));
    }

    fn restore(&mut self, at: Cell) {
        self.free.insert(at, true);
        self.notes.restores.push(at);
    }

    fn neighbours(&self, [row, col]: Cell) -> Vec<Cell> {
        self.moves.iter().map(|[down, right]| [row + down, col + right]).collect()
    }

    fn depth_first(&mut self, at: Cell) {
        self.best.insert(at, self.calls.len());
        self.calls.push(at);
        let marks_on_leaving = self.is(&["first-route"]);
        if !marks_on_leaving || at == self.goal {
            self.mark(at);
        }
        self.notes.routes += u64::from(at == self.goal);
        let mut is_dead_end = at != self.goal;
        for next in if at == self.goal { Vec::new() } else { self.neighbours(at) } {
            let is_no_better = self.best.get(&next).is_some_and(|&best| best <= self.calls.len());
            if self.free.get(&next) != Some(&true) || self.is(&["memo"]) && is_no_better {
                continue;
            }
            is_dead_end = false;
            if marks_on_leaving {
                self.mark(at);
            }
            self.depth_first(next);
            if self.is(&["first-route", "dfs"]) && self.notes.routes > 0 {
                break;
            }
            if !self.is(&["no-restore", "dfs"]) {
                self.restore(if marks_on_leaving { at } else { next });
            }
        }
        self.notes.dead_ends += u64::from(is_dead_end);
        self.calls.pop();
    }

    fn breadth_first(&mut self, start: Cell) {
        self.mark(start);
        let mut queue = VecDeque::from([start]);
        while let Some(at) = queue.pop_front() {
            if at == self.goal {
                self.notes.routes = 1;
                return;
            }
            let mut onward = self.neighbours(at);
            onward.retain(|next| self.free.get(next) == Some(&true));
            self.notes.dead_ends += u64::from(onward.is_empty());
            for next in onward {
                self.mark(next);
                queue.push_back(next);
            }
        }
    }
}

/// Each mark comes with the queens that stand before it.
pub fn place_queens(size: i64, queens: &mut Vec<Cell>, notes: &mut Notes) {
    let row = queens.len() as i64;
    notes.routes += u64::from(row == size);
    for col in 0..if row == size { 0 } else { size } {
        if queens.iter().all(|&[r, c]| c != col && (c - col).abs() != row - r) {
            notes.marks.push(([row, col], queens.clone()));
            queens.push([row, col]);
            place_queens(size, queens, notes);
            notes.restores.extend(queens.pop());
        }
    }
}

/// A puzzle's marks, each with the number that it writes and the depth of its call.
#[derive(Default)]
pub struct Picks {
    pub marks: Vec<(i64, usize)>,
    /// The mark that is taken back first.
    pub first_undone: Option<(i64, usize)>,
    pub solutions: u64,
}

/// `fitting` gives the choices that may follow those so far.
pub fn pick(
    chosen: &mut Vec<i64>,
    fitting: &dyn Fn(&[i64]) -> Vec<i64>,
    is_solution: &dyn Fn(&[i64]) -> bool,
    picks: &mut Picks,
) {
    picks.solutions += u64::from(is_solution(chosen));
    for choice in fitting(chosen) {
        picks.marks.push((choice, chosen.len()));
        chosen.push(choice);
        pick(chosen, fitting, is_solution, picks);
        chosen.pop();
        picks.first_undone.get_or_insert((choice, chosen.len()));
    }
}
