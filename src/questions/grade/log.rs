//! Grades games that were played: what each decision cost, and what each throw brought.

use itertools::Itertools;
use rayon::prelude::*;
use serde::Serialize;

use super::arguments::AdviseArguments;
use super::fairness::{DiceCounts, DiceTest};
use super::mistakes::Fault;
use crate::base::words::printable;
use crate::base::{Context, Error, Result};
use crate::play::matches::{Contest, Match, Replayed, SolvedGame, Taken, ThrownFace};
use crate::play::state::{LegalAction, Seat};
use crate::questions::Measure;
use crate::rules::Rules;

/// Some games under the same rules, and who played them.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct GameLog(Vec<(Match, Vec<String>)>);

impl GameLog {
    /// Adds a game. Its players go by these names, in seat order, or else by those of its
    /// participants, or as "Player 1" and so on.
    pub fn with(mut self, game: Match, names: &[impl AsRef<str>]) -> Self {
        let name = |seat: usize| {
            let own = game.participants().get(seat).map(|participant| participant.name.as_str());
            let name = names.get(seat).map(AsRef::as_ref).or(own);
            name.map_or_else(|| format!("Player {}", seat + 1), printable)
        };
        let names = (0..game.arena.seats).map(name).collect();
        self.0.push((game, names));
        self
    }

    /// The rules of its first game, if it has one.
    pub fn rules(&self) -> Option<&Rules> {
        self.0.first().map(|(game, _)| game.rules())
    }
}

impl FromIterator<Match> for GameLog {
    fn from_iter<I: IntoIterator<Item = Match>>(games: I) -> Self {
        games.into_iter().fold(Self::default(), |log, game| log.with(game, &[""; 0]))
    }
}

/// What [`grade_log`] finds.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct LogGrade {
    /// What the figures are.
    pub measure: Measure,
    /// How many games there are.
    pub games: usize,
    /// How many of them stop before their end. Their results are what they were worth there.
    pub unfinished: usize,
    /// Whether some race has more than two players, each of whom is graded against the leader alone.
    pub against_the_leader: bool,
    /// How each player did, as means over their games.
    pub players: Vec<PlayerGrade>,
    /// Every decision that had a choice, in order.
    pub decisions: Vec<GradedDecision>,
    /// For each game, what it was worth to each seat at its start and after every step.
    pub course: Vec<Vec<Vec<f64>>>,
    /// The test of the dice.
    pub dice: DiceTest,
    /// The rules, and the names in each game.
    #[serde(skip)]
    #[cfg_attr(not(feature = "report"), expect(dead_code))]
    pub(crate) played: (Rules, Vec<Vec<String>>),
}

/// One player's results. `expected`, `luck` and `skill` add up to `result`.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct PlayerGrade {
    /// The player's name.
    pub player: String,
    /// How many games they played.
    pub games: usize,
    /// How many choices they had in all.
    pub decisions: usize,
    /// How many of those were mistakes.
    pub mistakes: usize,
    /// What their mistakes cost in a game.
    pub cost: f64,
    /// What the start of a game is worth with the best play. There is none against the leader.
    pub expected: Option<f64>,
    /// What their throws brought beyond the average. In a race for two, the opponent's is taken off.
    pub luck: f64,
    /// Minus their cost. In a race for two, the opponent's cost is added.
    pub skill: f64,
    /// The share of races won, or the final score.
    pub result: f64,
}

/// A decision in a game that was played.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct GradedDecision {
    /// Its game, from 1.
    pub game: usize,
    /// Its round in that game, from 1.
    pub round: usize,
    /// Its place among the steps of that game, from 0.
    pub step: usize,
    /// Who made it.
    pub player: String,
    /// The situation, as the keywords of `advise`.
    pub situation: AdviseArguments,
    /// The same, as the words that follow `hotdice advise RULES`.
    pub advise: String,
    /// What the player did.
    pub chosen: LegalAction,
    /// The best action, which is the same if that was as good as any.
    pub best: LegalAction,
    /// What the game was then worth to the player.
    pub value: f64,
    /// How much more the best action is worth.
    pub cost: f64,
}

