//! The rules of a piece, in words.

use super::words::{amount, counted, padding};
use crate::base::printable;
use crate::config::FoundPiece;
use crate::geometry::{Footprint, Lattice, Offset, Symmetry};
use crate::rule::{
    Angles, Bent, Corners, Gait, Line, LineKind, Mode, Pattern, PieceRule, Ray, Varying,
};
use crate::text::{Kind, SpannedValue};

/// A label and a text. An empty label goes on from the fact before.
pub(super) type Fact = [String; 2];

/// A fact for each rule, and for any size and terrain.
pub(super) fn rules(found: &FoundPiece) -> Vec<Fact> {
    let (piece, lattice, mut facts) = (&found.piece, found.lattice, Vec::new());
    for rule in &piece.rules {
        facts.push([format!("move {}", printable(&rule.name)), describe(rule, lattice)]);
        // The rule's own hooks come first, and then those of the pieces round it.
        let conditions = rule.hooks.iter().flat_map(|hooks| hooks.spelt());
        facts.extend(conditions.map(|condition| [String::new(), printable(&condition)]));
    }
    let footprint @ Footprint { rows, cols } = piece.body.footprint;
    if footprint != Footprint::ONE {
        facts.push(["size".into(), format!("{rows} × {cols}; its cell is the top left one")]);
    }
    for (key, value) in found.terrain.iter().flat_map(|table| table.entries().unwrap_or_default()) {
        let meaning = format!("{} is {}", key.as_text().unwrap_or(""), spelt(value));
        facts.push(["terrain".into(), printable(&meaning)]);
    }
    facts
}

pub(super) fn line([label, text]: &Fact) -> String {
    if label.is_empty() {
        format!("{}  {text}\n", padding("", 14))
    } else {
        format!("{label}:{} {text}\n", padding(label, 12))
    }
}

fn spelt(value: &SpannedValue) -> String {
    match &value.kind {
        Kind::Text(text) => text.to_string(),
        Kind::Number(cost) => format!("cost {cost}"),
        Kind::Flag(_) | Kind::List(_) | Kind::Table(_) => value.written().into(),
    }
}

/// How far one move can go.
pub(super) fn reach(pattern: &Pattern, lattice: Lattice) -> String {
    if !pattern.varying.is_empty() {
        return "as its formulas say".into();
    }
    let of_rays = pattern.rays().map(|ray| {
        let step = lattice.extent(ray.by).into_iter().max().unwrap_or(0);
        if ray.range == Ray::ENDLESS { None } else { step.checked_mul(ray.range) }
    });
    let of_walked = pattern.walked_rules.iter().map(|rule| rule.reach(lattice));
    let farthest = of_rays.chain(of_walked).try_fold(0, |most, reach| Some(reach?.max(most)));
    farthest.map_or("unlimited".into(), |cells| counted(cells, "cell"))
}

fn describe(rule: &PieceRule, lattice: Lattice) -> String {
    let listed = rule.rule.rays();
    let rays = listed.as_deref().unwrap_or_default();
    let mut parts = vec![match rays.iter().max_by_key(|ray| ray.by) {
        _ if let Some(bent) = &rule.bent => describe_bent(bent),
        _ if let Some(line) = &rule.line => describe_line(line, lattice),
        Some(ray) => describe_ray(ray, rule.varying.as_deref(), lattice),
        None if listed.is_some() => "goes nowhere".into(),
        None => "follows a rule written in Rust".into(),
    }];
    parts.extend(match rule.symmetry {
        _ if rays.iter().any(|ray| ray.by == Offset::ZERO) => None,
        Symmetry::All => Some("in every direction".into()),
        Symmetry::Mirror => Some("left or right".into()),
        Symmetry::None => {
            (rays.len() > 1).then(|| format!("or {}", counted(rays.len() - 1, "other way")))
        }
    });
    let mode = match rule.mode {
        Mode::Both => None,
        Mode::Move => Some("never capturing"),
        Mode::Capture => Some("only to capture"),
    };
    let corners = match rule.corners {
        _ if rays.iter().all(|ray| ray.clone().cornering(rule.corners) == *ray) => None,
        Corners::Graze => Some("never between two corners"),
        Corners::Always | Corners::Never => Some("never past a corner"),
    };
    parts.extend(mode.into_iter().chain(corners).map(String::from));
    parts.push(format!("at cost {}", amount(rule.cost.number())));
    parts.join(", ")
}

