//! The engines that play Terraria, held to each other and to what the rules settle.

mod agreement;
mod ticks;
