//! The throws of a match: what can land, seeded dice, and dice as they are typed.

use itertools::Itertools;
use serde::Serialize;

use super::arena::Arena;
use crate::base::words::{counted, listed};
use crate::base::{Error, Result, limits};
use crate::dice::{Face, Roll, parse_roll};
use crate::play::policy::Random;
use crate::play::state::{Phase, State, TableDie, TurnState};
use crate::rules::parse_with_kinds;

/// A die that has just landed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct ThrownFace {
    pub kind: usize,
    pub face: Face,
}

/// One way in which a throw can land.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Outcome {
    /// The dice that were thrown, as a match takes them.
    pub roll: String,
    /// Its chance.
    pub chance: f64,
}

impl Arena {
    /// Each set of dice that may be thrown next, with its chance. Only a bag has several.
    fn draws(&self, turn: &TurnState) -> Vec<(TurnState, f64)> {
        if turn.phase != Phase::Draw {
            return vec![(turn.clone(), 1.0)];
        }
        let draws = State::of_a_turn(self.rulebook(), turn.clone()).outcomes().into_iter();
        draws
            .map(|(dice, chance)| (TurnState { phase: Phase::Throw, dice, ..turn.clone() }, chance))
            .collect()
    }

    pub fn count_outcomes(&self, turn: &TurnState) -> usize {
        let counts = self.draws(turn).into_iter();
        counts
            .map(|(turn, _)| turn.count_outcomes(&self.rulebook().hands))
            .fold(0, usize::saturating_add)
    }

    pub fn outcomes(&self, turn: &TurnState) -> Result<Vec<(Vec<ThrownFace>, f64)>> {
        limits::OUTCOMES.check(self.count_outcomes(turn))?;
        let mut all = Vec::new();
        for (mut turn, drawn) in self.draws(turn) {
            turn.dice.retain(|die| die.face.is_none());
            let thrown = |die: &TableDie| Some(ThrownFace { kind: die.kind, face: die.face? });
            let outcomes = State::of_a_turn(self.rulebook(), turn).outcomes().into_iter();
            all.extend(outcomes.map(|(dice, chance)| {
                (dice.iter().filter_map(thrown).sorted().collect(), drawn * chance)
            }));
        }
        Ok(all)
    }

    pub fn throw(&self, turn: &TurnState, random: &mut Random) -> Vec<ThrownFace> {
        if turn.phase == Phase::Draw {
            let draws = self.draws(turn);
            let place = random.pick(draws.iter().map(|(_, chance)| *chance), 1.0);
            return self.throw(&draws[place].0, random);
        }
        let land = |die: &TableDie| {
            let of_kind = &self.rulebook().hands.kinds[die.kind].die;
            let weights = of_kind.weights().iter().map(|(_, weight)| *weight as f64);
            let side = random.pick(weights, of_kind.total() as f64);
            ThrownFace { kind: die.kind, face: of_kind.weights()[side].0 }
        };
        let mut thrown = turn.unthrown().map(land).collect_vec();
        thrown.sort_unstable();
        thrown
    }

    /// Whether the faces of the next throw would leave open which kind of die shows which.
    pub fn needs_kinds(&self, turn: &TurnState) -> bool {
        match turn.phase {
            _ if self.rules().is_ordered() => false,
            Phase::Draw => !self.rulebook().hands.are_alike(),
            _ => !turn.unthrown().map(|die| die.kind).all_equal(),
        }
    }

    /// What is typed before the face of the die at some place: its name or, if dice of another kind have
    /// that too, its place from 1.
    pub fn die_label(&self, place: usize) -> String {
        let all = self.rules().hand.all();
        let (die, mut others) = (&all[place], all.iter());
        let is_clear = !die.name.contains([':', ','])
            && others.all(|other| other.name != die.name || other.weights() == die.weights());
        if is_clear { die.name.replace(' ', "-") } else { (place + 1).to_string() }
    }

    /// The same for any die of a kind.
    pub fn kind_label(&self, kind: usize) -> String {
        let first = self.rulebook().hands.kinds[kind].places.first();
        first.map_or_else(|| "added".into(), |place| self.die_label(*place))
    }

    /// A throw as [`Self::read_throw`] takes it.
    pub fn spell_throw(&self, turn: &TurnState, thrown: &[ThrownFace]) -> String {
        let (faces, needs_kinds) = (self.rules().hand.faces, self.needs_kinds(turn));
        let spell = |die: &ThrownFace| match faces.label(die.face) {
            face if needs_kinds => format!("{}:{face}", self.kind_label(die.kind)),
            face => face.to_string(),
        };
        thrown.iter().map(spell).join(" ")
    }

