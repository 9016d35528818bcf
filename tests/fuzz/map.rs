//! No map's file may panic, hang or exhaust memory, under any legend. CONTRIBUTING.md says how to run
//! this.
#![no_main]

const BOARDS: [&str; 8] = [
    "",
    "legend = { 0 = 'floor', 1 = 'wall', ' ' = 'floor', '+' = 'wall', '#ff0000' = 'start' }",
    "legend = { '0-9.5' = { cost = 'symbol' }, '-5--1' = 'pit', '10-999' = { portal = true } }",
    "legend = 'numbers'\nlattice = 'cubic'",
    "legend = 'chess'\nsize = 8\nfill = 'pit'",
    "format = 'pandas'\nlegend = { '0-9' = { cost = 'symbol' } }",
    "format = 'crazyhouse'",
    "tile_layer = 'solid'",
];

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    // The last byte chooses, so that any real file is nearly a seed.
    let Some((&choice, contents)) = input.split_last() else { return };
    let extension = if choice & 8 == 0 { "txt" } else { "csv" };
    let file = std::env::temp_dir().join(format!("wazir-fuzz-{}.{extension}", std::process::id()));
    std::fs::write(&file, contents).unwrap();
    let board = BOARDS[usize::from(choice) % BOARDS.len()];
    let config = format!("[board]\nfile = {file:?}\n{board}\n[query]\nask = 'safe'\nfields = ['count']");
    match wazir::Registry::standard().parse(&config) {
        Ok(plan) => plan.warnings().iter().for_each(|warning| _ = warning.to_string()),
        Err(error) => _ = error.to_string(),
    }
});
