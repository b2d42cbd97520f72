//! The choice of one tile in a region: the best that passes every test.

use rand::Rng;

use super::regions::{Region, Span, Spot};
use super::start::{Start, StartOptions};
use super::surroundings::{is_fresh, neighbours, patch};
use crate::civ6::map::{Map, Plot};
use crate::civ6::place::{Board, Plan};
use crate::civ6::vocabulary::{Class, Climate, Feature, Player, Starts};
use crate::random::Stream;

/// Civilizations start more than this many tiles from each other, and so do city-states.
const CIVILIZATIONS_APART: usize = 10;
const CITY_STATES_APART: usize = 5;
/// No city can be founded within this many tiles of another.
const CITIES_APART: usize = 3;
/// So many lines next to a cut score nothing.
const MARGIN: i32 = 4;

/// Something that the script asks of a start's tile.
#[derive(Clone, Copy)]
enum Test {
    CanBeSettled,
    RoomForACity,
    FarFromOtherStarts,
    LuxuryNearby,
    HasWater,
    GoodSurroundings,
    NoWonderNearby,
    NothingValuableOnIt,
}

/// In the script's order, which decides the fallback.
const FOR_CIVILIZATIONS: &[Test] = &[
    Test::CanBeSettled,
    Test::FarFromOtherStarts,
    Test::LuxuryNearby,
    Test::HasWater,
    Test::GoodSurroundings,
    Test::NoWonderNearby,
    Test::NothingValuableOnIt,
];
/// An approximation: the script's tests for city-states are known only to be looser.
const FOR_CITY_STATES: &[Test] =
    &[Test::CanBeSettled, Test::RoomForACity, Test::FarFromOtherStarts, Test::NothingValuableOnIt];

/// Chooses one start after another, and keeps them apart.
pub struct TileChooser<'a> {
    plan: &'a Plan,
    map: &'a Map,
    board: &'a Board,
    city_state_distance: usize,
    /// On a crowded map the script gives up asking for a luxury.
    needs_luxury: bool,
    /// Planes of the tiles that hold a start, and of those too near one for any city and for
    /// each kind of player.
    is_taken: Vec<bool>,
    bars_cities: Vec<bool>,
    bars_civilizations: Vec<bool>,
    bars_city_states: Vec<bool>,
}

impl<'a> TileChooser<'a> {
    pub fn new(
        options: &StartOptions,
        plan: &'a Plan,
        map: &'a Map,
        board: &'a Board,
        earlier: &[Start],
    ) -> Self {
        let size = plan.options.size;
        let crowd = (5 * size.civilizations()).div_ceil(4) + size.city_states();
        let mut chooser = Self {
            plan,
            map,
            board,
            city_state_distance: options.limits.city_state_distance,
            needs_luxury: options.civilizations + options.city_states + earlier.len() < crowd,
            is_taken: map.grid.plane(false),
            bars_cities: map.grid.plane(false),
            bars_civilizations: map.grid.plane(false),
            bars_city_states: map.grid.plane(false),
        };
        for start in earlier {
            chooser.keep_away_from(start);
        }
        chooser
    }

    fn keep_away_from(&mut self, start: &Start) {
        let (civilizations, city_states) = match start.player {
            Player::Civilization => (CIVILIZATIONS_APART, self.city_state_distance),
            Player::CityState => (self.city_state_distance, CITY_STATES_APART),
        };
        self.is_taken[start.tile] = true;
        self.map.grid.mark_disc(&mut self.bars_cities, start.tile, CITIES_APART);
        self.map.grid.mark_disc(&mut self.bars_civilizations, start.tile, civilizations);
        self.map.grid.mark_disc(&mut self.bars_city_states, start.tile, city_states);
    }

    /// The best of the tiles that get furthest down the list of tests, with ties broken at random.
    /// `None` if no tile of the region can be settled.
    pub fn choose(
        &mut self,
        player: Player,
        region: &Region,
        stream: &mut Stream,
    ) -> Option<Start> {
        let tests = match player {
            Player::Civilization => FOR_CIVILIZATIONS,
            Player::CityState => FOR_CITY_STATES,
        };
        let mut best = None;
        let mut most_passed = 1;
        let mut best_rank = 0;
        for spot in &region.spots {
            let score = match player {
                Player::Civilization => score(spot, region),
                Player::CityState => spot.fertility.into(),
            };
            let rank = (score as u64) << 48 | stream.next_u64() >> 16;
            if most_passed == tests.len() && rank < best_rank {
                continue;
            }
            let tile = self.map.grid.at(spot.x as isize, spot.y as isize);
            let passed = tests.iter().take_while(|&&test| self.passes(test, player, tile)).count();
            if (passed, rank) >= (most_passed, best_rank) {
                best = Some(tile);
                most_passed = passed;
                best_rank = rank;
            }
        }
        let start = Start { tile: best?, player, is_fallback: most_passed < tests.len() };
        self.keep_away_from(&start);
        Some(start)
    }

