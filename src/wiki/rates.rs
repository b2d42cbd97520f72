//! Terraria's tables that follow from the rate chain alone.

use super::{Chosen, Draft, Language};
use crate::input::{Result, Ticks, Word};
use crate::output::Cell;
use crate::output::number::significant;
use crate::terraria::{
    Biome, Change, Condition, Effect, Event, Layer, Player, RateAndCap, Rules, Scope, Situation,
    Time, Trace, World,
};

/// A player in the default world, to be varied.
#[derive(Clone)]
pub struct Scene {
    pub world: World,
    pub player: Player,
}

impl Scene {
    pub fn at(layer: Layer) -> Self {
        let world = World::default();
        Self { player: Player::at(2000, world.row_of(layer)), world }
    }

    fn situation(&self) -> Situation<'_> {
        Situation { world: &self.world, player: &self.player }
    }

    pub fn trace<'a>(&self, rules: &'a Rules, slots: f32) -> Result<Trace<'a>> {
        rules.evaluate(self.situation(), slots)
    }
}

/// A factor as a signed change in percent.
pub fn change(factor: f64) -> (String, f64) {
    let percent = 100.0 * (factor - 1.0);
    (
        if percent.round() == 0.0 { "0%".to_owned() } else { format!("{:+}%", percent.round()) },
        percent,
    )
}

pub fn tables(chosen: &Chosen<Rules>, language: Language) -> Result<Vec<Draft>> {
    use Effect::{
        AnglerSet, Battle, Calming, Fairy, Invisibility, PeaceCandle, Sunflower, WaterCandle,
    };
    let items =
        [WaterCandle, Battle, Calming, Sunflower, PeaceCandle, Invisibility, AnglerSet, Fairy]
            .map(|item| (item.name(), vec![item]));
    let candles =
        [("alone", vec![WaterCandle]), ("with-peace-candle", vec![WaterCandle, PeaceCandle])];
    Ok(vec![
        natural(chosen, false, language)?,
        natural(chosen, true, language)?,
        occupancy(chosen, language),
        effects(chosen, "items", Layer::Surface, &items, language)?,
        effects(chosen, "space-candles", Layer::Space, &candles, language)?,
        scopes(chosen, language),
        within_a_second(chosen, language)?,
    ])
}

const COLUMNS: [(&str, Layer, Time, Option<Event>); 7] = [
    ("day", Layer::Surface, Time::Day, None),
    ("night", Layer::Surface, Time::Night, None),
    ("blood-moon", Layer::Surface, Time::Night, Some(Event::BloodMoon)),
    ("eclipse", Layer::Surface, Time::Day, Some(Event::Eclipse)),
    ("underground", Layer::Underground, Time::Day, None),
    ("cavern", Layer::Cavern, Time::Day, None),
    ("underworld", Layer::Underworld, Time::Day, None),
];

