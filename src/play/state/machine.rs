//! A game in progress, one step at a time.

use itertools::Itertools;

use super::banks::Aim;
use super::card::Entry;
use super::decision::{Action, Decision, Freedom, Keep};
use super::hands::TableDie;
use super::rulebook::{Rulebook, TurnRulebook};
use super::standings::Standings;
use super::steps::{Steps, overflow};
use super::turn::{LastKeep, Phase, TurnEnd, TurnState};
use crate::base::{Result, limits};
use crate::dice::Roll;
use crate::rules::{Effect, Moment};

/// A game of any kind, for any number of seats.
#[derive(Clone)]
pub(crate) struct State<'a> {
    pub rulebook: &'a Rulebook<'a>,
    pub standings: Standings,
    pub turn: TurnState,
    /// The triggers that have fired since the last decision or throw, by their places.
    pub fired: Vec<usize>,
}

/// Who takes the next step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mover {
    /// One of the [`State::decisions`] is applied.
    Player,
    /// One of the [`State::outcomes`] lands.
    Chance,
    /// The turn has ended, and [`Rulebook::finish_turn`] follows.
    Nobody(TurnEnd),
}

impl<'a> State<'a> {
    /// The start of a turn.
    pub fn new(rulebook: &'a Rulebook<'a>, standings: Standings) -> Self {
        let turn = rulebook.fresh_turn(standings.counters_of_the_mover());
        Self { rulebook, standings, turn, fired: Vec::new() }
    }

    /// A point of a turn, with nobody's standings. Those bear on no step, but only on which
    /// decisions there are after a keep and on a card.
    pub fn of_a_turn(rulebook: &'a Rulebook<'a>, turn: TurnState) -> Self {
        Self { rulebook, standings: Standings::NONE, turn, fired: Vec::new() }
    }

    /// The same standings, at another point of a turn.
    pub fn with_turn(&self, turn: TurnState) -> Self {
        Self { rulebook: self.rulebook, standings: self.standings.clone(), turn, fired: Vec::new() }
    }

    pub fn mover(&self) -> Mover {
        match self.turn.phase {
            Phase::Draw | Phase::Throw => Mover::Chance,
            Phase::Ended(end) => Mover::Nobody(self.rulebook.banks.judge(&self.standings, end)),
            _ => Mover::Player,
        }
    }

    /// How the turn has ended, if it has.
    pub fn end(&self) -> Option<TurnEnd> {
        if let Mover::Nobody(end) = self.mover() { Some(end) } else { None }
    }

