//! One sentence on why a case gives none of something.

use std::ops::RangeInclusive;

use super::phrases::{Wording, listed, setting_for};
use super::plain_place::is_of_position;
use super::routes::{Route, Term, fails};
use crate::terraria::case::Case;
use crate::terraria::conditions::{
    About, AttemptWord, Fact, Meaning, Question, ScanCache, Test, Vocabulary,
};
use crate::terraria::drops::{Drop, DropRow, DropRule, KillPlace};
use crate::terraria::exact::{AttemptOdds, PossibleSpawns};
use crate::terraria::game::{Difficulty, Effect, Kind, Loss, NpcTypeId, Situation, Spot};
use crate::terraria::search::Ending;
use crate::terraria::spawner::Spawner;

fn wording(case: &Case) -> Wording<'_> {
    Wording { vocabulary: &case.choice.vocabulary, npcs: case.npcs() }
}

/// Why no enemy at all can spawn, if the rate or the search is the cause.
pub fn why_no_enemies(possible: &PossibleSpawns<'_>) -> Option<String> {
    let case = possible.case;
    let hostile = || possible.attempts.iter().filter(|odds| odds.kind == Kind::Hostile);
    if possible.attempts.is_empty() {
        return Some(match case.held_slots {
            _ if case.world.difficulty == Difficulty::Journey && case.world.journey_rate == 0.0 => {
                "Nothing spawns, because the Journey spawn rate is 0.".to_owned()
            }
            Some(slots) if slots > 0.0 => {
                format!("Nothing spawns, because the {slots} held slots already fill the cap.")
            }
            _ => "Nothing spawns, because the rules set the cap to 0 here.".to_owned(),
        });
    }
    if hostile().next().is_none() {
        let town_npcs = case.players[0].town_npcs;
        return Some(format!(
            "The {town_npcs} town NPCs near the player stop all enemies, so only critters spawn."
        ));
    }
    if !case.has_fixed_terrain() || hostile().any(|odds| odds.table.placed_share() > 0.0) {
        return None;
    }
    let table = &hostile().next()?.table;
    let likeliest = table.classes.iter().max_by(|a, b| a.chance.total_cmp(&b.chance))?;
    let cause = match likeliest.ending {
        Ending::Lost(Loss::SolidTile) => "most of the tiles in range are solid",
        Ending::Lost(Loss::Wall) => "house walls cover the open tiles in range",
        Ending::Lost(Loss::NoFloor) => "there is no floor in range",
        Ending::Lost(Loss::SafeBox) => "the floors in range are too near the player",
        Ending::Lost(Loss::Clearance) => {
            "the floors in range lack 2 x 3 tiles free of blocks and lava"
        }
        Ending::Lost(Loss::OnScreen) => "every floor that a search finds is on a player's screen",
        Ending::Lost(Loss::Dungeon) => "a dungeon's floors must be dungeon brick with a wall above",
        Ending::Lost(Loss::Honey) => "the floors in range lie under honey or shimmer",
        _ => "every search is lost",
    };
    Some(format!("No enemy has a legal spot to spawn on: {cause}."))
}

/// A route, and what it lacks at the spot where it lacks least.
struct NearMiss<'a> {
    route: &'a Route,
    unmet: Vec<&'a Term>,
    attempt: &'a AttemptOdds,
    spot: Spot,
}

fn nearest_miss<'a>(
    routes: &'a [Route],
    possible: &'a PossibleSpawns<'_>,
    spawners: &[Spawner<'_>],
) -> Option<NearMiss<'a>> {
    /// Neighbouring spots are much alike, and routes can be many.
    const MOST_SPOTS: usize = 300;
    let mut nearest: Option<NearMiss<'a>> = None;
    for attempt in &possible.attempts {
        let spawner = &spawners[attempt.player_index];
        let circumstances = &spawner.circumstances[attempt.kind];
        let mut scans = ScanCache::default();
        let step = attempt.table.placed_spots().count().div_ceil(MOST_SPOTS).max(1);
        for (spot, ..) in attempt.table.placed_spots().step_by(step) {
            let mut answer = |question: Question| match (circumstances.answer(question), question) {
                (Some(known), _) => Some(known),
                (None, Question::Fact(fact)) if question.about() != About::Alive => {
                    let chance = spawner.surroundings().chance(fact.meaning, spot, &mut scans);
                    (chance == 0.0 || chance == 1.0).then_some(chance == 1.0)
                }
                _ => Some(circumstances.living.test(question, spawner.case.npcs()).holds(&|_| 0)),
            };
            for route in routes {
                let unmet = route.unmet(&mut answer);
                if nearest.as_ref().is_none_or(|known| unmet.len() < known.unmet.len()) {
                    nearest = Some(NearMiss { route, unmet, attempt, spot });
                }
            }
        }
    }
    nearest
}

