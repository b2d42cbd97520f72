//! The script's changes to the resources at and round each start.

use super::start::Start;
use super::surroundings::{neighbours, patch};
use crate::civ6::map::{Map, Plot};
use crate::civ6::place::{Board, Plan, ResourceSet, members};
use crate::civ6::vocabulary::{Class, Climate, Feature, Player, Realm, Relief, Starts};
use crate::random::{Draw, Stream};

/// The bonus resources that a start short of production may be given.
const FOR_PRODUCTION: [&str; 3] = ["copper", "deer", "stone"];
/// The resources that yield production before any technology reveals more.
const YIELD_PRODUCTION: [&str; 6] = ["deer", "stone", "gypsum", "ivory", "olives", "whales"];
/// What balanced and legendary starts add, whether or not the start has them already.
const EARLY_STRATEGICS: [&str; 2] = ["horses", "iron"];
/// An approximation: legendary starts get about this many bonus resources between them.
const LEGENDARY_BONUSES: usize = 12;

/// Returns the change in the number of resources of each class.
pub fn resources(
    plan: &Plan,
    map: &Map,
    starts: &[Start],
    board: &mut Board,
    stream: &mut Stream,
) -> [i32; 3] {
    let mut editor = Editor { plan, map, starts, board, change: [0; 3] };
    let mut legendary_bonuses = LEGENDARY_BONUSES;
    for start in starts.iter().filter(|start| map.plots[start.tile].is_land()) {
        let is_civilization = start.player == Player::Civilization;
        if is_civilization && start.is_fallback {
            continue;
        }
        editor.remove_first(Class::Bonus, [start.tile].into_iter());
        if !is_civilization {
            continue;
        }
        editor.ensure_production(start.tile, stream);
        match plan.options.starts {
            Starts::Standard => {}
            Starts::Balanced => {
                editor.add_early_strategics(start.tile);
                let tiles = patch(&map.grid, start.tile, 3);
                if !editor.remove_first(Class::Bonus, tiles.clone()) {
                    editor.remove_first(Class::Luxury, tiles);
                }
            }
            Starts::Legendary => {
                editor.add_early_strategics(start.tile);
                legendary_bonuses -= editor.add_bonuses(start.tile, legendary_bonuses, stream);
            }
        }
    }
    editor.change
}

/// Adds and removes resources, and keeps count.
struct Editor<'a> {
    plan: &'a Plan,
    map: &'a Map,
    starts: &'a [Start],
    board: &'a mut Board,
    change: [i32; 3],
}

impl Editor<'_> {
    fn resource_at(&self, tile: usize) -> Option<usize> {
        self.board.resource_at(self.map.grid.cell(tile))
    }

    /// Those of these resources that the game places at all.
    fn named(&self, names: &[&str]) -> ResourceSet {
        let found = names.iter().filter_map(|name| self.plan.find(name));
        found.map(|resource| 1 << resource & self.plan.of_class(self.plan.class(resource))).sum()
    }

    /// Those of the `kinds` that could go on a tile now.
    fn fitting(&self, kinds: ResourceSet, tile: usize) -> ResourceSet {
        let is_free =
            self.resource_at(tile).is_none() && self.starts.iter().all(|start| start.tile != tile);
        if is_free { kinds & self.plan.eligible(&self.map.plots[tile]) } else { 0 }
    }

    fn add(&mut self, tile: usize, resource: usize) {
        let class = self.plan.class(resource);
        self.board.put(&[self.map.grid.cell(tile)], resource, class);
        self.change[class as usize] += 1;
    }

    /// Adds any one of the `kinds` that fits, and returns whether there was one.
    fn add_any(&mut self, kinds: ResourceSet, tile: usize, stream: &mut Stream) -> bool {
        let fitting = self.fitting(kinds, tile);
        let Some(resource) = members(fitting).nth(stream.below(fitting.count_ones() as usize))
        else {
            return false;
        };
        self.add(tile, resource);
        true
    }

    /// Returns whether any of the tiles held a resource of the class.
    fn remove_first(&mut self, class: Class, mut tiles: impl Iterator<Item = usize>) -> bool {
        let holds = |&tile: &usize| {
            self.resource_at(tile).is_some_and(|resource| self.plan.class(resource) == class)
        };
        let Some(tile) = tiles.find(holds) else { return false };
        self.board.lift(self.map.grid.cell(tile));
        self.change[class as usize] -= 1;
        true
    }

    /// The neighbours must yield 5 production together, and one of them 2.
    fn ensure_production(&mut self, start: usize, stream: &mut Stream) {
        let yields = |tile: usize| {
            let name = self.resource_at(tile).map(|resource| self.plan.name(resource));
            production(&self.map.plots[tile])
                + u32::from(name.is_some_and(|name| YIELD_PRODUCTION.contains(&name)))
        };
        let mut tiles: Vec<usize> = neighbours(&self.map.grid, start).collect();
        let yields: Vec<u32> = tiles.iter().copied().map(yields).collect();
        if yields.iter().sum::<u32>() >= 5 && yields.iter().any(|&production| production >= 2) {
            return;
        }
        let kinds = self.named(&FOR_PRODUCTION);
        stream.shuffle(&mut tiles);
        for tile in tiles {
            if self.add_any(kinds, tile, stream) {
                break;
            }
        }
    }

    /// Each goes on the first tile that can take it, which may be 4 tiles away or more.
    fn add_early_strategics(&mut self, start: usize) {
        let grid = &self.map.grid;
        for resource in members(self.named(&EARLY_STRATEGICS)) {
            let mut tiles = patch(grid, start, 2).chain(patch(grid, start, 3));
            if let Some(tile) = tiles.find(|&tile| self.fitting(1 << resource, tile) != 0) {
                self.add(tile, resource);
            }
        }
    }

    /// Fills the larger patch with up to `most` bonus resources, and returns how many.
    fn add_bonuses(&mut self, start: usize, most: usize, stream: &mut Stream) -> usize {
        let kinds =
            self.plan.phase(Class::Bonus, Realm::Land) | self.plan.phase(Class::Bonus, Realm::Sea);
        let mut added = 0;
        for tile in patch(&self.map.grid, start, 3) {
            added += usize::from(added < most && self.add_any(kinds, tile, stream));
        }
        added
    }
}

/// What a tile yields without its resource.
fn production(plot: &Plot) -> u32 {
    if plot.is_mountain() {
        return 0;
    }
    u32::from(plot.terrain.climate() == Some(Climate::Plains))
        + u32::from(plot.terrain.relief() == Relief::Hills)
        + u32::from(matches!(plot.feature, Some(Feature::Forest | Feature::Reef)))
}
