//! The symbols of tiles, and the key to a figure. Each entry has sample spots, which a medium
//! draws as it draws any other, so the key cannot disagree with the board.

use std::collections::BTreeMap;

use super::figure::{Figure, Spot};
use super::summary::piece_name;
use super::words::{amount, width};
use crate::ask::Shade;
use crate::base::{Price, printable};
use crate::board::{Side, Sight, Tile, TileId};
use crate::rule::Hooks;

/// The most tiles that a key explains.
const KEYED_TILES: usize = 16;
/// The most bytes of a tile's hooks that it quotes.
const KEYED_HOOKS: usize = 56;
/// The most samples of one meaning.
const SAMPLES: usize = 12;

/// One meaning, and the spots that have it.
pub(super) struct KeyEntry {
    pub(super) samples: Vec<Spot>,
    pub(super) meaning: String,
}

impl Figure<'_> {
    /// The legend's symbol, unless it is missing or could be taken for a step or a distance.
    pub(super) fn symbol(&self, id: TileId) -> String {
        let tile = self.tile(id);
        let is_clear = |symbol: &&str| {
            (1..=2).contains(&width(symbol))
                && !symbol.contains(|c: char| c.is_numeric() || c.is_control() || c.is_whitespace())
        };
        let own = self.answer_view.symbols.get(id.index()).map(|symbol| &**symbol).filter(is_clear);
        let own = if tile.is_marked() { None } else { own };
        match (tile.sight, tile.piece) {
            (_, Some(standing)) if own.is_none() => {
                let name = piece_name(self.answer_view, standing);
                let initial = name.chars().find(|c| c.is_alphabetic()).unwrap_or('P');
                match (if name == "knight" { 'N' } else { initial }, standing.side) {
                    (initial, Side::White) => initial.to_uppercase().collect(),
                    (initial, Side::Black) => initial.to_lowercase().collect(),
                }
            }
            (Sight::Wall, _) => "#".into(),
            (Sight::Pit, _) => own.unwrap_or("_").into(),
            _ if tile.jump.is_some() => own.unwrap_or("@").into(),
            _ if self.hooks(id).is_some() => own.unwrap_or("?").into(),
            (Sight::Open, _) if tile.cost == Price::ONE && !self.is_special(id) => ".".into(),
            _ => own.unwrap_or("~").into(),
        }
    }

    /// What the marks, shades and tiles in view mean. Distances are left to the medium.
    pub(super) fn key(&self) -> Vec<KeyEntry> {
        let (blank, mut key) = (Spot::default(), Vec::new());
        let mut add = |sample, meaning: &str| {
            key.push(KeyEntry { samples: vec![sample], meaning: meaning.into() })
        };
        if self.spots.iter().any(|spot| spot.start) {
            add(Spot { start: true, ..blank }, "start");
        }
        if self.spots.iter().any(|spot| spot.goal) {
            add(Spot { goal: true, ..blank }, "goal");
        }
        let between_ends = || self.spots.iter().filter(|spot| !spot.start && !spot.goal);
        if between_ends().any(|spot| spot.step.is_some() && !spot.is_noted) {
            add(Spot { step: Some(1), ..blank }, self.markings.step_meaning.unwrap_or("step"));
        }
        if between_ends().any(|spot| spot.is_noted) {
            add(Spot { step: Some(1), is_noted: true, ..blank }, "step with a note");
        }
        let halts = self.answer.drawing.halts;
        let group = self.markings.groups.map_or("group", |(_, noun)| noun);
        let mut shades = BTreeMap::new();
        shades.extend(self.spots.iter().filter_map(|spot| explained(spot.shade?, halts, group)));
        for (shade, meaning) in shades {
            add(Spot { shade: Some(shade), ..blank }, &meaning);
        }
        key.extend(self.tile_entries());
        key
    }

    /// Tiles that mean the same, as portals do, share an entry.
    fn tile_entries(&self) -> Vec<KeyEntry> {
        let mut entries = Vec::<KeyEntry>::new();
        for (tile, meaning) in self.tile_meanings() {
            let sample = Spot { tile, ..Spot::default() };
            match entries.iter_mut().find(|entry| entry.meaning == meaning) {
                Some(entry) => entry.samples.push(sample),
                None => entries.push(KeyEntry { samples: vec![sample], meaning }),
            }
        }
        entries.truncate(KEYED_TILES);
        for entry in entries.iter_mut().filter(|entry| entry.samples.len() > SAMPLES) {
            let more = entry.samples.drain(SAMPLES..).count();
            entry.meaning = format!("(and {more} more) {}", entry.meaning);
        }
        entries
    }

    fn tile_meanings(&self) -> Vec<(TileId, String)> {
        let mut by_symbol = BTreeMap::<_, Vec<TileId>>::new();
        let mut by_hooks = Vec::<(&Hooks, Vec<TileId>)>::new();
        for id in self.tiles_in_view() {
            if let Some(hooks) = self.hooks(id)
                && self.tile(id).piece.is_none()
            {
                match by_hooks.iter_mut().find(|(known, _)| std::ptr::eq(*known, hooks)) {
                    Some((_, ids)) => ids.push(id),
                    None => by_hooks.push((hooks, vec![id])),
                }
                continue;
            }
            let tile = self.tile(id);
            let piece = tile.piece.map(|standing| (standing.piece.0, standing.side as u8));
            by_symbol.entry((piece, self.symbol(id), tile.sight as u8)).or_default().push(id);
        }
        let mut meanings: Vec<_> =
            by_symbol.values().filter_map(|ids| self.tile_meaning(ids)).collect();
        for (hooks, ids) in by_hooks {
            let meaning = self.hooks_meaning(hooks, &ids);
            meanings.extend(ids.into_iter().map(|id| (id, meaning.clone())));
        }
        meanings
    }

    /// The meaning of one tile.
    pub(super) fn meaning(&self, id: TileId) -> String {
        let tile = self.tile(id);
        match self.hooks(id) {
            _ if tile.bare_mark => if tile.start { "start" } else { "goal" }.into(),
            Some(hooks) if tile.piece.is_none() => self.hooks_meaning(hooks, &[id]),
            Some(_) | None => {
                self.tile_meaning(&[id]).map_or("floor".into(), |(_, meaning)| meaning)
            }
        }
    }

    /// The meaning of the tiles of one line of the legend.
    fn hooks_meaning(&self, hooks: &Hooks, ids: &[TileId]) -> String {
        let plain = self.tile_meaning(ids).map(|(_, meaning)| meaning);
        let meaning =
            printable(&plain.into_iter().chain(hooks.spelt()).collect::<Vec<_>>().join(", "));
        let end = meaning.floor_char_boundary(KEYED_HOOKS);
        let more = if end < meaning.len() { "..." } else { "" };
        format!("{}{more}", &meaning[..end])
    }

    /// One of some tiles that share a symbol, and what they mean; nothing for plain floor.
    fn tile_meaning(&self, ids: &[TileId]) -> Option<(TileId, String)> {
        let ticks = |id: &&TileId| self.board.palette.ticks(**id);
        let (&cheapest, &dearest) = (ids.iter().min_by_key(ticks)?, ids.iter().max_by_key(ticks)?);
        let [low, high] = [cheapest, dearest].map(|id| amount(self.tile_cost(id)));
        let tile = self.tile(dearest);
        let meaning = match (tile.sight, tile.piece) {
            (_, Some(standing)) => {
                let side = Side::NAMES[standing.side as usize].0;
                format!("{side} {}", printable(piece_name(self.answer_view, standing)))
            }
            (Sight::Open, _) if low != high && tile.jump.is_none() => {
                format!("cost {low} to {high}")
            }
            _ => spell_ground(&tile),
        };
        let meaning = match self.stand_in(dearest) {
            Some(own) => format!("{meaning} ({} to the mover)", spell_ground(own)),
            None if tile.unmarked() == Tile::FLOOR => return None,
            None => meaning,
        };
        Some((dearest, meaning))
    }
}

