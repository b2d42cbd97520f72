//! Where and when an NPC spawns or an item drops, with no scenario.

use serde::Serialize;

use super::phrases::Wording;
use super::plain_place::{PlainPlace, WAVES, is_of_wave};
use super::routes::{Route, Term};
use crate::input::{InputError, Result, Word, unknown};
use crate::terraria::choice::ChoiceTable;
use crate::terraria::conditions::{About, Meaning, Question, Test, Vocabulary, WorldWord};
use crate::terraria::drops::{DropRow, Item, OtherOrigin};
use crate::terraria::game::{Effect, EnemyId, Kind, NpcTypeId, Player, Situation, World};
use crate::terraria::rate::RatesByOccupancy;
use crate::terraria::rule_set::Rules;

/// A change is worth naming if it multiplies the odds by this much.
const NOTABLE_FACTOR: f64 = 1.25;
const MOST_IMPROVEMENTS: usize = 5;

/// All that one name stands for. A few are the names of both an NPC and an item.
#[derive(Serialize)]
pub struct Whereabouts {
    pub npc: Option<NpcWhereabouts>,
    pub item: Option<ItemWhereabouts>,
    /// What brings more spawns of every kind.
    pub more_spawns: Vec<Improvement>,
}

/// How one NPC comes to be.
#[derive(Serialize)]
pub struct NpcWhereabouts {
    pub name: String,
    /// How it comes, if no row of the choice table gives it.
    pub origin: Option<String>,
    /// The NPC whose ways these are, if it is this one in another guise.
    pub spawns_as: Option<String>,
    /// The likeliest first.
    pub ways: Vec<Way>,
    /// For the first way.
    pub raises_the_odds: Vec<Improvement>,
}

/// One set of conditions under which an NPC spawns.
#[derive(Clone, Serialize)]
pub struct Way {
    pub needs: Vec<String>,
    /// Of a Pumpkin or Frost Moon; empty if the wave is no matter.
    pub waves: Vec<i32>,
    /// The mean number for each placed attempt, in the plainest such place and the best such wave.
    pub per_spawn: f64,
}

/// Something that multiplies a chance or a rate.
#[derive(Serialize)]
pub struct Improvement {
    pub with: String,
    pub factor: f64,
}

/// How one item drops.
#[derive(Serialize)]
pub struct ItemWhereabouts {
    pub name: String,
    pub drops: Vec<DropWay>,
    /// The enemies that those name, unless any enemy will do.
    pub enemies: Vec<NpcWhereabouts>,
    pub raises_the_odds: Vec<Improvement>,
}

/// One row of the drop table.
#[derive(Serialize)]
pub struct DropWay {
    /// Empty for any enemy that is worth coins.
    pub enemies: Vec<String>,
    /// Those among them of which only some sizes or looks drop it.
    pub only_some_of: Vec<String>,
    pub except: Vec<String>,
    pub needs: Vec<String>,
    /// For each kill, with no luck.
    pub chance: f64,
    pub least: usize,
    pub most: usize,
}

impl Whereabouts {
    pub fn of(name: &str, rules: &Rules) -> Result<Self> {
        let table = rules.choice();
        let npc = NpcWhereabouts::of(name, &table);
        let item = Item::lookup(name).map(|item| ItemWhereabouts::of(item, rules, &table));
        if npc.is_none() && item.is_none() {
            let npcs = table.npcs.enemies().iter().map(|enemy| &*enemy.name);
            let others = OtherOrigin::all().iter().map(|origin| origin.enemy.as_str());
            let known = npcs.chain(others).chain(Item::all_spellings().map(|name| name as &str));
            return Err(InputError::new(unknown("NPC or item", name, known))
                .noting("summoned bosses and what only they drop are not covered"));
        }
        Ok(Self { npc, item, more_spawns: more_spawns(rules)? })
    }
}

impl NpcWhereabouts {
    fn of(name: &str, table: &ChoiceTable) -> Option<Self> {
        if let Some(npc) = table.npcs.lookup(name).filter(|&npc| npc != NpcTypeId::UNCLASSIFIED) {
            return Some(Self::by_the_table(table.npcs.get(npc).enemy, table));
        }
        let other = OtherOrigin::lookup(name)?;
        let guise = other.spawns_as.as_ref().and_then(|guise| Self::of(guise, table));
        let (ways, raises_the_odds) =
            guise.map(|guise| (guise.ways, guise.raises_the_odds)).unwrap_or_default();
        Some(Self {
            name: other.enemy.clone(),
            origin: Some(other.origin.clone()),
            spawns_as: other.spawns_as.clone(),
            ways,
            raises_the_odds,
        })
    }