    fn passes(&self, test: Test, player: Player, tile: usize) -> bool {
        let Map { grid, plots, .. } = self.map;
        let class_at = |tile: usize| {
            self.board.resource_at(grid.cell(tile)).map(|resource| self.plan.class(resource))
        };
        let is_wonder = |tile: usize| plots[tile].feature.is_some_and(Feature::is_wonder);
        match test {
            Test::CanBeSettled => {
                !is_impassable(&plots[tile]) && !is_wonder(tile) && !self.is_taken[tile]
            }
            Test::RoomForACity => !self.bars_cities[tile],
            Test::FarFromOtherStarts => match player {
                Player::Civilization => !self.bars_civilizations[tile],
                Player::CityState => !self.bars_city_states[tile],
            },
            Test::LuxuryNearby => {
                !self.needs_luxury
                    || patch(grid, tile, 2).any(|other| class_at(other) == Some(Class::Luxury))
            }
            Test::HasWater => {
                let is_open_water =
                    |other: usize| !plots[other].is_land() && !is_impassable(&plots[other]);
                is_fresh(self.map, tile) || neighbours(grid, tile).any(is_open_water)
            }
            Test::GoodSurroundings => self.has_good_surroundings(tile),
            Test::NoWonderNearby => {
                self.plan.options.starts == Starts::Legendary
                    || !patch(grid, tile, 2).any(is_wonder)
            }
            Test::NothingValuableOnIt => {
                matches!(class_at(tile), None | Some(Class::Bonus))
                    && plots[tile].feature != Some(Feature::Oasis)
            }
        }
    }

    /// Away from the poles, and with little beside it that cannot be worked.
    fn has_good_surroundings(&self, tile: usize) -> bool {
        let Map { grid, plots, .. } = self.map;
        let polar_rows = (15 * grid.height).div_ceil(100);
        let y = grid.position(tile).1;
        let stricter = usize::from(self.plan.options.starts == Starts::Balanced);
        // The tile itself is passable land, so it can only add to the desert and the snow.
        let near = neighbours(grid, tile).chain([tile]).map(|other| &plots[other]);
        let at_most = |limit: usize, counts: &dyn Fn(&Plot) -> bool| {
            near.clone().filter(|plot| counts(plot)).count() <= limit - stricter
        };
        let is = |climate: Climate, plot: &Plot| {
            plot.terrain.climate() == Some(climate) && !plot.is_mountain()
        };
        y > polar_rows
            && y + polar_rows <= grid.height
            && at_most(1, &is_impassable)
            && at_most(2, &|plot| !plot.is_land())
            && at_most(2, &|plot| is(Climate::Desert, plot))
            && at_most(1, &|plot| is(Climate::Snow, plot))
    }
}

fn is_impassable(plot: &Plot) -> bool {
    plot.is_mountain() || plot.feature == Some(Feature::Ice)
}

/// A tile's fertility, less up to 10% towards the sides of its region and 10% towards the top and
/// bottom; and nothing near a cut.
fn score(spot: &Spot, region: &Region) -> i32 {
    let y = i32::from(spot.y);
    let is_near_cut = |span: Span| {
        (span.low_is_cut && y - MARGIN < span.low) || (span.high_is_cut && y + MARGIN > span.high)
    };
    // By a slip, the game compares the tile's row with the box's columns too.
    if is_near_cut(region.rows) || is_near_cut(region.columns) {
        return 0;
    }
    let percent_off = |line: i32, span: Span| {
        10 * (2 * line - span.low - span.high).abs() / (span.high - span.low).max(1)
    };
    let percent = 100 - percent_off(spot.x.into(), region.columns) - percent_off(y, region.rows);
    i32::from(spot.fertility) * percent / 100
}
