//! The table of how much of the cap each NPC takes.

use std::collections::{BTreeMap, BTreeSet};

use super::version::Version;
use crate::output::Cell;
use crate::tables::Words;
use crate::terraria::{Slots, World};
use crate::wiki::draft::Draft;

pub fn slots<'a>(version: &Version, words: Words<'a>) -> Draft<'a> {
    let npcs = &version.rules.choice().npcs;
    let mut by_slots = BTreeMap::<Slots, BTreeSet<&str>>::new();
    for enemy in npcs.enemies() {
        by_slots
            .entry(npcs.slots(enemy.usual_type, &World::default()))
            .or_default()
            .insert(&enemy.name);
    }
    by_slots.remove(&Slots::ONE);
    let mut draft = Draft::new("slots", &version.name, words);
    draft.row_headings(&["slots-each"]);
    draft.columns(&[], &["npcs"]);
    for (slots, names) in by_slots {
        let names = names.into_iter().map(|name| words.name(name));
        draft.row(slots.to_f32().to_string(), [Cell::joined(names, &words.label("separator"))]);
    }
    draft
}
