//! Replaces the board, and keeps the question.

use toml_edit::Value;
use wazir::{Error, Result};

use super::config::{Config, remove, set};
use super::ends::End;
use super::map_text::block;
use super::question::supply_ends;

/// An empty board with more cells than this has only a `size`, and no map.
const DOTTED_CELLS: u64 = 40_000;

pub(super) fn generate(
    config: &mut Config,
    generator: Option<&str>,
    [rows, cols]: [u32; 2],
    seed: u32,
) -> Result<()> {
    let size = ("size", Value::from_iter([rows, cols].map(i64::from)));
    let keys = match generator {
        Some(kind) => vec![("kind", kind.into()), size, ("seed", i64::from(seed).into())],
        None if u64::from(rows) * u64::from(cols) > DOTTED_CELLS => vec![size],
        None => {
            vec![("map", block(&format!("{}\n", ".".repeat(cols as usize)).repeat(rows as usize)))]
        }
    };
    replace(config, keys, &["legend", "origin"])?;
    config.sketch()?;
    supply_ends(config)
}

pub(super) fn open(config: &mut Config, name: &str) -> Result<()> {
    // The old legend is kept only if the new map needs it, since a legend changes what numbers mean.
    let mut bare = config.clone();
    replace(&mut bare, vec![("file", name.into())], &["origin"])?;
    if bare.sketch().is_ok() {
        *config = bare;
    } else {
        replace(config, vec![("file", name.into())], &["legend", "origin"])?;
    }
    // Whatever is wrong with the map is for the user to see, and to mend in the text.
    _ = supply_ends(config);
    Ok(())
}

/// Gives the board these `keys`, and of its old ones only those that are `kept`.
fn replace(config: &mut Config, keys: Vec<(&str, Value)>, kept: &[&str]) -> Result<()> {
    if config.document.contains_key("input") {
        return Err(Error::new("a problem's board comes from its input")
            .help("pick a config among the examples"));
    }
    let board = config.board()?;
    let is_old =
        |name: &String| !kept.contains(&&**name) && keys.iter().all(|(key, _)| key != name);
    let old = Vec::from_iter(board.iter().map(|(name, _)| name.to_owned()).filter(is_old));
    for (key, value) in keys {
        set(board, key, value);
    }
    for key in &old {
        remove(board, key);
    }
    for query in config.queries() {
        for key in End::BOTH.iter().flat_map(|end| end.keys()) {
            remove(query, key);
        }
    }
    Ok(())
}
