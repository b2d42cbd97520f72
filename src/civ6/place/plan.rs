//! The rules as they apply to one case, and the quotas they give.

use indexmap::IndexMap;

use crate::civ6::rules::{Constants, Resource};
use crate::civ6::vocabulary::{Abundance, Class, Feature, Size, Starts, Terrain};
use crate::input::Word;
use crate::random::{Draw, Stream};

/// A set of resources, one bit for each index into [`Plan::resources`].
pub type ResourceSet = u128;

pub fn members(mut set: ResourceSet) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Realm {
    Land,
    Sea,
}

impl Realm {
    pub const BOTH: [Self; 2] = [Self::Land, Self::Sea];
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
    pub dlc: bool,
}

impl Options {
    /// Whether the resource is in this game.
    pub fn admits(&self, resource: &Resource) -> bool {
        resource.enabled && (self.dlc || !resource.later_dlc)
    }
}

/// The rules of one case, with its resources numbered and sorted into sets.
pub struct Plan {
    pub constants: Constants,
    pub options: Options,
    /// Those that are in this game.
    pub resources: Vec<(String, Resource)>,
    /// The kinds with a frequency, by class and realm.
    phases: [[ResourceSet; 2]; 3],
    frequency_sums: [[f64; 2]; 3],
    pub by_terrain: [ResourceSet; Terrain::ALL.len()],
    pub by_feature: [ResourceSet; Feature::ALL.len()],
    pub in_lakes: ResourceSet,
    pub away_from_land: ResourceSet,
}

impl Plan {
    pub fn new(
        constants: &Constants,
        resources: &IndexMap<String, Resource>,
        options: Options,
    ) -> Self {
        let mut plan = Self {
            constants: constants.clone(),
            options,
            resources: Vec::new(),
            phases: Default::default(),
            frequency_sums: Default::default(),
            by_terrain: Default::default(),
            by_feature: Default::default(),
            in_lakes: 0,
            away_from_land: 0,
        };
        for (name, resource) in resources {
            if options.admits(resource) {
                plan.add(name, resource);
            }
        }
        plan
    }

    fn add(&mut self, name: &str, resource: &Resource) {
        let (index, class) = (self.resources.len(), resource.class as usize);
        let bit_if = |holds: bool| ResourceSet::from(holds) << index;
        self.resources.push((name.to_owned(), resource.clone()));
        for realm in Realm::BOTH {
            self.phases[class][realm as usize] |= bit_if(self.frequency(index, realm) > 0.0);
            self.frequency_sums[class][realm as usize] += self.frequency(index, realm);
        }
        resource
            .valid_terrains
            .iter()
            .for_each(|&terrain| self.by_terrain[terrain as usize] |= bit_if(true));
        resource
            .valid_features
            .iter()
            .for_each(|&feature| self.by_feature[feature as usize] |= bit_if(true));
        self.in_lakes |= bit_if(resource.lake_eligible);
        self.away_from_land |= bit_if(!resource.adjacent_to_land);
    }

    pub fn class(&self, resource: usize) -> Class {
        self.resources[resource].1.class
    }

    pub fn frequency(&self, resource: usize, realm: Realm) -> f64 {
        let resource = &self.resources[resource].1;
        if realm == Realm::Land { resource.frequency.0 } else { resource.sea_frequency.0 }
    }

    /// The kinds that take part in a phase.
    pub fn phase(&self, class: Class, realm: Realm) -> ResourceSet {
        self.phases[class as usize][realm as usize]
    }

    pub fn of_class(&self, class: Class) -> ResourceSet {
        self.phase(class, Realm::Land) | self.phase(class, Realm::Sea)
    }

    pub fn sea_kinds(&self, class: Class) -> usize {
        let table = if class == Class::Luxury {
            &self.constants.sea_luxury_kinds
        } else {
            &self.constants.sea_strategic_kinds
        };
        table[self.options.sea_richness - 1][self.options.size as usize].0 as usize
    }

    /// The abundance t of one map, in percent.
    pub fn draw_abundance(&self, stream: &mut Stream) -> i32 {
        let Constants { abundance, abundance_step, abundance_spread, .. } = self.constants;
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
