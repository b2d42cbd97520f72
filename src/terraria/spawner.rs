//! One player's part in a tick, on one landscape: where their attempts may land, and what is known
//! for the choice of NPC.

use crate::random::{Draw, Stream};
use crate::terraria::case::Case;
use crate::terraria::choice::{ChoiceTable, Circumstances, RolledWalk, Spawn};
use crate::terraria::conditions::{
    About, Alive, Fact, LivingReader, Question, ScanCache, SpotReader,
};
use crate::terraria::game::{ByKind, Kind, Player, Screens, Situation, Spot};
use crate::terraria::rate::Change;
use crate::terraria::search::{SearchArea, SlimeRain};
use crate::terraria::terrain::Landscape;

/// All that is needed to play or to calculate one player's attempts.
pub struct Spawner<'a> {
    pub case: &'a Case,
    pub areas: ByKind<SearchArea<'a>>,
    pub circumstances: ByKind<Circumstances>,
    pub slime_rain: Option<(SlimeRain<'a>, Circumstances)>,
}

impl<'a> Spawner<'a> {
    /// One for each of the case's players. Only generated terrain draws from `stream`.
    pub fn all(case: &'a Case, stream: &mut Stream) -> Vec<Self> {
        let landscapes = case.landscapes(stream);
        case.players
            .iter()
            .zip(landscapes)
            .map(|(player, land)| Self::new(case, player, &case.players, land))
            .collect()
    }

    /// `player` is one of `players`, who need not be the case's own.
    pub fn new(case: &'a Case, player: &'a Player, players: &'a [Player], land: Landscape) -> Self {
        let Case { rules, world, choice, .. } = case;
        let reader = rules.reader(Situation { world, player });
        let reach = rules.reach(player.scope);
        let surroundings = SpotReader {
            land,
            player: reader,
            vocabulary: &choice.vocabulary,
            terrain_rules: &rules.version.terrain,
            reach,
            screens: Screens::around(player, reach, players, reader.switches),
            town_no_worms: rules.rate.town_no_worms(reader),
        };
        let crowd = Change::Crowd { per_player: 0.3, base: rules.rate.base.cap }.cap(0, world);
        let living = LivingReader::new(world, players, &case.held_alive, crowd, &choice.npcs);
        let stays_empty = case.stays_empty();
        let circumstances = |list, kind| {
            Circumstances::new(choice, list, reader, kind, living.clone(), stays_empty)
        };
        let area = |kind| {
            SearchArea::new(
                surroundings.clone(),
                &rules.version.search,
                players,
                kind,
                case.has_drawn_terrain(),
            )
        };
        Self {
            case,
            areas: Kind::each(area),
            circumstances: Kind::each(|kind| circumstances(choice.start, kind)),
            slime_rain: SlimeRain::over(&surroundings, players)
                .map(|rain| (rain, circumstances(ChoiceTable::SLIME_RAIN, Kind::Hostile))),
        }
    }

    pub fn surroundings(&self) -> &SpotReader<'a> {
        &self.areas[Kind::Hostile].surroundings
    }

    /// Walks the choice table with real rolls. `None` is nothing.
    pub fn roll_choice(
        &self,
        circumstances: &Circumstances,
        spot: Spot,
        alive: Alive<'_>,
        scans: &mut ScanCache,
        stream: &mut Stream,
    ) -> Option<Spawn> {
        let table = &*self.case.choice;
        // A word that holds by chance is rolled once for the whole walk.
        let mut rolled: Vec<(Fact, bool)> = Vec::new();
        let mut answer = |question: Question, stream: &mut Stream| match (
            circumstances.answer(question),
            question,
        ) {
            (Some(known), _) => known,
            (None, Question::Fact(fact)) if question.about() != About::Alive => {
                if let Some(&(_, holds)) = rolled.iter().find(|(earlier, _)| *earlier == fact) {
                    return holds;
                }
                let holds = stream.chance(self.surroundings().chance(fact.meaning, spot, scans));
                rolled.push((fact, holds));
                holds
            }
            (None, _) => circumstances.living.test(question, &table.npcs).holds(alive),
        };
        RolledWalk { table, luck: circumstances.luck(), answer: &mut answer, stream }
            .spawn_from(circumstances.list)
    }
}
