//! `sample`: the very terrain of one replicate.

use std::path::Path;
use std::sync::Arc;

use crate::input::{Assignment, has_extension};
use crate::output::csv::Sheet;
use crate::output::picture;
use crate::study::error::Error;
use crate::study::load::{Scenario, Source};
use crate::{random, store};

/// Writes the terrain of one replicate, counted from 1, as SVG, CSV or a grid by the name of `output`.
pub fn sample(
    path: &Path,
    case: Option<&str>,
    replicate: u64,
    overrides: &[Assignment],
    output: &Path,
) -> Result<(), Error> {
    if !["svg", "csv", "txt"].iter().any(|extension| has_extension(output, extension)) {
        return Err(Error::input(format!(
            "{}: the name must end in .svg for a picture, .csv for the tiles or .txt for a Terraria grid",
            output.display()
        )));
    }
    let scenario = Scenario::new(&Source::read_or_imply(path)?, overrides, &Arc::default())?;
    let job = scenario.open().case(scenario.find_case(case)?)?.job;
    let mut stream = random::stream(job.seed, replicate - 1);
    let text = if has_extension(output, "svg") {
        let spots = job.setup.expected_spots(&mut stream.clone());
        picture::raster(&job.setup.picture(&mut stream), &spots)
    } else if has_extension(output, "txt") {
        job.setup.grid(&mut stream).ok_or_else(|| {
            Error::input(format!("{}: only Terraria has grids; use .svg or .csv", output.display()))
        })?
    } else {
        let mut sheet = Sheet::default();
        for row in &job.setup.tiles(&mut stream).rows {
            sheet.cells(row).end_row();
        }
        sheet.finish()
    };
    Ok(store::replace(output, text.as_bytes())?)
}
