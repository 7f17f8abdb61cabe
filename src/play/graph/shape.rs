//! Explores a turn or a game, and finds its shape.

use std::sync::Arc;

use itertools::Itertools;

use super::card::CardGraph;
use super::dead_ends::rule_out_dead_ends;
use super::general::TurnGraphs;
use super::holds::ScoredTurn;
use super::keeps::{Choices, Endings, KeepGraph, KeepTable};
use super::one_throw::OneThrow;
use crate::base::{Context, Result};
use crate::play::state::{BankRules, RaceRules, Rulebook, State, Steps, TurnRulebook, cannot_end};
use crate::rules::Rules;

/// One player's part of a turn or a game.
pub(crate) struct Graph<'a> {
    /// It counts in the step that was found, and bars the banks that lead nowhere.
    pub rulebook: Rulebook<'a>,
    pub shape: Shape,
}

/// What a solver may rely on.
pub(crate) enum Shape {
    /// Every choice raises the total, and what a throw offers does not depend on it.
    Rising(Arc<KeepGraph>),
    /// A throw adds dice to a set and a choice takes some away, until one roll is scored.
    Lattice(Arc<ScoredTurn>),
    /// Each turn ends by filling a box.
    Layered(Arc<CardGraph>),
    /// A turn is one throw, and nobody chooses.
    NoChoice(Arc<OneThrow>),
    /// Nothing. Totals and scores are then counted in single points.
    General(Arc<TurnGraphs>),
}

/// A turn that is explored as far as it can be without knowing its step.
enum Draft {
    Keeps(Arc<KeepTable>),
    Whole(Shape),
}

impl<'a> Graph<'a> {
    /// A turn that is part of no game.
    pub fn of_a_turn(rules: &'a Rules, context: &Context) -> Result<Self> {
        let mut rulebook = Rulebook::of_a_turn(rules, context)?;
        if !rules.has_regular_turn() {
            return Ok(Self { rulebook, shape: Shape::General(Arc::default()) });
        }
        let shape = match Draft::new(&rulebook, context)? {
            Draft::Keeps(table) => {
                let turn = KeepGraph::for_points(rules, table, context)?;
                rulebook.banks = BankRules::of_a_turn(rules, turn.step)?;
                Shape::Rising(Arc::new(turn))
            }
            Draft::Whole(shape) => shape,
        };
        Ok(Self { rulebook, shape })
    }

    /// A game of so many seats, all with the same dice.
    pub fn of_a_game(rules: &'a Rules, seats: usize, context: &Context) -> Result<Self> {
        if rules.card.is_none() {
            return Ok(Self::of_a_race(&[rules], seats, context)?.swap_remove(0));
        }
        let shape = Shape::Layered(Arc::new(CardGraph::new(rules, context)?));
        Ok(Self { rulebook: Rulebook::of_a_card(rules, context)?, shape })
    }

