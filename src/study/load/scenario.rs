//! A validated scenario, which builds any of its cases on demand.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::baseline::{self, BaselineFinder, Baselines};
use super::source::Source;
use super::validate::{self, Named, Totals, Validated};
use super::{case, varied_keys};
use crate::batch::Job;
use crate::input::{Assignment, CaseList, FileCache, Loader};
use crate::model::Key;
use crate::study::error::Error;
use crate::study::outline::{Baseline, CaseOutline, Outline};
use crate::study::tables::{self, TableSource};
use crate::tables::{Setting, TableSpec};

/// A scenario that is known to be sound: running it cannot fail.
pub struct Scenario {
    pub(crate) outline: Arc<Outline>,
    pub(crate) tables: Vec<TableSpec>,
    pub(in crate::study) totals: Totals,
    /// The file that it was read from.
    pub(in crate::study) path: PathBuf,
    ids: Vec<Box<str>>,
    baselines: Baselines,
    /// Every case gets these.
    warnings: Vec<String>,
    list: CaseList,
    /// Every file that a case names, as it was when the scenario was validated.
    files: Arc<FileCache>,
}

impl Scenario {
    /// Reads a scenario file and every file that it names.
    ///
    /// # Errors
    /// If any of them is missing or unsound.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::new(&Source::read(path.as_ref(), None)?, &[], &Arc::default())
    }

    /// Reads a scenario from text. Paths in it are relative to `folder`.
    ///
    /// # Errors
    /// As for [`Self::load`].
    pub fn parse(toml: &str, folder: impl AsRef<Path>) -> Result<Self, Error> {
        let path = folder.as_ref().join("scenario.toml");
        Self::new(&Source::parse(toml.as_bytes(), &path, None)?, &[], &Arc::default())
    }

    /// The ids of its cases, in order.
    pub fn cases(&self) -> impl ExactSizeIterator<Item = &str> {
        self.ids.iter().map(|id| &**id)
    }

    pub(crate) fn new(
        source: &Source,
        overrides: &[Assignment],
        files: &Arc<FileCache>,
    ) -> Result<Self, Error> {
        let loader = Loader::new(files);
        let (game, list) = source.cases(overrides, &loader)?;
        let mut finder = BaselineFinder::new(&list)?;
        let Validated { ids, columns, totals } =
            validate::all_cases(game, &list, &loader, |values| finder.visit(values))?;
        let baselines = finder.finish(&list, &ids, &columns, overrides)?;
        let setup = |index| Some(validate::build(game, &list, index, &loader).ok()?.built.setup);
        let table_source = TableSource {
            game,
            document: list.base(),
            varied_keys: &columns,
            settings: &validate::build(game, &list, 0, &loader)?.built.settings,
            find_setting: |settings, key| {
                let (key, value) = varied_keys::look_up(settings, key)?;
                Some(Setting { key, value: varied_keys::text(value) })
            },
            loader: &loader,
        };
        let tables = tables::check(&table_source, (0..ids.len()).filter_map(setup))?;
        let notices = source.encoding_notice.iter().cloned().chain(loader.encoding_notices());
        let warnings = notices.map(|notice| notice.to_string()).chain(tables.warnings).collect();
        let outline = Outline {
            name: source.name.clone(),
            title: list.base().read_key("title")?.unwrap_or_else(|| source.name.clone()),
            game,
            inputs: [source.input.clone()].into_iter().chain(loader.into_hashes()).collect(),
            overrides: overrides.iter().map(|assignment| assignment.typed.clone()).collect(),
            columns,
            baseline: baselines.name.clone(),
            case_count: ids.len(),
            has_spots: totals.has_spots,
        };
        Ok(Self {
            outline: Arc::new(outline),
            tables: tables.specs,
            totals,
            path: source.path.clone(),
            ids,
            baselines,
            warnings,
            list,
            files: Arc::clone(files),
        })
    }

    pub(crate) fn name(&self) -> &str {
        &self.outline.name
    }

    /// The index of the case that `--case` names, or else of the first.
    pub(in crate::study) fn find_case(&self, id: Option<&str>) -> Result<usize, Error> {
        let Some(id) = id else { return Ok(0) };
        baseline::find_case(&self.ids, id, &self.outline.columns)
            .map_err(|cause| Error::input(format!("--case: {cause}")))
    }

    /// The index of the case that the one at `index` is compared with.
    pub(in crate::study) fn baseline_of(&self, index: usize) -> Option<usize> {
        self.baselines.of(index)
    }

    /// The replicates that every case starts with, if cases are paired and so must have as many.
    pub(in crate::study) fn common_replicates(&self) -> Option<u64> {
        self.outline.baseline.is_some().then_some(self.totals.most_replicates)
    }

    pub(in crate::study) fn open(&self) -> Cases<'_> {
        let named_rows = self.tables.iter().flat_map(TableSpec::named_rows).collect();
        let loader = Loader::new(&self.files);
        loader.use_encoding_of(self.list.base()).expect("the encoding was validated");
        Cases { scenario: self, loader, named_rows }
    }
}

/// Builds a scenario's cases, sharing their rule sets between them.
pub struct Cases<'a> {
    pub scenario: &'a Scenario,
    loader: Loader<'a>,
    /// The rows that the scenario's tables name.
    named_rows: Vec<Key>,
}

/// One case, ready to be prepared and played.
pub struct Case {
    pub job: Job,
    pub outline: CaseOutline,
    /// Equal for identical cases. It is empty unless the scenario compares cases.
    signature: String,
}

impl Case {
    /// What the results of `other` say of this case as its baseline.
    pub fn as_baseline_of(&self, other: &Self) -> Baseline {
        Baseline { id: self.outline.id.clone(), is_identical: self.signature == other.signature }
    }
}

impl Cases<'_> {
    /// The case at `index`, which is the same whenever and however often it is asked for.
    pub fn case(&self, index: usize) -> Result<Case, Error> {
        let Scenario { outline, list, ids, baselines, warnings, .. } = self.scenario;
        let Named { mut built, values, .. } =
            validate::build(outline.game, list, index, &self.loader)?;
        // A subject may exist in some cases only, such as a continent of one map.
        let watch = |key: &Key| built.setup.watch(&key.metric, &key.subject).ok();
        let watched: Vec<Key> = self.named_rows.iter().filter_map(watch).collect();
        let shown = [built.context.lead.clone(), watched].concat();
        built.context.warnings.extend_from_slice(warnings);
        if baselines.leaves_out(index) {
            built.context.warnings.extend(baselines.warning.clone());
        }
        let signature = match outline.baseline {
            Some(_) => case::signature(outline.game, &built.settings),
            None => String::new(),
        };
        let outline = CaseOutline {
            index,
            id: ids[index].to_string(),
            values,
            seed: built.seed,
            engine: built.engine.map(|engine| engine.to_string()),
            target: built.target.clone(),
            has_own_headline: built.has_own_headline,
            context: Arc::new(built.context),
            baseline: None,
        };
        let job = Job { setup: built.setup, seed: built.seed, target: built.target, shown };
        Ok(Case { job, outline, signature })
    }
}