/// Grades every decision of some games, splits each player's result into luck and skill, and tests
/// the dice.
///
/// ```
/// use hotdice::{Context, GameLog, Match, MatchOptions, Rules};
///
/// let mut game = Match::new(&Rules::preset("pig")?, &MatchOptions::default())?;
/// game.roll("4")?;
/// game.apply(game.find("bank")?)?;
/// let grade = hotdice::grade_log(&GameLog::default().with(game, &["Ann", "Bo"]), &Context::default())?;
/// assert!(grade.players[0].luck > 0.0 && grade.players[0].skill < 0.0);
/// # Ok::<(), hotdice::Error>(())
/// ```
pub fn grade_log(log: &GameLog, context: &Context) -> Result<LogGrade> {
    let (first, _) = log.0.first().ok_or_else(no_games)?;
    SolvedGame::of(first, context)?.grade_log(log, context)
}

fn no_games() -> Error {
    Error::input("the log has no game")
}

impl SolvedGame {
    /// As [`grade_log`], with no second solve.
    pub fn grade_log(&self, log: &GameLog, context: &Context) -> Result<LogGrade> {
        log.0.first().ok_or_else(no_games)?;
        context.begin("Grading the games", log.0.len() as u64);
        let review = |place: usize| {
            let (game, names) = &log.0[place];
            let review = context.check().and_then(|()| Review::of(self, game, names, place + 1));
            context.advance(1);
            review.map_err(|error| {
                if log.0.len() > 1 { error.at(format!("game {}", place + 1)) } else { error }
            })
        };
        let reviews: Vec<_> =
            (0..log.0.len()).into_par_iter().map(review).collect::<Result<_>>()?;
        let names = log.0.iter().flat_map(|(_, names)| names).unique().cloned().collect_vec();
        let mut dice = DiceCounts::new();
        for review in &reviews {
            for (seat, die) in &review.dice {
                let player = names.iter().position(|name| *name == review.seats[*seat].player);
                *dice.entry((player.unwrap_or(0), *die)).or_default() += 1;
            }
        }
        let all_seats = || reviews.iter().flat_map(|review| &review.seats);
        let of_player = |name: &String| {
            PlayerGrade::mean_of(&all_seats().filter(|seat| seat.player == *name).collect_vec())
        };
        Ok(LogGrade {
            measure: self.measure(),
            games: log.0.len(),
            unfinished: log.0.iter().filter(|(game, _)| !game.board.is_over()).count(),
            against_the_leader: all_seats().any(|seat| seat.expected.is_none()),
            players: names.iter().map(of_player).collect(),
            dice: DiceTest::of(&dice, &names, self.arena()),
            course: reviews.iter().map(|review| review.course.clone()).collect(),
            decisions: reviews.into_iter().flat_map(|review| review.decisions).collect(),
            played: (self.rules().clone(), log.0.iter().map(|(_, names)| names.clone()).collect()),
        })
    }
}

impl PlayerGrade {
    fn mean_of(games: &[&Self]) -> Self {
        let mean = |figure: fn(&Self) -> f64| {
            games.iter().fold(0.0, |sum, game| sum + figure(game)) / games.len() as f64
        };
        Self {
            player: games[0].player.clone(),
            games: games.len(),
            decisions: games.iter().map(|game| game.decisions).sum(),
            mistakes: games.iter().map(|game| game.mistakes).sum(),
            cost: mean(|game| game.cost),
            expected: Some(mean(|game| game.expected.unwrap_or(f64::NAN)))
                .filter(|mean| !mean.is_nan()),
            luck: mean(|game| game.luck),
            skill: mean(|game| game.skill),
            result: mean(|game| game.result),
        }
    }
}

/// One game, as far as it has been gone through.
struct Review<'a> {
    solved: &'a SolvedGame,
    game: &'a Match,
    number: usize,
    turns: usize,
    seats: Vec<PlayerGrade>,
    course: Vec<Vec<f64>>,
    decisions: Vec<GradedDecision>,
    dice: Vec<(usize, ThrownFace)>,
    /// What asks about the roll on the table.
    asked: Option<AdviseArguments>,
}

