//! A farm builder's questions: saved worlds, places and drops.

mod worlds;
