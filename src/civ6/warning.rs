//! What a user may want to change in a case or a map.

use std::fmt;

use super::vocabulary::MapType;

/// A setting that has no effect, or a map on which the game's rules give out.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Warning {
    /// This key of `[map]` is for generated terrain.
    FileOverrides {
        key: &'static str,
    },
    /// The type's script does not read this key of `[map]`.
    NoSuchOption {
        key: &'static str,
        map_type: MapType,
    },
    NoLaterResources,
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

/// Why a resource cannot be placed where it is meant to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Obstacle {
    NoFrequency,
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
            Self::NoSuchOption { key, map_type } => {
                write!(f, "`map.{key}` cannot affect the result: `{map_type}` has no such option.")
            }
            Self::NoLaterResources => f.write_str(
                "`map.dlc` cannot affect the result: these rules have no resources from later packs.",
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

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NoFrequency => "has no `frequency` or `sea_frequency`, so it is never placed",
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
