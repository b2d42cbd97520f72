//! The sea phases for luxuries and strategics: a roll at each tile, band by band.

use super::board::Cell;
use super::{Placement, Stage};
use crate::civ6::map::Band;
use crate::civ6::plan::{Realm, ResourceSet};
use crate::civ6::vocabulary::Class;
use crate::random::{Draw, Stream};

impl Placement {
    /// Returns the kinds placed in each band.
    pub(super) fn sea_phase(
        &mut self,
        stage: Stage<'_>,
        class: Class,
        stream: &mut Stream,
    ) -> [ResourceSet; 2] {
        let (kinds, rotates) = (stage.plan.sea_kinds(class), stage.plan.constants.rotate_sea_kinds);
        let per_band = kinds.div_ceil(2);
        self.shuffle_kinds(stage.plan.phase(class, Realm::Sea), stream);
        let mut placed = [0; 2];
        // The game strikes out the list's first entry, whichever kind it has just placed.
        let (mut struck, mut spares_one) = (0, kinds % 2 == 1);
        for (band, turn) in [Band::High, Band::Low]
            .into_iter()
            .flat_map(|band| (0..per_band).map(move |turn| (band, turn)))
        {
            let first =
                if rotates { struck } else { usize::from(band == Band::Low) * (kinds - per_band) };
            let Some(&resource) = self.kinds.get(first + turn) else { break };
            if self.sweep(stage, resource, band, stream) {
                placed[band as usize] |= 1 << resource;
                struck += usize::from(!std::mem::take(&mut spares_one));
            }
        }
        placed
    }

    /// Returns whether it placed anything.
    fn sweep(
        &mut self,
        Stage { plan, map, sites, t }: Stage<'_>,
        resource: usize,
        band: Band,
        shared_stream: &mut Stream,
    ) -> bool {
        let (constants, class) = (&plan.constants, plan.class(resource));
        let q = plan.sea_quota(t, sites.census.ice_free_coast, class);
        let (density, frequency) = match class {
            Class::Luxury if constants.sea_luxury_frequency_counts => {
                (constants.sea_luxury_density, plan.frequency(resource, Realm::Sea))
            }
            Class::Luxury => (constants.sea_luxury_density, 1.0),
            _ => (constants.sea_strategic_density, 1.0),
        };
        let (density, faces, needed) =
            (constants.at(density, t), (15.0 * q + 300.0) as usize, 85.0 + 5.0 * q);
        let mut lowest_roll = [usize::MAX; 2 * Cell::OCCUPIED];
        for (crowding, lowest) in lowest_roll[..=6].iter_mut().enumerate() {
            let divisor = (crowding + 1) as f64 * density;
            let places = |&roll: &usize| {
                let score = roll as f64 / divisor * frequency;
                score > needed || (score == needed && constants.sea_tie_places)
            };
            // The estimate can be a rounding error out, so the game's own test has the last word.
            *lowest = (((needed * divisor / frequency) as usize).saturating_sub(1)..faces)
                .find(places)
                .unwrap_or(usize::MAX);
        }
        let most = ((q * frequency) as usize).saturating_add(constants.sea_quota_overshoots.into());
        let (mut placed, mut stream) = (0, shared_stream.clone());
        for &tile in sites.in_band(resource, band) {
            if placed == most {
                break;
            }
            if stream.below(faces) >= lowest_roll[self.board.cells[tile as usize].crowding()] {
                self.board.put(&map.grid, &[tile], resource, class);
                placed += 1;
            }
        }
        *shared_stream = stream;
        placed > 0
    }
}
