//! Where a player stands just after a throw, checked against the rules.

use itertools::Itertools;

use super::AdviseOptions;
use crate::dice::{Face, Roll, parse_roll};
use crate::error::{Error, Result};
use crate::message::{message, option};
use crate::play::game::State;
use crate::play::model::{GameModel, Positions, Seat, Standing, StepSize, Steps, ThrownDie};
use crate::rules::Rules;
use crate::words::{counted, grouped};

/// Past this, a float no longer holds every total.
const HIGHEST_TOTAL: i64 = 1_000_000_000_000_000;

pub(super) struct Situation<'a> {
    pub rules: &'a Rules,
    pub options: &'a AdviseOptions,
    pub positions: Positions,
    /// In the order typed.
    pub roll: Roll,
    /// The same dice, with equal ones side by side.
    pub dice: Vec<ThrownDie>,
}

impl<'a> Situation<'a> {
    pub fn new(rules: &'a Rules, dice: &str, options: &'a AdviseOptions) -> Result<Self> {
        let (roll, positions) = (parse_roll(dice, rules.hand.sides)?, Positions::new(&rules.hand));
        let mut situation = Self { rules, options, positions, roll, dice: Vec::new() };
        situation.dice = situation.thrown_dice()?;
        situation.check_busts()?;
        situation.check_total()?;
        Ok(situation)
    }

    fn thrown_dice(&self) -> Result<Vec<ThrownDie>> {
        let (hand, size) = (&self.rules.hand, self.rules.dice());
        let die = |(place, &face): (usize, &Face)| {
            let mut kinds = self.positions.kinds.iter();
            match kinds.find(|kind| kind.places.contains(&place.wrapping_sub(1))) {
                None => {
                    let problem = format!(" has the place {place}, but places are 1 to {size}");
                    Err(Error::input(message![option("places"), problem]))
                }
                Some(kind) if kind.die.weight(face) == 0 => {
                    let name = &hand.dice[place - 1].name;
                    Err(Error::input(format!("die {place} ({name}) cannot show {face}")))
                }
                Some(kind) => Ok(ThrownDie { stride: kind.stride, face }),
            }
        };
        let dice = self.places()?.into_iter().zip(self.roll.faces()).map(die);
        dice.process_results(|dice| dice.sorted().collect())
    }

    /// The place in the rule file of each die of the roll, from 1.
    fn places(&self) -> Result<Vec<usize>> {
        let (thrown, size) = (self.roll.len(), self.rules.dice());
        let fewest = if self.rules.turn.is_some() { 1 } else { size };
        if !(fewest..=size).contains(&thrown) {
            let (from, size) = (if fewest < size { "1 to " } else { "" }, counted(size, "die"));
            return Err(Error::input(format!("a throw has {from}{size}, not {thrown}")));
        }
        match Some(&self.options.places).filter(|places| !places.is_empty()) {
            Some(places) if places.len() == thrown && places.iter().all_unique() => {
                Ok(places.clone())
            }
            Some(_) => {
                let problem =
                    format!(" needs a different place for each of the {}", counted(thrown, "die"));
                Err(Error::input(message![option("places"), problem]))
            }
            None if self.positions.are_alike() => Ok((1..=thrown).collect()),
            None => {
                let dice = (1..).zip(&self.rules.hand.dice);
                let dice = dice.map(|(place, die)| format!("{place} is {}", die.name)).join(", ");
                let need = " must give the place in the rule file of each die typed";
                Err(Error::input(message!["the dice differ, so ", option("places"), need])
                    .help(dice))
            }
        }
    }

    fn check_busts(&self) -> Result<()> {
        let most = self.options.busts.into_iter().max().unwrap_or(0);
        let problem = match self.rules.turn.and_then(|turn| turn.penalty) {
            Some(penalty) if most as u128 >= penalty.busts as u128 => {
                format!(" must be below {}, where the count starts again", penalty.busts)
            }
            None if most > 0 => " counts for nothing, as these rules have no penalty".into(),
            _ => return Ok(()),
        };
        Err(Error::input(message![option("busts"), problem]))
    }

    fn check_total(&self) -> Result<()> {
        let total = option("total");
        Err(Error::input(match self.options.total {
            0 => return Ok(()),
            _ if self.rules.turn.is_none() => {
                message!["these rules have no `[turn]`, so there is no ", total, " before a roll"]
            }
            1..=HIGHEST_TOTAL => return Ok(()),
            _ => message![total, format!(" must be from 0 to {}", grouped(HIGHEST_TOTAL))],
        }))
    }

    pub fn total(&self, step: StepSize) -> Result<Steps> {
        in_steps("total", self.options.total, step)
    }

    /// Only the opponent can have reached the goal.
    pub fn state(&self, game: GameModel) -> Result<State> {
        let standing = |player: usize| {
            let points = self.options.scores.unwrap_or_default()[player];
            let score = in_steps("scores", points, game.step)?;
            if score < game.floor {
                let lowest = game.step.points(game.floor);
                let problem = format!(" has {points}, but no score falls below {lowest}");
                return Err(Error::input(message![option("scores"), problem]));
            }
            Ok(Standing { score, busts: self.options.busts[player] })
        };
        let (mine, theirs) = (standing(0)?, standing(1)?);
        if mine.score >= game.goal || (theirs.score >= game.goal && !game.final_round) {
            return Err(Error::input(message![
                "with those ",
                option("scores"),
                " the game is over"
            ]));
        }
        Ok(State { mover: Seat::FIRST, mine, theirs })
    }
}

fn in_steps(name: &'static str, points: i64, step: StepSize) -> Result<Steps> {
    let (steps, size) = (step.steps(points), step.points(Steps::ONE));
    let problem =
        || format!(" has {points}, but under these rules every total is a multiple of {size}");
    (points % size == 0)
        .then_some(steps)
        .ok_or_else(|| Error::input(message![option(name), problem()]))
}
