//! Where each resource may go, worked out once for a terrain.

use super::plan::{Plan, Realm, ResourceSet, members};
use crate::civ6::map::{Band, Census, Map, Plot, TileId};
use crate::civ6::vocabulary::{Class, Relief, Terrain};

/// What the counts need to know of a tile, kept small so that the whole map's stay in the cache.
#[derive(Clone, Copy)]
pub struct Traits {
    /// Bits, from the lowest: at sea, in the western half, on tundra, on hills.
    pub place: u8,
    /// One past the last for none.
    pub continent: u8,
    /// On a continent, and fit for some strategic resource.
    pub suits_strategic: bool,
    /// By realm.
    pub suits_bonus: [bool; 2],
}

#[derive(Clone, Default)]
pub struct Sites {
    pub census: Census,
    /// By tile: the resources it could take while empty.
    pub eligible: Vec<ResourceSet>,
    resources: usize,
    /// Luxuries and strategics by continent and resource, in id order.
    on_continent: Vec<Vec<TileId>>,
    /// Bonus resources.
    anywhere: Vec<Vec<TileId>>,
    /// Sea luxuries and strategics by resource and band, in column order.
    in_band: Vec<[Vec<TileId>; 2]>,
    /// By realm: tiles that some bonus resource could take.
    pub bonus_tiles: [u32; 2],
    pub traits: Vec<Traits>,
    pub strategic_tiles: u32,
}

fn eligible(plan: &Plan, plot: &Plot) -> ResourceSet {
    let unless = |holds: bool, allowed: ResourceSet| if holds { allowed } else { ResourceSet::MAX };
    let by_ground = plot.feature.map_or(plan.by_terrain[plot.terrain as usize], |feature| {
        plan.by_feature[feature as usize]
    });
    by_ground
        & unless(plot.is_lake, plan.in_lakes)
        & unless(!plot.touches_land, plan.away_from_land)
        & unless(plot.near_torres, 0)
}

impl Sites {
    /// Reuses the memory of the last terrain.
    pub fn survey(&mut self, plan: &Plan, map: &Map) {
        self.census.take(map);
        self.resources = plan.resources.len();
        self.on_continent.resize_with(map.continents.len() * self.resources, Vec::new);
        self.anywhere.resize_with(self.resources, Vec::new);
        self.in_band.resize_with(self.resources, Default::default);
        self.on_continent
            .iter_mut()
            .chain(&mut self.anywhere)
            .chain(self.in_band.as_flattened_mut())
            .for_each(Vec::clear);
        self.eligible.clear();
        self.eligible.extend(map.plots.iter().map(|plot| eligible(plan, plot)));

        let (strategics, bonuses) = (
            plan.of_class(Class::Strategic),
            Realm::BOTH.map(|realm| plan.phase(Class::Bonus, realm)),
        );
        let is_west = (0..map.grid.width).map(|x| 2 * x < map.grid.width).cycle();
        self.traits.clear();
        self.traits.extend(map.plots.iter().zip(&self.eligible).zip(is_west).map(
            |((plot, set), is_west)| {
                let place = [
                    !plot.is_land(),
                    is_west,
                    plot.terrain.flattened() == Terrain::Tundra,
                    plot.terrain.relief() == Relief::Hills,
                ];
                Traits {
                    place: place
                        .into_iter()
                        .rev()
                        .fold(0, |bits, holds| bits << 1 | u8::from(holds)),
                    continent: plot.continent.unwrap_or(map.continents.len() as u8),
                    suits_strategic: plot.continent.is_some() & (set & strategics != 0),
                    suits_bonus: bonuses.map(|kinds| set & kinds != 0),
                }
            },
        ));
        let count = |suits: &dyn Fn(&Traits) -> bool| {
            self.traits[..map.grid.tiles()].iter().filter(|traits| suits(traits)).count() as u32
        };
        self.bonus_tiles =
            [count(&|traits| traits.suits_bonus[0]), count(&|traits| traits.suits_bonus[1])];
        self.strategic_tiles = count(&|traits| traits.suits_strategic);
        self.list_picks(plan, map);
        self.list_sweeps(plan, map);
    }

    fn list_picks(&mut self, plan: &Plan, map: &Map) {
        let (luxuries, strategics, bonuses) = (
            plan.phase(Class::Luxury, Realm::Land),
            plan.phase(Class::Strategic, Realm::Land),
            plan.of_class(Class::Bonus),
        );
        for (tile, (plot, &set)) in (0..).zip(map.tiles().iter().zip(&self.eligible)) {
            members(set & bonuses).for_each(|resource| self.anywhere[resource].push(tile));
            if let Some(continent) = plot.continent {
                let kinds = if plot.near_ice && plan.constants.land_luxuries_avoid_ice {
                    strategics
                } else {
                    luxuries | strategics
                };
                let lists = &mut self.on_continent[usize::from(continent) * self.resources..];
                members(set & kinds).for_each(|resource| lists[resource].push(tile));
            }
        }
    }

    fn list_sweeps(&mut self, plan: &Plan, map: &Map) {
        let (grid, kinds) = (
            &map.grid,
            plan.phase(Class::Luxury, Realm::Sea) | plan.phase(Class::Strategic, Realm::Sea),
        );
        for (x, y) in (0..grid.width).flat_map(|x| (0..grid.height).map(move |y| (x, y))) {
            let tile = y * grid.width + x;
            let (plot, set) = (&map.plots[tile], self.eligible[tile] & kinds);
            if (set != 0) & !plot.is_land() & !plot.near_ice
                && let Some(band) = grid.band(y)
            {
                members(set).for_each(|resource| {
                    self.in_band[resource][band as usize].push(tile as TileId)
                });
            }
        }
    }

    pub fn on_continent(&self, continent: usize, resource: usize) -> &[TileId] {
        &self.on_continent[continent * self.resources + resource]
    }

    pub fn anywhere(&self, resource: usize) -> &[TileId] {
        &self.anywhere[resource]
    }

    pub fn in_band(&self, resource: usize, band: Band) -> &[TileId] {
        &self.in_band[resource][band as usize]
    }
}
