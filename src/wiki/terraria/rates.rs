//! The tables that follow from the rate chain alone.

use super::scene::USUAL_COLUMN;
use super::version::Version;
use crate::input::{Result, Ticks, Word};
use crate::output::Cell;
use crate::output::number::significant;
use crate::tables::Words;
use crate::terraria::{
    Biome, Change, Effect, Event, Kind, Layer, Meaning, Player, RateAndCap, Rules, Scope,
    Situation, Time, Trace, World,
};
use crate::wiki::draft::Draft;

/// Their names, in the order of a page. These are the tables that have published figures.
pub const TABLES: [&str; 10] = [
    "pre-hardmode",
    "hardmode",
    "occupancy",
    "items",
    "space-candles",
    "scopes",
    "within-a-second",
    "town",
    "town-underworld",
    "town-graveyard",
];

/// Nothing if there is no such table, or none in this version.
pub fn table<'a>(name: &str, version: &Version, words: Words<'a>) -> Result<Option<Draft<'a>>> {
    Ok(Some(match name {
        "pre-hardmode" => natural(version, false, words)?,
        "hardmode" => natural(version, true, words)?,
        "occupancy" => occupancy(version, words),
        "items" => items(version, words)?,
        "space-candles" => space_candles(version, words)?,
        "scopes" => scopes(version, words),
        "within-a-second" => within_a_second(version, words)?,
        "town" => town(name, Layer::Surface, None, version, words)?,
        "town-underworld" => town(name, Layer::Underworld, None, version, words)?,
        "town-graveyard" if !version.rules.lacks(Meaning::Biome(Biome::Graveyard)) => {
            town(name, Layer::Surface, Some(Biome::Graveyard), version, words)?
        }
        _ => return Ok(None),
    }))
}

/// A player in the default world, to be varied.
struct RateInputs {
    world: World,
    player: Player,
}

impl RateInputs {
    fn at(layer: Layer) -> Self {
        let world = World::default();
        Self { player: Player::at(USUAL_COLUMN, world.row_of(layer)), world }
    }

    fn situation(&self) -> Situation<'_> {
        Situation { world: &self.world, player: &self.player }
    }

    fn trace<'a>(&self, rules: &'a Rules, slots: f32) -> Result<Trace<'a>> {
        rules.evaluate(self.situation(), slots)
    }
}

fn percent_change(factor: f64) -> f64 {
    100.0 * (factor - 1.0)
}

/// A factor as a signed change in whole percent.
fn change_cell(factor: f64) -> Cell {
    // Adding zero turns -0 into 0.
    let percent = percent_change(factor).round() + 0.0;
    let sign = if percent > 0.0 { "+" } else { "" };
    Cell::figure(format!("{sign}{percent}%"), percent)
}

/// A column of the natural rates.
struct Moment {
    key: &'static str,
    layer: Layer,
    time: Time,
    event: Option<Event>,
}

#[rustfmt::skip]
const MOMENTS: [Moment; 7] = [
    Moment { key: "day", layer: Layer::Surface, time: Time::Day, event: None },
    Moment { key: "night", layer: Layer::Surface, time: Time::Night, event: None },
    Moment { key: "blood-moon", layer: Layer::Surface, time: Time::Night, event: Some(Event::BloodMoon) },
    Moment { key: "eclipse", layer: Layer::Surface, time: Time::Day, event: Some(Event::Eclipse) },
    Moment { key: "underground", layer: Layer::Underground, time: Time::Day, event: None },
    Moment { key: "cavern", layer: Layer::Cavern, time: Time::Day, event: None },
    Moment { key: "underworld", layer: Layer::Underworld, time: Time::Day, event: None },
];

/// A row of the natural rates.
struct Setting {
    key: &'static str,
    biome: Option<Biome>,
    town_npcs: u32,
    event: Option<Event>,
    /// Where it occurs.
    layers: &'static [Layer],
}

impl Setting {
    const fn biome(key: &'static str, biome: Biome) -> Self {
        let layers = &[Layer::Surface, Layer::Underground, Layer::Cavern];
        Self { key, biome: Some(biome), town_npcs: 0, event: None, layers }
    }

