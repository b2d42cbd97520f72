//! Keys, values, metrics and subjects as words that a reader knows, in one language.
//!
//! The files in `data/` hold our labels. A label's key says what it is for:
//!
//! | Key | Labels |
//! |---|---|
//! | `key:world.time`, `key:lifetime` | A scenario key, or one part of any |
//! | `forest`, `map.size=small` | A value of any key, or of one |
//! | `metric:count`, `about:count`, `subjects:count` | A metric, its caveat, and what its subjects are |
//! | `subject:all`, `lost_per_hour:wall` | A subject of any metric, or of one |
//!
//! A `{}` in a label stands for a value.

use std::collections::HashMap;
use std::sync::LazyLock;

use indexmap::{IndexMap, IndexSet};

use super::labels::{Labels, Language};
use crate::input::{Ticks, embedded_csv, fold, key_parts};
use crate::output::Cell;
use crate::output::number::significant;
use crate::terraria::names::{Name, Named};

static LABELS: LazyLock<Labels> = LazyLock::new(|| {
    Labels::embedded(&[
        include_str!("data/keys.csv"),
        include_str!("data/values.csv"),
        include_str!("data/metrics.csv"),
        include_str!("data/phrases.csv"),
    ])
});

/// Civilization VI's own Traditional Chinese names for its resources.
static TRADITIONAL_RESOURCES: LazyLock<HashMap<String, String>> =
    LazyLock::new(|| embedded_csv(include_str!("data/resources-zh-hant.csv")).collect());

/// The values of these keys say what they are without the key: "Night", not "Time: Night".
const SELF_EVIDENT: &[&str] = &[
    "rules",
    "world.hardmode",
    "world.difficulty",
    "world.time",
    "world.weather",
    "world.events",
    "world.progress",
    "player.biomes",
    "player.layer",
    "player.effects",
    "player.scope",
    "terrain.preset",
    "map.type",
];

/// The first parts of keys that only group them, and mean nothing to a reader.
const SECTIONS: &[&str] = &[
    "world",
    "player",
    "terrain",
    "enemies",
    "enemy",
    "map",
    "constants",
    "resources",
    "run",
    "drop",
];

/// A translator into one language. The editor's own labels come before ours.
#[derive(Clone, Copy)]
pub struct Words<'a> {
    language: Language,
    own_labels: Option<&'a IndexMap<String, String>>,
    /// Each resource, with its name in Simplified Chinese or else nothing.
    resources: Option<&'a IndexMap<String, String>>,
    more_labels: Option<&'static Labels>,
}

impl<'a> Words<'a> {
    pub fn new(language: Language) -> Self {
        Self { language, own_labels: None, resources: None, more_labels: None }
    }

    /// Each replaces the label of a key, value or subject, or one of our labels by its text.
    pub fn with_own_labels(self, labels: &'a IndexMap<String, String>) -> Self {
        Self { own_labels: Some(labels), ..self }
    }

    pub fn with_resources(self, simplified_names: &'a IndexMap<String, String>) -> Self {
        Self { resources: Some(simplified_names), ..self }
    }

    /// Labels that only the caller uses.
    pub fn with_labels(self, labels: &'static Labels) -> Self {
        Self { more_labels: Some(labels), ..self }
    }

