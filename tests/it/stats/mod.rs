//! Whether intervals cover as often as they claim.

mod intervals;
