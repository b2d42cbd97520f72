//! The pass that builds every case once, before any is played, and keeps little more than its id.

use std::collections::HashMap;

use rayon::prelude::*;

use super::case::{self, Built};
use super::varied_keys;
use crate::input::{CaseList, Loader, Origin, Result, unknown};
use crate::study::game::Game;

/// So many cases are in hand at a time.
const CASES_AT_ONCE: usize = 1024;

/// A case with the names that its varied keys give it.
pub struct Named {
    pub built: Built,
    /// Before any number that tells it from another of the same name.
    id: String,
    /// One for each varied key, as a table's cell would spell it.
    pub values: Vec<String>,
    /// The usual spelling of each varied key, where this case has it.
    spellings: Vec<Option<String>>,
    /// The row of the `cases` table that gave it an id, if one did.
    named_at: Option<Origin>,
}

/// The case at `index`, which depends on nothing but that index.
pub fn build(game: Game, list: &CaseList, index: usize, loader: &Loader<'_>) -> Result<Named> {
    let draft = list.draft(index)?;
    let built = case::build(game, &draft.document, list.count(), loader).map_err(|error| {
        match &draft.row {
            Some(row) if !error.is_at(row) => error.noting(format!("in the case at {row}")),
            _ => error,
        }
    })?;
    let mut id_parts: Vec<String> = draft.id.iter().cloned().collect();
    let mut values = Vec::new();
    let mut spellings = Vec::new();
    for (varied, &is_set) in list.keys.iter().zip(&draft.sets) {
        let found = varied_keys::look_up(&built.settings, &varied.key);
        if let Some((key, value)) = &found
            && is_set
            && (varied.is_swept() || draft.id.is_none())
        {
            id_parts.push(format!("{key}={}", varied_keys::in_id(value)));
        }
        values.push(found.as_ref().map(|(_, value)| varied_keys::text(value)).unwrap_or_default());
        spellings.push(found.map(|(key, _)| key));
    }
    let id = if id_parts.is_empty() { "default".to_owned() } else { id_parts.join(" ") };
    Ok(Named { built, id, values, spellings, named_at: draft.id.and(draft.row) })
}

/// What planning a run needs to know of all the cases together.
#[derive(Clone, Copy, Default)]
pub struct Totals {
    /// Of one replicate of every case, in estimated nanoseconds.
    pub cost: u64,
    /// Of the replicates that every case starts with, in estimated nanoseconds.
    pub work: u64,
    /// The most replicates that any case starts with.
    pub most_replicates: u64,
    pub has_precision: bool,
    pub has_spots: bool,
}

impl Totals {
    fn of(built: &Built) -> Self {
        let cost = built.setup.cost();
        Self {
            cost,
            work: cost.saturating_mul(built.target.replicates),
            most_replicates: built.target.replicates,
            has_precision: built.target.precision.is_some(),
            has_spots: built.context.has_spots,
        }
    }

    fn add(&mut self, other: Self) {
        self.cost = self.cost.saturating_add(other.cost);
        self.work = self.work.saturating_add(other.work);
        self.most_replicates = self.most_replicates.max(other.most_replicates);
        self.has_precision |= other.has_precision;
        self.has_spots |= other.has_spots;
    }
}

/// What is left of a scenario's cases once all have been found sound.
pub struct Validated {
    pub ids: Vec<Box<str>>,
    /// The varied keys in their usual spelling.
    pub columns: Vec<String>,
    pub totals: Totals,
}

/// Fails with the fault of the first unsound case. `visit` sees each case's values, in order.
pub fn all_cases(
    game: Game,
    list: &CaseList,
    loader: &Loader<'_>,
    mut visit: impl FnMut(&[String]),
) -> Result<Validated> {
    let mut ids = UniqueIds::default();
    let mut spellings = vec![None; list.keys.len()];
    let mut totals = Totals::default();
    let check = |index: usize| {
        let Named { built, id, values, spellings, named_at } = build(game, list, index, loader)?;
        Ok(Checked { totals: Totals::of(&built), id, values, spellings, named_at })
    };
    // The first case goes alone: it opens the shared files, and shows most faults.
    let rest = (1..list.count()).step_by(CASES_AT_ONCE);
    let rest = rest.map(|first| first..list.count().min(first + CASES_AT_ONCE));
    for indices in std::iter::once(0..1).chain(rest) {
        for checked in indices.into_par_iter().map(check).collect::<Vec<Result<Checked>>>() {
            let checked = checked?;
            ids.add(checked.id, checked.named_at)?;
            totals.add(checked.totals);
            visit(&checked.values);
            for (known, spelling) in spellings.iter_mut().zip(checked.spellings) {
                *known = known.take().or(spelling);
            }
        }
    }
    // A column whose cells are all empty has met no reader yet, so its key is checked here.
    if let Some(column) = spellings.iter().position(Option::is_none) {
        let known = varied_keys::keys(&build(game, list, 0, loader)?.built.settings);
        let varied = &list.keys[column];
        let cause = unknown("key", &varied.key, known.iter().map(String::as_str));
        return Err(varied.origin.error(cause).under(&varied.key));
    }
    Ok(Validated { ids: ids.ids, columns: spellings.into_iter().flatten().collect(), totals })
}

/// A [`Named`] case without the bulk of it.
struct Checked {
    totals: Totals,
    id: String,
    values: Vec<String>,
    spellings: Vec<Option<String>>,
    named_at: Option<Origin>,
}

/// Cases named by their values may repeat, and get a number. Two rows may not share an `id`.
#[derive(Default)]
struct UniqueIds {
    ids: Vec<Box<str>>,
    /// How often each id has come, and the row that first gave it.
    seen: HashMap<Box<str>, (usize, Option<Origin>)>,
}

impl UniqueIds {
    fn add(&mut self, id: String, named_at: Option<Origin>) -> Result<()> {
        let (times, first) = self.seen.entry(id.as_str().into()).or_insert((0, named_at.clone()));
        *times += 1;
        if let (Some(first), Some(row)) = (first, &named_at)
            && first != row
        {
            let cause = format!("`{id}` is already the id of the case at {first}");
            return Err(row.error(cause).under("id"));
        }
        self.ids.push(if *times > 1 { format!("{id} #{times}") } else { id }.into());
        Ok(())
    }
}
