//! The tile and wall ids that spawning looks at, up to Terraria 1.4.5.8.
//!
//! No id has changed its meaning, so these hold in every version. The sets that a version changes
//! are keys of its rule file.

pub const LAST_BLOCK: u16 = 753;
pub const LAST_WALL: u16 = 366;

pub const PLATFORM: u16 = 19;
pub const SUNFLOWER: u16 = 27;
pub const WATER_CANDLE: u16 = 49;
pub const BOOK: u16 = 50;
pub const TOMBSTONE: u16 = 85;
pub const MARBLE: u16 = 367;
pub const GRANITE: u16 = 368;
pub const PEACE_CANDLE: u16 = 372;
pub const FALLEN_LOG: u16 = 488;
pub const CATTAIL: u16 = 519;
pub const SHADOW_CANDLE: u16 = 646;

pub const WOOD_WALL: u16 = 4;
pub const SPIDER_WALL: u16 = 62;
pub const TEMPLE_WALL: u16 = 87;
pub const LIVING_WOOD_WALL: u16 = 244;

/// Solid for spawning, unless actuated. Platforms and closed doors are.
#[rustfmt::skip]
pub fn is_solid(block: u16) -> bool {
    matches!(block,
        | 0..=2 | 6..=10 | 19 | 22..=23 | 25 | 30 | 37..=41 | 43..=48 | 53..=54 | 56..=60 | 63..=68
        | 70 | 75..=76 | 107..=109 | 111..=112 | 116..=123 | 127 | 130 | 137..=138 | 140
        | 145..=148 | 150..=164 | 166..=170 | 175..=177 | 179..=183 | 188..=200 | 202..=204 | 206
        | 208 | 211 | 221..=226 | 229..=230 | 232 | 234..=235 | 239 | 248..=253 | 255..=268
        | 272..=274 | 284 | 311..=313 | 315 | 321..=322 | 325..=329 | 345..=348 | 350 | 357
        | 367..=371 | 380..=381 | 383..=385 | 387..=388 | 396..=404 | 407..=409 | 415..=418
        | 421..=422 | 426..=427 | 430..=439 | 446..=448 | 458..=460 | 472..=474 | 476..=479
        | 481..=484 | 492 | 495..=496 | 498 | 500..=503 | 507..=508 | 512..=517 | 534..=537
        | 539..=541 | 546 | 557 | 562..=563 | 566 | 618 | 625..=628 | 633 | 635 | 641 | 659
        | 661..=662 | 664 | 666..=692 | 708 | 711..=719 | 722 | 726..=732 | 734..=750
    )
}

/// Solid for spawning, though a player can stand inside one.
pub fn is_platform(block: u16) -> bool {
    matches!(block, PLATFORM | 239 | 380 | 427 | 435..=439)
}

/// Platforms and conveyor belts, which take on the ground beneath them.
pub fn shows_ground_below(block: u16) -> bool {
    is_platform(block) || matches!(block, 421 | 422)
}

pub fn is_dungeon_brick(block: u16) -> bool {
    matches!(block, 41 | 43 | 44)
}

/// The dungeon's bricks after Shimmer.
pub fn is_ancient_brick(block: u16) -> bool {
    matches!(block, 677..=679)
}

pub fn is_mowed_grass(block: u16) -> bool {
    matches!(block, 477 | 492)
}

pub fn is_dungeon_wall(wall: u16) -> bool {
    matches!(wall, 7..=9 | 94..=99)
}

/// The walls that bring desert enemies in any version.
pub fn is_sandstone_wall(wall: u16) -> bool {
    matches!(wall, 187 | 216..=223)
}

/// Sand that makes no desert beside the ocean.
pub fn is_beach_sand(block: u16) -> bool {
    matches!(block, 53 | 396 | 397 | 400 | 401 | 403)
}

/// Candles and cattails, which count only when lit or grown.
pub fn can_be_active(block: u16) -> bool {
    matches!(block, WATER_CANDLE | PEACE_CANDLE | SHADOW_CANDLE | CATTAIL)
}

/// A lit candle or a grown cattail, told by the sprite's horizontal offset.
pub fn is_active(block: u16, frame_x: i16) -> bool {
    match block {
        WATER_CANDLE | PEACE_CANDLE | SHADOW_CANDLE => frame_x < 18,
        CATTAIL => frame_x >= 180,
        _ => false,
    }
}

/// Those that count towards the town rule, which the Skeleton Merchant does not.
#[rustfmt::skip]
pub fn is_town_npc(npc: i32) -> bool {
    matches!(npc,
        | 17..=20 | 22 | 37..=38 | 54 | 107..=108 | 124 | 142 | 160 | 178 | 207..=209 | 227..=229
        | 353 | 368..=369 | 441 | 550 | 588 | 633 | 637..=638 | 656 | 663 | 670 | 678..=684
    )
}
