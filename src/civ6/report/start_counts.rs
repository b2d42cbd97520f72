//! What lies near the civilizations' starts on one map.

use crate::civ6::map::Map;
use crate::civ6::place::{Board, Plan, ResourceSet, members};
use crate::civ6::starts::{PlacedStarts, is_fresh, resources_near, touches_sea};
use crate::civ6::vocabulary::{Class, Player};

/// The distances that are reported: a city's first two rings, and all that it can work.
pub const RADII: [usize; 2] = [2, 3];

/// Something that is counted round each start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holding {
    Tiles(Class),
    LuxuryKinds,
    AllTiles,
}

impl Holding {
    pub const ALL: [Self; 5] = [
        Self::Tiles(Class::Luxury),
        Self::LuxuryKinds,
        Self::Tiles(Class::Strategic),
        Self::Tiles(Class::Bonus),
        Self::AllTiles,
    ];

    fn count(self, plan: &Plan, resources: &[usize], kinds: ResourceSet) -> u32 {
        match self {
            Self::Tiles(class) => {
                resources.iter().filter(|&&resource| plan.class(resource) == class).count() as u32
            }
            Self::LuxuryKinds => (kinds & plan.all_of_class(Class::Luxury)).count_ones(),
            Self::AllTiles => resources.len() as u32,
        }
    }
}

/// What lies within one distance of the starts.
#[derive(Clone, Default)]
pub struct Nearby {
    /// By resource: the starts that have it, and its tiles summed over the starts.
    pub starts_with: Vec<u32>,
    pub tiles: Vec<u32>,
    /// By start.
    pub kinds: Vec<ResourceSet>,
    /// By [`Holding::ALL`], then by start.
    pub holdings: [Vec<u32>; Holding::ALL.len()],
}

impl Nearby {
    /// How many starts have a set of resources that passes the test.
    pub fn starts_where(&self, test: impl Fn(ResourceSet) -> bool) -> u32 {
        self.kinds.iter().filter(|&&kinds| test(kinds)).count() as u32
    }
}

/// Counts over the civilizations' starts.
#[derive(Default)]
pub struct StartCounts {
    pub civilizations: u32,
    pub city_states: u32,
    /// By [`RADII`].
    pub nearby: [Nearby; 2],
    pub fresh: u32,
    pub by_the_sea: u32,
    pub fallbacks: u32,
    /// By class, on the whole map.
    pub change: [i32; 3],
}

impl StartCounts {
    pub fn new(plan: &Plan) -> Self {
        let zeros = vec![0; plan.resources.len()];
        let nearby = Nearby { starts_with: zeros.clone(), tiles: zeros, ..Nearby::default() };
        Self { nearby: [nearby.clone(), nearby], ..Self::default() }
    }

    pub fn take(&mut self, plan: &Plan, map: &Map, board: &Board, starts: &PlacedStarts) {
        if starts.starts.is_empty() && self.civilizations + self.city_states == 0 {
            return;
        }
        *self = Self::new(plan);
        self.change = starts.change;
        self.city_states = starts.of(Player::CityState).count() as u32;
        for start in starts.of(Player::Civilization) {
            self.civilizations += 1;
            self.fresh += u32::from(is_fresh(map, start.tile));
            self.by_the_sea += u32::from(touches_sea(map, start.tile));
            self.fallbacks += u32::from(start.is_fallback);
            for (nearby, radius) in self.nearby.iter_mut().zip(RADII) {
                let resources = resources_near(&map.grid, board, start.tile, radius);
                let mut kinds: ResourceSet = 0;
                for &resource in &resources {
                    nearby.tiles[resource] += 1;
                    kinds |= 1 << resource;
                }
                for resource in members(kinds) {
                    nearby.starts_with[resource] += 1;
                }
                nearby.kinds.push(kinds);
                for (counts, holding) in nearby.holdings.iter_mut().zip(Holding::ALL) {
                    counts.push(holding.count(plan, &resources, kinds));
                }
            }
        }
    }
}
