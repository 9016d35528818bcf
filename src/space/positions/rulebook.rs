//! All that decides which moves a position has: the kinds of piece, their tables and their umpires.

use std::sync::Arc;

use super::kind::PieceKind;
use super::lineup::{Duties, Member};
use super::position::{CellId, GONE, PieceNumber};
use super::puzzle_keys::PuzzleKeys;
use super::ray_table::{RayTable, Tabulator, Verdict};
use super::stage::{Player, Stage};
use crate::base::{
    Attempt, Cost, Error, MoveCosts, Price, Ratio, Result, Rounding, Scale, Spread, limits,
};
use crate::board::{Side, Sight};
use crate::formula::{Arrangement, Formula};
use crate::geometry::Node;
use crate::rule::Hooks;
use crate::space::hooked::{Aims, Company, Entrant, QueryEstimate, RuleShape, Setting, Umpire};

/// No cheapest solution is expected to have more moves.
const LONGEST_SOLUTION: u64 = 1 << 20;

/// A piece that can move or be moved. Its number is its place in the rulebook.
#[derive(Clone, Copy)]
pub(super) struct Actor {
    /// Its place in the lineup. Among alike pieces, any of them may be the one that it stands for.
    pub(super) member: usize,
    pub(super) kind: usize,
    /// The number of its symbol, from 1.
    pub(super) symbol: usize,
    pub(super) side: Side,
    pub(super) duties: Duties,
}

/// The ways in which one kind of piece moves.
#[derive(Default)]
pub(super) struct Repertoire {
    pub(super) rays: Vec<RayTable>,
    /// The places of its rulings that are no fixed rays.
    pub(super) others: Vec<usize>,
}

pub(super) struct Rulebook<'a> {
    pub(super) stage: &'a Stage<'a>,
    pub(super) actors: Vec<Actor>,
    pub(super) kinds: Vec<PieceKind>,
    pub(super) repertoires: Vec<Repertoire>,
    /// One for each of the stage's players.
    pub(super) umpires: Vec<Umpire<'a>>,
    pub(super) of_goal: Umpire<'a>,
    pub(super) arrangement: Arc<Arrangement>,
    /// Whether any formula can tell two symbols apart.
    pub(super) tells_symbols: bool,
    /// The most pieces that one move pushes.
    pub(super) chain: usize,
    pub(super) scale: Scale,
    pub(super) rounding: Rounding,
    /// What the ground costs a move that goes nowhere.
    pub(super) bare_toll: Cost,
}

