//! Counts taken on a finished map.
//!
//! One pass over all cells notes what lies beside each. Every resource then adds one row of a
//! table to its class's counts, and one to its own.

use std::sync::LazyLock;

use super::start_counts::StartCounts;
use crate::civ6::map::Map;
use crate::civ6::place::{Board, Plan, ResourceSet, Sites, class_weight, members};
use crate::civ6::starts::PlacedStarts;
use crate::civ6::vocabulary::{Class, Climate, Relief};

/// The bits of a cell's *place*, which its terrain decides.
const AT_SEA: u8 = 1;
const IN_WEST: u8 = 2;
const ON_TUNDRA: u8 = 4;
const ON_HILLS: u8 = 8;
/// The place of a cell that is no tile.
const NOWHERE: u8 = 16;

/// The bits of a cell's *setting*: the first two of its place, and what lies beside it.
const BESIDE_OWN_KIND: u8 = 4;
const BESIDE_STRATEGIC: u8 = 8;
const BESIDE_LUXURY: u8 = 16;
const BESIDE_TWO_LUXURIES: u8 = 32;
/// It would suit a strategic if it were empty, and holds no luxury.
const OPEN_TO_STRATEGIC: u8 = 64;
/// No tile can have this setting, so it serves for a resource that was removed.
const REMOVED: u8 = BESIDE_TWO_LUXURIES;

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
    fn add(&mut self, more: &Self) {
        self.tiles += more.tiles;
        self.beside_luxury += more.beside_luxury;
        self.beside_two_luxuries += more.beside_two_luxuries;
        self.beside_strategic += more.beside_strategic;
        self.beside_own_kind += more.beside_own_kind;
        self.in_west += more.in_west;
    }
}

/// Counts of tiles for one resource.
#[derive(Clone, Copy, Default)]
pub struct ResourceCounts {
    /// By realm.
    pub tiles: [u32; 2],
    pub on_tundra: u32,
    pub on_hills: u32,
}

impl ResourceCounts {
    pub fn total(&self) -> u32 {
        self.tiles[0] + self.tiles[1]
    }

    fn add(&mut self, more: &Self) {
        self.tiles[0] += more.tiles[0];
        self.tiles[1] += more.tiles[1];
        self.on_tundra += more.on_tundra;
        self.on_hills += more.on_hills;
    }
}

/// What one resource adds to the counts.
struct Additions {
    /// By setting, then by realm.
    to_class: [[ClassCounts; 2]; 64],
    /// By place.
    to_resource: [ResourceCounts; 32],
}

static ADDITIONS: LazyLock<Additions> = LazyLock::new(|| {
    let mut additions =
        Additions { to_class: [Default::default(); 64], to_resource: Default::default() };
    for setting in (0..64).filter(|&setting| setting != REMOVED) {
        let has = |bit: u8| u32::from(setting & bit != 0);
        additions.to_class[usize::from(setting)][has(AT_SEA) as usize] = ClassCounts {
            tiles: 1,
            beside_luxury: has(BESIDE_LUXURY),
            beside_two_luxuries: has(BESIDE_TWO_LUXURIES),
            beside_strategic: has(BESIDE_STRATEGIC),
            beside_own_kind: has(BESIDE_OWN_KIND),
            in_west: has(IN_WEST),
        };
    }
    for place in 0..NOWHERE {
        let has = |bit: u8| u32::from(place & bit != 0);
        additions.to_resource[usize::from(place)] = ResourceCounts {
            tiles: [1 - has(AT_SEA), has(AT_SEA)],
            on_tundra: has(ON_TUNDRA),
            on_hills: has(ON_HILLS),
        };
    }
    additions
});

/// Everything that the rows count on one map.
#[derive(Default)]
pub struct Counts {
    /// By class, then by realm.
    pub classes: [[ClassCounts; 2]; 3],
    /// By resource.
    pub resources: Vec<ResourceCounts>,
    /// By resource, then by continent, with a last entry for the tiles on none.
    by_continent: Vec<u32>,
    continents: usize,
    /// Tiles open to a strategic, and those that hold one: with no luxury beside them, then one.
    pub strategic_sites: [u32; 2],
    pub strategic_hits: [u32; 2],
    pub starts: StartCounts,
    /// By cell.
    places: Vec<u8>,
    continent_numbers: Vec<u8>,
    settings: Vec<u8>,
}

impl Counts {
    /// Those of a map with so many continents and nothing on it.
    pub fn new(plan: &Plan, continents: usize) -> Self {
        let resources = plan.resources.len();
        Self {
            resources: vec![ResourceCounts::default(); resources],
            by_continent: vec![0; resources * (continents + 1)],
            continents,
            starts: StartCounts::new(plan),
            ..Self::default()
        }
    }

