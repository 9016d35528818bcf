//! `wazir check`: finds mistakes without searching.

use std::path::{Path, PathBuf};

use super::console::{Exit, print, report};
use super::files::FileKind;
use crate::config::{Overrides, Plan};
use crate::error::Result;
use crate::query::Ask;
use crate::registry::Registry;
use crate::run::Scenario;
use crate::text::Source;

pub(super) fn check(registry: &Registry, files: &[PathBuf]) -> Result<Exit> {
    let mut exit = Exit::Answered;
    for file in files {
        exit = exit.max(match check_file(registry, file) {
            Ok(()) => print(&format!("ok {}\n", file.display()))?,
            Err(error) => report(&error),
        });
    }
    Ok(exit)
}

fn check_file(registry: &Registry, file: &Path) -> Result<()> {
    match FileKind::of(file) {
        FileKind::Scenario => Scenario::load(file, None).map(drop),
        FileKind::Map => {
            Plan::of_map(file, Ask::Safe, &registry.plugins, &Overrides::default())?.check()
        }
        _ if file.is_dir() || !file.exists() => {
            registry.find_problem(&file.to_string_lossy())?.plan().map_or(Ok(()), Plan::check)
        }
        _ => Plan::unless_library(Source::read(file)?, &registry.plugins)?
            .map_or(Ok(()), |plan| plan.check()),
    }
}