    fn by_the_table(enemy: EnemyId, table: &ChoiceTable) -> Self {
        let wanted = |npc| table.npcs.get(npc).enemy == enemy;
        let wording = Wording { vocabulary: &table.vocabulary, npcs: &table.npcs };
        let routes = Route::all_to(table, &wanted);
        let mut ways: Vec<(Way, &Route, PlainPlace<'_>)> = Vec::new();
        for route in &routes {
            let Some(place) = PlainPlace::on(route, table) else { continue };
            if route.needs.iter().any(|term| term[0].wanted && is_optional(term, &place, &wanted)) {
                continue;
            }
            let way = Way::by(route, &place, wording, &wanted);
            match ways.iter_mut().find(|(known, ..)| known.needs == way.needs) {
                Some((known, ..)) => known.merge(way),
                None => ways.push((way, route, place)),
            }
        }
        // Most ways that only add to another's needs give another look of the same NPC.
        let all: Vec<Way> = ways.iter().map(|(way, ..)| way.clone()).collect();
        ways.retain(|(way, ..)| !all.iter().any(|other| way.adds_little_to(other)));
        ways.sort_by(|(a, ..), (b, ..)| b.per_spawn.total_cmp(&a.per_spawn));
        let raises_the_odds = ways
            .first()
            .map(|(_, route, place)| improvements(route, place, table, &wanted))
            .unwrap_or_default();
        Self {
            name: table.npcs.enemy(enemy).name.to_string(),
            origin: None,
            spawns_as: None,
            ways: ways.into_iter().map(|(way, ..)| way).collect(),
            raises_the_odds,
        }
    }
}

impl Way {
    fn by(
        route: &Route,
        place: &PlainPlace<'_>,
        wording: Wording<'_>,
        wanted: &dyn Fn(NpcTypeId) -> bool,
    ) -> Self {
        let is_of_waves = |term: &&Term| term.iter().all(|test| is_of_wave(test.question));
        let is_worth_saying = |term: &&Term| {
            !is_of_waves(term) && !goes_without_saying(term) && !is_optional(term, place, wanted)
        };
        let own = route.needs.iter().filter(is_worth_saying);
        // Of all that must be absent, only the time and the state of the world are worth saying.
        let is_of_the_times = |term: &&Term| match term.as_slice() {
            [only] => is_a_time(only.question),
            tests => tests.iter().any(|test| is_day_or_night(test.question)),
        };
        let implied = route.clear_of_later_lists.iter().filter(is_of_the_times);
        let mut needs = wording.terms(own.chain(implied));
        let mut per_spawn = place.odds_of(wanted);
        if per_spawn == 0.0 {
            let mut unlucky = place.clone();
            unlucky.luck = -1.0;
            per_spawn = unlucky.odds_of(wanted);
            needs.push("bad luck (these odds are at luck -1)".to_owned());
        }
        let is_met_in = |&wave: &i32| {
            let mut place = place.clone();
            place.wave = wave;
            route.terms().all(|term| place.passes(term))
        };
        let goes_by_wave = route.terms().any(|term| is_of_waves(&term));
        let waves = if goes_by_wave { WAVES.filter(is_met_in).collect() } else { Vec::new() };
        Self { needs, waves, per_spawn }
    }

    fn adds_little_to(&self, other: &Self) -> bool {
        other.needs.len() < self.needs.len()
            && other.needs.iter().all(|need| self.needs.contains(need))
            && self.waves.iter().all(|wave| other.waves.is_empty() || other.waves.contains(wave))
            && self.per_spawn < NOTABLE_FACTOR * other.per_spawn
    }