impl<'a> Rulebook<'a> {
    pub(super) fn new(
        stage: &'a Stage<'a>,
        keys: &PuzzleKeys,
        aims: &Aims,
        setting: &dyn Setting,
    ) -> Result<Self> {
        let (lineup, (variables, tells_symbols)) = (&stage.lineup, survey(stage, aims, setting)?);
        let (own_scale, ground_scale, rounding) = scales(stage)?;
        let (actors, kinds) = cast(stage, tells_symbols, ground_scale, setting)?;
        let symbol_of = lineup.members.iter().map(|member| member.symbol).collect();
        let arrangement =
            Arc::new(Arrangement::new(stage.cells(), lineup.symbols.clone(), symbol_of));
        let facts = |kind: &PieceKind| [kind.extent()[0], kind.extent()[1], kind.symbol as i64];
        let company = Company {
            setting,
            arrangement: &arrangement,
            kinds: &Vec::from_iter(kinds.iter().map(facts)),
            symbols: lineup.symbols.len(),
            variables: &variables,
        };
        let umpire = |&Player { standing, pattern, ref ground }: &'a Player| {
            let own = || lineup.members.iter().filter(|member| member.standing == standing);
            let is_prey = |member: &Member| member.duties.is_taken_by[standing.side as usize];
            let entrant = Entrant {
                pattern,
                side: standing.side,
                ground: &ground.board,
                has_portals: ground.portal_tiles().next().is_some(),
                captures: lineup.members.iter().any(is_prey),
                is_pushed: own().any(|member| member.duties.is_pushed),
                outer: aims.hooks.as_ref(),
                scale: own_scale,
            };
            Umpire::of_piece(company, &entrant, stage.common)
        };
        let umpires = stage.players.iter().map(umpire).collect::<Result<_>>()?;
        let (scale, boards) =
            (rounding.scale(own_scale, ground_scale), [&stage.bare.board, stage.common]);
        let formulas = [aims.until.as_deref(), aims.estimate_formula()];
        let of_goal = Umpire::of_goal(company, boards, formulas, scale.unit())?;
        let pushed = actors.iter().filter(|actor| actor.duties.is_pushed).count();
        let mut rules = Self {
            stage,
            actors,
            kinds,
            repertoires: Vec::new(),
            umpires,
            of_goal,
            arrangement,
            tells_symbols,
            chain: keys.chain.unwrap_or(1).min(pushed as u64) as usize,
            scale,
            rounding,
            bare_toll: ground_scale.unit(),
        };
        let rulings = (0..rules.kinds.len()).filter_map(|kind| rules.umpire_of(kind));
        let rays: usize = rulings.map(|umpire| umpire.rulings.len()).sum();
        limits::PUZZLE_STEPS.check(rays * stage.cells())?;
        rules.repertoires = (0..rules.kinds.len()).map(|kind| rules.repertoire(kind)).collect();
        Ok(rules)
    }

    pub(super) fn umpire_of(&self, kind: usize) -> Option<&Umpire<'a>> {
        self.kinds[kind].player.map(|player| &self.umpires[player])
    }

    /// Whether the rule with this place in the list of a kind's piece pushes what it leaps onto.
    pub(super) fn may_push(&self, kind: usize, listed: u32) -> bool {
        let pattern = self.kinds[kind].player.map(|player| self.stage.players[player].pattern);
        self.chain > 0 && pattern.is_some_and(|pattern| !pattern.are_slides[listed as usize])
    }

    fn repertoire(&self, kind_place: usize) -> Repertoire {
        let mut repertoire = Repertoire::default();
        let Some(umpire) = self.umpire_of(kind_place) else { return repertoire };
        let is_pushed = self.actors.iter().any(|it| it.kind == kind_place && it.duties.is_pushed);
        let (kind, registers) = (&self.kinds[kind_place], &mut umpire.registers());
        let mut tabulator =
            Tabulator { kind, kind_place, umpire, rounding: self.rounding, registers };
        for (place, ruling) in umpire.rulings.iter().enumerate() {
            let RuleShape::Ray(ray) = ruling.shape else {
                repertoire.others.push(place);
                continue;
            };
            if is_pushed || tabulator.sole_verdict(ruling, ray) != Some(Verdict::Refused) {
                let pushes = self.may_push(kind_place, ruling.listed);
                repertoire.rays.push(tabulator.table(ray, place, pushes));
            }
        }
        repertoire
    }

    #[inline(always)]
    pub(super) fn actor(&self, piece: PieceNumber) -> &Actor {
        &self.actors[usize::from(piece)]
    }

    #[inline(always)]
    pub(super) fn kind_of(&self, piece: PieceNumber) -> &PieceKind {
        &self.kinds[self.actor(piece).kind]
    }

    /// The kinds that some mover is of.
    pub(super) fn moving_kinds(&self) -> impl Iterator<Item = usize> {
        let moves = |&kind: &usize| self.actors.iter().any(|it| it.kind == kind && it.duties.moves);
        (0..self.kinds.len()).filter(moves)
    }

    /// Whether a move can shift or take any piece but its mover.
    pub(super) fn has_contact(&self) -> bool {
        self.actors.iter().any(|actor| actor.duties.is_pushed || actor.duties.may_leave())
    }

    /// The least and the most that a move can cost; `None` if there can be no move.
    pub(super) fn cost_range(&self) -> Option<[Cost; 2]> {
        let ranges = self.moving_kinds().flat_map(|place| {
            let kind = &self.kinds[place];
            let open = kind.tolls.iter().zip(&kind.sights).filter(|(_, it)| **it == Sight::Open);
            let tolls = open.map(|(&toll, _)| toll);
            let tolls =
                [tolls.clone().min(), tolls.max()].map(|toll| toll.unwrap_or(self.bare_toll));
            self.umpire_of(place).into_iter().flat_map(|it| &it.rulings).filter_map(move |ruling| {
                let (own, tolls) =
                    (ruling.cost?, if ruling.shape.lands() { tolls } else { [self.bare_toll; 2] });
                let cost = |own: i64, toll| self.rounding.product(Cost(own as u64), toll);
                Some([cost(own.least, tolls[0]), cost(own.most, tolls[1])])
            })
        });
        ranges.reduce(|one, other| [one[0].min(other[0]), one[1].max(other[1])])
    }

    /// Whether every move can be taken back at the same cost, and so leads into a position as well as out.
    pub(super) fn is_reversible(&self) -> bool {
        let undoes_all = |kind: usize| {
            let (Repertoire { rays, others }, kind) = (&self.repertoires[kind], &self.kinds[kind]);
            let is_undone = |table: &RayTable| {
                let (back, cost) = (table.ray.reversed(), table.even_cost(kind));
                let undoes = |other: &RayTable| other.ray == back && other.even_cost(kind) == cost;
                table.ray.is_symmetric() && cost.is_some() && rays.iter().any(undoes)
            };
            others.is_empty() && rays.iter().all(is_undone)
        };
        let stands = |actor: &Actor| {
            self.kinds[actor.kind].can_stand(self.stage.lineup.members[actor.member].anchor)
        };
        !self.has_contact() && self.moving_kinds().all(undoes_all) && self.actors.iter().all(stands)
    }

    /// Lets formulas see the pieces at these anchors.
    pub(super) fn show(&self, at: &[CellId]) {
        let standing = self.actors.iter().zip(at).filter(|&(_, &anchor)| anchor != GONE);
        let actors = standing.map(|(it, &anchor)| (it.member, self.kinds[it.kind].cells(anchor)));
        let members = self.stage.lineup.members.iter().enumerate();
        let fixtures = members.filter(|(_, member)| member.duties.is_fixture());
        self.arrangement.show(actors.chain(fixtures.map(|(place, it)| (place, &it.cells[..]))));
    }
}

