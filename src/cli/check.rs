//! `wazir check`: finds mistakes without searching.

use std::path::{Path, PathBuf};

use super::files::FileKind;
use super::{Exit, print, report};
use crate::config::{Overrides, Plan, Source};
use crate::error::Result;
use crate::problem::Scenario;
use crate::query::Ask;
use crate::registry::Registry;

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
        _ => Plan::check_source(Source::read(file)?, &registry.plugins),
    }
}
