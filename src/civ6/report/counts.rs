//! Counts taken on a finished map.
//!
//! One pass over all cells notes what lies beside each. Every resource then adds 1 to a count for
//! its class and setting, and 1 to a count for its kind and region; the rest follows from those.

use super::start_counts::StartCounts;
use crate::civ6::map::Map;
use crate::civ6::place::{Board, Plan, ResourceSet, Sites, class_weight, members};
use crate::civ6::starts::PlacedStarts;
use crate::civ6::vocabulary::{Class, Realm, Terrain};
use crate::input::Word;

/// The bits of a cell's *setting*. The lowest two count the luxuries beside it, up to 2.
const LUXURIES: u8 = 3;
const BESIDE_STRATEGIC: u8 = 4;
const BESIDE_OWN_KIND: u8 = 8;
const IN_WEST: u8 = 16;
const AT_SEA: u8 = 32;
/// It is on a continent, would suit a strategic if it were empty, and holds no luxury.
const OPEN_TO_STRATEGIC: u8 = 64;
/// No tile has this setting, so it serves for a resource that was removed.
const REMOVED: u8 = LUXURIES;

/// Counts of tiles for one class on land, or at sea.
#[derive(Clone, Copy, Default)]
pub struct ClassCounts {
    pub tiles: u32,
    pub beside_luxury: u32,
    pub beside_two_luxuries: u32,
    pub beside_strategic: u32,
    pub beside_own_kind: u32,
    pub in_west: u32,
}

impl ClassCounts {
    /// From the tiles in each setting of one realm.
    fn new(by_setting: &[u32]) -> Self {
        let mut counts = Self::default();
        for (setting, &[none, one, two, _]) in (0..).step_by(4).zip(by_setting.as_chunks::<4>().0) {
            let tiles = none + one + two;
            let tiles_if = |bit: u8| if setting & bit != 0 { tiles } else { 0 };
            counts.tiles += tiles;
            counts.beside_luxury += one + two;
            counts.beside_two_luxuries += two;
            counts.beside_strategic += tiles_if(BESIDE_STRATEGIC);
            counts.beside_own_kind += tiles_if(BESIDE_OWN_KIND);
            counts.in_west += tiles_if(IN_WEST);
        }
        counts
    }
}

/// Everything that the rows count on one map.
#[derive(Default)]
pub struct Counts {
    /// By class, then by realm.
    pub classes: [[ClassCounts; 2]; 3],
    /// By realm, then by resource.
    pub in_realm: [Vec<u32>; 2],
    /// By resource.
    pub tiles: Vec<u32>,
    /// By continent, then by resource.
    on_continent: Vec<u32>,
    /// By *region*, then by resource. The regions are the land and the water of each continent,
    /// then of none, and last the place where removed resources go.
    by_region: Vec<u32>,
    /// Tiles open to a strategic, and those that hold one: with no luxury beside them, then one.
    pub strategic_sites: [u32; 2],
    pub strategic_hits: [u32; 2],
    pub starts: StartCounts,
    /// By cell: the bits of its setting that the terrain decides; its whole setting; and where its
    /// region begins in `by_region`.
    places: Vec<u8>,
    settings: Vec<u8>,
    region_starts: Vec<u32>,
    /// By cell, with ocean where there is no tile.
    terrains: Vec<Terrain>,
}

impl Counts {
    /// Those of a map with so many continents and nothing on it.
    pub fn new(plan: &Plan, continents: usize) -> Self {
        let zeros = vec![0; plan.resources.len()];
        Self {
            in_realm: [zeros.clone(), zeros.clone()],
            on_continent: zeros.repeat(continents),
            tiles: zeros,
            starts: StartCounts::new(plan),
            ..Self::default()
        }
    }

