//! What generated terrain could give in any of its draws, so that every such NPC has a row.

use crate::input::Word;
use crate::terraria::choice::{ChoiceOdds, Choosers, SortedSpots};
use crate::terraria::conditions::{Meaning, PlaceWord, PlayerReader, ScanCache, TerrainWord};
use crate::terraria::game::{Kind, Marks, Situation, Spot};
use crate::terraria::search::SearchArea;
use crate::terraria::spawner::Spawner;
use crate::terraria::terrain::Landscape;

/// Rows from a sky spot down to the ground: none, some, and more than any word looks.
const GAPS: [i32; 3] = [0, 1, 40];

/// The choice if any tile in reach may be a floor of any shape. Only what is possible in it means anything.
pub fn conceivable_choice(
    spawner: &Spawner<'_>,
    player_index: usize,
    kind: Kind,
    choosers: &mut Choosers,
) -> ChoiceOdds {
    let area = &spawner.areas[kind];
    let chooser = choosers.under(&spawner.case.choice, &spawner.circumstances[kind]);
    let palettes = spawner.case.palette(player_index).with_edits(&spawner.case.edits);
    let has_sky = f64::from(area.rows.start) < area.sky_limit();
    let columns = unlike_columns(area);
    let mut surroundings = area.surroundings.clone();
    let mut sorted = SortedSpots::default();
    for y in area.rows.start..area.floor_limit.min(area.rows.end + 5) {
        for marks in (0..Marks::COUNT)
            .map(Marks::from_index)
            .filter(|marks| has_sky || !(marks.sky || marks.sought_floor))
        {
            let gaps = &GAPS[..if marks.sky { GAPS.len() } else { 1 }];
            for (gap, &palette) in gaps.iter().flat_map(|gap| std::iter::repeat(gap).zip(&palettes))
            {
                surroundings.land = Landscape::Flat { floor: y + gap, palette };
                for &x in &columns {
                    let mut chance_of = |meaning| match meaning {
                        Meaning::Terrain(word) if goes_by_shape(word) => 0.5,
                        _ => surroundings.chance(
                            meaning,
                            Spot { x, y, marks },
                            &mut ScanCache::default(),
                        ),
                    };
                    chooser.sort(1.0, &mut chance_of, &mut sorted);
                }
            }
        }
    }
    chooser.odds(&sorted)
}

fn goes_by_shape(word: TerrainWord) -> bool {
    use TerrainWord::{Buried, DeepWater, GolemRoom, ShipRoom, StatueRoom, ThickSand, WaterTop};
    matches!(word, Buried | ThickSand | GolemRoom | ShipRoom | StatueRoom | WaterTop | DeepWater)
}

/// One column from each run of columns that no word tells apart.
fn unlike_columns(area: &SearchArea<'_>) -> Vec<i32> {
    let PlayerReader { world, player, switches } = area.surroundings.player;
    let answers = |x: i32| {
        let spot = Spot { x, y: player.y, marks: Marks::default() };
        let places =
            PlaceWord::ALL.iter().map(move |word| word.holds(Situation { world, player }, spot));
        places.chain([area.surroundings.reach.is_close(x, player, switches)])
    };
    area.columns
        .clone()
        .filter(|&x| x == area.columns.start || answers(x).ne(answers(x - 1)))
        .collect()
}
