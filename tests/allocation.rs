//! Once its buffers have grown, a judge's case allocates nothing.

use std::alloc::System;

use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};
use wazir::Registry;

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

/// On a board of this side, a knight passes a wall and a patch of mud, and then floods nearby.
fn larger(side: u32, mud: u32) -> String {
    format!(
        "input = {{ cases = 'eof', read = 'start:cell goal:cell wall:cell mud:cell' }}\n\
         board = {{ size = {side}, legend = {{ mud = {{ cost = {mud} }} }} }}\n\
         query = [{{ name = 'way', ask = 'path', piece = 'knight' }},\n\
         {{ name = 'near', ask = 'distances', piece = 'R2', within = 2 }}]\n\
         output.text = '{{{{ way.cost }}}} {{{{ way.steps }}}} {{{{ near.count }}}}'"
    )
}

#[test]
fn ten_times_the_cases_allocate_no_more() {
    let (registry, folder) = (Registry::standard(), tempfile::tempdir().unwrap());
    let file = |name: &str, text: String| {
        let path = folder.path().join(name);
        std::fs::write(&path, text).unwrap();
        path.display().to_string()
    };
    let edits = "1 1 9 12 2 3 3 2\n20 25 14 17 18 24 19 23\n";
    for (problem, case, cases) in [
        ("incomplete-chessboard".into(), "1 1 8 7 5 6\n2 3 4 5 3 4\n", 20_000),
        ("knight-moves".into(), "a1 h8\nc3 d4\n", 20_000),
        // Bit-parallel search in blocks, and then the core on planes. The log of changes takes
        // some thousands of cases to reach its full size.
        (file("even.toml", larger(30, 1)), edits, 3000),
        (file("muddy.toml", larger(100, 3)), edits, 3000),
    ] {
        let allocations = |cases: usize| {
            let input = case.repeat(cases);
            let region = Region::new(ALLOCATOR);
            registry.solve(&problem, input.as_bytes(), std::io::sink()).unwrap();
            region.change().allocations + region.change().reallocations
        };
        let (few, many) = (allocations(cases), allocations(10 * cases));
        assert!(many <= few + 4, "{problem}: {few} allocations, then {many}");
    }
}
