//! From a save file to a farm: worlds, drops, edits, and the answers that lead a player there.

mod answers;
mod drops;
mod edits;
mod scout;
mod worlds;
