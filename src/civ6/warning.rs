//! What a user may want to change in a case or a map.

use std::fmt;

use super::vocabulary::MapType;

/// The game has strategic weights for no more continents than this.
pub const MOST_CONTINENTS_SERVED: usize = 7;

/// A setting that has no effect, or a map on which the game's rules give out.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Warning {
    /// This key of `[map]` is for generated terrain.
    FileOverrides {
        key: &'static str,
    },
    /// This key of `[map]` is given to no effect.
    IgnoredKey {
        key: &'static str,
        reason: Ignored,
    },
    /// Some or all rows of a table that a map can do without were not read.
    RowsPassedOver {
        table: &'static str,
        cause: String,
    },
    NoLand,
    NoRivers {
        resource: String,
    },
    NoResourcesToKeep,
    StartsWithoutResources,
    /// The author's resources that the rules do not have, each with its number of tiles.
    UnknownResources {
        tiles: Vec<(String, usize)>,
    },
    LittleRoom {
        civilizations: usize,
    },
    LandWithoutContinent {
        tiles: usize,
    },
    /// A file has more continents than the game's own tables serve.
    TooManyContinents {
        continents: usize,
    },
    WeightsRunOut {
        unweighted: usize,
        continents: usize,
    },
    LuxuriesRunOut {
        served: usize,
        continents: usize,
    },
    Unplaceable {
        resource: String,
        obstacle: Obstacle,
    },
    /// The dotted key differs from the rule set's, to no effect.
    UnusedChange {
        key: String,
        reason: Unused,
    },
}

/// Why a key of `[map]` cannot affect the result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ignored {
    NoSuchOption(MapType),
    NoLaterResources,
    NoFile,
    ResourcesAreKept,
    StartsAreNotPlaced,
    FileHasStarts,
}

/// Why a resource cannot be placed where it is meant to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Obstacle {
    NoFrequency,
    RiverFlagsClash,
    SuitsNoGround,
    SuitsNoWater,
}

/// Why a change to the rules cannot affect the result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Unused {
    NotInGame,
    LandFrequencyIsASwitch,
    SeaFrequencyIsASwitch,
    NoSeaPhase,
    OtherAbundance,
    NeitherSparseNorAbundant,
    AbundanceNotRandom,
    NoWeights,
    EvenWeights,
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::FileOverrides { key } => write!(f, "`map.file` overrides `map.{key}`."),
            Self::IgnoredKey { key, reason } => write!(f, "`map.{key}` cannot affect the result: {reason}."),
            Self::RowsPassedOver { table, cause } => write!(f, "Rows of the map's {table} table were passed over: {cause}."),
            Self::NoLand => f.write_str("The map has no land, so only sea resources can be placed."),
            Self::NoRivers { resource } => write!(f, "`resources.{resource}` requires a river, and the map has none."),
            Self::NoResourcesToKeep => f.write_str(
                "The map has no resources of its own for `map.keep_resources` to keep, so every count is 0.",
            ),
            Self::StartsWithoutResources => f.write_str(
                "The map has no resources of its own, so every start is short of them. Run it with \
                 `map.place_starts = true` for the odds under the game's placement.",
            ),
            Self::UnknownResources { tiles } => {
                const MOST_NAMED: usize = 10;
                f.write_str("These of the map's resources are not in the rules, and are not counted:")?;
                for (index, (name, tiles)) in tiles.iter().take(MOST_NAMED).enumerate() {
                    write!(f, "{} {name} ({tiles})", if index == 0 { "" } else { "," })?;
                }
                f.write_str(if tiles.len() > MOST_NAMED { " and others." } else { "." })
            }
            Self::LittleRoom { civilizations } => write!(
                f,
                "The map has too little room for {civilizations} civilizations, so some will start \
                 too close together or not at all; see `starts_missing` and the `fallback` row of \
                 `start_share`. Lower `map.civilizations`, or take a larger map."
            ),
            Self::LandWithoutContinent { tiles } => write!(
                f,
                "{tiles} land tiles have no continent, so they can get bonus resources only."
            ),
            Self::TooManyContinents { continents } => write!(
                f,
                "The map has {continents} continents, and the game copes with seven: the eighth of \
                 eight, or every one of nine or more, gets just one tile of each strategic \
                 resource, and the luxuries run out after six."
            ),
            Self::WeightsRunOut { unweighted, continents } => write!(
                f,
                "The strategic weights run out: {unweighted} of the {continents} continents get \
                 just one tile of each strategic resource."
            ),
            Self::LuxuriesRunOut { served, continents } => {
                write!(f, "The land luxuries run out after {served} of the {continents} continents.")
            }
            Self::Unplaceable { resource, obstacle } => {
                write!(f, "`resources.{resource}` {obstacle}.")
            }
            Self::UnusedChange { key, reason } => {
                write!(f, "Changing `{key}` cannot affect the result: {reason}.")
            }
        }
    }
}

impl fmt::Display for Ignored {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NoSuchOption(map_type) => return write!(f, "`{map_type}` has no such option"),
            Self::NoLaterResources => "these rules have no resources from later packs",
            Self::NoFile => "there is no `map.file`",
            Self::ResourcesAreKept => "`map.keep_resources` is on, so no resource is placed",
            Self::StartsAreNotPlaced => "`map.place_starts` is off",
            Self::FileHasStarts => "the map has start positions of its own",
        })
    }
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NoFrequency => "has no `frequency` or `sea_frequency`, so it is never placed",
            Self::RiverFlagsClash => {
                "has both `no_river` and `requires_river`, so it is never placed, but it still \
                 takes its share from the others"
            }
            Self::SuitsNoGround => {
                "has no `valid_terrains` or `valid_features`, so it is never placed, but it still \
                 takes its share from the others"
            }
            Self::SuitsNoWater => {
                "has a `sea_frequency` but suits no water tile; it still takes its share from the \
                 others at sea"
            }
        })
    }
}

impl fmt::Display for Unused {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NotInGame => "it is not in this game (see `map.dlc` and `enabled`)",
            Self::LandFrequencyIsASwitch => {
                "on land a luxury's frequency only says whether it can appear"
            }
            Self::SeaFrequencyIsASwitch => {
                "here it only says whether the resource can appear at sea"
            }
            Self::NoSeaPhase => "this map has no such sea phase",
            Self::OtherAbundance => "this case has another abundance",
            Self::NeitherSparseNorAbundant => "the abundance is neither sparse nor abundant",
            Self::AbundanceNotRandom => "the abundance is not random",
            Self::NoWeights => "every continent has weight 1 here",
            Self::EvenWeights => "no continent is scarce or plentiful under `continent_weights`",
        })
    }
}
