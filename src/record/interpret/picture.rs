//! What each storage held when the search began, and which part of it is the board.

use rustc_hash::{FxHashMap, FxHashSet};

use super::marks::{Change, NO_MEMBER};
use super::places::Places;
use crate::problem::maze::Cell;
use crate::record::log::{Datum, What};
use crate::record::site::{Purpose, Role};

/// The runtimes picture no more than this.
pub(super) const MAX_SIDE: i32 = 1024;
/// More storages than this are copies.
const MAX_PICTURES: usize = 32;

/// A rectangle of cells, with both corners in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Area {
    pub(super) first: Cell,
    pub(super) last: Cell,
}

impl Area {
    pub(super) fn of(cells: impl IntoIterator<Item = Cell>) -> Option<Self> {
        cells.into_iter().map(|cell| Self { first: cell, last: cell }).reduce(Self::and)
    }

    pub(super) fn and(self, other: Self) -> Self {
        let first =
            Cell::new(self.first.row.min(other.first.row), self.first.col.min(other.first.col));
        Self {
            first,
            last: Cell::new(self.last.row.max(other.last.row), self.last.col.max(other.last.col)),
        }
    }

    pub(super) fn contains(self, cell: Cell) -> bool {
        (self.first.row..=self.last.row).contains(&cell.row)
            && (self.first.col..=self.last.col).contains(&cell.col)
    }

    pub(super) fn cells(self) -> impl Iterator<Item = Cell> {
        let Self { first, last } = self;
        (first.row..=last.row)
            .flat_map(move |row| (first.col..=last.col).map(move |col| Cell::new(row, col)))
    }

    fn size(self) -> i64 {
        i64::from(self.last.row - self.first.row + 1)
            * i64::from(self.last.col - self.first.col + 1)
    }
}

#[derive(Debug, Default)]
pub(super) struct Picture<'a> {
    /// Indices into `symbols`, counted from 1.
    rows: Vec<Vec<u32>>,
    symbols: Vec<Datum<'a>>,
    numbers: FxHashMap<Datum<'a>, u32>,
    /// It lists some cells, as a set of walls does, and says nothing of the rest.
    pub(super) is_sparse: bool,
    /// The search reads it.
    pub(super) is_read: bool,
    pub(super) is_whole: bool,
    /// The rectangles that loops filled before the search, in order, and the part that they print.
    pub(super) loads: Vec<Area>,
    pub(super) loaded_rows: Option<i32>,
    pub(super) printed: Option<Area>,
}

impl<'a> Picture<'a> {
    pub(super) fn get(&self, cell: Cell) -> Option<Datum<'a>> {
        let number = self.rows.get(cell.row as usize).and_then(|row| row.get(cell.col as usize));
        let symbol = number.and_then(|number| self.symbols.get(number.checked_sub(1)? as usize));
        symbol.copied().or(self.is_sparse.then_some(NO_MEMBER))
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = (Cell, Datum<'a>)> {
        let places = (0..)
            .zip(&self.rows)
            .flat_map(|(row, cells)| (0..).zip(cells).map(move |(col, number)| (row, col, number)));
        places.filter_map(|(row, col, number)| {
            Some((Cell::new(row, col), self.symbols[number.checked_sub(1)? as usize]))
        })
    }

    fn set(&mut self, cell: Cell, symbol: Datum<'a>) {
        let (Ok(row), Ok(col)) = (usize::try_from(cell.row), usize::try_from(cell.col)) else {
            return;
        };
        if cell.row.max(cell.col) >= MAX_SIDE {
            return;
        }
        let number = *self.numbers.entry(symbol).or_insert_with(|| {
            self.symbols.push(symbol);
            self.symbols.len() as u32
        });
        self.rows.resize(self.rows.len().max(row + 1), Vec::new());
        let cells = &mut self.rows[row];
        cells.resize(cells.len().max(col + 1), 0);
        cells[col] = number;
    }
}

/// A picture that is still being put together.
#[derive(Default)]
struct Draft<'a> {
    picture: Picture<'a>,
    /// How many snapshots were taken since the search began. Only the first counts.
    late_snapshots: u32,
    /// A snapshot has begun, and no cell of it has come yet.
    is_due: bool,
    /// What the search found in each cell, before any snapshot of its own.
    overwritten: FxHashMap<Cell, Datum<'a>>,
    /// The sweep under way: its area, its cells so far and the latest.
    sweep: Option<(Area, i64, Cell)>,
    inputs: FxHashSet<usize>,
}

