//! A Moving AI scenario: each row is a path query for `octile`, with a published length.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::base::{Error, Number, Result, limits, quoted};
use crate::board::{Side, TileId};
use crate::geometry::{Lattice, Node, Shape};
use crate::map::{Layout, Legend, ScenarioRow, WATER, is_movingai, read_movingai, read_scenario};
use crate::rule::{Pattern, Piece};
use crate::scene::Scene;
use crate::space::GridView;
use crate::text::read_file;

#[derive(Default)]
pub(crate) struct Scenario {
    /// Its path, as it was given.
    pub(crate) name: String,
    pub(super) maps: Vec<Map>,
    pub(super) trips: Vec<Trip>,
    pub(super) piece: Arc<str>,
    /// Whether the piece is the one that the published lengths are for.
    is_published: bool,
}

pub(super) struct Map {
    /// Its name, as the rows write it.
    name: String,
    /// Whether its water is open and its land is not. No move leads from one to the other.
    is_water: bool,
    path: PathBuf,
    pub(super) scene: Scene,
    pub(super) pattern: Arc<Pattern>,
    /// The indices of its trips.
    pub(super) trips: Vec<usize>,
}

pub(super) struct Trip {
    pub(super) map: usize,
    pub(super) ends: [Node; 2],
    length: f64,
}

fn base_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// The places where a row's map is sought, in order. None depends on the working folder.
fn places(row: &ScenarioRow, scenario: &Path) -> Vec<PathBuf> {
    let folder = scenario.parent().unwrap_or(Path::new(""));
    let real = folder.join(".").canonicalize().unwrap_or_default();
    let folders = [folder].into_iter().chain(real.ancestors().skip(1));
    let written = row.map.replace('\\', "/");
    // The path in a row is often that of someone else's folders.
    folders.map(|folder| folder.join(&written)).chain([folder.join(base_name(row.map))]).collect()
}

impl Map {
    fn load(row: &ScenarioRow, scenario: &Path, piece: &Piece, is_water: bool) -> Result<Self> {
        let Some(path) = places(row, scenario).into_iter().find(|path| path.is_file()) else {
            return Err(Error::new(format!("cannot find the map {}", quoted(row.map)))
                .help(format!("put {} beside the scenario", base_name(row.map))));
        };
        let (name, text) = (path.display().to_string(), read_file(&path, limits::FILE_BYTES)?);
        if !is_movingai(&text) {
            let error = Error::new("expected `type octile`, the first line of a Moving AI map");
            return Err(error.at(0..1).within(&name, &text));
        }
        let mut legend = Legend::new();
        if is_water {
            [".", "G", "S"].into_iter().for_each(|land| legend.insert(land, TileId::WALL));
            legend.insert(WATER, TileId::FLOOR);
        }
        let layout = Layout::flat(&legend);
        let mut parsed =
            read_movingai(&text, &layout).map_err(|error| error.within(&name, &text))?;
        let mut scene = Scene::default();
        scene.rebuild().adopt(Shape::sized(Lattice::Square, parsed.size()), &mut parsed.tiles)?;
        let pattern = Arc::new(Pattern::compile(piece, Side::White, Lattice::Square, &[])?);
        scene.patterns = vec![[Some(Arc::clone(&pattern)), None]];
        Ok(Self { name: row.map.into(), is_water, path, scene, pattern, trips: Vec::new() })
    }

    pub(super) fn grid(&self) -> GridView<'_> {
        GridView::new(&self.scene, &self.pattern)
    }
}

impl Scenario {
    /// `piece` takes the place of `octile`.
    pub(crate) fn load(path: &Path, piece: Option<&str>) -> Result<Self> {
        let (name, text) = (path.display().to_string(), read_file(path, limits::FILE_BYTES)?);
        let mover = Piece::named(piece.unwrap_or("octile"))?;
        let (piece, is_published) = (mover.name.as_str().into(), mover.name == "octile");
        let mut scenario = Self { name, piece, is_published, ..Self::default() };
        for row in read_scenario(&text).map_err(|error| error.within(&scenario.name, &text))? {
            let added = scenario.add(&row, path, &mover);
            added.map_err(|error| error.at(row.span).within(&scenario.name, &text))?;
        }
        Ok(scenario)
    }