    fn merge(&mut self, other: Self) {
        self.per_spawn = self.per_spawn.max(other.per_spawn);
        self.waves.extend(other.waves);
        self.waves.sort_unstable();
        self.waves.dedup();
    }
}

/// Whether a term is about an effect or a rescue without which the NPC spawns too.
fn is_optional(term: &[Test], place: &PlainPlace<'_>, wanted: &dyn Fn(NpcTypeId) -> bool) -> bool {
    let mut without = place.clone();
    let is_a_choice = |test: &Test| matches!(test.question, Question::Fact(fact) if matches!(fact.meaning, Meaning::Effect(_) | Meaning::Missing(_)));
    term.iter()
        .all(|test| is_a_choice(test) && without.arrange(Test { wanted: !test.wanted, ..*test }))
        && without.odds_of(wanted) > 0.0
}

/// That the spawn is not a town's, that few of its kind are alive, and the number of players.
fn goes_without_saying(term: &[Test]) -> bool {
    term.iter().all(|test| match test.question {
        Question::Fact(fact) => test.wanted && fact.meaning == Meaning::Branch(Kind::Hostile),
        Question::Comparison(_) => true,
    })
}

fn is_day_or_night(question: Question) -> bool {
    matches!(question, Question::Fact(fact) if matches!(fact.meaning, Meaning::World(WorldWord::Day | WorldWord::Night)))
}

fn is_a_time(question: Question) -> bool {
    is_day_or_night(question)
        || matches!(question, Question::Fact(fact)
            if matches!(fact.meaning, Meaning::World(WorldWord::Hardmode) | Meaning::Progress(_)))
}

/// Tries each word of the world and the player, and luck, on the plain place.
fn improvements(
    route: &Route,
    place: &PlainPlace<'_>,
    table: &ChoiceTable,
    wanted: &dyn Fn(NpcTypeId) -> bool,
) -> Vec<Improvement> {
    let wording = Wording { vocabulary: &table.vocabulary, npcs: &table.npcs };
    let mut changes = Vec::new();
    for fact in table.vocabulary.facts() {
        let test = Test { question: Question::Fact(fact), wanted: true };
        let mut changed = place.clone();
        // A biome or an event makes it another place, and so another way.
        let is_a_choice = matches!(fact.meaning, Meaning::Effect(_) | Meaning::Progress(_))
            || (fact.meaning.about() == About::World && !is_a_time(test.question));
        if is_a_choice && changed.arrange(test) && route.terms().all(|term| changed.passes(term)) {
            changes.push((wording.test(test), changed));
        }
    }
    for (with, luck) in [("the best luck", 1.0), ("the worst luck", -1.0)] {
        let mut changed = place.clone();
        changed.luck = luck;
        changes.push((with.to_owned(), changed));
    }
    let usual = place.odds_of(wanted);
    let factors =
        changes.into_iter().map(|(with, changed)| (with, changed.odds_of(wanted) / usual));
    notable(factors)
}

fn notable(factors: impl IntoIterator<Item = (String, f64)>) -> Vec<Improvement> {
    let mut notable: Vec<Improvement> = (factors.into_iter())
        .filter(|&(_, factor)| factor.is_finite() && factor >= NOTABLE_FACTOR)
        .map(|(with, factor)| Improvement { with, factor })
        .collect();
    notable.sort_by(|a, b| b.factor.total_cmp(&a.factor));
    notable.truncate(MOST_IMPROVEMENTS);
    notable
}

impl ItemWhereabouts {
    fn of(item: &Item, rules: &Rules, table: &ChoiceTable) -> Self {
        let rows = DropRow::all_of(item, rules.built_in_choice);
        let wording = Wording { vocabulary: Vocabulary::for_drops(), npcs: &table.npcs };
        let way = |row: &&DropRow| DropWay {
            enemies: row.enemies.clone(),
            only_some_of: row.only_some_of.clone(),
            except: row.except.clone(),
            needs: wording.terms(&row.when.terms),
            chance: row.chance_at(0.0),
            least: row.stack.0,
            most: row.stack.1,
        };
        let mut drops: Vec<DropWay> = rows.iter().map(way).collect();
        drops.sort_by(|a, b| b.chance.total_cmp(&a.chance));
        let mut enemies: Vec<NpcWhereabouts> = Vec::new();
        let is_from_any = rows.iter().any(|row| row.is_for_any_enemy());
        for name in drops.iter().flat_map(|way| &way.enemies).filter(|_| !is_from_any) {
            if enemies.iter().all(|known| known.name != *name) {
                enemies.extend(NpcWhereabouts::of(name, table));
            }
        }
        let by_luck = [("the best luck", 1.0), ("the worst luck", -1.0)].map(|(with, luck)| {
            let factors = rows.iter().map(|row| row.chance_at(luck) / row.chance_at(0.0));
            (with.to_owned(), factors.fold(0.0, f64::max))
        });
        Self { name: item.name.clone(), drops, enemies, raises_the_odds: notable(by_luck) }
    }
}

/// The effects that speed the rate, each tried alone on the surface of the default world.
fn more_spawns(rules: &Rules) -> Result<Vec<Improvement>> {
    let world = World::default();
    let attempts = |effects: Vec<Effect>| {
        let player = Player { effects, ..Player::at(world.spawn_x, world.surface as i32 - 50) };
        let reader = rules.reader(Situation { world: &world, player: &player });
        RatesByOccupancy::new(&rules.rate, reader, Some(0.0))
            .map(|rates| rates.bands[0].attempt_chance())
    };
    let usual = attempts(Vec::new())?;
    let vocabulary = Vocabulary::basic();
    let wording = Wording { vocabulary, npcs: &rules.choice().npcs };
    let mut factors = Vec::new();
    for &effect in Effect::ALL {
        if let Some(fact) = vocabulary.lookup(effect.name()) {
            let with = wording.test(Test { question: Question::Fact(fact), wanted: true });
            factors.push((with, attempts(vec![effect])? / usual));
        }
    }
    Ok(notable(factors))
}