    /// Notes what the counts need of a terrain. It must come before [`Self::take`].
    pub fn survey(&mut self, map: &Map) {
        let layout = map.grid.padded();
        self.continents = map.continents.len();
        self.places = vec![NOWHERE; layout.cells()];
        self.continent_numbers = vec![self.continents as u8; layout.cells()];
        self.settings = vec![REMOVED; layout.cells()];
        for y in 0..map.grid.height {
            let cells = self.places[layout.row(y)]
                .iter_mut()
                .zip(&mut self.continent_numbers[layout.row(y)]);
            for (x, ((place, continent), plot)) in
                cells.zip(&map.plots[map.grid.row(y)]).enumerate()
            {
                *place = bit_if(!plot.is_land(), AT_SEA)
                    | bit_if(2 * x < map.grid.width, IN_WEST)
                    | bit_if(plot.terrain.climate() == Some(Climate::Tundra), ON_TUNDRA)
                    | bit_if(plot.terrain.relief() == Relief::Hills, ON_HILLS);
                *continent = plot.continent.unwrap_or(self.continents as u8);
            }
        }
    }

    pub fn take(
        &mut self,
        plan: &Plan,
        map: &Map,
        sites: &Sites,
        board: &Board,
        starts: &PlacedStarts,
    ) {
        self.note_settings(sites, board);
        self.add_up_deposits(plan, board);
        self.strategic_sites = STRATEGIC_SETTINGS.map(|wanted| {
            // Sums of bytes take a quarter of the instructions, and so few cannot overflow.
            let count = |settings: &[u8]| {
                settings.iter().map(|&setting| u8::from(is_site(setting, wanted))).sum::<u8>()
            };
            self.settings.chunks(224).map(|settings| u32::from(count(settings))).sum()
        });
        self.starts.take(plan, map, board, starts);
    }

    fn note_settings(&mut self, sites: &Sites, board: &Board) {
        let layout = board.layout;
        let inner = layout.stride()..layout.cells() - layout.stride();
        let settings = &mut self.settings[inner.clone()];
        let length = settings.len();
        let labels = &board.labels[inner.clone()];
        let weights = &board.class_weights[inner.clone()];
        let places = &self.places[inner.clone()];
        let suits_strategic = &sites.suits_strategic[inner];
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
            let luxuries = weight % strategic;
            settings[cell] = places[cell] & (AT_SEA | IN_WEST)
                | bit_if(has_twin, BESIDE_OWN_KIND)
                | bit_if(weight >= strategic, BESIDE_STRATEGIC)
                | bit_if(luxuries >= 1, BESIDE_LUXURY)
                | bit_if(luxuries >= 2, BESIDE_TWO_LUXURIES)
                | bit_if(suits_strategic[cell] & (weights[cell] != luxury), OPEN_TO_STRATEGIC);
        }
    }

    fn add_up_deposits(&mut self, plan: &Plan, board: &Board) {
        let additions = &*ADDITIONS;
        let settings = &self.settings[..];
        let places = &self.places[..settings.len()];
        let continent_numbers = &self.continent_numbers[..settings.len()];
        self.classes = Default::default();
        self.strategic_hits = [0; 2];
        self.resources.fill(ResourceCounts::default());
        self.by_continent.clear();
        self.by_continent.resize(self.resources.len() * (self.continents + 1), 0);
        for (resource, cells) in board.batches() {
            let class = plan.class(resource);
            let by_continent = &mut self.by_continent[resource * (self.continents + 1)..];
            // Copies stay in registers.
            let mut of_class = self.classes[class as usize];
            let mut of_resource = self.resources[resource];
            for cell in cells.iter().map(|&cell| cell as usize) {
                let [on_land, at_sea] =
                    &additions.to_class[usize::from(settings[cell] % OPEN_TO_STRATEGIC)];
                of_class[0].add(on_land);
                of_class[1].add(at_sea);
                of_resource.add(&additions.to_resource[usize::from(places[cell] % 32)]);
                by_continent[usize::from(continent_numbers[cell])] += 1;
            }
            self.classes[class as usize] = of_class;
            self.resources[resource] = of_resource;
            if class == Class::Strategic {
                for &cell in cells {
                    for (hits, wanted) in self.strategic_hits.iter_mut().zip(STRATEGIC_SETTINGS) {
                        *hits += u32::from(is_site(settings[cell as usize], wanted));
                    }
                }
            }
        }
    }

    /// A resource's tiles on each continent.
    pub fn by_continent(&self, resource: usize) -> &[u32] {
        &self.by_continent[resource * (self.continents + 1)..][..self.continents]
    }

    /// Those of these resources that are found on more than one continent.
    pub fn widespread(&self, resources: ResourceSet) -> ResourceSet {
        let is_widespread = |&resource: &usize| {
            self.by_continent(resource).iter().filter(|&&tiles| tiles > 0).count() > 1
        };
        members(resources).filter(is_widespread).map(|resource| 1 << resource).sum()
    }
}

/// The settings of a tile open to a strategic with no luxury beside it, and with exactly one.
const STRATEGIC_SETTINGS: [u8; 2] = [OPEN_TO_STRATEGIC, OPEN_TO_STRATEGIC | BESIDE_LUXURY];

fn is_site(setting: u8, wanted: u8) -> bool {
    setting & (OPEN_TO_STRATEGIC | BESIDE_LUXURY | BESIDE_TWO_LUXURIES) == wanted
}

#[inline(always)]
fn bit_if(holds: bool, bit: u8) -> u8 {
    if holds { bit } else { 0 }
}
