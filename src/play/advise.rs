//! What to do with a roll.

use itertools::Itertools;

use super::game::{Duel, Effort, Game, GameKind, Race, State};
use super::hands::Hands;
use super::keeps::{Keeper, Keeps};
use super::throws::Throws;
use super::turn::{Solver, Terms, blame_step};
use crate::dice::{Face, Roll};
use crate::error::{Error, Result};
use crate::rules::Rules;
use crate::words::counted;

/// Where a player stands, just after a throw.
pub(crate) struct Position {
    /// In the order typed.
    pub roll: Roll,
    /// For each die of the roll, its place in the rule file, from 1.
    pub places: Option<Vec<usize>>,
    /// The turn total before this roll.
    pub total: i64,
    /// The player's and the opponent's. Without them, the aim is points.
    pub scores: Option<[i64; 2]>,
    pub busts: [usize; 2],
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Action {
    Bank,
    Throw,
    /// The turn must end, with less than may be banked.
    Bust,
}

pub(crate) struct Choice {
    pub keep: Roll,
    pub points: i64,
    /// The hand that would be thrown next.
    pub left: Option<usize>,
    pub action: Action,
    pub value: f64,
}

pub(crate) struct Advice {
    /// Best first. There are none after a bust.
    pub choices: Vec<Choice>,
    /// That of the best choice, or of the bust.
    pub value: f64,
}

/// What the ends of a turn are worth. Totals are in steps.
struct Values<'a> {
    least: usize,
    bust: f64,
    bank: Box<dyn Fn(usize) -> f64 + 'a>,
    /// By total and hand.
    throw: Box<dyn Fn(usize, usize) -> Result<f64> + 'a>,
}

pub(crate) fn advise(rules: &Rules, position: &Position, effort: Effort) -> Result<Advice> {
    let hands = Hands::new(&rules.hand);
    let dice = position.dice(rules, &hands)?;
    position.check_busts(rules)?;
    let game = position.scores.map(|_| Game::between(&[rules], effort)).transpose()?;
    if rules.turn.is_none() {
        return position.one_throw(rules, game.as_ref());
    }
    let keeper = Keeper::new(rules)?;
    if let Some(GameKind::Duel(duel, wins)) = game.as_ref().map(|game| &game.kind) {
        return position.weigh(
            &keeper,
            &dice,
            &duel.seats[0].throws,
            &position.for_the_win(duel, wins)?,
        );
    }
    let throws =
        Throws::for_points(&keeper).map_err(|error| blame_step(error, rules, keeper.step))?;
    let for_points = || {
        let (solver, least, step) = (Solver::new(&throws)?, throws.least(true), throws.step as f64);
        let bust = solver.strategy(Terms { least, fixed: false })?.bust_worths[position.busts[0]];
        // To hold a total is to start a turn in which a bust costs that much more.
        let throw = |total: usize, hand: usize| {
            let plan = solver.plan(
                Terms { least: least.saturating_sub(total).max(1), fixed: false },
                bust - total as f64,
            )?;
            let gain = throws.throws[hand]
                .worth(bust - total as f64, |keep| plan.worth(keep.points, keep.left));
            Ok((total as f64 + gain) * step)
        };
        let values = Values {
            least,
            bust: bust * step,
            bank: Box::new(|total| total as f64 * step),
            throw: Box::new(throw),
        };
        position.weigh(&keeper, &dice, &throws, &values)
    };
    for_points().map_err(|error| blame_step(error, rules, throws.step))
}

impl Position {
    /// The stride and the face of each die, with twins side by side.
    fn dice(&self, rules: &Rules, hands: &Hands) -> Result<Vec<(usize, Face)>> {
        let (thrown, size) = (self.roll.len(), rules.dice());
        let allowed = if rules.turn.is_some() { 1..=size } else { size..=size };
        if !allowed.contains(&thrown) {
            let most = if allowed.start() < allowed.end() { "1 to " } else { "" };
            return Err(Error::input(format!(
                "a throw has {most}{}, not {thrown}",
                counted(size, "die")
            )));
        }
        let places = match &self.places {
            Some(places) if places.len() == thrown && places.iter().all_unique() => places.clone(),
            Some(_) => {
                return Err(Error::input(format!(
                    "--hand needs a different place for each of the {}",
                    counted(thrown, "die")
                )));
            }
            None if hands.are_alike() => (1..=thrown).collect(),
            None => {
                let dice = rules
                    .hand
                    .dice
                    .iter()
                    .zip(1..)
                    .map(|(die, place)| format!("{place} is {}", die.name))
                    .join(", ");
                let message = "the dice differ, so --hand must give the place in the rule file of \
                               each die typed";
                return Err(Error::input(message).help(dice));
            }
        };
        let die = |(place, &face): (usize, &Face)| {
            let kind = hands.kinds.iter().find(|kind| kind.places.contains(&place.wrapping_sub(1)));
            match kind.ok_or_else(|| {
                Error::input(format!("--hand has the place {place}, but places are 1 to {size}"))
            })? {
                kind if kind.die.weight(face) == 0 => Err(Error::input(format!(
                    "die {place} ({}) cannot show {face}",
                    rules.hand.dice[place - 1].name
                ))),
                kind => Ok((kind.stride, face)),
            }
        };
        places
            .into_iter()
            .zip(self.roll.faces())
            .map(die)
            .process_results(|dice| dice.sorted().collect())
    }

    fn check_busts(&self, rules: &Rules) -> Result<()> {
        match rules.turn.and_then(|turn| turn.penalty) {
            Some(penalty) if self.busts.iter().any(|busts| *busts >= penalty.busts) => {
                Err(Error::input(format!(
                    "--busts must be below {}, where the count starts again",
                    penalty.busts
                )))
            }
            None if self.busts != [0, 0] => {
                Err(Error::input("--busts counts for nothing, as these rules have no penalty"))
            }
            _ => Ok(()),
        }
    }

