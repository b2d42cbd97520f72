//! Conditions in plain words. Each phrase can follow "needs".

use std::cmp::Ordering;
use std::collections::HashMap;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::input::{Word, embedded_csv};
use crate::terraria::conditions::{
    Comparison, Meaning, Quantity, Question, Test, Vocabulary, WorldWord,
};
use crate::terraria::game::{NpcTypes, Progress};

/// A word's phrase when it holds, and when it does not.
#[derive(Deserialize)]
struct Phrases {
    word: String,
    holds: String,
    fails: String,
}

static PHRASES: LazyLock<HashMap<String, Phrases>> = LazyLock::new(|| {
    let rows = embedded_csv::<Phrases>(include_str!("phrases.csv"));
    rows.map(|row| (row.word.clone(), row)).collect()
});

/// "a", "a and b", "a, b and c".
pub fn listed(parts: &[impl AsRef<str>], last_joint: &str) -> String {
    let parts: Vec<&str> = parts.iter().map(AsRef::as_ref).collect();
    match parts.as_slice() {
        [] => String::new(),
        [only] => (*only).to_owned(),
        // A part may be a list itself.
        [first @ .., last] if parts.iter().any(|part| part.contains(',')) => {
            format!("{}; {last_joint} {last}", first.join("; "))
        }
        [first @ .., last] => format!("{} {last_joint} {last}", first.join(", ")),
    }
}

/// Puts the conditions of one table in words.
#[derive(Clone, Copy)]
pub struct Wording<'a> {
    pub vocabulary: &'a Vocabulary,
    pub npcs: &'a NpcTypes,
}

impl Wording<'_> {
    /// Tests of which one must pass.
    pub fn term(self, tests: &[Test]) -> String {
        const GROUND: &str = "ground of ";
        let mut phrases: Vec<String> = tests.iter().map(|&test| self.test(test)).collect();
        if phrases.iter().all(|phrase| phrase.starts_with(GROUND)) {
            phrases = phrases.iter().map(|phrase| phrase[GROUND.len()..].to_owned()).collect();
            return format!("{GROUND}{}", listed(&phrases, "or"));
        }
        let either = if phrases.len() > 1 { "either " } else { "" };
        format!("{either}{}", listed(&phrases, "or"))
    }

    pub fn terms<'t>(self, terms: impl IntoIterator<Item = &'t Vec<Test>>) -> Vec<String> {
        let mut phrases: Vec<String> = Vec::new();
        for phrase in terms.into_iter().map(|term| self.term(term)) {
            if !phrases.contains(&phrase) {
                phrases.push(phrase);
            }
        }
        phrases
    }

    pub fn test(self, Test { question, wanted }: Test) -> String {
        let word = match question {
            Question::Fact(fact) => self.vocabulary.name(fact),
            Question::Comparison(comparison) => return self.comparison(comparison, wanted),
        };
        if let Some(phrases) = PHRASES.get(word) {
            return if wanted { &phrases.holds } else { &phrases.fails }.clone();
        }
        let (kind, name) = word.split_once(':').unwrap_or(("", word));
        let name = name.replace('-', " ");
        match (kind, wanted) {
            ("ground", true) => format!("ground of {name}"),
            ("ground", false) => format!("ground other than {name}"),
            ("floor", true) => format!("a floor of {name} itself"),
            ("floor", false) => format!("a floor other than {name}"),
            ("wall", true) => format!("a natural {name} wall"),
            ("wall", false) => format!("no {name} wall"),
            ("missing", true) => format!("the {name} not yet rescued"),
            ("missing", false) => format!("the {name} rescued"),
            (_, true) => format!("`{word}`"),
            (_, false) => format!("not `{word}`"),
        }
    }

    fn comparison(
        self,
        Comparison { quantity, ordering, bound }: Comparison,
        wanted: bool,
    ) -> String {
        let number = match (ordering, wanted) {
            (Ordering::Less, true) if bound == 1 => "no".to_owned(),
            (Ordering::Equal, true) if bound == 0 => "no".to_owned(),
            (Ordering::Less, true) => format!("under {bound}"),
            (Ordering::Less, false) => format!("{bound} or more"),
            (Ordering::Equal, true) => bound.to_string(),
            (Ordering::Equal, false) => format!("other than {bound}"),
            (Ordering::Greater, true) => format!("over {bound}"),
            (Ordering::Greater, false) => format!("at most {bound}"),
        };
        match quantity {
            Quantity::Wave => format!("wave {number}"),
            Quantity::Players => format!("{number} players"),
            Quantity::Alive(npc) => format!("{number} {} alive", self.npcs.get(npc).name),
            Quantity::AliveAs(enemy) => format!("{number} {} alive", self.npcs.enemy(enemy).name),
        }
    }
}

/// The scenario's key and value that make a test pass, where one does.
pub fn setting_for(test: Test) -> Option<String> {
    let Question::Fact(fact) = test.question else { return None };
    let setting = match (fact.meaning, test.wanted) {
        (Meaning::World(WorldWord::Hardmode), wanted) => format!("world.hardmode={wanted}"),
        (Meaning::World(WorldWord::Day), false) | (Meaning::World(WorldWord::Night), true) => {
            "world.time=night".to_owned()
        }
        (Meaning::World(WorldWord::Day), true) => "world.time=day".to_owned(),
        (Meaning::World(WorldWord::Rain | WorldWord::RainClouds), true) => {
            "world.weather=rain".to_owned()
        }
        (Meaning::World(WorldWord::Windy | WorldWord::WindyDay), true) => {
            "world.wind=25".to_owned()
        }
        (Meaning::World(WorldWord::Expert), true) => "world.difficulty=expert".to_owned(),
        (Meaning::World(WorldWord::Master), true) => "world.difficulty=master".to_owned(),
        (Meaning::Progress(Progress::SkeletronAlive), wanted) => {
            format!("world.skeletron_defeated={}", !wanted)
        }
        (Meaning::Progress(progress), true) => format!("world.progress={}", progress.name()),
        (Meaning::Event(event) | Meaning::InvadedBy(event), true) => {
            format!("world.events={}", event.name())
        }
        _ => return None,
    };
    Some(setting)
}
