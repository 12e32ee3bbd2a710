//! Routes printed as moves: `DDRR`, `down, down, right`, `↓↓→`.

use std::collections::HashSet;

use crate::problem::maze::{Cell, Direction, Maze};

/// Words that may stand beside a short route without making it prose.
const COMPANY: &str = "route path solution shortest moves move steps step length is found go to \
                       start goal end exit then 向 往";

/// In lower case, a shorter string of moves may be a word, such as "dull".
const MIN_SURE_LETTERS: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Alphabet {
    Letters,
    Words,
    Compass,
}

/// A word that spells moves.
struct Token {
    moves: Vec<Direction>,
    is_capital: bool,
}

impl Alphabet {
    pub(super) const ALL: [Self; 3] = [Self::Letters, Self::Words, Self::Compass];

    pub(super) fn read(self, lines: &[&str], maze: &Maze) -> Vec<Vec<Cell>> {
        let mut routes: Vec<Vec<Cell>> = Vec::new();
        let mut follows_lone_move = false;
        for line in lines {
            let found: Vec<_> = line.split("],").flat_map(|list| self.routes_in(list)).collect();
            // One move to a line: the route goes on until the lines stop.
            let is_lone_move = matches!(&found[..], [moves] if moves.len() == 1);
            for moves in found {
                let has_arrived =
                    routes.last().and_then(|route| route.last()) == Some(&maze.goal());
                if !(is_lone_move && follows_lone_move) || has_arrived {
                    routes.push(vec![maze.start()]);
                }
                let route = routes.last_mut().expect("one was pushed, now or for the last line");
                for direction in moves {
                    route.push(route[route.len() - 1].step(direction));
                }
            }
            follows_lone_move = is_lone_move;
        }
        routes
    }

    fn routes_in(self, line: &str) -> Vec<Vec<Direction>> {
        let mut routes = Vec::new();
        for (index, part) in line.split_inclusive([':', '?']).enumerate() {
            let is_prompt = part.ends_with([':', '?']);
            // In "R = 5", the letter names the number of rows.
            let assigned = part.split('=').rev().skip(1);
            let names: HashSet<u8> =
                assigned.filter_map(|before| before.trim_end_matches(' ').bytes().last()).collect();
            let is_name =
                |word: &str| matches!(word.as_bytes(), [letter] if names.contains(letter));
            let tokens: Vec<(&str, Option<Token>)> = words(part, self == Self::Words)
                .map(|word| (word, self.token(word).filter(|_| !is_name(word))))
                .collect();
            let is_prose = tokens.iter().any(|(word, token)| {
                token.is_none() && !COMPANY.split(' ').any(|known| known.eq_ignore_ascii_case(word))
            });
            for run in tokens.split(|(_, token)| token.is_none()).filter(|run| !run.is_empty()) {
                let run: Vec<&Token> = run.iter().filter_map(|(_, token)| token.as_ref()).collect();
                let all: Vec<Direction> =
                    run.iter().flat_map(|token| token.moves.clone()).collect();
                let is_capital = run.iter().all(|token| token.is_capital);
                let is_sure = match is_prompt {
                    true => index > 0 && !is_prose || is_capital && all.len() > run.len(),
                    false => !is_prose || is_capital || run.len() >= 3,
                };
                if !is_sure && all.len() < MIN_SURE_LETTERS || is_legend(&all) {
                    continue;
                }
                match all.len() == run.len() {
                    true => routes.push(all),
                    false => routes.extend(run.iter().map(|token| token.moves.clone())),
                }
            }
        }
        routes
    }

    fn token(self, word: &str) -> Option<Token> {
        let spelled = |letters: &str| {
            let direction =
                |letter: char| Some(Direction::FOUR[letters.find(letter.to_ascii_uppercase())?]);
            let is_capital = word.bytes().all(|letter| letter.is_ascii_uppercase());
            let is_one_case = is_capital || word.bytes().all(|letter| letter.is_ascii_lowercase());
            let moves =
                word.chars().map(direction).collect::<Option<_>>().filter(|_| is_one_case)?;
            Some(Token { moves, is_capital })
        };
        match self {
            Self::Letters => spelled("ULDR"),
            Self::Compass => spelled("NWSE"),
            Self::Words => {
                let names =
                    ["up north 上 ↑", "left west 左 ←", "down south 下 ↓", "right east 右 →"];
                let is_named =
                    |names: &&str| names.split(' ').any(|name| name.eq_ignore_ascii_case(word));
                let direction = Direction::FOUR[names.iter().position(is_named)?];
                Some(Token { moves: vec![direction], is_capital: false })
            }
        }
    }
}

/// Runs of Latin letters, and other letters and arrows one by one.
fn words(text: &str, with_arrows: bool) -> impl Iterator<Item = &str> {
    let mut rest = text;
    // In `down → right`, the arrow only joins the moves.
    let lower = if text.contains('→') { text.to_lowercase() } else { String::new() };
    let has_arrow_moves = with_arrows
        && !["down", "right", "south", "east", "下", "右"].iter().any(|word| lower.contains(word));
    std::iter::from_fn(move || {
        let is_word =
            |letter: char| letter.is_alphabetic() || has_arrow_moves && "↑←↓→".contains(letter);
        rest = &rest[rest.find(is_word)?..];
        let latin = rest.find(|letter: char| !letter.is_ascii_alphabetic()).unwrap_or(rest.len());
        let word;
        (word, rest) = rest.split_at(latin.max(rest.chars().next()?.len_utf8()));
        Some(word)
    })
}

/// `U/D/L/R`: each direction once, which no route can be, as it would end where it began.
fn is_legend(moves: &[Direction]) -> bool {
    moves.len() == 4 && Direction::FOUR.iter().all(|direction| moves.contains(direction))
}
