//! The wiki's tables, built from the rules and the simulation and never from stored answers.
//!
//! [`BuiltIn`] knows them by name, and has `terraria` or `civ6` work out each when it is asked
//! for. From there they are written as pages, put between the markers of an editor's page
//! ([`Update`]), or held against published figures ([`check`]).

mod built_in;
mod check;
mod civ6;
mod draft;
mod rule_sets;
mod terraria;
mod update;

use std::path::{Path, PathBuf};

pub use built_in::{BuiltIn, Page};
pub use check::check;
pub use update::Update;

use crate::output::Markup;
use crate::store::Output;
use crate::study::{Error, publish};

/// Writes each page in each markup, and returns their paths.
pub fn write(
    pages: &[Page],
    markups: &[Markup],
    output: &Path,
    notice: impl FnOnce(&str),
) -> Result<Vec<PathBuf>, Error> {
    let mut outputs = Vec::new();
    for page in pages {
        outputs.extend(markups.iter().map(|markup| Output {
            name: format!("{}.{}", page.name, markup.extension()),
            mark: Markup::MARK,
            parts: vec![markup.page(&page.tables)],
        }));
    }
    let folder = publish::lock(output, notice)?;
    folder.publish(&outputs)?;
    Ok(outputs.iter().map(|output| folder.path(&output.name)).collect())
}
