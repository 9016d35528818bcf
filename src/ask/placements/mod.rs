//! `placements`: ways to add pieces that keep the peace, cover the board, or score the most.

mod answer;
mod demand;
mod symmetries;
mod umpire;

use std::sync::Arc;

use answer::{PLACEMENTS, PlacementsAnswer, PlacementsField};
use umpire::AttackUmpire;

use super::keys::{self, Key, Setter, key};
use super::query::{Amount, PlacingKeys};
use super::question::{BoardQuery, BoardQuestion, Family, Question};
use super::{Answer, Ask, Query, Status};
use crate::base::{Error, Result, limits};
use crate::board::Standing;
use crate::geometry::{Footprint, Lattice, Node};
use crate::rule::{Pattern, Ray};
use crate::scene::Scene;
use crate::space::placements::{Arbiter, Demand, Placements, Quota, RayArbiter, has_plain_attacks};
use crate::strategy::{Finder, Gauge, first_placements};
use crate::text::SpannedValue;

#[derive(Clone, Default)]
pub(super) struct PlacementsQuestion {
    first: Option<u64>,
    first_tie: bool,
}

const OWN_KEYS: [Key; 8] = [
    key(
        "place",
        "How many of each piece to add; or \"most\", \"fewest\" or \"any\".",
        Setter::Additions,
    ),
    key("on", "Where they may stand.", Setter::CellSet(|to| Some(&mut to.query.placing.on))),
    key(
        "peaceful",
        "Whether no added piece may attack or be attacked.",
        Setter::Written("flag", read_peaceful),
    ),
    key(
        "cover",
        "The cells that must each be attacked, or hold an added piece.",
        Setter::CellSet(|to| Some(&mut to.query.placing.cover)),
    ),
    key(
        "one_in",
        "Symbols that each have exactly one added piece on their cells.",
        Setter::Written("texts", read_one_in),
    ),
    key("score", "A formula over `here`, whose sum is to be greatest.", Setter::Score),
    key(
        "first",
        keys::ABOUT_FIRST,
        Setter::Count(|to| Some(&mut to.own::<PlacementsQuestion>()?.first)),
    ),
    key(
        "ties",
        keys::ABOUT_TIES,
        Setter::Word("first", |to| Some(&mut to.own::<PlacementsQuestion>()?.first_tie)),
    ),
];

fn read_peaceful(flag: &SpannedValue, query: &mut Query) -> Result<()> {
    query.placing.is_peaceful = Some(flag.flag()?);
    Ok(())
}

fn read_one_in(symbols: &SpannedValue, query: &mut Query) -> Result<()> {
    query.placing.one_in =
        symbols.items().iter().map(|it| it.text().map(String::from)).collect::<Result<_>>()?;
    Ok(())
}

impl Question for PlacementsQuestion {
    fn ask(&self) -> &'static Ask {
        &PLACEMENTS
    }

    fn keys(&self) -> Vec<Key> {
        let common = keys::COMMON
            .into_iter()
            .filter(|key| !["place", "attackers", "weight"].contains(&key.name));
        common.chain(OWN_KEYS).collect()
    }

    fn family(&self) -> Family<'_> {
        Family::Board(self)
    }
}

fn quota(keys: &PlacingKeys) -> Quota {
    let mut counts = Vec::new();
    for addition in &keys.additions {
        match addition.amount {
            Amount::Count(count) => counts.push(count),
            Amount::Most => return Quota::Most,
            Amount::Fewest => return Quota::Fewest,
            Amount::Any => return Quota::Any,
        }
    }
    Quota::Exactly(counts)
}

fn pattern_of(scene: &Scene, piece: Standing) -> Result<Arc<Pattern>> {
    let pattern =
        scene.pattern(piece).ok_or_else(|| Error::new("a piece has no compiled pattern"))?;
    if pattern.body.footprint != Footprint::ONE {
        return Err(Error::new("`placements` cannot have a piece with a `size`"));
    }
    Ok(Arc::clone(pattern))
}