impl<'a> Review<'a> {
    fn of(
        solved: &'a SolvedGame,
        game: &'a Match,
        names: &[String],
        number: usize,
    ) -> Result<Self> {
        let arena = &*game.arena;
        solved.check(arena)?;
        let (is_a_race, is_a_duel) = (arena.contest == Contest::Race, is_a_duel(game));
        let at_the_start = |seat: Seat| {
            let mut start = arena.start();
            start.standings.mover = seat;
            start.turn = arena.rulebook().fresh_turn(start.standings.counters_of_the_mover());
            match seat {
                Seat::SECOND if is_a_duel => Ok(1.0 - solved.start_value()),
                _ => solved.worth(arena, &start, start.turn.clone()),
            }
        };
        let start: Vec<f64> = Seat::all(arena.seats).map(at_the_start).try_collect()?;
        let seat = |(name, worth): (&String, &f64)| PlayerGrade {
            player: name.clone(),
            expected: (is_a_duel || !is_a_race).then_some(*worth),
            ..PlayerGrade::default()
        };
        let (seats, (decisions, dice)) =
            (names.iter().zip(&start).map(seat).collect(), Default::default());
        let mut review = Self {
            solved,
            game,
            number,
            turns: 0,
            seats,
            course: vec![start],
            decisions,
            dice,
            asked: None,
        };
        game.replay(|step| review.see(&step))?;

        let last = review.course.len() - 1;
        for (place, seat) in review.seats.iter_mut().enumerate() {
            let worth = &mut review.course[last][place];
            seat.result = if game.board.is_over() {
                solved.result(arena, &game.board, place)
            } else {
                *worth
            };
            // A turn for points is valued as if more followed it, so busts in a row that the end of the
            // game leaves unpaid are a stroke of luck.
            if arena.contest.rounds().is_some() {
                seat.luck += seat.result - *worth;
            }
            *worth = seat.result;
        }
        Ok(review)
    }

    fn see(&mut self, step: &Replayed) -> Result<()> {
        let (solved, arena, before, mover) =
            (self.solved, &*self.game.arena, step.before, step.before.mover());
        let value = solved.worth(arena, before, step.turn.clone())?;
        let (mut luck, mut cost) = (0.0, 0.0);
        match step.taken {
            Taken::Dice(thrown) => {
                luck = value - solved.worth(arena, before, before.turn.clone())?;
                self.dice.extend(thrown.iter().map(|die| (mover, *die)));
                self.asked = step.end.is_none().then(|| AdviseArguments::of(arena, before, thrown));
            }
            Taken::Action(menu, chosen) if menu.legal.len() > 1 => {
                let fault = Fault::of(solved, arena, (before, menu), chosen)?;
                let situation =
                    self.asked.take().unwrap_or_else(|| AdviseArguments::of(arena, before, &[]));
                let shown = |action| menu.shown(action, arena.rulebook(), &before.standings);
                cost = fault.map_or(0.0, |fault| fault.loss);
                self.seats[mover].decisions += 1;
                self.seats[mover].mistakes += usize::from(fault.is_some());
                self.decisions.push(GradedDecision {
                    game: self.number,
                    round: self.turns / arena.seats + 1,
                    step: self.course.len() - 1,
                    player: self.seats[mover].player.clone(),
                    advise: situation.to_string(),
                    situation,
                    chosen: shown(chosen),
                    best: shown(fault.map_or(chosen, |fault| fault.best)),
                    value,
                    cost,
                });
            }
            Taken::Action(..) => self.asked = None,
        }
        self.turns += usize::from(step.end.is_some());
        let (mut worths, own) =
            (self.course[self.course.len() - 1].clone(), &mut self.seats[mover]);
        (worths[mover], own.cost, own.luck, own.skill) =
            (value, own.cost + cost, own.luck + luck, own.skill - cost);
        if is_a_duel(self.game) {
            let other = &mut self.seats[1 - mover];
            (worths[1 - mover], other.luck, other.skill) =
                (1.0 - value, other.luck - luck, other.skill + cost);
        }
        self.course.push(worths);
        Ok(())
    }
}

/// One player's gain is then the other's loss.
fn is_a_duel(game: &Match) -> bool {
    game.arena.contest == Contest::Race && game.arena.seats == 2
}
