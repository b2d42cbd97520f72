//! Terraria: the rate, the search and the choice of NPC.

mod pools;
mod reference;
mod rules;