    const fn event(key: &'static str, event: Option<Event>, layers: &'static [Layer]) -> Self {
        Self { key, biome: None, town_npcs: 0, event, layers }
    }
}

#[rustfmt::skip]
const SETTINGS: [Setting; 14] = [
    Setting::event("default", None, &[Layer::Surface, Layer::Underground, Layer::Cavern, Layer::Underworld]),
    Setting::biome("jungle-0", Biome::Jungle),
    Setting { town_npcs: 1, ..Setting::biome("jungle-1", Biome::Jungle) },
    Setting { town_npcs: 2, ..Setting::biome("jungle-2", Biome::Jungle) },
    Setting { town_npcs: 3, ..Setting::biome("jungle-3", Biome::Jungle) },
    Setting::biome("evil", Biome::Corruption),
    Setting { layers: &[Layer::Underground, Layer::Cavern], ..Setting::biome("dungeon", Biome::Dungeon) },
    Setting::biome("meteorite", Biome::Meteorite),
    Setting::biome("temple", Biome::Temple),
    Setting { layers: &[Layer::Surface], ..Setting::biome("sandstorm", Biome::Sandstorm) },
    Setting::biome("underground-desert", Biome::UndergroundDesert),
    Setting::event("invasion", Some(Event::Invasion), &[Layer::Surface]),
    Setting::event("wall-of-flesh", Some(Event::WallOfFlesh), &[Layer::Underworld]),
    Setting::biome("hallow", Biome::Hallow),
];

/// The rate and cap before the occupancy step.
fn natural<'a>(version: &Version, hardmode: bool, words: Words<'a>) -> Result<Draft<'a>> {
    let moments =
        || MOMENTS.iter().filter(|moment| hardmode || moment.event != Some(Event::Eclipse));
    let name = if hardmode { "hardmode" } else { "pre-hardmode" };
    let mut draft = Draft::new(name, &version.name, words);
    draft.remarks(&["natural-note", "plain-player-note"]);
    draft.row_headings(&["setting"]);
    for moment in moments() {
        let above: &[&str] = if moment.layer == Layer::Surface { &["surface"] } else { &[] };
        draft.columns(above, &[moment.key]);
    }
    for setting in &SETTINGS {
        let is_invasion = setting.event == Some(Event::Invasion);
        let mut cells = Vec::new();
        for moment in moments() {
            let mut inputs = RateInputs::at(moment.layer);
            inputs.world.hardmode = hardmode;
            inputs.world.time = moment.time;
            inputs.world.events = moment.event.into_iter().chain(setting.event).collect();
            inputs.player.biomes = setting.biome.into_iter().collect();
            inputs.player.town_npcs = setting.town_npcs;
            let trace = inputs.trace(&version.rules, 0.0)?;
            // An invasion sets its own rate and cap at the end of the chain, past the limits.
            let RateAndCap { rate, cap } =
                if is_invasion { trace.rate_and_cap } else { trace.natural };
            draft.checkable(setting.key, moment.key, &[rate.into(), cap.into()]);
            cells.push(if !setting.layers.contains(&moment.layer) {
                words.label("impossible").into()
            } else if is_invasion {
                Cell::from(format!("1/{rate}, {cap}")).noting(words.label("invasion-note"))
            } else {
                with_limits(&trace, &words)
            });
        }
        draft.row(words.label(setting.key), cells);
    }
    Ok(draft)
}

/// The natural rate and cap, each with a note if a later step limits it.
fn with_limits(trace: &Trace<'_>, words: &Words<'_>) -> Cell {
    let natural = trace.natural;
    let mut rate = Cell::from(format!("1/{}", natural.rate));
    let mut cap = Cell::from(natural.cap.to_string());
    for (step, _) in &trace.steps {
        if let Change::AtLeast(least) = step.rate
            && natural.rate < least
        {
            rate = rate.noting(words.phrase("rate-limit", &[&least.to_string()]));
        }
        if let Change::AtMost(most) = step.cap
            && natural.cap > most
        {
            cap = cap.noting(words.phrase("cap-limit", &[&most.to_string()]));
        }
    }
    rate.then(", ").then(cap)
}

