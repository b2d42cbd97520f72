//! Civilization VI's workloads.

use crate::workloads::{Workload, scenario};

const OTHER_TYPES: [&str; 8] = [
    "lakes",
    "continents",
    "small_continents",
    "fractal",
    "island_plates",
    "archipelago",
    "inland_sea",
    "seven_seas",
];

fn maps(name: &str, keys: &str, count: u32, target: f64) -> Workload {
    Workload {
        name: name.to_owned(),
        scenario: scenario(&format!("game = 'civ6'\nrun.replicates = {count}\nmap = {{ {keys} }}")),
        unit: "map",
        units: count.into(),
        target: Some(target),
    }
}

pub fn workloads() -> Vec<Workload> {
    let fixed = "file = 'civ6/maps/pangaea-standard.Civ6Map', sea_richness = 2";
    let fresh = |map_type: &str, target| {
        maps(&format!("a fresh Standard {map_type}"), &format!("type = '{map_type}'"), 24, target)
    };
    let mut workloads = vec![
        maps("placing resources on the fixed Standard Pangaea", fixed, 4000, 15_000.0),
        fresh("pangaea", 1_500_000.0),
    ];
    workloads.extend(OTHER_TYPES.map(|map_type| fresh(map_type, 3_000_000.0)));
    workloads
}
