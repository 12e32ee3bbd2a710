//! A maze: its walls, the marks, the route so far, and the step being taken.

mod fixed;
mod focus;
mod heat;
mod tokens;

use std::cell::RefCell;
use std::rc::Rc;

use super::{Board, Design, Grid};
use crate::problem::maze::{Cell, Direction, Maze};
use crate::problem::{Place, Value};
use crate::replay::{Replay, Square};
use crate::scene::pen::Pen;
use crate::scene::{Context, Ink, Layer, Panel, Rect, SearchState};
use heat::Heat;
use tokens::{Token, Tokens};

struct MazeBoard<'s> {
    maze: &'s Maze,
    grid: Grid,
    tokens: Tokens,
    heat: Option<Heat>,
    /// What never changes: below the cells' colours, between them and the route, and on top.
    ground: Vec<Rc<Layer>>,
    rules: Rc<Layer>,
    endpoints: Rc<Layer>,
    drawn_rows: RefCell<Vec<DrawnRow>>,
}

#[derive(Clone, Default)]
struct DrawnRow {
    squares: Vec<Square>,
    /// Where the search stood, if in this row.
    here: Option<Cell>,
    layer: Rc<Layer>,
}

impl Design for Maze {
    fn cells(&self) -> (i32, i32) {
        (self.cols() as i32, self.rows() as i32)
    }

    fn board(&self, context: &Context, grid: Grid) -> Box<dyn Board + '_> {
        let tokens = Tokens::new(context.style, grid.cell);
        let heat = Heat::of(context, self);
        let mut pen = context.style.pen();
        fixed::walls(&mut pen, context, self, grid, tokens);
        grid.number(&mut pen);
        if let Some(room) = grid.legend {
            fixed::legend(&mut pen, context, tokens, heat, room);
        }
        let ground = pen.layers();
        if tokens.text_size.is_some() {
            grid.rule(&mut pen, 1, 1, Ink::Rule);
        }
        let rules = pen.layer();
        fixed::endpoints(&mut pen, context, self, grid);
        let endpoints = pen.layer();
        let drawn_rows = RefCell::new(vec![DrawnRow::default(); self.rows()]);
        Box::new(MazeBoard { maze: self, grid, tokens, heat, ground, rules, endpoints, drawn_rows })
    }
}

impl Board for MazeBoard<'_> {
    fn spot(&self, place: Place) -> Option<Rect> {
        self.grid.spot(place)
    }

    fn is_detailed(&self) -> bool {
        self.tokens.text_size.is_some()
    }
}

impl Panel for MazeBoard<'_> {
    fn draw(&self, context: &Context, state: &SearchState, layers: &mut Vec<Rc<Layer>>) {
        let (replay, mut pen) = (state.replay, context.style.pen());
        layers.extend(self.ground.iter().cloned());
        let band = self.maze.cols() * self.grid.stride as usize;
        for (index, squares) in replay.squares().chunks(band).enumerate() {
            layers.push(self.row_layer(&mut pen, state, index, squares));
        }

        let found = state.found_route().map(|route| route.places);
        let found = found.as_deref();
        for cell in self
            .on_board(found.unwrap_or_default().iter().copied())
            .filter(|_| self.tokens.has_room())
        {
            pen.fill(self.grid.rect_of(cell), Ink::RouteFill);
        }
        layers.extend([pen.layer(), self.rules.clone()]);

        let calls = replay.calls().iter().map(|call| call.at);
        match found {
            Some(route) => self.draw_line(&mut pen, route.iter().copied(), Token::Route),
            None if self.is_detailed() => self.draw_links(&mut pen, calls),
            None => self.draw_line(&mut pen, calls, Token::Marked),
        }
        layers.push(pen.layer());

        if self.is_detailed() {
            // The marks of a finished search are only clutter beside its result.
            let is_result =
                state.is_ending() && found.is_some() && context.setup.style.takes_marks_back();
            let waiting = replay.marks().len().saturating_sub(replay.queue().len());
            for (index, mark) in replay.marks().iter().enumerate().filter(|_| !is_result) {
                let token = if index < waiting { Token::Marked } else { Token::Queued };
                self.draw_token(&mut pen, replay, mark.at, token, mark.value);
            }
            for &place in found.unwrap_or_default() {
                let mark = context.setup.symbols.mark;
                self.draw_token(&mut pen, replay, place, Token::Route, mark);
            }
        } else if self.tokens.has_room() {
            for cell in self.on_board(replay.queue().iter().copied()) {
                self.tokens.draw(&mut pen, self.grid.rect_of(cell), Token::Queued, "");
            }
        }
        layers.extend([pen.layer(), self.endpoints.clone()]);

        focus::draw(&mut pen, state, self.maze, self.grid, self.tokens);
        layers.push(pen.layer());
    }
}

