//! Both walks against states whose odds were enumerated from the game's own routine.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use super::built_in::BuiltInChoice;
use super::odds::by_outcome;
use super::roll::RolledWalk;
use super::table::{ChoiceTable, Gives, ListId, Row, Spawn};
use super::walk::walk_exactly;
use crate::input::Word;
use crate::random::{Draw, Stream, stream};
use crate::terraria::conditions::{Fact, Meaning, Quantity, Question, ShareWord};
use crate::terraria::game::NpcTypeId;

type Record = HashMap<String, String>;

fn records(file: &str) -> Vec<Record> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/terraria").join(file);
    csv::Reader::from_path(path).unwrap().deserialize().map(Result::unwrap).collect()
}

/// A state lists the words that hold, whether or not they could hold together.
struct State<'a> {
    table: &'a ChoiceTable,
    record: &'a Record,
    /// By the index of each word.
    holds: Vec<bool>,
    shares: Vec<(ShareWord, f64)>,
    luck: f64,
    alive: HashMap<NpcTypeId, i64>,
    list: ListId,
}

impl<'a> State<'a> {
    fn new(table: &'a ChoiceTable, record: &'a Record) -> Self {
        let living = |entry: &str| {
            let (count, name) = entry.split_once(' ').unwrap();
            (table.npcs.find(name).unwrap(), count.parse().unwrap())
        };
        let mut holds = vec![false; table.vocabulary.facts().len()];
        for word in record["words"].split_whitespace() {
            holds[table.vocabulary.find(word).unwrap().index] = true;
        }
        Self {
            table,
            record,
            holds,
            shares: ShareWord::ALL
                .iter()
                .map(|&word| (word, record[word.name()].parse().unwrap()))
                .collect(),
            luck: record["luck"].parse().unwrap(),
            alive: record["alive"]
                .split("; ")
                .filter(|entry| !entry.is_empty())
                .map(living)
                .collect(),
            list: ListId(table.lists.iter().position(|list| list.name == record["list"]).unwrap()),
        }
    }

    fn number(&self, column: &str) -> f64 {
        self.record[column].parse().unwrap()
    }

    /// `shares` has the share words that hold this time.
    fn answer(&self, question: Question, shares: &[ShareWord]) -> bool {
        match question {
            Question::Fact(Fact { meaning: Meaning::Share(word), .. }) => shares.contains(&word),
            Question::Fact(fact) => self.holds[fact.index],
            Question::Comparison(comparison) => comparison.holds_at(match comparison.quantity {
                Quantity::Wave => self.number("wave") as i64,
                Quantity::Players => self.number("players") as i64,
                Quantity::Alive(npc) => self.alive.get(&npc).copied().unwrap_or(0),
                Quantity::AliveAs(_) => unreachable!("only scenarios count by enemy"),
            }),
        }
    }

    /// For each name, the chance of leading and the mean count.
    fn add(&self, odds: &mut BTreeMap<String, [f64; 2]>, spawn: Option<&Spawn>, chance: f64) {
        let name = |npc: Option<NpcTypeId>| {
            npc.map_or("nothing".to_owned(), |npc| self.table.npcs.get(npc).name.to_string())
        };
        let leader = odds.entry(name(spawn.map(|spawn| spawn.leader))).or_default();
        *leader = leader.map(|sum| sum + chance);
        for &companion in spawn.iter().flat_map(|spawn| &spawn.companions) {
            odds.entry(name(Some(companion))).or_default()[1] += chance;
        }
    }

    fn exact(&self) -> BTreeMap<String, [f64; 2]> {
        let mut splits = vec![(Vec::new(), 1.0)];
        for &(word, share) in &self.shares {
            let both = |(shares, weight): (Vec<ShareWord>, f64)| {
                [
                    ([&shares[..], &[word]].concat(), weight * share),
                    (shares, weight * (1.0 - share)),
                ]
            };
            splits =
                splits.into_iter().flat_map(both).filter(|(_, weight)| *weight > 0.0).collect();
        }
        let mut odds = BTreeMap::new();
        for (shares, weight) in splits {
            let mut answer = |question| Some(self.answer(question, &shares));
            let (endings, undecided) = walk_exactly(self.table, self.list, self.luck, &mut answer);
            for (spawn, chance) in by_outcome(endings, undecided) {
                self.add(&mut odds, spawn.as_ref(), weight * chance);
            }
        }
        odds
    }

