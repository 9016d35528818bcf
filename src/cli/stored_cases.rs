//! The inputs and outputs that are kept with a problem.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use crate::base::limits::FILE_BYTES;
use crate::base::{Error, Result};
use crate::registry::{FoundProblem, Stored};
use crate::text::{decode, read_file};

pub(super) struct StoredCase {
    pub(super) name: String,
    pub(super) input: String,
    pub(super) expected: String,
}

pub(super) fn stored_cases(name: &str, found: &FoundProblem) -> Result<Vec<StoredCase>> {
    let mut files = BTreeMap::new();
    let folder = match found {
        FoundProblem::Planned(_, Stored::Bundled(bundled)) => {
            for (file, contents) in *bundled {
                files.insert(file.to_string(), decode(file, *contents, FILE_BYTES)?);
            }
            None
        }
        FoundProblem::Planned(_, Stored::Beside(file)) => Some(file.with_file_name("cases")),
        FoundProblem::Coded(_) => Some(Path::new("problems").join(name).join("cases")),
    };
    for entry in folder.iter().flat_map(fs::read_dir).flatten() {
        let path = entry?.path();
        if path.extension().is_some_and(|extension| extension == "in" || extension == "out") {
            let file = path.file_name().unwrap_or_default().to_string_lossy();
            files.insert(file.into_owned(), read_file(&path, FILE_BYTES)?);
        }
    }
    let stems =
        files.keys().filter_map(|file| file.strip_suffix(".in").or(file.strip_suffix(".out")));
    let mut stems: Vec<&str> = stems.collect();
    stems.sort_by_key(|stem| (stem.len(), *stem));
    stems.dedup();
    if stems.is_empty() {
        let folder = folder.unwrap_or_else(|| "cases".into());
        return Err(Error::new(format!("{name} has no stored cases"))
            .help(format!("put pairs such as 1.in and 1.out in {}", folder.display())));
    }
    let file = |name: String| {
        files.get(&name).cloned().ok_or_else(|| {
            Error::new(format!("cases/{name} is missing")).help("each N.in needs its N.out")
        })
    };
    let case = |stem: &str| {
        let (input, expected) = (file(format!("{stem}.in"))?, file(format!("{stem}.out"))?);
        Ok(StoredCase { name: stem.into(), input, expected })
    };
    stems.into_iter().map(case).collect::<Result<_>>().map_err(|error| error.context(name))
}
