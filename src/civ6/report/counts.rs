//! Counts taken on a finished map.

use crate::civ6::map::Map;
use crate::civ6::place::{Board, Placement, Plan, ResourceSet, Sites, members};
use crate::civ6::vocabulary::Class;
use crate::input::Word;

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

/// Counts for one resource.
#[derive(Clone, Copy, Default)]
pub struct Kind {
    /// On land tiles, then on sea tiles.
    pub tiles: [u32; 2],
    pub on_tundra: u32,
    pub on_hills: u32,
}

/// What one deposit adds to its kind, by the `place` of its tile. Looking the four up together
/// makes the sum a single vector addition.
const BY_PLACE: [Kind; 16] = {
    let (mut table, mut place) = ([Kind { tiles: [0; 2], on_tundra: 0, on_hills: 0 }; 16], 0);
    while place < 16 {
        table[place as usize] = Kind {
            tiles: [!place & 1, place & 1],
            on_tundra: place >> 2 & 1,
            on_hills: place >> 3,
        };
        place += 1;
    }
    table
};

#[derive(Default)]
pub struct Counts {
    /// By class, then land or sea.
    pub groups: [[Group; 2]; 3],
    pub kinds: Vec<Kind>,
    /// By continent, then by resource. The last row is for tiles on no continent.
    by_continent: Vec<u32>,
    /// Tiles open to a strategic, and those that hold one: with no luxury beside them, then one.
    pub strategic_sites: [u32; 2],
    pub strategic_hits: [u32; 2],
}

impl Counts {
    pub fn count(&mut self, plan: &Plan, map: &Map, sites: &Sites, placement: &Placement) {
        let (board, resources) = (&placement.board, plan.resources.len());
        self.groups = Default::default();
        self.kinds.clear();
        self.kinds.resize(resources, Kind::default());
        self.by_continent.clear();
        self.by_continent.resize((map.continents.len() + 1) * resources, 0);
        let (kinds, by_continent) = (&mut self.kinds[..], &mut self.by_continent[..]);
        for (&class, groups) in Class::ALL.iter().zip(&mut self.groups) {
            // Deposits by six bits: at sea, in the west, beside a twin, beside a strategic, and 0 to 3 luxuries.
            let mut by_setting = [0; 64];
            for run in board.of_class(class).chunk_by(|a, b| a.resource == b.resource) {
                let resource = usize::from(run[0].resource);
                let mut kind = kinds[resource];
                for tile in run.iter().map(|deposit| deposit.tile as usize) {
                    let (traits, cell) = (sites.traits[tile], board.cells[tile]);
                    let setting = u32::from(traits.place & 3)
                        | cell.twins().min(1) << 2
                        | cell.strategics().min(1) << 3
                        | cell.luxuries().min(3) << 4;
                    by_setting[setting as usize] += 1;
                    let more = BY_PLACE[usize::from(traits.place & 15)];
                    kind = Kind {
                        tiles: [kind.tiles[0] + more.tiles[0], kind.tiles[1] + more.tiles[1]],
                        on_tundra: kind.on_tundra + more.on_tundra,
                        on_hills: kind.on_hills + more.on_hills,
                    };
                    by_continent[usize::from(traits.continent) * resources + resource] += 1;
                }
                kinds[resource] = kind;
            }
            for (setting, tiles) in (0_u32..).zip(by_setting) {
                let group = &mut groups[setting as usize & 1];
                group.tiles += tiles;
                group.in_west += tiles * (setting >> 1 & 1);
                group.beside_own_kind += tiles * (setting >> 2 & 1);
                group.beside_strategic += tiles * (setting >> 3 & 1);
                group.beside_luxury += tiles * u32::from(setting >> 4 >= 1);
                group.beside_two_luxuries += tiles * u32::from(setting >> 4 >= 2);
            }
        }
        self.count_strategic_sites(plan, map, sites, board);
    }

    /// Only tiles at or beside a luxury differ from the terrain's own count, so only those are visited.
    fn count_strategic_sites(&mut self, plan: &Plan, map: &Map, sites: &Sites, board: &Board) {
        /// A tile beside n luxuries is visited n times, and 60 divides by every n.
        const WHOLE: u32 = 60;
        const PARTS: [u32; 8] = [0, 60, 30, 20, 15, 12, 10, 0];
        let mut is_luxury = [false; 256];
        members(plan.of_class(Class::Luxury)).for_each(|resource| is_luxury[resource + 1] = true);
        let (traits, cells) = (&sites.traits[..], &board.cells[..sites.traits.len()]);
        let (mut spoiled, mut beside_one) = (0, 0);
        for tile in board.of_class(Class::Luxury).iter().map(|deposit| deposit.tile as usize) {
            spoiled += WHOLE * u32::from(traits[tile].suits_strategic);
            for neighbour in map.grid.around(tile) {
                let is_open = u32::from(
                    traits[neighbour].suits_strategic
                        & !is_luxury[usize::from(cells[neighbour].label())],
                );
                let luxuries = cells[neighbour].luxuries();
                spoiled += is_open * PARTS[luxuries as usize];
                beside_one += is_open * u32::from(luxuries == 1);
            }
        }
        self.strategic_sites = [sites.strategic_tiles - spoiled / WHOLE, beside_one];
        self.strategic_hits = [0; 2];
        for tile in board.of_class(Class::Strategic).iter().map(|deposit| deposit.tile as usize) {
            if let Some(hits) = self.strategic_hits.get_mut(cells[tile].luxuries() as usize) {
                *hits += u32::from(traits[tile].suits_strategic);
            }
        }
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
