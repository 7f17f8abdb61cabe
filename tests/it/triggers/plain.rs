//! The rules of a turn, moment by moment, as plainly as they can be written. This shares no code
//! with the product. Each method gives the node of the graph at which play stands.

use std::rc::Rc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::plain_dice::{Die, Verdict, faces, kinds, splits, tally};
use super::plain_graph::{Graph, Id, Node, Offer, Outcome, Question};
use super::toy::{Act, Counters, Effect, Hold, Hot, Moment, Place, Seen, Style, Toy};

/// The whole state of a turn. Every list is sorted.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct State {
    total: i64,
    counters: Counters,
    /// The dice of the moment: the throw, the keep or the last roll.
    dice: Vec<Die>,
    /// The kinds of the dice that are about to be thrown.
    left: Vec<usize>,
    bag: Vec<usize>,
    held: Vec<Die>,
    rerolls: i64,
    /// At `keep`: the size of the throw, the keep's points, and whether it has the effect `throw`.
    thrown: usize,
    points: i64,
    must_throw: bool,
    /// At `bust`: whether it is a wipe.
    wipes: bool,
}

pub struct PlainTurn<'a> {
    toy: &'a Toy,
    in_game: bool,
    /// A throw from a total past this is a throw from this.
    cap: i64,
    pub is_capped: bool,
    pub graph: Graph,
    /// The faces that some rule looks for among the dice held.
    asked_faces: Vec<i64>,
    /// Dice in the air, by the state and the first trigger to ask when they land.
    throws: FxHashMap<(State, usize), Id>,
    in_the_air: Vec<(State, usize, Id)>,
    verdicts: FxHashMap<State, Rc<Verdict>>,
}

impl<'a> PlainTurn<'a> {
    pub fn new(toy: &'a Toy, in_game: bool, cap: i64) -> Self {
        let text = toy.toml();
        let is_asked = |face: &i64| {
            text.contains(&format!("held({face})")) || text.contains(&format!("release = {face}"))
        };
        Self {
            toy,
            in_game,
            cap,
            is_capped: false,
            graph: Graph::default(),
            asked_faces: (1..=6).filter(is_asked).collect(),
            throws: FxHashMap::default(),
            in_the_air: vec![],
            verdicts: FxHashMap::default(),
        }
    }

    /// Adds all that can follow the start of a turn, afresh or with an offer taken.
    pub fn start(&mut self, counters: Counters, offer: Option<Offer>) -> Id {
        let (total, left, held) = offer.unwrap_or_default();
        let bag = if self.toy.draw.is_some() { self.toy.hand() } else { vec![] };
        let start = self.next_throw(State { total, counters, left, bag, held, ..State::default() });
        let mut all_rolls = FxHashMap::default();
        while let Some((state, from, id)) = self.in_the_air.pop() {
            let rolls = all_rolls.entry(state.left.clone());
            let rolls = rolls.or_insert_with(|| self.toy.rolls(&state.left));
            let landed = rolls.iter().map(|(roll, chance)| {
                let state =
                    State { dice: joined(&state.dice, roll), left: vec![], ..state.clone() };
                (self.ask_triggers(Moment::Throw, from, state), *chance)
            });
            let chances = landed.collect();
            self.graph.fill(id, chances);
        }
        start
    }

    /// Throws `left` to join `dice`. The `throw` moment then goes on from the trigger `from`.
    fn throw(&mut self, state: State, from: usize) -> Id {
        self.is_capped |= state.total > self.cap;
        let held = self.remembered(&state.held);
        let state = State { total: state.total.min(self.cap), held, wipes: false, ..state };
        *self.throws.entry((state, from)).or_insert_with_key(|(state, _)| {
            let id = self.graph.reserve();
            self.in_the_air.push((state.clone(), from, id));
            id
        })
    }

    /// Forgets the faces held that no rule asks about, which only saves time. A bag still needs
    /// the dice themselves.
    fn remembered(&self, held: &[Die]) -> Vec<Die> {
        let remember = |die: &Die| {
            if self.asked_faces.contains(&die.face) {
                Some(*die)
            } else {
                self.toy.draw.map(|_| Die { face: 0, ..*die })
            }
        };
        held.iter().filter_map(remember).sorted().collect()
    }

    /// The first throw, or the one after a keep.
    fn next_throw(&mut self, state: State) -> Id {
        let mut state = State { dice: vec![], thrown: 0, points: 0, must_throw: false, ..state };
        let Some(draw) = self.toy.draw else {
            if state.left.is_empty() {
                (state.left, state.held) = (self.toy.hand(), vec![]);
            }
            return self.throw(state, 0);
        };
        if state.left.len() + state.bag.len() < draw {
            let (locked, kept): (Vec<_>, Vec<_>) = state.held.iter().partition(|die| die.stays);
            state.left = joined(&state.left, &state.bag);
            (state.bag, state.held) = (kinds(&kept), locked);
        }
        let wanted = (draw - state.left.len()).min(state.bag.len());
        let draws = (0..state.bag.len()).combinations(wanted).collect_vec();
        let drawn = draws.iter().map(|places| {
            let mut state = state.clone();
            for place in places.iter().rev() {
                state.left.push(state.bag.remove(*place));
            }
            state.left.sort_unstable();
            (self.throw(state, 0), 1.0 / draws.len() as f64)
        });
        let (chances, id) = (drawn.collect(), self.graph.reserve());
        self.graph.fill(id, chances);
        id
    }

