//! The rules as they apply to one case, and the quotas they give.

use std::sync::Arc;

use super::pick::Scoring;
use super::sweep::Sweep;
use crate::civ6::map::{MapFile, Plot};
use crate::civ6::rules::{ByAbundance, Constants, Resource, Resources, is_named};
use crate::civ6::vocabulary::{Abundance, Class, Feature, Realm, Size, Starts, Terrain};
use crate::input::Word;
use crate::random::{Draw, Stream};

/// A set of resources, one bit for each index into [`Plan::resources`].
pub type ResourceSet = u128;

/// The indices in a set, rising.
pub fn members(set: ResourceSet) -> impl Iterator<Item = usize> {
    let mut word = set as u64;
    let mut next_word = (set >> 64) as u64;
    let mut offset = 0;
    std::iter::from_fn(move || {
        if word == 0 {
            word = std::mem::take(&mut next_word);
            offset = 64;
        }
        let lowest = (word != 0).then(|| offset + word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        lowest
    })
}

/// The options of the game's set-up screen that placement reads.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub abundance: Abundance,
    pub starts: Starts,
    pub size: Size,
    /// From 1 to 4: the row of the tables of sea kinds.
    pub sea_richness: usize,
    /// Multiplies the quotas of sea bonus resources.
    pub sea_bonus: f64,
    /// Whether the resources of later packs are in the game.
    pub dlc: bool,
}

impl Options {
    /// Whether the resource is in this game.
    pub fn admits(&self, resource: &Resource) -> bool {
        resource.enabled && (self.dlc || !resource.later_dlc)
    }
}

/// For each fact about a tile, the resources that can go there.
#[derive(Default)]
struct Eligibility {
    on_terrain: [ResourceSet; Terrain::ALL.len()],
    on_feature: [ResourceSet; Feature::ALL.len()],
    in_lake: ResourceSet,
    away_from_land: ResourceSet,
    on_river: ResourceSet,
    away_from_river: ResourceSet,
}

/// The rules of one case, with its resources numbered and sorted into sets.
pub struct Plan {
    pub constants: Arc<Constants>,
    pub options: Options,
    /// Those that are in this game, with their names.
    pub resources: Vec<(String, Resource)>,
    pub(super) luxury_scoring: Scoring,
    pub(super) strategic_scoring: ByAbundance<Scoring>,
    pub(super) bonus_scoring: Scoring,
    /// The kinds with a frequency, by class and then by realm.
    phases: [[ResourceSet; 2]; 3],
    frequency_sums: [[f64; 2]; 3],
    /// All the kinds, by class.
    classes: [ResourceSet; 3],
    eligibility: Eligibility,
}

impl Plan {
    pub fn new(constants: &Arc<Constants>, resources: &Resources, options: Options) -> Self {
        let mut plan = Self {
            constants: Arc::clone(constants),
            options,
            resources: Vec::new(),
            luxury_scoring: Scoring::new(constants.luxury_divisor.0),
            strategic_scoring: constants.strategic_divisor.map(|divisor| Scoring::new(divisor.0)),
            bonus_scoring: Scoring::new(constants.bonus_divisor.0),
            phases: Default::default(),
            frequency_sums: Default::default(),
            classes: Default::default(),
            eligibility: Eligibility::default(),
        };
        for (name, resource) in resources {
            if options.admits(resource) {
                plan.add(name, resource);
            }
        }
        plan
    }

    fn add(&mut self, name: &str, resource: &Resource) {
        let index = self.resources.len();
        let class = resource.class as usize;
        let bit_if = |holds: bool| ResourceSet::from(holds) << index;
        self.resources.push((name.to_owned(), resource.clone()));
        self.classes[class] |= bit_if(true);
        for realm in Realm::BOTH {
            self.phases[class][realm as usize] |= bit_if(self.frequency(index, realm) > 0.0);
            self.frequency_sums[class][realm as usize] += self.frequency(index, realm);
        }
        let eligibility = &mut self.eligibility;
        for &terrain in &resource.valid_terrains {
            eligibility.on_terrain[terrain as usize] |= bit_if(true);
        }
        for &feature in &resource.valid_features {
            eligibility.on_feature[feature as usize] |= bit_if(true);
        }
        eligibility.in_lake |= bit_if(resource.lake_eligible);
        eligibility.away_from_land |= bit_if(!resource.adjacent_to_land);
        eligibility.on_river |= bit_if(!resource.no_river);
        eligibility.away_from_river |= bit_if(!resource.requires_river);
    }

