//! Prints the tables of docs/performance.md: `cargo bench [-- [PART...] [FOLDER]]`.
//!
//! Every figure is the best of several runs interleaved with its rival's, and every answer is
//! checked.

mod choice;
mod edits;
mod floods;
mod inputs;
mod jobs;
mod maps;
mod placements;
#[path = "../../examples/plain_astar.rs"]
mod plain_astar;
mod process;
mod programs;
mod puzzles;
mod regions;
mod runs;
mod scenarios;
mod states;
mod strategies;
mod sweep;
mod terrain;
mod worlds;
mod yardstick;

use std::path::PathBuf;
use std::process::ExitCode;

use process::{Bench, ROLE};

fn main() -> ExitCode {
    // The benchmark starts itself again to play the rivals that are written in Rust.
    match std::env::var(ROLE).as_deref() {
        Ok("astar") => yardstick::main(),
        Ok("dijkstra_all") => floods::rival(),
        Ok("mover") => worlds::play_scenario(),
        Ok("plain_astar") => return plain_astar::main(),
        Ok("weighed") => return process::weighed(),
        _ => run(),
    }
    ExitCode::SUCCESS
}

fn run() {
    let args: Vec<String> = std::env::args().skip(1).filter(|arg| !arg.starts_with("--")).collect();
    let (folders, parts): (Vec<_>, Vec<_>) =
        args.iter().partition(|arg| PathBuf::from(arg).is_dir());
    let (bench, folder) = (Bench::new(), || folders.first().map(PathBuf::from));
    let all: [(&str, &dyn Fn()); 18] = [
        ("scenarios", &|| scenarios::table(&bench, folder())),
        ("choice", &|| choice::table(&bench, folder())),
        ("programs", &|| programs::table(&bench)),
        ("states", &|| states::table(&bench)),
        ("floods", &|| floods::table(&bench)),
        ("terrain", &|| terrain::table(&bench)),
        ("regions", &|| regions::table(&bench)),
        ("puzzles", &|| puzzles::table(&bench, folder())),
        ("placements", &|| placements::tables(&bench)),
        ("sweep", &|| sweep::table(&bench)),
        ("runs", &|| runs::table(&bench)),
        ("expansions", &|| strategies::expansions(&bench, folder())),
        ("edits", &|| edits::table(&bench)),
        ("worlds", &|| worlds::table(&bench)),
        ("efforts", &|| strategies::efforts(&bench)),
        ("growth", &|| floods::growth(&bench)),
        ("jobs", &|| jobs::table(&bench)),
        ("limits", &|| programs::limits(&bench)),
    ];
    for part in &parts {
        assert!(all.iter().any(|(name, _)| name == part), "{part} is neither a part nor a folder");
    }
    for (_, table) in
        all.iter().filter(|(name, _)| parts.is_empty() || parts.iter().any(|part| part == name))
    {
        table();
        println!();
    }
}
