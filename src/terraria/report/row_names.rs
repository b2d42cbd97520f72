//! The metrics and subjects that a Terraria result can have.

use super::measure::RowScope;
use crate::input::{Word, same_word, words};
use crate::model::{Key, Unknown};
use crate::stats::Name;
use crate::terraria::case::Case;
use crate::terraria::game::{Kind, Loss, NpcKind};

words! {
    /// The `metric` column of a Terraria result.
    pub enum MetricName {
        AttemptChance = "attempt_chance",
        Spawns = "spawns_per_hour",
        EnemyShare = "enemy_share",
        Npcs = "npcs_per_hour",
        Drops = "drops_per_hour",
        WaitMedian = "wait_median",
        WaitP90 = "wait_p90",
        PlacedShare = "placed_share",
        ReachableShare = "reachable_share",
        MeanTries = "mean_tries",
        OccupiedSlots = "occupied_slots",
        CappedShare = "capped_share",
        Lost = "lost_per_hour",
        ShareSky = "share_sky",
        ShareLeft = "share_left_of_player",
        MeanAbsDx = "mean_abs_dx",
        MeanDy = "mean_dy",
    }
}

/// Each wait, with the chance of a drop within it.
pub const WAITS: [(MetricName, f64); 2] =
    [(MetricName::WaitMedian, 0.5), (MetricName::WaitP90, 0.9)];

/// The subjects that total the NPCs of one kind.
pub const TOTALS: [(&str, NpcKind); 2] =
    [("enemies", NpcKind::Enemy), ("critters", NpcKind::Critter)];

pub fn player_subject(player_index: usize) -> String {
    format!("player-{}", player_index + 1)
}

/// `all`, each kind of attempt, and each player if there are several.
pub fn scopes(case: &Case) -> Vec<(Name, RowScope)> {
    let all = RowScope::default();
    let mut scopes = vec![("all".into(), all)];
    scopes.extend(
        Kind::ALL.iter().map(|&kind| (kind.name().into(), RowScope { kind: Some(kind), ..all })),
    );
    if case.players.len() > 1 {
        let of_player =
            |index| (player_subject(index).into(), RowScope { player_index: Some(index), ..all });
        scopes.extend((0..case.players.len()).map(of_player));
    }
    scopes
}

impl MetricName {
    pub fn key(self, subject: &str) -> Key {
        Key::new(self.name(), subject)
    }

    /// Whether an NPC can be its subject.
    fn takes_npcs(self) -> bool {
        matches!(self, Self::Spawns | Self::EnemyShare)
    }

    /// Its subjects, apart from NPCs.
    fn subjects(self, case: &Case) -> Vec<String> {
        let scopes = |keeps_kinds: bool| {
            let kept = scopes(case)
                .into_iter()
                .filter(move |(_, scope)| keeps_kinds || scope.kind.is_none());
            kept.map(|(name, _)| name.into_owned())
        };
        match self {
            Self::AttemptChance => scopes(true).collect(),
            Self::Spawns => scopes(true).chain(TOTALS.map(|(name, _)| name.to_owned())).collect(),
            Self::EnemyShare => Vec::new(),
            Self::OccupiedSlots | Self::CappedShare => scopes(false).collect(),
            Self::Lost => ["cap".to_owned()]
                .into_iter()
                .chain(Loss::ALL.iter().map(Loss::to_string))
                .collect(),
            Self::Drops | Self::WaitMedian | Self::WaitP90 => {
                case.drops.iter().map(|drop| drop.name.clone()).collect()
            }
            Self::Npcs
            | Self::PlacedShare
            | Self::ReachableShare
            | Self::MeanTries
            | Self::ShareSky
            | Self::ShareLeft
            | Self::MeanAbsDx
            | Self::MeanDy => vec!["all".to_owned()],
        }
    }
}

/// The row that a user means by these words.
pub fn find_row(case: &Case, metric: &str, subject: &str) -> Result<Key, Unknown> {
    let unknown_metric =
        || Unknown::Metric(MetricName::ALL.iter().map(MetricName::to_string).collect());
    let metric = MetricName::from_word(metric).ok_or_else(unknown_metric)?;
    let mut known = metric.subjects(case);
    if let Some(subject) = known.iter().find(|known| same_word(known, subject)) {
        return Ok(metric.key(subject));
    }
    let is_about_drops =
        metric == MetricName::Drops || WAITS.iter().any(|&(wait, _)| wait == metric);
    if let Some(drop) = case.drops.iter().find(|drop| is_about_drops && drop.is_called(subject)) {
        return Ok(metric.key(&drop.name));
    }
    if metric.takes_npcs() {
        if let Some(npc) = case.npcs().lookup(subject) {
            return Ok(metric.key(&case.npcs().enemy_of(npc).name));
        }
        known.extend(case.npcs().enemies().iter().map(|enemy| enemy.name.to_string()));
    }
    Err(Unknown::Subject(known))
}
