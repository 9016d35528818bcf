//! What follows a dot: the facts of a cell, the parts of an offset, and what a set lacks.

use rustc_hash::FxHashMap;

use super::arrangement::{SeenPosition, standing_symbols};
use super::lists::pick;
use super::texts::EMPTY;
use super::{
    Bounds, CaseValues, CellNumbers, CellTerm, Code, Operand, Operation, Scaled, TableOfValues,
    Term, TermKind, Word,
};
use crate::base::{Error, Result};
use crate::board::Side;
use crate::geometry::Lattice;
use crate::text::unknown;

const OF_CELLS: [&str; 9] =
    ["row", "col", "layer", "rank", "file", "symbol", "open", "value", "piece"];

/// Each table is made when a formula first needs it.
pub(crate) struct Attributes<'c> {
    case: &'c dyn CaseValues,
    side: Side,
    symbols: Option<TableOfValues>,
    standing: Option<TableOfValues>,
    tile_values: Option<Partial>,
    cell_values: Option<Option<Partial>>,
    costs: FxHashMap<String, Partial>,
    /// The position, if several pieces move.
    pub(crate) position: Option<SeenPosition>,
    /// What `mover` stands for: the layers, rows and columns of the box round the piece that moves.
    pub(crate) mover: Option<[Operand; 3]>,
}

/// A table in which `none` is one less than the least number, so that its bounds stay tight.
#[derive(Clone, Copy)]
struct Partial {
    table: TableOfValues,
    none: i64,
    places: u32,
}

impl Partial {
    fn of_cells(code: &mut Code, CellNumbers { of, bounds, places }: CellNumbers) -> Self {
        let none = bounds.least.saturating_sub(1);
        let read = code.add_function(of);
        Self { table: TableOfValues { read, bounds: Bounds::new(none, bounds.most) }, none, places }
    }

    fn at_cell(self, code: &mut Code, place: CellTerm) -> Term {
        let operands = [place.node, Operand::Known(self.none), Operand::FALSE];
        let entry = code.apply(self.table.read, operands, Some(self.table.bounds));
        self.term(code, entry)
    }

    fn term(self, code: &mut Code, entry: Operand) -> Term {
        let is_present = code.less(Operand::Known(self.none), entry);
        let digits = code.max(entry, Operand::Known(self.none + 1));
        Term::from(TermKind::from(Scaled { digits, places: self.places })).only_if(is_present)
    }
}

impl<'c> Attributes<'c> {
    pub(super) fn new(case: &'c dyn CaseValues, side: Side) -> Self {
        let (symbols, standing, tile_values, cell_values, costs, position, mover) =
            Default::default();
        Self { case, side, symbols, standing, tile_values, cell_values, costs, position, mover }
    }

    pub(super) fn of(&mut self, code: &mut Code, term: Term, word: &Word) -> Result<Term> {
        let (name, mut kind) = (word.text.as_str(), term.present(code));
        if matches!(kind, TermKind::List(_)) && OF_CELLS.contains(&name) {
            kind = TermKind::Cell(Term::from(kind).into_place(code)?);
        }
        let axis = Word::AXES.iter().position(|axis| *axis == name);
        let number = match (&kind, name, axis) {
            (TermKind::Cell(place), _, Some(axis)) => place.numbers(code)[axis],
            (TermKind::Offset(parts), _, Some(axis)) => parts[axis],
            (TermKind::Cell(place), "rank" | "file", _) => self.square_part(code, *place, name)?,
            (TermKind::Cell(place), "open", _) => self.is_open(code, *place),
            (TermKind::Cell(place), "piece", _) => return Ok(self.piece(code, *place)),
            (&TermKind::Offset(parts), "rows" | "cols", _) if self.mover == Some(parts) => {
                parts[if name == "rows" { 1 } else { 2 }]
            }
            (TermKind::Set(bits, members), "missing", _) => return Ok(members.missing(code, *bits)),
            (TermKind::Cell(place), "symbol", _) => return Ok(self.symbol(code, *place)),
            (TermKind::Cell(place), "value", _) => return self.value(code, *place),
            (TermKind::Set(bits, members), "full", _) => {
                code.binary(Operation::Equal, *bits, members.all())
            }
            _ => {
                let known: &[&str] = match kind {
                    TermKind::Cell(_) => &OF_CELLS,
                    TermKind::Offset(parts) if self.mover == Some(parts) => &["rows", "cols"],
                    TermKind::Offset(_) => &Word::AXES,
                    TermKind::Set(..) => &["full", "missing"],
                    _ => &[],
                };
                let what = format!("attribute of {}", kind.name());
                return Err(unknown(&what, name, known.iter().copied()).at(word.span.clone()));
            }
        };
        Ok(Term::number(number))
    }