    /// Notes what the counts need of a terrain. It must come before [`Self::take`].
    pub fn survey(&mut self, map: &Map, sites: &Sites) {
        let layout = map.grid.padded();
        let resources = self.tiles.len();
        let continents = map.continents.len();
        let removed = 2 * (continents + 1);
        self.on_continent.resize(continents * resources, 0);
        self.by_region.resize((removed + 1) * resources, 0);
        self.places.resize(layout.cells(), 0);
        self.settings.resize(layout.cells(), REMOVED);
        self.region_starts.resize(layout.cells(), 0);
        self.region_starts[layout.spare_cell()] = (removed * resources) as u32;
        self.terrains.resize(layout.cells(), Terrain::Ocean);
        for y in 0..map.grid.height {
            for (terrain, plot) in
                self.terrains[layout.row(y)].iter_mut().zip(&map.plots[map.grid.row(y)])
            {
                *terrain = plot.terrain;
            }
            let cells =
                self.places[layout.row(y)].iter_mut().zip(&mut self.region_starts[layout.row(y)]);
            for (x, ((place, region_start), plot)) in
                cells.zip(&map.plots[map.grid.row(y)]).enumerate()
            {
                let is_water = !plot.is_land();
                let region =
                    2 * plot.continent.map_or(continents, usize::from) + usize::from(is_water);
                *place = bit_if(is_water, AT_SEA) | bit_if(2 * x < map.grid.width, IN_WEST);
                *region_start = (region * resources) as u32;
            }
        }
        for (place, &suits) in self.places.iter_mut().zip(&sites.suits_strategic) {
            *place |= bit_if(suits, OPEN_TO_STRATEGIC);
        }
    }

    pub fn take(&mut self, plan: &Plan, map: &Map, board: &Board, starts: &PlacedStarts) {
        self.note_settings(board);
        self.count_deposits(plan, board);
        self.add_up_regions();
        self.count_strategic_sites();
        self.starts.take(plan, map, board, starts);
    }

    fn note_settings(&mut self, board: &Board) {
        let layout = board.layout;
        let inner = layout.stride()..layout.cells() - layout.stride();
        let settings = &mut self.settings[inner.clone()];
        let length = settings.len();
        let labels = &board.labels[inner.clone()];
        let weights = &board.class_weights[inner.clone()];
        let places = &self.places[inner];
        let labels_beside = layout.shifted(&board.labels, length);
        let weights_beside = layout.shifted(&board.class_weights, length);
        let luxury = class_weight(Class::Luxury);
        let strategic = class_weight(Class::Strategic);
        for cell in 0..length {
            let mut has_twin = false;
            let mut weight = 0_u8;
            for side in 0..6 {
                has_twin |= labels_beside[side][cell] == labels[cell];
                weight = weight.wrapping_add(weights_beside[side][cell]);
            }
            settings[cell] = places[cell] & !bit_if(weights[cell] == luxury, OPEN_TO_STRATEGIC)
                | (weight % strategic).min(2)
                | (weight & !(strategic - 1)).min(BESIDE_STRATEGIC)
                | bit_if(has_twin, BESIDE_OWN_KIND);
        }
    }

    fn count_deposits(&mut self, plan: &Plan, board: &Board) {
        let settings = &self.settings[..];
        let region_starts = &self.region_starts[..settings.len()];
        let mut by_setting = [[0; 256]; Class::ALL.len()];
        self.by_region.fill(0);
        for (resource, cells) in board.batches() {
            let class = plan.class(resource);
            let by_setting = &mut by_setting[class as usize];
            let by_region = &mut self.by_region[resource..];
            for cell in cells.iter().map(|&cell| cell as usize) {
                by_setting[usize::from(settings[cell])] += 1;
                by_region[region_starts[cell] as usize] += 1;
            }
        }
        for (counts, by_setting) in self.classes.iter_mut().zip(&by_setting) {
            let (closed, open) = by_setting.split_at(OPEN_TO_STRATEGIC.into());
            let either: [u32; OPEN_TO_STRATEGIC as usize] =
                std::array::from_fn(|setting| closed[setting] + open[setting]);
            let (on_land, at_sea) = either.split_at(AT_SEA.into());
            *counts = [ClassCounts::new(on_land), ClassCounts::new(at_sea)];
        }
        let open = &by_setting[Class::Strategic as usize][OPEN_TO_STRATEGIC.into()..]
            [..OPEN_TO_STRATEGIC.into()];
        self.strategic_hits = [0, 1]
            .map(|luxuries| open.as_chunks::<4>().0.iter().map(|tiles| tiles[luxuries]).sum());
    }

