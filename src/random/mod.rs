//! Random streams, and samplers that give the same numbers on every machine.

mod alias;
mod exponential;
mod stream;

pub use alias::Alias;
pub use exponential::Exponential;
pub use stream::{Draw, Stream, other_half, stream, threshold};
