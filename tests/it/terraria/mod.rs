//! Terraria: the rate, the search and the choice of NPC.

mod choice;
mod named_pools;
mod reference;
mod rules;
mod spots;
mod words;
