//! Resource placement: six phases in order, then the clean-up.

mod board;
mod pick;
mod sea;
mod sites;

pub use board::Board;
use pick::{Pick, Picker};
pub use sites::Sites;

use super::map::{Map, TileId};
use super::plan::{Plan, Realm, ResourceSet, members};
use super::vocabulary::Class;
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
