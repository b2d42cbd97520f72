//! The six phases of placement, and the clean-up.

use super::board::{Board, Cell};
use super::pick::{ANY_CROWDING, Pick, Picker, Scoring};
use super::plan::{Plan, ResourceSet, members};
use super::sites::Sites;
use crate::civ6::map::{Band, Grid};
use crate::civ6::vocabulary::{Class, Realm};
use crate::random::{Draw, Stream};

/// One map's resources, and the memory to place the next without allocating.
#[derive(Default)]
pub struct Placement {
    pub board: Board,
    /// By resource, then by realm: the tiles that the picks were asked for, before rounding.
    pub quotas: Vec<[f64; 2]>,
    /// By band: the luxuries that the sea phase placed there.
    pub sea_luxuries: [ResourceSet; 2],
    /// Bonus resources that the clean-up took away.
    pub duplicates_removed: u32,
    /// The game's t on this map, in percent.
    pub abundance: i32,
    /// Each continent's strategic weight.
    pub weights: Vec<f64>,
    picker: Picker,
    /// The resources of the current phase, in the order of their turns.
    kinds: Vec<usize>,
    /// Places in the board's deposits, and the same under their rank in column order.
    suspects: Vec<u32>,
    crowded: Vec<u64>,
}

/// What stays the same while one map is filled.
#[derive(Clone, Copy)]
struct Setting<'a> {
    plan: &'a Plan,
    sites: &'a Sites,
    /// The abundance, in percent.
    t: i32,
}

impl Placement {
    /// Before any map: nothing placed and nothing asked for.
    pub fn new(plan: &Plan) -> Self {
        Self { quotas: vec![[0.0; 2]; plan.resources.len()], ..Self::default() }
    }

    /// Places a map's resources as the game does.
    pub fn fill(&mut self, plan: &Plan, grid: &Grid, sites: &Sites, stream: &mut Stream) {
        self.abundance = plan.draw_abundance(stream);
        let setting = Setting { plan, sites, t: self.abundance };
        self.board.clear(grid);
        self.quotas.fill([0.0; 2]);
        self.land_luxuries(setting, stream);
        self.sea_luxuries = self.sea_phase(setting, Class::Luxury, stream);
        self.land_strategics(setting, stream);
        self.sea_phase(setting, Class::Strategic, stream);
        let first_bonus = self.board.deposits().len();
        self.bonuses(setting, Realm::Land, stream);
        self.bonuses(setting, Realm::Sea, stream);
        self.clean_up(first_bonus);
    }

    /// Places these resources, each by its tile and its index, and no others.
    pub fn keep(&mut self, plan: &Plan, grid: &Grid, resources: &[(usize, usize)]) {
        self.board.clear(grid);
        for &(tile, resource) in resources {
            self.board.put(&[grid.cell(tile)], resource, plan.class(resource));
        }
    }

    fn shuffle_kinds(&mut self, kinds: ResourceSet, stream: &mut Stream) {
        self.kinds.clear();
        self.kinds.extend(members(kinds));
        stream.shuffle(&mut self.kinds);
    }

