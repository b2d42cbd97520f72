//! A scenario file, validated and expanded into its cases.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;

use super::game::{self, Built};
use super::record::{self, CaseOutline, Outline, Record};
use super::settings::Common;
use super::{Error, Game, Results, tables, varied};
use crate::batch::{Batch, Job, Shard, Unwatched};
use crate::input::{
    self, Assignment, CaseList, FileCache, Loader, MAX_TEXT_BYTES, Node, Origin, Word, same_word,
    unknown,
};
use crate::model::Raster;

/// A larger terrain would swamp a report.
const MOST_PICTURED_TILES: usize = 40_000;

/// A scenario that is known to be sound: running it cannot fail.
pub struct Scenario {
    pub(crate) outline: Arc<Outline>,
    pub(crate) jobs: Vec<Job>,
}

/// A scenario's file, parsed as TOML and no further.
pub struct Source {
    pub name: String,
    pub document: Node,
    /// Its file name and SHA-256.
    pub input: (String, String),
}

impl Source {
    pub fn read(path: &Path, name: Option<String>) -> Result<Self, Error> {
        if let Some(game) = Game::that_saved(path) {
            let cause = format!(
                "this is a game's file, not a scenario; `spawnstat new {game}` prints one, and its `{}` names the file",
                game.file_key()
            );
            return Err(Origin::file(path).error(cause).into());
        }
        Self::parse(&input::read_file(path, MAX_TEXT_BYTES).map_err(Error::input)?, path, name)
    }

    pub fn parse(bytes: &[u8], path: &Path, name: Option<String>) -> Result<Self, Error> {
        let text = |part: Option<&std::ffi::OsStr>| {
            part.unwrap_or_default().to_string_lossy().into_owned()
        };
        let document = Node::from_toml_bytes(bytes, &Origin::file(path))?;
        Ok(Self {
            name: name.unwrap_or_else(|| text(path.file_stem())),
            document,
            input: (text(path.file_name()), input::digest(bytes)),
        })
    }

    pub fn cases(
        &self,
        overrides: &[Assignment],
        loader: &Loader<'_>,
    ) -> input::Result<(Game, CaseList)> {
        let game = Game::of(&self.document)?;
        let list = CaseList::new(
            self.document.clone(),
            &[Common::KEYS, game.keys()].concat(),
            overrides,
            loader,
        )?;
        let is_fixed = |key: &str| {
            Common::UNVARIED
                .iter()
                .any(|fixed| same_word(fixed, key.split('.').next().unwrap_or_default()))
        };
        match list.keys.iter().find(|varied| is_fixed(&varied.key)) {
            Some(varied) => Err(varied
                .origin
                .error("this key belongs to the whole scenario and cannot vary between cases")
                .under(&varied.key)),
            None => Ok((Game::of(list.base())?, list)),
        }
    }
}

/// One case on its way into a scenario.
struct Loaded {
    job: Job,
    outline: CaseOutline,
    /// The usual spelling of each varied key, where this case has it.
    spellings: Vec<Option<String>>,
    /// The row that gave it an id, if one did.
    named_at: Option<Origin>,
}

