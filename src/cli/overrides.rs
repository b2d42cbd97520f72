//! The flags that change a scenario for one command.

use clap::Args;

use crate::study::Assignment;

#[derive(Args)]
pub struct Overrides {
    /// Set a scenario key for every case, such as world.time=night; may be repeated
    #[arg(long, value_name = "KEY=VALUE", value_parser = assignment)]
    set: Vec<Assignment>,
    /// Use this seed in place of the scenario's
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

fn assignment(text: &str) -> Result<Assignment, &'static str> {
    text.split_once('=')
        .map(|(key, value)| Assignment::from_flag("--set", key, value))
        .ok_or("expected KEY=VALUE, such as world.time=night")
}

impl Overrides {
    pub fn assignments(self) -> Vec<Assignment> {
        self.set
            .into_iter()
            .chain(self.seed.map(|seed| Assignment::from_flag("--seed", "seed", &seed.to_string())))
            .collect()
    }
}
