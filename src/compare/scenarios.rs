//! The scenarios that some files and folders stand for.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use crate::base::{Error, Result};

/// Each file once. Those of a folder come in the order of their paths.
pub(crate) fn scenario_files(paths: &[impl AsRef<Path>]) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in paths.iter().map(AsRef::as_ref) {
        let found = if path.is_dir() { files_in(path)? } else { vec![path.into()] };
        if found.is_empty() {
            return Err(Error::new(format!("{} holds no scenario and no problem", path.display()))
                .help("a folder needs `.scen` files, or a problem.toml"));
        }
        files.extend(found);
    }
    let mut seen = BTreeSet::new();
    files.retain(|file| seen.insert(file.canonicalize().unwrap_or_else(|_| file.clone())));
    Ok(files)
}

/// A link to a folder is not followed, since it may lead back here.
fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let (mut files, mut folders) = (BTreeSet::new(), vec![folder.to_owned()]);
    while let Some(folder) = folders.pop() {
        let unread =
            |error| Error::from(error).context(format_args!("cannot read {}", folder.display()));
        for entry in fs::read_dir(&folder).map_err(unread)? {
            let entry = entry.map_err(unread)?;
            let path = entry.path();
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                folders.push(path);
            } else if path.extension().unwrap_or_default().eq_ignore_ascii_case("scen") {
                files.insert(path);
            }
        }
    }
    Ok(files.into_iter().collect())
}
