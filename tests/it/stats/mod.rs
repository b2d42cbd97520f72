//! Whether intervals cover as often as they claim.

mod certainty;
mod coverage;
mod intervals;
mod paired;
