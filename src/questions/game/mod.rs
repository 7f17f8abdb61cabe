//! The question `game`: the first player's edge in a race to a goal, or the best play on a card.

mod card;
mod to_win;

use derive_setters::Setters;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

pub(crate) use card::solve_card;
pub use card::{BonusOdds, BoxOdds, CardResult};

use crate::base::{Context, Error, Result, message, option, question};
use crate::play::solve::Game;
use crate::play::state::{Seat, Steps};
use crate::rules::{Inventory, Rules};

/// The options of [`game`].
#[derive(Clone, Debug, Default, Deserialize, Setters)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
#[setters(into)]
#[must_use]
pub struct GameOptions {
    /// Also find the length of a race, and how often optimal play beats the turn strategy; on a
    /// card, the spread, the boxes, the bonuses, greedy play and the distribution, and with a
    /// `target` the chance of every other.
    #[cfg_attr(feature = "cli", arg(long))]
    full: bool,
    /// On a card, also find the best chance of this final score or more.
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", allow_negative_numbers = true))]
    target: Option<i64>,
    /// On a small card, 2 also finds the first player's chance when both play to win.
    #[serde(rename = "players")]
    #[cfg_attr(feature = "cli", arg(id = "players", long, value_name = "N"))]
    seats: Option<usize>,
    /// Give the first player these dice, and not those of the rules.
    #[serde(skip)]
    #[cfg_attr(feature = "cli", arg(skip))]
    hand: Option<Inventory>,
    /// Give the second player these dice. Otherwise both have the same.
    #[serde(skip)]
    #[cfg_attr(feature = "cli", arg(skip))]
    versus: Option<Inventory>,
    /// Also find what the charts need: the mover's chance over both scores or, on a card with a
    /// `target`, the chance of every target.
    #[serde(skip)]
    #[cfg_attr(feature = "cli", arg(skip))]
    win_chances: bool,
}

/// What [`game`] finds. It is serialized as what it holds.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(untagged)]
#[non_exhaustive]
pub enum GameResult {
    /// The rules have a `[game]`.
    Race(RaceResult),
    /// The rules have a `[card]`.
    Card(Box<CardResult>),
}

impl GameResult {
    /// The figures, if the game is a race to a goal.
    pub fn race(self) -> Option<RaceResult> {
        if let Self::Race(race) = self { Some(race) } else { None }
    }

    /// The figures, if the game is played on a card.
    pub fn card(self) -> Option<CardResult> {
        if let Self::Card(card) = self { Some(*card) } else { None }
    }
}

/// A race to a goal, between two players who both play to win.
///
/// An optional figure that was asked for and cannot be found is `None`, and a warning says why.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct RaceResult {
    /// The chance that the player who starts wins.
    pub first_player_wins: f64,
    /// The most by which any state's chance may differ from what one more turn of play gives it.
    pub error: f64,
    /// The points for the second player that bring the first's chance nearest a half.
    pub head_start: i64,
    /// That chance.
    pub first_player_wins_with_head_start: f64,
    /// The turns in a game, both players' together. It needs `full`, unless a turn is one throw.
    pub expected_turns: Option<f64>,
    /// With `full` and the same dice, how often optimal play beats the turn that scores most.
    pub optimal_beats_max_points: Option<f64>,
    /// The same, when the optimal player starts.
    pub moving_first: Option<f64>,
    /// The same, when the other starts.
    pub moving_second: Option<f64>,
    /// Whether the rules have no `[turn]` and no `[reroll]`, so that nobody has a choice.
    pub one_throw: bool,
    /// The chance that the player who does not start wins.
    pub second_player_wins: f64,
    /// With `versus`, the chance that those dice win when they start.
    pub versus_wins_moving_first: Option<f64>,
    /// Present if asked for. Only the command's files hold it, and not its JSON.
    #[serde(skip)]
    pub win_chances: Option<WinChances>,
    /// The rules with the first player's dice, and then with the second's if those differ.
    #[serde(skip)]
    #[cfg_attr(not(feature = "report"), expect(dead_code))]
    pub(crate) players: Vec<Rules>,
    #[serde(skip)]
    #[cfg_attr(not(feature = "report"), expect(dead_code))]
    pub(crate) is_full: bool,
}

/// The chance of the first seat, at the start of its turn with no offer and no busts behind either
/// player.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct WinChances {
    /// Up to 250 evenly spaced scores, lowest first.
    pub scores: Vec<i64>,
    /// A row for each score of the mover, and in it a chance for each score of the opponent.
    pub chances: Vec<Vec<f64>>,
}

