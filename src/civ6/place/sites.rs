//! Where each resource may go, worked out once for a terrain.

use super::board::Cell;
use super::plan::{Plan, ResourceSet, members};
use crate::civ6::map::{Band, Census, Map, Plot};
use crate::civ6::vocabulary::{Class, Realm};

/// The tiles that each phase chooses among, and the sizes that its quotas come from.
#[derive(Clone, Default)]
pub struct Sites {
    pub census: Census,
    /// The resources that some tile could take.
    pub possible: ResourceSet,
    resources: usize,
    /// Luxuries and strategics, by continent and then by resource, in row order.
    on_continent: Vec<Vec<Cell>>,
    /// Bonus resources, by resource.
    anywhere: Vec<Vec<Cell>>,
    /// Sea luxuries and strategics, by resource and then by band, in column order.
    in_band: Vec<[Vec<Cell>; 2]>,
    /// By realm, then by cell: whether some bonus resource of that phase could go there.
    pub suits_bonus: [Vec<bool>; 2],
    /// By realm: how many such tiles there are.
    pub bonus_tiles: [u32; 2],
    /// By cell: whether it is on a continent and some strategic resource could go there.
    pub suits_strategic: Vec<bool>,
    /// By cell: where it comes in the game's column order, west to east and then south to north.
    pub column_ranks: Vec<u32>,
}

impl Sites {
    /// Reuses the memory of the last terrain.
    pub fn survey(&mut self, plan: &Plan, map: &Map) {
        self.clear(plan, map);
        self.census = Census::take(map);
        let layout = map.grid.padded();
        let luxuries = plan.phase(Class::Luxury, Realm::Land);
        let strategics = plan.phase(Class::Strategic, Realm::Land);
        let any_strategic = plan.of_class(Class::Strategic);
        let bonuses = Realm::BOTH.map(|realm| plan.phase(Class::Bonus, realm));
        let at_sea =
            plan.phase(Class::Luxury, Realm::Sea) | plan.phase(Class::Strategic, Realm::Sea);
        let mut swept: Vec<Vec<(Cell, Band, ResourceSet)>> = vec![Vec::new(); map.grid.width];

        for y in 0..map.grid.height {
            let band = map.grid.band(y);
            for (x, (cell, plot)) in layout.row(y).zip(&map.plots[map.grid.row(y)]).enumerate() {
                self.column_ranks[cell] = (x * map.grid.height + y) as u32;
                let set = plan.eligible(plot);
                if set == 0 {
                    continue;
                }
                self.possible |= set;
                self.suits_strategic[cell] = plot.continent.is_some() & (set & any_strategic != 0);
                for (realm, kinds) in bonuses.into_iter().enumerate() {
                    self.suits_bonus[realm][cell] = set & kinds != 0;
                    self.bonus_tiles[realm] += u32::from(set & kinds != 0);
                }
                for resource in members(set & (bonuses[0] | bonuses[1])) {
                    self.anywhere[resource].push(cell as Cell);
                }
                if let Some(continent) = plot.continent {
                    let is_too_icy = plot.near_ice && plan.constants.land_luxuries_avoid_ice;
                    let kinds = if is_too_icy { strategics } else { luxuries | strategics };
                    let lists = &mut self.on_continent[usize::from(continent) * self.resources..];
                    for resource in members(set & kinds) {
                        lists[resource].push(cell as Cell);
                    }
                }
                if let Some(band) = band.filter(|_| is_open_water(plot)) {
                    swept[x].push((cell as Cell, band, set & at_sea));
                }
            }
        }
        for (cell, band, kinds) in swept.into_iter().flatten() {
            for resource in members(kinds) {
                self.in_band[resource][band as usize].push(cell);
            }
        }
    }

    fn clear(&mut self, plan: &Plan, map: &Map) {
        self.resources = plan.resources.len();
        self.possible = 0;
        self.bonus_tiles = [0; 2];
        self.on_continent.resize_with(
            self.on_continent.len().max(map.continents.len() * self.resources),
            Vec::new,
        );
        self.anywhere.resize_with(self.resources, Vec::new);
        self.in_band.resize_with(self.resources, Default::default);
        for list in self
            .on_continent
            .iter_mut()
            .chain(&mut self.anywhere)
            .chain(self.in_band.as_flattened_mut())
        {
            list.clear();
        }
        let cells = map.grid.padded().cells();
        for plane in self.suits_bonus.iter_mut().chain([&mut self.suits_strategic]) {
            plane.clear();
            plane.resize(cells, false);
        }
        self.column_ranks.resize(cells, 0);
    }

    pub fn on_continent(&self, continent: usize, resource: usize) -> &[Cell] {
        &self.on_continent[continent * self.resources + resource]
    }

    pub fn anywhere(&self, resource: usize) -> &[Cell] {
        &self.anywhere[resource]
    }

    pub fn in_band(&self, resource: usize, band: Band) -> &[Cell] {
        &self.in_band[resource][band as usize]
    }
}

fn is_open_water(plot: &Plot) -> bool {
    !plot.is_land() && !plot.near_ice
}
