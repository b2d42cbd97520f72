//! The world header: size, lines, modes and progress.

use super::cursor::{Cursor, Read};
use crate::terraria::game::{Difficulty, MAX_HEIGHT, MAX_WIDTH, Progress};

/// Two and a half large worlds.
const MAX_TILES: i32 = 50_000_000;

/// Each special seed's flag, in file order, with the format that brought it.
#[rustfmt::skip]
const SEEDS: [(&str, i32); 9] = [
    ("drunk", 222), (FOR_THE_WORTHY, 227), ("tenth anniversary", 238), ("the Constant", 239), ("not the bees", 241),
    ("remix", 249), ("no traps", 266), ("zenith", 267), ("skyblock", 302),
];
pub const FOR_THE_WORTHY: &str = "for the worthy";

#[derive(Debug)]
pub struct Header {
    pub name: String,
    pub id: i32,
    pub width: i32,
    pub height: i32,
    pub difficulty: Difficulty,
    pub seeds: Vec<&'static str>,
    /// The floor tile under a new player.
    pub spawn: (i32, i32),
    pub surface: f64,
    pub rock: f64,
    pub crimson: bool,
    pub hardmode: bool,
    pub skeletron_defeated: bool,
    pub progress: Vec<Progress>,
    pub moon_lord_defeated: bool,
}

impl Header {
    pub fn read(cursor: &mut Cursor<'_>, format: i32) -> Read<Self> {
        let since = |first: i32, bytes: usize| if format >= first { bytes } else { 0 };
        let name = cursor.string()?;
        cursor.string()?; // seed text
        cursor.skip(24)?; // generator version, GUID
        let id = cursor.i32()?;
        cursor.skip(16)?; // bounds in pixels
        let (height, width) = (cursor.i32()?, cursor.i32()?);
        if !(1..=MAX_WIDTH).contains(&width)
            || !(1..=MAX_HEIGHT).contains(&height)
            || width * height > MAX_TILES
        {
            return Err(cursor.damage(format_args!("the size is {width} x {height}; the limit is {MAX_WIDTH} x {MAX_HEIGHT} and {MAX_TILES} tiles")));
        }
        let mode = match format {
            209.. => cursor.i32()?,
            208 => 2 * i32::from(cursor.bool()?),
            _ => i32::from(cursor.bool()?),
        };
        let modes =
            [Difficulty::Classic, Difficulty::Expert, Difficulty::Master, Difficulty::Journey];
        let difficulty = *modes
            .get(mode as usize)
            .ok_or_else(|| cursor.damage(format_args!("{mode} is no game mode")))?;
        let mut seeds = Vec::new();
        for (seed, first) in SEEDS {
            if format >= first && cursor.bool()? {
                seeds.push(seed);
            }
        }
        cursor.skip(8 + since(284, 8) + 69)?; // dates, styles
        let spawn = (cursor.i32()?, cursor.i32()?);
        let (surface, rock) = (cursor.f64()?, cursor.f64()?);
        let is_row = |line: f64| (0.0..=f64::from(height)).contains(&line);
        if !(0..width).contains(&spawn.0)
            || !(0..height).contains(&spawn.1)
            || !is_row(surface)
            || !is_row(rock)
        {
            return Err(cursor.damage("the spawn point or a depth line lies outside the world"));
        }
        cursor.skip(13 + 2 + 8)?; // time, blood moon and eclipse, dungeon entrance
        let crimson = cursor.bool()?;
        let [eye, _, skeletron_defeated, _, destroyer, twins, prime, any_mech, plantera, golem, _] =
            cursor.bools()?;
        cursor.skip(3 + 4 + 7)?; // rescues, invasions, orbs and altars
        let hardmode = cursor.bool()?;
        cursor.skip(since(257, 1) + 20 + 9 + 9 + 26 + 4)?; // party, invasion, slime rain, rain, ores and backgrounds, wind
        for _ in 0..cursor.long_count()? {
            cursor.string()?; // who finished the fishing quest
        }
        cursor.skip(5 + 2 + since(201, 1) + 8)?; // Angler, rescues, invasion size, cultist delay
        let banners = cursor.short_count()?;
        cursor.skip(4 * banners)?;
        let unclaimed = if format >= 289 { cursor.short_count()? } else { 0 };
        cursor.skip(2 * unclaimed + 1)?; // and whether time is being skipped
        let [_, _, _, moon_lord_defeated] = cursor.bools()?;
        let milestones = [
            (Progress::EyeDefeated, eye),
            (Progress::MechDefeated, any_mech),
            (Progress::AllMechsDefeated, destroyer && twins && prime),
            (Progress::PlanteraDefeated, plantera),
            (Progress::GolemDefeated, golem),
        ];
        let progress = milestones
            .into_iter()
            .filter_map(|(milestone, reached)| reached.then_some(milestone))
            .collect();
        Ok(Self {
            name,
            id,
            width,
            height,
            difficulty,
            seeds,
            spawn,
            surface,
            rock,
            crimson,
            hardmode,
            skeletron_defeated,
            progress,
            moon_lord_defeated,
        })
    }
}
