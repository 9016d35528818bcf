//! One piece and the tiles' hooks, compiled for one query of one case.

use std::sync::{Arc, OnceLock};

use super::aims::{Aims, Role};
use super::dominance::{Behaviour, Dominance};
use super::facings::Facings;
use super::inputs::{ENDS, FACING, HERE, STATE, THERE, TILE, TURN};
use super::listed_rule::{JUMP, ListedRule, RuleShape, hooks_of};
use super::mentions::Mentions;
use super::packing::Packing;
use super::steering::{RayOperands, Steering, extent, steps};
use super::transition::{Changes, Classifier, Composed, Effect, Transition};
use super::variable::Variable;
use super::verdicts::Verdicts;
use super::{Composer, Setting};
use crate::base::{Cost, Error, Result, Rounding, limits};
use crate::board::{Side, Storage, TileId};
use crate::formula::{Bounds, Code, Operand, Program, reads_only_tiles};
use crate::geometry::{Node, Offset};
use crate::rule::{Estimate, Hooks, Pattern};
use crate::scene::Scene;
use crate::text::{SpannedValue, Value};

pub(super) struct HookedRule<'a> {
    pub(super) rule: ListedRule<'a>,
    pub(super) transition: Transition,
    /// The place of the facing that it leaves, if it always leaves the same one.
    pub(super) facing: Option<usize>,
    pub(super) steering: Steering,
    /// Whether its transition's cost is yet to be multiplied by that of the tile.
    pub(super) pays_terrain: bool,
    /// Whether its hooks allow it or not by the tiles at its ends, wherever those are.
    is_by_tiles: bool,
    /// Whether those tiles and the state decide all that it does.
    is_decided_by_tiles: bool,
    /// These are kept if the state has no say in that, and the time none either.
    pub(super) verdicts: Option<Verdicts>,
    /// Bounds on what it costs; `None` if it is never allowed.
    cost: Option<Bounds>,
    /// How far it can get along each axis of the lattice.
    extent: [f64; 3],
}

pub(crate) struct HookedMover<'a> {
    pub(super) scene: &'a Scene,
    pub(super) code: Code<'a>,
    pub(super) moves: Vec<HookedRule<'a>>,
    pub(super) variables: Vec<Variable>,
    pub(super) facings: Facings,
    pub(crate) packing: Packing,
    pub(super) until: Option<Program>,
    /// What that program tests.
    pub(super) goal: Operand,
    /// The query's own hooks, for saying which one refuses a move.
    pub(super) query_hooks: Option<Arc<Hooks>>,
    pub(super) rounding: Rounding,
    pub(crate) takes_max: bool,
    /// Where the hooks first have state, an `after` and a `before`.
    pub(crate) state_site: Option<SpannedValue>,
    pub(crate) after_site: Option<SpannedValue>,
    pub(crate) before_site: Option<SpannedValue>,
    pub(crate) dominance: Option<Dominance>,
    /// The names of the case's values that its formulas mention.
    pub(super) case_names: Vec<String>,
    /// Whether its code holds only for the tiles that were on each cell when it was compiled.
    pub(super) reads_map: bool,
    estimate: OnceLock<Estimate>,
}

impl<'a> HookedMover<'a> {
    /// Whether the `when` of `hooks` reads the state.
    pub(crate) fn tests_state(hooks: &Hooks, setting: &dyn Setting) -> bool {
        let variables = setting.variables();
        let mut names = variables.iter().filter_map(|key| key.as_text()).chain(["facing", "turn"]);
        hooks.when.as_ref().is_some_and(|when| names.any(|name| when.mentions_name(name)))
    }

