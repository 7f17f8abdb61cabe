//! Refuses options that do not go with the rules, or with each other.

use itertools::Itertools;

use super::AdviseOptions;
use super::situation::Situation;
use crate::base::words::{counted, grouped};
use crate::base::{Error, Result, limits, message, option};
use crate::play::graph::Graph;
use crate::play::policy::check_has_a_field;
use crate::play::state::{Hands, State, TurnState, overflow};
use crate::play::turn::check_target;
use crate::rules::{Holding, RerollRules};

/// Past this, a float no longer holds every total.
const HIGHEST_TOTAL: i64 = 1_000_000_000_000_000;

impl Situation<'_> {
    pub(super) fn check_players(&self) -> Result<()> {
        let (options, seats) = (self.options, self.seats());
        let name = if options.scores.is_some() { "scores" } else { "their_cards" };
        limits::PLAYERS.check(seats).map_err(|error| error.in_option(name))?;
        Err(Error::input(match &options.scores {
            Some(_) if seats < 2 => {
                message![option("scores"), " needs your score, and then each opponent's"]
            }
            _ if options.busts.len() > seats.max(2) => {
                message![option("busts"), " has more counts than there are players"]
            }
            _ if options.their_repeats.len() > options.their_cards.len() => {
                message![
                    option("their_repeats"),
                    " has more counts than there are of ",
                    option("their_cards")
                ]
            }
            Some(_) if seats > 2 => {
                return check_has_a_field(
                    self.rules,
                    "give only your score and the leader's",
                    "scores",
                );
            }
            _ => return Ok(()),
        }))
    }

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
                .as_ref()
                .is_some_and(|scores| scores[1].saturating_sub(floor) < self.options.total) =>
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
        let aims = [
            ("target", self.options.target.is_some()),
            ("final_score", self.options.final_score.is_some()),
            ("of_box", self.options.of_box.is_some()),
            ("their_cards", !self.options.their_cards.is_empty()),
            ("scores", self.options.scores.is_some() && self.rules.card.is_none()),
        ];
        if let Some(((one, _), (other, _))) =
            aims.into_iter().filter(|(_, is_given)| *is_given).next_tuple()
        {
            return Err(Error::input(message![
                "advice plays for one thing, so give only one of ",
                option(one),
                " and ",
                option(other)
            ]));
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
        Err(match self.rules.card {
            Some(_) => {
                error.help(message!["to play for a final score, give ", option("final_score")])
            }
            None => error.help("for advice on the whole game, leave it out"),
        })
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

    /// Where the counters say how many re-rolls a turn has.
    pub(super) fn check_rerolls_of(&self, turn: &TurnState) -> Result<()> {
        if turn.rerolls <= turn.most_rerolls.into() || self.rules.times_by_counters.is_none() {
            return Ok(());
        }
        let problem = format!(
            " counts those made so far, and with these counters a turn has at most {}",
            turn.most_rerolls
        );
        Err(Error::input(message![option("rerolls"), problem]))
    }

    pub(super) fn check_card(&self) -> Result<()> {
        let AdviseOptions { card, repeats, scores, final_score, their_cards, of_box, .. } =
            self.options;
        Err(Error::input(match self.rules.card {
            None if !card.is_empty() => message![option("card"), " needs rules with `[card]`"],
            None if *repeats > 0 => message![option("repeats"), " needs rules with `[card]`"],
            None if final_score.is_some() => {
                message![option("final_score"), " needs rules with `[card]`"]
            }
            None if !their_cards.is_empty() => {
                message![option("their_cards"), " needs rules with `[card]`"]
            }
            Some(_) if scores.is_some() => {
                message![
                    "a card has no ",
                    option("scores"),
                    "; to play to win, give ",
                    option("their_cards")
                ]
            }
            _ if of_box.is_some() && self.rules.reroll.is_none() => {
                message![option("of_box"), " needs rules with `[reroll]`"]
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
            Some(seat) if !(1..=self.seats().max(2)).contains(&seat) => {
                let seats = if self.seats() > 2 {
                    format!("from 1 to {}", self.seats())
                } else {
                    "1 or 2".into()
                };
                Err(Error::input(message![option("seat"), " must be ", seats]))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn check_busts(&self) -> Result<()> {
        let most = self.options.busts.iter().copied().max().unwrap_or(0);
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
