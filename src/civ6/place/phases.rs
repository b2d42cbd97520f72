//! The six phases of placement, and the clean-up.

use super::board::{Board, Cell};
use super::pick::{Pick, Picker};
use super::plan::{Plan, Realm, ResourceSet, members};
use super::sites::Sites;
use crate::civ6::map::{Band, Map, TileId};
use crate::civ6::vocabulary::Class;
use crate::random::{Draw, Stream};

/// One map's resources, and the memory to place the next without allocating.
#[derive(Default)]
pub struct Placement {
    pub board: Board,
    /// By resource, then by realm: what the picks were asked for, before rounding.
    pub quotas: Vec<[f64; 2]>,
    /// The luxuries that the sea phase placed in each band.
    pub sea_luxuries: [ResourceSet; 2],
    pub duplicates_removed: u32,
    /// The t of this map, in percent.
    pub abundance: i32,
    /// Each continent's strategic weight.
    pub weights: Vec<f64>,
    picker: Picker,
    kinds: Vec<usize>,
    /// By their rank in column order.
    crowded: Vec<usize>,
}

/// What stays the same while one map is filled.
#[derive(Clone, Copy)]
struct Stage<'a> {
    plan: &'a Plan,
    map: &'a Map,
    sites: &'a Sites,
    /// The abundance, in percent.
    t: i32,
}

impl Placement {
    pub fn fill(&mut self, plan: &Plan, map: &Map, sites: &Sites, stream: &mut Stream) {
        self.abundance = plan.draw_abundance(stream);
        let stage = Stage { plan, map, sites, t: self.abundance };
        self.board.clear(&map.grid);
        self.quotas.clear();
        self.quotas.resize(plan.resources.len(), [0.0; 2]);
        self.land_luxuries(stage, stream);
        self.sea_luxuries = self.sea_phase(stage, Class::Luxury, stream);
        self.land_strategics(stage, stream);
        self.sea_phase(stage, Class::Strategic, stream);
        self.bonuses(stage, Realm::Land, stream);
        self.bonuses(stage, Realm::Sea, stream);
        self.clean_up(map);
    }

    fn shuffle_kinds(&mut self, kinds: ResourceSet, stream: &mut Stream) {
        self.kinds.clear();
        self.kinds.extend(members(kinds));
        stream.shuffle(&mut self.kinds);
    }

    /// At random; or, as published, the kinds with the fewest free `tiles` first.
    fn order_kinds<'a>(
        &mut self,
        stage: Stage<'_>,
        kinds: ResourceSet,
        tiles: impl Fn(usize) -> &'a [TileId],
        stream: &mut Stream,
    ) {
        self.shuffle_kinds(kinds, stream);
        if !stage.plan.constants.random_order {
            self.kinds.sort_by_key(|&resource| self.board.free_among(tiles(resource)));
        }
    }

    fn land_luxuries(&mut self, stage: Stage<'_>, stream: &mut Stream) {
        let (Stage { plan, sites, t, .. }, constants) = (stage, &stage.plan.constants);
        self.shuffle_kinds(plan.phase(Class::Luxury, Realm::Land), stream);
        for (continent, &size) in sites.census.continents.iter().enumerate() {
            for _ in 0..constants.luxuries_per_continent.0 {
                let is_chosen = |&resource: &usize| {
                    constants.spend_unplaceable_luxuries
                        || self.board.free_among(sites.on_continent(continent, resource)) > 0
                };
                let Some(next) = self.kinds.iter().rposition(is_chosen) else { break };
                let resource = self.kinds.remove(next);
                self.pick_on_continent(
                    stage,
                    continent,
                    resource,
                    plan.luxury_quota(t, size),
                    constants.luxury_divisor.0,
                    stream,
                );
            }
        }
    }

    fn land_strategics(&mut self, stage: Stage<'_>, stream: &mut Stream) {
        let Stage { plan, sites, t, .. } = stage;
        let divisor = plan.constants.at(plan.constants.strategic_divisor, t);
        plan.deal_weights(sites.census.continents.len(), &mut self.weights, stream);
        for (continent, &size) in sites.census.continents.iter().enumerate() {
            self.order_kinds(
                stage,
                plan.phase(Class::Strategic, Realm::Land),
                |resource| sites.on_continent(continent, resource),
                stream,
            );
            for turn in 0..self.kinds.len() {
                let resource = self.kinds[turn];
                self.pick_on_continent(
                    stage,
                    continent,
                    resource,
                    plan.strategic_quota(t, size, resource, self.weights[continent]),
                    divisor,
                    stream,
                );
            }
        }
    }

    fn pick_on_continent(
        &mut self,
        stage: Stage<'_>,
        continent: usize,
        resource: usize,
        quota: f64,
        divisor: f64,
        stream: &mut Stream,
    ) {
        let (constants, tiles) =
            (&stage.plan.constants, stage.sites.on_continent(continent, resource));
        let first_free =
            || tiles.iter().copied().find(|&tile| self.board.cells[tile as usize].is_free());
        let exception = if constants.refuse_crowded_tiles { None } else { first_free() };
        let count = (quota as usize).max(constants.at_least_one.into());
        self.quotas[resource][Realm::Land as usize] += quota;
        self.pick(
            stage,
            resource,
            &Pick { tiles, count, divisor, most_crowded: 1, exception },
            stream,
        );
    }

    fn bonuses(&mut self, stage: Stage<'_>, realm: Realm, stream: &mut Stream) {
        let Stage { plan, sites, t, .. } = stage;
        let kinds = plan.phase(Class::Bonus, realm);
        let taken = self
            .board
            .deposits
            .iter()
            .filter(|deposit| sites.traits[deposit.tile as usize].suits_bonus[realm as usize])
            .count();
        let free = sites.bonus_tiles[realm as usize] - taken as u32;
        self.order_kinds(stage, kinds, |resource| sites.anywhere(resource), stream);
        for turn in 0..self.kinds.len() {
            let resource = self.kinds[turn];
            let quota = plan.bonus_quota(t, free, resource, realm);
            self.quotas[resource][realm as usize] += quota;
            let pick = Pick {
                tiles: sites.anywhere(resource),
                count: quota as usize,
                divisor: plan.constants.bonus_divisor.0,
                most_crowded: 6,
                exception: None,
            };
            self.pick(stage, resource, &pick, stream);
        }
    }

    fn pick(&mut self, stage: Stage<'_>, resource: usize, pick: &Pick<'_>, stream: &mut Stream) {
        let tiles = self.picker.choose(pick, &self.board.cells, stream);
        self.board.put(&stage.map.grid, tiles, resource, stage.plan.class(resource));
    }

    /// In column order, removes each bonus resource that still has two of its kind beside it.
    fn clean_up(&mut self, map: &Map) {
        let (grid, board) = (&*map.grid, &mut self.board);
        let crowded = board
            .of_class(Class::Bonus)
            .iter()
            .filter(|deposit| board.cells[deposit.tile as usize].twins() >= 2);
        self.crowded.clear();
        self.crowded.extend(
            crowded
                .map(|deposit| grid.position(deposit.tile as usize))
                .map(|(x, y)| x * grid.height + y),
        );
        self.crowded.sort_unstable();
        for tile in
            self.crowded.iter().map(|rank| rank % grid.height * grid.width + rank / grid.height)
        {
            if board.cells[tile].twins() >= 2 {
                board.lift(grid, tile);
            }
        }
        let placed = board.deposits.len();
        board.deposits.retain(|deposit| board.cells[deposit.tile as usize].label() != 0);
        self.duplicates_removed = (placed - board.deposits.len()) as u32;
    }
}

