//! A config's board, before any search.

use std::borrow::Cow;

use crate::ask::{Answer, AnswerView};
use crate::base::{Cause, Error, Result, debug_as};
use crate::config::Plan;
use crate::geometry::{Cell, Node, Shape, Square};
use crate::render::{LegendTile, Panel};
use crate::run::{Purpose, Session};

/// A config's board with the ends of one query. It is quick to make, however hard the question.
pub struct Sketch {
    session: Session,
    /// It holds only what a picture shows of the question.
    blank: Answer,
    /// Why the query cannot be posed.
    refusal: Option<Error>,
}

debug_as!(Sketch, "Sketch", |sketch| shape: sketch.shape());

impl Sketch {
    /// For the `query` at this place from 0, or else the last. If that cannot be posed, the ends are the
    /// board's marks.
    ///
    /// # Errors
    /// If the board cannot be laid, as that of a problem cannot.
    pub fn new(plan: &Plan, query: usize) -> Result<Self> {
        let purpose = Purpose { draw: true, check_only: true, ..Purpose::default() };
        let mut session = Session::bound(plan, purpose)?;
        let index = query.min(session.queries() - 1);
        let mut blank = Answer::new(&plan.queries()[index].query);
        let board = &session.view_of(&blank).scene.board;
        (blank.drawing.starts, blank.drawing.goals) = (board.starts.clone(), board.goals.clone());
        let is_single = plan.queries()[index].loops.is_empty();
        let refusal = if is_single { session.answer(index, None).err() } else { None };
        let posed = session.take_answer(index).drawing;
        if refusal.is_none() && posed.mover.is_some() {
            (blank.drawing.starts, blank.drawing.goals) = (posed.starts, posed.goals);
        }
        session.take_back_placed();
        blank.drawing.starts.sort_unstable();
        blank.drawing.goals.sort_unstable();
        (blank.shape, blank.fields) = (session.shape(), <_>::default());
        Ok(Self { session, blank, refusal })
    }

    fn view(&self) -> AnswerView<'_> {
        self.session.view_of(&self.blank)
    }

    /// The shape of the board.
    pub fn shape(&self) -> Shape {
        self.blank.shape
    }

    /// The symbol of the tile on a cell. It is empty if that has none, or the cell is off the board.
    pub fn symbol(&self, cell: Cell) -> Cow<'_, str> {
        let shape = self.shape();
        if shape.contains(cell) { self.session.symbol(shape.node(cell)) } else { "".into() }
    }

    /// The symbols that the legend lists.
    pub fn legend(&self) -> Vec<LegendTile> {
        LegendTile::all(self.view())
    }

    /// The starts, in reading order.
    pub fn starts(&self) -> Vec<Cell> {
        self.cells(&self.blank.drawing.starts)
    }

    /// The goals, in reading order.
    pub fn goals(&self) -> Vec<Cell> {
        self.cells(&self.blank.drawing.goals)
    }

    /// Whether the query is refused for want of a start.
    pub fn lacks_start(&self) -> bool {
        self.refusal.as_ref().is_some_and(|error| error.is_because(&Cause::NoEnd(true)))
    }

    /// Whether it is refused for want of a goal.
    pub fn lacks_goal(&self) -> bool {
        self.refusal.as_ref().is_some_and(|error| error.is_because(&Cause::NoEnd(false)))
    }

    fn cells(&self, nodes: &[Node]) -> Vec<Cell> {
        nodes.iter().map(|&node| self.shape().cell(node)).collect()
    }

    /// The numbers by which the config knows a cell: its row and its column, after any layer.
    pub fn numbers(&self, cell: Cell) -> Vec<i64> {
        let Shape { lattice, origin, .. } = self.shape();
        let all = [cell.layer, cell.row, cell.col].map(|part| part.saturating_add(origin));
        all[3 - lattice.parts()..].into()
    }

    /// The name of a cell as a square, such as `e4`, if the config calls any cell so.
    pub fn square(&self, cell: Cell) -> Option<String> {
        let shape = self.shape();
        let is_named = self.view().has_squares() && shape.contains(cell);
        is_named.then(|| Square::of(&shape, cell).to_string())
    }

    /// As [`Preview::panel`](super::Preview::panel), with no answer.
    pub fn panel(&self, side: usize) -> Panel {
        Panel::unanswered(self.view(), side)
    }
}
