//! Conditions: terms that must all hold, each made of tests of which one must.

use std::cmp::Ordering;

use super::vocabulary::{Fact, Vocabulary};
use super::words::About;
use crate::input::same_word;
use crate::terraria::game::{EnemyId, NpcTypeId, NpcTypes};

/// A number that a condition can compare.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quantity {
    /// Of the Pumpkin or Frost Moon.
    Wave,
    Players,
    /// NPCs of one type that are alive anywhere.
    Alive(NpcTypeId),
    /// The same, of every size and look of an enemy.
    AliveAs(EnemyId),
}

/// Such as `Wyvern < 1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Comparison {
    pub quantity: Quantity,
    pub ordering: Ordering,
    pub bound: i32,
}

impl Comparison {
    pub fn holds_at(self, value: i64) -> bool {
        value.cmp(&self.bound.into()) == self.ordering
    }

    /// Whether it holds in a world at this wave and with so many players; `None` if it counts NPCs.
    pub fn in_world(self, wave: i32, players: usize) -> Option<bool> {
        match self.quantity {
            Quantity::Wave => Some(self.holds_at(wave.into())),
            Quantity::Players => Some(self.holds_at(players as i64)),
            Quantity::Alive(_) | Quantity::AliveAs(_) => None,
        }
    }
}

/// Something that is true or false of an attempt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    Fact(Fact),
    Comparison(Comparison),
}

impl Question {
    pub fn about(self) -> About {
        match self {
            Self::Fact(fact) => fact.meaning.about(),
            Self::Comparison(Comparison {
                quantity: Quantity::Wave | Quantity::Players, ..
            }) => About::World,
            Self::Comparison(_) => About::Alive,
        }
    }
}

/// A question and the answer that passes: `not water` wants false.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Test {
    pub question: Question,
    pub wanted: bool,
}

impl Test {
    pub fn fewer_than(bound: i32, quantity: Quantity) -> Self {
        let comparison = Comparison { quantity, ordering: Ordering::Less, bound };
        Self { question: Question::Comparison(comparison), wanted: true }
    }
}

/// When a step or a row applies. With no terms it always does.
#[derive(Clone, Debug, Default)]
pub struct Condition {
    /// All must hold, and a term holds if any of its tests does.
    pub terms: Vec<Vec<Test>>,
}

/// What the names in a condition may be.
#[derive(Clone, Copy)]
pub enum Names<'a> {
    /// Facts of the world and the player, for the rate chain and the town rule.
    Rate,
    /// Every word, and NPCs to count.
    Choice(&'a Vocabulary, &'a NpcTypes),
}

impl Condition {
    /// Reads terms such as `night`, `not water`, `snow or ground:ice` and `Wyvern < 1`.
    pub fn parse(
        terms: impl IntoIterator<Item = impl AsRef<str>>,
        names: Names<'_>,
    ) -> Result<Self, String> {
        let mut condition = Self::default();
        for term in terms {
            let words: Vec<&str> = term.as_ref().split_whitespace().collect();
            if words.is_empty() {
                continue;
            }
            // `deep or evil` is also a spelling of one word.
            let is_one_word =
                words.len() > 2 && Vocabulary::basic().lookup(term.as_ref()).is_some();
            let alternatives = words.split(|word| !is_one_word && word.eq_ignore_ascii_case("or"));
            condition
                .terms
                .push(alternatives.map(|words| names.test(words)).collect::<Result<_, _>>()?);
        }
        Ok(condition)
    }

    pub fn holds(&self, mut answer: impl FnMut(Question) -> bool) -> bool {
        self.terms.iter().all(|term| term.iter().any(|test| answer(test.question) == test.wanted))
    }

    /// The same where some answers are not known: `None` if it depends on those.
    pub fn may_hold(&self, mut answer: impl FnMut(Question) -> Option<bool>) -> Option<bool> {
        let mut all = Some(true);
        'terms: for term in &self.terms {
            let mut is_open = false;
            for test in term {
                match answer(test.question) {
                    Some(answer) if answer == test.wanted => continue 'terms,
                    Some(_) => {}
                    None => is_open = true,
                }
            }
            if !is_open {
                return Some(false);
            }
            all = None;
        }
        all
    }
}

impl Names<'_> {
    fn fact(self, word: &str) -> Result<Fact, String> {
        match self {
            Self::Rate => Vocabulary::basic().find_for_rate(word),
            Self::Choice(vocabulary, _) => vocabulary.find(word),
        }
    }

    fn test(self, words: &[&str]) -> Result<Test, String> {
        let (wanted, words) = match words {
            [first, rest @ ..] if first.eq_ignore_ascii_case("not") => (false, rest),
            _ => (true, words),
        };
        let text = words.join(" ");
        if text.is_empty() {
            return Err("a word is missing beside `or` or after `not`".to_owned());
        }
        let question = match text.find(['<', '=', '>']) {
            Some(sign) => Question::Comparison(self.comparison(&text, sign)?),
            None => Question::Fact(self.fact(&text)?),
        };
        Ok(Test { question, wanted })
    }

    fn comparison(self, text: &str, sign: usize) -> Result<Comparison, String> {
        let name = text[..sign].trim();
        let ordering = match &text[sign..=sign] {
            "<" => Ordering::Less,
            "=" => Ordering::Equal,
            _ => Ordering::Greater,
        };
        let bound = text[sign + 1..].trim().parse().map_err(|_| {
            format!("expected `<`, `=` or `>` and then a whole number, found `{text}`")
        })?;
        let quantity = match self {
            _ if same_word(name, "wave") => Quantity::Wave,
            _ if same_word(name, "players") => Quantity::Players,
            Self::Choice(_, npcs) => Quantity::Alive(npcs.find(name)?),
            Self::Rate => {
                return Err(format!(
                    "the rate can compare only `wave` and `players`, not `{name}`"
                ));
            }
        };
        Ok(Comparison { quantity, ordering, bound })
    }
}
