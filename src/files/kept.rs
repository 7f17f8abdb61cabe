//! Matches and solved games in files. Each is written whole or not at all.

use std::path::Path;

use super::replace::replace;
use crate::base::{Context, Result, limits, text};
use crate::play::matches::{Match, SolvedGame};

impl Match {
    /// Writes [`Self::to_json`] to a file, in place of any that is there.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let json = self.to_json()?;
        replace(path.as_ref(), |out| writeln!(out, "{json}"))
    }

    /// Reads such a file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let bytes = text::read(path.as_ref(), limits::LOG_BYTES)?;
        let read = text::decode(&bytes).and_then(|(json, _)| Self::from_json(&json));
        read.map_err(|error| error.at(path.as_ref().display()))
    }
}

impl SolvedGame {
    /// Writes [`Self::to_bytes`] to a file, in place of any that is there.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let bytes = self.to_bytes()?;
        replace(path.as_ref(), |out| out.write_all(&bytes))
    }

    /// Reads such a file.
    pub fn load(path: impl AsRef<Path>, context: &Context) -> Result<Self> {
        let bytes = text::read(path.as_ref(), limits::MACHINE_BYTES)?;
        Self::from_bytes(&bytes, context).map_err(|error| error.at(path.as_ref().display()))
    }
}
