//! What a user may want to change about a case.

use std::fmt;

use crate::terraria::game::{Effect, Progress};

/// A doubt about a Terraria case. It becomes text only when it is shown or stored.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Warning {
    /// Two keys of a table say one thing.
    Overridden {
        table: &'static str,
        used: &'static str,
        unused: &'static str,
    },
    UnusedKey {
        key: &'static str,
        purpose: &'static str,
    },
    SandstormWithoutDesert,
    NamesAreOff,
    EnemyInNoRow(String),
    /// Of several that cannot run together, the game's order picks one.
    OnlyOnePlayed {
        played: String,
        ignored: Vec<String>,
    },
    NeedsHardmode(Progress),
    OldOnesArmy,
    /// What the reader of a save has to say about it.
    AboutTheSave(String),
    SaveIsNewer {
        format: i32,
        rules: String,
    },
    PlayerInRock {
        at: (i32, i32),
        nearest_foothold: Option<(i32, i32)>,
    },
    EffectLeftOut {
        at: (i32, i32),
        effect: Effect,
    },
    PlayerInGrid {
        number: usize,
    },
    Unclassified {
        gap: &'static str,
        is_partial: bool,
    },
    ShortWarmup {
        lifetimes: u64,
    },
    NoLegalSpot,
    NoRoomForSlimeRain,
    Strays,
    UnknownBlocks(Vec<u16>),
    UnknownWalls(Vec<u16>),
}

impl Warning {
    /// Whether it would not hold somewhere else in the world.
    pub fn is_about_a_position(&self) -> bool {
        matches!(self, Self::PlayerInRock { .. } | Self::EffectLeftOut { .. })
    }
}

fn first_few(ids: &[u16]) -> String {
    ids.iter().take(8).map(u16::to_string).collect::<Vec<_>>().join(", ")
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Overridden { table, used, unused } => write!(f, "`{table}.{used}` overrides `{table}.{unused}`."),
            Self::UnusedKey { key, purpose } => write!(f, "`{key}` cannot affect the result: it is for {purpose}."),
            Self::SandstormWithoutDesert => f.write_str(
                "A sandstorm in `world.weather` blows only in a save file's deserts; add `sandstorm` to `player.biomes`.",
            ),
            Self::NamesAreOff => f.write_str(
                "With `pools = \"none\"` no enemy has a name, so [enemy], [pool], [[choice]] and [[drop]] have nothing to work on.",
            ),
            Self::EnemyInNoRow(name) => write!(
                f,
                "The enemy `{name}` is in no pool or row, so it never spawns; check its spelling, or add a [[choice]] row."
            ),
            Self::OnlyOnePlayed { played, ignored } => {
                write!(f, "Only `{played}` is played: the game does not run `{}` beside it.", ignored.join("` or `"))
            }
            Self::NeedsHardmode(progress) => write!(
                f,
                "`{progress}` needs Hardmode, and the enemies that it brings do too; set `world.hardmode = true`."
            ),
            Self::OldOnesArmy => f.write_str(
                "The Old One's Army comes through its portals, which are not modelled. Only the little that spawns naturally beside it is counted.",
            ),
            Self::AboutTheSave(text) => f.write_str(text),
            Self::SaveIsNewer { format, rules } => write!(
                f,
                "The world (format {format}) is newer than the rules `{rules}`; its version of the game may spawn differently."
            ),
            Self::PlayerInRock { at: (x, y), nearest_foothold } => {
                write!(f, "The player at x = {x}, y = {y} is inside solid rock; ")?;
                match nearest_foothold {
                    Some((x, y)) => write!(f, "the nearest place to stand is x = {x}, y = {y}."),
                    None => f.write_str("there is no place to stand nearby."),
                }
            }
            Self::EffectLeftOut { at: (x, y), effect } => write!(
                f,
                "The player at x = {x}, y = {y} is near a placed `{effect}`, which does not count, because `player.effects` leaves it out."
            ),
            Self::PlayerInGrid { number } => write!(
                f,
                "Player {number} overlaps solid tiles. A player takes 2 x 3 tiles, with `@` at the top left, and all round the grid is rock."
            ),
            Self::Unclassified { gap, is_partial } => {
                write!(f, "The choice of NPC is not modelled for {gap}: those spawns are counted as `unclassified`, with one slot each.")?;
                f.write_str(if *is_partial { " Figures for named NPCs and drops count only the other spawns." } else { "" })
            }
            Self::ShortWarmup { lifetimes } => write!(
                f,
                "`run.warmup` is under {lifetimes} lifetimes, so the estimates include the empty start. `exact` is for the steady state."
            ),
            Self::NoLegalSpot => f.write_str("Nothing can spawn here: no search ends on a legal spot. `lost_per_hour` says why."),
            Self::NoRoomForSlimeRain => f.write_str(
                "No slime can rain here: it needs open air 56 to 112 rows above a player who is near the surface, and all round a grid or a preset is rock.",
            ),
            Self::Strays => f.write_str("Some spots lie so far below that their NPCs despawn at once; they still count as spawns."),
            Self::UnknownBlocks(ids) => write!(
                f,
                "Unknown tile ids are in range ({}); plain blocks were taken as solid and furniture as not.",
                first_few(ids)
            ),
            Self::UnknownWalls(ids) => {
                write!(f, "Unknown wall ids are in range ({}); they were taken not to block spawns.", first_few(ids))
            }
        }
    }
}
