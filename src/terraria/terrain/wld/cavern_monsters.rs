//! Which two of the three cavern monsters a world has. The game draws them from the world's id.

use crate::terraria::game::CavernMonster;

pub fn of_world(id: i32) -> Vec<CavernMonster> {
    const BY_NUMBER: [CavernMonster; 3] =
        [CavernMonster::Crawdad, CavernMonster::GiantShelly, CavernMonster::Salamander];
    let mut random = DotNetRandom::new(id);
    let mut first = random.below(3);
    let second = random.below(3);
    while first == second {
        first = random.below(3);
    }
    vec![BY_NUMBER[first], BY_NUMBER[second]]
}

/// .NET's classic `System.Random`: Knuth's subtractive generator, with cells 1 to 55.
struct DotNetRandom {
    cells: [i32; 56],
    drawn: usize,
}

fn subtract(from: i32, amount: i32) -> i32 {
    let difference = from.wrapping_sub(amount);
    if difference < 0 { difference + i32::MAX } else { difference }
}

impl DotNetRandom {
    fn new(seed: i32) -> Self {
        let mut cells = [0; 56];
        let mut previous = 161_803_398 - seed.saturating_abs();
        let mut term = 1;
        cells[55] = previous;
        for k in 1..55 {
            cells[21 * k % 55] = term;
            let next = subtract(previous, term);
            previous = term;
            term = next;
        }
        for _ in 0..4 {
            for k in 1..=55 {
                cells[k] = subtract(cells[k], cells[1 + (k + 30) % 55]);
            }
        }
        Self { cells, drawn: 0 }
    }

    fn below(&mut self, end: usize) -> usize {
        let cell = 1 + self.drawn % 55;
        self.cells[cell] = subtract(self.cells[cell], self.cells[1 + (self.drawn + 21) % 55]);
        self.drawn += 1;
        let unit = f64::from(self.cells[cell]) / f64::from(i32::MAX);
        ((unit * end as f64) as usize).min(end - 1)
    }
}

#[cfg(test)]
mod tests {
    use super::CavernMonster::{Crawdad, GiantShelly, Salamander};
    use super::*;

    #[test]
    fn real_worlds_get_the_monsters_that_the_game_gives_them() {
        let worlds = [
            (2_086_046_970, [GiantShelly, Salamander]),
            (2_035_035_283, [Salamander, Crawdad]),
            (281_216_135, [Salamander, GiantShelly]),
            (1_800_753_597, [GiantShelly, Salamander]),
            (490_179_781, [Salamander, GiantShelly]),
            (2_097_570_622, [Crawdad, Salamander]),
        ];
        for (id, monsters) in worlds {
            // Which of the two is drawn first makes no difference.
            let drawn = of_world(id);
            let has_both = monsters.iter().all(|monster| drawn.contains(monster));
            assert!(has_both && drawn.len() == 2, "{drawn:?} in world {id}");
        }
    }
}