    /// Reads the dice that were thrown. With some left lying, it may also be all the dice on the table.
    pub fn read_throw(&self, turn: &TurnState, text: &str) -> Result<Vec<ThrownFace>> {
        let (rules, draws) = (self.rules(), self.draws(turn));
        let wanted = draws[0].0.unthrown().map(|die| die.kind).collect_vec();
        let typed: Vec<(Option<usize>, Face)> = if text.contains(':') {
            let words = text.split([' ', ',']).filter(|word| !word.is_empty());
            words.map(|word| self.read_die(word)).try_collect()?
        } else {
            parse_roll(text, rules.hand.faces)?.faces().iter().map(|face| (None, *face)).collect()
        };
        let typed = self.without_those_lying(typed, turn)?;
        if typed.len() != wanted.len() {
            let dice = counted(wanted.len(), "die");
            return Err(Error::input(format!("this throw is of {dice}, not {}", typed.len())));
        }
        if let Some((_, face)) =
            typed.iter().find(|(kind, _)| kind.is_none() && self.needs_kinds(turn))
        {
            let example =
                format!("{}:{}", self.kind_label(wanted[0]), rules.hand.faces.label(*face));
            return Err(Error::input(format!(
                "the dice differ, so give each its kind, as in {example}"
            )));
        }
        let with_kind = |((kind, face), own): ((Option<usize>, Face), &usize)| ThrownFace {
            kind: kind.unwrap_or(*own),
            face,
        };
        let thrown = typed.into_iter().zip(&wanted).map(with_kind).sorted().collect_vec();
        let kinds = |turn: &TurnState| turn.unthrown().map(|die| die.kind).sorted().collect_vec();
        if !draws.iter().any(|(turn, _)| thrown.iter().map(|die| die.kind).eq(kinds(turn))) {
            let known = listed(kinds(turn).into_iter().map(|kind| self.kind_label(kind)));
            return Err(Error::input(match turn.phase {
                Phase::Draw if known.is_empty() => "the bag does not hold those dice".into(),
                Phase::Draw => {
                    format!("the dice must be {known} from the table, and the rest from the bag")
                }
                _ => format!("the dice to throw are {known}"),
            }));
        }
        let kinds = &self.rulebook().hands.kinds;
        match thrown.iter().find(|die| kinds[die.kind].die.weight(die.face) == 0) {
            Some(die) => {
                let (name, face) = (&kinds[die.kind].die.name, rules.hand.faces.label(die.face));
                Err(Error::input(format!("the die \"{name}\" cannot show {face}")))
            }
            None => Ok(thrown),
        }
    }

    fn read_die(&self, word: &str) -> Result<(Option<usize>, Face)> {
        let (rules, kinds) = (self.rules(), &self.rulebook().hands.kinds);
        let labelled = word.rsplit_once(':').and_then(|(label, face)| {
            Some(((0..kinds.len()).find(|kind| self.kind_label(*kind) == label)?, face))
        });
        let (roll, kind) = match labelled {
            Some((kind, face)) => (parse_roll(face, rules.hand.faces)?, Some(kind)),
            None => {
                let (roll, places) = parse_with_kinds(word, rules, &[])?;
                let of_place = |place: &usize| {
                    kinds.iter().position(|kind| kind.places.contains(&(place - 1)))
                };
                (roll, places.first().and_then(of_place))
            }
        };
        let face = roll.faces().iter().exactly_one();
        face.map(|face| (kind, *face)).map_err(|_| Error::input(format!("`{word}` is not one die")))
    }

    fn without_those_lying(
        &self,
        mut typed: Vec<(Option<usize>, Face)>,
        turn: &TurnState,
    ) -> Result<Vec<(Option<usize>, Face)>> {
        if typed.len() != turn.dice.len() {
            return Ok(typed);
        }
        let faces = self.rules().hand.faces;
        let lying = turn.dice.iter().enumerate().filter(|(_, die)| die.face.is_some());
        for (index, die) in lying.rev() {
            let is_it = |(place, (kind, face)): (usize, &(Option<usize>, Face))| {
                die.face == Some(*face)
                    && kind.is_none_or(|kind| kind == die.kind)
                    && (place == index || !self.rules().is_ordered())
            };
            let Some(place) = typed.iter().enumerate().position(is_it) else {
                let held: Roll = turn.roll(faces);
                return Err(Error::input(format!("those dice lack {held}, which was held")));
            };
            typed.remove(place);
        }
        Ok(typed)
    }
}
