//! `regions`: the groups of cells that moves join, with directions ignored.

mod answer;
mod inner_sides;
mod joins;
mod leaps;
mod measures;
mod partition;
mod shapes;
mod spans;

use std::sync::Arc;

pub(crate) use answer::{REGIONS, RegionsAnswer, RegionsField};
pub(super) use joins::partition;
pub(super) use partition::Partition;

use super::keys::{self, Key, Setter, key};
use super::mover::mover_query::MoverQuery;
use super::question::{Family, MoverQuestion, Question};
use super::{Answer, Ask};
use crate::base::{Bits, Error, Result};
use crate::geometry::{Footprint, Lattice};

#[derive(Clone, Default)]
pub(crate) struct RegionsQuestion {
    on: Option<Bits>,
}

const OWN_KEYS: [Key; 3] = [
    Key { setter: Setter::Piece(Some("wazir")), ..keys::PIECE },
    key(
        "on",
        "The only cells to keep.",
        Setter::CellSet(|to| Some(&mut to.own::<RegionsQuestion>()?.on)),
    ),
    keys::WHEN,
];

impl Question for RegionsQuestion {
    fn ask(&self) -> &'static Ask {
        &REGIONS
    }

    fn keys(&self) -> Vec<Key> {
        [&keys::COMMON[..], &OWN_KEYS, &keys::MOVER].concat()
    }

    fn family(&self) -> Family<'_> {
        Family::Mover(self)
    }
}

impl MoverQuestion for RegionsQuestion {
    fn check(&self, MoverQuery { grid, query, .. }: &MoverQuery, _: &mut Answer) -> Result<()> {
        query.require_dense(grid.board())?;
        if grid.pattern.body.footprint != Footprint::ONE {
            return Err(Error::new("`regions` cannot have a piece with a `size`")
                .help("for the places that such a piece can get between, ask for `graph`"));
        }
        let shape = grid.shape();
        if query.fields.has(RegionsField::Shapes)
            && (shape.lattice != Lattice::Square || shape.wraps())
        {
            return Err(Error::new("`shapes` needs a flat board of squares that does not wrap"));
        }
        Ok(())
    }

    fn answer(&self, mover: &mut MoverQuery, answer: &mut Answer) -> Result<()> {
        // The last case's regions are dropped first, so that there is never memory for both.
        answer.found = Box::new(());
        let (query, shape) = (mover.query, mover.grid.shape());
        let partition = Arc::new(partition(mover, self.on.as_ref())?);
        let mut found = RegionsAnswer { partition, ..RegionsAnswer::default() };
        if query.draws || query.fields.any(RegionsField::WITH_SIZES) {
            found.sizes = Arc::new(found.partition.sizes());
        }
        let count = found.partition.count.into();
        found.can_list = query.can_list(RegionsField::Sizes, count)?;
        if query.fields.has(RegionsField::Regions)
            && query.can_list(RegionsField::Regions, count)?
        {
            found.measures = Some(Arc::new(measures::measure(mover, &found.partition)?));
        }
        if query.fields.has(RegionsField::Shapes) && query.can_list(RegionsField::Shapes, count)? {
            found.shapes = Some(Arc::new(shapes::number(shape, &found.partition, &found.sizes)?));
        }
        answer.found = Box::new(found);
        Ok(())
    }
}
