//! What a solve is expected to take, and whether that is allowed.

use crate::context::Context;
use crate::error::Result;
use crate::limits;
use crate::message::{message, option};

#[derive(Clone, Copy)]
pub(super) struct Size {
    pub bytes: f64,
    /// Keeps weighed.
    pub work: f64,
}

impl Size {
    /// `reason` says what makes the game as large as it is.
    pub fn check(self, reason: &str, context: &Context) -> Result<()> {
        let advice = "use rounder scores or a lower game.goal; ";
        context.limits.check_game(self.bytes, self.work).map_err(|error| {
            error.help(reason).help(message![advice, option("limits"), " lifts this limit"])
        })?;
        limits::MACHINE_BYTES.check(self.bytes as u128).map_err(|error| error.help(reason))
    }

    /// Less work than 1e10 takes about a second at most.
    pub fn is_worth_caching(self) -> bool {
        self.work >= 1e10 && self.bytes < limits::MACHINE_BYTES.most as f64
    }
}
