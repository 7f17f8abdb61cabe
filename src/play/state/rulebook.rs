//! The rules of one game, put together from their parts.

use std::borrow::Cow;
use std::sync::Arc;

use itertools::Itertools;

use super::banks::BankRules;
use super::card::{Boxes, Entry};
use super::decision::{Freedom, Keep};
use super::hands::Hands;
use super::keeps::KeepRules;
use super::race::RaceRules;
use super::seat::Seat;
use super::standings::{Stage, Standing, Standings};
use super::steps::{StepSize, Steps};
use super::turn::{Phase, TurnEnd, TurnState};
use crate::base::{Context, Result};
use crate::dice::Roll;
use crate::rules::{RerollRules, Rules};

/// All that a [`State`](super::State) asks in order to take a step.
#[derive(Clone)]
pub(crate) struct Rulebook<'a> {
    pub rules: &'a Rules,
    pub hands: Hands,
    pub turn: TurnRulebook,
    pub banks: BankRules,
    /// Present if the game is played on a card.
    pub boxes: Option<Boxes>,
    /// The rules as they score a roll after each number of re-rolls that makes a difference.
    scorers: Vec<Cow<'a, Rules>>,
}

/// What a player does with dice that have landed.
#[derive(Clone)]
pub(crate) enum TurnRulebook {
    /// Sets some aside, and banks or throws the others.
    Keeps(Arc<KeepRules>),
    /// Throws some again, or stops.
    Holds(RerollRules),
    /// Takes their optimal score.
    OneThrow,
}

impl<'a> Rulebook<'a> {
    /// The rules of a turn that is part of no game. They count in single points.
    pub fn of_a_turn(rules: &'a Rules, context: &Context) -> Result<Self> {
        let (hands, banks) = (Hands::new(rules), BankRules::of_a_turn(rules, StepSize::POINT)?);
        let turn = match (rules.turn, rules.reroll) {
            (Some(turn), _) => {
                TurnRulebook::Keeps(Arc::new(KeepRules::new(rules, turn, &hands, context)?))
            }
            (_, Some(_)) => TurnRulebook::Holds(RerollRules::of(rules)),
            _ => TurnRulebook::OneThrow,
        };
        let scorers = (0..RerollRules::scorings(rules)).map(|made| rules.after_rerolls(made));
        Ok(Self { rules, hands, turn, banks, boxes: None, scorers: scorers.collect() })
    }

    /// The rules of a game on a card. Even a turn of one throw then ends by stopping.
    pub fn of_a_card(rules: &'a Rules, context: &Context) -> Result<Self> {
        let (turn, boxes) = (TurnRulebook::Holds(RerollRules::of(rules)), Boxes::new(rules)?);
        Ok(Self { turn, boxes: Some(boxes), ..Self::of_a_turn(rules, context)? })
    }

    #[inline]
    pub fn race(&self) -> &RaceRules {
        &self.banks.race
    }

    /// The points in which totals and scores are counted.
    #[inline]
    pub fn step(&self) -> StepSize {
        self.race().step
    }

    /// How a game of so many seats starts.
    pub fn start(&self, seats: usize) -> Standings {
        let (card, points) = self.boxes.as_ref().map(Boxes::start).unzip();
        let start = self.rules.game.filter(|_| self.race().has_goal()).map(|game| game.start);
        let score = |seat: usize| start.map(|start| start[seat]).or(points).unwrap_or(0);
        Standings {
            players: (0..seats)
                .map(score)
                .map(|points| Standing::with_score(self.step().steps(points)))
                .collect(),
            cards: card.map(|card| vec![card; seats]).unwrap_or_default(),
            mover: Seat::FIRST,
            stage: Stage::Open,
        }
    }

    /// The whole hand, about to be thrown.
    pub fn fresh_turn(&self) -> TurnState {
        TurnState {
            phase: Phase::Throw,
            dice: self.hands.unthrown(Hands::WHOLE),
            held: self.no_dice(),
            total: Steps::ZERO,
            rerolls: 0,
        }
    }

    fn no_dice(&self) -> Roll {
        Roll::of(self.rules.hand.faces, [])
    }

    pub(super) fn after_keep(&self, turn: &TurnState, keep: &Keep) -> TurnState {
        TurnState {
            phase: Phase::Kept(keep.freedom),
            dice: self.hands.unthrown(keep.left),
            held: keep.held,
            total: turn.total + self.step().steps(keep.points),
            rerolls: 0,
        }
    }