    fn has_dice(&self, state: &State) -> bool {
        if self.toy.draw.is_some() {
            state.left.len() + state.bag.len() > 0 || state.held.iter().any(|die| !die.stays)
        } else {
            !state.left.is_empty() || self.toy.hot != Hot::Ends
        }
    }

    /// Asks the triggers of a moment, from a place in the file on.
    fn ask_triggers(&mut self, moment: Moment, from: usize, state: State) -> Id {
        let toy = self.toy;
        let triggers = toy.triggers.iter().enumerate().skip(from);
        let fitting =
            triggers.filter(|(_, trigger)| trigger.on == moment).find_map(|(place, trigger)| {
                Some((place, trigger.fit(&faces(&state.dice), state.seen(moment))?))
            });
        let Some((place, mut seen)) = fitting else { return self.after(moment, state) };
        let trigger = &toy.triggers[place];
        let has_floor = toy.style == Style::Press || !toy.has_negative_score();
        for (target, value) in &trigger.sets {
            let value = value.1(&seen);
            match *target {
                Place::Total => seen.total = if has_floor { value.max(0) } else { value },
                Place::Counter(counter) => seen.counters[counter] = toy.clamped(counter, value),
                _ => unreachable!("only `end` sets scores"),
            }
        }
        let changed = State { total: seen.total, counters: seen.counters, ..state.clone() };
        let mut options = self.act(moment, place + 1, trigger.act, changed);
        if trigger.optional {
            options.push(self.ask_triggers(moment, place + 1, state));
        }
        self.graph.choice(options)
    }

    /// Each way to do a trigger's act. `next` is the place of the trigger after it.
    fn act(&mut self, moment: Moment, next: usize, act: Act, state: State) -> Vec<Id> {
        let only = match act {
            Act::Nothing => self.ask_triggers(moment, next, state),
            Act::Win if self.in_game => self.end(Outcome::Win, &state),
            Act::Win => self.after(moment, state),
            Act::Bust if moment == Moment::Throw => self.ask_triggers(Moment::Bust, 0, state),
            Act::Bust => self.end(Outcome::Bust, &state),
            Act::Throw | Act::Bank if moment == Moment::Keep => {
                self.bank_or_throw(state, act == Act::Bank, act == Act::Throw)
            }
            Act::Throw => {
                let (dice, loose): (Vec<_>, Vec<_>) = state.dice.iter().partition(|die| die.stays);
                self.throw(State { dice, left: kinds(&loose), ..state }, 0)
            }
            Act::Bank => {
                self.forced_bank(State { left: kinds(&state.dice), dice: vec![], ..state })
            }
            Act::Add(dice) => self.throw(State { left: vec![0; dice], ..state }, next),
            Act::Reroll(most) => {
                let thrown = state.pickings(most).into_iter().map(|(picked, dice)| {
                    self.throw(State { dice, left: kinds(&picked), ..state.clone() }, next)
                });
                return thrown.collect();
            }
            Act::Change(face) => {
                let changed = state.pickings(1).into_iter().map(|(picked, rest)| {
                    let dice = joined(&rest, &[Die { face, ..picked[0] }]);
                    self.ask_triggers(moment, next, State { dice, ..state.clone() })
                });
                return changed.collect();
            }
            Act::Release(face) if state.held.iter().any(|die| die.face == face) => {
                let released = state.held.iter().positions(|die| die.face == face).map(|place| {
                    let mut state = state.clone();
                    state.left = joined(&state.left, &[state.held.remove(place).kind]);
                    self.ask_triggers(moment, next, state)
                });
                return released.collect();
            }
            Act::Release(_) => self.ask_triggers(moment, next, state),
        };
        vec![only]
    }

    /// What follows a moment that no `do` has ended.
    fn after(&mut self, moment: Moment, state: State) -> Id {
        match (moment, self.toy.style) {
            (Moment::Throw, Style::Press) => self.keep(state),
            (Moment::Throw, Style::Rerolls(times, hold)) => self.stop_or_reroll(state, times, hold),
            (Moment::Bust, _) => {
                self.end(if state.wipes { Outcome::Wipe } else { Outcome::Bust }, &state)
            }
            (Moment::Keep, _) => {
                let is_hot = state.left.is_empty() && self.toy.draw.is_none();
                let must_throw = state.must_throw || is_hot && self.toy.hot == Hot::Must;
                self.bank_or_throw(state, false, must_throw)
            }
            (Moment::Bank, _) => {
                let held = self.remembered(&state.held);
                let offer = self.toy.piggyback.then(|| (state.total, state.left.clone(), held));
                self.end(Outcome::Bank(state.total, offer), &state)
            }
            (Moment::End, _) => unreachable!("`end` is the game's"),
        }
    }

