//! A piece compiled for one side and one lattice: its rays spelt out, its costs in ticks, and the
//! facts that strategies ask about.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashSet;

use super::slopes::Slopes;
use super::{
    Body, Corners, Gait, Hooks, Implementation, Lines, Links, Mode, MoveNames, Piece, PieceRule,
    Ray, VaryingRay, WalkedRule,
};
use crate::base::{
    Cost, Error, Feature, Features, Price, Result, Rounding, Scale, Spread, limits, quoted,
};
use crate::board::{Palette, Side, Tile, TileId};
use crate::geometry::{Lattice, Symmetry, Turn};

pub(crate) struct Pattern {
    /// Differs between any two compilations, so tables made from a pattern can be kept by it.
    pub(crate) id: u64,
    /// The rays of quiet moves, in the order listed.
    pub(crate) quiet_rays: Vec<PricedRay>,
    pub(crate) captures: Vec<Ray>,
    /// The place of each capture's rule in the piece's list.
    pub(crate) capture_listed: Vec<u32>,
    /// The moves that go nowhere, and the rays that formulas steer. Only a hooked mover has them.
    pub(crate) stays: Vec<PricedRay>,
    pub(crate) varying: Vec<VaryingRay>,
    /// The hooks of each rule, from the inside out.
    pub(crate) hooks: Vec<Vec<Arc<Hooks>>>,
    /// The places of the rules that make quiet moves, or would with other numbers.
    pub(crate) quiet_listed: Vec<u32>,
    /// The cost of each rule, captures included.
    pub(crate) prices: Vec<Price>,
    /// Whether each rule is written as a `slide`, which never pushes, even with a range of 1.
    pub(crate) are_slides: Vec<bool>,
    pub(crate) jump_hooks: Option<Arc<Hooks>>,
    jump_factor: Price,
    pub(crate) body: Body,
    /// Whether it has any hooks, stays or varying rays, and so cannot be searched as it stands.
    pub(crate) has_conditions: bool,
    /// The rules that are not made of rays.
    pub(crate) walked_rules: Vec<WalkedRule>,
    pub(crate) names: MoveNames,
    pub(crate) scale: Scale,
    /// The least and greatest cost of a quiet move.
    pub(crate) cheapest: Cost,
    pub(crate) dearest: Cost,
    /// The least cost above zero, and the greatest, of its quiet moves and of any jumps.
    pub(crate) paid: [Cost; 2],
    /// What the quiet moves ask of a strategy.
    pub(crate) features: Features,
    /// Finding this compares every two rays, so it waits until it is asked.
    reversible: OnceLock<bool>,
    pub(super) slopes: Slopes,
}

pub(crate) struct PricedRay {
    pub(crate) ray: Ray,
    pub(crate) cost: Cost,
    /// The place of its rule in the piece's list.
    pub(crate) listed: u32,
}