    fn add_up_regions(&mut self) {
        let resources = self.tiles.len().max(1);
        let mut continents = self.on_continent.chunks_exact_mut(resources);
        let [on_land, at_sea] = &mut self.in_realm;
        on_land.fill(0);
        at_sea.fill(0);
        for regions in self.by_region.chunks_exact(2 * resources) {
            let (land, water) = regions.split_at(resources);
            add(on_land, land);
            add(at_sea, water);
            if let Some(continent) = continents.next() {
                continent.copy_from_slice(land);
                add(continent, water);
            }
        }
        self.tiles.copy_from_slice(on_land);
        add(&mut self.tiles, at_sea);
    }

    fn count_strategic_sites(&mut self) {
        /// So few that a byte can count them, and sums of bytes take the fewest instructions.
        const CELLS: usize = 224;
        self.strategic_sites = [0; 2];
        for settings in self.settings.chunks(CELLS) {
            let mut beside_none = 0_u8;
            let mut beside_one = 0_u8;
            for setting in settings.iter().map(|setting| setting & (OPEN_TO_STRATEGIC | LUXURIES)) {
                beside_none = beside_none.wrapping_add((setting == OPEN_TO_STRATEGIC).into());
                beside_one = beside_one.wrapping_add((setting == OPEN_TO_STRATEGIC | 1).into());
            }
            self.strategic_sites[0] += u32::from(beside_none);
            self.strategic_sites[1] += u32::from(beside_one);
        }
    }

    /// Each resource's tiles on a continent.
    pub fn on_continent(&self, continent: usize) -> &[u32] {
        &self.on_continent[continent * self.tiles.len()..][..self.tiles.len()]
    }

    /// How many of a resource's tiles have a terrain that passes the test, which ocean must fail.
    pub fn tiles_on(&self, board: &Board, resource: usize, test: impl Fn(Terrain) -> bool) -> u32 {
        let mut tiles = 0;
        for (_, cells) in board.batches().filter(|&(placed, _)| placed == resource) {
            tiles += cells
                .iter()
                .map(|&cell| u32::from(test(self.terrains[cell as usize])))
                .sum::<u32>();
        }
        tiles
    }

    /// How many of these resources have a tile in the realm.
    pub fn kinds_in(&self, realm: Realm, resources: ResourceSet) -> u32 {
        let tiles = &self.in_realm[realm as usize][..];
        members(resources).map(|resource| u32::from(tiles[resource] > 0)).sum()
    }

    /// Those of these resources that are found on more than one continent.
    pub fn widespread(&self, resources: ResourceSet) -> ResourceSet {
        let mut continents = [0_u32; ResourceSet::BITS as usize];
        for tiles in self.on_continent.chunks_exact(self.tiles.len().max(1)) {
            for (continents, &tiles) in continents.iter_mut().zip(tiles) {
                *continents += u32::from(tiles > 0);
            }
        }
        members(resources)
            .filter(|&resource| continents[resource] > 1)
            .map(|resource| 1 << resource)
            .sum()
    }
}

fn add(sums: &mut [u32], more: &[u32]) {
    for (sum, more) in sums.iter_mut().zip(more) {
        *sum += more;
    }
}

#[inline(always)]
fn bit_if(holds: bool, bit: u8) -> u8 {
    if holds { bit } else { 0 }
}