/// Why none of the `wanted` types can spawn. `name` stands for them all.
pub fn why_no_npc(
    name: &str,
    wanted: &dyn Fn(NpcTypeId) -> bool,
    possible: &PossibleSpawns<'_>,
    spawners: &[Spawner<'_>],
) -> String {
    why_no_enemies(possible).unwrap_or_else(|| {
        let (_, reason) = what_is_lacked(wanted, possible, spawners);
        format!("{name} {reason}.")
    })
}

/// The wanted type that comes nearest to spawning, and what follows its name in a sentence.
fn what_is_lacked(
    wanted: &dyn Fn(NpcTypeId) -> bool,
    possible: &PossibleSpawns<'_>,
    spawners: &[Spawner<'_>],
) -> (Option<NpcTypeId>, String) {
    let case = possible.case;
    let routes = Route::all_to(&case.choice, wanted);
    let Some(miss) = nearest_miss(&routes, possible, spawners) else {
        return (None, format!("is given by no row of the rules `{}`", case.rules_name));
    };
    let needs = listed(&wording(case).terms(miss.unmet.iter().copied()), "and");
    let reason = match rows_that_suit(&miss, case) {
        _ if miss.unmet.is_empty() && case.players[miss.attempt.player_index].luck >= 0.0 => {
            "is never chosen here: earlier rows take every spawn, or it needs bad luck".to_owned()
        }
        _ if miss.unmet.is_empty() => {
            "is never chosen here: earlier rows take every spawn".to_owned()
        }
        Some(rows) if *rows.start() > miss.spot.y => {
            format!(
                "spawns deeper, on floors from row {} to row {}: it needs {needs}",
                rows.start(),
                rows.end()
            )
        }
        Some(rows) if *rows.end() < miss.spot.y => {
            format!("spawns higher up, on floors down to row {}: it needs {needs}", rows.end())
        }
        _ => format!("does not spawn here: it needs {needs}"),
    };
    (Some(miss.route.npc), reason)
}

/// The rows of the spot's column that meet the route's needs of position.
fn rows_that_suit(miss: &NearMiss<'_>, case: &Case) -> Option<RangeInclusive<i32>> {
    let situation = case.situation(miss.attempt.player_index);
    let suits = |&y: &i32| {
        miss.route
            .may_be_taken(&mut |question| position(question, situation, Spot { y, ..miss.spot }))
    };
    let is_of_place = |term: &&Term| term.iter().any(|test| is_of_position(test.question));
    miss.unmet.iter().copied().find(is_of_place)?;
    let mut rows = (0..case.world.height).filter(suits);
    let first = rows.next()?;
    Some(first..=rows.next_back().unwrap_or(first))
}

/// The answer to a question that a spot's row and column settle.
fn position(question: Question, situation: Situation<'_>, spot: Spot) -> Option<bool> {
    match question {
        Question::Fact(Fact { meaning: Meaning::Place(word), .. }) => {
            Some(word.holds(situation, spot))
        }
        _ => None,
    }
}

/// Why no spawn of the case gives this item.
pub fn why_no_drop(drop: &Drop, possible: &PossibleSpawns<'_>, spawners: &[Spawner<'_>]) -> String {
    let case = possible.case;
    let npcs = case.npcs();
    let name = &drop.name;
    if let Some(reason) = why_no_enemies(possible).or_else(|| why_never_anywhere(drop, case)) {
        return reason;
    }
    let mut open_rows: Vec<&DropRow> = Vec::new();
    let mut least_unmet: Option<Vec<&Term>> = None;
    for row in rows_of_spawning_npcs(drop, case) {
        for spawner in spawners {
            let surroundings = spawner.surroundings();
            let place =
                KillPlace::beside(surroundings.player.player, &case.world, &surroundings.land);
            let kill = Drop::kill(NpcTypeId::UNCLASSIFIED, npcs, surroundings.player, place);
            let is_unmet = |term: &&Term| fails(term, &mut |question| Some(kill.answer(question)));
            let unmet: Vec<&Term> = row.when.terms.iter().filter(is_unmet).collect();
            if unmet.is_empty() {
                open_rows.push(row);
            } else if least_unmet.as_ref().is_none_or(|known| unmet.len() < known.len()) {
                least_unmet = Some(unmet);
            }
        }
    }
    if let Some(unmet) = least_unmet.filter(|_| open_rows.is_empty()) {
        let wording = Wording { vocabulary: Vocabulary::for_drops(), npcs };
        return format!(
            "{name} does not drop here: it needs {}.",
            listed(&wording.terms(unmet), "and")
        );
    }
    let drops_it = |npc| match drop.rule {
        DropRule::Given(_) => drop.may_come_from(npc, npcs),
        DropRule::Table(_) => open_rows.iter().any(|row| drop.row_is_for(row, npc, npcs)),
    };
    if open_rows.iter().any(|row| row.is_for_any_enemy())
        || possible.npc_types.iter().any(|&npc| drops_it(npc))
    {
        return format!("No enemy drops {name} at the spots where it spawns here.");
    }
    match what_is_lacked(&drops_it, possible, spawners) {
        (Some(npc), reason) => {
            format!("{name} comes from {}, which {reason}.", npcs.enemy_of(npc).name)
        }
        (None, reason) => format!("The enemy that drops {name} {reason}."),
    }
}

fn rows_of_spawning_npcs<'a>(
    drop: &'a Drop,
    case: &'a Case,
) -> impl Iterator<Item = &'static DropRow> + 'a {
    let is_for_any =
        |row: &&DropRow| case.npcs().ids().any(|npc| drop.row_is_for(row, npc, case.npcs()));
    drop.rows().iter().copied().filter(is_for_any)
}

