//! Where a bent move can land, found by trying every way to make each leg.

use std::collections::BTreeSet;

use super::{Cell, Corners, Leg, Movement, Rule, Side, World};

impl Leg {
    pub fn directions(&self, world: &World) -> Vec<Cell> {
        world.lattice.images(vec![self.by], self.symmetry, Side::White).concat()
    }
}

impl World {
    pub(super) fn bent_landings(
        &self,
        movement: &Movement,
        corners: Corners,
        side: Side,
        home: Cell,
    ) -> BTreeSet<Cell> {
        let Rule::Bent { legs, angles, ends_anywhere } = &movement.rule else { unreachable!() };
        let mut left = self.clone();
        left.tiles.remove(&home);
        let directions: Vec<_> = legs.iter().map(|leg| leg.directions(self)).collect();
        let sorted = |image: Vec<Cell>| {
            let mut all = image.into_iter();
            directions.iter().map(|own| all.by_ref().take(own.len()).collect()).collect()
        };
        let images = self.lattice.images(directions.concat(), movement.symmetry, side);
        let images: BTreeSet<Vec<BTreeSet<Cell>>> = images.into_iter().map(sorted).collect();
        let mut landings = BTreeSet::new();
        for image in images {
            let mut corners_reached = BTreeSet::from([(home, None::<Cell>)]);
            for (index, (leg, steps)) in legs.iter().zip(image).enumerate() {
                for (from, last) in std::mem::take(&mut corners_reached) {
                    let may_turn = |by: &&Cell| match (last, angles) {
                        (Some(last), Some(angles)) => {
                            angles.contains(&self.lattice.angle(last, **by))
                        }
                        _ => true,
                    };
                    for &by in steps.iter().filter(may_turn) {
                        left.walk(
                            &Rule::Slide { range: leg.range },
                            corners,
                            from,
                            &[by],
                            |_, to| {
                                landings.extend(
                                    (*ends_anywhere || index + 1 == legs.len()).then_some(to),
                                );
                                corners_reached
                                    .extend(left.tile(to).is_open().then_some((to, Some(by))));
                            },
                        );
                    }
                }
            }
        }
        landings.remove(&home);
        landings
    }
}
