//! The question `simulate`: how some strategies fare against each other.

use derive_setters::Setters;
use serde::Deserialize;

use crate::base::{Context, Error, Result, limits, message, option, question};
use crate::play::matches::Bot;
use crate::play::policy::{Strategy, check_has_a_field};
use crate::play::simulate::{Series, SimulateResult, in_words, play_games};
use crate::rules::{Inventory, Rules};

const GAMES: u64 = 100_000;
const SEED: u64 = 1;

/// The options of [`simulate`]. By default it plays 100,000 games with seed 1.
#[derive(Clone, Debug, Deserialize, Setters)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
#[setters(into)]
#[must_use]
pub struct SimulateOptions {
    /// A player's strategy, once for each of 1 to 8 players, in playing order.
    #[serde(rename = "player")]
    #[cfg_attr(feature = "cli", arg(id = "player", long, value_name = "STRATEGY"))]
    pub(crate) players: Vec<Strategy>,
    /// Simulate so many players, who all play the one strategy given, or else max-points.
    #[serde(rename = "players")]
    #[cfg_attr(feature = "cli", arg(id = "players", long, value_name = "N"))]
    pub(crate) seats: Option<usize>,
    /// How many games to play.
    #[setters(into = false)]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", default_value_t = GAMES))]
    pub(crate) games: u64,
    /// The same seed gives the same games, on any number of threads.
    #[setters(into = false)]
    #[cfg_attr(feature = "cli", arg(long, value_name = "S", default_value_t = SEED))]
    pub(crate) seed: u64,
    /// Also find the `game.start` that gives every seat the same chance.
    #[cfg_attr(feature = "cli", arg(long))]
    pub(crate) even_seats: bool,
    /// Also tell one game between these players, throw by throw.
    #[cfg_attr(feature = "cli", arg(long))]
    pub(crate) show: bool,
    /// Give every player these dice, and not those of the rules.
    #[serde(skip)]
    #[cfg_attr(feature = "cli", arg(skip))]
    pub(crate) hand: Option<Inventory>,
}

impl Default for SimulateOptions {
    fn default() -> Self {
        Self {
            players: Vec::new(),
            seats: None,
            games: GAMES,
            seed: SEED,
            hand: None,
            even_seats: false,
            show: false,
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
            1 if players[0].plays_to_win() => {
                let error =
                    Error::input(format!("`{}` needs two players or more", players[0].meant()));
                error.help("max-points plays with any number").in_option("players")
            }
            1 if self.even_seats => {
                Error::input(message![option("even_seats"), " needs two players or more"])
            }
            _ => return Ok(players),
        })
    }

    /// "100,000 games for 4 players, playing max-points, with seed 1"
    pub(crate) fn in_words(&self) -> String {
        in_words(&self.players, self.seats, (self.games, self.seed))
    }

    /// Refuses what has no place where the games are only some of the figures of a rule set.
    pub(crate) fn check_beside_other_figures(&self) -> Result<()> {
        let name = match self {
            Self { hand: Some(_), .. } => "hand",
            Self { even_seats: true, .. } => "even_seats",
            Self { show: true, .. } => "show",
            _ => return Ok(()),
        };
        Err(Error::input(message![option(name), " serves only ", question("simulate")]))
    }

    /// The strategy of each seat.
    fn check(&self, rules: &Rules) -> Result<Vec<Strategy>> {
        self.players.iter().try_for_each(|player| player.check(rules))?;
        if self.even_seats && rules.card.is_some() {
            let problem = " needs a race; on a card, no seat has an edge";
            return Err(Error::input(message![option("even_seats"), problem]));
        }
        let players = self.seated()?;
        let has_optimal = players.iter().any(|player| *player.meant() == Strategy::Optimal);
        if has_optimal && players.len() > 2 && rules.card.is_none() {
            let instead = "against-leader plays as if the best of the others were the only one";
            check_has_a_field(rules, instead, "players")?;
        }
        Ok(players)
    }
}

/// Plays seeded games between strategies.
///
/// ```
/// use hotdice::{Context, Rules, SimulateOptions, Strategy};
///
/// let options = SimulateOptions::default().players([Strategy::Optimal, Strategy::BankAt(10)]);
/// let games = hotdice::simulate(&Rules::preset("pig")?, &options.games(2_000), &Context::default())?;
/// assert!(games.players[0].wins_low > 0.6);
/// # Ok::<(), hotdice::Error>(())
/// ```
pub fn simulate(
    rules: &Rules,
    options: &SimulateOptions,
    context: &Context,
) -> Result<SimulateResult> {
    simulate_with_bots(rules, Vec::new(), options, context)
}

/// The same, where some seats have the strategy [`Strategy::Bot`]. The bots take those in order, or one
/// takes them all.
pub fn simulate_with_bots(
    rules: &Rules,
    bots: Vec<Bot>,
    options: &SimulateOptions,
    context: &Context,
) -> Result<SimulateResult> {
    let rules = rules.with_hand(options.hand.as_ref(), "hand")?;
    let players = options.check(&rules)?;
    let series = Series {
        games: options.games,
        seed: options.seed,
        even_seats: options.even_seats,
        show: options.show,
    };
    play_games(&rules, &players, bots, series, context)
}