    /// The rank or the file, from 1, as the mover sees the board.
    fn square_part(&self, code: &mut Code, place: CellTerm, name: &str) -> Result<Operand> {
        let shape = code.shape();
        if shape.lattice != Lattice::Square || shape.is_unbounded() {
            return Err(Error::new(format!("`.{name}` needs a flat board of squares with edges"))
                .help("use `.row` and `.col`"));
        }
        let is_rank = name == "rank";
        let (axis, side) = if is_rank { (1, shape.rows) } else { (2, shape.cols) };
        if is_rank == (self.side == Side::White) {
            return Ok(code.minus(Operand::Known(side), place.parts[axis]));
        }
        Ok(code.plus(place.parts[axis], Operand::Known(1)))
    }

    fn is_open(&self, code: &mut Code, place: CellTerm) -> Operand {
        let is_ground = code.unary(Operation::IsOpen, place.node);
        let Some(position) = &self.position else { return is_ground };
        let is_vacant = position.is_vacant(code, place);
        code.and(is_ground, is_vacant)
    }

    fn piece(&mut self, code: &mut Code, place: CellTerm) -> Term {
        if let Some(position) = &self.position {
            return TermKind::Text(position.piece_on(code, place)).into();
        }
        let standing = *self.standing.get_or_insert_with(|| standing_symbols(code, self.case));
        TermKind::Text(code.look_in(standing, place.node)).into()
    }

    fn symbol(&mut self, code: &mut Code, place: CellTerm) -> Term {
        let symbols = *self.symbols.get_or_insert_with(|| {
            let (board, mut codes) = (code.tables.board, Vec::new());
            self.case.each_symbol(board, &mut |_, symbol| codes.push(code.text(symbol)));
            codes.push(EMPTY);
            code.add_array(codes)
        });
        TermKind::Text(code.look_in(symbols, place.tile)).into()
    }

    fn value(&mut self, code: &mut Code, place: CellTerm) -> Result<Term> {
        let board = code.tables.board;
        let of_tiles = match self.tile_values {
            Some(made) => made,
            None => {
                let (mut values, places) = self.case.tile_values(board, i64::MIN)?;
                let present = values.iter().copied().filter(|&value| value != i64::MIN);
                let none = Bounds::of(present).least - 1;
                values.push(none);
                values.iter_mut().for_each(|value| *value = none.max(*value));
                *self.tile_values.insert(Partial { table: code.add_array(values), none, places })
            }
        };
        if self.cell_values.is_none() {
            let read = self.case.cell_values(board)?;
            self.cell_values = Some(read.map(|numbers| Partial::of_cells(code, numbers)));
        }
        let entry = code.look_in(of_tiles.table, place.tile);
        let of_tile = of_tiles.term(code, entry);
        let Some(of_cells) = self.cell_values.flatten() else { return Ok(of_tile) };
        let own = of_cells.at_cell(code, place);
        pick(code, &[of_tile, own.clone().only_if(Operand::TRUE)], own.is_present)
    }

    /// The cost of a cell in the `distances` query of this name.
    pub(super) fn cost_in(&mut self, code: &mut Code, query: &str, at: CellTerm) -> Result<Term> {
        if !self.costs.contains_key(query) {
            self.costs.insert(query.into(), Partial::of_cells(code, self.case.costs(query)?));
        }
        Ok(self.costs[query].at_cell(code, at))
    }
}
