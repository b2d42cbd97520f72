//! Checks that a changed table can be walked: every list exists, and none leads back to itself.

use super::table::{ChoiceTable, Gives, ListId, Row};
use crate::input::{InputError, Result, unknown};

/// Lists may name lists this deep. The game's go 8 deep.
const MAX_DEPTH: usize = 32;
/// The ways in which a walk of one list may end. The game's first list has a few thousand.
const MAX_ENDINGS: f64 = 1e6;

impl ChoiceTable {
    pub fn check(&self) -> Result<()> {
        let mut checker =
            Checker { table: self, checked: vec![None; self.lists.len()], path: Vec::new() };
        (0..self.lists.len()).try_for_each(|list| checker.list(ListId(list)).map(|_| ()))
    }
}

/// How much a walk of a list can take.
#[derive(Clone, Copy)]
struct Extent {
    endings: f64,
    depth: usize,
}

struct Checker<'a> {
    table: &'a ChoiceTable,
    checked: Vec<Option<Extent>>,
    /// The rows that led here, each with its list.
    path: Vec<(ListId, &'a Row)>,
}

impl Checker<'_> {
    fn list(&mut self, id: ListId) -> Result<Extent> {
        let list = self.table.list(id);
        if !list.is_defined && !self.path.is_empty() {
            let defined = self.table.lists.iter().filter(|list| list.is_defined);
            return Err(self.error(unknown(
                "list",
                &list.name,
                defined.map(|list| list.name.as_str()),
            )));
        }
        if let Some(extent) = self.checked[id.0] {
            return Ok(extent);
        }
        if let Some(first) = self.path.iter().position(|&(list, _)| list == id) {
            let rows: Vec<&str> =
                self.path[first..].iter().map(|(_, row)| row.id.as_str()).collect();
            return Err(self.error(format!(
                "the list `{}` leads back to itself, through {}",
                list.name,
                rows.join(", ")
            )));
        }
        let mut extent = Extent { endings: 0.0, depth: 1 };
        for row in &list.rows {
            self.path.push((id, row));
            let mut endings = 0.0;
            for entry in &row.mix {
                endings += self.endings(entry.gives, &mut extent.depth)?;
            }
            for companion in &row.companions {
                let stays_away = f64::from(companion.chance < 1.0);
                endings *= self.endings(companion.gives, &mut extent.depth)? + stays_away;
            }
            extent.endings += endings;
            if extent.endings > MAX_ENDINGS {
                return Err(
                    self.error(format!("the list `{}` can end in over a million ways", list.name))
                );
            }
            self.path.pop();
        }
        self.checked[id.0] = Some(extent);
        Ok(extent)
    }

    fn endings(&mut self, gives: Gives, depth: &mut usize) -> Result<f64> {
        let Gives::List(list) = gives else { return Ok(1.0) };
        let extent = if self.path.len() < MAX_DEPTH { Some(self.list(list)?) } else { None };
        let Some(extent) = extent.filter(|extent| extent.depth < MAX_DEPTH) else {
            return Err(self.error(format!("lists may lead to lists at most {MAX_DEPTH} deep")));
        };
        *depth = (*depth).max(extent.depth + 1);
        Ok(extent.endings)
    }

    /// At the last row on the way here that a user wrote.
    fn error(&self, cause: String) -> InputError {
        let on_path = self.path.iter().rev().map(|&(_, row)| row);
        let origin = on_path.chain(self.table.rows()).find_map(|row| row.origin.as_ref());
        origin
            .map_or_else(|| InputError::new(&cause), |origin| origin.error(&cause))
            .under("choice")
    }
}
