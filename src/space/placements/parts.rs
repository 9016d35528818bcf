//! Covers the spots with few cliques. A placement has at most one spot of each, which bounds its size.

use std::ops::Range;

use crate::base::Lists;

/// The least of the covers that begin with one of the `families`, or with none. The parts are in the
/// order of their first spots.
pub(super) fn partition(cliques: &Lists, families: &[Range<u32>], rivals: &Lists) -> Lists {
    let none = 0..0;
    let starts = families.iter().chain([&none]).filter(|it| !it.is_empty() || families.is_empty());
    let covers = starts.map(|family| cover(family.clone().map(|it| cliques.get(it)), rivals));
    let least = covers.min_by_key(Lists::len).unwrap_or_default().tidied();
    let mut parts = Vec::from_iter(least.iter());
    parts.sort_unstable();
    parts.into_iter().map(|part| part.iter().copied()).collect()
}

/// Takes the `cliques` in turn. Each spot that is left then takes all the rivals that it greedily can.
fn cover<'a>(cliques: impl Iterator<Item = &'a [u32]>, rivals: &Lists) -> Lists {
    let (mut parts, mut part) = (Lists::default(), Vec::new());
    let mut is_left = vec![true; rivals.len()];
    let mut finish = |part: &mut Vec<u32>, is_left: &mut [bool]| {
        part.iter().for_each(|&spot| is_left[spot as usize] = false);
        if !part.is_empty() {
            parts.push(part.drain(..));
        }
    };
    for clique in cliques {
        part.extend(clique.iter().filter(|&&spot| is_left[spot as usize]));
        finish(&mut part, &mut is_left);
    }
    for first in 0..rivals.len() as u32 {
        if is_left[first as usize] {
            part.push(first);
            for &other in rivals.get(first).iter().filter(|&&other| is_left[other as usize]) {
                if part[1..].iter().all(|spot| rivals.get(other).binary_search(spot).is_ok()) {
                    part.push(other);
                }
            }
            finish(&mut part, &mut is_left);
        }
    }
    parts
}
