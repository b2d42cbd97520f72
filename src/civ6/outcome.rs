//! Counts taken on a finished map.

use super::map::Map;
use super::place::{Board, Deposit, Placement, Sites};
use super::plan::{Plan, ResourceSet};
use super::vocabulary::{Class, Relief, Terrain};

/// Counts for one class on land tiles, or on sea tiles.
#[derive(Clone, Copy, Default)]
pub struct Group {
    pub tiles: u32,
    pub beside_luxury: u32,
    pub beside_two_luxuries: u32,
    pub beside_strategic: u32,
    pub beside_own_kind: u32,
    pub in_west: u32,
}

#[derive(Clone, Copy, Default)]
pub struct Kind {
    /// On land tiles, then on sea tiles.
    pub tiles: [u32; 2],
    pub on_tundra: u32,
    pub on_hills: u32,
}

#[derive(Default)]
pub struct Outcome {
    /// By class, then land or sea.
    pub groups: [[Group; 2]; 3],
    pub kinds: Vec<Kind>,
    /// By continent, then by resource. The last row is for tiles on no continent.
    by_continent: Vec<u32>,
    /// Tiles open to a strategic, and those that hold one: with no luxury beside them, then one.
    pub strategic_sites: [u32; 2],
    pub strategic_hits: [u32; 2],
}

impl Outcome {
    pub fn count(&mut self, plan: &Plan, map: &Map, sites: &Sites, placement: &Placement) {
        let (grid, board, resources) = (&*map.grid, &placement.board, plan.resources.len());
        self.groups = Default::default();
        self.kinds.clear();
        self.kinds.resize(resources, Kind::default());
        self.by_continent.clear();
        self.by_continent.resize((map.continents.len() + 1) * resources, 0);
        for &deposit in &board.deposits {
            let (tile, resource) = (deposit.tile as usize, usize::from(deposit.resource));
            let (plot, cell) = (&map.plots[tile], board.cells[tile]);
            let realm = usize::from(!plot.is_land());
            let group = &mut self.groups[deposit.class as usize][realm];
            group.tiles += 1;
            group.beside_luxury += u32::from(cell.luxuries() >= 1);
            group.beside_two_luxuries += u32::from(cell.luxuries() >= 2);
            group.beside_strategic += u32::from(cell.strategics() >= 1);
            group.beside_own_kind += u32::from(board.twins(grid, deposit) >= 1);
            group.in_west += u32::from(2 * (deposit.tile % grid.width as u32) < grid.width as u32);
            let kind = &mut self.kinds[resource];
            kind.tiles[realm] += 1;
            kind.on_tundra += u32::from(plot.terrain.flattened() == Terrain::Tundra);
            kind.on_hills += u32::from(plot.terrain.relief() == Relief::Hills);
            self.by_continent[plot.continent.map_or(map.continents.len(), usize::from)
                * resources
                + resource] += 1;
        }
        self.count_strategic_sites(plan, map, sites, board);
    }

    /// Only tiles at or beside a luxury differ from the terrain's own count, so only those are visited.
    fn count_strategic_sites(&mut self, plan: &Plan, map: &Map, sites: &Sites, board: &Board) {
        /// A tile beside n luxuries is visited n times, and 60 divides by every n.
        const WHOLE: u32 = 60;
        const PARTS: [u32; 8] = [0, 60, 30, 20, 15, 12, 10, 0];
        let mut is_luxury = [false; 256];
        super::plan::members(plan.of_class(Class::Luxury))
            .for_each(|resource| is_luxury[resource] = true);
        let of = |class: Class| {
            board
                .deposits
                .iter()
                .skip_while(move |deposit| deposit.class < class)
                .take_while(move |deposit| deposit.class == class)
        };
        let (mut spoiled, mut beside_one) = (0, 0);
        for &Deposit { tile, .. } in of(Class::Luxury) {
            spoiled += WHOLE * u32::from(sites.suits_strategic[tile as usize]);
            for neighbour in map.grid.around(tile as usize) {
                let is_open = u32::from(
                    sites.suits_strategic[neighbour]
                        & !is_luxury[usize::from(board.resources[neighbour])],
                );
                let luxuries = board.cells[neighbour].luxuries();
                spoiled += is_open * PARTS[luxuries as usize];
                beside_one += is_open * u32::from(luxuries == 1);
            }
        }
        self.strategic_sites = [sites.strategic_tiles - spoiled / WHOLE, beside_one];
        let hits = |luxuries: u32| {
            of(Class::Strategic)
                .filter(|deposit| {
                    sites.suits_strategic[deposit.tile as usize]
                        & (board.cells[deposit.tile as usize].luxuries() == luxuries)
                })
                .count() as u32
        };
        self.strategic_hits = [hits(0), hits(1)];
    }

    /// By resource.
    pub fn on_continent(&self, continent: usize) -> &[u32] {
        &self.by_continent[continent * self.kinds.len()..][..self.kinds.len()]
    }

    /// The resources found on more than one continent.
    pub fn widespread(&self, continents: usize) -> ResourceSet {
        let (mut seen, mut twice): (ResourceSet, ResourceSet) = (0, 0);
        for continent in 0..continents {
            let here = self
                .on_continent(continent)
                .iter()
                .rev()
                .fold(0, |set: ResourceSet, &tiles| set << 1 | ResourceSet::from(tiles > 0));
            twice |= seen & here;
            seen |= here;
        }
        twice
    }
}
