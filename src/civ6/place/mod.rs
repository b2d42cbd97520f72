//! Resource placement: six phases in order, then the clean-up.

mod board;
mod phases;
mod pick;
mod plan;
mod sites;

pub use board::Board;
pub use phases::Placement;
pub use plan::{Options, Plan, Realm, ResourceSet, members};
pub use sites::Sites;
