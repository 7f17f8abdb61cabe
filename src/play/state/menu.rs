//! Every legal way to play on from a state, up to the next throw or the end of the turn.
//!
//! The ways are listed once for all standings and, under most rules, for all totals. The standings
//! then only say which of them are allowed.

use std::sync::{Arc, Mutex, MutexGuard};

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::card::{Boxes, Entry, Fits};
use super::decision::{Action, Decision, Freedom};
use super::legal_action::LegalAction;
use super::machine::State;
use super::rulebook::Rulebook;
use super::standings::Standings;
use super::steps::{Steps, overflow};
use super::turn::{Phase, TurnEnd, TurnState};
use crate::base::{Result, limits, lock};
use crate::rules::{Moment, Rules};

/// So many ways are remembered, which take about 100 MB.
const MOST_WAYS: usize = 150_000;

/// Some decisions in a row. Its totals count from that of its [`Menu`].
pub(crate) struct Way {
    shown: LegalAction,
    last: TurnState,
    /// Its decisions, each by its place among those that there were.
    pub path: Vec<usize>,
    /// Where it banks, throws on or busts, if it does.
    pub gate: Option<Crossing>,
    /// If it has a keep: how many decisions come before that, and its place among the keeps.
    pub keep: Option<(usize, usize)>,
    /// The places of the triggers that fire along it.
    pub fired: Vec<usize>,
    pick: Option<BoxPick>,
}

/// The decision of a way at which the player picks a box.
#[derive(Clone)]
struct BoxPick {
    /// What the roll pays in each box.
    fits: Arc<Fits>,
    /// Before any trigger on `bank`.
    entry: Entry,
}

/// The decision of a way at which the player banks, throws on or busts.
#[derive(Clone, Copy)]
pub(crate) struct Crossing {
    pub freedom: Freedom,
    pub total: Steps,
    pub action: Action,
    /// How many decisions come before it.
    pub depth: usize,
}

/// The ways on from one state.
#[derive(Clone)]
pub(crate) struct Menu {
    /// With those that the standings bar. Ways with fewer triggers come first, and then they are in
    /// the order that breaks ties.
    pub ways: Arc<[Way]>,
    base: Steps,
    /// For each legal action, the place of its way.
    pub legal: Vec<usize>,
}

/// Remembers the ways of the states that it was asked about. It must always get one rulebook.
pub(crate) struct Menus {
    /// Whether no step does more than add to the total.
    only_add: bool,
    known: Mutex<KnownWays>,
}

#[derive(Default)]
struct KnownWays {
    by_turn: FxHashMap<TurnState, Arc<[Way]>>,
    count: usize,
}

impl Menus {
    pub fn new(rules: &Rules) -> Self {
        let mut in_a_turn = rules.triggers.iter().filter(|trigger| trigger.moment != Moment::End);
        let only_add = !rules.total_can_fall() && !in_a_turn.any(|trigger| trigger.touches_total);
        Self { only_add, known: Mutex::default() }
    }

    fn known(&self) -> MutexGuard<'_, KnownWays> {
        lock(&self.known)
    }

    /// For a turn that has not ended.
    pub fn of(&self, rulebook: &Rulebook, standings: &Standings, turn: &TurnState) -> Result<Menu> {
        let is_shifted = self.only_add && turn.phase != Phase::Offered && rulebook.boxes.is_none();
        let base = if is_shifted { turn.total } else { Steps::ZERO };
        let shifted =
            (base != Steps::ZERO).then(|| TurnState { total: Steps::ZERO, ..turn.clone() });
        let ways = self.ways(rulebook, shifted.as_ref().unwrap_or(turn))?;
        let aim = rulebook.banks.aim(standings.of_the_mover(), standings.leader());
        let mut legal = Vec::with_capacity(ways.len());
        for (place, way) in ways.iter().enumerate() {
            rulebook.step().points(base).checked_add(way.shown.total).ok_or_else(overflow)?;
            let is_open = |Crossing { freedom, total, action, .. }| {
                aim.actions(freedom, base + total).contains(&action)
            };
            let has_room = |(BoxPick { fits, entry }, boxes): (&BoxPick, &Boxes)| {
                boxes.allows(standings.card_of_the_mover().filled, fits, *entry)
            };
            let pick = way.pick.as_ref().zip(rulebook.boxes.as_ref());
            if way.gate.is_none_or(is_open) && pick.is_none_or(has_room) {
                legal.push(place);
            }
        }
        Ok(Menu { ways, base, legal })
    }

    fn ways(&self, rulebook: &Rulebook, turn: &TurnState) -> Result<Arc<[Way]>> {
        if let Some(ways) = self.known().by_turn.get(turn) {
            return Ok(ways.clone());
        }
        let (state, mut ways) = (State::of_a_turn(rulebook, turn.clone()), Vec::new());
        list(&state, &mut Vec::new(), (&mut Vec::new(), None), &mut ways)?;
        ways.sort_by_key(|way| way.shown.triggers.len());
        // Triggers can lead to one state in many ways, of which the one with fewest is listed.
        let mut seen = rustc_hash::FxHashSet::default();
        ways.retain(|way| {
            seen.insert((
                way.last.clone(),
                way.gate.map(|gate| (gate.freedom, gate.total, gate.action)),
                way.pick
                    .as_ref()
                    .zip(rulebook.boxes.as_ref())
                    .map(|(pick, boxes)| (pick.entry, boxes.own_boxes(&pick.fits))),
            )) || way.shown.triggers.is_empty()
        });
        let (ways, mut known) = (Arc::<[Way]>::from(ways), self.known());
        if known.count > MOST_WAYS {
            *known = KnownWays::default();
        }
        known.count += ways.len();
        known.by_turn.insert(turn.clone(), ways.clone());
        Ok(ways)
    }
}