    /// A race of so many seats, as each of some players with other dice plays it.
    pub fn of_a_race(players: &[&'a Rules], seats: usize, context: &Context) -> Result<Vec<Self>> {
        players[0].game_rules()?;
        if !players[0].has_regular_game() {
            return players.iter().map(|rules| Self::of_any_race(rules, context)).collect();
        }
        let mut drafts = Vec::new();
        for rules in players {
            let rulebook = Rulebook::of_a_turn(rules, context)?;
            let draft = Draft::new(&rulebook, context)?;
            let gains = draft.gains(rules, context)?;
            drafts.push((rulebook, draft, gains));
        }
        let gains = drafts.iter().flat_map(|(.., gains)| gains).copied().collect_vec();
        let race = RaceRules::new(players[0], &gains)?;
        let finish = |(mut rulebook, draft, gains): (Rulebook<'a>, Draft, Vec<i64>)| {
            let rules = rulebook.rules;
            let shape = draft.finish(rules, &race, context)?;
            rulebook.banks = BankRules::of_a_race(rules, race, context)?;
            let endings = |highest| match &shape {
                Shape::Rising(turn) => turn.in_a_game().endings(highest, context),
                _ => {
                    let forced = gains.iter().map(|points| race.step.steps(*points)).collect();
                    Ok(Endings { forced, ..Endings::default() })
                }
            };
            rule_out_dead_ends(&mut rulebook, seats, endings, context)?;
            Ok(Self { rulebook, shape })
        };
        drafts.into_iter().map(finish).collect()
    }

    fn of_any_race(rules: &'a Rules, context: &Context) -> Result<Self> {
        let mut rulebook = Rulebook::of_a_turn(rules, context)?;
        // For all that is known yet, a score can move by one point either way.
        rulebook.banks = BankRules::of_a_race(rules, RaceRules::new(rules, &[1, -1])?, context)?;
        let shape = Shape::General(Arc::new(TurnGraphs::stopping_at_a_win(&rulebook)));
        Ok(Self { rulebook, shape })
    }

    /// The graph for players who may throw on by mistake when a bank would win, if that is another.
    pub fn with_every_throw(&self) -> Option<Self> {
        let wider =
            || Self { rulebook: self.rulebook.clone(), shape: Shape::General(Arc::default()) };
        matches!(self.shape, Shape::General(_)).then(wider)
    }

    /// The steps by which a bank moves a score, as far as the first turn shows them.
    pub fn grain(&self, context: &Context) -> Result<Steps> {
        let Shape::General(graphs) = &self.shape else { return Ok(Steps::ONE) };
        let start = State::new(&self.rulebook, self.rulebook.start(1)).turn;
        Ok(graphs.of_a_start(&self.rulebook, &start, context)?.grain())
    }

    /// Refuses a state with dice held that no turn comes to.
    pub fn check(&self, state: &State, context: &Context) -> Result<()> {
        match &self.shape {
            Shape::Rising(turn) => turn.table.offer_of(state, context).map(drop),
            _ => Ok(()),
        }
    }

    /// Whether the turn that a state is in can end with so many points or more. A turn of one throw
    /// or of no special shape is not explored for that, and may be said to when it cannot.
    pub fn can_score(&self, state: &State, points: i64) -> bool {
        match &self.shape {
            // The total may be more than a turn can make, if it was taken over from another player.
            Shape::Rising(turn) => {
                turn.can_bank(state.turn.total.short_of(turn.step.steps(points)))
            }
            Shape::Lattice(turn) => turn.scores.iter().any(|score| score.unwrap_or(0) >= points),
            Shape::Layered(card) => {
                let filled = state.standings.card_of_the_mover().filled;
                card.entries
                    .iter()
                    .any(|entry| entry.points >= points && card.boxes.takes(filled, *entry))
            }
            Shape::NoChoice(_) => points <= self.rulebook.rules.most_points.max(0),
            Shape::General(_) => true,
        }
    }
}

impl KeepGraph {
    /// The turn of some rules, if it is a rising one.
    pub fn of(rules: &Rules, context: &Context) -> Result<Option<Arc<Self>>> {
        let Graph { shape: Shape::Rising(turn), .. } = Graph::of_a_turn(rules, context)? else {
            return Ok(None);
        };
        Ok(Some(turn))
    }
}

impl Draft {
    fn new(rulebook: &Rulebook, context: &Context) -> Result<Self> {
        Ok(match &rulebook.turn {
            TurnRulebook::Keeps(keeps) => {
                Self::Keeps(Arc::new(KeepTable::new(rulebook, keeps.clone(), context)?))
            }
            TurnRulebook::Holds(_) => {
                Self::Whole(Shape::Lattice(Arc::new(ScoredTurn::new(rulebook.rules, context)?)))
            }
            TurnRulebook::OneThrow => Self::Whole(Shape::NoChoice(Arc::default())),
        })
    }

    /// Points of which every total is made.
    fn gains(&self, rules: &Rules, context: &Context) -> Result<Vec<i64>> {
        let scores = match self {
            Self::Keeps(table) => return Ok(vec![table.divisor]),
            Self::Whole(Shape::Lattice(turn)) => {
                turn.scores.iter().map(|score| score.unwrap_or(0)).collect_vec()
            }
            Self::Whole(Shape::NoChoice(throw)) => {
                throw.odds(rules, context)?.scores.iter().map(|(score, _)| *score).collect()
            }
            Self::Whole(_) => Vec::new(),
        };
        if scores.iter().all(|score| *score <= 0) {
            return Err(cannot_end("no throw scores above 0"));
        }
        Ok(scores)
    }

    fn finish(self, rules: &Rules, race: &RaceRules, context: &Context) -> Result<Shape> {
        let table = match self {
            Self::Keeps(table) => table,
            Self::Whole(shape) => return Ok(shape),
        };
        let can_hurt = race.can_punish_points() || rules.bank_if.is_some();
        let listed = if can_hurt { Choices::All } else { Choices::Richest };
        let turn = Arc::new(KeepGraph::new((rules, table), race.step, listed, context)?);
        turn.in_a_game().check_can_open()?;
        Ok(Shape::Rising(turn))
    }
}