    /// Counts some dice as held in earlier throws. Where those stay on the table, they are the last
    /// that show their faces.
    pub fn mark_held(&self, turn: &mut TurnState, held: &Roll) {
        if let TurnRulebook::Keeps(keeps) = &self.turn {
            turn.held = keeps.remember(held.faces());
        }
        for face in held.faces().iter().filter(|_| self.held_dice_stay()) {
            let loose = turn.dice.iter_mut().rfind(|die| die.face == Some(*face) && !die.stays);
            loose.into_iter().for_each(|die| die.stays = true);
        }
    }

    /// What is open to a player with dice yet to throw, if no keep has called for a throw.
    pub fn freedom_before_a_throw(&self, turn: &TurnState) -> Freedom {
        match &self.turn {
            TurnRulebook::Keeps(keeps) if turn.total > Steps::ZERO => {
                keeps.freedom(turn.dice.len() == self.rules.dice(), false)
            }
            _ => Freedom::MustThrow,
        }
    }

    pub(super) fn held_dice_stay(&self) -> bool {
        matches!(self.turn, TurnRulebook::Holds(rerolls) if rerolls.held_dice_stay())
    }

    /// The rules that score the dice on the table, and those dice as a roll.
    fn scorer(&self, turn: &TurnState) -> (&Rules, Roll) {
        let rules = &self.scorers[turn.rerolls.min(self.scorers.len() - 1)];
        (rules, rules.arrange(turn.roll(rules.hand.faces)))
    }

    /// The optimal score of a last roll, as a keep that ends the turn, unless nothing fits.
    pub(super) fn best_keep(&self, turn: &TurnState) -> Result<Option<Keep>> {
        let (rules, roll) = self.scorer(turn);
        let best = rules.score(&roll)?;
        let dice = best.combinations().iter().flat_map(|taken| taken.dice.faces()).copied();
        Ok((!best.is_bust()).then(|| Keep {
            dice: Roll::of(rules.hand.faces, dice).sorted(),
            points: best.points(),
            left: Hands::WHOLE,
            held: self.no_dice(),
            freedom: Freedom::MustStop,
        }))
    }

    /// What the dice on the table may write into the mover's card.
    pub(super) fn entries(&self, standings: &Standings, turn: &TurnState) -> Vec<Entry> {
        let Some(boxes) = &self.boxes else { return Vec::new() };
        let (rules, roll) = self.scorer(turn);
        let (sorted, mut fits) = (roll.sorted(), vec![None; boxes.count]);
        for fit in rules.moves.scoring.iter().filter(|fit| fit.counts_in(roll.len())) {
            if fit.leaves(&roll, &sorted).is_some() {
                fits[fit.combo] = fits[fit.combo].max(Some(fit.points));
            }
        }
        boxes.entries(standings.card_of_the_mover().filled, &fits).collect_vec()
    }

    /// Scores the mover's turn and passes the dice on. Gives what the turn added to the score, net
    /// of any wipe and penalty but before the floor is applied.
    #[inline(always)]
    pub fn end_turn(&self, standings: &mut Standings, end: TurnEnd) -> Steps {
        if let (TurnEnd::Fill(entry), Some(boxes)) = (end, &self.boxes) {
            return fill_a_box(boxes, standings, entry);
        }
        let (race, mover, seats) = (self.race(), standings.mover, standings.players.len());
        let before = standings.of_the_mover();
        let after = race.after_turn(before, end);
        standings.players[mover.index()] = after;
        standings.stage = match end {
            TurnEnd::Win => Stage::Over(Some(mover)),
            _ => race.stage_after(standings.stage, (mover, seats), after.score),
        };
        standings.mover = mover.next(seats);
        race.gain(before, end)
    }

    /// Whether someone has half the goal, or half the boxes are filled.
    #[inline]
    pub fn is_past_half_way(&self, standings: &Standings, best_score: Steps) -> bool {
        match &self.boxes {
            Some(boxes) => 2 * boxes.open(standings.cards[0].filled).count() <= boxes.count,
            None => best_score + best_score >= self.race().goal,
        }
    }
}

/// The game is over when the last card is full. The highest score wins, unless it is shared.
fn fill_a_box(boxes: &Boxes, standings: &mut Standings, entry: Entry) -> Steps {
    let (mover, seats) = (standings.mover, standings.players.len());
    let (card, points) = boxes.write(standings.cards[mover.index()], entry);
    standings.cards[mover.index()] = card;
    standings.players[mover.index()].score = standings.of(mover).score + Steps(points);
    standings.mover = mover.next(seats);
    if boxes.open(standings.card_of_the_mover().filled).next().is_none() {
        let leaders = Seat::all(seats).max_set_by_key(|seat| standings.of(*seat).score);
        standings.stage = Stage::Over(leaders.into_iter().exactly_one().ok());
    }
    Steps(points)
}
