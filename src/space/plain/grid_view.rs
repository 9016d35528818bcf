//! The space of one piece in a scene. A node is a cell's place in reading order.

use crate::base::{
    Attempt, Bits, Budget, Cost, Feature, Features, MoveCosts, Rounding, Scale, debug_as,
};
use crate::board::{Dense, Sight, Storage, TileId};
use crate::geometry::{Cell, Lattice, Node, Shape};
use crate::rule::{Estimate, Heading, Pattern};
use crate::scene::{Revision, Scene, Threats};

/// One piece on one board, as a [`Space`](crate::Space).
pub struct GridView<'a> {
    /// The scene as the piece finds it, and the board as everyone does.
    pub(crate) scene: &'a Scene,
    pub(crate) common: &'a Storage,
    pub(crate) pattern: &'a Pattern,
    pub(crate) ban: Ban<'a>,
    /// The cells that have no moves out of them.
    pub(crate) halts: Option<Threats<'a>>,
    /// Which way the piece's moves are followed to give this space's.
    pub(crate) heading: Heading,
    /// What makes one cost of the piece's ticks and the ground's.
    pub(crate) rounding: Rounding,
}

debug_as!(GridView<'_>, "GridView", |grid| shape: grid.shape());

/// Open cells on which the piece may not land. Rays still cross them.
#[derive(Clone, Copy)]
pub(crate) enum Ban<'a> {
    None,
    /// On a dense board, every cell outside this set.
    Outside(&'a Bits),
    /// On a sparse board, the cells that are attacked.
    Attacked(Threats<'a>),
}

impl<'a> GridView<'a> {
    /// A piece that finds `scene` as it is, and may go anywhere.
    #[inline]
    pub(crate) fn new(scene: &'a Scene, pattern: &'a Pattern) -> Self {
        let (common, heading) = (&scene.board, Heading::Forward);
        let rounding = Rounding::NONE;
        let exact = Self { scene, common, pattern, ban: Ban::None, halts: None, heading, rounding };
        Self { rounding: exact.rounding_for(Attempt::First).unwrap_or(rounding), ..exact }
    }

    /// The cell that `node` stands for.
    #[inline]
    pub fn cell(&self, node: Node) -> Cell {
        self.shape().cell(node)
    }

    /// The node of `cell`, if it is on the board and the piece may land there.
    pub fn node(&self, cell: Cell) -> Option<Node> {
        self.shape().node_on_board(cell).filter(|&node| self.can_land(node))
    }

    #[inline]
    pub(crate) fn board(&self) -> &'a Storage {
        &self.scene.board
    }

    #[inline]
    pub(crate) fn shape(&self) -> &'a Shape {
        &self.scene.board.shape
    }

    #[inline]
    pub(crate) fn features(&self) -> Features {
        let (board, shape) = (self.board(), self.shape());
        self.pattern
            .features
            .with(Feature::Sparse, board.dense().is_none())
            .with(Feature::Hex, shape.lattice.is_hex())
            .with(Feature::Cubic, shape.lattice == Lattice::Cubic)
            .with(Feature::Wrapping, shape.wraps())
            .with(Feature::Terrain, self.even_terrain().is_none())
            .with(Feature::Portals, self.has_portals())
            .with(Feature::Pits, board.census.pits > 0)
            .with(Feature::Fences, board.fences.is_some())
            .with(Feature::Avoidance, !matches!(self.ban, Ban::None))
            .with(Feature::Halts, self.halts.is_some())
            .with(Feature::Reversed, self.heading == Heading::Backward)
    }

    /// Whether every path can be followed backwards at the same cost.
    pub(crate) fn is_symmetric(&self) -> bool {
        use Feature::*;
        const SYMMETRIC: Features = Features::of(&[
            Sparse, Hex, Cubic, Wrapping, RustRules, Hops, Slides, Guards, Portals, Pits, Avoidance,
        ]);
        self.features().are_among(SYMMETRIC) && self.pattern.is_reversible()
    }

    /// Whether all moves that land on one cell cost the same.
    pub(crate) fn cost_is_by_landing(&self) -> bool {
        use Feature::*;
        const BY_LANDING: Features = Features::of(&[
            Sparse, Hex, Cubic, Wrapping, RustRules, Hops, Slides, Bends, Guards, Terrain, Pits,
            Fences, Avoidance, Halts,
        ]);
        self.features().are_among(BY_LANDING) && self.pattern.cheapest == self.pattern.dearest
    }

    /// The scene's revision, unless where the piece may go depends on more than the scene.
    #[inline]
    pub(crate) fn revision(&self) -> Option<Revision> {
        (matches!(self.ban, Ban::None) && self.halts.is_none()).then(|| self.scene.revision())
    }

    /// The cells that have changed since a table was made at the revision `then`, if that is known.
    pub(crate) fn changes_since(
        &self,
        then: Option<Revision>,
    ) -> Option<impl ExactSizeIterator<Item = Node> + use<'a>> {
        let changes = self.scene.changes_since(self.revision().and(then)?)?;
        Some(changes.iter().map(|change| change.node))
    }

    /// A dense board, and the cells of it where a move may end.
    #[inline]
    pub(crate) fn planes(&self) -> Option<(&'a Dense, &'a Bits)> {
        let dense = self.board().dense()?;
        Some((dense, if let Ban::Outside(allowed) = self.ban { allowed } else { &dense.open }))
    }

    #[inline]
    pub(crate) fn is_banned(&self, node: Node) -> bool {
        match self.ban {
            Ban::None => false,
            Ban::Outside(allowed) => !allowed.get(node.index()),
            Ban::Attacked(threats) => threats.contains(node),
        }
    }

    #[inline]
    pub(crate) fn is_halted(&self, node: Node) -> bool {
        self.halts.as_ref().is_some_and(|halts| halts.contains(node))
    }

    #[inline]
    pub(crate) fn can_land(&self, node: Node) -> bool {
        self.board().sight(node) == Sight::Open && !self.is_banned(node)
    }

    #[inline]
    pub(crate) fn scale(&self) -> Scale {
        self.rounding.scale(self.pattern.scale, self.board().palette.scale)
    }

    /// `None` if no other unit of cost could help after an overflow.
    #[inline]
    pub(crate) fn rounding_for(&self, attempt: Attempt) -> Option<Rounding> {
        if MoveCosts::are_whole(self.pattern.scale, self.board().palette.scale) {
            return (!matches!(attempt, Attempt::After(_))).then_some(Rounding::NONE);
        }
        self.move_costs().rounding(attempt)
    }

    pub(crate) fn move_costs(&self) -> MoveCosts {
        /// No search has the memory for a longer path.
        const LONGEST: u64 = 1 << 32;
        let terrain = self.board().terrain();
        // With state, a path may come back to a cell any number of times.
        let longest = if self.pattern.has_conditions { LONGEST } else { self.shape().cells() };
        MoveCosts {
            own_scale: self.pattern.scale,
            ground_scale: self.board().palette.scale,
            own: self.pattern.paid,
            ground: [terrain.faintest, terrain.dearest],
            longest: longest.min(LONGEST),
        }
    }

    /// The ticks of all the open ground, if it is all alike.
    #[inline]
    pub(crate) fn even_terrain(&self) -> Option<Cost> {
        let terrain = self.board().terrain();
        (terrain.cheapest >= terrain.dearest).then_some(terrain.dearest)
    }

    /// What a move of cost `own` costs when it lands on `node`.
    #[inline]
    pub(crate) fn landing_cost(&self, own: Cost, node: Node) -> Cost {
        let own_ground = || self.board().palette.ticks(self.board().id(node));
        self.rounding.product(own, self.even_terrain().unwrap_or_else(own_ground))
    }

    #[inline]
    pub(crate) fn has_portals(&self) -> bool {
        self.board().terrain().portals && self.scene.portal_tiles().next().is_some()
    }

    /// The cost of a jump between two cells of the portal `id`.
    pub(crate) fn jump_cost(&self, id: TileId) -> Cost {
        self.pattern.jump_cost(&self.board().palette, id, self.rounding).unwrap_or(Cost::MAX)
    }

    pub(crate) fn jump_costs(&self) -> impl Iterator<Item = Cost> {
        self.scene.portal_tiles().map(|id| self.jump_cost(id))
    }

    /// No move costs less.
    pub(crate) fn cheapest(&self) -> Cost {
        let walk = self.rounding.product(self.pattern.cheapest, self.board().terrain().least());
        self.jump_costs().fold(walk, Cost::min)
    }

    /// No move costs more.
    pub(crate) fn dearest(&self) -> Cost {
        let walk = self.rounding.product(self.pattern.dearest, self.board().terrain().dearest);
        self.jump_costs().fold(walk, Cost::max)
    }

    /// The bound on paths that take no portal.
    pub(crate) fn walking_estimate(&self) -> Estimate {
        if self.rounding == Rounding::NONE {
            Estimate::new(self.pattern, self.shape(), self.board().terrain().least())
        } else {
            Estimate::of_moves(self.extents(), self.shape())
        }
    }

    /// How far each move but a jump can get along the three axes, and the least that it costs.
    pub(crate) fn extents(&self) -> Vec<([f64; 3], Cost)> {
        let ground = self.board().terrain().least();
        let mut moves = self.pattern.extents(self.shape().lattice);
        moves.iter_mut().for_each(|(_, cost)| *cost = self.rounding.product(*cost, ground));
        moves
    }

    /// The portal that `node` belongs to.
    #[inline]
    pub(crate) fn portal(&self, node: Node) -> Option<TileId> {
        let board = self.board();
        let id = board.terrain().portals.then(|| board.id(node));
        id.filter(|&id| board.palette.tile(id).jump.is_some()).map(|id| board.palette.ground_of(id))
    }

    /// The budget of a query on this board that sets no `limit`.
    pub(crate) fn standard_budget(&self) -> Budget {
        Budget::of(None, self.board().dense().is_some())
    }
}
