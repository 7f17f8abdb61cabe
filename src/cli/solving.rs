//! The options on how a game is solved.

use hotdice::{Context, Limits};

use super::Console;

#[derive(clap::Args)]
pub(super) struct Solving {
    /// Solve a game even if it is past the limits on memory and work
    #[arg(long)]
    no_limit: bool,
    /// Neither read nor write the cache of solved games
    #[arg(long)]
    no_cache: bool,
}

impl Solving {
    pub fn context(&self, console: &Console) -> Context {
        let context = console.context.clone().limits(limits(self.no_limit));
        if self.no_cache { context } else { context.users_cache() }
    }
}

pub(super) fn limits(no_limit: bool) -> Limits {
    if no_limit { Limits::NONE } else { Limits::default() }
}
