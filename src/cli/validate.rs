//! `wazir validate`: do these inputs keep the statement's promises?

use std::io::Read;
use std::path::{Path, PathBuf};

use super::console::{Exit, print, print_fault, report};
use super::files::{open_input, open_problem};
use super::progress::Progress;
use crate::base::limits::FILE_BYTES;
use crate::base::{Error, Result, printable};
use crate::judging::Validator;
use crate::registry::Registry;

pub(super) fn validate(registry: &Registry, problem: &str, files: &[PathBuf]) -> Result<Exit> {
    let found = open_problem(registry, problem, &[])?;
    let mut validator = Validator::new(found.grammar()?)?;
    let (progress, mut exit) = (Progress::new(), Exit::Answered);
    for (index, file) in files.iter().enumerate() {
        let name = printable(&file.display().to_string());
        progress.show(index as f64 / files.len() as f64, &name);
        let verdict = read(file).map(|bytes| validator.validate(as_utf8(&bytes)?));
        exit = exit.max(progress.around(|| match verdict {
            Ok(Ok(1)) => print(&format!("ok {name}\n")),
            Ok(Ok(cases)) => print(&format!("ok {name}: {cases} cases\n")),
            Ok(Err(error)) if Validator::blames_input(&error) => {
                print_fault("invalid", &error.context(&name))
            }
            Ok(Err(error)) => Ok(report(&error.context(format_args!("cannot validate {name}")))),
            Err(error) => Ok(report(&error)),
        })?);
    }
    Ok(exit)
}

/// The bytes as they are, since their form is part of what is checked.
fn read(file: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    open_input(Some(file))?.take(FILE_BYTES.most + 1).read_to_end(&mut bytes)?;
    FILE_BYTES.check(bytes.len()).map_err(|error| error.context(file.display()))?;
    Ok(bytes)
}

fn as_utf8(bytes: &[u8]) -> Result<&str> {
    str::from_utf8(bytes).map_err(|error| {
        let line = 1 + bytes[..error.valid_up_to()].iter().filter(|&&byte| byte == b'\n').count();
        Error::new(format!("line {line}: this is not UTF-8"))
            .help("save the file as ASCII or UTF-8")
    })
}
