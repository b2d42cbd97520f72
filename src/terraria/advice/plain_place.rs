//! The plainest place that meets a route's needs, so that the table can be walked for its odds.

use super::routes::{Route, Term};
use crate::terraria::choice::{ChoiceTable, ListId, walk_exactly};
use crate::terraria::conditions::{
    About, Fact, LivingReader, Meaning, Quantity, Question, Test, TilePlace, WorldWord,
};
use crate::terraria::game::{Kind, Marks, NpcTypeId, Player, Situation, Spot, World};

/// The waves of a Pumpkin or Frost Moon. Later ones are as the last.
pub const WAVES: std::ops::RangeInclusive<i32> = 1..=20;

/// A spot in the default world by day, with one player and nothing alive. No word holds unless the
/// route asks for it.
#[derive(Clone)]
pub struct PlainPlace<'a> {
    table: &'a ChoiceTable,
    start: ListId,
    world: World,
    player: Player,
    living: LivingReader,
    spot: Spot,
    block: Option<u16>,
    wall: u16,
    /// The other words that hold.
    words: Vec<Meaning>,
    pub wave: i32,
    pub luck: f64,
}

impl<'a> PlainPlace<'a> {
    /// `None` if the route cannot be taken by one player with nothing alive.
    pub fn on(route: &Route, table: &'a ChoiceTable) -> Option<Self> {
        let world = World { wind_mph: 1.0, ..World::default() };
        let mut place = Self {
            table,
            start: route.start,
            // With the wind from the west, every spot is upwind.
            player: Player::at(world.width, 0),
            living: LivingReader::new(&world, &[], &[], 11, &table.npcs),
            world,
            spot: Spot { x: 0, y: 0, marks: Marks::default() },
            block: None,
            wall: 0,
            words: vec![Meaning::World(WorldWord::Day), Meaning::Branch(Kind::Hostile)],
            wave: 1,
            luck: 0.0,
        };
        for term in route.terms() {
            if !place.passes(term) && !term.iter().any(|test| is_of_position(test.question)) {
                term.iter().find(|&&test| place.arrange(test));
            }
        }
        for wave in WAVES {
            place.wave = wave;
            let is_of_waves = |term: &&Term| term.iter().all(|test| is_of_wave(test.question));
            if route.terms().filter(is_of_waves).all(|term| place.passes(term)) {
                break;
            }
        }
        // A typical column and row of each part of the default world.
        for x in [2_000, 3_300, 800, 300, 100] {
            for y in [400, 900, 600, 1_700, 1_400, 470] {
                place.spot = Spot { x, y, ..place.spot };
                if route.terms().all(|term| place.passes(term)) {
                    return Some(place);
                }
            }
        }
        None
    }

    pub fn passes(&self, term: &[Test]) -> bool {
        term.iter().any(|test| self.answer(test.question) == test.wanted)
    }

    /// Makes a test pass, and says whether it could.
    pub fn arrange(&mut self, Test { question, wanted }: Test) -> bool {
        let Question::Fact(Fact { meaning, .. }) = question else { return false };
        if let Meaning::Tiles(index) = meaning {
            let test = self.table.vocabulary.tile_test(index);
            let id =
                (0..).find(|&id| test.ids.contains(id) == wanted || id == u16::MAX).unwrap_or(0);
            match test.place {
                TilePlace::Floor | TilePlace::Ground => self.block = Some(id),
                _ => self.wall = id,
            }
            return true;
        }
        if matches!(meaning, Meaning::Place(_) | Meaning::Alive(_)) {
            return false;
        }
        self.words.retain(|&word| word != meaning && Some(word) != opposite(meaning));
        self.words.extend(if wanted { Some(meaning) } else { opposite(meaning) });
        true
    }

    fn answer(&self, question: Question) -> bool {
        match question {
            _ if question.about() == About::Alive => {
                self.living.test(question, &self.table.npcs).holds(&|_| 0)
            }
            Question::Comparison(comparison) if comparison.quantity == Quantity::Wave => {
                comparison.holds_at(self.wave.into())
            }
            Question::Comparison(comparison) => comparison.holds_at(1),
            Question::Fact(Fact { meaning: Meaning::Place(word), .. }) => {
                word.holds(Situation { world: &self.world, player: &self.player }, self.spot)
            }
            Question::Fact(Fact { meaning: Meaning::Tiles(index), .. }) => {
                let test = self.table.vocabulary.tile_test(index);
                let is_of_block = matches!(test.place, TilePlace::Floor | TilePlace::Ground);
                let id = if is_of_block { self.block } else { Some(self.wall) };
                id.is_some_and(|id| test.ids.contains(id))
            }
            Question::Fact(fact) => self.words.contains(&fact.meaning),
        }
    }

    /// The mean number of the `wanted` types that one placed attempt gives here.
    pub fn odds_of(&self, wanted: &dyn Fn(NpcTypeId) -> bool) -> f64 {
        let mut answer = |question| Some(self.answer(question));
        let (endings, _) = walk_exactly(self.table, self.start, self.luck, &mut answer);
        endings.iter().fold(0.0, |sum, ending| {
            let npcs = ending.spawn.iter().flat_map(|spawn| spawn.npcs());
            sum + ending.chance * npcs.filter(|&npc| wanted(npc)).count() as f64
        })
    }
}

pub fn is_of_wave(question: Question) -> bool {
    matches!(question, Question::Comparison(comparison) if comparison.quantity == Quantity::Wave)
}

pub fn is_of_position(question: Question) -> bool {
    matches!(question, Question::Fact(Fact { meaning: Meaning::Place(_), .. }))
}

/// The word that holds just when this one does not.
fn opposite(meaning: Meaning) -> Option<Meaning> {
    match meaning {
        Meaning::World(WorldWord::Day) => Some(Meaning::World(WorldWord::Night)),
        Meaning::World(WorldWord::Night) => Some(Meaning::World(WorldWord::Day)),
        Meaning::Branch(Kind::Hostile) => Some(Meaning::Branch(Kind::Friendly)),
        Meaning::Branch(Kind::Friendly) => Some(Meaning::Branch(Kind::Hostile)),
        _ => None,
    }
}
