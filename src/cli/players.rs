//! The options on who plays simulated games.

use hotdice::{SimulateOptions, Strategy};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("seated").args(["player", "players"]).multiple(true))]
pub(super) struct Players {
    /// A player's strategy, once for each of 1 to 8 players, in playing order
    #[arg(long, value_name = "STRATEGY")]
    player: Vec<Strategy>,
    /// Simulate so many players, who all play the one --player, or else max-points
    #[arg(long, value_name = "N")]
    players: Option<usize>,
    /// How many games to play [default: 100000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    games: Option<u64>,
    /// The same seed gives the same games, on any number of threads [default: 1]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
}

impl Players {
    pub fn if_given(self) -> Option<SimulateOptions> {
        let is_seated = !self.player.is_empty() || self.players.is_some();
        (is_seated || self.games.or(self.seed).is_some()).then(|| self.options())
    }

    pub fn options(self) -> SimulateOptions {
        let options = SimulateOptions::default().players(self.player).seats(self.players);
        let options = self.games.into_iter().fold(options, SimulateOptions::games);
        self.seed.into_iter().fold(options, SimulateOptions::seed)
    }
}
