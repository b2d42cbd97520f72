//! The spelling of each word, and the words that are data: tests of a block or a wall id.

use std::collections::HashMap;
use std::str::FromStr;
use std::sync::LazyLock;

use super::pool_words::PoolWord;
use super::words::{About, AttemptWord, Meaning, PlaceWord, PlayerWord};
use crate::input::{Word, fold, same_word, text_value, unknown, words};
use crate::terraria::game::{Event, Progress};
use crate::terraria::terrain::IdSet;

/// One word of a [`Vocabulary`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fact {
    /// Its place in the vocabulary, for tables of what is known.
    pub index: usize,
    pub meaning: Meaning,
}

words! {
    /// Which tile a word looks at. y is the spot's row.
    pub enum TilePlace {
        Floor = "floor",
        Ground = "ground",
        WallAtFloor = "wall at y",
        WallAbove = "wall at y - 1",
        WallWithinOne = "wall at y or y - 1",
        WallWithinTwo = "wall at y or y - 1 or y - 2",
        WallBehindPlayer = "wall behind player",
    }
}

/// The test of a word that is data, written like `ground in 147 161-162`.
#[derive(Clone, Debug)]
pub struct TileTest {
    pub place: TilePlace,
    pub ids: IdSet,
}

impl FromStr for TileTest {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (place, ids) = text.rsplit_once(" in ").ok_or_else(|| {
            format!("expected a test such as \"ground in 147 161-162\", found `{text}`")
        })?;
        let known = TilePlace::SPELLINGS.iter().copied();
        let place = TilePlace::from_word(place).ok_or_else(|| unknown("tile", place, known))?;
        Ok(Self { place, ids: ids.parse()? })
    }
}

impl std::fmt::Display for TileTest {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} in {}", self.place, self.ids)
    }
}
text_value!(TileTest);

/// Every word that a condition may use.
#[derive(Clone, Debug, Default)]
pub struct Vocabulary {
    words: Vec<(String, Meaning)>,
    by_spelling: HashMap<String, usize>,
    tile_tests: Vec<TileTest>,
}

impl Vocabulary {
    /// The words whose meaning is code. A choice table adds its tests of tiles to a copy.
    pub fn basic() -> &'static Self {
        static BASIC: LazyLock<Vocabulary> = LazyLock::new(Vocabulary::of_basic_words);
        &BASIC
    }

    /// The basic words, and those about a kill.
    pub fn for_drops() -> &'static Self {
        static FOR_DROPS: LazyLock<Vocabulary> = LazyLock::new(|| {
            let mut vocabulary = Vocabulary::basic().clone();
            vocabulary.add_all("", Meaning::Kill);
            vocabulary
        });
        &FOR_DROPS
    }

    fn of_basic_words() -> Self {
        let mut vocabulary = Self::default();
        vocabulary.add_all("", Meaning::World);
        for &event in Event::ALL {
            if event.is_invasion() && event != Event::Invasion {
                vocabulary.add(event.spellings(), Meaning::InvadedBy(event));
                vocabulary.add(&[format!("{event}-on")], Meaning::Event(event));
            } else {
                vocabulary.add(event.spellings(), Meaning::Event(event));
            }
        }
        vocabulary.add_all("", Meaning::Progress);
        vocabulary.add_all("missing:", Meaning::Missing);
        vocabulary.add_all("", Meaning::Player);
        vocabulary.add_all("", Meaning::Biome);
        vocabulary.add_all("", Meaning::Effect);
        vocabulary.add_all("", Meaning::Branch);
        vocabulary.add_all("", Meaning::Attempt);
        vocabulary.add_all("", Meaning::Place);
        vocabulary.add_all("", Meaning::Terrain);
        vocabulary.add_all("", Meaning::Share);
        vocabulary.add_all("", Meaning::Alive);
        vocabulary.add_all("pool-ground:", |kind| Meaning::Pool(PoolWord::Ground(kind)));
        vocabulary.add_all("pool-wall:", |kind| Meaning::Pool(PoolWord::Wall(kind)));
        vocabulary.add_all("pool:", |region| Meaning::Pool(PoolWord::Region(region)));
        vocabulary
    }

    fn add_all<W: Word>(&mut self, prefix: &str, meaning: impl Fn(W) -> Meaning) {
        for &word in W::ALL {
            let spellings = word.spellings().iter().map(|spelling| format!("{prefix}{spelling}"));
            self.add(&spellings.collect::<Vec<_>>(), meaning(word));
        }
    }

    fn add(&mut self, spellings: &[impl AsRef<str>], meaning: Meaning) {
        let index = self.words.len();
        for spelling in spellings.iter().map(AsRef::as_ref) {
            let owner = *self.by_spelling.entry(fold(spelling)).or_insert(index);
            assert_eq!(owner, index, "two words are spelled `{spelling}`");
        }
        self.words.push((spellings[0].as_ref().to_owned(), meaning));
    }

    /// Adds a word that tests a tile, or gives such a word a new test.
    pub fn define(&mut self, name: &str, test: TileTest) -> Result<(), String> {
        match self.lookup(name).map(|fact| fact.meaning) {
            Some(Meaning::Tiles(index)) => self.tile_tests[index] = test,
            Some(_) => return Err(format!("`{name}` is a word already, and no test of a tile")),
            None => {
                self.add(&[name], Meaning::Tiles(self.tile_tests.len()));
                self.tile_tests.push(test);
            }
        }
        Ok(())
    }

    pub fn facts(&self) -> impl ExactSizeIterator<Item = Fact> + '_ {
        self.words.iter().enumerate().map(|(index, &(_, meaning))| Fact { index, meaning })
    }

    pub fn name(&self, fact: Fact) -> &str {
        &self.words[fact.index].0
    }

    pub fn tile_test(&self, index: usize) -> &TileTest {
        &self.tile_tests[index]
    }

    pub fn lookup(&self, word: &str) -> Option<Fact> {
        let index = *self.by_spelling.get(&fold(word))?;
        Some(Fact { index, meaning: self.words[index].1 })
    }

    /// The same, or a complaint that suggests the nearest word.
    pub fn find(&self, word: &str) -> Result<Fact, String> {
        let known = self.words.iter().map(|(name, _)| name.as_str());
        self.lookup(word).ok_or_else(|| unknown("condition", word, known))
    }

    /// A word of a rate step or the town rule. These come before the search, so there a word for the
    /// spot's layer stands for the player's, and an invasion's name for its being on at all.
    pub fn find_for_rate(&self, word: &str) -> Result<Fact, String> {
        if same_word(word, "skeletron-undefeated") {
            return self.find(Progress::SkeletronAlive.name());
        }
        let fact = self.find(word)?;
        match (fact.meaning, fact.meaning.about()) {
            (Meaning::Attempt(AttemptWord::Space), _) => self.find(PlayerWord::InSpace.name()),
            (Meaning::Place(PlaceWord::Underworld), _) => {
                self.find(PlayerWord::InUnderworld.name())
            }
            (Meaning::InvadedBy(invasion), _) => self.find(&format!("{invasion}-on")),
            (_, About::World | About::Player) => Ok(fact),
            (_, About::Attempt | About::Spot | About::Alive | About::Kill) => Err(format!(
                "`{word}` is not known until the search has ended; the rate can ask only about the world and the player"
            )),
        }
    }
}
