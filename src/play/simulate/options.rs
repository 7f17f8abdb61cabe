//! Who plays simulated games, and how many of them.

use derive_setters::Setters;

use crate::base::{Error, Result, limits, message, option, question};
use crate::play::policy::Strategy;
use crate::rules::{Inventory, Rules};

/// The options of [`simulate`](crate::simulate).
#[derive(Clone, Debug, Setters)]
#[setters(into)]
#[must_use]
pub struct SimulateOptions {
    /// The strategies of 1 to 8 players, who move in this order in every game.
    pub(crate) players: Vec<Strategy>,
    /// Seats so many players. All play the one strategy of `players`, or else `max-points`.
    pub(crate) seats: Option<usize>,
    /// How many games to play, which is 100,000 by default.
    #[setters(into = false)]
    pub(crate) games: u64,
    /// The same seed gives the same games, on any number of threads. It is 1 by default.
    #[setters(into = false)]
    pub(crate) seed: u64,
    /// Gives every player these dice, and not those of the rules.
    pub(crate) hand: Option<Inventory>,
    /// Also looks for the `game.start` that evens the seats, by playing the games up to six times
    /// more.
    pub(crate) even_seats: bool,
}

impl Default for SimulateOptions {
    fn default() -> Self {
        Self {
            players: Vec::new(),
            seats: None,
            games: 100_000,
            seed: 1,
            hand: None,
            even_seats: false,
        }
    }
}

impl SimulateOptions {
    /// The strategy of each seat, as far as that can be checked without the rules.
    pub(crate) fn seated(&self) -> Result<Vec<Strategy>> {
        let (name, seats) =
            self.seats.map_or(("players", self.players.len()), |seats| ("seats", seats));
        limits::PLAYERS.check(seats).map_err(|error| error.in_option(name))?;
        limits::GAMES.check(self.games).map_err(|error| error.in_option("games"))?;
        let players = match &self.players[..] {
            [] => vec![Strategy::MaxPoints; seats],
            [only] => vec![only.clone(); seats],
            each => each.into(),
        };
        Err(match players.len() {
            0 if self.seats.is_some() => {
                Error::input(message![option("seats"), " must be at least 1"])
            }
            0 => Error::input("simulated games need players").help(message![
                "give each with ",
                option("players"),
                ", or a number of ",
                option("seats")
            ]),
            count if count != seats => {
                let problem = format!(" is {seats}, but there are {count} of ");
                Error::input(message![option("seats"), problem, option("players")])
                    .help("give one strategy for all seats, or one for each")
            }
            _ if self.games == 0 => Error::input(message![option("games"), " must be at least 1"]),
            count
                if count != 2
                    && players.iter().any(|player| *player.meant() == Strategy::Optimal) =>
            {
                let error = Error::input("`optimal` needs exactly two players");
                error.help("max-points plays with any number").in_option("players")
            }
            1 if self.even_seats => {
                Error::input(message![option("even_seats"), " needs two players or more"])
            }
            _ => return Ok(players),
        })
    }

    /// Refuses what has no place where the games are only some of the figures of a rule set.
    pub(crate) fn check_beside_other_figures(&self) -> Result<()> {
        let name = match self {
            Self { hand: Some(_), .. } => "hand",
            Self { even_seats: true, .. } => "even_seats",
            _ => return Ok(()),
        };
        Err(Error::input(message![option(name), " serves only ", question("simulate")]))
    }

    /// The strategy of each seat.
    pub(super) fn check(&self, rules: &Rules) -> Result<Vec<Strategy>> {
        self.players.iter().try_for_each(|player| player.check(rules))?;
        if self.even_seats && rules.card.is_some() {
            let problem = " needs a race; on a card, no seat has an edge";
            return Err(Error::input(message![option("even_seats"), problem]));
        }
        self.seated()
    }
}
