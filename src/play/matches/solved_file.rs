//! A solved game as bytes: a line of JSON, each solve's numbers, and a checksum of all that.
//!
//! Each solve has the key that the cache would give it. One whose key a later release does not ask
//! for is passed over, and the game is then solved again from its rules.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::arena::Contest;
use super::saved::SavedRules;
use super::solved::SolvedGame;
use crate::base::{Context, Error, Result, Tape, lock};

const OPENING: &[u8] = b"{\"hotdice_solved_game\":";
const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Header {
    hotdice_solved_game: u32,
    rounds: Option<usize>,
    rules: SavedRules,
    /// The key of each in hexadecimal, and how many numbers it has.
    solves: Vec<(String, usize)>,
}

impl SolvedGame {
    /// The rules and the solve, which [`Self::from_bytes`] of any later release reads.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let tape = lock(&self.0.tape);
        let header = Header {
            hotdice_solved_game: FORMAT,
            rounds: self.0.arena.contest.rounds(),
            rules: SavedRules::of(self.rules()),
            solves: tape.iter().map(|(key, numbers)| (format!("{key:x}"), numbers.len())).collect(),
        };
        let mut bytes =
            serde_json::to_vec(&header).map_err(|cause| Error::input(cause.to_string()))?;
        bytes.push(b'\n');
        bytes.extend(tape.values().flatten().flat_map(|number| number.to_le_bytes()));
        bytes.extend(xxh3_64(&bytes).to_le_bytes());
        Ok(bytes)
    }

    /// Reads a solved game. If another release or another kind of machine saved it, its numbers may
    /// not serve, and then it is solved again.
    pub fn from_bytes(bytes: &[u8], context: &Context) -> Result<Self> {
        if !bytes.starts_with(OPENING) {
            return Err(Error::input("this is no solved game"));
        }
        if !bytes[OPENING.len()..].starts_with(format!("{FORMAT},").as_bytes()) {
            return Err(
                Error::input("this solved game has a later format").help("get a later release")
            );
        }
        let damaged =
            || Error::input("this solved game is damaged or cut short").help("solve it again");
        let (body, _) = (bytes.split_last_chunk())
            .filter(|(body, sum)| xxh3_64(body) == u64::from_le_bytes(**sum))
            .ok_or_else(damaged)?;
        let end = body.iter().position(|byte| *byte == b'\n').ok_or_else(damaged)?;
        let header: Header =
            serde_json::from_slice(&body[..end]).map_err(|cause| damaged().caused_by(cause))?;
        let mut numbers =
            body[end + 1..].as_chunks().0.iter().map(|bytes| f64::from_le_bytes(*bytes));
        let mut solves = BTreeMap::new();
        for (key, len) in header.solves {
            let key = u128::from_str_radix(&key, 16).map_err(|_| damaged())?;
            solves.insert(key, numbers.by_ref().take(len).collect());
        }
        let rules = header.rules.read()?;
        Self::of_rules(&rules, Contest::of(&rules, header.rounds)?, Tape::new(solves), context)
    }
}
