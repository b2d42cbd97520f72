//! Prints every performance target beside its measured value, as the table of `docs/performance.md`.
//!
//! Words after `--` name the parts to measure: `cargo bench --bench targets -- spawns maps`.

mod batches;
mod command;
mod costs;
mod maps;
mod table;
#[path = "../workloads/mod.rs"]
mod workloads;
mod world;

const PARTS: [(&str, fn()); 6] = [
    ("spawns", || costs::print(&workloads::spawn_loop())),
    ("maps", || costs::print(&maps::workloads())),
    ("world", world::print),
    ("threads", batches::print_threads),
    ("growth", batches::print_growth),
    ("memory", batches::print_memory),
];

fn main() {
    let words: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    table::header();
    for (name, print) in PARTS {
        if words.is_empty() || words.iter().any(|word| word == name) {
            print();
        }
    }
}