/// Solves a race for two players who both play to win, or a card for the best mean. A card can
/// also be solved for a target, and a small one for two players.
///
/// It is refused at once if it would pass the [`Limits`](crate::Limits) of the context.
///
/// ```
/// use hotdice::{Context, GameOptions, Rules};
///
/// let (options, context) = (GameOptions::default(), Context::default());
/// let pig = hotdice::game(&Rules::preset("pig")?, &options, &context)?.race().unwrap();
/// assert!((pig.first_player_wins - 0.530592725).abs() < 1e-9);
/// assert_eq!(pig.head_start, 4);
///
/// let generala = hotdice::game(&Rules::preset("generala")?, &options, &context)?.card().unwrap();
/// assert!((generala.expected_points - 151.898955183).abs() < 1e-9);
/// # Ok::<(), hotdice::Error>(())
/// ```
pub fn game(rules: &Rules, options: &GameOptions, context: &Context) -> Result<GameResult> {
    options.check(rules)?;
    if rules.card.is_none() {
        return race(rules, options, context).map(GameResult::Race);
    }
    let rules = rules.with_hand(options.hand.as_ref(), "hand")?;
    Ok(GameResult::Card(Box::new(solve_card(rules, options, context)?)))
}

impl GameOptions {
    fn check(&self, rules: &Rules) -> Result<()> {
        let is_a_card = rules.card.is_some();
        Err(match self.seats {
            _ if is_a_card && self.versus.is_some() => Error::input(message![
                "all cards are played with the same dice, so there is no ",
                option("versus")
            ]),
            _ if !is_a_card && self.target.is_some() => Error::input(message![
                option("target"),
                " is a final score, and needs rules with `[card]`"
            ])
            .help(message![question("turn"), " takes a target for one turn"]),
            None | Some(2) => return Ok(()),
            Some(1) if is_a_card => return Ok(()),
            Some(_) => {
                let solved = if is_a_card { " must be 1 or 2" } else { " must be 2 in a race" };
                let instead =
                    message![question("advise"), " and ", question("simulate"), " take up to 8"];
                Error::input(message![option("seats"), solved]).help(instead)
            }
        })
    }
}

fn race(rules: &Rules, options: &GameOptions, context: &Context) -> Result<RaceResult> {
    let mut players = vec![rules.with_hand(options.hand.as_ref(), "hand")?];
    if let Some(versus) = &options.versus {
        players.push(rules.with_hand(Some(versus), "versus")?);
    }
    let game = Game::between(&players.iter().collect_vec(), context)?;
    let (head_start, first_player_wins_with_head_start) = game.fairest_head_start(context)?;
    let one_throw = !game.has_choices();
    let expected_turns = (options.full || one_throw).then(|| game.length(context));
    let expected_turns = or_missing(expected_turns, "the length of a game", context)?;
    let against = (options.full && options.versus.is_none())
        .then(|| game.against_max_points(context))
        .flatten();
    let against = or_missing(against, "optimal play against the turn strategy", context)?;
    let versus_starting = |versus| {
        if game.model().tells_seats_apart() {
            Game::between(&[versus, &players[0]], context)
                .map(|swapped| swapped.first_player_wins())
        } else {
            let [mine, theirs] =
                [game.start.mine, game.start.theirs].map(|standing| [standing.score]);
            game.chances(Seat::SECOND, &mine, &theirs, context).map(|chances| chances[0])
        }
    };
    let win_chances = options.win_chances.then(|| win_chances(&game, context));
    Ok(RaceResult {
        first_player_wins: game.first_player_wins(),
        error: game.error(),
        head_start,
        first_player_wins_with_head_start,
        expected_turns,
        optimal_beats_max_points: against.map(|[first, second]| (first + second) / 2.0),
        moving_first: against.map(|[first, _]| first),
        moving_second: against.map(|[_, second]| second),
        one_throw,
        second_player_wins: 1.0 - game.first_player_wins(),
        versus_wins_moving_first: or_missing(
            players.get(1).map(versus_starting),
            "the game with the hands swapped",
            context,
        )?,
        win_chances: or_missing(win_chances, "the table of chances to win", context)?,
        is_full: options.full,
        players,
    })
}

/// A further figure that cannot be found is named in a warning, so that those solved are not lost.
fn or_missing<T>(figure: Option<Result<T>>, name: &str, context: &Context) -> Result<Option<T>> {
    context.check()?;
    let warn = |error: &Error| {
        context.warn(format!("{name} is missing: {}", error.on_one_line(context.spelling)));
    };
    Ok(figure.and_then(|figure| figure.inspect_err(warn).ok()))
}

fn win_chances(game: &Game, context: &Context) -> Result<WinChances> {
    // A race costs a run for each score.
    let most_scores = if game.has_choices() { 250 } else { 100 };
    let model = game.model();
    let stride = model.scores().div_ceil(most_scores * game.grain()) * game.grain();
    let places = (model.place(Steps::ZERO) % stride..model.scores()).step_by(stride);
    let scores = places.map(|place| model.score(place)).collect_vec();
    let chances = game.chances(Seat::FIRST, &scores, &scores, context)?;
    let row = |row: &[f64]| row.iter().map(|chance| chance.clamp(0.0, 1.0)).collect();
    Ok(WinChances {
        chances: chances.chunks(scores.len()).map(row).collect(),
        scores: scores.into_iter().map(|score| model.step.points(score)).collect(),
    })
}