impl Draft<'_> {
    fn end_sweep(&mut self) {
        let whole = self.sweep.take().filter(|(area, count, _)| area.size() == *count);
        self.picture.loads.extend(whole.map(|(area, ..)| area));
    }

    fn sweep_over(&mut self, cell: Cell) {
        let one = Area { first: cell, last: cell };
        let goes_back = |last: Cell| cell < last && (cell.col, cell.row) < (last.col, last.row);
        if self.sweep.is_some_and(|(.., last)| goes_back(last)) {
            self.end_sweep();
        }
        let (area, count, last) = self.sweep.get_or_insert((one, 1, cell));
        (*area, *count, *last) = (area.and(one), *count + i64::from(*last != cell), cell);
    }

    /// Of an input, only the cells that widen it are reported. Its first row may have its own site.
    fn input(&mut self, site: usize, cell: Cell) {
        let one = Area { first: cell, last: cell };
        let is_first = self.inputs.is_empty();
        self.inputs.insert(site);
        self.end_sweep();
        match self.picture.loads.last_mut().filter(|_| !is_first) {
            Some(area) => *area = area.and(one),
            None => self.picture.loads.push(one),
        }
    }
}

/// `begin` is the index of the search's first fact.
pub(super) fn pictures<'a>(
    places: &Places<'a>,
    begin: usize,
    end: usize,
) -> FxHashMap<u32, Picture<'a>> {
    let mut drafts = FxHashMap::<u32, Draft>::default();
    for (index, fact) in places.log.facts().enumerate() {
        let Some(storage) = places.storage(&fact) else { continue };
        let is_board = places.slots(storage).is_some()
            || places.cell(&fact).is_some()
            || matches!(fact.what, What::Snapshot { .. });
        let is_row = places.purpose(&fact) == Purpose::Input;
        if !drafts.contains_key(&storage)
            && (!is_board && !is_row || drafts.len() >= MAX_PICTURES && index > begin)
        {
            continue;
        }
        let draft = drafts.entry(storage).or_default();
        let (has_begun, purpose) = (index >= begin, places.purpose(&fact));
        match (fact.what, places.cell(&fact)) {
            (What::Read { .. }, Some(cell)) if purpose == Purpose::Sweep => {
                draft.picture.printed =
                    Area::of([cell]).into_iter().chain(draft.picture.printed).reduce(Area::and);
            }
            _ if index >= end => {}
            (What::Snapshot { .. }, _) => {
                draft.is_due = true;
            }
            (What::Cells { key, count, value, .. }, Some(first)) => {
                // A snapshot of rows, and not of cells, never gets here.
                if std::mem::take(&mut draft.is_due) {
                    draft.late_snapshots += u32::from(has_begun);
                    if draft.late_snapshots <= 1 {
                        draft.picture.rows.clear();
                        draft.picture.is_whole = true;
                        draft.picture.is_sparse = places.site(&fact).role == Role::List;
                    }
                }
                let count = if draft.late_snapshots <= 1 { count } else { 0 };
                for along in 0..count.min(1 << 20) as i32 {
                    let mut numbers = key.ints().as_slice().to_vec();
                    if let Some(last) = numbers.last_mut() {
                        *last += along;
                    }
                    let next = places
                        .slots(storage)
                        .map_or(Some(Cell::new(first.row, first.col + along)), |slots| {
                            slots.cell(&numbers)
                        });
                    next.inspect(|&cell| draft.picture.set(cell, value));
                }
            }
            (What::Read { .. }, Some(cell)) if purpose == Purpose::Input && !has_begun => {
                draft.input(fact.site, cell)
            }
            (What::Read { key: Datum::Int(row), .. }, None) if purpose == Purpose::Input => {
                draft.picture.loaded_rows = Some(row)
            }
            (What::Read { value, .. }, Some(cell)) if has_begun => {
                draft.picture.is_read = true;
                if draft.late_snapshots == 0
                    && value != Datum::Outside
                    && places.site(&fact).role != Role::List
                {
                    draft.overwritten.entry(cell).or_insert(value);
                }
            }
            _ => match Change::of(places, &fact) {
                Some(change) if !has_begun => {
                    draft.picture.set(change.cell, change.new);
                    if purpose.sweeps() {
                        draft.sweep_over(change.cell);
                    }
                }
                Some(change) if draft.late_snapshots == 0 => {
                    draft.overwritten.entry(change.cell).or_insert(change.old);
                }
                _ => {}
            },
        }
    }
    let finish = |(storage, mut draft): (u32, Draft<'a>)| {
        draft.end_sweep();
        for (cell, old) in draft.overwritten {
            draft.picture.set(cell, old);
        }
        (storage, draft.picture)
    };
    drafts.into_iter().map(finish).filter(|(_, picture)| !picture.rows.is_empty()).collect()
}
