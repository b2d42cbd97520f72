//! The two games, and one case of either from its settings.

use std::path::Path;

use serde_json::Value;

use super::settings::{Common, Run};
use crate::batch::{Job, Target};
use crate::input::{
    Fraction, InputError, Loader, Node, Result, Ticks, Whole, digest, first_bytes, has_extension,
    unknown, words,
};
use crate::model::{Context, Key, Setup, Unknown};
use crate::stats::Confidence;
use crate::terraria::{Engine, Timing};
use crate::{civ6, terraria};

const LONGEST_PLAY: Ticks = Ticks(10_000 * Ticks::HOUR.0);
/// With more cases than this, spots.csv is written only on request.
const MOST_CASES_WITH_SPOTS: usize = 100;

words! {
    pub enum Game {
        Terraria = "terraria" | "泰拉瑞亚" | "泰拉瑞亞",
        Civ6 = "civ6" | "civilization-vi" | "文明6",
    }
}

impl Game {
    /// Its own top-level keys.
    pub(super) fn keys(self) -> &'static [&'static str] {
        match self {
            Self::Terraria => terraria::Settings::KEYS,
            Self::Civ6 => civ6::Settings::KEYS,
        }
    }

    pub(super) fn rule_sets(self) -> &'static [(&'static str, &'static str)] {
        match self {
            Self::Terraria => terraria::BUILT_IN,
            Self::Civ6 => civ6::BUILT_IN,
        }
    }

    /// The game that this file is a world or a map of, told by its content or else by its name.
    pub(super) fn that_saved(path: &Path) -> Option<Self> {
        let start = first_bytes::<12>(path).unwrap_or_default();
        if terraria::SavedWorld::is_marked(&start) {
            Some(Self::Terraria)
        } else if start.starts_with(b"SQLite") || has_extension(path, "Civ6Map") {
            Some(Self::Civ6)
        } else {
            has_extension(path, "wld").then_some(Self::Terraria)
        }
    }

    /// The key that names a world or a map.
    pub(super) fn file_key(self) -> &'static str {
        match self {
            Self::Terraria => "terrain.world",
            Self::Civ6 => "map.file",
        }
    }

    pub(super) fn of(scenario: &Node) -> Result<Self> {
        if let Some(game) = scenario.read_key("game")? {
            return Ok(game);
        }
        let is_like_game =
            |key: &str| strsim::damerau_levenshtein(&key.to_lowercase(), "game") <= 1;
        Err(match scenario.entries().iter().find(|entry| is_like_game(&entry.key)) {
            Some(entry) => {
                entry.origin.error(unknown("key", &entry.key, ["game"])).under(&entry.key)
            }
            None if is_rule_file(scenario) => scenario
                .origin
                .error("this is a rule file, not a scenario; name it in a scenario's `rules`"),
            None => scenario
                .error_at("game", "this key is missing; it must be \"terraria\" or \"civ6\""),
        })
    }
}

pub fn is_rule_file(document: &Node) -> bool {
    document.child("game").is_none()
        && ["extends", "rule_set"].iter().any(|key| document.child(key).is_some())
}

/// One validated case.
pub struct Built {
    pub job: Job,
    pub context: Context,
    pub engine: Option<Engine>,
    /// Every setting as it was understood, defaults included.
    pub settings: Value,
}

/// `cases` is the number in the whole scenario.
pub fn build(game: Game, document: &Node, cases: usize, loader: &Loader<'_>) -> Result<Built> {
    let mut common: Common = document.read_beside(game.keys())?;
    let (mut setup, mut settings): (Box<dyn Setup>, _) = match game {
        Game::Terraria => {
            let (case, settings) =
                terraria_case(document, timing(&mut common.run, cases, document)?, loader)?;
            (Box::new(case), to_json(&settings))
        }
        Game::Civ6 => {
            let (case, settings) = civ6::Case::new(document, Common::KEYS, loader)?;
            (Box::new(case), to_json(&settings))
        }
    };
    let mut context = setup.context();
    if let Some(headline) = &common.run.headline {
        let metric = headline.metric.as_deref().unwrap_or(&context.headline.metric);
        let usual_subject =
            if metric == context.headline.metric { &context.headline.subject } else { "all" };
        context.headline = watch(
            &mut *setup,
            metric,
            headline.subject.as_deref().unwrap_or(usual_subject),
            document,
            "run.headline",
        )?;
        context.lead.retain(|key| *key != context.headline);
        context.lead.insert(0, context.headline.clone());
    }
    if game == Game::Civ6 && (common.run.duration.is_some() || common.run.warmup.is_some()) {
        context.warnings.push(
            "`run.duration` and `run.warmup` cannot affect the result: no time passes on a map."
                .to_owned(),
        );
    }
    let target = target(
        &mut common.run,
        if game == Game::Terraria { 64 } else { 1000 },
        context.headline.clone(),
        document,
    )?;
    let seed = *common.seed.get_or_insert(1);
    common.rules = Some(context.rules.clone());
    if let (Value::Object(settings), Value::Object(common)) = (&mut settings, to_json(&common)) {
        settings.extend(common);
    }
    Ok(Built {
        job: Job { setup, seed, target },
        context,
        engine: common.run.engine.filter(|_| game == Game::Terraria),
        settings,
    })
}