    /// `path`, and every place where one of its maps is sought.
    pub(crate) fn named_files(path: &Path) -> Vec<PathBuf> {
        let text = read_file(path, limits::FILE_BYTES).unwrap_or_default();
        let rows = read_scenario(&text).unwrap_or_default();
        let mut seen = BTreeSet::new();
        let maps = rows.iter().filter(|row| seen.insert(row.map)).flat_map(|row| places(row, path));
        [path.to_owned()].into_iter().chain(maps).collect()
    }

    /// The place of the land or the water of a row's map, which is read if need be.
    fn map_of(
        &mut self,
        row: &ScenarioRow,
        path: &Path,
        piece: &Piece,
        is_water: bool,
    ) -> Result<usize> {
        let known =
            self.maps.iter().rposition(|map| map.name == row.map && map.is_water == is_water);
        if known.is_none() {
            self.maps.push(Map::load(row, path, piece, is_water)?);
            let lands = self.maps.iter().filter(|map| !map.is_water);
            limits::DENSE_CELLS
                .check(lands.map(|map| map.scene.board.shape.cells()).sum::<u64>())?;
        }
        Ok(known.unwrap_or(self.maps.len() - 1))
    }

    fn add(&mut self, row: &ScenarioRow, path: &Path, piece: &Piece) -> Result<()> {
        let mut index = self.map_of(row, path, piece, false)?;
        if self.maps[index].grid().node(row.from).is_none() {
            let water = self.map_of(row, path, piece, true)?;
            index = self.maps[water].grid().node(row.from).map_or(index, |_| water);
        }
        let map = &mut self.maps[index];
        let shape = &map.scene.board.shape;
        if let Some([rows, cols]) = row.size.filter(|&size| size != [shape.rows, shape.cols]) {
            let found = format!("{} is {} x {}", map.path.display(), shape.cols, shape.rows);
            let message = format!("this row is for a map of {cols} x {rows}, but {found}");
            return Err(Error::new(message));
        }
        let [from, to] = [row.from, row.to].map(|cell| shape.locate([0, cell.row, cell.col]));
        map.trips.push(self.trips.len());
        self.trips.push(Trip { map: index, ends: [from?, to?], length: row.length });
        Ok(())
    }

    pub(crate) fn len(&self) -> usize {
        self.trips.len()
    }

    pub(crate) fn files(&self) -> impl Iterator<Item = PathBuf> {
        self.maps.iter().map(|map| map.path.clone())
    }

    /// The rows, map by map, with the name of each map without its folders.
    pub(crate) fn rows_by_map(&self) -> impl Iterator<Item = (&str, &[usize])> {
        let used = self.maps.iter().filter(|map| !map.trips.is_empty());
        used.map(|map| (base_name(&map.name), &map.trips[..]))
    }

    /// The length that a row states, whatever the piece.
    pub(crate) fn length(&self, row: usize) -> f64 {
        self.trips[row].length
    }

    /// The row with the greatest published length.
    pub(crate) fn longest(&self) -> Option<usize> {
        (0..self.len()).max_by(|&a, &b| self.trips[a].length.total_cmp(&self.trips[b].length))
    }

    /// The published cost of a row: `Some(None)` if it says there is no path.
    pub(crate) fn published(&self, row: usize) -> Option<Option<f64>> {
        let Trip { ends: [from, to], length, .. } = &self.trips[row];
        self.is_published.then(|| (*length > 0.0 || from == to).then_some(*length))
    }

    /// How far a published length may be from the true one, since the files round in three ways.
    pub(crate) fn tolerance(length: f64) -> f64 {
        0.0051 + 1e-6 * length
    }

    /// Whether a row's cost is the published one.
    pub(crate) fn agrees(&self, row: usize, cost: Option<Number>) -> bool {
        let Some(published) = self.published(row) else { return true };
        let Some(length) = published else { return cost.is_none() };
        (cost.map_or(0.0, Number::real) - length).abs() <= Self::tolerance(length)
    }

    pub(crate) fn describe(&self, row: usize) -> String {
        let Trip { map, ends, .. } = &self.trips[row];
        let [from, to] = ends.map(|end| self.maps[*map].scene.board.shape.cell(end));
        format!("row {}, from x={} y={} to x={} y={}", row + 1, from.col, from.row, to.col, to.row)
    }
}