    #[inline]
    fn suited_to_ground(&self, plot: &Plot) -> ResourceSet {
        let by_terrain = &self.eligibility.on_terrain[plot.terrain as usize];
        *plot.feature.map_or(by_terrain, |feature| &self.eligibility.on_feature[feature as usize])
    }

    /// Whether any resource suits a tile's feature or terrain, which is quick to tell.
    #[inline]
    pub fn suits_any(&self, plot: &Plot) -> bool {
        self.suited_to_ground(plot) != 0
    }

    /// The resources that a tile could take while it is free.
    pub fn eligible(&self, plot: &Plot) -> ResourceSet {
        let eligibility = &self.eligibility;
        let only_if =
            |holds: bool, allowed: ResourceSet| if holds { allowed } else { ResourceSet::MAX };
        let by_river =
            if plot.is_river { eligibility.on_river } else { eligibility.away_from_river };
        self.suited_to_ground(plot)
            & only_if(plot.near_torres, 0)
            & by_river
            & only_if(plot.is_lake, eligibility.in_lake)
            & only_if(!plot.touches_land, eligibility.away_from_land)
    }

    pub fn name(&self, resource: usize) -> &str {
        &self.resources[resource].0
    }

    /// The index of the resource with this name, if it is in the game.
    pub fn find(&self, name: &str) -> Option<usize> {
        self.resources.iter().position(|(known, _)| known == name)
    }

    /// Those of a file's resources that are in this game, each by its tile and its index.
    pub fn known_resources(&self, file: &MapFile) -> Vec<(usize, usize)> {
        let find = |name: &str| self.resources.iter().position(|(known, _)| is_named(known, name));
        file.resources.iter().filter_map(|(&tile, name)| Some((tile, find(name)?))).collect()
    }

    pub fn class(&self, resource: usize) -> Class {
        self.resources[resource].1.class
    }

    fn frequency(&self, resource: usize, realm: Realm) -> f64 {
        let resource = &self.resources[resource].1;
        match realm {
            Realm::Land => resource.frequency.0,
            Realm::Sea => resource.sea_frequency.0,
        }
    }

    /// The kinds that take part in a phase.
    pub fn phase(&self, class: Class, realm: Realm) -> ResourceSet {
        self.phases[class as usize][realm as usize]
    }

    /// The kinds that take part in either phase of a class.
    pub fn of_class(&self, class: Class) -> ResourceSet {
        self.phase(class, Realm::Land) | self.phase(class, Realm::Sea)
    }

    /// The kinds of a class, those with no frequency too.
    pub fn all_of_class(&self, class: Class) -> ResourceSet {
        self.classes[class as usize]
    }

    /// The game's K: how many kinds of luxury or of strategic the sea phase asks for.
    pub fn sea_kinds(&self, class: Class) -> usize {
        let table = if class == Class::Luxury {
            &self.constants.sea_luxury_kinds
        } else {
            &self.constants.sea_strategic_kinds
        };
        // The columns go from duel to huge, which is by their number of continents.
        table[self.options.sea_richness - 1][self.options.size.continents() - 1].0 as usize
    }

    /// The abundance t of one map, in percent.
    pub fn draw_abundance(&self, stream: &mut Stream) -> i32 {
        let Constants { abundance, abundance_step, abundance_spread, .. } = *self.constants;
        let shift = match self.options.abundance {
            Abundance::Sparse => -abundance_step.0,
            Abundance::Standard => 0,
            Abundance::Abundant => abundance_step.0,
            Abundance::Random => {
                stream.below(2 * abundance_spread.0 as usize + 1) as i32 - abundance_spread.0
            }
        };
        (abundance.0 + shift).max(0)
    }

    // The quotas keep the game's order of operations, because they are rounded down afterwards.

