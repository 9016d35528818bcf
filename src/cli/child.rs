//! Runs somebody else's program on one input: directly, never by a shell, with its time and its output
//! capped.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};

use super::reaper::Reaper;
use super::signals;
use crate::base::{Error, Result, quoted};
use crate::judging::{Ran, Termination};
use crate::text::decode_leniently;

/// How much of the end of stderr is kept.
const ERROR_BYTES: u64 = 2000;
/// The longest wait between two looks at a program.
const LONGEST_NAP: Duration = Duration::from_millis(2);

impl Reaper {
    /// `words` are the program and its arguments. It may print `most_bytes` to each of stdout and stderr.
    pub(super) fn run(
        &self,
        words: &[OsString],
        input: &str,
        timeout: Duration,
        most_bytes: u64,
    ) -> Result<Ran> {
        let (program, arguments) =
            words.split_first().ok_or_else(|| Error::new("the command is empty"))?;
        // Files never fill up as a pipe does, so the program need not be read while it runs.
        let [mut out, mut errors] = [tempfile::tempfile()?, tempfile::tempfile()?];
        let (mut unread, mut feed) = io::pipe()?;
        let mut command = Command::new(program);
        command.args(arguments).stdin(unread.try_clone()?);
        command.stdout(out.try_clone()?).stderr(errors.try_clone()?);
        let (ending, left) = std::thread::scope(|scope| {
            scope.spawn(move || feed.write_all(input.as_bytes()));
            let wait = |child: &mut Child| Self::wait(child, [&out, &errors], timeout, most_bytes);
            let ending = self.supervise(&mut command, wait);
            // This also frees the thread, if the program has left it waiting.
            (ending, io::copy(&mut unread, &mut io::sink()))
        });
        let ending = ending.map_err(|error| cannot_run(&program.to_string_lossy(), error))?;
        let shown =
            if matches!(ending, Termination::Flooded(_)) { ERROR_BYTES } else { most_bytes };
        let tail = errors.metadata()?.len().saturating_sub(ERROR_BYTES);
        Ok(Ran {
            output: read(&mut out, 0, shown)?,
            errors: read(&mut errors, tail, ERROR_BYTES)?,
            has_read: left? < input.len() as u64,
            ending,
        })
    }

    fn wait(
        child: &mut Child,
        outputs: [&File; 2],
        timeout: Duration,
        most_bytes: u64,
    ) -> io::Result<Termination> {
        let began = Instant::now();
        loop {
            let status = child.try_wait()?;
            for output in outputs {
                if output.metadata()?.len() > most_bytes {
                    return Ok(Termination::Flooded(most_bytes));
                }
            }
            match status {
                Some(status) if status.success() => return Ok(Termination::Exited),
                Some(status) => return Ok(Termination::Crashed(describe(status))),
                None if began.elapsed() > timeout || signals::is_pending() => {
                    return Ok(Termination::TimedOut);
                }
                None => std::thread::sleep((began.elapsed() / 16).min(LONGEST_NAP)),
            }
        }
    }
}

fn read(file: &mut File, from: u64, most: u64) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.seek(SeekFrom::Start(from))?;
    file.take(most).read_to_end(&mut bytes).map(|_| decode_leniently(&bytes))
}

fn describe(status: ExitStatus) -> String {
    match status.code() {
        Some(code) => format!("it exited with status {code}"),
        None => format!("it was ended by {}", status.to_string().replacen(": ", " ", 1)),
    }
}

fn cannot_run(program: &str, error: io::Error) -> Error {
    let help = match error.kind() {
        _ if program.contains(' ') => {
            "no shell reads the command, so give each word by itself, without quotes"
        }
        io::ErrorKind::NotFound => "check its name; a program in this folder needs `./` before it",
        _ => "a script needs its interpreter before it, as in `python3 solution.py`",
    };
    Error::new(format!("cannot run {}: {error}", quoted(program))).help(help)
}
