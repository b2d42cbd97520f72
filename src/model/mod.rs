//! What a game implements: prepare once, play replicates from random streams, and name the rows.

mod context;
mod key;
mod presentation;
mod raster;
mod section;
mod stages;

pub use context::Context;
pub use key::{Key, Unknown};
pub use presentation::{PictureText, Presentation};
pub use raster::{Colour, Lattice, Mark, Raster, Shape, Swatch};
pub use section::Section;
pub use stages::{Model, Sampler, Setup};