    /// Which totals the mover may bank.
    pub fn aim(&self) -> Aim<'a> {
        self.rulebook.banks.aim(self.standings.of_the_mover(), self.standings.leader())
    }

    /// Each way in which the dice can lie after the draw or the throw, with its chance.
    pub fn outcomes(&self) -> Vec<(Vec<TableDie>, f64)> {
        if self.turn.phase == Phase::Draw {
            return self.turn.draws(&self.rulebook.hands, self.rulebook.rules.dice());
        }
        let mut outcomes = vec![(self.turn.dice.clone(), 1.0)];
        for (number, kind) in self.rulebook.hands.kinds.iter().enumerate() {
            let is_thrown = |die: &TableDie| die.kind == number && die.face.is_none();
            let thrown = self.turn.dice.iter().positions(is_thrown).collect_vec();
            if thrown.is_empty() {
                continue;
            }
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
        self.just_landed(dice).settled()
    }

    /// The same, where all the dice in hand have been given their faces.
    pub fn with_dice_landed(mut self) -> Result<Self> {
        (self.turn.phase, self.turn.last_keep) = (Phase::Moment(Moment::Throw), None);
        self.settled()
    }

    /// As [`Self::land`], before the rules have taken any step.
    pub fn just_landed(&self, dice: Vec<TableDie>) -> Self {
        let is_whole = dice.iter().all(|die| die.face.is_some());
        let phase = if is_whole { Phase::Moment(Moment::Throw) } else { Phase::Throw };
        self.with_turn(TurnState {
            phase,
            dice,
            aside: self.turn.aside.clone(),
            last_keep: None,
            ..self.turn
        })
    }

    /// The effect by which the dice on the table make a bust, if they have one.
    pub fn busting_effect(&self) -> Result<Option<Effect>> {
        let listing = self.rulebook.listing(&self.turn)?;
        Ok(listing.and_then(|listing| listing.effect).filter(|effect| effect.busts()))
    }

    /// All that the mover may do. Of those that are worth the same, the first is taken.
    pub fn decisions(&self) -> Result<Vec<Decision>> {
        Ok(match self.turn.phase {
            Phase::Offered => vec![Decision::StartAfresh, Decision::TakeOffer],
            Phase::Asked => vec![Decision::Decline, Decision::Use],
            Phase::Picking => self.picks()?,
            Phase::Landed => self.keeps_or_holds()?,
            Phase::Kept(freedom) => {
                let actions = self.aim().actions(freedom, self.turn.total);
                actions.iter().copied().map(Decision::Then).collect()
            }
            Phase::Stopped => {
                let entries = self.rulebook.entries(&self.standings, &self.turn)?;
                entries.into_iter().map(Decision::Fill).collect()
            }
            _ => Vec::new(),
        })
    }

    fn keeps_or_holds(&self) -> Result<Vec<Decision>> {
        Ok(match &self.rulebook.turn {
            TurnRulebook::Keeps(_) => {
                let listing = self.rulebook.listing(&self.turn)?;
                listing
                    .iter()
                    .flat_map(|listing| &listing.keeps)
                    .copied()
                    .map(Decision::Keep)
                    .collect()
            }
            TurnRulebook::Holds(rerolls) => {
                let pick_ups = rerolls.pick_ups(&self.turn, &self.rulebook.rules.lock).into_iter();
                [Decision::Stop].into_iter().chain(pick_ups.map(Decision::Reroll)).collect()
            }
            TurnRulebook::OneThrow => {
                Vec::from_iter(self.rulebook.last_roll(&self.turn)?.map(Decision::Keep))
            }
        })
    }

    /// Takes one of the [`Self::decisions`].
    pub fn apply(&self, decision: &Decision) -> Result<Self> {
        self.just_after(decision)?.settled()
    }

    /// The same, before the rules have taken any step.
    pub fn just_after(&self, decision: &Decision) -> Result<Self> {
        let (rulebook, mut next) = (self.rulebook, self.with_turn(self.turn.clone()));
        let turn = &mut next.turn;
        match decision {
            Decision::StartAfresh => turn.phase = Phase::Afresh,
            Decision::TakeOffer => turn.phase = Phase::Throw,
            Decision::Decline => next.pass_over(),
            Decision::Use => turn.phase = Phase::Firing,
            Decision::Pick(picked) => next.pick(picked)?,
            Decision::Keep(keep) if rulebook.rules.turn.is_some() => next.keep(*keep)?,
            Decision::Keep(keep) => next.score(*keep)?,
            Decision::Then(Action::Throw) => rulebook.throw_on(turn),
            Decision::Then(Action::Bank) => next.bank(),
            Decision::Then(_) => next.finish(TurnEnd::Bust),
            Decision::Reroll(picked_up) => {
                for (index, die) in turn.dice.iter_mut().enumerate() {
                    if picked_up.contains(&index) {
                        die.face = None;
                    } else {
                        die.stays = rulebook.must_stay(die);
                    }
                }
                (turn.phase, turn.rerolls) = (Phase::Throw, turn.rerolls + 1);
            }
            Decision::Stop if rulebook.boxes.is_some() => turn.phase = Phase::Stopped,
            Decision::Stop => match rulebook.last_roll(turn)? {
                Some(keep) => next.score(keep)?,
                None => next.begin(Moment::Bust),
            },
            Decision::Fill(entry) => next.fill(*entry)?,
        }
        Ok(next)
    }

    fn add_to_the_total(&mut self, points: i64) -> Result<()> {
        let total = self.turn.total.0.checked_add(self.rulebook.step().steps(points).0);
        self.turn.total = Steps(total.ok_or_else(overflow)?);
        Ok(())
    }

    /// The dice of a keep leave the hand, and so do any that are locked.
    fn keep(&mut self, keep: Keep) -> Result<()> {
        let (Rulebook { rules, remembering, hands, .. }, turn) = (self.rulebook, &mut self.turn);
        let thrown = std::mem::take(&mut turn.dice);
        keep.leaving(&thrown, &rules.lock)
            .for_each(|die| remembering.set_aside(&mut turn.aside, die));
        turn.dice =
            keep.left(&thrown, &rules.lock).map(|die| TableDie { face: None, ..die }).collect();
        turn.sort_dice(hands);
        if keep.calls_for_a_throw || rules.triggers_on(Moment::Keep).next().is_some() {
            let is_read = rules.triggers_on(Moment::Keep).any(|trigger| trigger.reads_dice);
            turn.last_keep = Some(Box::new(LastKeep {
                dice: if is_read { keep.roll(&thrown, rules.hand.faces) } else { Roll::EMPTY },
                points: keep.points,
                thrown: thrown.len(),
                calls_for_a_throw: keep.calls_for_a_throw,
            }));
        }
        self.begin(Moment::Keep);
        if keep.points < 0 {
            self.turn.phase = Phase::Losing;
        }
        self.add_to_the_total(keep.points)
    }

    /// A last roll pays its optimal score.
    fn score(&mut self, keep: Keep) -> Result<()> {
        if !self.rulebook.rules.triggers_on(Moment::Bank).any(|trigger| trigger.reads_dice) {
            self.turn.dice.clear();
        }
        self.turn.phase = Phase::Kept(Freedom::MustStop);
        self.add_to_the_total(keep.points)
    }

    /// The points of an entry join the total, which its box gets after the moment `bank`.
    fn fill(&mut self, entry: Entry) -> Result<()> {
        self.turn.into_box = Some((entry.of_box as u8, entry.is_repeat));
        if self.turn.dice.is_empty() {
            self.finish(TurnEnd::Bust);
            return Ok(());
        }
        self.begin(Moment::Bank);
        self.add_to_the_total(entry.points)
    }

    fn bank(&mut self) {
        let (rules, turn) = (self.rulebook.rules, &mut self.turn);
        // Banks that nothing tells apart are then equal.
        if rules.triggers_on(Moment::Bank).next().is_none() && !self.rulebook.race().has_piggyback()
        {
            *turn =
                TurnState { total: turn.total, ..TurnState::cleared(turn.phase, turn.counters) };
        }
        self.begin(Moment::Bank);
    }

    /// The dice are cleared away, but for those that a bank leaves under `piggyback`.
    pub(super) fn finish(&mut self, end: TurnEnd) {
        let end = self.turn.into_box.map_or(end, |(of_box, is_repeat)| {
            let points = if let TurnEnd::Bank(total) = end { total.0 } else { 0 };
            TurnEnd::Fill(Entry { of_box: of_box.into(), points, is_repeat })
        });
        let counters = self.turn.counters.carried_over(&self.rulebook.rules.counters);
        let last =
            std::mem::replace(&mut self.turn, TurnState::cleared(Phase::Ended(end), counters));
        if matches!(end, TurnEnd::Bank(_)) && self.rulebook.race().has_piggyback() {
            (self.turn.dice, self.turn.aside) = (last.dice, last.aside);
        }
    }

    /// The same turn, if it were to end like this.
    pub fn ended(&self, end: TurnEnd) -> Self {
        let mut ended = self.clone();
        ended.finish(end);
        ended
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
            limits::OPTIONS.check(ways.len())?;
        }
        Ok(ways)
    }
}
