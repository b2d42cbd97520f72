//! Writes `.wld` files of format 279 or later, tile by tile.

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Tile {
    pub block: Option<u16>,
    pub wall: u16,
    /// 1 water, 2 lava, 3 honey.
    pub liquid: u8,
    pub frame_x: i16,
    /// 1 is a half block, and 2 to 5 are slopes.
    pub shape: u8,
}

pub const AIR: Tile = Tile { block: None, wall: 0, liquid: 0, frame_x: 0, shape: 0 };
pub const WATER_CANDLE: u16 = 49;
pub const CATTAIL: u16 = 519;
/// The blocks that are written with sprite offsets.
const FRAMED: [u16; 2] = [WATER_CANDLE, CATTAIL];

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
    /// The header's other fields that are not zero, by the names in `header`.
    pub fields: Vec<(&'static str, f64)>,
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
            fields: Vec::new(),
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
            [&b"\x01\x04Test"[..], &self.id().to_le_bytes()].concat(),
        ];
        let mut framed = [0_u8; 100];
        for id in FRAMED {
            framed[usize::from(id / 8)] |= 1 << (id % 8);
        }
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

    fn id(&self) -> i32 {
        self.fields.iter().find(|field| field.0 == "id").map_or(7, |field| field.1 as i32)
    }

    /// A field is `name:type`, with `bool` left out, or a number of zero bytes. `@N` says that it
    /// came with format N.
    fn header(&self) -> Vec<u8> {
        const LAYOUT: &str = "25 id:i32 16 height:i32 width:i32 mode:i32 drunk worthy 3 remix 2 1@302
            8 8@284 69 spawn-x:i32 spawn-y:i32 surface:f64 rock:f64 ticks:f64 day moon-phase:i32
            blood-moon eclipse 9 eye evil-boss skeletron 1 destroyer twins prime any-mech plantera
            golem 1 goblin-tinkerer wizard mechanic goblins 3 orb 6 hardmode 5 invaders:i32
            invasion:i32 8 slime-rain:f64 1 raining 4 rain-strength:f32 26 wind:f32 4 angler 4 stylist
            tax-collector golfer starting-invaders:i32 6 2@289 2 martians 16 party 9 sandstorm 12
            tavernkeep 20 halloween christmas 34 elder-slime clumsy-slime 2 mystic-slime 3
            endless-halloween@287 endless-christmas@287 vampirism@288 infected@296 8@291 2@297
            dual-dungeons@304 2@323 1@299";
        let usual = [
            ("id", self.id().into()),
            ("height", self.height.into()),
            ("width", self.width.into()),
            ("remix", self.remix.into()),
            ("spawn-x", Self::SPAWN.0.into()),
            ("spawn-y", Self::SPAWN.1.into()),
            ("surface", Self::SURFACE),
            ("rock", Self::ROCK),
            ("skeletron", 1.0),
            ("hardmode", self.hardmode.into()),
        ];
        let mut bytes = b"\x04Test".to_vec();
        for field in LAYOUT.split_whitespace() {
            let (field, since) = field.split_once('@').unwrap_or((field, "0"));
            let (name, kind) = field.split_once(':').unwrap_or((field, "bool"));
            let given = self.fields.iter().chain(&usual).find(|given| given.0 == name);
            let value = given.map_or(0.0, |given| given.1);
            match (name.parse(), kind) {
                _ if self.format < since.parse().unwrap() => {}
                (Ok(zeros), _) => bytes.extend(vec![0; zeros]),
                (_, "i32") => bytes.extend((value as i32).to_le_bytes()),
                (_, "f32") => bytes.extend((value as f32).to_le_bytes()),
                (_, "f64") => bytes.extend(value.to_le_bytes()),
                _ => bytes.push(value as u8),
            }
        }
        bytes
    }

    fn tiles(&self, tile: impl Fn(i32, i32) -> Tile) -> Vec<u8> {
        let mut bytes = Vec::new();
        for x in 0..self.width {
            let column: Vec<Tile> = (0..self.height).map(|y| tile(x, y)).collect();
            for run in column.chunk_by(Tile::eq) {
                let Tile { block, wall, liquid, frame_x, shape } = run[0];
                let has_block = u8::from(block.is_some()) * 0b10_0010;
                let has_wall = u8::from(wall != 0) << 2;
                bytes.extend([0x81 | has_block | has_wall | liquid << 3, 1 | shape << 4, 1 << 6]);
                if let Some(id) = block {
                    bytes.extend(id.to_le_bytes());
                    if FRAMED.contains(&id) {
                        bytes.extend([frame_x, 0].map(i16::to_le_bytes).as_flattened());
                    }
                }
                bytes.extend((wall != 0).then_some(wall as u8));
                bytes.extend((liquid != 0).then_some(255));
                bytes.push((wall >> 8) as u8);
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
