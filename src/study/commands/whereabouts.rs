//! `where`: where and when an NPC spawns or an item drops.

use serde::Serialize;

use crate::input::{FileCache, Loader, Origin, naming_rules, rules_name};
use crate::output::number::significant;
use crate::study::error::Error;
use crate::terraria::{
    BUILT_IN, DropWay, Improvement, ItemWhereabouts, NpcWhereabouts, Rules, Way, Whereabouts,
    listed,
};

/// Beyond so many, a list says only how many more there are. `--json` has them all.
const MOST_POINTS: usize = 12;
const METHOD: &str = "Odds are for the plainest place that meets the needs, with nothing else alive; another biome, an event or special ground can take spawns first. `explain` gives the odds at a real place.";
const LEFT_OUT: &str =
    "Bosses that are summoned, statues, chests, fishing and shops are not covered.";

/// What `where` found. Its fields are the keys of `--json`.
#[derive(Serialize)]
pub struct Found {
    rules: String,
    #[serde(flatten)]
    whereabouts: Whereabouts,
    notes: [&'static str; 2],
}

/// A sentence, and the list that it introduces.
pub struct Paragraph {
    pub sentence: String,
    pub points: Vec<String>,
}

impl Paragraph {
    fn plain(sentence: String) -> Self {
        Self { sentence, points: Vec::new() }
    }

    fn listing(sentence: String, mut points: Vec<String>) -> Self {
        if points.len() > MOST_POINTS + 1 {
            let more = points.split_off(MOST_POINTS).len();
            points.push(format!("and {more} more, which --json lists"));
        }
        Self { sentence, points }
    }
}

pub fn whereabouts(name: &str, rules: &str) -> Result<Found, Error> {
    let cache = FileCache::default();
    let naming = naming_rules(rules, &Origin::file("--rules"))?;
    let rules = Rules::load(&naming, &Loader::new(&cache))?;
    Ok(Found {
        rules: rules_name(&naming, BUILT_IN),
        whereabouts: Whereabouts::of(name, &rules)?,
        notes: [METHOD, LEFT_OUT],
    })
}

impl Found {
    /// The same in plain words.
    pub fn paragraphs(&self) -> Vec<Paragraph> {
        let Whereabouts { npc, item, more_spawns } = &self.whereabouts;
        let mut paragraphs = Vec::new();
        if let Some(item) = item {
            paragraphs.extend(self.about_item(item));
        }
        if let Some(npc) = npc {
            paragraphs.push(self.about_npc(npc));
            paragraphs.extend(improvements(
                &format!("More likely to be {}", npc.name),
                &npc.raises_the_odds,
            ));
        }
        paragraphs.extend(improvements("More spawns of every kind", more_spawns));
        paragraphs.push(Paragraph::plain(format!(
            "Rules {}. {}",
            self.rules,
            self.notes.join(" ")
        )));
        paragraphs
    }

    fn about_npc(&self, npc: &NpcWhereabouts) -> Paragraph {
        let name = &npc.name;
        let sentence = match (&npc.origin, npc.ways.is_empty()) {
            (Some(origin), true) => format!("{name} {origin}, and does not spawn by itself."),
            (Some(origin), false) => format!("{name} {origin}, which needs:"),
            (None, true) => {
                format!("{name} does not spawn by itself under the rules {}.", self.rules)
            }
            (None, false) if npc.ways.len() == 1 => format!("To spawn, {name} needs:"),
            (None, false) => format!("To spawn, {name} needs one of these:"),
        };
        Paragraph::listing(sentence, npc.ways.iter().map(way).collect())
    }

    fn about_item(&self, item: &ItemWhereabouts) -> Vec<Paragraph> {
        let name = &item.name;
        if item.drops.is_empty() {
            return vec![Paragraph::plain(format!(
                "No enemy drops {name} under the rules {}.",
                self.rules
            ))];
        }
        let drops = item.drops.iter().map(drop_way).collect();
        let mut paragraphs = vec![Paragraph::listing(format!("{name} is dropped by:"), drops)];
        paragraphs.extend(improvements("More likely to drop", &item.raises_the_odds));
        if let [only] = item.enemies.as_slice() {
            paragraphs.push(self.about_npc(only));
            paragraphs.extend(improvements(
                &format!("More likely to be {}", only.name),
                &only.raises_the_odds,
            ));
        } else if !item.enemies.is_empty() {
            let likeliest = |npc: &NpcWhereabouts| match (&npc.origin, npc.ways.first()) {
                (Some(origin), _) => format!("{} {origin}", npc.name),
                (None, Some(first)) => format!("{}: {}", npc.name, way(first)),
                (None, None) => format!("{} does not spawn under these rules", npc.name),
            };
            let points = item.enemies.iter().map(likeliest).collect();
            paragraphs.push(Paragraph::listing("Where each is likeliest:".to_owned(), points));
        }
        paragraphs
    }
}

/// "1 in 400 kills", or "80% of kills".
fn odds(chance: f64, of_what: &str) -> String {
    if chance > 0.2 {
        format!("{}% of {of_what}", trimmed(100.0 * chance))
    } else {
        format!("1 in {} {of_what}", trimmed(1.0 / chance))
    }
}

/// Three significant digits, with no zeros after the point.
fn trimmed(value: f64) -> String {
    let text = significant(value, 3);
    if text.contains('.') {
        text.trim_end_matches('0').trim_end_matches('.').to_owned()
    } else {
        text
    }
}

fn way(way: &Way) -> String {
    let mut needs = way.needs.clone();
    if !way.waves.is_empty() {
        let spans = way.waves.chunk_by(|wave, next| wave + 1 == *next).map(|span| match span {
            [first, .., last] => format!("{first} to {last}"),
            _ => span[0].to_string(),
        });
        needs.push(format!("wave {}", listed(&spans.collect::<Vec<_>>(), "or")));
    }
    let best = if way.waves.len() > 1 { "up to " } else { "" };
    let odds = match way.per_spawn {
        0.0 => "rarely".to_owned(),
        many if many > 1.0 => format!("{best}{} for each spawn", trimmed(many)),
        chance => format!("{best}{}", odds(chance, "spawns")),
    };
    format!(
        "{} ({odds})",
        if needs.is_empty() { "nothing special".to_owned() } else { listed(&needs, "and") }
    )
}

fn drop_way(way: &DropWay) -> String {
    let mut text = if way.enemies.is_empty() {
        "any enemy that is worth coins".to_owned()
    } else {
        let named = |name: &String| {
            format!("{name}{}", if way.only_some_of.contains(name) { " (some kinds)" } else { "" })
        };
        listed(&way.enemies.iter().map(named).collect::<Vec<_>>(), "and")
    };
    if !way.except.is_empty() {
        text += &format!(" (but not {})", listed(&way.except, "or"));
    }
    text += &format!(": {}", odds(way.chance, "kills"));
    match (way.least, way.most) {
        (1, 1) => {}
        (least, most) if least == most => text += &format!(", {least} at a time"),
        (least, most) => text += &format!(", {least} to {most} at a time"),
    }
    if !way.needs.is_empty() {
        text += &format!(", with {}", listed(&way.needs, "and"));
    }
    text
}

fn improvements(heading: &str, improvements: &[Improvement]) -> Option<Paragraph> {
    let point =
        |Improvement { with, factor }: &Improvement| format!("{with}: {} times", trimmed(*factor));
    (!improvements.is_empty()).then(|| {
        Paragraph::listing(format!("{heading} with:"), improvements.iter().map(point).collect())
    })
}
