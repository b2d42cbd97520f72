//! One case of either game, from its settings.

use serde_json::Value;

use super::settings::{Common, Run};
use crate::batch::Target;
use crate::input::{Fraction, InputError, Loader, Node, Result, Ticks, Whole, digest};
use crate::model::{Context, Key, Setup};
use crate::stats::Confidence;
use crate::study::game::Game;
use crate::study::row_key::watch;
use crate::terraria::{Engine, Timing};
use crate::{civ6, terraria};

const LONGEST_PLAY: Ticks = Ticks(10_000 * Ticks::HOUR.0);
/// With more cases than this, spots.csv is written only on request.
const MOST_CASES_WITH_SPOTS: usize = 100;

/// One validated case.
pub struct Built {
    pub setup: Box<dyn Setup>,
    pub seed: u64,
    pub target: Target,
    /// Whether `run.headline` names a row.
    pub has_own_headline: bool,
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
    lead_with_what_is_asked(&mut context.lead, game);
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
    if target.precision.is_some()
        && common.run.headline.is_none()
        && let Some(first @ Key { metric, subject }) = context.lead.first()
        && game.presentation().is_asked_for(first)
    {
        context.notes.push(format!(
            "`run.precision` applies to hostile spawns an hour. To aim it at the drop, set `run.headline = {{ metric = \"{metric}\", subject = \"{subject}\" }}`."
        ));
    }
    let seed = *common.seed.get_or_insert(1);
    common.rules = Some(context.rules.clone());
    if let (Value::Object(settings), Value::Object(common)) = (&mut settings, to_json(&common)) {
        settings.extend(common);
    }
    Ok(Built {
        setup,
        seed,
        target,
        has_own_headline: common.run.headline.is_some(),
        context,
        engine: common.run.engine.filter(|_| game == Game::Terraria),
        settings,
    })
}

/// A scenario with a drop is about that drop, so its rows go first: the headline's, or else the first's.
fn lead_with_what_is_asked(lead: &mut [Key], game: Game) {
    let is_asked = |key: &Key| game.presentation().is_asked_for(key);
    if let Some(Key { subject, .. }) = lead.iter().find(|key| is_asked(key)).cloned() {
        lead.sort_by_key(|key| !(is_asked(key) && key.subject == subject));
    }
}

/// Equal for identical cases. Civilization's settings hold its rules in full, so their name is left out.
pub fn signature(game: Game, settings: &Value) -> String {
    let counts = |(key, _): &(&String, &Value)| game == Game::Terraria || *key != "rules";
    let entries: Vec<_> = settings.as_object().into_iter().flatten().filter(counts).collect();
    digest(&serde_json::to_vec(&entries).unwrap_or_default())
}

/// A Terraria case, and its settings with their defaults filled in.
pub fn terraria_case(
    document: &Node,
    timing: Timing,
    loader: &Loader<'_>,
) -> Result<(terraria::Case, terraria::Settings)> {
    let document = &*terraria::with_grid_defaults(document, loader)?;
    let settings = document.read_beside(Common::KEYS)?;
    let case = terraria::Case::resolve(&settings, timing, document, loader)?;
    let effective = case.effective_settings(&settings);
    Ok((case, effective))
}

fn to_json(settings: &impl serde::Serialize) -> Value {
    serde_json::to_value(settings).expect("settings are plain data with text keys")
}

fn out_of_range(document: &Node, key: &str, range: &str) -> InputError {
    document.error_at(key, format!("out of range: it must be {range}"))
}

/// Checks the keys of `[run]` that Terraria reads, and fills in their defaults.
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
