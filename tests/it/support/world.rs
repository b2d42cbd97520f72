//! Writes `.wld` files of format 279, tile by tile.

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Tile {
    pub block: Option<u16>,
    pub wall: u16,
    /// 1 water, 2 lava, 3 honey.
    pub liquid: u8,
    pub frame_x: i16,
}

pub const AIR: Tile = Tile { block: None, wall: 0, liquid: 0, frame_x: 0 };
/// The Water Candle is the one block written with sprite offsets.
pub const WATER_CANDLE: u16 = 49;

pub const fn block(id: u16) -> Tile {
    Tile { block: Some(id), ..AIR }
}

pub struct World {
    pub format: i32,
    pub width: i32,
    pub height: i32,
    pub hardmode: bool,
    pub remix: bool,
    /// The columns of Guides standing on the spawn point's row.
    pub guides: Vec<i32>,
}

impl Default for World {
    fn default() -> Self {
        Self {
            format: 279,
            width: 1200,
            height: 700,
            hardmode: false,
            remix: false,
            guides: Vec::new(),
        }
    }
}

impl World {
    pub const SPAWN: (i32, i32) = (600, 180);
    pub const SURFACE: f64 = 200.0;
    pub const ROCK: f64 = 260.0;

    /// Flat `ground` at the spawn point's row.
    pub fn flat(&self, ground: Tile) -> Vec<u8> {
        self.bytes(|_, y| if y >= Self::SPAWN.1 { ground } else { AIR })
    }

    pub fn bytes(&self, tile: impl Fn(i32, i32) -> Tile) -> Vec<u8> {
        let sections = [
            self.header(),
            self.tiles(tile),
            vec![],
            vec![],
            self.npcs(),
            b"\x01\x04Test\x07\0\0\0".to_vec(),
        ];
        let mut framed = [0_u8; 100];
        framed[usize::from(WATER_CANDLE / 8)] = 1 << (WATER_CANDLE % 8);
        let mut file =
            [&self.format.to_le_bytes()[..], b"relogic\x02", &[0; 12], &6_i16.to_le_bytes()]
                .concat();
        let mut offset = file.len() + 6 * 4 + 2 + framed.len();
        for section in &sections {
            file.extend((offset as i32).to_le_bytes());
            offset += section.len();
        }
        [&file[..], &800_i16.to_le_bytes(), &framed, &sections.concat()].concat()
    }

    fn header(&self) -> Vec<u8> {
        let since =
            |format: i32, bytes: usize| vec![0; if self.format >= format { bytes } else { 0 }];
        let (size, spawn) = (
            [self.height, self.width, 0].map(i32::to_le_bytes),
            [Self::SPAWN.0, Self::SPAWN.1].map(i32::to_le_bytes),
        );
        let seeds = [0, 0, 0, 0, 0, self.remix.into(), 0, 0];
        let lines = [Self::SURFACE, Self::ROCK].map(f64::to_le_bytes);
        let start = [
            &b"\x04Test\0"[..],
            &[0; 24],
            &7_i32.to_le_bytes(),
            &[0; 16],
            size.as_flattened(),
            &seeds,
            &since(302, 1),
            &since(284, 8),
            &[0; 77],
        ];
        let bosses = [0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0];
        [
            &start.concat()[..],
            spawn.as_flattened(),
            lines.as_flattened(),
            &[0; 24],
            &bosses,
            &[0; 14],
            &[self.hardmode.into()],
            &[0; 200],
        ]
        .concat()
    }

    fn tiles(&self, tile: impl Fn(i32, i32) -> Tile) -> Vec<u8> {
        let mut bytes = Vec::new();
        for x in 0..self.width {
            let column: Vec<Tile> = (0..self.height).map(|y| tile(x, y)).collect();
            for run in column.chunk_by(Tile::eq) {
                let Tile { block, wall, liquid, frame_x } = run[0];
                bytes.extend([
                    0b1000_0001
                        | (u8::from(block.is_some()) * 0b10_0010)
                        | u8::from(wall != 0) << 2
                        | liquid << 3,
                    1,
                    1 << 6,
                ]);
                bytes.extend(block.iter().flat_map(|id| id.to_le_bytes()));
                bytes.extend(
                    [frame_x, 0]
                        .iter()
                        .flat_map(|offset| offset.to_le_bytes())
                        .filter(|_| block == Some(WATER_CANDLE)),
                );
                bytes.extend(
                    (wall != 0)
                        .then_some(wall as u8)
                        .into_iter()
                        .chain((liquid != 0).then_some(255))
                        .chain([(wall >> 8) as u8]),
                );
                bytes.extend((run.len() as i16 - 1).to_le_bytes());
            }
        }
        bytes
    }

    fn npcs(&self) -> Vec<u8> {
        let guide = |&x: &i32| {
            let position = [x, Self::SPAWN.1 - 3].map(|tile| (16.0 * tile as f32).to_le_bytes());
            [
                &b"\x01\x16\0\0\0\0"[..],
                position.as_flattened(),
                &vec![0; 10 + usize::from(self.format >= 315)],
            ]
            .concat()
        };
        [vec![0; 4], self.guides.iter().flat_map(guide).collect(), vec![0, 0]].concat()
    }
}
