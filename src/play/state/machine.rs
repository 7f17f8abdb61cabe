//! A game in progress, one step at a time.

use std::cmp::Reverse;

use itertools::Itertools;

use super::banks::Aim;
use super::decision::{Action, Decision};
use super::hands::TableDie;
use super::rulebook::{Rulebook, TurnRulebook};
use super::standings::Standings;
use super::turn::{Phase, TurnEnd, TurnState};
use crate::base::Result;
use crate::rules::Effect;

/// A game of any kind, for any number of seats.
#[derive(Clone)]
pub(crate) struct State<'a> {
    pub rulebook: &'a Rulebook<'a>,
    pub standings: Standings,
    pub turn: TurnState,
}

/// Who takes the next step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mover {
    /// One of the [`State::decisions`] is applied.
    Player,
    /// One of the [`State::outcomes`] lands.
    Chance,
    /// The turn has ended, and [`State::next_turn`] follows.
    Nobody(TurnEnd),
}

impl<'a> State<'a> {
    /// The start of a turn.
    pub fn new(rulebook: &'a Rulebook<'a>, standings: Standings) -> Self {
        Self { rulebook, standings, turn: rulebook.fresh_turn() }
    }

    /// The same standings, at another point of a turn.
    pub fn with_turn(&self, turn: TurnState) -> Self {
        Self { rulebook: self.rulebook, standings: self.standings.clone(), turn }
    }

    pub fn mover(&self) -> Mover {
        match self.turn.phase {
            Phase::Throw => Mover::Chance,
            Phase::Ended(end) => Mover::Nobody(end),
            _ => Mover::Player,
        }
    }

    /// How the turn has ended, if it has.
    pub fn end(&self) -> Option<TurnEnd> {
        if let Phase::Ended(end) = self.turn.phase { Some(end) } else { None }
    }

