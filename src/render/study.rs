//! What is true of a piece on every board, and what it measures on one: as text, a table or JSON.

use serde_json::json;

use super::diagram::Diagram;
use super::facts::{Fact, line, reach, rules};
use super::table::TextTable;
use super::words::{counted, rounded, spell_size};
use crate::base::{Cost, Result, printable};
use crate::config::FoundPiece;
use crate::geometry::{Lattice, Offset, direction};
use crate::rule::Ray;
use crate::run::Measurements;

pub(crate) struct StudiedPiece {
    pub(crate) found: FoundPiece,
    pub(crate) diagram: Diagram,
    pub(crate) measured: Result<Measurements>,
    pub(crate) is_crowded: bool,
}

/// Whether something holds of all of a piece's quiet moves.
#[derive(Clone, Copy)]
enum Certainty {
    Yes,
    /// Trials are all that is known of where a bent rule, or one written in Rust, lands.
    AsFarAsTried,
    No,
    Unknown,
    NoQuietMoves,
}

impl Certainty {
    fn spelt(self) -> &'static str {
        match self {
            Self::Yes => "yes",
            Self::AsFarAsTried => "yes, as far as trials show",
            Self::No => "no",
            Self::Unknown => "not promised",
            Self::NoQuietMoves => "-",
        }
    }

    fn truth(self) -> Option<bool> {
        match self {
            Self::Yes | Self::AsFarAsTried => Some(true),
            Self::No => Some(false),
            Self::Unknown | Self::NoQuietMoves => None,
        }
    }
}

impl StudiedPiece {
    fn has_quiet_moves(&self) -> bool {
        !self.diagram.pattern.quiet_listed.is_empty()
    }

    /// What it is worth that trials of the walked rules found nothing against a fact.
    fn as_tried(&self) -> Certainty {
        let mut movers = self.diagram.pattern.movers();
        if movers.any(|rule| self.diagram.is_too_long(rule.longest_step())) {
            Certainty::Unknown
        } else {
            Certainty::AsFarAsTried
        }
    }

    /// Unlike a search, this does not mind a way back that costs more.
    fn reversible(&self) -> Certainty {
        let pattern = &self.diagram.pattern;
        let undoes_rays =
            pattern.quiet_rays.iter().all(|each| pattern.undoes(&each.ray, Cost(u64::MAX)));
        if !self.has_quiet_moves() {
            Certainty::NoQuietMoves
        } else if pattern.has_conditions {
            Certainty::Unknown
        } else if undoes_rays && pattern.movers().all(|rule| rule.reversible) {
            Certainty::Yes
        } else if pattern.movers().any(|rule| rule.is_coded()) {
            Certainty::Unknown
        } else if pattern.movers().next().is_none() && self.has_one_way_ray()
            || self.diagram.has_one_way_move
        {
            Certainty::No
        } else if undoes_rays {
            self.as_tried()
        } else {
            Certainty::Unknown
        }
    }

    /// Whether some ray surely cannot be undone. One that can be blocked might be, by rays of other lengths.
    fn has_one_way_ray(&self) -> bool {
        let pattern = &self.diagram.pattern;
        let rays = || pattern.quiet_rays.iter().map(|each| &each.ray);
        rays().any(|ray| {
            let is_plain_leap = ray.range == 1 && ray.guard.is_empty();
            let mut back = rays().filter(|other| direction(other.by) == direction(-ray.by));
            !pattern.undoes(ray, Cost(u64::MAX))
                && (is_plain_leap || back.all(|other| other.by == -ray.by))
        })
    }

    fn colour_bound(&self) -> Certainty {
        let (pattern, lattice) = (&self.diagram.pattern, self.found.lattice);
        let changes = |by: &Offset| !keeps_colour(*by, lattice);
        let changing = || pattern.quiet_rays.iter().filter(|each| changes(&least_move(&each.ray)));
        let lands_on_other = self.diagram.landings.iter().any(changes);
        // A `when` might forbid every move of its rule that changes colour.
        let is_free =
            |listed: &u32| pattern.hooks[*listed as usize].iter().all(|hooks| hooks.when.is_none());
        if !self.has_quiet_moves() {
            Certainty::NoQuietMoves
        } else if changing().any(|each| is_free(&each.listed))
            || lands_on_other && pattern.quiet_listed.iter().all(is_free)
        {
            Certainty::No
        } else if changing().next().is_some() || lands_on_other || !pattern.varying.is_empty() {
            Certainty::Unknown
        } else if pattern.movers().next().is_some() {
            self.as_tried()
        } else {
            Certainty::Yes
        }
    }

