//! Finds who moves, and takes it off the board, so that it does not block itself.

use crate::ask::query::MoverKeys;
use crate::base::{Error, Result};
use crate::board::{Side, Standing};
use crate::geometry::Node;
use crate::scene::Scene;

/// Takes the mover off each start where it stands. Says who moves, and whether its side was
/// given or seen rather than assumed.
#[inline]
pub(super) fn lift(
    scene: &mut Scene,
    keys: &MoverKeys,
    starts: &[Node],
) -> Result<(Standing, bool)> {
    let is_named = |scene: &Scene, standing: Standing| {
        let Some(piece) = keys.piece.filter(|&piece| piece != standing.piece) else {
            return true;
        };
        let patterns = scene.pattern(standing).zip(scene.pattern(Standing { piece, ..standing }));
        patterns.is_some_and(|(stands, named)| stands.has_same_moves(named))
    };
    // `side` may turn a lone piece round, but beside one of its own side the other is an enemy.
    let own_side = keys.piece.and(keys.side).filter(|&side| {
        let mut pieces = starts.iter().filter_map(|&start| scene.board.standing(start));
        pieces.any(|standing| standing.side == side && is_named(scene, standing))
    });
    let (mut lifted, starts) = (None, if keys.toward { &[][..] } else { starts });
    for &start in starts {
        let Some(standing) = scene.board.standing(start) else { continue };
        if !is_named(scene, standing) || own_side.is_some_and(|side| side != standing.side) {
            continue;
        }
        let differs = |first: Standing| {
            keys.piece.is_none() && first.piece != standing.piece
                || keys.side.is_none() && first.side != standing.side
        };
        if differs(*lifted.get_or_insert(standing)) {
            let message = "different pieces stand on the starts, so it is unclear who moves";
            return Err(Error::new(message).help("give `piece` and `side`"));
        }
        scene.lift(start)?;
    }
    let piece = keys.piece.or(lifted.map(|lifted| lifted.piece));
    let piece = piece.ok_or_else(|| {
        Error::new("no piece stands on the start, and the query names none")
            .help("add `piece = \"king\"`, or another")
    })?;
    let side = keys.side.or(lifted.map(|lifted| lifted.side));
    Ok((Standing { piece, side: side.unwrap_or(Side::White) }, side.is_some()))
}

/// Refuses `avoid` or `halt` where the mover's side has all the pieces, only for want of any other.
pub(super) fn require_enemies(scene: &Scene) -> Result<()> {
    if !scene.board.has_pieces() {
        return Ok(());
    }
    Err(Error::new(
        "no piece was given a side, so the others may be the mover's friends or its enemies",
    )
    .help("if they are enemies, add `attackers = \"all\"`; if friends, `attackers = \"black\"`"))
}
