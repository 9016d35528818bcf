//! Once its buffers have grown, a judge's case allocates nothing.

use std::alloc::System;

use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};
use wazir::Registry;

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

#[test]
fn ten_times_the_cases_allocate_no_more() {
    let registry = Registry::standard();
    for (problem, case) in [
        ("incomplete-chessboard", "1 1 8 7 5 6\n2 3 4 5 3 4\n"),
        ("knight-moves", "a1 h8\nc3 d4\n"),
    ] {
        let allocations = |cases: usize| {
            let input = case.repeat(cases);
            let region = Region::new(ALLOCATOR);
            registry.solve(problem, input.as_bytes(), std::io::sink()).unwrap();
            region.change().allocations + region.change().reallocations
        };
        let (few, many) = (allocations(20_000), allocations(200_000));
        assert!(many <= few + 4, "{problem}: {few} allocations, then {many}");
    }
}
