//! Where the pieces stand, as formulas see it: `CELL.piece` and `pieces(...)`.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::texts::EMPTY;
use super::{
    Bounds, CaseValues, CellTerm, Code, ItemKind, ListTerm, Operand, TableOfValues, Term, TermKind,
    Type,
};
use crate::base::Result;
use crate::geometry::Node;
use crate::text::Value;

/// One position, laid out for compiled code to read. Code is shared among threads and cannot borrow
/// what changes, hence the atomics. Only one thread at a time may show a position and run code on it.
pub(crate) struct Arrangement {
    /// The symbols that pieces are known by, and for each piece the place of its own.
    symbols: Vec<Arc<str>>,
    symbol_of: Vec<usize>,
    /// How many positions have been shown.
    showing: AtomicU64,
    /// For each cell, the showing at which it was last covered, above the piece that covered it.
    covers: Box<[AtomicU64]>,
    /// The cell of each piece that is on the board, above that piece; in order.
    listed: Box<[AtomicU64]>,
    count: AtomicU64,
    /// The piece that is moving, or any number that is no piece.
    mover: AtomicU64,
}

/// A piece's number takes the low bits of an entry.
const PIECE_BITS: u32 = 16;
const PIECE: u64 = (1 << PIECE_BITS) - 1;

impl Arrangement {
    pub(crate) fn new(cells: usize, symbols: Vec<Arc<str>>, symbol_of: Vec<usize>) -> Self {
        let zeros = |len| (0..len).map(|_| AtomicU64::new(0)).collect();
        let (covers, listed) = (zeros(cells), zeros(symbol_of.len()));
        let [showing, count, mover] = [1, 0, u64::MAX].map(AtomicU64::new);
        Self { symbols, symbol_of, showing, covers, listed, count, mover }
    }

    /// Each of the `pieces` comes with its number, and with its cells in reading order.
    pub(crate) fn show<'a>(&self, pieces: impl Iterator<Item = (usize, &'a [u16])>) {
        let (showing, mut count) = (self.showing.load(Relaxed) + 1, 0);
        self.showing.store(showing, Relaxed);
        for (piece, cells) in pieces {
            let entry = |above: u64| above << PIECE_BITS | piece as u64;
            for &cell in cells {
                self.covers[usize::from(cell)].store(entry(showing), Relaxed);
            }
            // They come nearly in order, so insertion is the quickest sort.
            let (own, mut place) = (entry(cells[0].into()), count);
            while place > 0 && self.listed[place - 1].load(Relaxed) > own {
                self.listed[place].store(self.listed[place - 1].load(Relaxed), Relaxed);
                place -= 1;
            }
            self.listed[place].store(own, Relaxed);
            count += 1;
        }
        self.count.store(count as u64, Relaxed);
    }

    pub(crate) fn set_mover(&self, piece: Option<usize>) {
        self.mover.store(piece.map_or(u64::MAX, |piece| piece as u64), Relaxed);
    }

    fn piece_on(&self, cell: Node) -> Option<u64> {
        let entry = self.covers.get(cell.index())?.load(Relaxed);
        (entry >> PIECE_BITS == self.showing.load(Relaxed)).then_some(entry & PIECE)
    }

    /// The cells of the pieces that are `wanted`, in reading order.
    fn cells_of(&self, wanted: &[bool]) -> impl Iterator<Item = i64> {
        let listed = self.listed[..self.count.load(Relaxed) as usize].iter();
        let entries = listed.map(|entry| entry.load(Relaxed));
        entries.filter(|entry| wanted[(entry & PIECE) as usize]).map(|it| (it >> PIECE_BITS) as i64)
    }
}

/// What a compiler knows of the positions that its code will run on.
pub(crate) struct SeenPosition {
    arrangement: Arc<Arrangement>,
    /// An input on which all that reads the position depends, so that none of it is folded.
    now: Operand,
    /// The nodes whose pieces' symbols are inputs of their own, with those symbols.
    pub(crate) known: Vec<[Operand; 2]>,
}

impl SeenPosition {
    pub(crate) fn new(arrangement: Arc<Arrangement>, now: Operand) -> Self {
        Self { arrangement, now, known: Vec::new() }
    }

    /// The text of the symbol whose place is one less than `number`, or no text for 0.
    pub(crate) fn symbol(&self, code: &mut Code, number: Operand) -> Operand {
        let texts = self.arrangement.symbols.iter().map(|symbol| code.text(symbol));
        let texts = [EMPTY].into_iter().chain(texts).collect();
        code.lookup(texts, number)
    }

