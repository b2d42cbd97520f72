//! Resource placement: six phases in order, then the clean-up.

mod board;
mod phases;
mod pick;
mod plan;
mod sites;
mod sweep;

pub use board::{Board, class_weight};
pub use phases::Placement;
pub use plan::{Options, Plan, ResourceSet, members};
pub use sites::Sites;
