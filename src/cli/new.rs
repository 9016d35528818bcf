//! `wazir new`: a commented config to start from.

use std::fs::File;
use std::io::Write;
use std::path::Path;

use super::console::{Exit, print, remark};
use super::pending::cannot_write;
use crate::error::Result;

const STARTER: &str = include_str!("starter.toml");

pub(super) fn new(file: Option<&Path>) -> Result<Exit> {
    let Some(path) = file else { return print(STARTER) };
    File::create_new(path)
        .and_then(|mut file| file.write_all(STARTER.as_bytes()))
        .map_err(|error| cannot_write(path, error))?;
    remark(&format!("wrote {0}; try `wazir run {0}`", path.display()));
    Ok(Exit::Answered)
}
