//! How a turn ends for a player who follows a policy.

use std::collections::VecDeque;
use std::ops::Range;

use itertools::Itertools;

use super::policy::Policy;
use crate::context::Context;
use crate::error::Result;
use crate::play::model::{
    Action, Aim, ByPosition, Choice, Ends, Offer, Position, Steps, TurnModel, ties,
};

/// A chance too small to move any figure that is reported.
pub(crate) const NEGLIGIBLE: f64 = 1e-22;

/// How turns end that start with the whole hand.
#[derive(Clone, Default)]
pub(crate) struct Outcomes {
    pub ends: Ends<f64>,
    /// Totals in ascending order, each with the chance that it is banked.
    pub banked: Vec<(Steps, f64)>,
}

impl Outcomes {
    /// The chance of a bust, wipes included.
    pub fn bust(&self) -> f64 {
        self.ends.bust + self.ends.wipe
    }

    /// The mean of something that a banked total gives, with any other end giving 0.
    pub fn mean(&self, value: impl Fn(Steps) -> f64) -> f64 {
        self.banked.iter().fold(0.0, |sum, (total, chance)| sum + chance * value(*total))
    }

    fn record(&mut self, turn: &TurnModel, event: Event) {
        let (Self { ends, banked }, Event::Arrives { at, action, chance }) = (self, event) else {
            return;
        };
        match (action, banked.last_mut()) {
            (Action::Bank, Some((total, sum))) if *total == at.total => *sum += chance,
            (Action::Bank, _) => banked.push((at.total, chance)),
            (Action::Throw, _) => {
                let throw = turn.throws[at.position].ends();
                ends.bust += chance * throw.bust;
                ends.wipe += chance * throw.wipe;
                ends.win += chance * throw.win;
            }
            _ => ends.bust += chance,
        }
    }
}

/// What happens in a turn, in ascending order of total.
enum Event {
    /// A keep leads here with this chance, and the player does that.
    Arrives { at: Offer, action: Action, chance: f64 },
    /// A throw from there has this chance to be of a class in which the player takes that choice.
    Takes { choice: Choice, chance: f64 },
}

/// Every total and position that a turn can pass through, from its start or from some offers.
pub(crate) struct Course {
    width: usize,
    /// In ascending order of total.
    stops: Vec<Stop>,
    /// Whether the player takes each offer, from the total `first_offer` on.
    takes: Vec<bool>,
    first_offer: Steps,
}

/// A turn that has been followed up to some total.
#[derive(Clone)]
struct Frontier {
    total: Steps,
    /// The chances at that total and at those above it, by position.
    ahead: VecDeque<Option<ByPosition<f64>>>,
}

struct Stop {
    at: Offer,
    action: Action,
    ends: Ends<f64>,
    /// The cells of a table of totals by positions to which a throw leads, each with its chance.
    onward: Vec<(u32, f64)>,
}

impl Policy {
    pub fn outcomes(&self, turn: &TurnModel, aim: &Aim, context: &Context) -> Result<Outcomes> {
        let mut outcomes = Outcomes::default();
        let mut frontier = Frontier::new(turn, Steps::ZERO);
        self.follow(
            (turn, *aim),
            (&mut frontier, Steps::MAX),
            |_| false,
            context,
            |event| {
                outcomes.record(turn, event);
            },
        )?;
        Ok(outcomes)
    }

    /// The chance to win a last turn, for each total that may be needed, from 0 up to `most`.
    ///
    /// While that total is out of one throw's reach, all these turns go alike. So they are followed
    /// together up to there, and only their ends apart.
    pub fn last_turns(
        &self,
        turn: &TurnModel,
        (least, most): (Steps, Steps),
        context: &Context,
    ) -> Result<Vec<f64>> {
        let (mut shared, mut so_far) = (Frontier::new(turn, Steps::ZERO), Outcomes::default());
        let reach = turn.most_gain();
        let chance = |needed: Steps| {
            let follow = |frontier: &mut _, until, outcomes: &mut Outcomes| {
                let record = |event| outcomes.record(turn, event);
                self.follow(
                    (turn, Aim::last(least, needed)),
                    (frontier, until),
                    |_| false,
                    context,
                    record,
                )
            };
            follow(&mut shared, needed - reach, &mut so_far)?;
            let mut outcomes = Outcomes { ends: so_far.ends, banked: Vec::new() };
            follow(&mut shared.clone(), Steps::MAX, &mut outcomes)?;
            Ok(outcomes.ends.win + outcomes.mean(|it| f64::from(it >= needed)))
        };
        Steps::ZERO.until(most + Steps::ONE).map(chance).collect()
    }

