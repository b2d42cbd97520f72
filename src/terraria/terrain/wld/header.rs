//! The world header: size, lines, modes, progress, and what was going on. It is read in file order.

use super::cavern_monsters;
use super::cursor::{Cursor, Read};
use super::passing::PassingState;
use crate::terraria::game::{
    CavernMonster, Clock, Difficulty, Event, MAX_HEIGHT, MAX_WIDTH, Progress, Rescue, Time, Weather,
};

/// Two and a half large worlds.
const MAX_TILES: i32 = 50_000_000;

/// The flags that follow the game mode, in file order, with the format that brought each.
#[rustfmt::skip]
const EARLY_SEEDS: [(&str, i32); 9] = [
    ("drunk", 222), (FOR_THE_WORTHY, 227), ("tenth anniversary", 238), ("the Constant", 239),
    ("not the bees", 241), ("remix", 249), ("no traps", 266), ("zenith", 267), ("skyblock", 302),
];
pub const FOR_THE_WORTHY: &str = "for the worthy";

/// Everything about a saved world but its tiles and NPCs. Positions are in tiles.
#[derive(Debug)]
pub struct Header {
    pub name: String,
    pub id: i32,
    pub width: i32,
    pub height: i32,
    pub difficulty: Difficulty,
    /// The secret seeds that it was made with.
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
    /// Not yet rescued.
    pub missing: Vec<Rescue>,
    pub cavern_monsters: Vec<CavernMonster>,
    /// The holidays that never end in this world.
    pub endless_events: Vec<Event>,
    pub passing: PassingState,
    /// False if it ends before the last field that its format should have.
    pub is_complete: bool,
}

/// The size of a field that only some formats have.
fn since(format: i32, first_format: i32, bytes: usize) -> usize {
    if format >= first_format { bytes } else { 0 }
}

impl Header {
    pub fn read(cursor: &mut Cursor<'_>, format: i32) -> Read<Self> {
        let mut header = Self::read_up_to_the_clock(cursor, format)?;
        header.read_up_to_hardmode(cursor)?;
        header.read_up_to_the_moon_lord(cursor, format)?;
        // Nothing later is needed to place the tiles, so a world opens without it.
        header.is_complete = header.read_the_rest(cursor, format).is_ok();
        if format >= 315 && header.surface <= 50.0 {
            header.seeds.push("no surface");
        }
        Ok(header)
    }

