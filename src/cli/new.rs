//! `wazir new`: a commented config to start from.

use std::path::Path;

use super::console::{Exit, print, remark};
use super::pending::write_new;
use crate::base::Result;

const STARTER: &str = include_str!("starter.toml");

pub(super) fn new(file: Option<&Path>) -> Result<Exit> {
    let Some(path) = file else { return print(STARTER) };
    write_new(path, STARTER.as_bytes())?;
    remark(&format!("wrote {0}; try `wazir run {0}`", path.display()));
    Ok(Exit::Answered)
}
