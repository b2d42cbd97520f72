//! Terraria's `.wld` save files, formats 194 to 326. Only what spawning needs is kept.

mod cavern_monsters;
mod cursor;
mod header;
mod passing;
mod tiles;

use std::path::Path;
use std::sync::Arc;

use cursor::{Cursor, Damage, Read};
use header::Header;
pub use passing::PassingState;
use serde_json::{Value, json};
use tiles::{Framed, Totals};

use super::ids;
use super::rules::TerrainRules;
use super::tile_map::TileMap;
use crate::input::{Origin, Result};
use crate::terraria::game::{Player, Progress};

pub const MAX_WORLD_BYTES: u64 = 256 << 20;
const OLDEST_FORMAT: i32 = 194;
const NEWEST_FORMAT: i32 = 326;
const CONSOLE_WRAPPER: [u8; 4] = [0x7e, 0x22, 0xa2, 0x1a];
const GZIP: [u8; 2] = [0x1f, 0x8b];
const MAX_NPCS: usize = 1_000;

/// A world as the game saved it. It is never changed, so cases share it.
#[derive(Debug)]
pub struct SavedWorld {
    /// The version of the file format: 279 is 1.4.4.9, and 315 is 1.4.5.0.
    pub format: i32,
    pub header: Header,
    pub map: Arc<TileMap>,
    totals: Totals,
    npcs: Vec<SavedNpc>,
    has_fallen_log: bool,
}

#[derive(Debug)]
struct SavedNpc {
    id: i32,
    /// The pixel at its top left.
    corner: (f32, f32),
}

impl SavedWorld {
    /// Whether a file starts as a world does.
    pub fn is_marked(bytes: &[u8]) -> bool {
        matches!(bytes.get(4..12), Some(b"relogic\x02" | b"xindong\x02"))
    }

    pub fn parse(bytes: &[u8], file: &Origin) -> Result<Self> {
        if bytes.starts_with(&CONSOLE_WRAPPER) {
            return Err(file.error("this is a compressed console save, which spawnstat cannot read; use a desktop or mobile save"));
        }
        let format = bytes.first_chunk().map_or(0, |&first| i32::from_le_bytes(first));
        match bytes.get(4..12) {
            _ if Self::is_marked(bytes) => {}
            Some([b'r', b'e', b'l', b'o', b'g', b'i', b'c', _]) => {
                return Err(file.error("this is a Terraria player or map file, not a world"));
            }
            _ if bytes.starts_with(&GZIP) => {
                return Err(file.error("this is a compressed file, such as the `.twld` in which tModLoader keeps what mods add; the world itself is the `.wld` beside it"));
            }
            _ => {
                return Err(file.error(
                    "this is not a Terraria world of version 1.3 or later, or it is cut short",
                ));
            }
        }
        if format < OLDEST_FORMAT {
            return Err(file.error(format!("world format {format} is older than {OLDEST_FORMAT} (1.3.5.3); open and save the world in a newer game")));
        }
        Self::read(bytes, format).map_err(|Damage { at, cause }| {
            let error =
                file.error(format!("the world is cut short or damaged at byte {at}: {cause}"));
            if format > NEWEST_FORMAT {
                error.noting(format!(
                    "its format, {format}, is newer than {NEWEST_FORMAT} and may have changed"
                ))
            } else {
                error
            }
        })
    }

    fn read(bytes: &[u8], format: i32) -> Read<Self> {
        let mut preamble = Cursor::new(bytes, 24, "preamble");
        let offsets = (0..preamble.short_count()?)
            .map(|_| preamble.long_count())
            .collect::<Read<Vec<usize>>>()?;
        let last_section = offsets.iter().copied().max().unwrap_or(0);
        if !offsets.get(..6).is_some_and(<[_]>::is_sorted) || last_section > bytes.len() {
            return Err(preamble.damage(format_args!(
                "the sections do not fit in the file's {} bytes",
                bytes.len()
            )));
        }
        let ids = preamble.short_count()?;
        let framed = Framed { ids, bits: preamble.take(ids.div_ceil(8))? };
        if preamble.position() != offsets[0] {
            return Err(preamble.damage("the data does not end where the header begins"));
        }
        let section =
            |index: usize, name| Cursor::new(&bytes[..offsets[index + 1]], offsets[index], name);
        let header = Header::read(&mut section(0, "header"), format)?;
        // The last offset normally points at the footer, but other tools' saves need not list it.
        let footer_length = 6 + header.name.len() + usize::from(header.name.len() > 127);
        check_footer(bytes, last_section, &header)
            .or_else(|_| check_footer(bytes, bytes.len().saturating_sub(footer_length), &header))?;
        let npcs = read_npcs(&mut section(4, "NPC list"), format)?;
        let (map, totals) = tiles::read(
            &mut section(1, "tiles"),
            format,
            (header.width as usize, header.height as usize),
            &framed,
        )?;
        let has_fallen_log = find_fallen_log(&map, &header);
        Ok(Self { format, header, map: Arc::new(map), totals, npcs, has_fallen_log })
    }

    /// Whether the game's search finds a dry fallen log above ground. Fairies need one.
    pub fn has_fallen_log(&self) -> bool {
        self.has_fallen_log
    }

