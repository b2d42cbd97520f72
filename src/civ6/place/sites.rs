//! Where each resource may go, worked out once for a terrain.

use super::board::Cell;
use super::plan::{Plan, ResourceSet, members};
use crate::civ6::map::{Band, Census, Map, Plot};
use crate::civ6::vocabulary::{Class, Realm, Terrain};
use crate::input::Word;

/// The tiles that each phase chooses among, and the sizes that its quotas come from.
#[derive(Clone, Default)]
pub struct Sites {
    pub census: Census,
    /// The resources that some tile could take.
    pub possible: ResourceSet,
    resources: usize,
    /// Luxuries and strategics, by continent and then by resource.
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
    grounds: Grounds,
    /// The cells of each continent, or of none, sorted by their ground.
    by_ground: Vec<Vec<Vec<Cell>>>,
}

/// What placement can tell apart about a tile, besides its continent and its row.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Ground {
    eligible: ResourceSet,
    near_ice: bool,
    /// Some sea luxury or strategic may be swept onto it.
    is_swept: bool,
    /// By realm.
    suits_bonus: [bool; 2],
    suits_strategic: bool,
}

/// The kinds of ground met on this map. It has a few dozen, so eligibility is worked out that often.
#[derive(Clone, Default)]
struct Grounds {
    list: Vec<Ground>,
    /// Their places in the list, by all the facts of a plot that could matter.
    by_facts: Vec<Option<u16>>,
}

impl Grounds {
    #[inline]
    fn index_of(&mut self, plan: &Plan, plot: &Plot) -> usize {
        let mut facts = plot
            .feature
            .map_or(plot.terrain as usize, |feature| Terrain::ALL.len() + feature as usize);
        for flag in [
            plot.is_land(),
            plot.is_river,
            plot.is_lake,
            plot.touches_land,
            plot.near_ice,
            plot.near_torres,
        ] {
            facts = 2 * facts + usize::from(flag);
        }
        match self.by_facts.get(facts) {
            Some(&Some(index)) => index.into(),
            _ => self.add(plan, plot, facts),
        }
    }

    #[cold]
    fn add(&mut self, plan: &Plan, plot: &Plot, facts: usize) -> usize {
        let eligible = plan.eligible(plot);
        let ground = Ground {
            eligible,
            near_ice: plot.near_ice,
            is_swept: !plot.is_land() && !plot.near_ice && eligible & swept_kinds(plan) != 0,
            suits_bonus: Realm::BOTH.map(|realm| eligible & plan.phase(Class::Bonus, realm) != 0),
            suits_strategic: eligible & plan.of_class(Class::Strategic) != 0,
        };
        let index = self.list.iter().position(|known| *known == ground).unwrap_or_else(|| {
            self.list.push(ground);
            self.list.len() - 1
        });
        self.by_facts.resize(self.by_facts.len().max(facts + 1), None);
        self.by_facts[facts] = Some(index as u16);
        index
    }
}

fn swept_kinds(plan: &Plan) -> ResourceSet {
    plan.phase(Class::Luxury, Realm::Sea) | plan.phase(Class::Strategic, Realm::Sea)
}

impl Sites {
    /// Reuses the memory of the last terrain, and nothing else of it.
    pub fn survey(&mut self, plan: &Plan, map: &Map) {
        self.clear(plan, map);
        self.census = Census::take(map);
        let mut swept = self.sort_by_ground(plan, map);
        self.list_picks(plan);
        // They are in row order, which a stable sort keeps within each column.
        swept.sort_by_key(|water| water.x);
        for SweptTile { cell, band, ground, .. } in swept {
            for resource in
                members(self.grounds.list[usize::from(ground)].eligible & swept_kinds(plan))
            {
                self.in_band[resource][band as usize].push(cell);
            }
        }
    }

    fn clear(&mut self, plan: &Plan, map: &Map) {
        self.resources = plan.resources.len();
        self.possible = 0;
        self.bonus_tiles = [0; 2];
        self.grounds.list.clear();
        self.grounds.by_facts.fill(None);
        let continents = self.by_ground.len().max(map.continents.len() + 1);
        self.by_ground.resize_with(continents, Vec::new);
        self.on_continent.resize_with(continents * self.resources, Vec::new);
        self.anywhere.resize_with(self.resources, Vec::new);
        self.in_band.resize_with(self.resources, Default::default);
        let lists = self.on_continent.iter_mut().chain(&mut self.anywhere);
        for list in
            lists.chain(self.in_band.as_flattened_mut()).chain(self.by_ground.iter_mut().flatten())
        {
            list.clear();
        }
        let cells = map.grid.padded().cells();
        for plane in self.suits_bonus.iter_mut().chain([&mut self.suits_strategic]) {
            plane.clear();
            plane.resize(cells, false);
        }
    }

    /// Also returns the tiles that a sweep visits.
    fn sort_by_ground(&mut self, plan: &Plan, map: &Map) -> Vec<SweptTile> {
        let layout = map.grid.padded();
        let mut swept = Vec::with_capacity(self.census.ice_free_coast as usize);
        for y in 0..map.grid.height {
            let band = map.grid.band(y);
            for ((x, cell), plot) in (0..).zip(layout.row(y)).zip(&map.plots[map.grid.row(y)]) {
                if !plan.suits_any(plot) {
                    continue;
                }
                let index = self.grounds.index_of(plan, plot);
                let ground = &self.grounds.list[index];
                let lists =
                    &mut self.by_ground[plot.continent.map_or(map.continents.len(), usize::from)];
                if lists.len() <= index {
                    lists.resize_with(index + 1, Vec::new);
                }
                lists[index].push(cell as Cell);
                self.suits_strategic[cell] = ground.suits_strategic & plot.continent.is_some();
                self.suits_bonus[0][cell] = ground.suits_bonus[0];
                self.suits_bonus[1][cell] = ground.suits_bonus[1];
                if let Some(band) = band.filter(|_| ground.is_swept) {
                    swept.push(SweptTile { x, cell: cell as Cell, band, ground: index as u16 });
                }
            }
        }
        swept
    }

    fn list_picks(&mut self, plan: &Plan) {
        let luxuries = plan.phase(Class::Luxury, Realm::Land);
        let strategics = plan.phase(Class::Strategic, Realm::Land);
        for (continent, lists) in self.by_ground.iter().enumerate() {
            for (ground, cells) in
                self.grounds.list.iter().zip(lists).filter(|(_, cells)| !cells.is_empty())
            {
                self.possible |= ground.eligible;
                for realm in (0..2).filter(|&realm| ground.suits_bonus[realm]) {
                    self.bonus_tiles[realm] += cells.len() as u32;
                }
                for resource in members(ground.eligible & plan.of_class(Class::Bonus)) {
                    self.anywhere[resource].extend_from_slice(cells);
                }
                if continent < self.census.continents.len() {
                    let is_too_icy = ground.near_ice && plan.constants.land_luxuries_avoid_ice;
                    let kinds = if is_too_icy { strategics } else { luxuries | strategics };
                    for resource in members(ground.eligible & kinds) {
                        self.on_continent[continent * self.resources + resource]
                            .extend_from_slice(cells);
                    }
                }
            }
        }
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

/// Open water in one of the bands.
struct SweptTile {
    x: u16,
    cell: Cell,
    band: Band,
    ground: u16,
}
