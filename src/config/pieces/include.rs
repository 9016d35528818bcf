//! Gathers the [pieces] of a config and of everything it includes.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use crate::base::{Error, Result, files, limits, quoted};
use crate::config::board::named_legend::NamedLegend;
use crate::config::keys;
use crate::text::{Kind, Source, SpannedValue};

/// A piece as it is written.
pub(crate) struct Definition {
    pub(crate) name: SpannedValue,
    pub(super) body: SpannedValue,
    /// Another included file that defines the same name, which makes using it an error.
    pub(crate) rival: Option<String>,
}

#[derive(Default)]
pub(crate) struct Includes {
    /// The files being read, outermost first.
    open: Vec<PathBuf>,
    pub(crate) files: Vec<PathBuf>,
    pub(crate) definitions: Vec<Definition>,
    /// The place of each among those, by its name.
    places: FxHashMap<String, usize>,
}

impl Includes {
    /// A file's own pieces replace those of the same name that it includes.
    pub(crate) fn gather(&mut self, file: &SpannedValue, libraries: &[(&str, &str)]) -> Result<()> {
        let identity = identity(&file.source);
        self.open.push(identity.clone());
        self.files.push(identity);
        let first_included = self.definitions.len();
        for item in file.items_under("include") {
            self.include(item, libraries).map_err(|error| item.blame(error))?;
        }
        if let Some(legend) = file.get("board").and_then(|board| board.get("legend"))
            && let Some(army) = NamedLegend::of(legend)?.and_then(NamedLegend::army)
            && let Some(library) = army.library
        {
            self.include(&legend.replaced(Kind::Text(library.into())), libraries)?;
        }
        for (name, body) in file.read("pieces", SpannedValue::entries)?.unwrap_or_default() {
            let definition = Definition { name: name.clone(), body: body.clone(), rival: None };
            let index = *self.places.entry(name.text()?.into()).or_insert(self.definitions.len());
            match self.definitions.get_mut(index) {
                Some(included) if index >= first_included => *included = definition,
                Some(earlier) => earlier.rival = Some(name.source.name.clone()),
                None => self.definitions.push(definition),
            }
            limits::PIECES.check(self.definitions.len()).map_err(|error| name.blame(error))?;
        }
        self.open.pop();
        Ok(())
    }

    fn include(&mut self, item: &SpannedValue, libraries: &[(&str, &str)]) -> Result<()> {
        let name = item.text()?;
        let source = Source::read_library(&item.source.beside(name), name, libraries)?;
        let identity = identity(&source);
        if self.open.contains(&identity) {
            return Err(Error::new(format!("{} includes itself", quoted(name)))
                .help("remove one `include` of the cycle"));
        }
        if self.files.contains(&identity) {
            return Ok(());
        }
        limits::NESTING.check(self.open.len())?;
        limits::INCLUDES.check(self.files.len())?;
        self.gather(SpannedValue::parse(source)?.table(keys::TOP)?, libraries)
    }
}

fn identity(source: &Source) -> PathBuf {
    source.path.as_deref().map_or_else(|| source.name.clone().into(), files::identity)
}

/// `path`, the files that it includes and its map, as far as each can be read. Mistakes in them, and
/// files that are missing, do not stop it.
pub(crate) fn named_files(path: &Path) -> Vec<PathBuf> {
    let (mut files, mut maps, mut done) = (vec![path.to_owned()], Vec::new(), 0);
    while let Some(path) = files.get(done)
        && done < limits::INCLUDES.most as usize
    {
        done += 1;
        let Ok(top) = Source::read(path).and_then(SpannedValue::parse) else { continue };
        let map = top.get("board").and_then(|board| board.get("file")?.as_text());
        maps.extend(map.map(|name| top.source.beside(name)));
        for name in top.items_under("include").iter().filter_map(SpannedValue::as_text) {
            let named = top.source.beside(name);
            if !files.contains(&named) {
                files.push(named);
            }
        }
    }
    [files, maps].concat()
}