    /// The text of all our labels in this language.
    pub fn vocabulary(&self) -> impl Iterator<Item = &'static str> {
        let language = self.language;
        let labels = self.more_labels.into_iter().flat_map(Labels::all).chain(LABELS.all());
        labels.map(move |label| label.text(language))
    }

    /// The editor's label for the first of these spellings that has one.
    fn own(&self, spellings: &[&str]) -> Option<String> {
        let labels = self.own_labels?;
        let label_for = |spelling: &&str| {
            let alike = || {
                let folded = Some(fold(spelling)).filter(|folded| !folded.is_empty())?;
                labels.iter().find(|(key, _)| fold(key) == folded).map(|(_, label)| label)
            };
            labels.get(*spelling).or_else(alike)
        };
        spellings.iter().find_map(label_for).cloned()
    }

    /// The user's own text, such as the id of a case.
    pub fn own_or(&self, text: &str) -> String {
        self.own(&[text]).unwrap_or_else(|| text.to_owned())
    }

    pub fn find(&self, key: &str) -> Option<String> {
        let label = self.more_labels.and_then(|more| more.get(key)).or_else(|| LABELS.get(key))?;
        let ours = label.text(self.language);
        Some(self.own(&[key, ours, label.text(Language::English)]).unwrap_or(ours.to_owned()))
    }

    /// A word that has no label is shown as English: `sea_level` as "Sea level".
    pub fn label(&self, key: &str) -> String {
        self.find(key).unwrap_or_else(|| self.own_or(&as_english(key)))
    }

    /// The label with each `{}` filled in turn.
    pub fn phrase(&self, key: &str, values: &[&str]) -> String {
        let values = values.iter().copied().chain(std::iter::repeat(""));
        let label = self.label(key);
        let mut parts = label.split("{}");
        let start = parts.next().unwrap_or_default();
        [start].into_iter().chain(values.zip(parts).flat_map(<[&str; 2]>::from)).collect()
    }

    /// Joins the distinct items with the label `separator`, leaving out any beyond a line's worth.
    pub fn list(&self, items: impl IntoIterator<Item = String>, separator: &str) -> String {
        const MOST: usize = 20;
        let mut items: Vec<String> = IndexSet::<_>::from_iter(items).into_iter().collect();
        if items.len() > MOST {
            items.truncate(MOST);
            items.push("…".to_owned());
        }
        items.join(&self.label(separator))
    }

    pub fn sentences(&self, sentences: Vec<String>) -> String {
        sentences.join(if self.language == Language::English { " " } else { "" })
    }

    /// Says what a dash means, if there is one.
    pub fn legend(&self, rows: &[Vec<Cell>]) -> Vec<String> {
        let signs = [("impossible", "impossible-legend"), ("n/a", "n/a-legend")];
        let explain = |(sign, legend): (&str, &str)| {
            let sign = self.label(sign);
            let is_used = rows.iter().flatten().any(|cell| cell.text() == sign);
            is_used.then(|| self.phrase(legend, &[&sign]))
        };
        signs.into_iter().filter_map(explain).collect()
    }

    /// A title with the game's version.
    pub fn caption<'r>(&self, title: &str, rules: impl IntoIterator<Item = &'r str>) -> String {
        let versions = rules.into_iter().map(|rules| self.rules(rules));
        self.phrase("caption", &[title, &self.list(versions, "separator")])
    }

    /// The game and version of a built-in rule set, or a rule file's name.
    pub fn rules(&self, rules: &str) -> String {
        let built_in = || self.find(&format!("rules={}", fold(rules)));
        let file = || self.phrase("rule-file", &[file_name(rules)]);
        self.own(&[rules, file_name(rules)]).or_else(built_in).unwrap_or_else(file)
    }

    pub fn duration(&self, seconds: f64) -> String {
        let units = [("hours", 3600.0), ("minutes", 60.0)];
        let whole = units.into_iter().find(|(_, unit)| seconds >= *unit && seconds % unit < 1e-6);
        let (label, unit) = whole.unwrap_or(("seconds", 1.0));
        self.phrase(label, &[&significant(seconds / unit, 4)])
    }

    pub fn metric(&self, metric: &str) -> String {
        let ours = || self.find(&format!("metric:{metric}"));
        self.own(&[metric]).or_else(ours).unwrap_or_else(|| as_english(metric))
    }

    /// The heading over a metric's subjects, such as "NPC".
    pub fn kind_of_subject(&self, metric: &str) -> String {
        let ours = || self.find(&format!("subjects:{metric}"));
        self.own(&["subject"]).or_else(ours).unwrap_or_else(|| self.label("subjects"))
    }

    pub fn subject(&self, metric: &str, subject: &str) -> Cell {
        let keys = [format!("{metric}:{subject}"), format!("subject:{subject}")];
        if let Some(ours) = keys.iter().find_map(|key| self.find(key)) {
            return self.own(&[subject]).unwrap_or(ours).into();
        }
        if let Some(number) = subject.strip_prefix("player-").filter(|n| n.parse::<u8>().is_ok()) {
            return self.own(&[subject]).unwrap_or_else(|| self.phrase("player", &[number])).into();
        }
        match subject.rsplit_once('/').filter(|_| metric == "continent_count") {
            Some((continent, what)) => {
                let continent = self.own_or(&as_english(continent));
                Cell::from(self.phrase("pair", &[&continent, ""])).then(self.subject("", what))
            }
            None => self.name(subject),
        }
    }

    /// An NPC, an item or a resource, by the game's own name for it. Any other stays English.
    pub fn name(&self, name: &str) -> Cell {
        let resource = self.resources.and_then(|resources| resources.get(name));
        let english = if resource.is_some() { as_english(name) } else { name.to_owned() };
        let terraria = || Name::of(Named::Npc, name).or_else(|| Name::of(Named::Item, name));
        let translated = match (self.language, resource) {
            (Language::English, _) => None,
            (Language::Simplified, Some(simplified)) => Some(simplified),
            (Language::Traditional, Some(_)) => TRADITIONAL_RESOURCES.get(name),
            (Language::Simplified, None) => terraria().map(|name| &name.simplified),
            (Language::Traditional, None) => terraria().map(|name| &name.traditional),
        };
        let ours = translated.filter(|text| !text.is_empty()).unwrap_or(&english);
        Cell::name(self.own(&[name, ours]).unwrap_or(ours.clone()), english.as_str())
    }

    /// A dotted scenario key.
    pub fn key(&self, key: &str) -> String {
        if let Some(label) = self.own(&[key]).or_else(|| self.find(&format!("key:{key}"))) {
            return label;
        }
        let parts: Vec<&str> = key_parts(key).collect();
        if let ["player", number, rest @ ..] = &parts[..]
            && number.parse::<u8>().is_ok()
        {
            let player = self.phrase("player", &[number]);
            return self.phrase("of", &[&player, &self.key(&format!("player.{}", rest.join(".")))]);
        }
        let skipped = usize::from(parts.len() > 1 && SECTIONS.contains(&parts[0]));
        let part = |(index, part): (usize, &&str)| match self.find(&format!("key:{part}")) {
            Some(label) => label,
            None if index + 1 == parts.len() => self.own_or(&as_english(part)),
            None => self.name(part).text(),
        };
        let labels = parts.iter().enumerate().skip(skipped).map(part);
        labels.reduce(|owner, label| self.phrase("of", &[&owner, &label])).unwrap_or_default()
    }

    /// A key's value, as a table of cases would spell it.
    pub fn value(&self, key: &str, value: &str) -> String {
        let key = without_numbers(key);
        if let Some(own) = self.own(&[&format!("{key}={value}"), value]) {
            return own;
        }
        let word = |word: &str| {
            let ours = self.find(&format!("{key}={word}")).or_else(|| self.find(word))?;
            Some(self.own(&[word]).unwrap_or(ours))
        };
        let as_words = || {
            let words: Option<Vec<String>> = value.split(' ').map(word).collect();
            Some(words?.join(&self.label("list-separator")))
        };
        let as_duration = || {
            let ticks: Ticks = value.parse().ok().filter(|_| value.ends_with(['s', 'h']))?;
            Some(self.duration(ticks.0 as f64 / Ticks::SECOND.0 as f64))
        };
        if key == "rules" {
            self.rules(value)
        } else if value.is_empty() {
            word("none").unwrap_or_default()
        } else if value.starts_with('{') {
            self.inline_table(&key, value)
        } else if is_path(&key, value) {
            self.own_or(file_name(value))
        } else {
            as_words().or_else(as_duration).unwrap_or_else(|| self.name(value).text())
        }
    }

    /// A value that stands alone, after its key unless it says what it is.
    pub fn setting(&self, key: &str, value: &str) -> String {
        let label = self.value(key, value);
        let is_evident = SELF_EVIDENT.contains(&key) && !matches!(value, "" | "none");
        let is_own = self.own(&[&format!("{key}={value}")]).is_some();
        if is_evident || is_own || value.starts_with('{') || (key, value) == ("player.biomes", "") {
            label
        } else {
            self.phrase("pair", &[&self.key(key), &label])
        }
    }

    /// A whole table as one value: `{layer=cavern biomes=snow jungle}`.
    fn inline_table(&self, key: &str, value: &str) -> String {
        let mut entries: Vec<(&str, String)> = Vec::new();
        for word in value.split([' ', '{', '}']).filter(|word| !word.is_empty()) {
            match (word.split_once('='), entries.last_mut()) {
                (Some((inner, start)), _) => entries.push((inner, start.to_owned())),
                (None, Some((_, value))) => *value += &format!(" {word}"),
                (None, None) => {}
            }
        }
        let given = entries.iter().filter(|(_, value)| !matches!(value.as_str(), "" | "false"));
        let settings = given.map(|(inner, value)| self.setting(&format!("{key}.{inner}"), value));
        self.list(settings, "separator")
    }
}

/// The English names of the NPCs, items and resources that have this name in any script.
pub fn english_names(name: &str) -> Vec<&'static str> {
    let terraria =
        [Named::Npc, Named::Item].into_iter().flat_map(|kind| Name::matching(kind, name));
    let civ6 = TRADITIONAL_RESOURCES.iter().filter(move |(_, traditional)| *traditional == name);
    terraria
        .map(|name| name.english.as_str())
        .chain(civ6.map(|(english, _)| english.as_str()))
        .collect()
}

/// `player.2.x` is a `player.x`.
pub fn without_numbers(key: &str) -> String {
    key_parts(key).filter(|part| part.parse::<usize>().is_err()).collect::<Vec<_>>().join(".")
}

fn as_english(word: &str) -> String {
    let word = word.replace(['_', '-'], " ");
    let mut letters = word.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A chance such as `1/50` also has a slash, but no letters.
fn is_path(key: &str, value: &str) -> bool {
    !key.ends_with(".name") && value.contains(['/', '\\']) && value.contains(char::is_alphabetic)
}

/// Readers have no use for the folders of the editor's computer.
fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}
