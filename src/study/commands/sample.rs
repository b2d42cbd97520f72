//! `sample`: the very terrain of one replicate.

use std::path::Path;
use std::sync::Arc;

use crate::input::{Assignment, has_extension};
use crate::output::csv::Sheet;
use crate::output::picture;
use crate::stats::Spots;
use crate::study::error::Error;
use crate::study::load::{Scenario, Source};
use crate::{random, store};

/// Writes the terrain of one replicate, counted from 1, as SVG or CSV by the name of `output`.
pub fn sample(
    path: &Path,
    case: Option<&str>,
    replicate: u64,
    overrides: &[Assignment],
    output: &Path,
) -> Result<(), Error> {
    if !has_extension(output, "svg") && !has_extension(output, "csv") {
        return Err(Error::input(format!(
            "{}: the name must end in .svg for a picture or .csv for the tiles",
            output.display()
        )));
    }
    let scenario = Scenario::new(&Source::read_or_imply(path)?, overrides, &Arc::default())?;
    let job = scenario.open().case(scenario.find_case(case)?)?.job;
    let mut stream = random::stream(job.seed, replicate - 1);
    let text = if has_extension(output, "svg") {
        picture::raster(&job.setup.picture(&mut stream), &Spots::default())
    } else {
        let mut sheet = Sheet::default();
        for row in &job.setup.tiles(&mut stream).rows {
            sheet.cells(row).end_row();
        }
        sheet.finish()
    };
    Ok(store::replace(output, text.as_bytes())?)
}
