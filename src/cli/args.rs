//! The commands and their flags.

use std::ffi::OsString;
use std::num::{NonZeroU32, NonZeroU64, NonZeroUsize};
use std::path::PathBuf;

use clap::{Parser, Subcommand, ValueEnum};

use crate::board::generated::Share;
use crate::config::Replacement;
use crate::judging::{MapShape, Size};

/// Exact answers about any piece on any grid, from a few lines of TOML.
#[derive(Parser)]
#[command(name = "wazir", version, arg_required_else_help = true)]
#[command(after_help = "Example:\n  wazir new > first.toml && wazir run first.toml\n\n\
    Exit status: 0 answered, 1 a wrong answer or an invalid input was found, 2 bad usage or input, 3 a limit was reached.")]
pub(super) struct Args {
    #[command(subcommand)]
    pub(super) command: Command,
}

// Only the flags of the command that is run are built, which saves a tenth of a small run.
#[derive(Subcommand)]
#[command(defer = true)]
pub(super) enum Command {
    /// Answer the queries of a config, a bare map or a Moving AI scenario
    #[command(
        after_help = "Examples:\n  wazir run first.toml --picture first.svg\n  wazir run maze.txt --piece knight --from a1 --to 1,8"
    )]
    Run(RunArgs),
    /// Read a judge's input and print exactly its output
    #[command(after_help = "Example:\n  echo '1 1 8 7 5 6' | wazir solve incomplete-chessboard")]
    Solve(Solve),
    /// Run the stored cases of problems under every optimal strategy that fits
    #[command(after_help = "Example:\n  wazir test safe-king my-problem/")]
    Test {
        /// Files, folders or bundled names [default: every bundled problem]
        #[arg(value_name = "PROBLEM")]
        problems: Vec<String>,
    },
    /// Check inputs against a problem's constraints, and check their form
    #[command(after_help = "Example:\n  wazir validate my-problem/ my-problem/cases/*.in")]
    Validate {
        /// A file, a folder or a bundled name
        problem: String,
        /// Judges' inputs, or - for stdin
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
    },
    /// Print a valid input for a problem
    #[command(
        after_help = "Examples:\n  wazir gen teleporters --seed 7\n  wazir gen my-problem/ --size max --shape snake --set h=5"
    )]
    Gen(Generate),
    /// Say whether an output is right for an input
    #[command(after_help = "Example:\n  ./solution < 1.in | wazir judge my-problem/ 1.in -")]
    Judge(Judging),
    /// Look for an input on which a program is wrong, and shrink it
    #[command(
        after_help = "Examples:\n  wazir stress teleporters -- python3 solution.py\n  wazir stress my-problem/ --gen 'python3 gen.py {seed}' --save bug.in -- ./solution"
    )]
    Stress(Stressing),
    /// Race strategies on configs, scenarios or a problem, and check their answers
    #[command(
        after_help = "Examples:\n  wazir compare first.toml --strategies bfs,astar,astar:estimate=manhattan --report race.html\n  wazir compare maze.toml --vary n=10,20,40 --picture growth.png\n  wazir compare maps/ --per-query --format csv"
    )]
    Compare(Compare),
    /// Draw the moves of pieces and state their facts
    #[command(
        after_help = "Examples:\n  wazir piece BN\n  wazir piece N qN gQ --crowd 0.3 --picture pieces.svg\n  wazir piece cannon --config pieces/xiangqi-board.toml --board 10x9"
    )]
    Piece(Study),
    /// Find mistakes without searching
    #[command(after_help = "Example:\n  wazir check first.toml my-problem/")]
    Check {
        /// Configs, problems, piece libraries, maps or scenarios
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
    },
    /// List what can be named, one a line
    #[command(after_help = "Example:\n  wazir list strategies")]
    List { what: Listing },
    /// Print a commented config to start from
    #[command(after_help = "Example:\n  wazir new first.toml")]
    New {
        /// Write it to this new file instead
        file: Option<PathBuf>,
    },
    /// Print the JSON Schema of a config, for editors
    #[command(after_help = "Example:\n  wazir schema > wazir.schema.json")]
    Schema,
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(wazir completions bash)")]
    Completions { shell: clap_complete::Shell },
}

#[derive(clap::Args)]
pub(super) struct Engine {
    /// How to search; see `wazir list strategies` [default: the config's, or auto]
    #[arg(long, value_name = "NAME")]
    pub(super) strategy: Option<String>,
    /// Threads for the queries, rows or cases [default: the config's, or all cores]
    #[arg(long, value_name = "N")]
    pub(super) threads: Option<NonZeroUsize>,
    /// Say on stderr why `auto` chose as it did
    #[arg(long, short)]
    pub(super) verbose: bool,
}