    /// At random; or, as published, the kinds with the fewest free `cells` first.
    fn order_kinds<'a>(
        &mut self,
        plan: &Plan,
        kinds: ResourceSet,
        cells: impl Fn(usize) -> &'a [Cell],
        stream: &mut Stream,
    ) {
        self.shuffle_kinds(kinds, stream);
        if !plan.constants.random_order {
            self.kinds.sort_by_cached_key(|&resource| self.board.free_among(cells(resource)));
        }
    }

    fn land_luxuries(&mut self, setting: Setting<'_>, stream: &mut Stream) {
        let Setting { plan, sites, t } = setting;
        self.shuffle_kinds(plan.phase(Class::Luxury, Realm::Land), stream);
        for (continent, &size) in sites.census.continents.iter().enumerate() {
            let quota = plan.luxury_quota(t, size);
            for _ in 0..plan.constants.luxuries_per_continent.0 {
                let is_chosen = |&resource: &usize| {
                    plan.constants.spend_unplaceable_luxuries
                        || self.board.free_among(sites.on_continent(continent, resource)) > 0
                };
                let Some(next) = self.kinds.iter().rposition(is_chosen) else { break };
                let resource = self.kinds.remove(next);
                let cells = sites.on_continent(continent, resource);
                self.pick_on_continent(plan, cells, resource, quota, &plan.luxury_scoring, stream);
            }
        }
    }

    fn land_strategics(&mut self, setting: Setting<'_>, stream: &mut Stream) {
        let Setting { plan, sites, t } = setting;
        let scoring = plan.constants.at(&plan.strategic_scoring, t);
        let kinds = plan.phase(Class::Strategic, Realm::Land);
        plan.deal_weights(sites.census.continents.len(), &mut self.weights, stream);
        for (continent, &size) in sites.census.continents.iter().enumerate() {
            let cells = |resource| sites.on_continent(continent, resource);
            self.order_kinds(plan, kinds, cells, stream);
            for turn in 0..self.kinds.len() {
                let resource = self.kinds[turn];
                let quota = plan.strategic_quota(t, size, resource, self.weights[continent]);
                self.pick_on_continent(plan, cells(resource), resource, quota, scoring, stream);
            }
        }
    }

    fn pick_on_continent(
        &mut self,
        plan: &Plan,
        cells: &[Cell],
        resource: usize,
        quota: f64,
        scoring: &Scoring,
        stream: &mut Stream,
    ) {
        let first_free =
            || cells.iter().copied().filter(|&cell| self.board.crowding().is_free(cell)).min();
        let exception = if plan.constants.refuse_crowded_tiles { None } else { first_free() };
        let count = (quota as usize).max(plan.constants.at_least_one.into());
        self.quotas[resource][Realm::Land as usize] += quota;
        self.pick(
            plan,
            resource,
            &Pick { cells, count, scoring, most_crowded: 1, exception },
            stream,
        );
    }

    fn sea_phase(
        &mut self,
        setting: Setting<'_>,
        class: Class,
        stream: &mut Stream,
    ) -> [ResourceSet; 2] {
        let Setting { plan, sites, t } = setting;
        let kinds = plan.sea_kinds(class);
        let per_band = kinds.div_ceil(2);
        self.shuffle_kinds(plan.phase(class, Realm::Sea), stream);
        let mut placed = [0; 2];
        // The game strikes out the list's first entry, whichever kind it has just placed.
        let mut struck = 0;
        let mut spares_one = kinds % 2 == 1;
        for band in [Band::High, Band::Low] {
            for turn in 0..per_band {
                let first = match band {
                    _ if plan.constants.rotate_sea_kinds => struck,
                    Band::High => 0,
                    Band::Low => kinds - per_band,
                };
                let Some(&resource) = self.kinds.get(first + turn) else { return placed };
                let sweep = plan.sweep(t, sites.census.ice_free_coast, resource);
                if sweep.run(sites.in_band(resource, band), &mut self.board, stream) {
                    placed[band as usize] |= 1 << resource;
                    struck += usize::from(!std::mem::take(&mut spares_one));
                }
            }
        }
        placed
    }

    fn bonuses(&mut self, setting: Setting<'_>, realm: Realm, stream: &mut Stream) {
        let Setting { plan, sites, t } = setting;
        let suits_bonus = &sites.suits_bonus[realm as usize][..];
        let taken =
            self.board.deposits().iter().filter(|&&cell| suits_bonus[cell as usize]).count();
        let free = sites.bonus_tiles[realm as usize] - taken as u32;
        self.order_kinds(
            plan,
            plan.phase(Class::Bonus, realm),
            |resource| sites.anywhere(resource),
            stream,
        );
        for turn in 0..self.kinds.len() {
            let resource = self.kinds[turn];
            let quota = plan.bonus_quota(t, free, resource, realm);
            self.quotas[resource][realm as usize] += quota;
            let pick = Pick {
                cells: sites.anywhere(resource),
                count: quota as usize,
                scoring: &plan.bonus_scoring,
                most_crowded: ANY_CROWDING,
                exception: None,
            };
            self.pick(plan, resource, &pick, stream);
        }
    }

    fn pick(&mut self, plan: &Plan, resource: usize, pick: &Pick<'_>, stream: &mut Stream) {
        let cells = self.picker.choose(pick, self.board.crowding(), stream);
        self.board.put(cells, resource, plan.class(resource));
    }

    /// In column order, removes each bonus resource that still has two of its kind beside it.
    fn clean_up(&mut self, first_bonus: usize) {
        // Most have fewer than two neighbours of any kind; those are set aside without a branch.
        let deposits = self.board.deposits();
        let crowding = self.board.crowding();
        self.suspects.resize(deposits.len(), 0);
        let slots = &mut self.suspects[..];
        let mut suspects = 0;
        for (deposit, &cell) in (first_bonus as u32..).zip(&deposits[first_bonus..]) {
            slots[suspects] = deposit;
            suspects += usize::from(crowding.neighbours(cell) >= 2);
        }
        self.crowded.clear();
        self.crowded.extend(slots[..suspects].iter().map(|&deposit| {
            let (x, y) = self.board.layout.position(deposits[deposit as usize] as usize);
            (x as u64) << 48 | (y as u64) << 32 | u64::from(deposit)
        }));
        self.crowded.sort_unstable();
        self.duplicates_removed = 0;
        for deposit in self.crowded.iter().map(|&ranked| ranked as u32 as usize) {
            if self.board.twins(self.board.deposits()[deposit]) >= 2 {
                self.board.lift_deposit(deposit);
                self.duplicates_removed += 1;
            }
        }
    }
}
