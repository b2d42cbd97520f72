//! The table of how much of the cap each NPC takes.

use std::collections::{BTreeMap, BTreeSet};

use super::version::Version;
use crate::output::Cell;
use crate::tables::Words;
use crate::terraria::{Gives, Slots, World};
use crate::wiki::draft::Draft;

pub fn slots<'a>(version: &Version, words: Words<'a>) -> Draft<'a> {
    let choice = version.rules.choice();
    let mut by_slots = BTreeMap::<Slots, BTreeSet<&str>>::new();
    // The list of NPCs has those of every version, so only the rows say which are this one's.
    for target in choice.rows().flat_map(|row| row.targets()) {
        let Gives::Npc(npc) = target else { continue };
        let enemy = choice.npcs.enemy_of(npc);
        let slots = choice.npcs.slots(enemy.usual_type, &World::default());
        if slots != Slots::ONE {
            by_slots.entry(slots).or_default().insert(&enemy.name);
        }
    }
    let mut draft = Draft::new("slots", &version.name, words);
    draft.remarks(&["slots-note"]);
    draft.row_headings(&["slots-each"]);
    draft.columns(&[], &["npcs"]);
    for (slots, names) in by_slots {
        let names = names.into_iter().map(|name| words.name(name));
        draft.row(slots.to_f32().to_string(), [Cell::joined(names, &words.label("separator"))]);
    }
    draft
}
