//! Where a player stands, checked against the rules and made into a state of the game.

use itertools::Itertools;

use super::AdviseOptions;
use super::card::read_card;
use super::counters::{first_trigger, read_counters};
use super::kinds::parse_with_kinds;
use crate::base::words::{counted, grouped};
use crate::base::{Context, Error, Result, limits, message, option};
use crate::dice::{Face, Roll};
use crate::play::graph::{Graph, Shape};
use crate::play::state::{
    Hands, Phase, Rulebook, Seat, Stage, Standing, Standings, State, StepSize, Steps, TableDie,
    TurnEnd, overflow,
};
use crate::play::turn::check_target;
use crate::rules::{Deed, Effect, Holding, RerollRules, Rules};

/// Past this, a float no longer holds every total.
const HIGHEST_TOTAL: i64 = 1_000_000_000_000_000;

pub(super) struct Situation<'a> {
    pub rules: &'a Rules,
    pub options: &'a AdviseOptions,
    /// In the order typed. With re-rolls it is the whole hand, and any dice typed apart as held follow.
    pub roll: Roll,
    /// The dice in hand, in that order. Those that are not thrown yet have no face.
    pub dice: Vec<TableDie>,
    pub held: Roll,
    /// The places from 1 of the dice of the roll and of those held, if they are given.
    places: Vec<usize>,
    held_places: Vec<usize>,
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
        seats: usize,
        context: &Context,
    ) -> Result<(State<'g>, Option<Effect>)> {
        let rulebook = &graph.rulebook;
        let mut standings = self.standings(graph, seats)?;
        let counters = read_counters(self.rules, self.options, &mut standings)?;
        let mut state = State::new(rulebook, standings);
        let turn = &mut state.turn;
        (turn.counters, turn.trigger) = (counters, first_trigger(self.rules, self.options)?);
        (turn.dice, turn.rerolls) = (self.dice.clone(), self.options.rerolls);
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

    /// The die of a place from 1. Those past the last are the ones that a trigger has added.
    fn die(&self, hands: &Hands, number: usize, face: Option<Face>) -> Result<TableDie> {
        let (size, place) = (self.rules.hand.all().len(), number.wrapping_sub(1));
        let die = match hands.kinds.iter().position(|kind| kind.places.contains(&place)) {
            Some(kind) => TableDie { kind, stays: false, face, place },
            None if number > size && self.rules.adds_dice() => {
                TableDie { face, ..TableDie::more_of(hands.fair) }
            }
            None => {
                let problem = format!(" has the place {number}, but places are 1 to {size}");
                return Err(Error::input(message![option("places"), problem]));
            }
        };
        let can_be_turned = |face: &Face| {
            self.rules.triggers.iter().any(|trigger| {
                [Deed::Change(*face), Deed::ChangeBy(())].map(Some).contains(&trigger.deed)
            })
        };
        match face
            .filter(|face| hands.kinds[die.kind].die.weight(*face) == 0 && !can_be_turned(face))
        {
            Some(face) => {
                let (name, face) = (hands.name(&die), self.rules.hand.faces.label(face));
                Err(Error::input(format!("die {number} ({name}) cannot show {face}")))
            }
            None => Ok(die),
        }
    }

    fn held_dice(&self, rulebook: &Rulebook) -> Result<Vec<TableDie>> {
        let faces = self.held.faces().iter().copied().map(Some);
        if !self.held_places.is_empty() {
            return self
                .held_places
                .iter()
                .zip(faces)
                .map(|(place, face)| self.die(&rulebook.hands, *place, face))
                .collect();
        }
        if rulebook.tells_held_kinds_apart() && !self.held.is_empty() {
            let kind = self.rules.hand.all()[0].name.replace(' ', "-");
            let example = format!(" needs the kind of each, as in {kind}:{}", self.held.names()[0]);
            return Err(Error::input(message!["the dice differ, so ", option("held"), example]));
        }
        Ok(faces.map(|face| TableDie { face, ..TableDie::more_of(0) }).collect())
    }

    fn dice_in_hand(&self) -> Result<Vec<TableDie>> {
        let hands = Hands::new(self.rules);
        let lying = if self.holds_before_a_throw() { &self.held } else { &self.roll };
        let faces = lying.faces().iter().copied().map(Some).chain(std::iter::repeat(None));
        self.places()?
            .into_iter()
            .zip(faces)
            .map(|(place, face)| self.die(&hands, place, face))
            .collect()
    }

    /// Whether the dice `left` are about to be thrown again, beside any that are held.
    fn holds_before_a_throw(&self) -> bool {
        self.options.left.is_some() && self.rules.reroll.is_some()
    }

    /// The place in the rule file of each die of the roll, from 1.
    fn places(&self) -> Result<Vec<usize>> {
        let unthrown = self.options.offer.or(self.options.left);
        let lying = if self.holds_before_a_throw() { self.held.len() } else { self.roll.len() };
        let (thrown, size) = (unthrown.unwrap_or(0) + lying, self.rules.dice());
        let has_a_bag = !self.rules.hand.bag.is_empty();
        let fewest = if self.rules.turn.is_some() {
            usize::from(!has_a_bag || unthrown.is_none())
        } else {
            size
        };
        if !(fewest..=self.most_dice()).contains(&thrown) {
            let (from, size) = (if fewest < size { "1 to " } else { "" }, counted(size, "die"));
            return Err(Error::input(format!("a throw has {from}{size}, not {thrown}")));
        }
        match Some(&self.places).filter(|places| !places.is_empty()) {
            Some(places) if places.len() == thrown && places.iter().all_unique() => {
                Ok(places.clone())
            }
            Some(_) => {
                let problem =
                    format!(" needs a different place for each of the {}", counted(thrown, "die"));
                Err(Error::input(message![option("places"), problem]))
            }
            None if self.rules.hand.is_of_one_kind()
                || unthrown == Some(if has_a_bag { 0 } else { size }) =>
            {
                Ok((1..=thrown).collect())
            }
            None => {
                let dice = (1..).zip(self.rules.hand.all());
                let dice = dice.map(|(place, die)| format!("{place} is {}", die.name)).join(", ");
                let kind = self.rules.hand.all()[0].name.replace(' ', "-");
                let other_way = self
                    .roll
                    .names()
                    .first()
                    .map(|face| format!("; or type each with its kind, as in {kind}:{face}"));
                let need = " must give the place in the rule file of each die typed";
                Err(Error::input(message!["the dice differ, so ", option("places"), need])
                    .help(dice + &other_way.unwrap_or_default()))
            }
        }
    }

    fn most_dice(&self) -> usize {
        if self.rules.adds_dice() { limits::DICE.most as usize } else { self.rules.dice() }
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

    fn check_left(&self) -> Result<()> {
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
    fn check_reach(&self, graph: &Graph, state: &State) -> Result<()> {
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
    fn check_rerolls(&mut self) -> Result<()> {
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
            _ if self.rules.turn.is_none() && !self.rules.total_can_fall() => {
                message!["these rules have no `[turn]`, so there is no ", total, " before a roll"]
            }
            total @ 1..=HIGHEST_TOTAL => {
                return total.checked_add(self.rules.most_points).map(drop).ok_or_else(overflow);
            }
            _ => message![total, format!(" must be from 0 to {}", grouped(HIGHEST_TOTAL))],
        }))
    }

    fn standings(&self, graph: &Graph, seats: usize) -> Result<Standings> {
        let (mut standings, race) = (graph.rulebook.start(seats), graph.rulebook.race());
        standings.players[0].busts = self.options.busts[0];
        if let Shape::Layered(card) = &graph.shape {
            let (card, points) = read_card(self.rules, self.options, card)?;
            (standings.cards[0], standings.players[0].score) = (card, Steps(points));
        }
        let Some(scores) = self.options.scores else { return Ok(standings) };
        let standing = |player: usize| {
            let (points, lowest) = (scores[player], race.step.points(race.floor));
            let score = in_steps("scores", points, race.step)?;
            if score < race.floor {
                let problem = format!(" has {points}, but no score falls below {lowest}");
                return Err(Error::input(message![option("scores"), problem]));
            }
            Ok(Standing { score, busts: self.options.busts[player] })
        };
        let (mine, theirs) = (standing(0)?, standing(1)?);
        let is_second = self.options.seat.map_or(theirs.score >= race.goal, |seat| seat == 2);
        let mut standings =
            Standings::of_two(if is_second { Seat::SECOND } else { Seat::FIRST }, mine, theirs);
        standings.stage = race.stage_after(Stage::Open, (standings.mover.next(2), 2), theirs.score);
        if mine.score >= race.goal || standings.is_over() {
            return Err(Error::input(message![
                "with those ",
                option("scores"),
                " the game is over"
            ]));
        }
        Ok(standings)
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
