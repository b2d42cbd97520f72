//! Format 1 to the working types. A field that it lacks gets the value that means what it did.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use super::types as v1;
use crate::batch::{BaselineTally, Progress, Shard, Target};
use crate::model::{Context, Key, Lattice, Mark, Raster, Shape, Swatch};
use crate::stats::{Confidence, Cross, Estimator, Histogram, Metric, Tally};
use crate::store::{Result, StoreError};
use crate::study::game::Game;
use crate::study::outline::{Baseline, CaseOutline, CaseRecord, Outline};
use crate::study::stored::log::Header;
use crate::study::stored::stamp::{Stamp, Synopsis};
use crate::tables::{Axis, NumberFormat, Style, TableSpec};

fn convert_all<Old: Into<New>, New>(items: Vec<Old>) -> Vec<New> {
    items.into_iter().map(Into::into).collect()
}

impl v1::ShardFile {
    /// The header and cases of the same shard as a log. `path` is for the error.
    pub fn upgrade(self, path: &Path) -> Result<(Header, Vec<CaseRecord>)> {
        let v1::Record { outline: old, progress, pictures } = self.record;
        let count = old.cases.len();
        if count == 0 || progress.len() != count || old.baseline.is_some_and(|case| case >= count) {
            return Err(StoreError::damaged(path, "some of its cases are missing"));
        }
        let progress: Vec<Progress> = convert_all(progress);
        // Format 1 kept the baseline's tally once. Each case now has its own copy.
        let baseline = old.baseline.map(|index| SharedBaseline {
            index,
            id: old.cases[index].id.clone(),
            signature: old.cases[index].signature.clone(),
            tally: BaselineTally {
                metrics: progress[index].metrics.clone(),
                tally: progress[index].tally.clone(),
            },
        });
        let outline = Outline {
            name: old.name,
            title: old.title,
            game: old.game.into(),
            inputs: old.inputs,
            overrides: old.overrides,
            columns: old.columns,
            baseline: baseline.as_ref().map(|baseline| baseline.id.clone()),
            case_count: count,
            has_spots: old.cases.iter().any(|case| case.context.has_spots),
        };
        let most_replicates = old.cases.iter().map(|case| case.target.replicates).max();
        let header = Header {
            build: self.build,
            shard: Shard { number: self.shard.number, count: self.shard.count },
            common_replicates: old.baseline.and(most_replicates),
            outline: Arc::new(outline),
            tables: convert_all(old.tables),
        };
        let mut pictures: HashMap<usize, v1::Raster> = pictures.into_iter().collect();
        let mut records = Vec::new();
        for (index, (case, mut progress)) in old.cases.into_iter().zip(progress).enumerate() {
            let baseline = baseline.as_ref().filter(|baseline| baseline.index != index);
            progress.baseline = baseline.map(|baseline| baseline.tally.clone());
            let outline = case_outline(index, case, baseline);
            let picture = pictures.remove(&index).map(Into::into);
            records.push(CaseRecord { outline, progress, picture });
        }
        Ok((header, records))
    }
}

struct SharedBaseline {
    index: usize,
    id: String,
    signature: String,
    tally: BaselineTally,
}

fn case_outline(
    index: usize,
    old: v1::CaseOutline,
    baseline: Option<&SharedBaseline>,
) -> CaseOutline {
    CaseOutline {
        index,
        id: old.id,
        values: old.values,
        seed: old.seed,
        engine: old.engine,
        target: old.target.into(),
        has_own_headline: false,
        context: Arc::new(old.context.into()),
        baseline: baseline.map(|baseline| Baseline {
            id: baseline.id.clone(),
            is_identical: baseline.signature == old.signature,
        }),
    }
}

impl From<v1::Stamp> for Stamp {
    fn from(old: v1::Stamp) -> Self {
        let v1::Digest { name, title, sentence, legend, warnings } = old.digest;
        let synopsis = Synopsis {
            folder: name.clone(),
            name,
            title,
            answer: sentence,
            legend,
            warnings,
            ..Synopsis::default()
        };
        let v1::Stamp { build, fingerprint, files, .. } = old;
        Self { build, fingerprint, source: None, files, synopsis }
    }
}

impl From<v1::Game> for Game {
    fn from(old: v1::Game) -> Self {
        match old {
            v1::Game::Terraria => Self::Terraria,
            v1::Game::Civ6 => Self::Civ6,
        }
    }
}

