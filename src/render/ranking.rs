//! One sort for the short lists that figures put in order. Each sort of its own adds to the build.

/// The places of the `keys`, from that of the least. Equal keys keep their order.
pub(super) fn ranking(keys: &[f64]) -> Vec<usize> {
    let mut order = Vec::from_iter(0..keys.len());
    order.sort_by(|&a, &b| keys[a].total_cmp(&keys[b]));
    order
}
