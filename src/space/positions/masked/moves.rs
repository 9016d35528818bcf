//! What each fast path does for a search.

use crate::space::positions::key_layout::KeyLayout;
use crate::space::positions::workbench::Workbench;

pub(in crate::space::positions) trait MaskedMoves: Send + Sync {
    /// Lists the moves that a search makes from the position on the bench, and the key after each.
    fn expand(&self, layout: &KeyLayout, bench: &mut Workbench);
}