/// The variables that any formula of the puzzle mentions, and whether any reads a piece's symbol.
fn survey(stage: &Stage, aims: &Aims, setting: &dyn Setting) -> Result<(Vec<usize>, bool)> {
    let patterns = || stage.players.iter().map(|player| player.pattern);
    let of_pieces = patterns().flat_map(|it| it.hooks.iter().flatten().chain(&it.jump_hooks));
    let hooks: Vec<&Hooks> =
        of_pieces.chain(setting.tile_hooks()).chain(&aims.hooks).map(Arc::as_ref).collect();
    let steering = patterns().flat_map(|it| &it.varying).flat_map(|ray| ray.formulas.formulas());
    let others: Vec<&Formula> =
        steering.chain(aims.until.as_deref()).chain(aims.estimate_formula()).collect();
    let formulas = || hooks.iter().flat_map(|it| it.formulas()).chain(others.iter().copied());
    let refusal = |name: &str, formula: &Formula| {
        let error = Error::new(format!("a query with `movers` cannot have `{name}`"));
        formula
            .item
            .blame(error.help("keep what it needs in a variable, and test that with `when`"))
    };
    for Hooks { after, before, .. } in &hooks {
        after.iter().try_for_each(|formula| Err(refusal("after", formula)))?;
        before.iter().try_for_each(|formula| Err(refusal("before", formula)))?;
    }
    for name in ["facing", "turn"] {
        formulas().filter(|it| it.mentions_name(name)).try_for_each(|it| Err(refusal(name, it)))?;
    }
    let is_mentioned = |name: &str| {
        hooks.iter().any(|it| it.mention_of(name).is_some())
            || others.iter().any(|it| it.mentions_name(name))
    };
    let keys = setting.variables();
    let variables = (0..keys.len()).filter(|&at| keys[at].as_text().is_some_and(is_mentioned));
    Ok((
        variables.collect(),
        matches!(aims.estimate, Some(QueryEstimate::Coded(_)))
            || formulas().any(Formula::reads_piece_symbols),
    ))
}