    fn roll(&self, stream: &mut Stream) -> Option<Spawn> {
        let holding = self.shares.iter().filter(|&&(_, share)| stream.chance(share));
        let shares: Vec<ShareWord> = holding.map(|&(word, _)| word).collect();
        let mut answer = |question, _: &mut Stream| self.answer(question, &shares);
        RolledWalk { table: self.table, luck: self.luck, answer: &mut answer, stream }
            .spawn_from(self.list)
    }
}

/// Calls `check` with each state and the game's odds for it.
fn for_each_state(mut check: impl FnMut(&State<'_>, &BTreeMap<String, [f64; 2]>)) {
    for (version, suffix, count) in
        [(BuiltInChoice::V144, "", 600), (BuiltInChoice::V145, "-1.4.5", 300)]
    {
        let mut expected = HashMap::<String, BTreeMap<_, _>>::new();
        for row in records(&format!("state-odds{suffix}.csv")) {
            let leads: f64 = row["probability"].parse().unwrap();
            let odds = [leads, row["mean_count"].parse().unwrap_or(leads)];
            expected.entry(row["id"].clone()).or_default().insert(row["npc"].clone(), odds);
        }
        let states = records(&format!("states{suffix}.csv"));
        assert_eq!(states.len(), count);
        let table = version.table();
        for record in &states {
            check(&State::new(&table, record), &expected[&record["id"]]);
        }
    }
}

#[test]
fn the_exact_walk_gives_the_games_odds_in_every_state() {
    let mut worst = 0.0_f64;
    for_each_state(|state, expected| {
        let ours = state.exact();
        for name in ours.keys().chain(expected.keys()) {
            let [ours, games] =
                [&ours, expected].map(|odds| odds.get(name).copied().unwrap_or_default());
            let error = (ours[0] - games[0]).abs().max((ours[1] - games[1]).abs());
            assert!(error <= 1e-6, "{}, {name}: {ours:?} against {games:?}", state.record["id"]);
            worst = worst.max(error);
        }
    });
    println!("worst error {worst:e}");
}

/// Under 20,000 exact binomial tests, which share a false-alarm rate of 0.1%.
#[test]
fn the_rolled_walk_gives_the_games_odds_in_every_state() {
    use statrs::distribution::{Binomial, DiscreteCDF};
    const WALKS: u64 = 1_000;
    let mut stream = stream(1, 0);
    let mut checks = 0;
    for_each_state(|state, expected| {
        let mut seen = BTreeMap::new();
        for _ in 0..WALKS {
            state.add(&mut seen, state.roll(&mut stream).as_ref(), 1.0);
        }
        let id = &state.record["id"];
        for name in seen.keys() {
            assert!(expected.contains_key(name), "{id}: the game never gives {name}");
        }
        for (name, &[chance, _]) in expected {
            let led = seen.get(name).map_or(0, |counts| counts[0] as u64);
            let law = Binomial::new(chance.min(1.0), WALKS).unwrap();
            let tail = law.cdf(led).min(led.checked_sub(1).map_or(1.0, |below| law.sf(below)));
            assert!(
                tail > 0.0005 / 20_000.0,
                "{id}, {name}: {led} of {WALKS} at a chance of {chance}"
            );
            checks += 1;
        }
    });
    assert!((5_000..20_000).contains(&checks), "{checks}");
}

#[test]
fn the_shipped_tables_pass_the_checks_that_a_mod_must() {
    for (version, rows) in [(BuiltInChoice::V144, 788), (BuiltInChoice::V145, 807)] {
        let table = version.table();
        table.check().unwrap();
        let is_the_games =
            |row: &&Row| row.targets().all(|gives| gives != Gives::Npc(NpcTypeId::UNCLASSIFIED));
        assert_eq!(table.rows().filter(is_the_games).count(), rows);
    }
}