impl MazeBoard<'_> {
    fn on_board(&self, places: impl Iterator<Item = Place>) -> impl Iterator<Item = Cell> {
        places.filter_map(|place| self.grid.cell_at(place))
    }

    #[inline]
    fn fill_of(&self, square: Square) -> Option<Ink> {
        match (self.heat, square) {
            (_, Square { visits: 0, written: None, .. }) => None,
            (Some(heat), _) if square.visits > 1 || !square.marked => Some(heat.ink(square.visits)),
            (_, Square { marked: true, .. }) => Some(Ink::MarkFill),
            _ => Some(Ink::RestoreFill),
        }
    }

    fn row_layer(
        &self,
        pen: &mut Pen,
        state: &SearchState,
        row: usize,
        squares: &[Square],
    ) -> Rc<Layer> {
        if !self.tokens.has_room() {
            self.draw_fine_row(pen, row as i32, squares);
            return pen.layer();
        }
        // Without symbols a row depends on these alone, and from one frame to the next few change.
        let here =
            state.replay.current().and_then(Place::cell).filter(|cell| cell.row == row as i32);
        let drawn = &mut self.drawn_rows.borrow_mut()[row];
        if self.is_detailed() || drawn.here != here || drawn.squares != squares {
            self.draw_row(pen, state, row as i32, squares);
            squares.clone_into(&mut drawn.squares);
            (drawn.here, drawn.layer) = (here, pen.layer());
        }
        drawn.layer.clone()
    }

    fn draw_row(&self, pen: &mut Pen, state: &SearchState, row: i32, squares: &[Square]) {
        let replay = state.replay;
        let restores = replay.setup().style.takes_marks_back();
        // Only a program that forgets to mark has such a cell below the top of its stack.
        let is_being_searched = |place| {
            replay.current() == Some(place)
                || self.is_detailed() && replay.calls().iter().any(|call| call.at == place)
        };
        for (col, &square) in squares.iter().enumerate() {
            let Some(fill) = self.fill_of(square) else { continue };
            let cell = Cell::new(row, col as i32);
            if square.written.is_none() && is_being_searched(cell.into()) {
                // It may have its distance, but no mark yet.
                if self.is_detailed() && replay.distance(cell.into()).is_some() {
                    self.draw_token(
                        pen,
                        replay,
                        cell.into(),
                        Token::Queued,
                        replay.symbol(cell.into()),
                    );
                }
                continue;
            }
            let rect = self.grid.rect_of(cell);
            pen.fill(rect, fill);
            if square.marked {
                // Where marks stay, the line of the route does not show them all.
                if !restores && !self.is_detailed() {
                    self.tokens.draw(pen, rect, Token::Marked, "");
                }
            } else if !self.is_detailed() {
                self.tokens.draw(pen, rect, Token::Restored, "");
            } else if self.heat.is_some() && square.visits > 1 {
                self.tokens.draw_count(pen, rect, fill, &heat::abridged(square.visits));
            } else {
                let token =
                    if square.written.is_some() { Token::Restored } else { Token::Abandoned };
                self.draw_token(pen, replay, cell.into(), token, replay.symbol(cell.into()));
            }
        }
    }

    /// Cells too small for any sign: stretches of colour, and the most visited cell for each pixel.
    fn draw_fine_row(&self, pen: &mut Pen, band: i32, squares: &[Square]) {
        let (grid, stride) = (self.grid, self.grid.stride as usize);
        let mut most = vec![Square::default(); self.maze.cols().div_ceil(stride)];
        for row in squares.chunks(self.maze.cols()) {
            for (most, block) in most.iter_mut().zip(row.chunks(stride)) {
                block.iter().for_each(|square| {
                    if (square.visits, square.marked) > (most.visits, most.marked) {
                        *most = *square;
                    }
                });
            }
        }
        let strong = |ink| if ink == Ink::RestoreFill { Ink::Heat1 } else { ink };
        let inks = most.into_iter().map(|square| self.fill_of(square).map(strong));
        fixed::stretches(pen, grid, band, inks);
    }

    /// A bar from each sign to the next, clear of the symbol in a cell that has no sign yet.
    fn draw_links(&self, pen: &mut Pen, places: impl Iterator<Item = Place>) {
        let (width, ink) = self.tokens.line(Token::Marked);
        let clearance = (self.tokens.diameter + width) / 2 - 2;
        let cells: Vec<Cell> = self.on_board(places).collect();
        for pair in cells.windows(2).filter(|pair| Direction::between(pair[0], pair[1]).is_some()) {
            let (from, to) = (self.grid.center_of(pair[0]), self.grid.center_of(pair[1]));
            let (from, to) = (from.towards(to, clearance), to.towards(from, clearance));
            match from.x == to.x || from.y == to.y {
                true => pen.bar(from, to, width, ink),
                false => pen.line(from, to, width, ink),
            }
        }
    }

    /// Straight stretches are one bar each, so a long corridor costs little.
    fn draw_line(&self, pen: &mut Pen, places: impl Iterator<Item = Place>, token: Token) {
        let (width, ink) = self.tokens.line(token);
        let mut bar = |from: Cell, to: Cell| {
            let (from, to) = (self.grid.center_of(from), self.grid.center_of(to));
            if from.x != to.x && from.y != to.y {
                return pen.line(from, to, width, ink);
            }
            pen.fill(
                Rect::square(from, width)
                    .union(Rect::square(to, width))
                    .intersection(self.grid.rect),
                ink,
            );
        };
        let mut stretch: Option<(Cell, Cell)> = None;
        for cell in self.on_board(places) {
            stretch = Some(match stretch {
                Some((first, last)) => {
                    let way = Direction::between(last, cell).map(Direction::offset);
                    let is_neighbour = way.is_some();
                    let so_far = ((last.row - first.row).signum(), (last.col - first.col).signum());
                    if is_neighbour && (first == last || way == Some(so_far)) {
                        (first, cell)
                    } else {
                        if self.grid.stride == 1
                            || self.grid.center_of(first) != self.grid.center_of(cell)
                        {
                            bar(first, last);
                        }
                        (if is_neighbour { last } else { cell }, cell)
                    }
                }
                None => (cell, cell),
            });
        }
        if let Some((first, last)) =
            stretch.filter(|(first, last)| first != last || !self.is_detailed())
        {
            bar(first, last);
        }
    }

    /// A search that keeps distances shows them in place of its symbols.
    fn draw_token(
        &self,
        pen: &mut Pen,
        replay: &Replay,
        place: Place,
        token: Token,
        symbol: Value,
    ) {
        let Some(rect) = self.grid.spot(place) else { return };
        let text = match replay.setup().style.keeps_distances {
            true => replay.distance(place).map_or(String::new(), |distance| distance.to_string()),
            false => symbol.to_string(),
        };
        self.tokens.draw(pen, rect, token, &text);
    }
}