    /// `scene` is as the piece finds it, and `common` is the board as everyone does.
    pub(crate) fn new(
        (scene, common): (&'a Scene, &'a Storage),
        (pattern, side): (&'a Pattern, Side),
        role: Role,
        aims: &Aims,
        setting: &dyn Setting,
    ) -> Result<Self> {
        let (board, is_attacking) = (&scene.board, role == Role::Attacking);
        let rules = match role {
            Role::Quiet => ListedRule::quiet(pattern, scene.portal_tiles().next().is_some()),
            Role::Capturing | Role::Attacking => ListedRule::capturing(pattern),
        };
        let mut mentions = Mentions::of(pattern, &rules, role);
        if !is_attacking {
            mentions.hooks.extend(setting.tile_hooks().iter().map(Arc::as_ref));
            mentions.hooks.extend(aims.hooks.as_deref());
            mentions.others.extend(aims.until.as_deref());
        }
        let sites: Vec<_> =
            setting.variables().iter().map(|key| mentions.site_of(key.as_text()?)).collect();
        let state_site = sites.iter().flatten().next().copied().or(mentions.facing_site()).cloned();
        let after_site = mentions.site_of_hook(|hooks| &hooks.after);
        let before_site = mentions.site_of_hook(|hooks| &hooks.before);
        let site = state_site.as_ref().or(after_site.as_ref()).or(before_site.as_ref());
        if is_attacking && let Some(site) = site {
            let message = "an attacker's own moves cannot have state, `after` or `before`";
            let help =
                "give these moves `mode = \"move\"`, or leave this piece out with `attackers`";
            return Err(site.blame(Error::new(message).help(help)));
        }

        let case_names =
            setting.names().into_iter().filter(|name| mentions.site_of(name).is_some());
        let case_names = case_names.map(String::from).collect();

        let kept = (0..sites.len()).filter(|&index| sites[index].is_some());
        let acts = |hooks: &Hooks| !is_attacking || !Self::tests_state(hooks, setting);
        let mut composer = Composer::new([board, common], setting, side, kept, &acts)?;
        composer.only_tests = is_attacking;
        if aims.sees_common_board && setting.tile_hooks().is_empty() {
            composer.compiler.code.set_own_board(common);
        }
        composer.set_mover(pattern.body.footprint);
        composer.set_scale(aims.rounding.scale(pattern.scale, board.palette.scale));
        let parameters = rules.iter().map(|rule| RayOperands::of(&mut composer, rule));
        let parameters = parameters.collect::<Result<Vec<_>>>()?;
        if let Some(site) = mentions.facing_site() {
            // A first capture may follow any direction that the piece has.
            let steps = steps(composer.code(), pattern, &rules, &parameters, board);
            composer.facings =
                Facings::kept(steps.map_err(|error| site.blame(error))?, aims.facing);
        }
        let compose_all = |composer: &mut Composer| {
            let each = rules.iter().map(|rule| {
                let cost = plain_cost(composer, rule, pattern, board, aims.rounding);
                composer.compose(
                    rule,
                    hooks_of(pattern, rule.listed).iter().chain(&aims.hooks),
                    cost,
                )
            });
            let composed = each.collect::<Result<Vec<_>>>()?;
            let until = if is_attacking { None } else { aims.until.as_deref() };
            Ok::<_, Error>((composed, until.map(|until| composer.until(until)).transpose()?))
        };
        let (mut composed, mut until) = compose_all(&mut composer)?;
        let results =
            composed.iter().flat_map(|each| each.results().into_iter().chain([each.passes]));
        if !aims.shows_facing && composer.merge_facings(&results.chain(until).collect::<Vec<_>>()) {
            (composed, until) = compose_all(&mut composer)?;
        }

        let Composer { compiler, variables, facings, .. } = composer;
        let reads_map = compiler.has_read_map();
        let mut code = compiler.code;
        let glides = rules.iter().zip(&composed).filter(|(rule, _)| rule.shape.may_glide());
        let steering = parameters.iter().flatten().flat_map(|operands| operands.all());
        let steering: Vec<_> = steering.chain(glides.map(|(_, each)| each.passes)).collect();
        let goal = until.unwrap_or(Operand::TRUE);
        let behaviour = Behaviour { transitions: &composed, steering: &steering, until: goal };
        let dominance = Dominance::find(&code, &variables, &behaviour);
        let highest = dominance.map(|dominance| dominance.variable);
        let packing = Packing::new(board.shape.cells(), facings.all.len(), &variables, highest);
        let packing = packing
            .map_err(|error| state_site.iter().fold(error, |error, site| site.blame(error)))?;
        let each = rules.into_iter().zip(&composed).zip(parameters);
        let mut changes = Changes::default();
        let moves = each.map(|((rule, composed), parameters)| HookedRule {
            facing: rule.shape.fixed(&board.shape).and_then(|(by, _)| facings.after(by)),
            cost: cost_bounds(&code, composed, &rule, board, aims.rounding),
            is_by_tiles: reads_only_tiles(&code, composed.is_allowed, 1 << HERE | 1 << THERE),
            is_decided_by_tiles: (composed.results().into_iter())
                .all(|result| reads_only_tiles(&code, result, 1 << HERE | 1 << THERE)),
            verdicts: None,
            pays_terrain: pays_terrain(&rule, board),
            extent: extent(&code, &rule, parameters, board),
            steering: Steering::new(&mut code, parameters),
            transition: Transition::new(&mut code, composed, &mut changes),
            rule,
        });
        let mut moves = Vec::from_iter(moves);
        for each in moves.iter_mut().filter(|_| after_site.is_none() && before_site.is_none()) {
            let Transition { reads, .. } = each.transition;
            if each.is_decided_by_tiles
                && reads != 0
                && reads & !ENDS == 0
                && !each.transition.changes_state()
            {
                each.verdicts = Verdicts::new(board.palette.len());
            }
        }
        Ok(Self {
            moves,
            until: until.map(|until| Program::new(&mut code, until, &[])),
            goal,
            query_hooks: aims.hooks.clone(),
            rounding: aims.rounding,
            takes_max: aims.takes_max,
            scene,
            code,
            variables,
            facings,
            packing,
            state_site,
            after_site,
            before_site,
            dominance,
            case_names,
            reads_map,
            estimate: OnceLock::new(),
        })
    }

    /// The same on a board that is just like its own, and with `rules` that are just like its own.
    pub(super) fn moved_to<'b>(
        self,
        scene: &'b Scene,
        rules: impl Iterator<Item = ListedRule<'b>>,
    ) -> HookedMover<'b> {
        let moves = self.moves.into_iter().zip(rules).map(|(each, rule)| HookedRule {
            rule,
            transition: each.transition,
            facing: each.facing,
            steering: each.steering,
            pays_terrain: each.pays_terrain,
            is_by_tiles: each.is_by_tiles,
            is_decided_by_tiles: each.is_decided_by_tiles,
            verdicts: each.verdicts,
            cost: each.cost,
            extent: each.extent,
        });
        HookedMover {
            scene,
            code: self.code.moved_to(&scene.board),
            moves: moves.collect(),
            variables: self.variables,
            facings: self.facings,
            packing: self.packing,
            until: self.until,
            goal: self.goal,
            query_hooks: self.query_hooks,
            rounding: self.rounding,
            takes_max: self.takes_max,
            state_site: self.state_site,
            after_site: self.after_site,
            before_site: self.before_site,
            dominance: self.dominance,
            case_names: self.case_names,
            reads_map: self.reads_map,
            estimate: self.estimate,
        }
    }

    /// The bound on paths that take no portal.
    pub(super) fn estimate(&self) -> Estimate {
        *self.estimate.get_or_init(|| Estimate::of_moves(self.extents(), &self.scene.board.shape))
    }

    /// The nodes at which a path from one of `cells` can begin, in order.
    pub(crate) fn starts(&self, cells: &[Node]) -> Result<Vec<Node>> {
        let states = self.packing.start_states(&self.variables, self.facings.start)?;
        limits::LIST_ITEMS.check(states.len() * cells.len())?;
        let layout = self.packing.layout;
        let in_state = |&state| cells.iter().map(move |&cell| layout.join(state, cell));
        let mut nodes: Vec<Node> = states.iter().flat_map(in_state).collect();
        nodes.sort_unstable();
        nodes.dedup();
        Ok(nodes)
    }

    /// The value of each variable in `state`, and then the facing if it is kept.
    pub(crate) fn values(&self, state: u64) -> Vec<(Arc<str>, Value)> {
        let shape = &self.scene.board.shape;
        let variables = self.packing.values(&self.variables, state, shape).into_iter();
        let facing = match self.facings.all[self.facing(state)] {
            Offset::ZERO => Value::None,
            by => Value::Cell { numbers: by.parts(), parts: shape.lattice.parts() as u8 },
        };
        variables.chain(self.facings.is_kept.then(|| ("facing".into(), facing))).collect()
    }

    /// The directions that it may be facing in `state`: all those that its hooks cannot tell apart.
    pub(crate) fn directions(&self, state: u64) -> Vec<Offset> {
        self.facings.directions(self.facing(state))
    }

    /// Whether its states tell which way it faces.
    pub(crate) fn has_facing(&self) -> bool {
        self.facings.is_kept
    }

    fn facing(&self, state: u64) -> usize {
        self.packing.digit(state, FACING).unwrap_or(0) as usize
    }

    /// Whether the effects of its leaps and stays depend on few enough facts to be kept in a table;
    /// and if so, whether those are anything more than the state.
    pub(crate) fn has_cell_classes(&self) -> Option<bool> {
        let mut short = self.moves.iter().filter(|each| each.rule.shape.is_short());
        short.try_fold(false, |any, each| match each.transition.classifier {
            Classifier::Same => Some(any),
            Classifier::Program(_) => Some(true),
            Classifier::Lacking => None,
        })
    }

    /// A bit for each input that any of its moves depends on.
    fn reads(&self) -> u64 {
        self.moves.iter().fold(0, |reads, each| reads | each.transition.reads)
    }

    /// Whether its hooks read nothing but the state and the tile landed on; and if so, whether they
    /// read the tile.
    pub(crate) fn reads_only_tile(&self) -> Option<bool> {
        let reads = self.reads();
        (reads & !(STATE | 1 << TURN | 1 << TILE) == 0).then_some(reads & 1 << TILE != 0)
    }

    /// If its hooks read some tile at the ends of a leap, and nothing else but the state: whether they read
    /// the tile that it leaves.
    pub(crate) fn is_decided_by_tiles(&self) -> Option<bool> {
        let reads = self.reads();
        let is_decided = self.moves.iter().all(|each| each.is_decided_by_tiles);
        (is_decided
            && !self.is_timed()
            && reads & ENDS != 0
            && reads & !(STATE | 1 << TURN | ENDS) == 0)
            .then_some(reads & 1 << HERE != 0)
    }

    /// Whether it has no state and only leaps, and each leap has [a verdict](Self::verdict).
    pub(crate) fn has_only_verdicts(&self) -> bool {
        let is_judged = |each: &HookedRule| {
            matches!(each.rule.shape, RuleShape::Ray(ray) if ray.is_leap())
                && each.verdicts.is_some()
                && !each.pays_terrain
        };
        self.packing.states == 1 && self.moves.iter().all(is_judged)
    }

    /// Whether the move with this index is allowed between two tiles, and its cost, if that is known.
    #[inline(always)]
    pub(crate) fn verdict(&self, index: usize, tiles: [TileId; 2]) -> Option<(bool, Cost)> {
        self.moves[index].verdicts.as_ref()?.get(tiles)
    }

    /// Whether it only leaps, and the tiles at a leap's ends decide if it may.
    pub(crate) fn leaps_by_tiles(&self) -> bool {
        self.moves.iter().all(|each| each.rule.shape.is_short() && each.is_by_tiles)
    }

    /// The place in the piece's list of the move with this index.
    #[inline]
    pub(crate) fn listed(&self, index: usize) -> u32 {
        self.moves[index].rule.listed
    }

    /// Whether it has any moves besides the leaps and the stays of the pattern's own lists.
    pub(crate) fn has_long_moves(&self) -> bool {
        self.moves.iter().any(|each| !each.rule.shape.is_short())
    }

    /// Whether it has any long moves besides the jumps between portals.
    pub(crate) fn has_long_walks(&self) -> bool {
        self.moves.iter().any(|each| !each.rule.shape.is_short() && each.rule.listed != JUMP)
    }

    /// The jump between portals, if the board has any.
    pub(super) fn jump(&self) -> Option<&HookedRule<'a>> {
        self.moves.last().filter(|each| each.rule.listed == JUMP)
    }

    /// Whether the hooks of a jump look at the cell that it leaves.
    pub(crate) fn jump_reads_here(&self) -> bool {
        self.jump().is_some_and(|jump| jump.transition.reads & 1 << HERE != 0)
    }

    /// Whether they can tell one cell that it enters from another of the same portal.
    pub(crate) fn jump_reads_there(&self) -> bool {
        self.jump().is_some_and(|jump| jump.transition.reads & 1 << THERE != 0)
    }

    /// Whether what a move adds, or whether it can be made, depends on the cost so far.
    pub(crate) fn is_timed(&self) -> bool {
        self.takes_max || self.after_site.is_some() || self.before_site.is_some()
    }

    /// Bounds on what any move adds to the cost of a path; `None` if there are no moves.
    pub(crate) fn added_cost(&self) -> Option<Bounds> {
        let own = self.moves.iter().filter_map(|each| each.cost).reduce(Bounds::joined)?;
        let most = if self.after_site.is_some() { i64::MAX } else { own.most };
        Some(Bounds::new(if self.takes_max { 0 } else { own.least }, most))
    }

    /// How far each move but a jump can get along each axis, and the least that it adds.
    pub(crate) fn extents(&self) -> Vec<([f64; 3], Cost)> {
        let going = self.moves.iter().filter(|each| each.extent != [0.0; 3]);
        going.filter_map(|each| Some((each.extent, self.least_added(each)?))).collect()
    }

    /// The least that a portal's jump adds.
    pub(crate) fn cheapest_jump(&self) -> Cost {
        self.jump().and_then(|jump| self.least_added(jump)).unwrap_or(Cost::MAX)
    }

    #[inline(always)]
    pub(super) fn least_added(&self, each: &HookedRule) -> Option<Cost> {
        each.cost.map(|cost| if self.takes_max { Cost::ZERO } else { Cost(cost.least as u64) })
    }

    /// What a move with this effect adds to the cost `so_far`, and how much of that is a wait; `None` if it
    /// would be late. It lands on `tile`.
    #[inline(always)]
    pub(super) fn added(
        &self,
        each: &HookedRule,
        mut effect: Effect,
        so_far: Cost,
        tile: impl FnOnce() -> TileId,
    ) -> Result<Option<(Cost, Cost)>> {
        if each.pays_terrain {
            let ground = self.scene.board.palette.ticks(tile());
            effect.cost = self.rounding.product(effect.cost, ground).plus(Cost::ZERO)?;
        }
        let leaves = so_far.max(effect.after);
        let arrives =
            if self.takes_max { so_far.max(effect.cost) } else { leaves.plus(effect.cost)? };
        let is_in_time = arrives < effect.before || effect.before == Cost::MAX;
        Ok(is_in_time.then_some((Cost(arrives.0 - so_far.0), Cost(leaves.0 - so_far.0))))
    }

    /// Whether every move is one that the piece would have without its hooks, or a stay.
    pub(crate) fn only_forbids(&self) -> bool {
        self.moves.iter().all(|each| {
            let is_stopped_short = each.rule.shape.may_glide() && each.transition.passes.is_some();
            !matches!(each.rule.shape, RuleShape::Varying(_)) && !is_stopped_short
        })
    }
}