impl Placement {
    /// Returns the kinds placed in each band.
    fn sea_phase(
        &mut self,
        stage: Stage<'_>,
        class: Class,
        stream: &mut Stream,
    ) -> [ResourceSet; 2] {
        let (kinds, rotates) = (stage.plan.sea_kinds(class), stage.plan.constants.rotate_sea_kinds);
        let per_band = kinds.div_ceil(2);
        self.shuffle_kinds(stage.plan.phase(class, Realm::Sea), stream);
        let mut placed = [0; 2];
        // The game strikes out the list's first entry, whichever kind it has just placed.
        let (mut struck, mut spares_one) = (0, kinds % 2 == 1);
        for (band, turn) in [Band::High, Band::Low]
            .into_iter()
            .flat_map(|band| (0..per_band).map(move |turn| (band, turn)))
        {
            let first =
                if rotates { struck } else { usize::from(band == Band::Low) * (kinds - per_band) };
            let Some(&resource) = self.kinds.get(first + turn) else { break };
            if self.sweep(stage, resource, band, stream) {
                placed[band as usize] |= 1 << resource;
                struck += usize::from(!std::mem::take(&mut spares_one));
            }
        }
        placed
    }

    /// Returns whether it placed anything.
    fn sweep(
        &mut self,
        Stage { plan, map, sites, t }: Stage<'_>,
        resource: usize,
        band: Band,
        shared_stream: &mut Stream,
    ) -> bool {
        let (constants, class) = (&plan.constants, plan.class(resource));
        let q = plan.sea_quota(t, sites.census.ice_free_coast, class);
        let (density, frequency) = match class {
            Class::Luxury if constants.sea_luxury_frequency_counts => {
                (constants.sea_luxury_density, plan.frequency(resource, Realm::Sea))
            }
            Class::Luxury => (constants.sea_luxury_density, 1.0),
            _ => (constants.sea_strategic_density, 1.0),
        };
        let (density, faces, needed) =
            (constants.at(density, t), (15.0 * q + 300.0) as usize, 85.0 + 5.0 * q);
        let mut lowest_roll = [usize::MAX; 2 * Cell::OCCUPIED];
        for (crowding, lowest) in lowest_roll[..=6].iter_mut().enumerate() {
            let divisor = (crowding + 1) as f64 * density;
            let places = |&roll: &usize| {
                let score = roll as f64 / divisor * frequency;
                score > needed || (score == needed && constants.sea_tie_places)
            };
            // The estimate can be a rounding error out, so the game's own test has the last word.
            *lowest = (((needed * divisor / frequency) as usize).saturating_sub(1)..faces)
                .find(places)
                .unwrap_or(usize::MAX);
        }
        let most = ((q * frequency) as usize).saturating_add(constants.sea_quota_overshoots.into());
        let (mut placed, mut stream) = (0, shared_stream.clone());
        for &tile in sites.in_band(resource, band) {
            if placed == most {
                break;
            }
            if stream.below(faces) >= lowest_roll[self.board.cells[tile as usize].crowding()] {
                self.board.put(&map.grid, &[tile], resource, class);
                placed += 1;
            }
        }
        *shared_stream = stream;
        placed > 0
    }
}
