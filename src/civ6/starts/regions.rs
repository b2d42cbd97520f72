//! The land cut into regions of about equal fertility, one for each player.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::civ6::map::{Areas, Map, marks};

/// One tile of a region.
#[derive(Clone, Copy, Debug)]
pub struct Spot {
    pub x: u16,
    pub y: u16,
    pub fertility: u8,
}

/// The columns or the rows of a region's box, both ends included.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    pub low: i32,
    pub high: i32,
    /// Whether the game remembers that end as a border with another region.
    pub low_is_cut: bool,
    pub high_is_cut: bool,
}

impl Span {
    fn over(lines: impl Iterator<Item = u16> + Clone) -> Self {
        let low = lines.clone().min().map_or(0, i32::from);
        let high = lines.max().map_or(0, i32::from);
        Self { low, high, low_is_cut: false, high_is_cut: false }
    }

    fn uncut(self) -> Self {
        Self { low_is_cut: false, high_is_cut: false, ..self }
    }
}

/// The tiles of one continent on one land mass, or those of them within a box. Boxes ignore the wrap.
#[derive(Debug)]
pub struct Region {
    pub spots: Vec<Spot>,
    pub fertility: u32,
    pub columns: Span,
    pub rows: Span,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Cut {
    BetweenRows,
    BetweenColumns,
}

impl Region {
    fn new(spots: Vec<Spot>, columns: Span, rows: Span) -> Self {
        let fertility = spots.iter().map(|spot| u32::from(spot.fertility)).sum();
        Self { spots, fertility, columns, rows }
    }

    fn span(&mut self, cut: Cut) -> &mut Span {
        match cut {
            Cut::BetweenRows => &mut self.rows,
            Cut::BetweenColumns => &mut self.columns,
        }
    }

    /// The first part takes lines from the south or west until it holds `percent` of the
    /// fertility. It keeps the box's earlier cuts; the second part remembers only this one.
    fn split(mut self, cut: Cut, percent: u32) -> [Self; 2] {
        let line = |spot: &Spot| i32::from(if cut == Cut::BetweenRows { spot.y } else { spot.x });
        let Span { low, high, .. } = *self.span(cut);
        let mut by_line = vec![0; (high - low + 1).max(0) as usize];
        for spot in &self.spots {
            by_line[(line(spot) - low) as usize] += u64::from(spot.fertility);
        }
        let mut held = 0;
        let is_enough = |fertility: &u64| {
            held += fertility;
            100 * held >= u64::from(percent) * u64::from(self.fertility)
        };
        let last = by_line.iter().position(is_enough).map_or(high, |lines| low + lines as i32);

        let (first, second) = self.spots.iter().partition(|spot| line(spot) <= last);
        let mut first = Self::new(first, self.columns, self.rows);
        let mut second = Self::new(second, self.columns.uncut(), self.rows.uncut());
        *first.span(cut) = Span { high: last, high_is_cut: true, ..*first.span(cut) };
        *second.span(cut) = Span { low: last + 1, high, low_is_cut: true, high_is_cut: false };
        [first, second]
    }

    /// Cuts until each part has one player. Some numbers of players give a few parts to spare.
    fn divide(self, players: usize, regions: &mut Vec<Self>) {
        if players <= 1 {
            regions.extend((!self.spots.is_empty()).then_some(self));
            return;
        }
        let is_tall = self.rows.high - self.rows.low >= self.columns.high - self.columns.low;
        let cut = if is_tall { Cut::BetweenRows } else { Cut::BetweenColumns };
        let (parts, each) = match players {
            3 => (3, 1),
            5 | 6 => (3, 2),
            9 => (3, 3),
            10..=12 => (3, 4),
            13..=16 => (2, 8),
            17 | 18 => (3, 6),
            _ => (2, players.div_ceil(2)),
        };
        let mut rest = self;
        if parts == 3 {
            let first;
            [first, rest] = rest.split(cut, 33);
            first.divide(each, regions);
        }
        for half in rest.split(cut, 50) {
            half.divide(each, regions);
        }
    }
}

/// The land, mountains included, grouped by land mass and continent.
pub fn groups(map: &Map, fertility: &[u8]) -> Vec<Region> {
    let masses = Areas::find(&map.grid, &marks(&map.plots, |plot| plot.is_land()));
    let mut groups: BTreeMap<(usize, Option<u8>), Vec<Spot>> = BTreeMap::new();
    for (run, mass) in masses.runs().filter(|&(_, mass)| masses.list[mass].kind) {
        let (mut x, y) = map.grid.position(run.start);
        for stretch in map.plots[run].chunk_by(|a, b| a.continent == b.continent) {
            let spot = |x: usize| Spot {
                x: x as u16,
                y: y as u16,
                fertility: fertility[y * map.grid.width + x],
            };
            groups
                .entry((mass, stretch[0].continent))
                .or_default()
                .extend((x..x + stretch.len()).map(spot));
            x += stretch.len();
        }
    }
    let region = |spots: Vec<Spot>| {
        let columns = Span::over(spots.iter().map(|spot| spot.x));
        let rows = Span::over(spots.iter().map(|spot| spot.y));
        Region::new(spots, columns, rows)
    };
    groups.into_values().map(region).collect()
}

/// Deals the players one at a time to the group that would leave them the most fertility each, and
/// cuts the groups up. Returns every part and every group that got nobody, the most fertile first.
pub fn share_out(groups: Vec<Region>, players: usize) -> Vec<Region> {
    let mut dealt: Vec<(Region, u64)> = groups.into_iter().map(|group| (group, 0)).collect();
    for _ in 0..players {
        let best = dealt.iter_mut().max_by(|(a, in_a), (b, in_b)| {
            (u64::from(a.fertility) * (in_b + 1)).cmp(&(u64::from(b.fertility) * (in_a + 1)))
        });
        if let Some((_, players)) = best {
            *players += 1;
        }
    }
    let mut regions = Vec::new();
    for (group, players) in dealt {
        group.divide(players as usize, &mut regions);
    }
    regions.sort_by_key(|region| Reverse(region.fertility));
    regions
}