/// A key, its biome, its town NPCs, its event, and the highest and lowest layers where it occurs.
type NaturalRow = (&'static str, Option<Biome>, u32, Option<Event>, Layer, Layer);

#[rustfmt::skip]
const ROWS: [NaturalRow; 14] = [
    ("default", None, 0, None, Layer::Surface, Layer::Underworld),
    ("jungle-0", Some(Biome::Jungle), 0, None, Layer::Surface, Layer::Cavern),
    ("jungle-1", Some(Biome::Jungle), 1, None, Layer::Surface, Layer::Cavern),
    ("jungle-2", Some(Biome::Jungle), 2, None, Layer::Surface, Layer::Cavern),
    ("jungle-3", Some(Biome::Jungle), 3, None, Layer::Surface, Layer::Cavern),
    ("evil", Some(Biome::Corruption), 0, None, Layer::Surface, Layer::Cavern),
    ("dungeon", Some(Biome::Dungeon), 0, None, Layer::Underground, Layer::Cavern),
    ("meteorite", Some(Biome::Meteorite), 0, None, Layer::Surface, Layer::Cavern),
    ("temple", Some(Biome::Temple), 0, None, Layer::Surface, Layer::Cavern),
    ("sandstorm", Some(Biome::Sandstorm), 0, None, Layer::Surface, Layer::Surface),
    ("underground-desert", Some(Biome::UndergroundDesert), 0, None, Layer::Surface, Layer::Cavern),
    ("invasion", None, 0, Some(Event::Invasion), Layer::Surface, Layer::Surface),
    ("wall-of-flesh", None, 0, Some(Event::WallOfFlesh), Layer::Underworld, Layer::Underworld),
    ("hallow", Some(Biome::Hallow), 0, None, Layer::Surface, Layer::Cavern),
];

fn natural(
    Chosen { name, rules }: &Chosen<Rules>,
    hardmode: bool,
    language: Language,
) -> Result<Draft> {
    let columns =
        || COLUMNS.into_iter().filter(|column| hardmode || column.3 != Some(Event::Eclipse));
    let mut draft = Draft::new(if hardmode { "hardmode" } else { "pre-hardmode" }, name, language)
        .noting(&["natural-note"])
        .columns("", &["setting"]);
    columns().for_each(|(key, layer, ..)| {
        draft.column(if layer == Layer::Surface { "surface" } else { "" }, language.label(key))
    });
    for (row, biome, town_npcs, row_event, highest, lowest) in ROWS {
        let (mut cells, is_invasion) = (Vec::new(), row_event == Some(Event::Invasion));
        for (column, layer, time, event) in columns() {
            let mut scene = Scene::at(layer);
            scene.world = World {
                hardmode,
                time,
                events: event.into_iter().chain(row_event).collect(),
                ..scene.world
            };
            (scene.player.biomes, scene.player.town_npcs) =
                (biome.into_iter().collect(), town_npcs);
            let trace = scene.trace(rules, 0.0)?;
            // An invasion sets its own pace at the end of the chain, past the limits.
            let pace = if is_invasion { trace.rate_and_cap } else { trace.natural };
            draft.figure(row, column, &[pace.rate.into(), pace.cap.into()]);
            let notes = if is_invasion { Vec::new() } else { limit_notes(&trace, language) };
            cells.push(if (highest..=lowest).contains(&layer) {
                Cell { text: format!("1/{}, {}", pace.rate, pace.cap), notes }
            } else {
                language.label("n/a").into()
            });
        }
        draft.row(
            Cell {
                text: language.label(row).to_owned(),
                notes: is_invasion
                    .then(|| language.label("invasion-note").to_owned())
                    .into_iter()
                    .collect(),
            },
            cells,
        );
    }
    Ok(draft)
}

fn limit_notes(trace: &Trace<'_>, language: Language) -> Vec<String> {
    let notes = trace.steps.iter().flat_map(|(step, _)| {
        let rate = if let Change::AtLeast(least) = step.rate {
            (trace.natural.rate < least).then_some(("rate-limit", least))
        } else {
            None
        };
        let cap = if let Change::AtMost(most) = step.cap {
            (trace.natural.cap > most).then_some(("cap-limit", most))
        } else {
            None
        };
        rate.into_iter().chain(cap)
    });
    notes.map(|(key, limit)| language.phrase(key, &[&limit.to_string()])).collect()
}

fn occupancy(Chosen { name, rules }: &Chosen<Rules>, language: Language) -> Draft {
    let mut draft = Draft::new("occupancy", name, language)
        .columns("", &["rate", "cap", "slots-taken", "new-rate"]);
    for (rate, cap, slots) in [(600, 6, 0.8), (173, 15, 10.0), (430, 12, 10.0)] {
        let after = rules
            .occupancy_effect(
                Scene::at(Layer::Surface).situation(),
                RateAndCap { rate, cap },
                slots,
            )
            .rate;
        draft.figure(&format!("{rate}/{cap}/{slots}"), "rate", &[after.into()]);
        draft.row(
            format!("1/{rate}"),
            [
                cap.to_string(),
                format!("{slots} ({:.1}%)", 100.0 * slots / cap as f32),
                format!("1/{after}"),
            ],
        );
    }
    draft
}

/// The nominal factors of the steps that fire only because of the effects.
fn effects(
    Chosen { name, rules }: &Chosen<Rules>,
    table: &'static str,
    layer: Layer,
    rows: &[(&str, Vec<Effect>)],
    language: Language,
) -> Result<Draft> {
    let mut draft = Draft::new(table, name, language)
        .noting(&["nominal-note"])
        .columns("", &["item", "factor", "spawns", "cap"]);
    let without = Scene::at(layer).trace(rules, 0.0)?;
    for (row, effects) in rows.iter().filter(|(_, effects)| {
        effects.iter().all(|&effect| !rules.version.lacks.contains(&Condition::Effect(effect)))
    }) {
        let mut scene = Scene::at(layer);
        scene.player.effects.clone_from(effects);
        let with = scene.trace(rules, 0.0)?;
        let added = with
            .steps
            .iter()
            .map(|(step, _)| step)
            .filter(|step| without.steps.iter().all(|(other, _)| other.id != step.id));
        let (rate, cap) = added.fold((1.0, 1.0), |(rate, cap), step| {
            (rate * step.rate.nominal(), cap * step.cap.nominal())
        });
        let (spawns, cap) = (change(1.0 / rate), change(cap));
        [("factor", rate), ("spawns", spawns.1), ("cap", cap.1)]
            .into_iter()
            .for_each(|(column, value)| draft.figure(row, column, &[value]));
        draft.row(language.label(row), [format!("1/{}", significant(rate, 6)), spawns.0, cap.0]);
    }
    Ok(draft)
}

fn scopes(Chosen { name, rules }: &Chosen<Rules>, language: Language) -> Draft {
    let both = ["horizontal", "vertical"];
    let mut draft = Draft::new("scopes", name, language)
        .columns("", &["item"])
        .columns("spawn-range", &both)
        .columns("safe-range", &both);
    for &scope in Scope::ALL {
        let reach = rules.reach(scope);
        let ranges = [
            ("reach-x", reach.reach_x.0),
            ("reach-y", reach.reach_y.0),
            ("safe-x", reach.safe_x.0),
            ("safe-y", reach.safe_y.0),
        ];
        ranges
            .into_iter()
            .for_each(|(column, tiles)| draft.figure(scope.name(), column, &[tiles.into()]));
        draft.row(language.label(scope.name()), ranges.map(|(_, tiles)| tiles.to_string()));
    }
    draft
}

fn within_a_second(Chosen { name, rules }: &Chosen<Rules>, language: Language) -> Result<Draft> {
    const MOST_ROWS: u32 = 15;
    let mut draft = Draft::new("within-a-second", name, language)
        .columns("", &["slots-taken", "rate", "chance"]);
    let scene = Scene::at(Layer::Surface);
    let empty = scene.trace(rules, 0.0)?;
    let mut rows =
        vec![("natural".to_owned(), language.label("natural").to_owned(), empty.natural.rate)];
    for slots in 0..empty.rate_and_cap.cap.min(MOST_ROWS) {
        rows.push((
            slots.to_string(),
            slots.to_string(),
            scene.trace(rules, slots as f32)?.rate_and_cap.rate,
        ));
    }
    for (key, label, rate) in rows {
        let percent =
            100.0 * (1.0 - libm::pow(1.0 - 1.0 / f64::from(rate.max(1)), Ticks::SECOND.0 as f64));
        draft.figure(&key, "chance", &[percent]);
        draft.row(label, [format!("1/{rate}"), format!("{percent:.2}%")]);
    }
    Ok(draft)
}
