//! The board as a piece with its own terrain, or a size, finds it.

use super::{Cell, Side, Tile, World};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TerrainKey {
    Symbol(Tile),
    Word(&'static str),
}

#[derive(Clone, Debug, Default)]
pub struct Body {
    pub terrain: Vec<(TerrainKey, Tile)>,
    pub size: Option<[i64; 2]>,
}

impl Body {
    pub fn finds(&self, tile: Tile, side: Side) -> Tile {
        let word = match tile {
            Tile::FLOOR => "floor",
            Tile::Wall => "wall",
            Tile::Pit => "pit",
            Tile::Piece(_, theirs) if theirs == side => "friend",
            Tile::Piece(..) => "enemy",
            Tile::Open { .. } => "",
        };
        let under = |key| self.terrain.iter().find(|entry| entry.0 == key).map(|entry| entry.1);
        under(TerrainKey::Symbol(tile)).or(under(TerrainKey::Word(word))).unwrap_or(tile)
    }
}

impl World {
    /// The cells that a piece on `corner` covers; `None` for each that is off the board.
    pub fn covered(&self, piece: usize, corner: Cell) -> Vec<Option<Cell>> {
        let [rows, cols] = self.pieces[piece].body.size.unwrap_or([1, 1]);
        (0..rows * cols).map(|at| self.step(corner, [0, at / cols, at % cols])).collect()
    }

    /// Whether some piece would move otherwise if the board were ringed with walls.
    pub fn tells_walls_from_edges(&self) -> bool {
        let mut rules =
            self.pieces.iter().flat_map(|piece| &piece.moves).map(|movement| &movement.rule);
        rules.any(|rule| {
            matches!(rule, super::Rule::Line(super::Line::Bounce(_) | super::Line::Hop { .. }, _))
        }) || self
            .pieces
            .iter()
            .any(|piece| piece.body.finds(Tile::Wall, Side::White) != Tile::Wall)
    }

    pub fn as_found_by(&self, piece: usize, side: Side) -> Self {
        let body = &self.pieces[piece].body;
        if body.terrain.is_empty() && body.size.is_none() {
            return self.clone();
        }
        let worst = |a: Tile, b: Tile| match (a, b) {
            (Tile::Open { tenths, may_end, .. }, Tile::Open { tenths: more, may_end: too, .. }) => {
                Tile::Open { tenths: tenths.max(more), jump: None, may_end: may_end && too }
            }
            (Tile::Open { .. }, other) | (other, Tile::Open { .. }) => other,
            (Tile::Pit, Tile::Pit) | (Tile::Piece(..), Tile::Piece(..)) => a,
            _ => Tile::Wall,
        };
        let found =
            |cell: Option<Cell>| cell.map_or(Tile::Wall, |at| body.finds(self.tile(at), side));
        let tile =
            |corner| self.covered(piece, corner).into_iter().map(found).reduce(worst).unwrap();
        let tiles = self.cells().into_iter().map(|cell| (cell, tile(cell)));
        Self { tiles: tiles.filter(|entry| entry.1 != Tile::FLOOR).collect(), ..self.clone() }
    }
}
