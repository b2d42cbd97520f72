//! What a search of the world is for, and the places that cannot give it.

use std::ops::Range;

use crate::input::{InputError, Result};
use crate::terraria::advice::{Route, missing_from_world};
use crate::terraria::case::Case;
use crate::terraria::conditions::{About, Fact, Meaning, PlayerReader, Question};
use crate::terraria::drops::{Drop, Item, OtherOrigin};
use crate::terraria::game::{Marks, NpcTypeId, Spot};

/// An enemy or an item, by the name that a user gave.
#[derive(Clone, Copy)]
pub enum Sought<'a> {
    Enemy(&'a str),
    Item(&'a str),
}

/// What is counted at each place.
pub struct Target {
    pub name: String,
    /// Without one, the spawns that `types` lead are counted.
    pub drop: Option<Drop>,
    /// The enemy's types, or those that can drop the item. In order.
    pub types: Vec<NpcTypeId>,
    /// How the name was taken, if not as it stands.
    pub remark: Option<String>,
    routes: Vec<Route>,
    /// Those that the state of the world leaves open.
    open_routes: Vec<Route>,
    /// By row: whether one of those can end on a floor there.
    open_rows: Vec<bool>,
}

impl Target {
    pub fn new(sought: Sought<'_>, case: &Case) -> Result<Self> {
        let npcs = case.npcs();
        let mut remark = None;
        let (name, drop, types): (String, _, Vec<NpcTypeId>) = match sought {
            Sought::Enemy(name) => {
                let fail = |cause| InputError::new(cause).under("--enemy");
                let spawning_name =
                    match OtherOrigin::lookup(name).filter(|_| npcs.lookup(name).is_none()) {
                        None => name,
                        Some(OtherOrigin { enemy, spawns_as: Some(guise), origin }) => {
                            remark = Some(format!("{enemy} {origin}."));
                            guise
                        }
                        Some(OtherOrigin { enemy, origin, .. }) => {
                            return Err(fail(format!(
                                "{enemy} {origin}, and does not spawn by itself"
                            )));
                        }
                    };
                if npcs.lookup(spawning_name).is_none() && Item::lookup(name).is_some() {
                    return Err(fail(format!("`{name}` is an item; look for it with --drop")));
                }
                let enemy = npcs.find_enemy(spawning_name).map_err(fail)?;
                (npcs.enemy(enemy).name.to_string(), None, npcs.types_of(enemy).collect())
            }
            Sought::Item(name) => {
                let drop = find_drop(name, case)
                    .map_err(|cause| InputError::new(cause).under("--drop"))?;
                let types = npcs.ids().filter(|&npc| drop.may_come_from(npc, npcs)).collect();
                (drop.name.clone(), Some(drop), types)
            }
        };
        let routes = Route::all_to(&case.choice, &|npc| types.binary_search(&npc).is_ok());
        let reader = case.rules.reader(case.situation(0));
        let mut of_the_world = |question: Question| {
            reader.answer(question).filter(|_| question.about() == About::World)
        };
        let open_routes: Vec<Route> =
            routes.iter().filter(|route| route.may_be_taken(&mut of_the_world)).cloned().collect();
        let is_open_row = |y: i32| {
            let mut of_the_row = |question| match question {
                Question::Fact(Fact { meaning: Meaning::Place(word), .. })
                    if word.goes_by_row() =>
                {
                    Some(word.holds(case.situation(0), Spot { x: 0, y, marks: Marks::default() }))
                }
                _ => None,
            };
            open_routes.iter().any(|route| route.may_be_taken(&mut of_the_row))
        };
        let has_every_route = routes.len() < Route::MAX;
        let open_rows =
            (0..case.world.height).map(|y| !has_every_route || is_open_row(y)).collect();
        Ok(Self { name, drop, types, remark, routes, open_routes, open_rows })
    }

    /// False only if no floor in these rows can give it.
    pub fn may_be_in(&self, rows: Range<i32>) -> bool {
        self.open_rows[rows.start as usize..rows.end as usize].contains(&true)
    }

    /// False only if this player can get none of it on any terrain.
    pub fn may_come_to(&self, player: PlayerReader<'_>) -> bool {
        let mut answer = |question| player.answer(question);
        let rows = self.drop.as_ref().map_or(&[][..], Drop::rows);
        let may_drop =
            rows.is_empty() || rows.iter().any(|row| row.when.may_hold(answer) != Some(false));
        may_drop
            && (self.routes.len() == Route::MAX
                || self.open_routes.iter().any(|route| route.may_be_taken(&mut answer)))
    }

    /// One sentence on what is missing, for when no place gives it.
    pub fn why_nowhere(&self, case: &Case) -> String {
        missing_from_world(&self.name, &self.routes, self.drop.as_ref(), case)
    }
}

/// One of the scenario's own drops, or else an item of the table.
fn find_drop(name: &str, case: &Case) -> Result<Drop, String> {
    if let Some(own) = case.drops.iter().find(|drop| drop.is_called(name)) {
        return Ok(own.clone());
    }
    if Item::lookup(name).is_none() && case.npcs().lookup(name).is_some() {
        return Err(format!("`{name}` is an NPC; look for it with --enemy"));
    }
    Item::find(name).map(|item| Drop::of_item(item, case.rules.built_in_choice))
}
