//! The worth of every hold and of every way to stop, in a turn of re-rolls or on a card.

use itertools::Itertools;

use super::Advice;
use super::card::read_card;
use super::rank::Weighed;
use super::situation::Situation;
use crate::context::Context;
use crate::dice::Roll;
use crate::error::{Error, Result};
use crate::play::card::{CardStates, CardTurn, SolvedCard, unsolved_card};
use crate::play::game::RerollRace;
use crate::play::model::{Action, Card, CardModel, Entry, RerollModel, Seat, Set, ShownDie, ties};
use crate::play::reroll::{ScoredTurn, TurnPass};
use crate::rules::Holding;
use crate::words::tallied;

/// The dice as typed, each with its place in the rule file from 0, and the set that they are.
struct TypedHand {
    dice: Vec<(usize, ShownDie)>,
    hand: Set,
}

impl Situation<'_> {
    /// For the points of the turn or, in a race, for the win.
    pub fn with_rerolls(&self, race: Option<&RerollRace>, context: &Context) -> Result<Weighed> {
        let own_turn;
        let (turn, race) = match race {
            Some(race) => {
                (&race.racers[Seat::FIRST].turn, Some((race, self.state(race.states.game)?)))
            }
            None => {
                own_turn = ScoredTurn::new(self.rules, context)?;
                (&own_turn, None)
            }
        };
        self.check_reach(|target| turn.scores.iter().any(|score| score.unwrap_or(0) >= target))?;
        let worth = |score: Option<i64>| match race {
            Some((race, state)) => race.chance_after(state, score).clamp(0.0, 1.0),
            None => self.worth_of(score.unwrap_or(0)),
        };
        let (mut pass, typed) = (TurnPass::new(&turn.model), self.typed_hand(&turn.model)?);
        turn.solve(&mut pass, |_, score| worth(score));
        let score = turn.score(self.rerolls(), turn.model.roll(typed.hand));
        let is_lost = race.is_some_and(|(race, state)| {
            score.is_some() && race.racers[state.mover].end(state.mine, score).is_bust()
        });
        let action = if is_lost { Action::Bust } else { Action::Score };
        let roll = self.rules.arrange(self.roll);
        let stop = self.advice(roll, score.unwrap_or(0), action, worth(score));
        Ok(self.rank_holds(&typed, (&pass, 0), vec![stop], 0.0))
    }

    /// For the final score, or for a target.
    pub fn on_a_card(&self, context: &Context) -> Result<Weighed> {
        if self.options.target.is_some() {
            return self.for_a_target_in_a_box(context);
        }
        let states = CardStates::new(self.rules, context)?;
        let (written, typed) =
            (read_card(self, &states.model)?, self.typed_hand(&states.model.turn)?);
        let solved = SolvedCard::solve(states, context)?;
        let (model, (first, lane)) = (solved.model(), solved.play().lane_of(written.card.sum));
        let mut turn = CardTurn::new(model, solved.play(), TurnPass::new(&model.turn));
        turn.solve(written.card.filled, first);
        let (so_far, roll) = (written.points as f64, model.turn.roll(typed.hand));
        let entries = turn.options(lane, self.rerolls(), roll);
        let stops =
            entries.map(|(entry, worth)| self.writing(model, written.card, entry, so_far + worth));
        Ok(self.rank_holds(&typed, (&turn.pass, lane), stops.collect(), so_far))
    }

    /// The target is met by the points that are written into an open box.
    fn for_a_target_in_a_box(&self, context: &Context) -> Result<Weighed> {
        let model = &unsolved_card(self.rules, context)?;
        let (card, typed) = (read_card(self, model)?.card, self.typed_hand(&model.turn)?);
        let mut open = model
            .entries
            .iter()
            .filter(|entry| model.open_boxes(card.filled).contains(&entry.of_box));
        self.check_reach(|target| open.any(|entry| entry.points >= target))?;
        let entries = |scoring, roll| {
            model.entries_for(card.filled, scoring, roll).map(|place| model.entries[place as usize])
        };
        let mut pass = TurnPass::new(&model.turn);
        for (scoring, stops) in pass.stops.iter_mut().enumerate() {
            for (roll, stop) in stops.iter_mut().enumerate() {
                let most = entries(scoring, roll).map(|entry| entry.points).max();
                stop.0[0] = most.map_or(0.0, |points| self.worth_of(points));
            }
        }
        pass.solve();
        let stops = entries(model.turn.scoring(self.rerolls()), model.turn.roll(typed.hand));
        let stops =
            stops.map(|entry| self.writing(model, card, entry, self.worth_of(entry.points)));
        Ok(self.rank_holds(&typed, (&pass, 0), stops.collect(), 0.0))
    }

    fn writing(&self, model: &CardModel, card: Card, entry: Entry, value: f64) -> Advice {
        Advice {
            of_box: Some(self.rules.combo_name(entry.of_box).into()),
            total: model.write(card, entry).points,
            ..self.advice(self.rules.arrange(self.roll), entry.points, Action::Score, value)
        }
    }

    fn typed_hand(&self, model: &RerollModel) -> Result<TypedHand> {
        let mut unplaced =
            if model.rules.hold == Holding::Free { Vec::new() } else { self.held.faces().to_vec() };
        let mut dice = Vec::new();
        // Dice that were typed apart as held stand last.
        for (place, &face) in self.places()?.into_iter().zip(self.roll.faces()).rev() {
            let kind = model.sets.kinds.iter().position(|kind| kind.places.contains(&(place - 1)));
            let held = unplaced.iter().position(|it| *it == face).map(|it| unplaced.remove(it));
            dice.push((
                place - 1,
                ShownDie { kind: kind.unwrap_or(0), face, stays: held.is_some() },
            ));
        }
        let hand = model.sets.of(dice.iter().map(|(_, die)| *die));
        let hand =
            hand.ok_or_else(|| Error::input(format!("the dice cannot show {}", self.roll)))?;
        Ok(TypedHand { dice, hand })
    }

    /// The option that the rule for ties takes comes first. `so_far` is added to each hold's worth.
    fn rank_holds(
        &self,
        typed: &TypedHand,
        (pass, lane): (&TurnPass, usize),
        stops: Vec<Advice>,
        so_far: f64,
    ) -> Weighed {
        let holds = pass.model.holds_within(typed.hand).filter_map(|set| {
            let value = so_far + pass.worth_of_holding(lane, self.rerolls(), set)?;
            Some((Some(set), self.hold(typed, &pass.model, set, value)))
        });
        let options = stops.into_iter().map(|stop| (None, stop)).chain(holds).collect();
        let mut options = ties::ranked(options, |(_, it)| it.value);
        let taken = pass.hold(lane, self.rerolls(), typed.hand);
        if let Some(taken) = options.iter().position(|(set, _)| *set == taken) {
            options[..=taken].rotate_right(1);
        }
        Weighed::of(options.into_iter().map(|(_, advice)| advice).collect(), 0.0)
    }

    fn hold(&self, typed: &TypedHand, model: &RerollModel, set: Set, value: f64) -> Advice {
        let mut thrown = typed.dice.clone();
        for held in model.sets.dice(set) {
            thrown.iter().rposition(|(_, die)| *die == held).map(|it| thrown.remove(it));
        }
        let places = thrown.iter().map(|(place, _)| *place).sorted().collect_vec();
        let names = places.iter().map(|place| self.rules.hand.dice[*place].name.as_str());
        let keep = Roll::of(self.rules.hand.faces, model.sets.dice(set).map(|die| die.face));
        let are_told_apart = model.sets.kinds.len() > 1;
        Advice {
            left: places.len(),
            hand: are_told_apart.then(|| places.iter().map(|place| place + 1).join(",")),
            hand_names: are_told_apart.then(|| tallied(names)),
            ..self.advice(self.rules.arrange(keep), 0, Action::Reroll, value)
        }
    }
}