    fn share_reached(&self) -> Option<f64> {
        self.measured
            .as_ref()
            .ok()
            .filter(|_| self.has_quiet_moves())
            .map(|measured| measured.reach)
    }

    /// Its diagram, and a line for each fact.
    pub(crate) fn text(&self) -> String {
        format!("{}\n{}", self.diagram.text(), String::from_iter(self.facts().iter().map(line)))
    }

    /// Its rules, what follows from them, and what it measures.
    pub(crate) fn facts(&self) -> Vec<Fact> {
        let mut facts = rules(&self.found);
        let mut add = |label: &str, text: String| facts.push([label.into(), text]);
        add("range", reach(&self.diagram.pattern, self.found.lattice));
        if self.has_quiet_moves() {
            add("reversible", format!("{}, in its quiet moves", self.reversible().spelt()));
            add("colour-bound", format!("{}, in its quiet moves", self.colour_bound().spelt()));
        }
        match &self.measured {
            Err(error) => {
                add("mobility", format!("not measured, since {}", printable(error.message())))
            }
            Ok(measured @ Measurements { mobility, attacks, .. }) => {
                let mean = if self.is_crowded { "on average in the crowd" } else { "on average" };
                add("on a board", board(measured));
                add(
                    "mobility",
                    format!("{} quiet moves from a cell, {mean}", rounded(*mobility, 2)),
                );
                add("attacks", format!("{} cells from a cell, {mean}", rounded(*attacks, 2)));
            }
        }
        if let Some(share) = self.share_reached().map(percent) {
            let bare = if self.is_crowded { ", with no crowd" } else { "" };
            add(
                "reach",
                format!("{share} of those cells by quiet moves, from its best start{bare}"),
            );
        }
        facts
    }

    pub(crate) fn json(&self) -> serde_json::Value {
        let measured = self.measured.as_ref().ok();
        json!({
            "name": self.diagram.name,
            "mobility": measured.map(|measured| measured.mobility),
            "attacks": measured.map(|measured| measured.attacks),
            "reach": self.share_reached(),
            "reversible": self.reversible().truth(),
            "colour_bound": self.colour_bound().truth(),
        })
    }
}

fn percent(share: f64) -> String {
    format!("{}%", rounded(100.0 * share, 2))
}

fn board(Measurements { shape, cells, .. }: &Measurements) -> String {
    format!("{}, with {} to stand on", spell_size(shape), counted(*cells, "cell"))
}

pub(crate) fn pieces_table(pieces: &[StudiedPiece]) -> String {
    let row = |piece: &StudiedPiece| {
        let mean = |of: fn(&Measurements) -> f64| {
            piece.measured.as_ref().map_or("-".into(), |it| format!("{:.2}", of(it)))
        };
        let brief = |holds: Certainty| {
            holds.truth().map_or(holds.spelt(), |holds| if holds { "yes" } else { "no" }).into()
        };
        vec![
            printable(&piece.diagram.name),
            mean(|measured| measured.mobility),
            mean(|measured| measured.attacks),
            piece.share_reached().map_or("-".into(), percent),
            brief(piece.reversible()),
            brief(piece.colour_bound()),
        ]
    };
    let headings =
        ["piece", "mobility", "attacks", "reach", "reversible", "colour-bound"].map(String::from);
    let rows = [headings.into()].into_iter().chain(pieces.iter().map(row)).collect();
    let mut text = TextTable { rows, wordy: 1 }.text() + "\n";
    text.extend(
        pieces
            .iter()
            .find_map(|piece| piece.measured.as_ref().ok())
            .map(|it| format!("The board is {}.\n", board(it))),
    );
    let is_crowded = pieces.iter().any(|piece| piece.is_crowded);
    let (crowd, bare) = if is_crowded { (", in the crowd", "bare ") } else { ("", "") };
    text + &format!(
        "Mobility is the mean number of quiet moves from a cell, and attacks of cells attacked{crowd}.\n\
         Reach is the share of the {bare}board that the best start reaches. The last three are about quiet moves.\n"
    )
}

/// An offset that every move of the ray is a multiple of.
fn least_move(ray: &Ray) -> Offset {
    if ray.is_hop() && ray.range == 2 { ray.by * 2 } else { ray.by }
}

/// Squares and cubes are chequered in two colours, and hexagons in three.
fn keeps_colour(by: Offset, lattice: Lattice) -> bool {
    match lattice {
        Lattice::Hex(_) => (by.row - by.col) % 3 == 0,
        Lattice::Square | Lattice::Cubic => (by.layer + by.row + by.col) % 2 == 0,
    }
}