#[derive(clap::Args)]
pub(super) struct MoverFlags {
    /// The piece that moves, in place of the query's; with it, FILE may be a bare map
    #[arg(long)]
    pub(super) piece: Option<String>,
    /// The start, in place of the query's: ROW,COL or a square such as e4
    #[arg(long, value_name = "CELL", allow_hyphen_values = true)]
    pub(super) from: Option<String>,
    /// The goal, in place of the query's
    #[arg(long, value_name = "CELL", allow_hyphen_values = true)]
    pub(super) to: Option<String>,
}

#[derive(clap::Args)]
pub(super) struct LetFlags {
    /// Replace a value of the config's [let]
    #[arg(long, value_name = "NAME=VALUE", value_parser = replacement)]
    pub(super) set: Vec<Replacement>,
}

fn replacement(text: &str) -> Result<Replacement, &'static str> {
    let (name, value) = text.split_once('=').ok_or("expected a name and a value, as in n=80")?;
    Ok((name.trim().into(), value.trim().into()))
}

#[derive(clap::Args)]
pub(super) struct RunArgs {
    /// A config, a .scen file, or with --piece a map
    pub(super) file: PathBuf,
    /// Text for people, or one JSON object a line
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    pub(super) format: RunFormat,
    /// Also draw the answers to an SVG file, or the board alone to a PNG
    #[arg(long, value_name = "OUT.svg|OUT.png")]
    pub(super) picture: Option<PathBuf>,
    /// Answer again whenever FILE, or a file that it names, is saved
    #[arg(long)]
    pub(super) watch: bool,
    #[command(flatten)]
    pub(super) mover: MoverFlags,
    #[command(flatten)]
    pub(super) lets: LetFlags,
    #[command(flatten)]
    pub(super) engine: Engine,
}

#[derive(clap::Args)]
pub(super) struct Study {
    /// Names, or Betza notation; several give one table
    #[arg(required = true, value_name = "PIECE")]
    pub(super) pieces: Vec<String>,
    /// A config or a library that defines the piece
    #[arg(long, value_name = "FILE")]
    pub(super) config: Option<PathBuf>,
    /// The board to measure it on: 8, 10x9 or a map's file [default: the config's, or 8]
    #[arg(long, value_name = "SIZE|MAP")]
    pub(super) board: Option<String>,
    /// Measure it where each other cell is a wall with this chance, such as 0.3
    #[arg(long, value_name = "CHANCE", value_parser = chance)]
    pub(super) crowd: Option<Share>,
    /// Text for people, or one JSON object for each piece
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    pub(super) format: RunFormat,
    /// Also draw the diagrams to a file
    #[arg(long, value_name = "OUT.svg|OUT.png")]
    pub(super) picture: Option<PathBuf>,
}

fn chance(text: &str) -> Result<Share, &'static str> {
    let chance = text.parse::<f64>().ok().filter(|&chance| chance < 1.0);
    chance.and_then(|chance| chance.try_into().ok()).ok_or("expected at least 0 and less than 1")
}

#[derive(clap::Args)]
pub(super) struct Solve {
    /// A file, a folder or a bundled name; see `wazir list problems`
    pub(super) problem: String,
    /// The judge's input [default: stdin]
    pub(super) input: Option<PathBuf>,
    /// Draw each case's board and answer on stderr
    #[arg(long)]
    pub(super) explain: bool,
    /// Also draw the first answers to an SVG file, or their boards alone to a PNG
    #[arg(long, value_name = "OUT.svg|OUT.png")]
    pub(super) picture: Option<PathBuf>,
    #[command(flatten)]
    pub(super) lets: LetFlags,
    #[command(flatten)]
    pub(super) engine: Engine,
}

#[derive(clap::Args)]
pub(super) struct Inputs {
    /// The same seed gives the same bytes
    #[arg(long, default_value = "1", value_name = "N")]
    pub(super) seed: u64,
    /// How large [default: small; in a stress test, sides of up to 32]
    #[arg(long, value_enum, ignore_case = true)]
    pub(super) size: Option<Size>,
    /// The shape of the walls [default: any]
    #[arg(long, value_enum, ignore_case = true)]
    pub(super) shape: Option<MapShape>,
    /// Fix an integer that is read, or `cases`
    #[arg(long, value_name = "NAME=N", value_delimiter = ',', value_parser = setting)]
    pub(super) set: Vec<(String, i64)>,
}

