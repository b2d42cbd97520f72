//! Ranking the places to stand in a world by the exact rate of one enemy or one item.
//!
//! `target` says what is sought and rules places out cheaply, `rating` works out the rate at one
//! place, and `ranking` goes through them all.

mod ranking;
mod rating;
mod target;

pub use ranking::{Place, Scout};
pub use target::Sought;