/// Equal for identical cases. Civilization's settings hold its rules in full, so their name is left out.
pub fn signature(game: Game, settings: &Value) -> String {
    let counts = |(key, _): &(&String, &Value)| game == Game::Terraria || *key != "rules";
    let entries: Vec<_> = settings.as_object().into_iter().flatten().filter(counts).collect();
    digest(&serde_json::to_vec(&entries).unwrap_or_default())
}

pub fn terraria_case(
    document: &Node,
    timing: Timing,
    loader: &Loader<'_>,
) -> Result<(terraria::Case, terraria::Settings)> {
    let mut settings = document.read_beside(Common::KEYS)?;
    Ok((terraria::Case::new(&mut settings, timing, document, loader)?, settings))
}

fn to_json(settings: &impl serde::Serialize) -> Value {
    serde_json::to_value(settings).expect("settings are plain data with text keys")
}

/// Checks a metric and subject given in the table at `key`.
pub fn watch(
    setup: &mut dyn Setup,
    metric: &str,
    subject: &str,
    document: &Node,
    key: &str,
) -> Result<Key> {
    setup.watch(metric, subject).map_err(|failure| {
        let (what, word, known) = match &failure {
            Unknown::Metric(known) => ("metric", metric, known),
            Unknown::Subject(known) => ("subject", subject, known),
        };
        document.error_at(
            &format!("{key}.{what}"),
            unknown(what, word, known.iter().map(String::as_str)),
        )
    })
}

fn out_of_range(document: &Node, key: &str, range: &str) -> InputError {
    document.error_at(key, format!("out of range: it must be {range}"))
}

pub fn timing(run: &mut Run, cases: usize, document: &Node) -> Result<Timing> {
    let duration = *run.duration.get_or_insert(Ticks::HOUR);
    if duration.0 == 0 || duration > LONGEST_PLAY {
        return Err(out_of_range(
            document,
            "run.duration",
            &format!("from 1 tick to {LONGEST_PLAY}"),
        ));
    }
    if run.warmup.is_some_and(|warmup| warmup > LONGEST_PLAY) {
        return Err(out_of_range(document, "run.warmup", &format!("at most {LONGEST_PLAY}")));
    }
    Ok(Timing {
        duration,
        warmup: run.warmup,
        engine: *run.engine.get_or_insert(Engine::Fast),
        spots: *run.spots.get_or_insert(cases <= MOST_CASES_WITH_SPOTS),
    })
}

fn target(run: &mut Run, usual_replicates: i32, headline: Key, document: &Node) -> Result<Target> {
    let confidence = run.confidence.get_or_insert(Fraction::new(0.95)).value();
    if !(0.5..=0.999_999).contains(&confidence) {
        return Err(out_of_range(document, "run.confidence", "from 0.5 to 0.999999"));
    }
    let precision = run.precision.map(Fraction::value);
    if precision.is_some_and(|precision| precision <= 0.0 || precision >= 1.0) {
        return Err(out_of_range(
            document,
            "run.precision",
            "above 0 and below 100%, such as \"1%\"",
        ));
    }
    let replicates = run.replicates.get_or_insert(Whole(usual_replicates)).0;
    let max_replicates = run.max_replicates.get_or_insert(Whole(replicates.max(100_000))).0 as u64;
    let replicates =
        if precision.is_some() { max_replicates.min(replicates as u64) } else { replicates as u64 };
    Ok(Target {
        replicates,
        precision,
        max_replicates,
        confidence: Confidence(confidence),
        headline,
    })
}
