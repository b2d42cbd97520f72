//! Input as users type and save it, and the errors that bad input gets.

mod as_typed;
mod encodings;
mod errors;
pub mod mutations;
mod spreadsheets;
