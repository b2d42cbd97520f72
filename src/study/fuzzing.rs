//! The binary readers without the file system, for `cargo fuzz`.

use crate::input::Origin;
use crate::terraria;

/// Reads a `.wld` file.
pub fn world(bytes: &[u8]) {
    if let Ok(world) = terraria::SavedWorld::parse(bytes, &Origin::file("fuzz")) {
        drop((world.facts(), world.warnings(), world.town_npcs().count()));
    }
}

/// Reads a text grid and lays out its tiles.
pub fn grid(bytes: &[u8]) {
    let (world, player) = (terraria::World::default(), terraria::Player::at(2000, 397));
    if let Ok(grid) = terraria::Grid::parse(&String::from_utf8_lossy(bytes), &Origin::file("fuzz"))
    {
        let palette = terraria::Palette::new(
            terraria::Situation { world: &world, player: &player },
            None,
            None,
        );
        drop((
            grid.check(&Default::default()),
            grid.landscape((player.x, player.y), &Default::default(), palette),
        ));
    }
}