/// The worked examples of the published page.
fn occupancy<'a>(version: &Version, words: Words<'a>) -> Draft<'a> {
    let mut draft = Draft::new("occupancy", &version.name, words);
    draft.remarks(&["surface-day-note"]);
    draft.row_headings(&["rate"]);
    draft.columns(&[], &["cap", "slots-taken", "new-rate"]);
    let inputs = RateInputs::at(Layer::Surface);
    for (rate, cap, slots) in [(600, 6, 0.8), (173, 15, 10.0), (430, 12, 10.0)] {
        let before = RateAndCap { rate, cap };
        let after = version
            .rules
            .rate
            .occupancy_effect(version.rules.reader(inputs.situation()), before, slots)
            .rate;
        draft.checkable(&format!("{rate}/{cap}/{slots}"), "rate", &[after.into()]);
        let taken = format!("{slots} ({:.1}%)", 100.0 * slots / cap as f32);
        draft.row(format!("1/{rate}"), [cap.to_string(), taken, format!("1/{after}")]);
    }
    draft
}

fn items<'a>(version: &Version, words: Words<'a>) -> Result<Draft<'a>> {
    use Effect::{
        AnglerSet, Battle, Calming, Fairy, Invisibility, PeaceCandle, Sunflower, WaterCandle,
    };
    let items =
        [WaterCandle, Battle, Calming, Sunflower, PeaceCandle, Invisibility, AnglerSet, Fairy];
    let mut draft = Draft::new("items", &version.name, words);
    draft.remarks(&["surface-day-note"]);
    effects(draft, version, Layer::Surface, &items.map(|item| (item.name(), vec![item])), &words)
}

fn space_candles<'a>(version: &Version, words: Words<'a>) -> Result<Draft<'a>> {
    let candles = [
        ("alone", vec![Effect::WaterCandle]),
        ("with-peace-candle", vec![Effect::WaterCandle, Effect::PeaceCandle]),
    ];
    let mut draft = Draft::new("space-candles", &version.name, words);
    draft.remarks(&["no-candle-note"]);
    effects(draft, version, Layer::Space, &candles, &words)
}

/// For each row, the nominal factors of the steps that fire only because of its effects.
fn effects<'a>(
    mut draft: Draft<'a>,
    version: &Version,
    layer: Layer,
    rows: &[(&str, Vec<Effect>)],
    words: &Words<'_>,
) -> Result<Draft<'a>> {
    draft.row_headings(&["item"]);
    draft.column(&[], nominal_factor_heading(words));
    draft.columns(&[], &["spawns", "cap"]);
    let without = RateInputs::at(layer).trace(&version.rules, 0.0)?;
    for (row, effects) in rows {
        if effects.iter().any(|&effect| version.rules.lacks(Meaning::Effect(effect))) {
            continue;
        }
        let mut inputs = RateInputs::at(layer);
        inputs.player.effects.clone_from(effects);
        let mut rate = 1.0;
        let mut cap = 1.0;
        for (step, _) in inputs.trace(&version.rules, 0.0)?.steps {
            if without.steps.iter().all(|(other, _)| other.id != step.id) {
                rate *= step.rate.nominal();
                cap *= step.cap.nominal();
            }
        }
        draft.checkable(row, "factor", &[rate]);
        draft.checkable(row, "spawns", &[percent_change(1.0 / rate)]);
        draft.checkable(row, "cap", &[percent_change(cap)]);
        let factor = format!("1/{}", significant(rate, 6)).into();
        draft.row(words.label(row), [factor, change_cell(1.0 / rate), change_cell(cap)]);
    }
    Ok(draft)
}

fn nominal_factor_heading(words: &Words<'_>) -> Cell {
    Cell::from(words.label("factor")).noting(words.label("nominal-note"))
}

