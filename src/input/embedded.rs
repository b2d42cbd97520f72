//! The CSV tables that are compiled into the program.

use serde::de::DeserializeOwned;

/// The rows of a table from `include_str!`, with columns matched to fields by their headings.
///
/// # Panics
/// If a row does not fit `T`. That is a fault of the program, which any test that uses the table shows.
pub fn embedded_csv<T: DeserializeOwned>(text: &'static str) -> impl Iterator<Item = T> {
    let rows = csv::Reader::from_reader(text.as_bytes()).into_deserialize();
    rows.map(|row| row.expect("the built-in tables are well formed"))
}
