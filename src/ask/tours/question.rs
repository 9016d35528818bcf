//! The keys of `tours`, and how it is answered.

use std::cell::RefCell;

use super::answer::{TOURS, ToursAnswer, ToursField};
use crate::ask::keys::{self, Key, Setter, key};
use crate::ask::mover::mover_query::{Demands, MoverQuery};
use crate::ask::question::{Family, MoverQuestion, Question};
use crate::ask::{Answer, Ask, Query, Status};
use crate::base::{Bits, Error, Result, limits};
use crate::geometry::{Footprint, Node};
use crate::space::hooked::Workspace;
use crate::space::tours::{TourEnds, Tours, explore};
use crate::strategy::{Gauge, first_tours};

#[derive(Clone, Default)]
pub(crate) struct ToursQuestion {
    visit: Option<Bits>,
    is_closed: bool,
    is_longest: bool,
    first: Option<u64>,
    first_tie: bool,
}

const OWN_KEYS: [Key; 5] = [
    key(
        "visit",
        "The cells that a tour must include.",
        Setter::CellSet(|to| Some(&mut to.own::<ToursQuestion>()?.visit)),
    ),
    key(
        "closed",
        "Whether a last move returns to the start.",
        Setter::Flag(|to| Some(&mut to.own::<ToursQuestion>()?.is_closed)),
    ),
    key(
        "longest",
        "Whether only the dearest tours are kept.",
        Setter::Flag(|to| Some(&mut to.own::<ToursQuestion>()?.is_longest)),
    ),
    key(
        "first",
        keys::ABOUT_FIRST,
        Setter::Count(|to| Some(&mut to.own::<ToursQuestion>()?.first)),
    ),
    key(
        "ties",
        keys::ABOUT_TIES,
        Setter::Word("first", |to| Some(&mut to.own::<ToursQuestion>()?.first_tie)),
    ),
];

impl Question for ToursQuestion {
    fn ask(&self) -> &'static Ask {
        &TOURS
    }

    fn keys(&self) -> Vec<Key> {
        let shared =
            keys::to_goals().into_iter().filter(|key| !["combine", "weight"].contains(&key.name));
        shared.chain(keys::HOOKS).chain(OWN_KEYS).collect()
    }

    fn family(&self) -> Family<'_> {
        Family::Mover(self)
    }
}

impl ToursQuestion {
    /// Whether the query gives no start, and the board marks none.
    fn starts_anywhere(mover: &MoverQuery) -> bool {
        mover.query.mover.from.is_none() && mover.start_cells.is_empty()
    }

    /// All the moves that a tour might make, and what the query demands of it.
    pub(super) fn graph(&self, mover: &MoverQuery) -> Result<Tours> {
        let (grid, query) = (mover.grid, mover.query);
        let cells =
            Vec::from_iter((0..grid.shape().cells()).map(Node).filter(|&cell| grid.can_land(cell)));
        let mut required = Bits::none(grid.shape().cells() as usize);
        let is_required =
            |cell: &&Node| self.visit.as_ref().is_none_or(|visit| visit.get(cell.index()));
        cells.iter().filter(is_required).for_each(|cell| required.set(cell.index(), true));
        let starts = match mover.states {
            _ if !Self::starts_anywhere(mover) => mover.starts.into(),
            Some(states) => states.mover.starts(&cells)?,
            None => cells.clone(),
        };
        let ends_anywhere = self.is_closed || query.mover.to.is_none() && mover.goals.is_empty();
        let until = mover.states.filter(|_| query.mover.aims.until.is_some());
        let until = until.map(|states| (states, RefCell::new(Workspace::new(&states.mover))));
        let is_end = &|node| {
            let cell = mover.cell(node);
            let is_goal = (ends_anywhere || mover.goals.binary_search(&cell).is_ok())
                && (self.is_closed || mover.may_end(cell));
            until
                .as_ref()
                .filter(|_| is_goal)
                .map_or(Ok(is_goal), |(states, it)| states.is_done(&mut it.borrow_mut(), node))
        };
        let mut tours = explore(
            mover.space,
            &TourEnds { starts: &starts, is_end, room: cells.len() as u64, required: &required },
        )?;
        (tours.is_closed, tours.is_longest) = (self.is_closed, self.is_longest);
        tours.begins_first = self.is_closed && Self::starts_anywhere(mover);
        tours.counts = query.fields.has(ToursField::Ways);
        Ok(tours)
    }

