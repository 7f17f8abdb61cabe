//! A match and a computer player, which stay in WebAssembly until they are freed.

use hotdice_bindings::{Failure, dice_from_json, to_json};
use wasm_bindgen::prelude::*;

use crate::script::{Asking, Listener};
use crate::thrown;

/// A game in progress. Its situation, actions, outcomes and steps are given as JSON.
#[wasm_bindgen]
#[derive(Debug)]
pub struct MatchHandle(pub(crate) hotdice::Match);

/// A player of matches.
#[wasm_bindgen]
#[derive(Debug)]
pub struct ComputerHandle(pub(crate) hotdice::Computer);

#[wasm_bindgen]
impl MatchHandle {
    /// The start of a game, from keywords as JSON.
    pub fn start(keywords: &str, listener: Listener, is_playground: bool) -> Result<Self, String> {
        let Asking { script, spelling, .. } = Asking::new(listener, is_playground);
        let game = hotdice_bindings::start(keywords, &*script, script.clone());
        game.map(Self).map_err(|failure| failure.to_json(spelling))
    }

    /// Notes who sits in each seat, from a list in JSON.
    pub fn seat(&mut self, participants: &str) -> Result<(), String> {
        let participants = serde_json::from_str(participants)
            .map_err(|cause| thrown(Failure::of("participants", cause)))?;
        self.0 = self.0.clone().seated(participants).map_err(thrown)?;
        Ok(())
    }

    /// Who sits in each seat, if that was noted.
    pub fn participants(&self) -> Result<String, String> {
        to_json(&self.0.participants()).map_err(thrown)
    }

    /// Reads a saved match.
    pub fn load(json: &str) -> Result<Self, String> {
        hotdice::Match::from_json(json).map(Self).map_err(thrown)
    }

    /// The rules and every step so far.
    pub fn save(&self) -> Result<String, String> {
        self.0.to_json().map_err(thrown)
    }

    /// The start of another game under the same rules.
    pub fn again(&self, seed: u64) -> Self {
        Self(self.0.again(seed))
    }

    /// A game of its own, whose dice are those of another seed if one is given.
    pub fn copy(&self, seed: Option<u64>) -> Self {
        Self(self.0.with_seed(seed.unwrap_or(self.0.seed())))
    }

    /// The seed of its dice.
    pub fn seed(&self) -> u64 {
        self.0.seed()
    }

    /// 0 for dice, 1 for a player and 2 for nobody.
    pub fn next(&self) -> u8 {
        match self.0.next() {
            hotdice::Next::Dice => 0,
            hotdice::Next::Player => 1,
            hotdice::Next::Nobody => 2,
        }
    }

    /// The player whose turn it is.
    pub fn mover(&self) -> usize {
        self.0.mover()
    }

    /// Each player's score.
    pub fn scores(&self) -> Vec<i64> {
        self.0.scores()
    }

    /// The winner, if there is one.
    pub fn winner(&self) -> Option<usize> {
        self.0.winner()
    }

    /// All that the players can see.
    pub fn situation(&self) -> Result<String, String> {
        to_json(&self.0.situation()).map_err(thrown)
    }

    /// The legal actions.
    pub fn actions(&self) -> Result<String, String> {
        to_json(&self.0.actions()).map_err(thrown)
    }

    /// Each way in which the next throw can land.
    pub fn outcomes(&self) -> Result<String, String> {
        to_json(&self.0.outcomes().map_err(thrown)?).map_err(thrown)
    }

    /// Every step so far.
    pub fn steps(&self) -> Result<String, String> {
        to_json(&self.0.steps().map_err(thrown)?).map_err(thrown)
    }

    /// Throws the match's own dice.
    pub fn throw(&mut self) -> Result<(), String> {
        self.0.throw().map_err(thrown)
    }

    /// Takes the caller's dice, which are the JSON of a text or a list.
    pub fn roll(&mut self, dice: &str) -> Result<(), String> {
        let dice = dice_from_json(dice, self.0.rules()).map_err(thrown)?;
        self.0.roll(&dice).map_err(thrown)
    }

    /// The index of an action that is given in words.
    pub fn find(&self, action: &str) -> Result<usize, String> {
        self.0.find(action).map_err(thrown)
    }

    /// Takes the legal action that has this index.
    pub fn apply(&mut self, action: usize) -> Result<(), String> {
        self.0.apply(action).map_err(thrown)
    }

    /// Takes back the last step, and says whether there was one.
    pub fn undo(&mut self) -> Result<bool, String> {
        self.0.undo().map_err(thrown)
    }

    /// A player of matches such as this one.
    pub fn computer(
        &self,
        strategy: &str,
        listener: Listener,
        is_playground: bool,
    ) -> Result<ComputerHandle, String> {
        let Asking { script, context, spelling } = Asking::new(listener, is_playground);
        let computer = hotdice_bindings::computer(&self.0, strategy, &*script, context);
        computer.map(ComputerHandle).map_err(|failure| failure.to_json(spelling))
    }
}

#[wasm_bindgen]
impl ComputerHandle {
    /// The name of what it plays.
    pub fn strategy(&self) -> String {
        self.0.strategy().to_string()
    }

    /// How strong it is, as JSON.
    pub fn handicap(&self) -> Result<String, String> {
        to_json(&self.0.handicap()).map_err(thrown)
    }

    /// The index of the action that it takes.
    pub fn choose(&self, game: &MatchHandle) -> Result<usize, String> {
        self.0.choose(&game.0).map_err(thrown)
    }
}