    /// `read` of the position and `argument`: a number up to `most`, and 0 if it gives none.
    fn reading(
        &self,
        code: &mut Code,
        (argument, most): (Operand, usize),
        read: impl Fn(&Arrangement, Node) -> Option<i64> + Send + Sync + 'static,
    ) -> Operand {
        let arrangement = Arc::clone(&self.arrangement);
        let function = code.add_function(Arc::new(move |node| read(&arrangement, node)));
        let bounds = Bounds::new(0, most as i64);
        code.apply(function, [argument, Operand::FALSE, self.now], Some(bounds))
    }

    pub(super) fn piece_on(&self, code: &mut Code, cell: CellTerm) -> Operand {
        if let Some([_, symbol]) = self.known.iter().find(|[node, _]| *node == cell.node) {
            return *symbol;
        }
        let number =
            self.reading(code, (cell.node, self.arrangement.symbols.len()), |all, cell| {
                Some(all.symbol_of[all.piece_on(cell)? as usize] as i64 + 1)
            });
        self.symbol(code, number)
    }

    /// Whether no piece but the mover covers `cell`.
    pub(super) fn is_vacant(&self, code: &mut Code, cell: CellTerm) -> Operand {
        let is_held = self.reading(code, (cell.node, 1), |all, cell| {
            Some((all.piece_on(cell)? != all.mover.load(Relaxed)).into())
        });
        code.not(is_held)
    }

    /// The list of the cells of the pieces that have these `symbols`, or of all if there are none.
    pub(super) fn pieces(
        &self,
        code: &mut Code,
        case: &dyn CaseValues,
        symbols: &[&str],
    ) -> Result<Term> {
        let is_named = case.are_named(symbols, &self.arrangement.symbols)?;
        let of_pieces = self.arrangement.symbol_of.iter();
        let wanted: Arc<[bool]> = of_pieces.map(|&at| symbols.is_empty() || is_named[at]).collect();
        let most = wanted.iter().filter(|&&is_wanted| is_wanted).count();
        let last_cell = self.arrangement.covers.len() - 1;
        let item = |index| {
            let wanted = Arc::clone(&wanted);
            let nth = move |all: &Arrangement, _| all.cells_of(&wanted).nth(index);
            let node = self.reading(code, (Operand::Known(0), last_cell), nth);
            Term::cell(code, node, None)
        };
        let list = ListTerm::of((0..most).map(item).collect());
        let count = move |all: &Arrangement, _| Some(all.cells_of(&wanted).count() as i64);
        let len = self.reading(code, (Operand::Known(0), most), count);
        let sample = Some(Term::cell(code, Operand::Known(0), None).into());
        Ok(TermKind::List(ListTerm { len, sample, ..list }).into())
    }
}

/// Each piece that stands on the board, with its symbol, where no piece but a lifted one moves.
fn standing_pieces(code: &mut Code, case: &dyn CaseValues) -> (Vec<Node>, Vec<Arc<str>>) {
    code.has_read_cell = true;
    let (board, mut cells) = (code.tables.board, Vec::new());
    board.each_piece(|cell, _| cells.push(cell));
    cells.sort_unstable();
    let symbols = case.piece_symbols(board);
    let symbol = |&cell: &Node| symbols.get(board.id(cell).index()).cloned().unwrap_or_default();
    let symbols = cells.iter().map(symbol).collect();
    (cells, symbols)
}

/// The symbol of the piece on each node, for pieces that stand still.
pub(super) fn standing_symbols(code: &mut Code, case: &dyn CaseValues) -> TableOfValues {
    let (cells, symbols) = standing_pieces(code, case);
    let entries = cells.iter().zip(&symbols).map(|(cell, it)| (cell.0 as i64, code.text(it)));
    let entries = entries.collect();
    code.add_map(entries)
}

/// [`SeenPosition::pieces`] for pieces that stand still.
pub(super) fn standing_cells(
    code: &mut Code,
    case: &dyn CaseValues,
    wanted: &[&str],
) -> Result<Term> {
    let (mut cells, symbols) = standing_pieces(code, case);
    let mut is_named = case.are_named(wanted, &symbols)?.into_iter();
    cells.retain(|_| wanted.is_empty() || is_named.next() == Some(true));
    let of_cells = Type { item: ItemKind::Cell, lists: 1 };
    Term::constant(code, &Value::cells(*code.shape(), cells), Some(of_cells))
}