    /// For one kind on a continent of so many tiles.
    pub fn luxury_quota(&self, t: i32, tiles: u32) -> f64 {
        let halved = self.options.sea_richness == 1
            && self.constants.inland_sea_differs
            && self.options.starts != Starts::Legendary;
        let tiles = f64::from(tiles) / if halved { 2.0 } else { 1.0 };
        f64::from(t) / 100.0 * tiles * self.constants.luxury_percent.0
            / 100.0
            / f64::from(self.constants.luxuries_per_continent.0)
    }

    pub fn strategic_quota(&self, t: i32, tiles: u32, resource: usize, weight: f64) -> f64 {
        let share = self.frequency(resource, Realm::Land)
            / self.frequency_sums[Class::Strategic as usize][Realm::Land as usize];
        f64::from(tiles)
            * (f64::from(t) / 100.0)
            * (self.constants.strategic_percent.0 / 100.0)
            * share
            * weight
    }

    /// `tiles` are those that are free for any bonus resource of the realm.
    pub fn bonus_quota(&self, t: i32, tiles: u32, resource: usize, realm: Realm) -> f64 {
        let sum = self.frequency_sums[Class::Bonus as usize][realm as usize];
        let quota =
            f64::from(t) / 100.0 * f64::from(tiles) * self.constants.bonus_percent() / 100.0 / sum
                * self.frequency(resource, realm);
        if realm == Realm::Sea { quota * self.options.sea_bonus } else { quota }
    }

    /// The q of a sweep, on a map with so much ice-free coast.
    pub fn sea_quota(&self, t: i32, coast: u32, class: Class) -> f64 {
        let constants = &self.constants;
        let (percent, divisor) = match class {
            Class::Luxury => (constants.luxury_percent, constants.sea_luxury_quota_divisor),
            _ => (constants.strategic_percent, constants.sea_strategic_quota_divisor),
        };
        f64::from(t) / 100.0 * f64::from(coast) * percent.0
            / 100.0
            / self.sea_kinds(class).div_ceil(2) as f64
            / divisor.0
    }

    /// A luxury's or a strategic's sweep of one band, on a map with so much ice-free coast.
    pub(super) fn sweep(&self, t: i32, coast: u32, resource: usize) -> Sweep {
        let constants = &self.constants;
        let class = self.class(resource);
        let is_luxury = class == Class::Luxury;
        let density = if is_luxury {
            &constants.sea_luxury_density
        } else {
            &constants.sea_strategic_density
        };
        let frequency_counts = is_luxury && constants.sea_luxury_frequency_counts;
        Sweep {
            resource,
            class,
            quota: self.sea_quota(t, coast, class),
            density: constants.at(density, t).0,
            frequency: if frequency_counts { self.frequency(resource, Realm::Sea) } else { 1.0 },
            tie_places: constants.sea_tie_places,
            overshoots: constants.sea_quota_overshoots,
        }
    }

    /// Whether some continents may get more strategics than others.
    pub fn deals_weights(&self) -> bool {
        self.options.starts != Starts::Balanced && self.constants.weigh_continents
    }

    /// How many of so many continents are dealt a weight, if weights are dealt at all.
    pub fn weighted_continents(&self, continents: usize) -> Option<usize> {
        let counts = self.constants.continent_weights.get(continents.wrapping_sub(1));
        let dealt = counts.into_iter().flatten().map(|count| count.0 as usize).sum();
        self.deals_weights().then_some(dealt)
    }

    /// One strategic weight for each continent. Those that the deal does not reach get 0.
    pub fn deal_weights(&self, continents: usize, weights: &mut Vec<f64>, stream: &mut Stream) {
        weights.clear();
        if !self.deals_weights() {
            return weights.resize(continents, 1.0);
        }
        if let Some(counts) = self.constants.continent_weights.get(continents.wrapping_sub(1)) {
            let step = self.constants.weight_percent.0 / 100.0;
            for (count, weight) in counts.iter().zip([1.0 - step, 1.0, 1.0 + step]) {
                weights.extend(std::iter::repeat_n(weight, count.0 as usize));
            }
            stream.shuffle(weights);
        }
        weights.resize(continents, 0.0);
    }
}
