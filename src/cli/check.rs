//! `wazir check`: finds mistakes without searching.

use std::path::{Path, PathBuf};

use super::console::{Exit, print, report, warn};
use super::files::{FileKind, unless_case};
use crate::base::Result;
use crate::config::{Overrides, Plan};
use crate::registry::Registry;
use crate::run::Scenario;
use crate::text::Source;

pub(super) fn check(registry: &Registry, files: &[PathBuf]) -> Result<Exit> {
    let mut exit = Exit::Answered;
    let problem = files.iter().find(|file| FileKind::of(file) != FileKind::Case);
    for file in files {
        exit = exit.max(match check_file(registry, file) {
            Ok(()) => print(&format!("ok {}\n", file.display()))?,
            Err(error) if !file.is_file() => report(&error),
            Err(error) => report(&unless_case(file, problem.map(PathBuf::as_path), error)),
        });
    }
    Ok(exit)
}

fn check_file(registry: &Registry, file: &Path) -> Result<()> {
    let plugins = &registry.plugins;
    let plan = match FileKind::of(file) {
        FileKind::Scenario => return Scenario::load(file, None).map(drop),
        FileKind::Map => Some(Plan::of_map(file, "safe", plugins, &Overrides::default())?),
        _ if file.is_dir() || !file.exists() || registry.has_problem(file) => {
            registry.find_problem(&file.to_string_lossy(), &[])?.plan().cloned()
        }
        FileKind::Config | FileKind::Case | FileKind::Unknown => {
            Plan::unless_library(Source::read(file)?, plugins)?
        }
    };
    let Some(plan) = plan else { return Ok(()) };
    plan.warnings().iter().for_each(warn);
    plan.check().map(|warnings| warnings.iter().for_each(warn))
}