    fn read_up_to_the_clock(cursor: &mut Cursor<'_>, format: i32) -> Read<Self> {
        let name = cursor.string()?;
        cursor.string()?; // seed text
        cursor.skip(24)?; // generator version, GUID
        let id = cursor.i32()?;
        cursor.skip(16)?; // bounds in pixels
        let height = cursor.i32()?;
        let width = cursor.i32()?;
        if !(1..=MAX_WIDTH).contains(&width)
            || !(1..=MAX_HEIGHT).contains(&height)
            || width * height > MAX_TILES
        {
            return Err(cursor.damage(format_args!("the size is {width} x {height}; the limit is {MAX_WIDTH} x {MAX_HEIGHT} and {MAX_TILES} tiles")));
        }
        let difficulty = read_difficulty(cursor, format)?;
        let mut seeds = Vec::new();
        for (seed, first_format) in EARLY_SEEDS {
            if format >= first_format && cursor.bool()? {
                seeds.push(seed);
            }
        }
        cursor.skip(8 + since(format, 284, 8) + 69)?; // dates, styles
        let spawn = (cursor.i32()?, cursor.i32()?);
        let surface = cursor.f64()?;
        let rock = cursor.f64()?;
        let is_row = |line: f64| (0.0..=f64::from(height)).contains(&line);
        if !(0..width).contains(&spawn.0)
            || !(0..height).contains(&spawn.1)
            || !is_row(surface)
            || !is_row(rock)
        {
            return Err(cursor.damage("the spawn point or a depth line lies outside the world"));
        }
        let ticks = cursor.f64()?;
        let clock = Clock::from_saved(cursor.bool()?, ticks);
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
            crimson: false,
            hardmode: false,
            skeletron_defeated: false,
            progress: Vec::new(),
            moon_lord_defeated: false,
            missing: Vec::new(),
            cavern_monsters: cavern_monsters::of_world(id),
            endless_events: Vec::new(),
            passing: PassingState::at(clock),
            is_complete: false,
        })
    }

    fn read_up_to_hardmode(&mut self, cursor: &mut Cursor<'_>) -> Read<()> {
        let moon_phase = cursor.i32()?;
        self.passing.add_if(moon_phase == 0, Event::FullMoon);
        self.passing.add_if(moon_phase == 4, Event::NewMoon);
        let [blood_moon, eclipse] = cursor.bools()?;
        let is_day = self.passing.clock.time() == Time::Day;
        self.passing.add_if(blood_moon && !is_day, Event::BloodMoon);
        self.passing.add_if(eclipse && is_day, Event::Eclipse);
        cursor.skip(8)?; // dungeon entrance
        self.crimson = cursor.bool()?;
        let [eye, evil_boss, skeletron, _queen_bee] = cursor.bools()?;
        self.skeletron_defeated = skeletron;
        let [destroyer, twins, prime] = cursor.bools()?;
        let [any_mech, plantera, golem, _king_slime] = cursor.bools()?;
        for rescue in [Rescue::GoblinTinkerer, Rescue::Wizard, Rescue::Mechanic] {
            self.note_rescue(rescue, cursor.bool()?);
        }
        let [goblins, _clown, _frost_legion, _pirates, orb] = cursor.bools()?;
        cursor.skip(6)?; // meteor, counts of orbs and altars
        self.hardmode = cursor.bool()?;
        let milestones = [
            (Progress::EyeDefeated, eye),
            (Progress::EvilBossDefeated, evil_boss),
            (Progress::MechDefeated, any_mech),
            (Progress::DestroyerDefeated, destroyer),
            (Progress::TwinsDefeated, twins),
            (Progress::PrimeDefeated, prime),
            (Progress::AllMechsDefeated, destroyer && twins && prime),
            (Progress::PlanteraDefeated, plantera),
            (Progress::GolemDefeated, golem),
            (Progress::GoblinsDefeated, goblins),
            (Progress::OrbSmashed, orb),
        ];
        let reached = milestones.into_iter().filter(|&(_, is_reached)| is_reached);
        self.progress = reached.map(|(milestone, _)| milestone).collect();
        Ok(())
    }

    fn read_up_to_the_moon_lord(&mut self, cursor: &mut Cursor<'_>, format: i32) -> Read<()> {
        cursor.skip(since(format, 257, 1) + 4)?; // party of doom, invasion delay
        let invaders_left = cursor.i32()?;
        let invasion_kind = cursor.i32()?;
        cursor.skip(8)?; // the invasion's column
        self.passing.add_if(cursor.f64()? > 0.0, Event::SlimeRain);
        cursor.skip(1)?; // sundial
        let is_raining = cursor.bool()?;
        cursor.skip(4)?; // rain timer
        let rain_strength = read_within(cursor, 0.0, 1.0)?;
        if is_raining {
            self.passing.weather = Weather::Rain;
            self.passing.cloud_alpha = rain_strength;
        }
        cursor.skip(26)?; // ores, backgrounds, clouds
        self.passing.wind_mph = 50.0 * read_within(cursor, -2.0, 2.0)?;
        for _ in 0..cursor.long_count()? {
            cursor.string()?; // who finished the fishing quest
        }
        self.note_rescue(Rescue::Angler, cursor.bool()?);
        cursor.skip(4)?; // the quest
        self.note_rescue(Rescue::Stylist, cursor.bool()?);
        self.note_rescue(Rescue::TaxCollector, cursor.bool()?);
        self.note_rescue(Rescue::Golfer, format >= 201 && cursor.bool()?);
        self.passing.add_invasion(invasion_kind, invaders_left, cursor.i32()?);
        cursor.skip(4)?; // cultist delay
        let banners = cursor.short_count()?;
        cursor.skip(4 * banners)?;
        let unclaimed = if format >= 289 { cursor.short_count()? } else { 0 };
        cursor.skip(2 * unclaimed + 1)?; // and whether time is being skipped
        let [_fishron, martians, _cultist, moon_lord] = cursor.bools()?;
        self.progress.extend(martians.then_some(Progress::MartiansDefeated));
        self.moon_lord_defeated = moon_lord;
        Ok(())
    }

    fn read_the_rest(&mut self, cursor: &mut Cursor<'_>, format: i32) -> Read<()> {
        let since = |first_format, bytes| since(format, first_format, bytes);
        cursor.skip(5 + 9)?; // the moons' bosses, the pillars
        let [thrown_party, natural_party] = cursor.bools()?;
        self.passing.add_if(thrown_party || natural_party, Event::Party);
        cursor.skip(4)?; // party cooldown
        skip_list(cursor)?; // who is partying
        if cursor.bool()? && self.passing.weather == Weather::Clear {
            self.passing.weather = Weather::Sandstorm;
        }
        cursor.skip(12)?; // the sandstorm's timer and strengths
        self.note_rescue(Rescue::Tavernkeep, cursor.bool()?);
        // The Old One's Army, backgrounds, the combat book, lantern night.
        cursor.skip(3 + since(195, 4) + since(215, 1) + since(204, 1) + since(207, 7))?;
        if format >= 211 {
            skip_list(cursor)?; // tree tops
        }
        for holiday in [Event::Halloween, Event::Christmas] {
            self.passing.add_if(format >= 212 && cursor.bool()?, holiday);
        }
        // Ores, pets, later bosses; then town unlocks.
        cursor.skip(since(216, 16) + since(217, 3) + since(223, 2) + since(240, 1))?;
        cursor.skip(since(250, 1) + since(251, 8) + since(259, 1) + since(260, 1))?;
        let [_, elder, clumsy, _, _, mystic, _] =
            if format >= 261 { cursor.bools()? } else { [false; 7] };
        self.note_rescue(Rescue::ElderSlime, elder);
        self.note_rescue(Rescue::ClumsySlime, clumsy);
        self.note_rescue(Rescue::MysticSlime, mystic);
        cursor.skip(since(264, 2))?; // moondial
        for holiday in [Event::Halloween, Event::Christmas] {
            if format >= 287 && cursor.bool()? {
                self.endless_events.push(holiday);
            }
        }
        self.note_seed("vampirism", format >= 288 && cursor.bool()?);
        self.note_seed("infected world", format >= 296 && cursor.bool()?);
        cursor.skip(since(291, 8))?; // meteor and coin rain counters
        if format >= 297 {
            self.note_seed("team spawns", cursor.bool()?);
            let teams = cursor.u8()?;
            cursor.skip(4 * usize::from(teams))?;
        }
        self.note_seed("dual dungeons", format >= 304 && cursor.bool()?);
        self.note_seed("more lightning", format >= 323 && cursor.bool()?);
        self.note_seed("no lightning", format >= 323 && cursor.bool()?);
        Ok(())
    }

    fn note_rescue(&mut self, rescue: Rescue, is_rescued: bool) {
        if !is_rescued {
            self.missing.push(rescue);
        }
    }

    fn note_seed(&mut self, seed: &'static str, is_set: bool) {
        if is_set {
            self.seeds.push(seed);
        }
    }
}

fn read_difficulty(cursor: &mut Cursor<'_>, format: i32) -> Read<Difficulty> {
    let mode = match format {
        209.. => cursor.i32()?,
        208 => 2 * i32::from(cursor.bool()?),
        _ => i32::from(cursor.bool()?),
    };
    match mode {
        0 => Ok(Difficulty::Classic),
        1 => Ok(Difficulty::Expert),
        2 => Ok(Difficulty::Master),
        3 => Ok(Difficulty::Journey),
        _ => Err(cursor.damage(format_args!("{mode} is no game mode"))),
    }
}

/// A number that an editor may have left outside the game's range, or not a number at all.
fn read_within(cursor: &mut Cursor<'_>, least: f32, most: f32) -> Read<f32> {
    cursor.f32().map(|number| if number.is_nan() { 0.0 } else { number.clamp(least, most) })
}

/// A count, and that many 32-bit numbers.
fn skip_list(cursor: &mut Cursor<'_>) -> Read<()> {
    let count = cursor.long_count()?;
    cursor.skip(count.saturating_mul(4))
}
