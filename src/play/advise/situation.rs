//! Where a player stands just after a throw, checked against the rules.

use itertools::Itertools;

use super::AdviseOptions;
use crate::dice::{Face, Roll, parse_roll};
use crate::error::{Error, Result};
use crate::message::{message, option};
use crate::play::game::State;
use crate::play::model::{GameModel, Hands, Seat, Standing, StepSize, Steps, ThrownDie, overflow};
use crate::play::turn::check_target;
use crate::rules::{Holding, RerollRules, Rules};
use crate::words::{counted, grouped};

/// Past this, a float no longer holds every total.
const HIGHEST_TOTAL: i64 = 1_000_000_000_000_000;

pub(super) struct Situation<'a> {
    pub rules: &'a Rules,
    pub options: &'a AdviseOptions,
    pub hands: Hands,
    /// In the order typed. With re-rolls it is the whole hand, and any dice typed apart as held follow.
    pub roll: Roll,
    /// The same dice, with equal ones side by side. Those that are not thrown yet have a wild in
    /// place of a face.
    pub dice: Vec<ThrownDie>,
    pub held: Roll,
}

impl<'a> Situation<'a> {
    pub fn new(rules: &'a Rules, dice: &str, options: &'a AdviseOptions) -> Result<Self> {
        let (roll, hands) = (parse_roll(dice, rules.hand.faces)?, Hands::new(&rules.hand));
        let held = parse_roll(options.held.as_deref().unwrap_or_default(), rules.hand.faces);
        let held = held.map_err(|error| error.in_option("held"))?.sorted();
        let mut situation = Self { rules, options, hands, roll, dice: Vec::new(), held };
        situation.check_offer()?;
        situation.check_left()?;
        situation.check_target()?;
        situation.check_rerolls()?;
        situation.check_card()?;
        situation.dice = situation.thrown_dice()?;
        situation.check_held()?;
        situation.check_seat()?;
        situation.check_busts()?;
        situation.check_total()?;
        Ok(situation)
    }

    fn thrown_dice(&self) -> Result<Vec<ThrownDie>> {
        let (hand, size) = (&self.rules.hand, self.rules.dice());
        let die = |(place, face): (usize, Option<Face>)| {
            let mut kinds = self.hands.kinds.iter();
            match kinds.find(|kind| kind.places.contains(&place.wrapping_sub(1))) {
                None => {
                    let problem = format!(" has the place {place}, but places are 1 to {size}");
                    Err(Error::input(message![option("places"), problem]))
                }
                Some(kind)
                    if let Some(face) = face
                        && kind.die.weight(face) == 0 =>
                {
                    let (name, face) = (&hand.dice[place - 1].name, hand.faces.label(face));
                    Err(Error::input(format!("die {place} ({name}) cannot show {face}")))
                }
                Some(kind) => {
                    Ok(ThrownDie { stride: kind.stride, face: face.unwrap_or(Face::WILD) })
                }
            }
        };
        let faces = self.roll.faces().iter().copied().map(Some).chain(std::iter::repeat(None));
        let dice = self.places()?.into_iter().zip(faces).map(die);
        dice.process_results(|dice| dice.sorted().collect())
    }

