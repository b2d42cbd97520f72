//! Input as users type and save it, and the errors that bad input gets.

mod errors;
pub mod mutations;
mod spreadsheets;
