//! What the planes know of one cell: which rays of a group can leave it.

use bytemuck::{Pod, Zeroable};

/// Rays are kept in groups of this many, so that a cell's [`Exits`] for a group fit two bytes.
pub(crate) const GROUP: usize = 12;

/// Some of a group's rays, one bit each.
pub(crate) type RaySet = u16;

/// All zeros until the cell is first needed.
#[derive(Clone, Copy, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Exits(u16);

impl Exits {
    const RAYS: u16 = (1 << GROUP) - 1;
    pub(super) const LANDABLE: usize = GROUP;
    pub(super) const SEAM: usize = GROUP + 1;
    pub(super) const ODD_ROW: usize = GROUP + 2;
    pub(super) const CURRENT: usize = GROUP + 3;
    /// Filled once, but the board has changed nearby.
    pub(super) const STALE: Self = Self(1);

    /// The exits of 64 cells, from a word of those cells for each bit.
    #[inline]
    pub(super) fn transpose(bits: &[u64; 16]) -> [Self; 64] {
        // The multiplication moves each bit of a byte to a byte of its own, the last bit first.
        let spread = |byte: u8| u64::from(byte).wrapping_mul(0x8040_2010_0804_0201);
        let mut exits = [Self(0); 64];
        for (index, eight) in exits.as_chunks_mut::<8>().0.iter_mut().enumerate() {
            let [low, high] = [&bits[..8], &bits[8..]].map(|half| {
                let bytes = half.iter().fold(0, |bytes, word| {
                    bytes >> 1 | spread((word >> (8 * index)) as u8) & 0x8080_8080_8080_8080
                });
                bytes.to_be_bytes()
            });
            *eight = std::array::from_fn(|cell| Self(u16::from_le_bytes([low[cell], high[cell]])));
        }
        exits
    }

    /// The leaps that can be made from here, and the slides that can go one step further.
    #[inline]
    pub(crate) fn rays(self) -> RaySet {
        self.0 & Self::RAYS
    }

    /// Whether a move may end here.
    #[inline]
    pub(crate) fn is_landable(self) -> bool {
        self.0 >> Self::LANDABLE & 1 != 0
    }

    /// Whether a step from here may cross an edge that wraps.
    #[inline]
    pub(super) fn is_on_seam(self) -> bool {
        self.0 >> Self::SEAM & 1 != 0
    }

    /// 1 on the shifted rows of a hex board, and 0 on the others.
    #[inline]
    pub(super) fn row_parity(self) -> usize {
        usize::from(self.0 >> Self::ODD_ROW & 1)
    }

    #[inline]
    pub(super) fn is_current(self) -> bool {
        self.0 >> Self::CURRENT != 0
    }
}
