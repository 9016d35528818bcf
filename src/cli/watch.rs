//! `wazir run --watch`: answers again whenever a file is saved.
//!
//! It looks at the files' times, and does not ask to be told of changes. That works alike on every
//! file system, for a file that is yet to be made, and for editors that save by renaming.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use super::args::{RunArgs, RunFormat};
use super::console::{Exit, is_unread, remark, report};
use super::files::FileKind;
use super::run::run;
use crate::base::{Result, printable};
use crate::config::named_files;
use crate::registry::Registry;
use crate::run::Scenario;

const PAUSE: Duration = Duration::from_millis(50);
const CLEAR_SCREEN: &str = "\x1b[2J\x1b[H";

/// When a file was last written, and its length; `None` if it is not there.
type Stamp = Option<(SystemTime, u64)>;

fn stamps(files: &[PathBuf]) -> Vec<Stamp> {
    let stamp = |path: &PathBuf| {
        let facts = path.metadata().ok()?;
        Some((facts.modified().ok()?, facts.len()))
    };
    files.iter().map(stamp).collect()
}

/// It ends only when nobody reads its output any more.
pub(super) fn watch(registry: &Registry, args: &RunArgs) -> Result<Exit> {
    let is_scenario = FileKind::of(&args.file) == FileKind::Scenario;
    loop {
        // These are taken first, so that a save during a long run is not missed.
        let files =
            if is_scenario { Scenario::named_files(&args.file) } else { named_files(&args.file) };
        let seen = stamps(&files);
        if args.format == RunFormat::Text && io::stdout().is_terminal() {
            // It bypasses `print`, which strips it under NO_COLOR.
            io::stdout().write_all(CLEAR_SCREEN.as_bytes()).and_then(|()| io::stdout().flush())?;
        }
        let exit = run(registry, args).unwrap_or_else(|error| report(&error));
        if is_unread() {
            return Ok(exit);
        }
        let shown = files.iter().filter(|file| file.exists() || **file == args.file);
        let names: Vec<_> = shown.map(|file| file.display().to_string()).collect();
        remark(&format!("watching {}; press Ctrl-C to stop", printable(&names.join(", "))));
        wait_for_save(&files, seen);
    }
}

/// Returns once the files differ from how they were `seen`, and have stopped changing.
fn wait_for_save(files: &[PathBuf], seen: Vec<Stamp>) {
    let mut last = seen.clone();
    loop {
        std::thread::sleep(PAUSE);
        let now = stamps(files);
        if now == last && now != seen {
            return;
        }
        last = now;
    }
}