    fn weigh(
        &self,
        keeper: &Keeper,
        dice: &[(usize, Face)],
        throws: &Throws,
        values: &Values,
    ) -> Result<Advice> {
        let so_far = in_steps("--total", self.total, throws.step)? as usize;
        let mut keeps = Keeps::new(keeper);
        for (place, die) in dice.iter().enumerate() {
            keeps.push(die.0, die.1.index(keeper.all.sides), dice[..place].last() == Some(die));
        }
        let strides: usize = dice.iter().map(|(stride, _)| stride).sum();
        let mut choices = Vec::new();
        for &(part, points) in &keeps.legal {
            let (total, left) =
                (so_far + (points / throws.step) as usize, strides - part.strides as usize);
            let mut actions = Vec::new();
            if total >= values.least && throws.may_bank(left) {
                actions.push((Action::Bank, (values.bank)(total)));
            }
            if throws.may_throw(left) {
                actions.push((Action::Throw, (values.throw)(total, left)?));
            }
            for (action, value) in actions.into_iter().pad_using(1, |_| (Action::Bust, values.bust))
            {
                let keep = keeper.all.roll(part.row as usize);
                choices.push(Choice {
                    keep,
                    points,
                    left: throws.may_throw(left).then_some(left),
                    action,
                    value,
                });
            }
        }
        // Rounding must not put a throw ahead of a bank that is worth the same.
        let merit = |it: &Choice| {
            it.value + if it.action == Action::Bank { 1e-13 * it.value.abs() } else { 0.0 }
        };
        choices.sort_by(|a, b| merit(b).total_cmp(&merit(a)).then(b.points.cmp(&a.points)));
        Ok(Advice { value: choices.first().map_or(values.bust, |best| best.value), choices })
    }

    /// Both scores in steps above the lowest. Only the opponent can have reached the goal.
    fn on_the_board(
        &self,
        (step, zero, goal): (i64, usize, usize),
        final_round: bool,
    ) -> Result<[usize; 2]> {
        let place = |points: i64| {
            let lowest = -(zero as i64) * step;
            let too_low = || {
                Error::input(format!("--scores has {points}, but no score falls below {lowest}"))
            };
            zero.checked_add_signed(in_steps("--scores", points, step)? as isize)
                .ok_or_else(too_low)
        };
        let [mine, theirs] = self.scores.unwrap_or_default().map(place);
        match (mine?, theirs?) {
            (mine, theirs) if mine >= goal || (theirs >= goal && !final_round) => {
                Err(Error::input("with those --scores the game is over"))
            }
            (mine, theirs) => Ok([mine, theirs]),
        }
    }

    fn for_the_win<'a>(&self, duel: &'a Duel, wins: &'a [f64]) -> Result<Values<'a>> {
        let (board, seat) = (duel.board, &duel.seats[0]);
        let [mine, theirs] =
            self.on_the_board((duel.step, board.zero, board.goal), seat.chase.is_some())?;
        let state =
            State { side: 0, mine, theirs, my_busts: self.busts[0], their_busts: self.busts[1] };
        let least = duel.least(state);
        Ok(match seat.chase.as_ref().filter(|_| theirs >= board.goal) {
            Some(chase) => {
                let needed = (theirs + 1 - mine).max(least);
                let throw = move |total, hand| {
                    Ok(chase.throw(&seat.throws, needed.saturating_sub(total), hand))
                };
                Values {
                    least,
                    bust: 0.0,
                    bank: Box::new(move |total| f64::from(total >= needed)),
                    throw: Box::new(throw),
                }
            }
            None => Values {
                least,
                bust: duel.after_bust(state, wins).clamp(0.0, 1.0),
                bank: Box::new(move |total| duel.after_bank(state, total, wins).clamp(0.0, 1.0)),
                throw: Box::new(move |total, hand| {
                    Ok(duel.after_throw(state, total, hand, wins).clamp(0.0, 1.0))
                }),
            },
        })
    }

    /// With no `[turn]` there is nothing to choose, but the roll still has a value.
    fn one_throw(&self, rules: &Rules, game: Option<&Game>) -> Result<Advice> {
        if self.total != 0 {
            return Err(Error::input(
                "these rules have no `[turn]`, so there is no --total before a roll",
            ));
        }
        let best = rules.score(&self.roll)?;
        let value = match game.map(|game| &game.kind) {
            Some(GameKind::Race(race)) => self.in_a_race(race, best.points())?,
            _ => best.points() as f64,
        };
        let keep =
            Roll::of(best.combinations().iter().flat_map(|it| it.dice.faces()).copied()).sorted();
        let choice =
            Choice { keep, points: best.points(), left: None, action: Action::Bank, value };
        Ok(Advice { choices: (!best.is_bust()).then_some(choice).into_iter().collect(), value })
    }

    fn in_a_race(&self, race: &Race, points: i64) -> Result<f64> {
        let [mine, theirs] =
            self.on_the_board((race.step, race.zero, race.goal), race.final_round)?;
        Ok(match mine.saturating_add_signed((points / race.step) as isize) {
            score if theirs >= race.goal => f64::from(score > theirs),
            score if score < race.goal => {
                1.0 - race.first_wins(&race.run(0, theirs)?, &race.run(0, score)?)
            }
            score if race.final_round => 1.0 - race.overtakes(theirs, score),
            _ => 1.0,
        })
    }
}

fn in_steps(flag: &str, points: i64, step: i64) -> Result<i64> {
    match points % step {
        0 => Ok(points / step),
        _ => Err(Error::input(format!(
            "{flag} has {points}, but under these rules every total is a multiple of {step}"
        ))),
    }
}