fn setting(text: &str) -> Result<(String, i64), &'static str> {
    let parts = text.split_once('=');
    let setting =
        parts.and_then(|(name, value)| Some((name.trim().into(), value.trim().parse().ok()?)));
    setting.ok_or("expected a name and a whole number, as in h=5")
}

#[derive(clap::Args)]
pub(super) struct Generate {
    /// A file, a folder or a bundled name
    pub(super) problem: String,
    #[command(flatten)]
    pub(super) inputs: Inputs,
}

#[derive(clap::Args)]
pub(super) struct Judging {
    /// A file, a folder or a bundled name
    pub(super) problem: String,
    /// The judge's input, or - for stdin
    pub(super) input: PathBuf,
    /// The output to judge, or - for stdin
    pub(super) output: PathBuf,
}

#[derive(clap::Args)]
pub(super) struct Stressing {
    /// A file, a folder or a bundled name
    pub(super) problem: String,
    /// How many inputs to try
    #[arg(long, default_value = "1000", value_name = "N")]
    pub(super) runs: NonZeroU64,
    /// How long the program may take for one
    #[arg(long, default_value = "5", value_name = "SECONDS", value_parser = seconds)]
    pub(super) timeout: std::time::Duration,
    /// A generator of your own, in which {seed} is replaced for each run
    #[arg(long = "gen", value_name = "COMMAND", conflicts_with_all = ["size", "shape", "set"])]
    pub(super) generator: Option<String>,
    /// Write the shrunk input to this file
    #[arg(long, value_name = "FILE")]
    pub(super) save: Option<PathBuf>,
    #[command(flatten)]
    pub(super) inputs: Inputs,
    /// The program and its arguments, which no shell reads
    #[arg(last = true, required = true, value_name = "COMMAND")]
    pub(super) command: Vec<OsString>,
}

#[derive(clap::Args)]
pub(super) struct Compare {
    /// A config, a problem, a .scen file or a folder of them, or with --piece a map
    pub(super) file: PathBuf,
    /// A problem's input [default: stdin], or more configs or scenarios
    #[arg(value_name = "INPUT")]
    pub(super) more: Vec<PathBuf>,
    /// The strategies to race, each perhaps with :key=value [default: all but the exponential]
    #[arg(long, value_delimiter = ',', value_name = "A,B")]
    pub(super) strategies: Vec<String>,
    /// Timed runs of each, after one to warm up
    #[arg(long, default_value = "5", value_name = "N")]
    pub(super) runs: NonZeroU32,
    /// Seconds for each strategy; one that needs more runs a sample of the queries, and a longer search is ended
    #[arg(long, default_value = "5", value_name = "SECONDS", value_parser = seconds)]
    pub(super) budget: std::time::Duration,
    /// The form of the table
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    pub(super) format: TableFormat,
    /// With csv or json: a record for each strategy and query, in place of the table
    #[arg(long)]
    pub(super) per_query: bool,
    /// Also write a page that replays the strategies side by side
    #[arg(long, value_name = "OUT.html")]
    pub(super) report: Option<PathBuf>,
    /// Also draw what each strategy expanded; with --vary, how that and its time grow
    #[arg(long, value_name = "OUT.svg|OUT.png")]
    pub(super) picture: Option<PathBuf>,
    /// Race once for each of these values of a name of the config's [let]
    #[arg(long, value_name = "NAME=A,B", value_parser = variation)]
    pub(super) vary: Option<(String, Vec<String>)>,
    #[command(flatten)]
    pub(super) mover: MoverFlags,
    #[command(flatten)]
    pub(super) lets: LetFlags,
}

/// The commas within brackets are those of one value.
fn variation(text: &str) -> Result<(String, Vec<String>), &'static str> {
    const EXPECTED: &str = "expected a name and its values, as in n=10,20,40";
    let ((name, values), mut depth) = (replacement(text).or(Err(EXPECTED))?, 0);
    let ends_value = |letter| {
        depth += i32::from("[(".contains(letter)) - i32::from("])".contains(letter));
        letter == ',' && depth == 0
    };
    let values = Vec::from_iter(values.split(ends_value).map(|value| value.trim().to_owned()));
    if values.iter().any(String::is_empty) { Err(EXPECTED) } else { Ok((name, values)) }
}

fn seconds(text: &str) -> Result<std::time::Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=1e6).contains(seconds));
    seconds.map(std::time::Duration::from_secs_f64).ok_or("expected from 0.001 to 1000000 seconds")
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub(super) enum RunFormat {
    #[default]
    Text,
    Json,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub(super) enum TableFormat {
    #[default]
    Text,
    Json,
    Csv,
    Markdown,
}

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum Listing {
    Pieces,
    Rules,
    Strategies,
    Problems,
}