/// The town rule's nominal factors, averaged over its branches.
fn town<'a>(
    name: &str,
    layer: Layer,
    biome: Option<Biome>,
    version: &Version,
    words: Words<'a>,
) -> Result<Draft<'a>> {
    /// More town NPCs than this change nothing further.
    const MOST_NPCS: u32 = 3;
    let mut draft = Draft::new(name, &version.name, words);
    draft.remarks(&["town-note"]);
    draft.row_headings(&["town-npcs"]);
    draft.column(&[], nominal_factor_heading(&words));
    draft.columns(&[], &["all-attempts", "hostile-attempts", "cap"]);
    for npcs in 1..=MOST_NPCS {
        let mut inputs = RateInputs::at(layer);
        inputs.player.biomes = biome.into_iter().collect();
        inputs.player.town_npcs = npcs;
        let town = inputs.trace(&version.rules, 0.0)?.town;
        let mean = |of_branch: fn(Kind, f64, f64) -> f64| {
            let Some(town) = town else { return 1.0 };
            let weighted = town.branches.iter().map(|branch| {
                let value = of_branch(branch.kind, branch.rate.nominal(), branch.cap.nominal());
                branch.chance.value() * value
            });
            weighted.sum()
        };
        let all = mean(|_, rate, _| 1.0 / rate);
        let hostile = mean(|kind, rate, _| f64::from(kind == Kind::Hostile) / rate);
        let cap = mean(|_, _, cap| cap);
        let row = npcs.to_string();
        draft.checkable(&row, "factor", &[1.0 / all]);
        for (column, factor) in [("spawns", all), ("hostile", hostile), ("cap", cap)] {
            draft.checkable(&row, column, &[percent_change(factor)]);
        }
        let factor = format!("1/{}", significant(1.0 / all, 4)).into();
        draft.row(
            if npcs == MOST_NPCS { format!("≥{npcs}") } else { row },
            [factor, change_cell(all), change_cell(hostile), change_cell(cap)],
        );
    }
    Ok(draft)
}

fn scopes<'a>(version: &Version, words: Words<'a>) -> Draft<'a> {
    let mut draft = Draft::new("scopes", &version.name, words);
    draft.remarks(&["scopes-note"]);
    draft.row_headings(&["item"]);
    draft.columns(&["spawn-range"], &["horizontal", "vertical"]);
    draft.columns(&["safe-range"], &["horizontal", "vertical"]);
    for &scope in Scope::ALL {
        let reach = version.rules.reach(scope);
        let ranges = [
            ("reach-x", reach.reach_x.0),
            ("reach-y", reach.reach_y.0),
            ("safe-x", reach.safe_x.0),
            ("safe-y", reach.safe_y.0),
        ];
        for (column, tiles) in ranges {
            draft.checkable(scope.name(), column, &[tiles.into()]);
        }
        let cells = ranges.map(|(_, tiles)| Cell::figure(tiles.to_string(), tiles.into()));
        draft.row(words.label(scope.name()), cells);
    }
    draft
}

fn within_a_second<'a>(version: &Version, words: Words<'a>) -> Result<Draft<'a>> {
    const MOST_ROWS: u32 = 15;
    let mut draft = Draft::new("within-a-second", &version.name, words);
    draft.remarks(&["surface-day-note", "plain-player-note"]);
    draft.row_headings(&["slots-taken"]);
    draft.columns(&[], &["rate", "chance"]);
    let mut add_row = |key: &str, rate: u32| {
        let miss = 1.0 - 1.0 / f64::from(rate.max(1));
        let percent = 100.0 * (1.0 - libm::pow(miss, Ticks::SECOND.0 as f64));
        draft.checkable(key, "chance", &[percent]);
        draft.row(words.label(key), [format!("1/{rate}"), format!("{percent:.2}%")]);
    };
    let inputs = RateInputs::at(Layer::Surface);
    let empty = inputs.trace(&version.rules, 0.0)?;
    add_row("natural", empty.natural.rate);
    for slots in 0..empty.rate_and_cap.cap.min(MOST_ROWS) {
        add_row(&slots.to_string(), inputs.trace(&version.rules, slots as f32)?.rate_and_cap.rate);
    }
    Ok(draft)
}
