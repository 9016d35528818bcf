//! `wazir compare`: races strategies, and checks their answers.

use std::io::{self, Read};
use std::path::Path;
use std::str::FromStr;

use super::args::{Compare, TableFormat};
use super::compared::Compared;
use super::console::{Exit, print, remark, report};
use super::files::open_input;
use super::output_kind::OutputKind;
use super::pending::Pending;
use super::progress::Progress;
use crate::base::limits::FILE_BYTES;
use crate::base::{Error, Result, printable};
use crate::compare::{Comparison, Experiment, Race};
use crate::registry::Registry;
use crate::render::{self, Part, PictureFormat};
use crate::text::decode;

/// A race, or one for each value of a name.
enum Raced {
    Once(Box<Comparison>),
    Varied(Experiment),
}

pub(super) fn compare(registry: &Registry, args: &Compare) -> Result<Exit> {
    if args.per_query && !matches!(args.format, TableFormat::Json | TableFormat::Csv) {
        return Err(Error::new("--per-query gives records for a program")
            .help("add `--format csv` or `--format json`"));
    }
    let works = Compared::for_each_value(registry, args)?;
    let open = |path: Option<&Path>, kind| {
        path.map(|path| Pending::open(path, kind, &works[0].files(args)?)).transpose()
    };
    let page = open(args.report.as_deref(), OutputKind::Report)?;
    let picture = open(args.picture.as_deref(), OutputKind::Picture)?;
    Pending::check_distinct(page.iter().chain(&picture))?;
    let raced = race(registry, args, &works)?;

    let exit =
        raced.races().into_iter().map(|(_, race)| exit_of(race)).max().unwrap_or(Exit::Answered);
    raced.print(args)?;
    let last = raced.last();
    if let Some(page) = page {
        page.write(last.report_of(registry, raced.experiment())?)?;
    }
    if let Some((picture, format)) = picture.zip(args.picture.as_deref().map(PictureFormat::of)) {
        let bytes = match raced.experiment() {
            Some(experiment) => Some(render::growth_picture(experiment, format)),
            None => last.replay(registry, |shown| render::race_picture(last, shown, format))?,
        };
        let nothing =
            || Error::new("there is no picture, since no strategy finished a search on a board");
        picture.write(bytes.ok_or_else(nothing)??)?;
    }
    Ok(exit)
}

/// Reports the files that were left out.
fn exit_of(comparison: &Comparison) -> Exit {
    let mut exit = if comparison.is_sound() { Exit::Answered } else { Exit::WrongAnswer };
    for (file, error) in &comparison.skipped {
        report(&error.clone().context(format_args!("{file} is left out")));
        exit = exit.max(Exit::BadInput);
    }
    if comparison.is_unanswered { Exit::Limit } else { exit }
}

fn race(registry: &Registry, args: &Compare, works: &[Compared]) -> Result<Raced> {
    let mut input: Box<dyn Read> = if matches!(works[0], Compared::Problem(_)) {
        open_input(args.more.first().map(AsRef::as_ref))?
    } else {
        Box::new(io::empty())
    };
    let progress = Progress::logging();
    let new_race = |place: usize| {
        let race = Race::new(registry).strategies(&args.strategies).runs(args.runs.get());
        let progress = &progress;
        let show =
            move |done, now: &str| progress.show((place as f64 + done) / works.len() as f64, now);
        race.budget(args.budget).progress(show)
    };
    let Some((name, values)) = &args.vary else {
        return works[0].race(new_race(0), args, &mut input).map(|race| Raced::Once(race.into()));
    };
    // Stdin can be read only once.
    let text = decode("the input", input, FILE_BYTES)?;
    let mut races = Vec::new();
    for (place, (work, value)) in works.iter().zip(values).enumerate() {
        let race = work.race(new_race(place), args, &mut text.as_bytes());
        races.push((
            value.clone(),
            race.map_err(|error| error.context(format_args!("with {name} = {value}")))?,
        ));
    }
    Ok(Raced::Varied(Experiment { name: name.clone(), races }))
}

impl Raced {
    fn experiment(&self) -> Option<&Experiment> {
        if let Self::Varied(experiment) = self { Some(experiment) } else { None }
    }

    fn last(&self) -> &Comparison {
        match self {
            Self::Once(comparison) => comparison,
            Self::Varied(experiment) => experiment.last(),
        }
    }

    /// Each race, with any name and value that it is for.
    fn races(&self) -> Vec<(Option<[&str; 2]>, &Comparison)> {
        match self {
            Self::Once(comparison) => vec![(None, comparison)],
            Self::Varied(Experiment { name, races }) => {
                races.iter().map(|(value, race)| (Some([&**name, value]), race)).collect()
            }
        }
    }

    fn parts(&self) -> Vec<Part> {
        self.experiment()
            .map_or_else(|| render::comparison_parts(self.last()), render::experiment_parts)
    }

    fn print(&self, args: &Compare) -> Result<Exit> {
        let races = self.races();
        let text = match args.format {
            TableFormat::Text => return print(&render::parts_text(self.parts())),
            TableFormat::Markdown => return print(&render::parts_markdown(self.parts())),
            TableFormat::Json if args.per_query => {
                let records = races
                    .iter()
                    .flat_map(|&(vary, race)| race.records.iter().map(move |it| (vary, it)));
                records.map(json_line).collect::<Result<_>>()?
            }
            TableFormat::Json => races.iter().copied().map(json_line).collect::<Result<_>>()?,
            TableFormat::Csv if args.per_query => render::records_csv(&races)?,
            TableFormat::Csv => render::comparison_csv(&races)?,
        };
        let exit = print(&text)?;
        let notes = match self {
            Self::Varied(experiment) => render::experiment_notes(experiment),
            Self::Once(comparison) if args.per_query => render::comparison_notes(comparison),
            Self::Once(comparison) => comparison.notes.iter().map(|note| printable(note)).collect(),
        };
        notes.iter().for_each(|note| remark(note));
        Ok(exit)
    }
}

/// A value that is a formula is given as text.
fn json_line((vary, record): (Option<[&str; 2]>, impl serde::Serialize)) -> Result<String> {
    #[derive(serde::Serialize)]
    struct VariedRecord<T> {
        #[serde(skip_serializing_if = "Option::is_none")]
        vary: Option<serde_json::Value>,
        #[serde(flatten)]
        record: T,
    }
    let value = |text: &str| {
        toml::Value::from_str(text).map_or(text.into(), |value| serde_json::json!(value))
    };
    let vary = vary.map(|[name, text]| serde_json::json!({ name: value(text) }));
    Ok(serde_json::to_string(&VariedRecord { vary, record }).map_err(io::Error::from)? + "\n")
}