/// Why an item cannot come from natural spawns under these rules at all.
fn why_never_anywhere(drop: &Drop, case: &Case) -> Option<String> {
    let name = &drop.name;
    match (&drop.rule, drop.sources_left_out().first()) {
        (DropRule::Given(0.0), _) => Some(format!("The chance of {name} is 0.")),
        (DropRule::Given(_), _) => None,
        _ if rows_of_spawning_npcs(drop, case).next().is_some() => None,
        (_, Some(source)) if drop.enemies.is_empty() => Some(format!(
            "{name} comes from {}, which {} and does not spawn by itself.",
            source.enemy, source.origin
        )),
        _ if drop.enemies.is_empty() => {
            Some(format!("No enemy drops {name} under the rules `{}`.", case.rules_name))
        }
        _ => Some(format!("None of the `enemies` named drops {name}.")),
    }
}

/// Why a search of the world found no place for these routes, or for the `drop` that they lead to.
pub fn missing_from_world(
    name: &str,
    routes: &[Route],
    drop: Option<&Drop>,
    case: &Case,
) -> String {
    if let Some(reason) = drop.and_then(|drop| why_never_anywhere(drop, case)) {
        return reason;
    }
    let reader = case.rules.reader(case.situation(0));
    let is_idle = reader.player.idle && !reader.has(Effect::ShadowCandle);
    let mut answer = |question: Question| match question {
        Question::Fact(fact) => match fact.meaning {
            Meaning::Attempt(AttemptWord::NoWorms) if is_idle => Some(true),
            Meaning::InvadedBy(invasion) if !case.world.has(invasion) => Some(false),
            meaning if meaning.about() == About::World => reader.answer(question),
            _ => None,
        },
        Question::Comparison(_) => reader.answer(question),
    };

    // Each candidate is the terms of a route, and those of a row of the drop table.
    let mut candidates: Vec<(Vec<&Term>, Vec<&Term>)> = Vec::new();
    for row in drop.map_or(&[][..], Drop::rows) {
        let of_row: Vec<&Term> = row.when.terms.iter().collect();
        if row.is_for_any_enemy() {
            candidates.push((Vec::new(), of_row));
            continue;
        }
        let leads_to_it =
            |route: &&Route| drop.is_some_and(|drop| drop.row_is_for(row, route.npc, case.npcs()));
        candidates.extend(
            routes
                .iter()
                .filter(leads_to_it)
                .map(|route| (said_of(route, &mut answer), of_row.clone())),
        );
    }
    if drop.is_none_or(|drop| drop.rows().is_empty()) {
        candidates.extend(routes.iter().map(|route| (said_of(route, &mut answer), Vec::new())));
    }
    let mut unmet_in =
        |terms: &[&Term]| terms.iter().filter(|term| fails(term, &mut answer)).count();
    let nearest =
        candidates.iter().min_by_key(|(of_route, of_row)| unmet_in(of_route) + unmet_in(of_row));
    let Some((of_route, of_row)) = nearest else {
        return format!("{name} is given by no row of the rules `{}`.", case.rules_name);
    };

    let drop_wording = Wording { vocabulary: Vocabulary::for_drops(), npcs: case.npcs() };
    let worded = of_route
        .iter()
        .map(|&term| (term, wording(case)))
        .chain(of_row.iter().map(|&term| (term, drop_wording)));
    let mut lacked = Vec::new();
    let mut settings = Vec::new();
    let mut of_the_place = Vec::new();
    for (term, wording) in worded {
        let phrase = wording.term(term);
        let is_open = |test: &Test| {
            test.question.about() != About::World && test.question.about() != About::Alive
        };
        if lacked.contains(&phrase) || of_the_place.contains(&phrase) {
            continue;
        } else if fails(term, &mut answer) {
            lacked.push(phrase);
            settings.extend(
                term.iter()
                    .find_map(|&test| setting_for(test))
                    .map(|setting| format!("--set {setting}")),
            );
        } else if term.iter().any(is_open) {
            of_the_place.push(phrase);
        }
    }
    match (lacked.is_empty(), settings.is_empty()) {
        (true, _) if of_the_place.is_empty() => {
            format!("No place to stand in this area gives {name}.")
        }
        (true, _) => format!(
            "{name} needs {}, and no place to stand in this area has that in range.",
            listed(&of_the_place, "and")
        ),
        (false, true) => format!("{name} needs {}.", listed(&lacked, "and")),
        (false, false) => format!(
            "{name} needs {}; to look ahead, add `{}`.",
            listed(&lacked, "and"),
            settings.join(" ")
        ),
    }
}

/// A route's own needs, and whatever else is known to stand in its way.
fn said_of<'a>(
    route: &'a Route,
    answer: &mut impl FnMut(Question) -> Option<bool>,
) -> Vec<&'a Term> {
    route.needs.iter().chain(route.unmet(answer)).collect()
}