impl From<v1::TableSpec> for TableSpec {
    fn from(old: v1::TableSpec) -> Self {
        let axis = |axis| match axis {
            v1::Axis::Case => Axis::Case,
            v1::Axis::Subject => Axis::Subject,
            v1::Axis::Key(column) => Axis::Key(column),
        };
        let style = match old.style {
            v1::Style::Plain => Style::Plain,
            v1::Style::Percent => Style::Percent,
            v1::Style::OneIn => Style::OneIn,
        };
        Self {
            name: old.name,
            caption: old.caption,
            rows: vec![axis(old.row)],
            columns: old.column.map(axis).into_iter().collect(),
            metric: old.metric,
            subjects: old.subject.into_iter().collect(),
            format: NumberFormat { style, places: None },
            ..Self::default()
        }
    }
}

impl From<v1::Key> for Key {
    fn from(v1::Key { metric, subject }: v1::Key) -> Self {
        Self { metric, subject }
    }
}

impl From<v1::Target> for Target {
    fn from(old: v1::Target) -> Self {
        Self {
            replicates: old.replicates,
            precision: old.precision,
            max_replicates: old.max_replicates,
            confidence: Confidence(old.confidence),
            headline: old.headline.into(),
        }
    }
}

impl From<v1::Context> for Context {
    fn from(old: v1::Context) -> Self {
        Self {
            rules: old.rules,
            assumes: old.assumes,
            headline: old.headline.into(),
            lead: convert_all(old.lead),
            notes: old.notes,
            warnings: old.warnings,
            hours: old.hours,
            has_spots: old.has_spots,
        }
    }
}

impl From<v1::Progress> for Progress {
    fn from(old: v1::Progress) -> Self {
        Self {
            left: old.left,
            metrics: convert_all(old.metrics),
            warnings: old.warnings,
            tally: old.tally.into(),
            ..Self::default()
        }
    }
}

impl From<v1::Metric> for Metric {
    fn from(old: v1::Metric) -> Self {
        let estimator = match old.estimator {
            v1::Estimator::Count { event_size } => Estimator::Count { event_size },
            v1::Estimator::Mean => Estimator::Mean,
            v1::Estimator::MeanShare => Estimator::MeanShare,
            v1::Estimator::Share => Estimator::Share,
            v1::Estimator::Ratio => Estimator::Ratio,
            v1::Estimator::Proportion => Estimator::Proportion,
            v1::Estimator::Wait { chance } => Estimator::Wait { chance, event_size: 1.0 },
        };
        Self {
            name: old.name.into(),
            unit: old.unit.into(),
            scale: old.scale,
            exact: old.exact,
            certain: old.certain,
            ceiling: old.ceiling,
            input_error: old.input_error,
            reference: old.reference,
            has_histogram: old.has_histogram,
            ..Self::new("", old.subject, "", estimator)
        }
    }
}

impl From<v1::Tally> for Tally {
    fn from(old: v1::Tally) -> Self {
        let histogram = |(metric, times): (usize, Vec<u64>)| {
            let mut histogram = Histogram::default();
            for (value, times) in times.into_iter().enumerate() {
                histogram.add(value, times);
            }
            (metric, histogram)
        };
        let pair = |(metric, twin, sums)| (metric, twin, Cross(sums));
        Self {
            replicates: old.replicates,
            moments: convert_all(old.moments),
            histograms: old.histograms.into_iter().map(histogram).collect(),
            pairs: old.pairs.into_iter().map(pair).collect(),
            spots: old.spots.into(),
        }
    }
}

impl From<v1::Raster> for Raster {
    fn from(old: v1::Raster) -> Self {
        let lattice = match old.lattice {
            v1::Lattice::Square => Lattice::Square,
            v1::Lattice::Hexagonal => Lattice::Hexagonal,
        };
        let mark = |v1::Mark { x, y, swatch }| Mark { x, y, swatch };
        Self {
            cells: old.cells,
            marks: old.marks.into_iter().map(mark).collect(),
            legend: convert_all(old.legend),
            ..Self::new(lattice, old.corner, old.width)
        }
    }
}

impl From<v1::Swatch> for Swatch {
    fn from(old: v1::Swatch) -> Self {
        let shape = match old.shape {
            v1::Shape::Cell => Shape::Cell,
            v1::Shape::Circle => Shape::Circle,
            v1::Shape::Square => Shape::Square,
            v1::Shape::Diamond => Shape::Diamond,
        };
        Self { code: old.code, ..Self::plain(old.label, old.colour, shape) }
    }
}