fn spell_ground(tile: &Tile) -> String {
    let ground = match tile.sight {
        Sight::Wall => "wall".into(),
        Sight::Pit => "pit".into(),
        _ if tile.jump.is_some() => "portal".into(),
        _ if tile.cost == Price::ONE => "floor".into(),
        _ => format!("cost {}", amount(tile.cost.number())),
    };
    if tile.may_end { ground } else { ground + ", only to cross" }
}

/// The shade that stands for its kind in a key, and its meaning.
fn explained(shade: Shade, halts: bool, group: &str) -> Option<(Shade, String)> {
    let meaning = match shade {
        Shade::Avoided if halts => "attacked, so never left",
        Shade::Avoided => "attacked, so avoided",
        Shade::Attacked => "attacked",
        Shade::Safe => "safe",
        Shade::Move => "move",
        Shade::Capture => "capture",
        Shade::Unreached => "never reached",
        Shade::Covered => "covered on the way",
        Shade::Added { among_others: true } => "added",
        Shade::Chokepoint => "chokepoint",
        Shade::Trap { is_certain: true } => "always a trap",
        Shade::Trap { is_certain: false } => "sometimes a trap",
        Shade::Unavoidable { may_trap: false } => "unavoidable",
        Shade::Unavoidable { may_trap: true } => "unavoidable, and sometimes a trap",
        Shade::Group(_) => {
            return Some((Shade::Group(0), format!("marks the first {group}, and so on")));
        }
        Shade::Expanded(0) => "visited first",
        Shade::Expanded(band) if band + 1 == Shade::BANDS => "visited last",
        Shade::Added { among_others: false } | Shade::Distance(_) | Shade::Expanded(_) => {
            return None;
        }
    };
    Some((shade, meaning.into()))
}
