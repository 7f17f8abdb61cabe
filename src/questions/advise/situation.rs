//! Where a player stands, checked against the rules and made into a state of the game.

use itertools::Itertools;

use super::AdviseOptions;
use super::counters::{first_trigger, read_counters};
use crate::base::{Context, Error, Result, message, option};
use crate::dice::Roll;
use crate::play::graph::Graph;
use crate::play::state::{Phase, State, StepSize, Steps, TableDie, TurnEnd};
use crate::rules::{Effect, Rules, parse_with_kinds};

pub(super) struct Situation<'a> {
    pub rules: &'a Rules,
    pub options: &'a AdviseOptions,
    /// In the order typed. With re-rolls it is the whole hand, and any dice typed apart as held follow.
    pub roll: Roll,
    /// The dice in hand, in that order. Those that are not thrown yet have no face.
    pub dice: Vec<TableDie>,
    pub held: Roll,
    /// The places from 1 of the dice of the roll and of those held, if they are given.
    pub places: Vec<usize>,
    pub held_places: Vec<usize>,
}

impl<'a> Situation<'a> {
    pub fn new(rules: &'a Rules, dice: &str, options: &'a AdviseOptions) -> Result<Self> {
        let (roll, places) = parse_with_kinds(dice, rules, &[])?;
        if !places.is_empty() && !options.places.is_empty() {
            return Err(Error::input(message![
                "the dice have their kinds, so leave out ",
                option("places")
            ]));
        }
        let places = [places, options.places.clone()].concat();
        let held = parse_with_kinds(options.held.as_deref().unwrap_or_default(), rules, &places);
        let (held, held_places) = held.map_err(|error| error.in_option("held"))?;
        let held_places =
            held.faces().iter().zip(held_places).sorted().map(|(_, place)| place).collect();
        let mut situation = Self {
            rules,
            options,
            roll,
            dice: Vec::new(),
            held: held.sorted(),
            places,
            held_places,
        };
        situation.check_players()?;
        situation.check_offer()?;
        situation.check_left()?;
        situation.check_target()?;
        situation.check_rerolls()?;
        situation.check_card()?;
        situation.dice = situation.dice_in_hand()?;
        situation.check_held()?;
        situation.check_seat()?;
        situation.check_busts()?;
        situation.check_total()?;
        Ok(situation)
    }

    /// The state of the game, and the effect that has just ended the turn, if one has.
    pub fn state<'g>(
        &self,
        graph: &'g Graph,
        context: &Context,
    ) -> Result<(State<'g>, Option<Effect>)> {
        let rulebook = &graph.rulebook;
        let mut standings = self.standings(graph)?;
        let counters = read_counters(self.rules, self.options, &mut standings)?;
        let mut state = State::new(rulebook, standings);
        let turn = &mut state.turn;
        (turn.counters, turn.trigger) = (counters, first_trigger(self.rules, self.options)?);
        (turn.dice, turn.rerolls) = (self.dice.clone(), self.options.rerolls);
        self.check_rerolls_of(turn)?;
        turn.total = in_steps("total", self.options.total, rulebook.step())?;
        rulebook.mark_held(turn, &self.held_dice(rulebook)?);
        self.check_reach(graph, &state)?;
        graph.check(&state, context)?;
        if self.options.offer.is_some() {
            state.turn.phase = Phase::Offered;
        } else if self.options.left.is_some() {
            rulebook.stand_before_a_throw(&mut state.turn);
        } else {
            let landed = state.land(state.turn.dice.clone())?;
            let effect = match landed.end() {
                Some(TurnEnd::Win) => Some(Effect::Win),
                Some(_) => state.busting_effect()?,
                None => None,
            };
            return Ok((landed, effect));
        }
        Ok((state, None))
    }

    pub fn has_opened(&self) -> bool {
        self.options.scores.as_ref().is_none_or(|scores| scores[0] > 0)
    }
}

pub(super) fn in_steps(name: &'static str, points: i64, step: StepSize) -> Result<Steps> {
    let (steps, size) = (step.steps(points), step.points(Steps::ONE));
    let problem =
        || format!(" has {points}, but under these rules every total is a multiple of {size}");
    (points % size == 0)
        .then_some(steps)
        .ok_or_else(|| Error::input(message![option(name), problem()]))
}