    fn verdict(&mut self, state: &State) -> Rc<Verdict> {
        // No combination reads the total or the bag.
        let key = State { total: 0, bag: vec![], ..state.clone() };
        let judge = || Rc::new(self.toy.judge(&state.dice, state.seen(Moment::Throw)));
        self.verdicts.entry(key).or_insert_with(judge).clone()
    }

    fn keep(&mut self, state: State) -> Id {
        let verdict = self.verdict(&state);
        let wipes = verdict.effect == Some(Effect::Wipe);
        if verdict.effect == Some(Effect::Win) && self.in_game {
            return self.end(Outcome::Win, &state);
        }
        if wipes || verdict.effect == Some(Effect::Bust) || verdict.keeps.is_empty() {
            return self.ask_triggers(Moment::Bust, 0, State { wipes, ..state });
        }
        let options = verdict.keeps.iter().map(|keep| {
            let (locked, left): (Vec<Die>, Vec<Die>) =
                keep.rest.iter().partition(|die| self.toy.lock == Some(die.face));
            let locked = locked.into_iter().map(|die| Die { stays: true, ..die }).collect_vec();
            let kept = State {
                total: (state.total + keep.points).max(0),
                dice: keep.kept.clone(),
                left: kinds(&left),
                bag: state.bag.clone(),
                held: joined(&state.held, &joined(&keep.kept, &locked)),
                thrown: state.dice.len(),
                points: keep.points,
                must_throw: keep.must_throw,
                ..state
            };
            self.ask_triggers(Moment::Keep, 0, kept)
        });
        let options = options.collect();
        self.graph.choice(options)
    }

    /// The player's choice once the `keep` triggers are done.
    fn bank_or_throw(&mut self, state: State, must_bank: bool, must_throw: bool) -> Id {
        let (total, bust) = (state.total, self.end(Outcome::Bust, &state));
        let onward = if must_bank || !self.has_dice(&state) {
            self.forced_bank(State { dice: vec![], ..state })
        } else if must_throw {
            self.next_throw(state)
        } else {
            let throw = self.next_throw(state.clone());
            let bank = self.ask_triggers(Moment::Bank, 0, State { dice: vec![], ..state });
            let either = self.graph.choice(vec![bank, throw]);
            self.graph.add(Node::Ask(Question::MayBank(total), either, throw))
        };
        if self.toy.exact && !self.toy.sets_total() && !self.toy.has_negative_score() {
            self.graph.add(Node::Ask(Question::PassesGoal(total), bust, onward))
        } else {
            onward
        }
    }

    fn forced_bank(&mut self, state: State) -> Id {
        let (total, bust) = (state.total, self.end(Outcome::Bust, &state));
        let bank = self.ask_triggers(Moment::Bank, 0, state);
        self.graph.add(Node::Ask(Question::MayBank(total), bank, bust))
    }

    fn stop_or_reroll(&mut self, state: State, times: i64, hold: Hold) -> Id {
        let stop = match self.verdict(&state).keeps.iter().map(|keep| keep.points).max() {
            Some(points) => {
                self.forced_bank(State { total: state.total + points, ..state.clone() })
            }
            None => self.end(Outcome::Bust, &state),
        };
        let mut options = vec![stop];
        for (picked, rest) in state.pickings(usize::MAX) {
            let holds_more = rest.iter().any(|die| !die.stays);
            if state.rerolls < times && (hold != Hold::OneMore || holds_more) {
                let dice = rest.iter().map(|die| Die { stays: hold != Hold::Free, ..*die });
                let (dice, rerolls) = (dice.sorted().collect(), state.rerolls + 1);
                let next = State { dice, left: kinds(&picked), rerolls, ..state.clone() };
                options.push(self.throw(next, 0));
            }
        }
        self.graph.choice(options)
    }

    fn end(&mut self, outcome: Outcome, state: &State) -> Id {
        self.graph.end((outcome, self.toy.carried(state.counters)))
    }
}

impl State {
    fn seen(&self, moment: Moment) -> Seen {
        Seen {
            held: tally(&faces(&self.held)),
            thrown: if moment == Moment::Keep { self.thrown } else { self.dice.len() } as i64,
            left: self.left.len() as i64,
            points: self.points,
            rerolls: self.rerolls,
            total: self.total,
            counters: self.counters,
            ..Seen::default()
        }
    }

    /// Each way to pick 1 to `most` dice that need not stay, with the other dice.
    fn pickings(&self, most: usize) -> Vec<(Vec<Die>, Vec<Die>)> {
        let may_pick =
            |dice: &[Die]| (1..=most).contains(&dice.len()) && dice.iter().all(|die| !die.stays);
        splits(&self.dice).filter(|(picked, _)| may_pick(picked)).collect()
    }
}

fn joined<T: Copy + Ord>(some: &[T], more: &[T]) -> Vec<T> {
    some.iter().chain(more).copied().sorted().collect()
}
