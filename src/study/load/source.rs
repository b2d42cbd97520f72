//! A scenario's file, before its cases are looked at.

use std::path::{Path, PathBuf};

use super::settings::Common;
use crate::input::{
    self, Assignment, CaseList, EncodingNotice, Loader, MAX_TEXT_BYTES, Node, Origin, same_word,
};
use crate::study::error::Error;
use crate::study::game::Game;

/// A scenario's file, parsed as TOML and no further.
pub struct Source {
    pub name: String,
    pub path: PathBuf,
    pub document: Node,
    /// Says what its encoding was taken for, if that had to be guessed.
    pub encoding_notice: Option<EncodingNotice>,
    /// Its file name and SHA-256.
    pub input: (String, String),
}

impl Source {
    /// Without a `name`, the file's stem is the name.
    pub fn read(path: &Path, name: Option<String>) -> Result<Self, Error> {
        if let Some(game) = Game::that_saved(path) {
            let cause = format!(
                "this is a game's file, not a scenario; `spawnstat new {game}` prints one, and its `{}` names the file",
                game.file_key()
            );
            return Err(Origin::file(path).error(cause).into());
        }
        Self::parse(&input::read_file(path, MAX_TEXT_BYTES).map_err(Error::input)?, path, name)
    }

    /// The same, but a world or a map stands for the plainest scenario that uses it.
    pub fn read_or_imply(path: &Path) -> Result<Self, Error> {
        let Some(game) = Game::that_saved(path) else { return Self::read(path, None) };
        let mut source = Self::parse(format!("game = '{game}'").as_bytes(), path, None)?;
        let origin = Origin::file(path);
        let file_name = Node::text(source.input.0.clone(), &origin);
        source.document.set(game.file_key(), &origin, &file_name)?;
        Ok(source)
    }

    pub fn parse(bytes: &[u8], path: &Path, name: Option<String>) -> Result<Self, Error> {
        let text = |part: Option<&std::ffi::OsStr>| {
            part.unwrap_or_default().to_string_lossy().into_owned()
        };
        let (document, encoding_notice) = Node::from_scenario_bytes(bytes, &Origin::file(path))?;
        Ok(Self {
            name: name.unwrap_or_else(|| text(path.file_stem())),
            path: path.to_owned(),
            document,
            encoding_notice,
            input: (text(path.file_name()), input::digest(bytes)),
        })
    }

    /// Its game and the list of its cases, none of which is validated yet.
    pub fn cases(
        &self,
        overrides: &[Assignment],
        loader: &Loader<'_>,
    ) -> input::Result<(Game, CaseList)> {
        let game = Game::of(&self.document)?;
        let list = CaseList::new(
            self.document.clone(),
            &[Common::KEYS, game.keys()].concat(),
            overrides,
            loader,
        )?;
        let is_fixed = |key: &str| {
            Common::UNVARIED
                .iter()
                .any(|fixed| same_word(fixed, key.split('.').next().unwrap_or_default()))
        };
        match list.keys.iter().find(|varied| is_fixed(&varied.key)) {
            Some(varied) => Err(varied
                .origin
                .error("this key belongs to the whole scenario and cannot vary between cases")
                .under(&varied.key)),
            None => Ok((Game::of(list.base())?, list)),
        }
    }
}