    /// The place in the rule file of each die of the roll, from 1.
    pub fn places(&self) -> Result<Vec<usize>> {
        let unthrown = self.options.offer.or(self.options.left);
        let (thrown, size) = (unthrown.unwrap_or(self.roll.len()), self.rules.dice());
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
            None if self.hands.are_alike() => Ok((1..=thrown).collect()),
            None => {
                let dice = (1..).zip(&self.rules.hand.dice);
                let dice = dice.map(|(place, die)| format!("{place} is {}", die.name)).join(", ");
                let need = " must give the place in the rule file of each die typed";
                Err(Error::input(message!["the dice differ, so ", option("places"), need])
                    .help(dice))
            }
        }
    }

    pub fn has_opened(&self) -> bool {
        self.options.scores.is_none_or(|[mine, _]| mine > 0)
    }

    fn check_offer(&self) -> Result<()> {
        let (offer, turn) = (option("offer"), self.rules.turn);
        let floor = self.rules.game.map_or(0, |game| game.floor);
        Err(Error::input(match self.options.offer {
            None => return Ok(()),
            _ if !self.rules.game.is_some_and(|game| game.piggyback) => {
                message![offer, " needs rules with game.piggyback"]
            }
            _ if !self.roll.is_empty() => {
                message![offer, " comes before any roll, so give no dice"]
            }
            _ if self.options.total <= 0 => {
                message![offer, " needs the ", option("total"), " that was banked"]
            }
            _ if !self.has_opened() && turn.is_some_and(|turn| turn.opening > 0) => {
                message!["a player who has not opened gets no ", offer]
            }
            _ if self
                .options
                .scores
                .is_some_and(|[_, theirs]| theirs.saturating_sub(floor) < self.options.total) =>
            {
                message![
                    "the opponent has just banked the ",
                    option("total"),
                    ", so ",
                    option("scores"),
                    " must count it"
                ]
            }
            _ => return Ok(()),
        }))
    }

    fn check_left(&self) -> Result<()> {
        let (left, dice) = (option("left"), self.rules.dice());
        Err(Error::input(match self.options.left {
            None if self.roll.is_empty()
                && self.options.offer.is_none()
                && self.rules.turn.is_some() =>
            {
                message![
                    "there is no roll; type the dice thrown, or give the number to throw with ",
                    left
                ]
            }
            None => return Ok(()),
            _ if self.rules.turn.is_none() => {
                message![left, " needs rules with `[turn]`; here, type the whole hand as it lies"]
            }
            _ if self.options.offer.is_some() => {
                message!["give only one of ", left, " and ", option("offer")]
            }
            _ if !self.roll.is_empty() => {
                message![left, " stands in place of a roll, so give no dice"]
            }
            Some(count) if !(1..=dice).contains(&count) => {
                message![
                    left,
                    format!(" must be from 1 to {dice}, and after hot dice it is {dice}")
                ]
            }
            _ => return Ok(()),
        }))
    }

    fn check_target(&self) -> Result<()> {
        if self.options.target.is_some() && self.options.scores.is_some() {
            let both = message![
                option("target"),
                " plays for this turn alone, so give no ",
                option("scores")
            ];
            return Err(Error::input(both));
        }
        check_target(self.rules, self.options.target)
    }

    /// Refuses a target that no turn reaches, under which any advice would be as good as any other.
    pub fn check_reach(&self, reaches: impl FnOnce(i64) -> bool) -> Result<()> {
        let Some(target) = self.options.target.filter(|target| !reaches(*target)) else {
            return Ok(());
        };
        let place = if self.rules.card.is_some() { " in an open box" } else { "" };
        let error = Error::input(message![
            option("target"),
            format!(" is for one turn, and no turn can score {}{place}", grouped(target))
        ]);
        Err(error.help("for advice on the final score or the whole game, leave it out"))
    }

    /// What it is worth to end a turn with so many points, where the game plays no part.
    pub fn worth_of(&self, points: i64) -> f64 {
        self.options.target.map_or(points as f64, |target| f64::from(points >= target))
    }

    pub fn rerolls(&self) -> usize {
        self.options.rerolls
    }

    /// The dice held may be typed in the roll, or be left out of it.
    fn check_rerolls(&mut self) -> Result<()> {
        let (rerolls, held, dice) = (self.rerolls(), self.held.len(), self.rules.dice());
        let Some(RerollRules { times, hold }) = self.rules.reroll else {
            let error = Error::input(message![option("rerolls"), " needs rules with `[reroll]`"]);
            return if rerolls > 0 { Err(error) } else { Ok(()) };
        };
        if self.roll.len() + held == dice && !self.rules.is_ordered() {
            self.held.faces().iter().for_each(|face| self.roll.push(*face));
        }
        Err(Error::input(match hold {
            _ if rerolls > times => {
                let problem = format!(" counts those made so far, and a turn has at most {times}");
                message![option("rerolls"), problem]
            }
            _ if held > 0 && rerolls == 0 => {
                message![
                    "nothing is ",
                    option("held"),
                    " before the first re-roll; give ",
                    option("rerolls")
                ]
            }
            _ if held >= dice => message![option("held"), " must leave a die to have been thrown"],
            _ if self.roll.len() == dice && self.roll.sorted().without(&self.held).is_none() => {
                message![
                    option("held"),
                    format!(" has {}, which is no part of the roll", self.held)
                ]
            }
            Holding::OneMore if held < rerolls => {
                let need = format!(
                    "after {}, at least {} must stay; name them with ",
                    counted(rerolls, "re-roll"),
                    counted(rerolls, "die")
                );
                message![need, option("held")]
            }
            _ => return Ok(()),
        }))
    }

    fn check_card(&self) -> Result<()> {
        let AdviseOptions { card, repeats, scores, .. } = self.options;
        Err(Error::input(match self.rules.card {
            None if !card.is_empty() => message![option("card"), " needs rules with `[card]`"],
            None if *repeats > 0 => message![option("repeats"), " needs rules with `[card]`"],
            Some(_) if scores.is_some() => {
                message!["a card is played for the best mean, so there are no ", option("scores")]
            }
            _ => return Ok(()),
        }))
    }

    fn check_held(&self) -> Result<()> {
        if self.rules.reroll.is_some() {
            return Ok(());
        }
        let (held, gone) = (self.held.len(), self.rules.dice() - self.dice.len());
        let problem = format!(
            " has {}, but with {} in hand, {gone} can have left it; after hot dice, nothing is held",
            counted(held, "die"),
            self.dice.len(),
        );
        if held > gone { Err(Error::input(message![option("held"), problem])) } else { Ok(()) }
    }

    fn check_seat(&self) -> Result<()> {
        match self.options.seat {
            None | Some(1 | 2) => Ok(()),
            Some(_) => Err(Error::input(message![option("seat"), " must be 1 or 2"])),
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
            total @ 1..=HIGHEST_TOTAL => {
                return total.checked_add(self.rules.most_points).map(drop).ok_or_else(overflow);
            }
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
        let is_last = theirs.score >= game.goal;
        let is_second = self.options.seat.map_or(is_last, |seat| seat == 2);
        let mover = if is_second && game.tells_seats_apart() { Seat::SECOND } else { Seat::FIRST };
        if mine.score >= game.goal || (is_last && game.replies(mover.next(2), 2) == 0) {
            return Err(Error::input(message![
                "with those ",
                option("scores"),
                " the game is over"
            ]));
        }
        Ok(State { mover, mine, theirs })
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