/// One scale for the costs of all the pieces and one for all their grounds, and how products are rounded.
fn scales(stage: &Stage) -> Result<(Scale, Scale, Rounding)> {
    let (mut own, mut ground) = (Vec::new(), Vec::new());
    for Player { pattern, ground: scene, .. } in &stage.players {
        let board = &scene.board;
        own.extend(&pattern.prices);
        // A pattern's scale has the places that its formulas of cost need.
        if let Scale::Exact(below) = pattern.scale {
            own.push(Price::Exact(Ratio { above: 1, below }));
        }
        for id in scene.portal_tiles() {
            own.extend(pattern.jump_price(board.palette.tile(id)).transpose()?);
        }
        let open = (0..stage.cells()).map(Node::at).filter(|&it| board.sight(it) == Sight::Open);
        ground.extend(open.map(|cell| board.palette.price(board.id(cell))));
        ground.dedup();
    }
    let own_scale = Spread::scale_of_piece(&own)?;
    let ground_scale =
        ground.iter().fold(Spread::default(), |all, &it| all.with(it)).scale_of_ground();
    if MoveCosts::are_whole(own_scale, ground_scale) {
        return Ok((own_scale, ground_scale, Rounding::NONE));
    }
    let [own, ground] = [(own, own_scale), (ground, ground_scale)].map(|(prices, scale)| {
        let paid = prices.iter().map(|&price| scale.ticks(price)).filter(|&it| it > Cost::ZERO);
        [paid.clone().min(), paid.max()].map(|ticks| ticks.unwrap_or(Cost::ONE))
    });
    let costs = MoveCosts { own_scale, ground_scale, own, ground, longest: LONGEST_SOLUTION };
    let rounding = costs.rounding(Attempt::KeepingTies).unwrap_or(Rounding::NONE);
    // A solution may make its cheapest move any number of times, so that must be precise by itself.
    if rounding.product(own[0], ground[0]) < costs.precise_ticks(rounding) {
        return Err(Rounding::inaccurate());
    }
    Ok((own_scale, ground_scale, rounding))
}

/// The members that are no fixtures, and their kinds.
fn cast(
    stage: &Stage,
    tells_symbols: bool,
    ground_scale: Scale,
    setting: &dyn Setting,
) -> Result<(Vec<Actor>, Vec<PieceKind>)> {
    let (mut actors, mut kinds) = (Vec::new(), Vec::<PieceKind>::new());
    let members = stage.lineup.members.iter().enumerate();
    for (place, member) in members.filter(|(_, member)| !member.duties.is_fixture()) {
        let player = stage.players.iter().position(|player| player.standing == member.standing);
        let symbol = if tells_symbols { member.symbol + 1 } else { 0 };
        let is_own = |it: &PieceKind| {
            (it.player, it.symbol, &it.offsets) == (player, symbol, &member.offsets)
        };
        let kind = kinds.iter().position(is_own).unwrap_or(kinds.len());
        if kind == kinds.len() {
            let covered =
                kinds.iter().map(|kind| kind.offsets.len()).sum::<usize>() + member.offsets.len();
            limits::PUZZLE_STEPS.check(covered * stage.cells())?;
            let board = &player.map_or(&stage.bare, |player| &stage.players[player].ground).board;
            let ids = (0..stage.cells()).map(|cell| board.id(Node::at(cell)));
            if player.is_some() && member.offsets.len() > 1 && !setting.tile_hooks().is_empty() {
                let hooks = setting.hooks_by_tile(board);
                if ids.clone().any(|id| hooks[board.palette.ground_of(id).index()].is_some()) {
                    return Err(Error::new(
                        "a joined piece cannot move over tiles that have hooks",
                    )
                    .help("give the piece a `terrain` that makes them floor or walls"));
                }
            }
            let tolls = Vec::from_iter(ids.map(|id| ground_scale.ticks(board.palette.price(id))));
            let offsets = Arc::clone(&member.offsets);
            kinds.push(PieceKind::new(
                (player, symbol),
                offsets,
                board,
                (&stage.sights(board), &tolls),
            ));
        }
        kinds[kind].starts.push(member.anchor);
        let (side, duties) = (member.standing.side, member.duties);
        actors.push(Actor { member: place, kind, symbol: member.symbol + 1, side, duties });
    }
    Ok((actors, kinds))
}