fn describe_bent(bent @ Bent { legs, angles, .. }: &Bent) -> String {
    let mut text = format!("moves as {}", printable(&legs[0].name));
    for pair in legs.windows(2) {
        let then = if pair[0].may_end { "and may go on" } else { "and then" };
        text += &format!(" {then} as {}", printable(&pair[1].name));
    }
    text + &match angles {
        Angles::Any => String::new(),
        Angles::Listed(angles) => {
            let degrees: Vec<_> = angles.iter().map(|angle| format!("{angle}°")).collect();
            format!(", turning by {}", degrees.join(" or "))
        }
        Angles::Lettered(_) if bent.turns_outward() => ", turning outward".into(),
        Angles::Lettered(_) => ", turning as the letters say".into(),
    }
}

fn spell_offset(by: Offset, lattice: Lattice) -> String {
    format!("{:?}", &by.parts()[3 - lattice.parts()..])
}

fn describe_line(line: &Line, lattice: Lattice) -> String {
    let spelt = |&by: &Offset| spell_offset(by, lattice);
    let text = match &line.kind {
        LineKind::Ride(cycles) => {
            let steps = Vec::from_iter(cycles[0].iter().map(spelt)).join(", ");
            let others = if cycles.len() > 1 {
                ", or likewise from any direction to either side"
            } else {
                ""
            };
            format!("rides by {steps} in turn{others}")
        }
        LineKind::Bounce { by, bounces: u64::MAX } => {
            format!("slides by {}, bouncing off the edges", spelt(by))
        }
        LineKind::Bounce { by, bounces } => {
            format!("slides by {}, with up to {}", spelt(by), counted(*bounces, "bounce"))
        }
        LineKind::Hop { by, degrees, lands_anywhere } => {
            let end = if *lands_anywhere { "anywhere" } else { "just" };
            format!("hops by {} to {end} beyond a blocker, turning {degrees}° on it", spelt(by))
        }
    };
    if line.range == Ray::ENDLESS {
        text
    } else {
        format!("{text}, within {}", counted(line.range, "step"))
    }
}

fn describe_ray(ray: &Ray, varying: Option<&Varying>, lattice: Lattice) -> String {
    let [by, range] = varying.map_or([&None; 2], |varying| [&varying.by, &varying.range]);
    let [by, range] =
        [by, range].map(|formula| formula.as_ref().map(|one| printable(&one.spelt())));
    let by = by.unwrap_or_else(|| spell_offset(ray.by, lattice));
    let mut text = match ray.gait {
        Gait::Slide if ray.is_leap() && range.is_none() => format!("leaps by {by}"),
        Gait::Slide => format!("slides by {by}"),
        Gait::HopNext => format!("hops by {by} to just beyond a blocker"),
        Gait::HopAny => format!("hops by {by} to anywhere beyond a blocker"),
        Gait::Stay if ray.by == Offset::ZERO => "stays".into(),
        Gait::Stay => format!("stays, facing {by}"),
        Gait::Glide => format!("glides by {by} to a blocker or the edge"),
    };
    if let Some(range) = range {
        text += &format!(" within {range} steps");
    } else if ray.range > 1 && ray.range != Ray::ENDLESS {
        text += &format!(" within {}", counted(ray.range, "step"));
    }
    text + if ray.guard.is_empty() { "" } else { " if the cells on its way allow" }
}
