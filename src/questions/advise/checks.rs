//! Refuses options that do not go with the rules, or with each other.

use super::AdviseOptions;
use super::situation::Situation;
use crate::base::words::{counted, grouped};
use crate::base::{Error, Result, message, option};
use crate::play::graph::Graph;
use crate::play::state::{Hands, State, overflow};
use crate::play::turn::check_target;
use crate::rules::{Holding, RerollRules};

/// Past this, a float no longer holds every total.
const HIGHEST_TOTAL: i64 = 1_000_000_000_000_000;

impl Situation<'_> {
    pub(super) fn check_offer(&self) -> Result<()> {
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
            _ if self.options.total < i64::from(self.rules.has_regular_turn()) => {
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

    pub(super) fn check_left(&self) -> Result<()> {
        let (left, dice) = (option("left"), self.rules.dice());
        Err(Error::input(match self.options.left {
            None if self.roll.is_empty() && self.options.offer.is_none() => {
                message![
                    "there is no roll; type the dice thrown, or give the number to throw with ",
                    left
                ]
            }
            None => return Ok(()),
            _ if self.options.offer.is_some() => {
                message!["give only one of ", left, " and ", option("offer")]
            }
            _ if !self.roll.is_empty() => {
                message![left, " stands in place of a roll, so give no dice"]
            }
            Some(count)
                if self.rules.turn.is_none() && self.rules.reroll.is_none() && count != dice =>
            {
                message![left, format!(" must be the whole hand of {dice}, as a turn is one throw")]
            }
            Some(count)
                if self.holds_before_a_throw()
                    && (count == 0 || count.saturating_add(self.held.len()) != dice) =>
            {
                let need = format!(" make up the hand of {dice}");
                message![left, " must be 1 or more, and with the dice ", option("held"), need]
            }
            _ if self.holds_before_a_throw()
                && !self.held.is_empty()
                && !Hands::new(self.rules).are_alike() =>
            {
                message![
                    left,
                    " cannot tell which of these dice are held; type the whole hand as it lies"
                ]
            }
            Some(count) if !self.rules.hand.bag.is_empty() && count > dice => {
                message![
                    left,
                    format!(" counts the dice on the table, and must be from 0 to {dice}")
                ]
            }
            Some(count)
                if self.rules.hand.bag.is_empty() && !(1..=self.most_dice()).contains(&count) =>
            {
                message![
                    left,
                    format!(" must be from 1 to {dice}, and after hot dice it is {dice}")
                ]
            }
            _ => return Ok(()),
        }))
    }

    pub(super) fn check_target(&self) -> Result<()> {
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
    pub(super) fn check_reach(&self, graph: &Graph, state: &State) -> Result<()> {
        let Some(target) = self.options.target.filter(|target| !graph.can_score(state, *target))
        else {
            return Ok(());
        };
        let place = if self.rules.card.is_some() { " in an open box" } else { "" };
        let error = Error::input(message![
            option("target"),
            format!(" is for one turn, and no turn can score {}{place}", grouped(target))
        ]);
        Err(error.help("for advice on the final score or the whole game, leave it out"))
    }

    /// The dice held may be typed in the roll, or be left out of it.
    pub(super) fn check_rerolls(&mut self) -> Result<()> {
        let (rerolls, held, dice) = (self.options.rerolls, self.held.len(), self.rules.dice());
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

    pub(super) fn check_card(&self) -> Result<()> {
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

    pub(super) fn check_held(&self) -> Result<()> {
        if self.rules.reroll.is_some() {
            return Ok(());
        }
        // After hot dice, a trigger on `bank` still sees the whole hand as held.
        let is_hot = self.options.left == Some(self.rules.dice()) && self.rules.hand.bag.is_empty();
        let in_hand = if is_hot && !self.rules.has_regular_turn() { 0 } else { self.dice.len() };
        let (held, gone) =
            (self.held.len(), self.most_dice().max(self.rules.hand.all().len()) - in_hand);
        let problem = format!(
            " has {}, but with {} in hand, {gone} can have left it; after hot dice, nothing is held",
            counted(held, "die"),
            self.dice.len(),
        );
        if held > gone { Err(Error::input(message![option("held"), problem])) } else { Ok(()) }
    }

    pub(super) fn check_seat(&self) -> Result<()> {
        match self.options.seat {
            None | Some(1 | 2) => Ok(()),
            Some(_) => Err(Error::input(message![option("seat"), " must be 1 or 2"])),
        }
    }

    pub(super) fn check_busts(&self) -> Result<()> {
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

    pub(super) fn check_total(&self) -> Result<()> {
        let total = option("total");
        Err(Error::input(match self.options.total {
            0 => return Ok(()),
            _ if self.rules.turn.is_none() && !self.rules.total_can_fall() => {
                message!["these rules have no `[turn]`, so there is no ", total, " before a roll"]
            }
            total @ 1..=HIGHEST_TOTAL => {
                return total.checked_add(self.rules.most_points).map(drop).ok_or_else(overflow);
            }
            _ => message![total, format!(" must be from 0 to {}", grouped(HIGHEST_TOTAL))],
        }))
    }
}