/// What can be said of the attacks of all the pieces, added or standing.
struct AttackFacts {
    /// Whether formulas or a piece's own terrain bear on any.
    has_conditions: bool,
    /// Whether two pieces clash or not, wherever the others are.
    has_pairs: bool,
    /// Whether more pieces never let one attack more.
    has_needs: bool,
    /// Whether the graph of spots then says all that there is to say.
    is_whole: bool,
}

impl AttackFacts {
    /// `patterns` are those of the added kinds, and then the others. A tile's `when` is a gate.
    fn of(demand: &Demand, patterns: &[&Pattern], has_gates: bool) -> Self {
        let has_conditions =
            has_gates || patterns.iter().any(|it| it.has_conditions || !it.body.is_plain());
        let has_pairs = !has_gates && patterns.iter().all(|it| has_plain_attacks(it));
        let only_shrinks = |it: &&Pattern| {
            it.capturers().next().is_none() && !it.captures.iter().any(Ray::has_screen)
        };
        let slides =
            |patterns: &[&Pattern]| patterns.iter().any(|it| it.captures.iter().any(Ray::is_slide));
        let (added, others) = patterns.split_at(demand.kinds.len());
        // A slider that blocks one of its own kind attacks all that the other would have.
        let may_shade = !demand.is_peaceful && (slides(others) || added.len() > 1 && slides(added));
        let has_cover = demand.cover.count() > 0;
        Self {
            has_conditions,
            has_pairs,
            has_needs: has_pairs || !has_conditions && patterns.iter().all(only_shrinks),
            is_whole: has_pairs && !(has_cover && may_shade) || !has_cover && !demand.is_peaceful,
        }
    }
}

impl BoardQuestion for PlacementsQuestion {
    fn answer(&self, asked: &mut BoardQuery, answer: &mut Answer) -> Result<()> {
        use PlacementsField::{Distinct, Score, Ways};
        asked.scene.settle();
        let (scene, query, keys) = (&*asked.scene, asked.query, &asked.query.placing);
        let setting = asked.setting.ok_or_else(|| Error::new("`placements` needs a config"))?;
        let kinds = Vec::from_iter(keys.additions.iter().map(|it| (it.tile, it.piece)));
        let added =
            kinds.iter().map(|&(_, piece)| pattern_of(scene, piece)).collect::<Result<Vec<_>>>()?;
        let demand = &demand::demand((&scene.board, setting), &added, query)?;
        let umpire = AttackUmpire::new((scene, setting), demand, &kinds)?;
        let others = umpire
            .standing
            .iter()
            .map(|&(piece, _)| pattern_of(scene, piece))
            .collect::<Result<Vec<_>>>()?;
        let patterns = Vec::from_iter(added.iter().chain(&others).map(Arc::as_ref));
        let facts = AttackFacts::of(
            demand,
            &patterns,
            setting.tile_hooks().iter().any(|it| it.when.is_some()),
        );
        if query.fields.has(Distinct)
            && (facts.has_conditions || scene.board.shape.lattice != Lattice::Square)
        {
            return Err(Error::new(
                "`distinct` needs a flat board of squares, and no conditions or `terrain`",
            )
            .help("ask for `ways`"));
        }
        let hooked = &|kind: usize, cell, mark: &mut dyn FnMut(Node)| {
            umpire.mark(kinds[kind].1, &[cell], mark)
        };
        let graph =
            &demand.graph(&umpire.attacked()?, [facts.has_pairs, facts.has_needs], hooked)?;

        let has_only_rays =
            !facts.has_conditions && patterns.iter().all(|it| it.capturers().next().is_none());
        let standing = umpire
            .standing
            .iter()
            .zip(&others)
            .flat_map(|((_, cells), it)| cells.iter().map(|&cell| (cell, Arc::clone(it))));
        let of_rays =
            (!facts.is_whole && has_only_rays).then(|| RayArbiter::new(demand, standing.collect()));
        let arbiter = of_rays.as_ref().map_or(&umpire as &dyn Arbiter, |it| it);
        let counts = query.fields.any([Ways, Distinct]);
        let uses_symmetry = query.fields.has(Distinct) || counts && has_only_rays;
        let symmetries = uses_symmetry
            .then(|| symmetries::symmetries(demand, graph, &patterns, &mut asked.budget));
        let symmetries = &symmetries.transpose()?.unwrap_or_default();
        let problem = Placements {
            graph,
            quota: quota(keys),
            arbiter: (!facts.is_whole).then_some(arbiter),
            counts,
            symmetries,
        };
        if query.check_only {
            return asked.finder.check_solver(&problem);
        }
        if keys.score.is_none() {
            answer.omit_unless_named(Score, query);
        }
        asked.finder.explain_if(query.explains);
        let mut found = PlacementsAnswer {
            ways: "0".into(),
            distinct: "0".into(),
            among_others: !others.is_empty(),
            ..PlacementsAnswer::default()
        };
        let shown = self.solve(
            &problem,
            &umpire,
            (query, [asked.finder, asked.scratch.helper()]),
            &mut found,
        )?;
        answer.note_choice(query, asked.finder);
        answer.status = if shown.is_some() { Status::Found } else { Status::Impossible };
        if query.draws {
            answer.drawing.can_start = true;
            answer.drawing.added = kinds.iter().map(|&(tile, _)| tile).collect();
            answer.drawing.finished =
                shown.map(|it| umpire.finished(scene.clone(), &it)).transpose()?.map(Arc::new);
        }
        answer.found = Box::new(found);
        Ok(())
    }
}

