//! Dense storage: a tile for every cell, and bit planes of what a mover would find there.

use super::{Palette, Sight, TileId, Tiles};
use crate::base::{Bits, Result, gather, ones};
use crate::geometry::Node;

#[derive(Clone, Debug, Default)]
pub(crate) struct Dense {
    pub(crate) tiles: Tiles,
    pub(crate) open: Bits,
    /// Open cells and pits.
    pub(crate) clear: Bits,
    pub(crate) pieces: Bits,
}

impl Dense {
    pub(super) fn fill(&mut self, len: usize, id: TileId, sight: Sight) -> Result<()> {
        self.open.reset(len, sight == Sight::Open);
        self.clear.reset(len, sight.is_clear());
        self.pieces.reset(len, sight == Sight::Piece);
        self.tiles.fill(len, id)
    }

    /// Derives the planes from the tiles. Calls `marked` with each cell that has a mark.
    pub(super) fn survey(&mut self, palette: &Palette, mut marked: impl FnMut(Node, TileId)) {
        let flags = |id: TileId| {
            let tile = palette.tile(id);
            u8::from(tile.sight == Sight::Open)
                | u8::from(tile.sight.is_clear()) << 1
                | u8::from(tile.sight == Sight::Piece) << 2
                | u8::from(tile.is_marked()) << 3
        };
        let mut table = [0; 256];
        palette.iter().zip(&mut table).for_each(|((id, _), entry)| *entry = flags(id));
        let len = self.tiles.len();
        for plane in [&mut self.open, &mut self.clear, &mut self.pieces] {
            plane.reset(len, false);
        }
        let is_plain = |id: u8| id == TileId::WALL.0 as u8 || table[usize::from(id)] == table[0];
        let special = || (0..=u8::MAX).take(palette.len()).filter(|&id| !is_plain(id));
        let first = special().min().unwrap_or(u8::MAX);
        let span = special().max().unwrap_or(u8::MAX) - first;
        for word in 0..len.div_ceil(64) {
            let mut row = [0u8; 64];
            match &self.tiles {
                // Most of a map is ground and walls. Comparisons find those many at a time, as a table cannot.
                Tiles::Narrow(ids)
                    if let Some(ids) = ids[word * 64..].first_chunk::<64>()
                        && !ids
                            .iter()
                            .fold(false, |any, id| any | (id.wrapping_sub(first) <= span)) =>
                {
                    let open = gather(&ids.map(|id| u8::from(id != TileId::WALL.0 as u8)), 0);
                    (self.open.words_mut()[word], self.clear.words_mut()[word]) = (open, open);
                    continue;
                }
                Tiles::Narrow(ids) => {
                    row.iter_mut()
                        .zip(&ids[word * 64..])
                        .for_each(|(entry, &id)| *entry = table[usize::from(id)]);
                }
                // Beside an array's grounds there are only floor and walls.
                Tiles::Wide(ids) if palette.grounds().end == palette.len() => {
                    row.iter_mut()
                        .zip(&ids[word * 64..])
                        .for_each(|(entry, &id)| *entry = table[usize::from(id == TileId::WALL.0)]);
                }
                Tiles::Wide(ids) => {
                    row.iter_mut()
                        .zip(&ids[word * 64..])
                        .for_each(|(entry, &id)| *entry = flags(TileId(id)));
                }
            }
            self.open.words_mut()[word] = gather(&row, 0);
            self.clear.words_mut()[word] = gather(&row, 1);
            self.pieces.words_mut()[word] = gather(&row, 2);
            for at in ones(gather(&row, 3)).map(|bit| word * 64 + bit) {
                marked(Node::at(at), self.tiles.get(at));
            }
        }
    }

    #[inline]
    pub(crate) fn sight(&self, node: Node) -> Sight {
        let at = node.index();
        if self.open.get(at) {
            Sight::Open
        } else if self.clear.get(at) {
            Sight::Pit
        } else if self.pieces.get(at) {
            Sight::Piece
        } else {
            Sight::Wall
        }
    }

    #[inline]
    pub(super) fn set(&mut self, node: Node, id: TileId, sight: Sight) {
        let at = node.index();
        self.tiles.set(at, id);
        self.open.set(at, sight == Sight::Open);
        self.clear.set(at, sight.is_clear());
        self.pieces.set(at, sight == Sight::Piece);
    }
}