fn cost_bounds(
    code: &Code,
    composed: &Composed,
    rule: &ListedRule,
    board: &Storage,
    rounding: Rounding,
) -> Option<Bounds> {
    let (own, terrain) = (code.bounds(composed.cost), board.terrain());
    let times = |own: i64, ground: Cost| {
        let own = Cost(own as u64);
        let cost = if pays_terrain(rule, board) { rounding.product(own, ground) } else { own };
        cost.min(Cost::MAX).0 as i64
    };
    (composed.is_allowed != Operand::FALSE)
        .then(|| Bounds::new(times(own.least, terrain.cheapest), times(own.most, terrain.dearest)))
}

/// The cost of a rule, formulas aside. Uneven terrain is left to the tracer, so that it need not be
/// told apart in tables.
fn plain_cost(
    composer: &mut Composer,
    rule: &ListedRule,
    pattern: &Pattern,
    board: &Storage,
    rounding: Rounding,
) -> Operand {
    let (palette, terrain) = (&board.palette, board.terrain());
    let ticks = |cost: Cost| cost.min(Cost::MAX).0 as i64;
    if rule.listed == JUMP {
        let jump = |(id, _)| pattern.jump_cost(palette, id, rounding).map(ticks);
        return composer.jump_cost(&Vec::from_iter(palette.iter().map(jump)));
    }
    let ground = if rule.shape.lands() { terrain.dearest } else { palette.scale.unit() };
    let is_paid_later = pays_terrain(rule, board);
    let cost = if is_paid_later { rule.cost } else { rounding.product(rule.cost, ground) };
    Operand::Known(ticks(cost))
}

fn pays_terrain(rule: &ListedRule, board: &Storage) -> bool {
    rule.shape.lands() && rule.listed != JUMP && board.terrain().cheapest < board.terrain().dearest
}