impl Pattern {
    /// Its scale also serves the `others`: the prices of the board's portals, or of a search's starts.
    pub(crate) fn compile(
        piece: &Piece,
        side: Side,
        lattice: Lattice,
        others: &[Price],
    ) -> Result<Self> {
        static COMPILED: AtomicU64 = AtomicU64::new(0);
        piece.body.footprint.check(lattice)?;
        if let Some(parts) = piece.offset_parts.filter(|&parts| parts != lattice.parts()) {
            let (name, lattice) = (quoted(&piece.name), lattice.name());
            return Err(Error::new(format!(
                "the offsets of {name} have {parts} parts, which do not fit a {lattice} board"
            ))
            .help("an offset is [rows, columns], or on a cubic board [layers, rows, columns]"));
        }
        let in_piece = |error: Error| error.context(format_args!("piece {}", quoted(&piece.name)));
        let quiet = (0..).zip(&piece.rules).filter(|(_, rule)| rule.mode != Mode::Capture);
        let jumps = others.iter().map(|jump| jump.times(piece.jump_factor));
        let own = quiet.clone().map(|(_, rule)| rule.cost).chain([piece.jump_factor]);
        let own = own.chain(others.iter().copied());
        let prices = own.map(Ok).chain(jumps).collect::<Result<Vec<_>>>()?;
        let scale = Spread::scale_of_piece(&prices).map_err(in_piece)?;
        let paid = prices.iter().map(|&price| scale.ticks(price)).filter(|&cost| cost > Cost::ZERO);
        let costs = quiet.clone().map(|(_, rule)| scale.ticks(rule.cost));
        let names = |each: &PieceRule| (Arc::clone(&each.name), each.direction_names.clone());
        let mut pattern = Self {
            id: COMPILED.fetch_add(1, Ordering::Relaxed),
            quiet_rays: Vec::new(),
            captures: Vec::new(),
            capture_listed: Vec::new(),
            stays: Vec::new(),
            varying: Vec::new(),
            hooks: piece.rules.iter().map(|rule| rule.hooks.clone()).collect(),
            quiet_listed: quiet.map(|(listed, _)| listed).collect(),
            prices: piece.rules.iter().map(|rule| rule.cost).collect(),
            are_slides: piece.rules.iter().map(|rule| rule.is_slide).collect(),
            jump_hooks: piece.jump_hooks.clone(),
            jump_factor: piece.jump_factor,
            body: piece.body.clone(),
            has_conditions: false,
            walked_rules: Vec::new(),
            names: MoveNames::new(piece.rules.iter().map(names).collect()),
            scale,
            cheapest: costs.clone().min().unwrap_or(Cost::ONE),
            dearest: costs.max().unwrap_or(Cost::ONE),
            paid: [paid.clone().min(), paid.max()].map(|cost| cost.unwrap_or(Cost::ONE)),
            features: Features::default(),
            reversible: OnceLock::new(),
            slopes: Slopes::default(),
        };
        for (listed, rule) in (0..).zip(&piece.rules) {
            pattern.add(rule, listed, side, lattice).map_err(in_piece)?;
        }
        pattern.has_conditions = pattern.jump_hooks.is_some()
            || pattern.hooks.iter().any(|hooks| !hooks.is_empty())
            || !pattern.stays.is_empty()
            || !pattern.varying.is_empty();
        let has = |is_coded: bool| pattern.movers().any(|rule| rule.is_coded() == is_coded);
        let any_ray = |is: fn(&Ray) -> bool| pattern.quiet_rays.iter().any(|each| is(&each.ray));
        pattern.features = Features::default()
            .with(Feature::RustRules, has(true))
            .with(Feature::Bends, has(false))
            .with(Feature::Slides, any_ray(Ray::is_slide))
            .with(Feature::Hops, any_ray(|ray| ray.gait != Gait::Slide))
            .with(Feature::Guards, any_ray(|ray| !ray.guard.is_empty()));
        pattern.slopes = Slopes::of(pattern.extents(lattice), lattice);
        Ok(pattern)
    }