    pub fn is_for_the_worthy(&self) -> bool {
        self.header.seeds.contains(&header::FOR_THE_WORTHY)
    }

    /// The middle of each town NPC, in pixels, taking all to be of human size.
    pub fn town_npcs(&self) -> impl Iterator<Item = (i32, i32)> + '_ {
        self.npcs
            .iter()
            .filter(|npc| ids::is_town_npc(npc.id))
            .map(|npc| ((npc.corner.0 + 9.0) as i32, (npc.corner.1 + 20.0) as i32))
    }

    /// How many count for this player's town rule.
    pub fn town_npcs_near(&self, player: &Player, rules: &TerrainRules) -> u32 {
        self.town_npcs().filter(|&npc| rules.counts_town_npc(player, npc)).count() as u32
    }

    /// Doubts about the file, whatever the rules.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        if self.format > NEWEST_FORMAT {
            warnings.push(format!("World format {} is newer than {NEWEST_FORMAT}, the last one known; it was read as if nothing had changed.", self.format));
        }
        if !self.header.is_complete {
            warnings.push("The world's header ends early, so later rescues, holidays and secret seeds could not be read.".to_owned());
        }
        let seeds: Vec<&str> = self
            .header
            .seeds
            .iter()
            .copied()
            .filter(|&seed| seed != header::FOR_THE_WORTHY)
            .collect();
        if !seeds.is_empty() {
            warnings.push(format!(
                "The world has special seeds that are not modelled: {}.",
                seeds.join(", ")
            ));
        }
        warnings
    }

    /// What `inspect` prints.
    pub fn facts(&self) -> Value {
        let Self { header, totals, .. } = self;
        let line = |row: f64| if row.fract() == 0.0 { json!(row as i64) } else { json!(row) };
        json!({
            "version": self.format,
            "name": header.name,
            "width": header.width,
            "height": header.height,
            "surface": line(header.surface),
            "rock": line(header.rock),
            "spawn_x": header.spawn.0,
            "spawn_y": header.spawn.1,
            "hardmode": header.hardmode,
            "difficulty": header.difficulty,
            "active_tiles": totals.blocks,
            "wall_tiles": totals.walls,
            "lava_tiles": totals.lava,
            "town_npcs": self.npcs.len(),
            "crimson": header.crimson,
            "downed_skeletron": header.skeletron_defeated,
            "downed_plantera": header.progress.contains(&Progress::PlanteraDefeated),
            "downed_moon_lord": header.moon_lord_defeated,
            "block_id_sum": totals.block_id_sum,
            "wall_id_sum": totals.wall_id_sum,
            "special_seeds": header.seeds,
        })
    }
}

/// A warning if tModLoader has saved the world at this path.
pub fn mod_warning(world_path: &Path) -> Option<String> {
    let name = world_path.file_name()?.to_string_lossy();
    // A backup, `name.wld.bak`, has `name.twld.bak` beside it.
    let stem = &name[..name.to_ascii_lowercase().rfind(".wld")?];
    let companion = [".twld", ".TWLD", ".twld.bak"]
        .map(|ending| format!("{stem}{ending}"))
        .into_iter()
        .find(|companion| world_path.with_file_name(companion).is_file())?;
    Some(format!(
        "tModLoader's `{companion}` lies beside the world. The blocks and walls that mods add are kept there and read as empty, and what mods do to spawning is not modelled."
    ))
}

/// The game looks at every third column and every second row.
fn find_fallen_log(map: &TileMap, header: &Header) -> bool {
    let rows = (100..=header.surface as i32 - 10).rev().step_by(2);
    (100..header.width - 100).step_by(3).any(|x| {
        let mut tiles = rows.clone().map(|y| map.column(x)[y as usize]);
        tiles.any(|tile| tile.block() == Some(ids::FALLEN_LOG) && tile.liquid().is_none())
    })
}

/// The file ends by repeating the world's name and id, so a cut anywhere shows here.
fn check_footer(bytes: &[u8], at: usize, header: &Header) -> Read<()> {
    let mut footer = Cursor::new(bytes, at, "footer");
    if footer.bool()? && footer.string()? == header.name && footer.i32()? == header.id {
        Ok(())
    } else {
        Err(footer.damage("the world's name and id are not repeated"))
    }
}

fn read_npcs(cursor: &mut Cursor<'_>, format: i32) -> Read<Vec<SavedNpc>> {
    let shimmered = if format >= 268 { cursor.long_count()? } else { 0 };
    cursor.skip(shimmered.saturating_mul(4))?;
    let mut npcs = Vec::new();
    while cursor.bool()? {
        if npcs.len() == MAX_NPCS {
            return Err(cursor.damage(format_args!("there are more than {MAX_NPCS} town NPCs")));
        }
        let id = cursor.i32()?;
        cursor.string()?; // given name
        npcs.push(SavedNpc { id, corner: (cursor.f32()?, cursor.f32()?) });
        cursor.skip(9)?; // home
        let has_variant = format >= 213 && cursor.u8()? & 1 == 1;
        cursor.skip(4 * usize::from(has_variant) + usize::from(format >= 315))?;
    }
    while cursor.bool()? {
        cursor.skip(12)?; // pillars and the like
    }
    cursor.expect_end()?;
    Ok(npcs)
}
