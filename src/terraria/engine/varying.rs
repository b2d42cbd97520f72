//! The part of a choice of NPC that depends on who is alive, worked out as each state is met.

use std::sync::OnceLock;

use crate::random::{Alias, Stream};
use crate::terraria::choice::{ChoiceOdds, Spawn};
use crate::terraria::conditions::Alive;

/// Draws from [`ChoiceOdds::varying`].
pub struct VaryingChoice {
    pub odds: ChoiceOdds,
    root: Answers,
}

/// The answers so far to the odds' questions about the living. They form a tree, which threads
/// share and read without a lock.
#[derive(Default)]
struct Answers {
    /// If the next answer is no, and if it is yes.
    next: [OnceLock<Box<Answers>>; 2],
    /// After the last question.
    table: OnceLock<Table>,
}

struct Table {
    spawns: Vec<Option<Spawn>>,
    pick: Alias,
}

impl VaryingChoice {
    pub fn new(odds: ChoiceOdds) -> Self {
        Self { odds, root: Answers::default() }
    }

    /// `None` is nothing.
    pub fn draw(&self, alive: Alive<'_>, stream: &mut Stream) -> Option<&Spawn> {
        let mut answers = &self.root;
        for answer in self.odds.living_key(alive) {
            answers = answers.next[usize::from(answer)].get_or_init(Box::default);
        }
        let Table { spawns, pick } = answers.table.get_or_init(|| {
            let (spawns, chances): (_, Vec<f64>) = self.odds.varying(alive).into_iter().unzip();
            Table { spawns, pick: Alias::new(chances) }
        });
        // There are none if the varying chance is only rounding.
        if spawns.is_empty() { None } else { spawns[pick.sample(stream)].as_ref() }
    }
}
