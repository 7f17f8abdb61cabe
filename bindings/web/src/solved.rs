//! A solved game, which stays in WebAssembly until it is freed.

use hotdice::SolvedGame;
use hotdice_bindings::{Failure, to_json};
use wasm_bindgen::prelude::*;

use crate::batch::BatchHandle;
use crate::matches::{ComputerHandle, MatchHandle};
use crate::script::{Asking, Listener};
use crate::{Answer, thrown};

/// A game that is solved.
#[wasm_bindgen]
#[derive(Debug)]
pub struct SolvedHandle(SolvedGame);

#[wasm_bindgen]
impl SolvedHandle {
    /// Solves a game, from keywords as JSON.
    pub fn solve(keywords: &str, listener: Listener, is_playground: bool) -> Result<Self, String> {
        let Asking { script, context, spelling } = Asking::new(listener, is_playground);
        let solved = hotdice_bindings::solve(keywords, &*script, script.clone(), context);
        solved.map(Self).map_err(|failure| failure.to_json(spelling))
    }

    /// Reads a solved game, which may have to be solved again.
    pub fn load(bytes: &[u8], listener: Listener) -> Result<Self, String> {
        let Asking { context, .. } = Asking::new(listener, false);
        SolvedGame::from_bytes(bytes, &context).map(Self).map_err(thrown)
    }

    /// The rules and the solve.
    pub fn save(&self) -> Result<Vec<u8>, String> {
        self.0.to_bytes().map_err(thrown)
    }

    /// What its values are, as JSON.
    pub fn measure(&self) -> Result<String, String> {
        to_json(&self.0.measure()).map_err(thrown)
    }

    /// What the start is worth.
    pub fn start_value(&self) -> f64 {
        self.0.start_value()
    }

    /// A new match of this game.
    pub fn start(&self, seed: u64) -> MatchHandle {
        MatchHandle(self.0.start(seed))
    }

    /// What a match is worth to its mover.
    pub fn value(&self, game: &MatchHandle) -> Result<f64, String> {
        self.0.value(&game.0).map_err(thrown)
    }

    /// The same after each legal action.
    pub fn action_values(&self, game: &MatchHandle) -> Result<Vec<f64>, String> {
        self.0.action_values(&game.0).map_err(thrown)
    }

    /// The index of the best action.
    pub fn best(&self, game: &MatchHandle) -> Result<usize, String> {
        self.0.best(&game.0).map_err(thrown)
    }

    /// The value of a situation that is given by the keywords of `advise`, as JSON.
    pub fn value_at(&self, keywords: &str) -> Result<f64, String> {
        hotdice_bindings::value_at(&self.0, keywords).map_err(thrown)
    }

    /// The value of each situation of a batch.
    pub fn values(&self, batch: BatchHandle) -> Result<Vec<f64>, String> {
        batch.values(&self.0).map_err(thrown)
    }

    /// A player of this game.
    pub fn computer(
        &self,
        strategy: &str,
        listener: Listener,
        is_playground: bool,
    ) -> Result<ComputerHandle, String> {
        let Asking { context, spelling, .. } = Asking::new(listener, is_playground);
        let computer = strategy.parse().and_then(|strategy| self.0.computer(&strategy, &context));
        computer.map(ComputerHandle).map_err(|error| Failure::from(error).to_json(spelling))
    }

    /// Answers a question about this game, as [`crate::ask`] does about rules.
    pub fn ask(
        &self,
        question: &str,
        keywords: &str,
        listener: Listener,
        is_playground: bool,
    ) -> Result<Answer, String> {
        let Asking { script, context, spelling } = Asking::new(listener, is_playground);
        let listener = script.clone();
        let answer =
            hotdice_bindings::ask_solved(&self.0, question, keywords, &*script, listener, context);
        Answer::new(answer, spelling)
    }
}