    fn add(&mut self, rule: &PieceRule, listed: u32, side: Side, lattice: Lattice) -> Result<()> {
        let PieceRule { mode, corners, .. } = *rule;
        if lattice != Lattice::Square && (rule.square_only || corners != Corners::Always) {
            let name = lattice.name();
            return Err(Error::new(format!(
                "Betza, `cut_corners` and most built-in pieces mean nothing on a {name} board"
            ))
            .help("use `wazir` or `rook`, or define the piece with rules such as `leap`"));
        }
        if lattice.is_hex() && rule.direction_names.is_some() {
            return Err(Error::new("a hex board has no up, down, left and right for `names`")
                .help("list a rule for each direction, with `symmetry = \"none\"` and a `name`"));
        }
        let facing = if side == Side::White { Turn::NONE } else { Turn::ABOUT };
        let turns: Vec<Turn> =
            lattice.turns(rule.symmetry).into_iter().map(|turn| turn.then(facing)).collect();
        let cost = self.scale.ticks(rule.cost);
        if let Some(bent) = &rule.bent {
            let mut seen = FxHashSet::default();
            let images = turns.iter().map(|&turn| bent.rays(lattice, turn, corners));
            for rays in images.filter(|rays| seen.insert(rays.clone())) {
                let kind = Implementation::Bent(Links::new(bent, &rays, lattice, corners)?);
                self.walked_rules.push(WalkedRule { kind, mode, cost, listed, reversible: false });
            }
            return limits::MOVES.check(self.walked_rules.len());
        }
        if let Some(line) = &rule.line {
            let lines = Lines::new(line, &turns, lattice, corners)?;
            // A hop's captures are not quite its moves, so each has its own.
            let modes = if lines.is_hop() && mode == Mode::Both {
                &[Mode::Move, Mode::Capture][..]
            } else {
                &[mode]
            };
            for &mode in modes {
                let (reversible, captures) = (lines.is_reversible, mode == Mode::Capture);
                let kind = Implementation::Lines(Lines { captures, ..lines.clone() });
                self.walked_rules.push(WalkedRule { kind, mode, cost, listed, reversible });
            }
            return limits::MOVES.check(self.walked_rules.len());
        }
        let Some(rays) = rule.rule.rays() else {
            let reversible = rule.symmetry == Symmetry::All && rule.rule.is_reversible();
            let kind = Implementation::Code(Arc::clone(&rule.rule), turns);
            self.walked_rules.push(WalkedRule { kind, mode, cost, listed, reversible });
            return limits::MOVES.check(self.walked_rules.len());
        };
        if let (Some(formulas), [model]) = (&rule.varying, &rays[..]) {
            let (model, formulas) = (model.clone(), Arc::clone(formulas));
            self.varying.push(VaryingRay { model, formulas, turns, corners, mode, cost, listed });
            return Ok(());
        }
        let mut seen = FxHashSet::default();
        for ray in rays {
            ray.check()?;
            let images = turns.iter().map(|&turn| ray.turned(turn).cornering(corners));
            for ray in images.filter(|ray| seen.insert(ray.clone())) {
                if mode != Mode::Move && ray.can_capture() {
                    self.captures.push(ray.clone());
                    self.capture_listed.push(listed);
                }
                if mode != Mode::Capture {
                    let list =
                        if ray.gait == Gait::Stay { &mut self.stays } else { &mut self.quiet_rays };
                    list.push(PricedRay { ray, cost, listed });
                }
                let quiet = self.quiet_rays.len() + self.stays.len();
                limits::MOVES.check(quiet.max(self.captures.len()))?;
            }
        }
        Ok(())
    }

    /// How far each quiet move can get along the three axes, and its cost.
    pub(crate) fn extents(&self, lattice: Lattice) -> Vec<([f64; 3], Cost)> {
        let rays = self.quiet_rays.iter().map(|each| (each.ray.extent(lattice), each.cost));
        rays.chain(self.movers().map(|each| (each.extent(lattice), each.cost))).collect()
    }

    /// What the piece itself pays for a jump, if `tile` is a portal.
    pub(crate) fn jump_price(&self, tile: &Tile) -> Option<Result<Price>> {
        Some(tile.jump?.times(self.jump_factor))
    }

    /// The cost of a jump between two cells with the tile `id`, if that is a portal.
    pub(crate) fn jump_cost(
        &self,
        palette: &Palette,
        id: TileId,
        rounding: Rounding,
    ) -> Option<Cost> {
        let jump = self.jump_price(palette.tile(id))?;
        Some(jump.map_or(Cost(u64::MAX), |jump| {
            rounding.product(self.scale.ticks(jump), palette.ticks(id))
        }))
    }

    /// The rays of quiet moves, then those of captures.
    pub(crate) fn rays(&self) -> impl Iterator<Item = &Ray> {
        self.quiet_rays.iter().map(|priced| &priced.ray).chain(&self.captures)
    }

    /// The walked rules that make quiet moves.
    #[inline]
    pub(crate) fn movers(&self) -> impl Iterator<Item = &WalkedRule> {
        self.walked_rules.iter().filter(|rule| rule.mode != Mode::Capture)
    }

