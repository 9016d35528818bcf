//! No formula may panic, hang or exhaust memory, wherever it stands. CONTRIBUTING.md says how to run
//! this.
#![no_main]

#[path = "../engine/states/sites.rs"]
mod sites;

libfuzzer_sys::fuzz_target!(|input: (u8, &str)| {
    let (site, formula) = input;
    let _ = sites::solve(usize::from(site) % sites::COUNT, formula);
});
