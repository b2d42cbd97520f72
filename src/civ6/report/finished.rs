//! One replicate as the reports see it.

use super::counts::Counts;
use crate::civ6::map::Map;
use crate::civ6::place::{Placement, Plan, Sites};

/// A map after every stage, with its counts taken.
pub struct FinishedMap<'a> {
    pub plan: &'a Plan,
    pub map: &'a Map,
    pub sites: &'a Sites,
    pub placement: &'a Placement,
    pub counts: &'a Counts,
    /// Every replicate has this terrain.
    pub is_fixed: bool,
}