    /// The walked rules that capture.
    pub(crate) fn capturers(&self) -> impl Iterator<Item = &WalkedRule> {
        self.walked_rules.iter().filter(|rule| rule.mode != Mode::Move)
    }

    /// The place of a rule whose quiet moves are all made more cheaply by others.
    pub(crate) fn hidden_movement(&self) -> Option<usize> {
        let is_hidden = |dear: &PricedRay| {
            self.quiet_rays.iter().any(|PricedRay { ray, cost, listed }| {
                *cost < dear.cost
                    && self.hooks[*listed as usize].is_empty()
                    && (ray.by, ray.gait) == (dear.ray.by, dear.ray.gait)
                    && ray.range >= dear.ray.range
                    && (ray.guard.is_empty() || ray.guard == dear.ray.guard)
            })
        };
        let mut rules = self.quiet_rays.chunk_by(|a, b| a.listed == b.listed);
        rules.find_map(|rays| {
            let listed = rays[0].listed as usize;
            (self.hooks[listed].is_empty() && rays.iter().all(is_hidden)).then_some(listed)
        })
    }

    /// Whether the two move and capture alike, however they were written and whatever they pay.
    pub(crate) fn has_same_moves(&self, other: &Self) -> bool {
        fn are_equal<'a>([first, second]: [impl Iterator<Item = &'a Ray>; 2]) -> bool {
            first.collect::<FxHashSet<_>>() == second.collect()
        }
        let is_same_rule = |(a, b): (&WalkedRule, &WalkedRule)| {
            a.mode == b.mode
                && match (&a.kind, &b.kind) {
                    (Implementation::Bent(a), Implementation::Bent(b)) => a.all == b.all,
                    (Implementation::Code(a, turns), Implementation::Code(b, others)) => {
                        Arc::ptr_eq(a, b) && turns == others
                    }
                    (Implementation::Lines(a), Implementation::Lines(b)) => a == b,
                    (
                        Implementation::Bent(_)
                        | Implementation::Code(..)
                        | Implementation::Lines(_),
                        _,
                    ) => false,
                }
        };
        // Formulas are alike only if they are the same ones, as they are under a piece's other name.
        let both = [self, other];
        let [hooks, other_hooks] = both.map(|each| each.hooks.iter().flatten().map(Arc::as_ptr));
        let [formulas, other_formulas] =
            both.map(|each| each.varying.iter().map(|ray| Arc::as_ptr(&ray.formulas)));
        let quiet = both.map(|each| each.quiet_rays.iter().chain(&each.stays));
        self.walked_rules.len() == other.walked_rules.len()
            && self.walked_rules.iter().zip(&other.walked_rules).all(is_same_rule)
            && hooks.eq(other_hooks)
            && formulas.eq(other_formulas)
            && are_equal(quiet.map(|rays| rays.map(|priced| &priced.ray)))
            && are_equal(both.map(|each| each.captures.iter()))
    }

    /// Whether every quiet move can be made backwards at no greater cost, on every board.
    pub(crate) fn is_reversible(&self) -> bool {
        *self.reversible.get_or_init(|| {
            self.quiet_rays.iter().all(|each| self.undoes(&each.ray, each.cost))
                && self.movers().all(|rule| rule.reversible)
        })
    }

    /// Whether one of its rays takes back every move of `forth`, and costs no more than `most`.
    pub(crate) fn undoes(&self, forth: &Ray, most: Cost) -> bool {
        let back = forth.reversed();
        self.quiet_rays.iter().any(|PricedRay { ray, cost, .. }| {
            let has_the_gait = match back.gait {
                Gait::Slide | Gait::Glide | Gait::Stay => ray.gait == Gait::Slide,
                Gait::HopAny => ray.gait == Gait::HopAny,
                Gait::HopNext => {
                    ray.gait == Gait::HopAny || ray.gait == Gait::HopNext && back.range <= 2
                }
            };
            has_the_gait
                && ray.by == back.by
                && ray.range >= back.range
                && *cost <= most
                && (ray.guard.is_empty() || ray.guard == back.guard)
        })
    }
}