    /// `offers` are the totals that the turn may be offered. `for_points` is the turn by which the
    /// player judges them.
    pub fn course(
        &self,
        [turn, for_points]: [&TurnModel; 2],
        aim: &Aim,
        offers: Range<Steps>,
        context: &Context,
    ) -> Result<Course> {
        let (width, first_offer) = (turn.positions.count(), offers.start);
        let all = first_offer.until(offers.end).cartesian_product(turn.positions.all());
        let takes = |(total, position)| self.takes(for_points, aim, Offer { total, position });
        let mut course =
            Course { width, stops: Vec::new(), takes: all.map(takes).collect(), first_offer };
        let mut stops: Vec<Stop> = Vec::new();
        let record = |event| match (event, stops.last_mut()) {
            (Event::Arrives { at, action, .. }, _) => {
                let ends = turn.throws[at.position].ends();
                stops.push(Stop { at, action, ends, onward: Vec::new() });
            }
            (Event::Takes { choice, chance }, Some(Stop { at, onward, .. })) => {
                let cell = ((at.total + choice.gain).row() * width + choice.next.index()) as u32;
                match onward.iter_mut().find(|(other, _)| *other == cell) {
                    Some((_, sum)) => *sum += chance,
                    None => onward.push((cell, chance)),
                }
            }
            (Event::Takes { .. }, None) => {}
        };
        let all = (&mut Frontier::new(turn, offers.end), Steps::MAX);
        self.follow((turn, *aim), all, |offer| course.takes(offer), context, record)?;
        course.stops = stops;
        Ok(course)
    }

    /// Follows the chance of every total and position forward, up to just below the total `until`.
    /// It also throws from the offers that are taken.
    fn follow(
        &self,
        (turn, aim): (&TurnModel, Aim),
        (frontier, until): (&mut Frontier, Steps),
        is_taken: impl Fn(Offer) -> bool,
        context: &Context,
        mut tell: impl FnMut(Event),
    ) -> Result<()> {
        let ahead = &mut frontier.ahead;
        for total in frontier.total.until(until) {
            let Some(row) = ahead.pop_front() else { break };
            context.check()?;
            for (position, &chance) in
                row.iter().flat_map(|row| turn.positions.all().zip(row.iter()))
            {
                let at = Offer { total, position };
                let offered = f64::from(is_taken(at));
                if chance + offered <= NEGLIGIBLE {
                    continue;
                }
                let action = match total {
                    Steps::ZERO => Action::Throw,
                    _ => aim
                        .act(turn.freedoms[position], total, || self.banks(&aim, total, position)),
                };
                let thrown = offered + if action == Action::Throw { chance } else { 0.0 };
                tell(Event::Arrives { at, action, chance });
                for class in if thrown > 0.0 { &turn.throws[position].classes[..] } else { &[] } {
                    let priority = |it: Choice| self.priority(turn, &aim, total + it.gain, it.next);
                    let Some(choice) = ties::best(&class.choices, priority) else { continue };
                    if ahead.len() < choice.gain.row() {
                        ahead.resize(choice.gain.row(), None);
                    }
                    let row = &mut ahead[choice.gain.row() - 1];
                    row.get_or_insert_with(|| turn.positions.map(|_| 0.0))[choice.next] +=
                        thrown * class.chance;
                    tell(Event::Takes { choice, chance: class.chance });
                }
            }
            frontier.total = total + Steps::ONE;
        }
        Ok(())
    }
}

impl Frontier {
    /// The start of a turn. It visits every total below `end`, even one that no throw leads to.
    fn new(turn: &TurnModel, end: Steps) -> Self {
        let start = turn.positions.map(|position| f64::from(position == Position::WHOLE));
        let others = Steps::ONE.until(end).map(|_| turn.positions.map(|_| 0.0));
        Self { total: Steps::ZERO, ahead: [start].into_iter().chain(others).map(Some).collect() }
    }
}

impl Course {
    fn takes(&self, Offer { total, position }: Offer) -> bool {
        let cell = (total - self.first_offer).row().checked_mul(self.width);
        cell.and_then(|cell| self.takes.get(cell + position.index())) == Some(&true)
    }

    /// The figure of a turn that starts afresh, and of one with each offer of these totals.
    pub fn figures(
        &self,
        ends: Ends<f64>,
        bank: impl Fn(Offer) -> f64,
        offers: Range<Steps>,
    ) -> (f64, Vec<f64>) {
        let cell = |at: Offer| at.total.row() * self.width + at.position.index();
        let cells = self.stops.last().map_or(0, |last| cell(last.at) + 1);
        let (mut kept, mut thrown) = (vec![0.0; cells], vec![0.0; cells]);
        for Stop { at, action, ends: chances, onward } in self.stops.iter().rev() {
            let worth =
                |(next, chance): &(u32, f64)| chance * kept.get(*next as usize).unwrap_or(&0.0);
            thrown[cell(*at)] = chances.weighted(ends) + onward.iter().map(worth).sum::<f64>();
            kept[cell(*at)] = match action {
                Action::Bank => bank(*at),
                Action::Throw => thrown[cell(*at)],
                _ => ends.bust,
            };
        }
        let offers = offers.start.until(offers.end).cartesian_product(0..self.width);
        let offers = offers.map(|(total, it)| Offer { total, position: Position::of_index(it) });
        (thrown[0], offers.map(|it| thrown[if self.takes(it) { cell(it) } else { 0 }]).collect())
    }
}