impl Scenario {
    /// Reads a scenario file and every file that it names.
    ///
    /// # Errors
    /// If any of them is missing or unsound.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::new(&Source::read(path.as_ref(), None)?, &[], &FileCache::default())
    }

    /// Reads a scenario from text. Paths in it are relative to `folder`.
    ///
    /// # Errors
    /// As for [`Self::load`].
    pub fn parse(toml: &str, folder: impl AsRef<Path>) -> Result<Self, Error> {
        Self::new(
            &Source::parse(toml.as_bytes(), &folder.as_ref().join("scenario.toml"), None)?,
            &[],
            &FileCache::default(),
        )
    }

    /// The ids of its cases, in order.
    pub fn cases(&self) -> impl ExactSizeIterator<Item = &str> {
        self.outline.cases.iter().map(|case| case.id.as_str())
    }

    /// Simulates every case on the current rayon pool and writes nothing. The results depend on the
    /// scenario alone, not on the number of threads.
    pub fn run(&self) -> Results {
        Results::new(Record {
            outline: self.outline.clone(),
            progress: self.batch(Shard::WHOLE).run(&Unwatched),
            pictures: Vec::new(),
        })
    }

    pub(crate) fn new(
        source: &Source,
        overrides: &[Assignment],
        cache: &FileCache,
    ) -> Result<Self, Error> {
        let loader = Loader::new(cache);
        let (game, list) = source.cases(overrides, &loader)?;
        // The first case opens the shared files, and shows most faults before the rest are tried.
        load_case(game, &list, 0, &loader)?;
        let loaded: Vec<_> = (0..list.count())
            .into_par_iter()
            .map(|index| load_case(game, &list, index, &loader))
            .collect();
        let mut loaded = loaded.into_iter().collect::<input::Result<Vec<Loaded>>>()?;
        make_ids_unique(&mut loaded)?;
        let columns = (0..list.keys.len())
            .map(|column| spelling(game, &list, column, &loaded, &loader))
            .collect::<input::Result<Vec<_>>>()?;
        let (mut jobs, mut cases): (Vec<Job>, Vec<CaseOutline>) =
            loaded.into_iter().map(|case| (case.job, case.outline)).unzip();
        let base = list.base();
        let baseline = baseline(&list, overrides, &mut cases)?;
        let outline = Outline {
            name: source.name.clone(),
            title: base.read_key("title")?.unwrap_or_else(|| source.name.clone()),
            game: game.name().to_owned(),
            tables: tables::specs(base, &columns, &mut jobs)?,
            inputs: [source.input.clone()].into_iter().chain(loader.into_hashes()).collect(),
            overrides: overrides.iter().map(|assignment| assignment.typed.clone()).collect(),
            columns,
            baseline,
            cases,
        };
        Ok(Self { outline: Arc::new(outline), jobs })
    }

    pub(crate) fn name(&self) -> &str {
        &self.outline.name
    }

    /// The warnings that need no simulation.
    pub(crate) fn warnings(&self) -> Vec<String> {
        let cases = &self.outline.cases;
        record::collate(
            cases,
            cases.iter().enumerate().flat_map(|(index, case)| {
                case.context.warnings.iter().map(move |warning| (index, warning))
            }),
        )
    }

    pub(crate) fn batch(&self, shard: Shard) -> Batch<'_> {
        Batch::new(&self.jobs, self.outline.baseline, shard)
    }

    pub(crate) fn pictures(&self) -> Vec<(usize, Raster)> {
        let picture = |case: usize| {
            (
                case,
                self.jobs[case].setup.picture(&mut crate::random::stream(self.jobs[case].seed, 0)),
            )
        };
        let pictures = self
            .outline
            .featured()
            .into_iter()
            .map(picture)
            .filter(|(_, raster)| raster.cells.len() <= MOST_PICTURED_TILES);
        pictures.collect()
    }

    /// The case with this id, or else the first.
    pub(crate) fn case(&self, id: Option<&str>) -> Result<usize, Error> {
        id.map_or(Ok(0), |id| {
            find_case(&self.outline.cases, id)
                .map_err(|cause| Error::input(format!("--case: {cause}")))
        })
    }
}

/// A flag that fixes a varied key may remove the baseline's case. That is no fault of the file.
fn baseline(
    list: &CaseList,
    overrides: &[Assignment],
    cases: &mut [CaseOutline],
) -> input::Result<Option<usize>> {
    let Some(id) = list.base().read_key::<String>("baseline")? else { return Ok(None) };
    let is_varied =
        |flag: &&Assignment| list.keys.iter().any(|varied| same_word(&varied.key, &flag.key));
    match (find_case(cases, &id), overrides.iter().find(is_varied)) {
        (Ok(case), _) => Ok(Some(case)),
        (Err(cause), None) => Err(list.base().error_at("baseline", cause)),
        (Err(_), Some(flag)) => {
            let warning = format!(
                "With `{}` there is no case `{id}`, so nothing is compared with a baseline.",
                flag.typed
            );
            cases.iter_mut().for_each(|case| case.context.warnings.push(warning.clone()));
            Ok(None)
        }
    }
}