impl PlacementsQuestion {
    /// Fills in what is `found`, and gives the pieces of the placement that is shown.
    fn solve(
        &self,
        problem: &Placements,
        umpire: &AttackUmpire,
        (query, [finder, helper]): (&Query, [&mut Finder; 2]),
        found: &mut PlacementsAnswer,
    ) -> Result<Option<Vec<(Node, usize)>>> {
        let (graph, gauge) = (problem.graph, &mut Gauge::new(query.limit, query.threads));
        let Some(best) = finder.solve(problem, gauge)? else { return Ok(None) };
        found.ways = best.ways.to_string().into();
        if query.fields.has(PlacementsField::Distinct) {
            found.distinct =
                symmetries::count_distinct(problem, &best, helper, gauge)?.to_string().into();
        }
        let listed =
            if query.fields.has(PlacementsField::List) { self.first.unwrap_or(1) } else { 0 };
        let most = limits::LIST_ITEMS.most / best.one.len().max(1) as u64;
        let count = listed.max(self.first_tie.into()).min(most + 1);
        let list = if count > 0 {
            first_placements(problem, &best.one, count, gauge)?
        } else {
            Vec::new()
        };
        limits::LIST_ITEMS.check(list.iter().map(Vec::len).sum::<usize>().max(list.len()))?;
        let checked = |spots: &[u32]| {
            let pieces = graph.pieces(spots);
            let is_lawful = umpire.allows(&pieces, &[])?;
            is_lawful
                .then_some(pieces)
                .ok_or_else(|| Error::new("a placement was found that breaks the rules"))
        };
        let cells = |pieces: &[(Node, usize)]| Vec::from_iter(pieces.iter().map(|&(cell, _)| cell));
        for spots in list.iter().take(listed.try_into().unwrap_or(usize::MAX)) {
            found.list.push(cells(&checked(spots)?));
        }
        let shown = checked(list.first().filter(|_| self.first_tie).unwrap_or(&best.one))?;
        found.cells = cells(&shown);
        found.names = shown
            .iter()
            .map(|&(_, kind)| Arc::clone(&query.placing.additions[kind].name))
            .collect();
        found.score = query.placing.score.as_ref().map(|_| graph.total_score(&best.one));
        Ok(Some(shown))
    }
}
