//! Start positions, which the game chooses after all the resources.
//!
//! Tiles are scored by `fertility`, the land is cut into `regions`, each player gets a `tile` of
//! one, and `adjust` changes a few resources round it. Start biases only decide who gets which of
//! these tiles, and are not modelled.

mod adjust;
mod fertility;
mod regions;
mod start;
mod surroundings;
mod tile;

pub use start::{PlacedStarts, Start, StartOptions};
pub use surroundings::{is_fresh, resources_near, touches_sea};
use tile::TileChooser;

use super::map::{AuthorsStart, Map};
use super::place::{Board, Plan};
use super::vocabulary::Player;
use crate::random::Stream;

/// Takes the author's starts, chooses tiles for the other players, and adjusts the resources.
/// A player for whom no land is left gets no start.
pub fn place(
    options: &StartOptions,
    plan: &Plan,
    map: &Map,
    authors: &[AuthorsStart],
    board: &mut Board,
    stream: &mut Stream,
) -> PlacedStarts {
    let given =
        |start: &AuthorsStart| Start { tile: start.tile, player: start.player, is_fallback: false };
    let mut starts: Vec<Start> = authors.iter().map(given).collect();
    if options.civilizations + options.city_states > 0 {
        choose(options, plan, map, board, &mut starts, stream);
    }
    let change = if options.adjusts_resources {
        adjust::resources(plan, map, &starts, board, stream)
    } else {
        [0; 3]
    };
    PlacedStarts { starts, change }
}

fn choose(
    options: &StartOptions,
    plan: &Plan,
    map: &Map,
    board: &Board,
    starts: &mut Vec<Start>,
    stream: &mut Stream,
) {
    let limits = options.limits;
    let fertility = fertility::of_tiles(plan, map, board);
    let (fertile, mut poorer): (Vec<_>, Vec<_>) = regions::groups(map, &fertility)
        .into_iter()
        .partition(|group| group.fertility >= limits.civilization_fertility);
    let mut chooser = TileChooser::new(options, plan, map, board, starts);

    let mut regions = regions::share_out(fertile, options.civilizations);
    for region in regions.iter().take(options.civilizations).rev() {
        starts.extend(chooser.choose(Player::Civilization, region, stream));
    }

    poorer.retain(|group| group.fertility >= limits.city_state_fertility);
    regions.append(&mut poorer);
    for region in regions::share_out(regions, options.city_states).iter().take(options.city_states)
    {
        starts.extend(chooser.choose(Player::CityState, region, stream));
    }
}