    /// Makes a `route` of the graph the tour that is shown.
    pub(super) fn show(
        tours: &Tours,
        route: &[u32],
        mover: &MoverQuery,
        found: &mut ToursAnswer,
        answer: &mut Answer,
    ) -> Result<()> {
        let unlawful = |why| Error::new(format!("a tour was found that breaks the rules: {why}"));
        answer.cost = Some(tours.cost_of_tour(route).map_err(unlawful)?);
        mover.check_accuracy(answer.cost)?;
        found.tour.cells = route.iter().map(|&node| tours.nodes[node as usize]).collect();
        if mover.query.draws {
            let [first, last] =
                [route[0], route[route.len() - 1]].map(|node| vec![tours.cell_of(node)]);
            (answer.drawing.starts, answer.drawing.goals, answer.drawing.ends_anywhere) =
                (first, last, false);
        }
        found.tour.describe(mover, mover.query.fields, &mut answer.drawing)
    }
}

impl MoverQuestion for ToursQuestion {
    fn demands(&self, query: &Query) -> Demands {
        let shows_facing =
            query.fields.any([ToursField::States, ToursField::Ways, ToursField::List]);
        Demands { shows_facing, ..Demands::default() }
    }

    fn check(
        &self,
        MoverQuery { grid, query, states, .. }: &MoverQuery,
        _: &mut Answer,
    ) -> Result<()> {
        query.require_dense(grid.board())?;
        if grid.pattern.body.footprint != Footprint::ONE {
            return Err(Error::new("`tours` cannot have a piece with a `size`"));
        }
        if self.is_closed && query.mover.to.is_some() {
            return Err(Error::new("a `closed` tour ends at its start, so it cannot have `to`")
                .help("remove one of them"));
        }
        let Some(states) = states else { return Ok(()) };
        let hooks = [("after", &states.mover.after_site), ("before", &states.mover.before_site)];
        for (hook, site) in hooks {
            if let Some(site) = site {
                let error = Error::new(format!("`tours` cannot have `{hook}`"))
                    .help("count the time in a variable, and test that with `when`");
                return Err(site.blame(error));
            }
        }
        Ok(())
    }

    fn answer(&self, mover: &mut MoverQuery, answer: &mut Answer) -> Result<()> {
        let (query, tours) = (mover.query, &self.graph(mover)?);
        if mover.stateful().is_none() {
            answer.omit_unless_named(ToursField::States, query);
        }
        answer.drawing.can_start = true;
        let (gauge, mut found) = (
            &mut Gauge::new(query.limit, query.threads),
            ToursAnswer { ways: "0".into(), ..<_>::default() },
        );
        answer.status = Status::Impossible;
        let plain = tours.without_idle_state();
        if let Some(mut best) = mover.finder.solve(plain.as_ref().unwrap_or(tours), gauge)? {
            if plain.is_some() {
                best.one = tours.route_over(&best.one);
            }
            let listed =
                if query.fields.has(ToursField::List) { self.first.unwrap_or(1) } else { 0 };
            let count = listed.max(self.first_tie.into()).min(limits::LIST_ITEMS.most + 1);
            let list =
                if count > 0 { first_tours(tours, &best.one, count, gauge)? } else { Vec::new() };
            limits::LIST_ITEMS.check(list.iter().map(Vec::len).sum::<usize>())?;
            for route in list.iter().take(listed.try_into().unwrap_or(usize::MAX)) {
                tours
                    .cost_of_tour(route)
                    .map_err(|why| Error::new(format!("a listed tour breaks the rules: {why}")))?;
                found.list.push(route.iter().map(|&node| tours.cell_of(node)).collect());
            }
            Self::show(
                tours,
                list.first().filter(|_| self.first_tie).unwrap_or(&best.one),
                mover,
                &mut found,
                answer,
            )?;
            (answer.status, found.ways) = (Status::Found, best.ways.to_string().into());
        }
        answer.found = Box::new(found);
        Ok(())
    }
}