    /// Which totals the mover may bank.
    pub fn aim(&self) -> Aim<'a> {
        self.rulebook.banks.aim(self.standings.of_the_mover(), self.standings.leader())
    }

    /// Each way in which the dice can lie after the throw, with its chance.
    pub fn outcomes(&self) -> Vec<(Vec<TableDie>, f64)> {
        let mut outcomes = vec![(self.turn.dice.clone(), 1.0)];
        for (number, kind) in self.rulebook.hands.kinds.iter().enumerate() {
            let is_thrown = |die: &TableDie| die.kind == number && die.face.is_none();
            let thrown = self.turn.dice.iter().positions(is_thrown).collect_vec();
            let rolls = kind.rolls(thrown.len());
            let land = |((dice, before), (faces, chance)): (&(Vec<_>, f64), &(Vec<_>, f64))| {
                let mut dice: Vec<TableDie> = dice.clone();
                thrown.iter().zip(faces).for_each(|(die, face)| dice[*die].face = Some(*face));
                (dice, before * chance)
            };
            outcomes = outcomes.iter().cartesian_product(&rolls).map(land).collect();
        }
        outcomes
    }

    /// The dice land like this. A throw that leaves nothing to decide ends the turn.
    pub fn land(&self, dice: Vec<TableDie>) -> Result<Self> {
        let landed = self.with_turn(TurnState { phase: Phase::Landed, dice, ..self.turn });
        Ok(match landed.effect()? {
            Some(Effect::Win) => self.ended(TurnEnd::Win),
            Some(Effect::Wipe) => self.ended(TurnEnd::Wipe),
            _ if landed.decisions()?.is_empty() => self.ended(TurnEnd::Bust),
            _ => landed,
        })
    }

    /// The effect by which the dice on the table end the turn, if they have one. Where there is no
    /// game to win, a winning throw is like any other.
    pub fn effect(&self) -> Result<Option<Effect>> {
        let TurnRulebook::Keeps(keeps) = &self.rulebook.turn else { return Ok(None) };
        let effect = keeps.effect(self.rulebook.rules, &self.rulebook.hands, &self.turn)?;
        Ok(effect.filter(|effect| effect.busts() || self.rulebook.race().has_goal()))
    }

    /// All that the mover may do. Of those that are worth the same, the first is taken.
    pub fn decisions(&self) -> Result<Vec<Decision>> {
        Ok(match self.turn.phase {
            Phase::Throw | Phase::Ended(_) => Vec::new(),
            Phase::Offered => vec![Decision::StartAfresh, Decision::TakeOffer],
            Phase::Landed => self.keeps_or_holds()?,
            Phase::Kept(freedom) => {
                let actions = self.aim().actions(freedom, self.turn.total);
                actions.iter().copied().map(Decision::Then).collect()
            }
            Phase::Stopped => {
                let entries = self.rulebook.entries(&self.standings, &self.turn);
                entries.into_iter().map(Decision::Fill).collect()
            }
        })
    }

    fn keeps_or_holds(&self) -> Result<Vec<Decision>> {
        let Rulebook { rules, hands, .. } = self.rulebook;
        Ok(match &self.rulebook.turn {
            TurnRulebook::Keeps(keeps) => {
                let mut keeps = keeps.list(rules, hands, &self.turn)?;
                keeps.sort_by_key(|keep| {
                    (Reverse(keep.points), hands.unkept(keep.left), keep.freedom, keep.left)
                });
                keeps.into_iter().map(Decision::Keep).collect()
            }
            TurnRulebook::Holds(rerolls) => {
                let pick_ups = rerolls.pick_ups(&self.turn).into_iter();
                [Decision::Stop].into_iter().chain(pick_ups.map(Decision::Reroll)).collect()
            }
            TurnRulebook::OneThrow => {
                Vec::from_iter(self.rulebook.best_keep(&self.turn)?.map(Decision::Keep))
            }
        })
    }

    /// Takes one of the [`Self::decisions`].
    pub fn apply(&self, decision: &Decision) -> Result<Self> {
        let (rulebook, mut turn) = (self.rulebook, self.turn.clone());
        match decision {
            Decision::StartAfresh => turn = rulebook.fresh_turn(),
            Decision::TakeOffer | Decision::Then(Action::Throw) => turn.phase = Phase::Throw,
            Decision::Keep(keep) => turn = rulebook.after_keep(&turn, keep),
            Decision::Then(Action::Bank) => return Ok(self.banked()),
            Decision::Then(_) => return Ok(self.ended(TurnEnd::Bust)),
            Decision::Reroll(picked_up) => {
                for (index, die) in turn.dice.iter_mut().enumerate() {
                    if picked_up.contains(&index) {
                        die.face = None;
                    } else {
                        die.stays = rulebook.held_dice_stay();
                    }
                }
                (turn.phase, turn.rerolls) = (Phase::Throw, turn.rerolls + 1);
            }
            Decision::Stop if rulebook.boxes.is_some() => turn.phase = Phase::Stopped,
            Decision::Stop => match rulebook.best_keep(&turn)? {
                Some(keep) => turn = rulebook.after_keep(&turn, &keep),
                None => return Ok(self.ended(TurnEnd::Bust)),
            },
            Decision::Fill(entry) => return Ok(self.ended(TurnEnd::Fill(*entry))),
        }
        Ok(self.with_turn(turn))
    }

    /// Every way to play on up to the next throw or the end of the turn, in the order that breaks
    /// ties. Each decision comes with the state that it leads to.
    pub fn ways_on(&self) -> Result<Vec<Vec<(Decision, Self)>>> {
        if self.mover() != Mover::Player {
            return Ok(vec![Vec::new()]);
        }
        let mut ways = Vec::new();
        for decision in self.decisions()? {
            let next = self.apply(&decision)?;
            for mut way in next.ways_on()? {
                way.insert(0, (decision.clone(), next.clone()));
                ways.push(way);
            }
        }
        Ok(ways)
    }

    /// The turn ends like this, and the dice are cleared away.
    pub fn ended(&self, end: TurnEnd) -> Self {
        self.with_turn(TurnState { phase: Phase::Ended(end), ..self.rulebook.fresh_turn() })
    }

    /// Under `piggyback`, a bank leaves the dice and the total as they are.
    fn banked(&self) -> Self {
        let end = TurnEnd::Bank(self.turn.total);
        if self.rulebook.race().has_piggyback() {
            self.with_turn(TurnState { phase: Phase::Ended(end), ..self.turn.clone() })
        } else {
            self.ended(end)
        }
    }

    /// What a turn that has ended offers to a next player who may take offers.
    pub fn offer(&self) -> Option<TurnState> {
        let is_banked = matches!(self.turn.phase, Phase::Ended(TurnEnd::Bank(_)));
        (is_banked && self.rulebook.race().has_piggyback())
            .then(|| TurnState { phase: Phase::Offered, ..self.turn.clone() })
    }

    /// Scores a turn that has ended, and passes the dice on. The standings then say whether the
    /// game is over.
    pub fn next_turn(&self) -> Self {
        let Some(end) = self.end() else { return self.clone() };
        let mut next = Self::new(self.rulebook, self.standings.clone());
        self.rulebook.end_turn(&mut next.standings, end);
        if let Some(offer) = self.offer()
            && self.rulebook.race().may_piggyback(next.standings.of_the_mover())
        {
            next.turn = offer;
        }
        next
    }
}