/// Adds each way that goes on from the steps taken so far, whose places are `path`. `fits` are those
/// of the roll that they have let stand on a card.
fn list<'a>(
    first: &State<'a>,
    taken: &mut Vec<(Decision, State<'a>)>,
    (path, mut fits): (&mut Vec<usize>, Option<Arc<Fits>>),
    ways: &mut Vec<Way>,
) -> Result<()> {
    let state = taken.last().map_or(first, |(_, state)| state).clone();
    let decisions = match state.turn.phase {
        Phase::Draw | Phase::Throw | Phase::Ended(_) => {
            ways.push(Way::new(first, taken, path, fits));
            return limits::OPTIONS.check(ways.len());
        }
        Phase::Stopped => {
            let fits = fits.insert(state.rulebook.fits(&state.turn)?.into());
            let entries = state.rulebook.boxes.iter().flat_map(|boxes| boxes.all_entries(fits));
            entries.map(Decision::Fill).collect()
        }
        Phase::Kept(freedom) => {
            let past_the_goal = state.rulebook.race().is_exact().then_some(&Action::Bust);
            let all = [true, false].into_iter().flat_map(|is_enough| freedom.actions(is_enough));
            all.chain(past_the_goal).copied().sorted().dedup().map(Decision::Then).collect()
        }
        _ => state.decisions()?,
    };
    for (place, decision) in decisions.into_iter().enumerate() {
        let next = state.apply(&decision)?;
        taken.push((decision, next));
        path.push(place);
        list(first, taken, (path, fits.clone()), ways)?;
        taken.pop();
        path.pop();
    }
    Ok(())
}

impl Way {
    fn new(
        first: &State,
        taken: &[(Decision, State)],
        path: &[usize],
        fits: Option<Arc<Fits>>,
    ) -> Self {
        let states = || [first].into_iter().chain(taken.iter().map(|(_, state)| state));
        let mut steps = states().zip(taken).enumerate();
        let gate = steps.find_map(|(depth, (before, step))| match (before.turn.phase, step) {
            (Phase::Kept(freedom), (Decision::Then(action), _)) => {
                Some(Crossing { freedom, total: before.turn.total, action: *action, depth })
            }
            _ => None,
        });
        let keep = taken.iter().position(|(decision, _)| matches!(decision, Decision::Keep(_)));
        let mut last = taken.last().map_or(first, |(_, last)| last).turn.clone();
        let entry = taken.iter().find_map(|(decision, _)| match decision {
            Decision::Fill(entry) => Some(*entry),
            _ => None,
        });
        last.sort_dice(&first.rulebook.hands);
        Self {
            shown: LegalAction::of(first, taken),
            last,
            path: path.into(),
            gate,
            keep: keep.map(|depth| (depth, path[depth])),
            fired: taken.iter().flat_map(|(_, state)| &state.fired).copied().collect(),
            pick: fits.zip(entry).map(|(fits, entry)| BoxPick { fits, entry }),
        }
    }

    /// It has no box, and its total counts from that of its menu.
    pub fn shown(&self) -> &LegalAction {
        &self.shown
    }

    /// On a card, what its last roll pays in each box.
    pub fn fits(&self) -> Option<&Fits> {
        self.pick.as_ref().map(|pick| &*pick.fits)
    }
}

impl Menu {
    pub fn way(&self, action: usize) -> &Way {
        &self.ways[self.legal[action]]
    }

    /// The total at which a way comes to its gate.
    pub fn total_at(&self, relative: Steps) -> Steps {
        self.base + relative
    }

    /// Where a way leads, whether or not it is allowed.
    pub fn after_way(&self, way: &Way) -> TurnState {
        let mut last = way.last.clone();
        match &mut last.phase {
            Phase::Ended(TurnEnd::Bank(total)) => *total = *total + self.base,
            Phase::Ended(_) => {}
            _ => last.total = last.total + self.base,
        }
        last
    }

    /// The turn after a legal action. Dice are then about to be thrown, or it has ended.
    pub fn after(&self, action: usize) -> TurnState {
        self.after_way(self.way(action))
    }

    /// A legal action, for the standings that this was made for.
    pub fn shown(&self, index: usize, rulebook: &Rulebook, standings: &Standings) -> LegalAction {
        let (way, step, rules) = (self.way(index), rulebook.step(), rulebook.rules);
        let total = way.shown.total + step.points(self.base);
        let mut shown = LegalAction { index, total, ..way.shown.clone() };
        if let (TurnEnd::Fill(entry), Some(boxes)) = (way.last.end(), &rulebook.boxes) {
            shown.of_box = Some(rules.combo_name(entry.of_box).into());
            shown.points = entry.points;
            shown.total = boxes.write(standings.card_of_the_mover(), entry).1;
        }
        let ceiling = rulebook.race().ceiling(standings.of_the_mover().score);
        if step.steps(total) > ceiling && way.last.has_ended() {
            let end = rulebook.banks.judge(standings, self.after(index).end());
            if end.is_bust() && shown.action != Action::Score {
                let none = shown.hand.take().filter(|_| !rules.hand.is_of_one_kind());
                shown.hand = none.map(|_| String::new());
                shown.hand_names = shown.hand.clone();
                (shown.action, shown.overshoots, shown.left) = (Action::Bust, true, 0);
            }
        }
        shown
    }

    pub fn all_shown(&self, rulebook: &Rulebook, standings: &Standings) -> Vec<LegalAction> {
        (0..self.legal.len()).map(|index| self.shown(index, rulebook, standings)).collect()
    }
}