fn find_case(cases: &[CaseOutline], id: &str) -> Result<usize, String> {
    let found = cases
        .iter()
        .position(|case| case.id == id)
        .or_else(|| cases.iter().position(|case| same_word(&case.id, id)));
    found.ok_or_else(|| unknown("case", id, cases.iter().map(|case| case.id.as_str())))
}

fn load_case(
    game: Game,
    list: &CaseList,
    index: usize,
    loader: &Loader<'_>,
) -> input::Result<Loaded> {
    let draft = list.draft(index)?;
    let Built { job, context, engine, settings } =
        game::build(game, &draft.document, list.count(), loader).map_err(|error| {
            match &draft.row {
                Some(row) if !error.is_at(row) => error.noting(format!("in the case at {row}")),
                _ => error,
            }
        })?;
    let found: Vec<_> =
        list.keys.iter().map(|varied| varied::look_up(&settings, &varied.key)).collect();
    let naming = found
        .iter()
        .zip(&list.keys)
        .zip(&draft.sets)
        .filter(|&((_, varied), &sets)| sets && (varied.is_swept() || draft.id.is_none()));
    let naming = naming.filter_map(|((found, _), _)| {
        found.as_ref().map(|(key, value)| format!("{key}={}", varied::in_id(value)))
    });
    let id = draft.id.iter().cloned().chain(naming).collect::<Vec<_>>().join(" ");
    let outline = CaseOutline {
        id: if id.is_empty() { "default".to_owned() } else { id },
        values: found
            .iter()
            .map(|found| found.as_ref().map(|(_, value)| varied::text(value)).unwrap_or_default())
            .collect(),
        seed: job.seed,
        engine: engine.map(|engine| engine.to_string()),
        target: job.target.clone(),
        context,
        signature: game::signature(game, &settings),
    };
    let spellings = found.into_iter().map(|found| found.map(|(key, _)| key)).collect();
    Ok(Loaded { job, outline, spellings, named_at: draft.id.and(draft.row) })
}

/// Cases named by their values may repeat, and get a number. Two rows may not share an `id`.
fn make_ids_unique(cases: &mut [Loaded]) -> input::Result<()> {
    let mut seen = HashMap::<String, (usize, Option<Origin>)>::new();
    for case in cases {
        let (times, first) =
            seen.entry(case.outline.id.clone()).or_insert((0, case.named_at.clone()));
        *times += 1;
        match (first, &case.named_at) {
            (Some(first), Some(row)) if first != row => {
                return Err(row
                    .error(format!(
                        "`{}` is already the id of the case at {first}",
                        case.outline.id
                    ))
                    .under("id"));
            }
            _ if *times > 1 => case.outline.id += &format!(" #{times}"),
            _ => {}
        }
    }
    Ok(())
}

/// A column whose cells are all empty has met no reader yet, so its key is checked here.
fn spelling(
    game: Game,
    list: &CaseList,
    column: usize,
    cases: &[Loaded],
    loader: &Loader<'_>,
) -> input::Result<String> {
    let varied = &list.keys[column];
    if let Some(spelling) = cases.iter().find_map(|case| case.spellings[column].clone()) {
        return Ok(spelling);
    }
    let known = varied::keys(&game::build(game, &list.draft(0)?.document, 1, loader)?.settings);
    Err(varied
        .origin
        .error(unknown("key", &varied.key, known.iter().map(String::as_str)))
        .under(&varied.key))
}
