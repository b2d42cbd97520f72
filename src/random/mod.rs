//! Random streams, and samplers that give the same numbers on every machine.

mod alias;
mod binomial;
mod exponential;
mod multinomial;
mod stream;

pub use alias::Alias;
pub use exponential::Exponential;
pub use multinomial::Multinomial;
pub use stream::{Draw, Stream, other_half, stream};
