//! A puzzle's answer as a row of positions, whatever the medium.

use super::summary::piece_name;
use super::view::{BoundingBox, Room, View};
use super::words::width;
use crate::ask::AnswerView;
use crate::base::printable;
use crate::board::{Side, Standing};
use crate::geometry::Node;
use crate::space::positions::{Play, PlayedMove, ShownPiece, Snapshot};

pub(super) struct Film<'a> {
    /// The answer, over the board with no pieces on it.
    pub(super) ground: AnswerView<'a>,
    pub(super) play: &'a Play,
    pub(super) stills: Vec<Still<'a>>,
    /// Says which positions are left out, if any are.
    pub(super) note: Option<String>,
}

/// One position of a film.
pub(super) struct Still<'a> {
    pub(super) caption: String,
    pub(super) pieces: Snapshot,
    /// The move that led to it.
    pub(super) last: Option<&'a PlayedMove>,
    /// The moves that can be made from it, if those were asked for.
    pub(super) choices: &'a [PlayedMove],
}

impl<'a> Film<'a> {
    /// The film of an answer about several pieces, in at most so many stills.
    pub(super) fn of_answer(answer_view: AnswerView<'a>, most: usize) -> Option<Self> {
        let markings = answer_view.markings();
        let mut film = Self::new(
            answer_view,
            markings.play.or(answer_view.answer.drawing.opening.as_ref())?,
            most,
        );
        let first = &mut film.stills[0];
        first.choices = markings.choices;
        markings.first_caption.into_iter().for_each(|caption| first.caption = caption.into());
        Some(film)
    }

    pub(super) fn new(answer_view: AnswerView<'a>, play: &'a Play, most: usize) -> Self {
        let (count, mut note) = (play.moves.len(), None);
        let mut shown = Vec::from_iter(0..=count);
        let touches =
            |&step: &usize| step == 0 || step == count || play.moves[step - 1].changes.len() > 1;
        if count >= most && (1..count).any(|step| touches(&step)) {
            shown.retain(touches);
            note = Some("only the moves that push or take a piece are shown".into());
        }
        if shown.len() > most {
            shown = (0..most).map(|place| shown[place * (shown.len() - 1) / (most - 1)]).collect();
            note = Some(format!("{most} of the {} positions are shown", count + 1));
        }
        let snapshots =
            play.snapshots().enumerate().filter(|(step, _)| shown.binary_search(step).is_ok());
        let still = |(step, pieces): (usize, Snapshot)| {
            let last = step.checked_sub(1).map(|before| &play.moves[before]);
            let told = |made: &PlayedMove| format!("{step}. {}", printable(&made.symbol));
            Still { caption: last.map_or("start".into(), told), pieces, last, choices: &[] }
        };
        let ground = AnswerView { scene: &play.ground, ..answer_view };
        Self { ground, play, stills: snapshots.map(still).collect(), note }
    }

    /// The part of the board that its pieces are on, if all of it does not fit the `room`.
    pub(super) fn view(&self, room: Room) -> View {
        let (shape, mut focus) = (self.ground.scene.board.shape, BoundingBox::default());
        let cells =
            self.stills.iter().flat_map(|still| &still.pieces).flat_map(|piece| &piece.cells);
        cells.chain(&self.play.marked).for_each(|&cell| focus.include(shape.cell(cell)));
        View::new(shape, room, focus).with_squares(self.ground.has_squares())
    }

    pub(super) fn standing(&self, piece: &ShownPiece) -> Option<Standing> {
        self.ground.scene.board.palette.tile(piece.tile).piece
    }

    pub(super) fn is_black(&self, piece: &ShownPiece) -> bool {
        self.standing(piece).is_some_and(|standing| standing.side == Side::Black)
    }

    /// What a piece is drawn as: its symbol, or the start of one that is too long for a cell.
    pub(super) fn sign(&self, piece: &ShownPiece) -> String {
        let symbol = printable(&piece.symbol);
        let is_name =
            self.standing(piece).is_some_and(|it| piece_name(self.ground, it) == &*piece.symbol);
        if width(&symbol) > 3 || is_name { symbol.chars().take(2).collect() } else { symbol }
    }

    pub(super) fn is_marked(&self, cell: Node) -> bool {
        self.play.marked.contains(&cell)
    }
}

impl Still<'_> {
    /// Whether the piece at this place has just moved, or been pushed.
    pub(super) fn has_moved(&self, piece: usize) -> bool {
        self.last.is_some_and(|last| last.changes.iter().any(|(moved, _)| *moved == piece))
    }
}
