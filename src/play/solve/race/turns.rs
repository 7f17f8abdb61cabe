//! Turns that are played for the win, from many states at once.

use fearless_simd::dispatch;
use itertools::Itertools;

use super::fixed_point::Played;
use super::payoff::Payoff;
use super::press_game::PressGame;
use super::states::{TurnStart, TurnStarts};
use super::thresholds::Thresholds;
use crate::base::{Context, Result, limits};
use crate::play::graph::{ByPosition, Ends, Offer, Position};
use crate::play::solve::keeps::{
    Figures, HOPELESS, LANES, MaxTree, OVERSHOT, Stakes, WIDE, backward_induction, has_moved, lane,
    lanes, set_lane, with_table,
};
use crate::play::solve::vector::{BARRED, LEVEL};
use crate::play::state::{Seat, Steps, ties};

/// The figures of some turns, one in each lane.
pub(super) struct Tables<'a, const C: usize> {
    /// Before the first throw.
    pub first: Figures<C, WIDE>,
    /// After a keep, by total and position.
    pub kept: &'a [Figures<C, WIDE>],
    /// On throwing from there. It is filled in only under `piggyback`, as far as offers go.
    pub thrown: &'a [Figures<C, WIDE>],
}

/// Which figures of a turn must be exact.
#[derive(Clone, Copy)]
pub(super) enum Needed<'a> {
    /// Those before the first throw, on which a total that is hardly ever reached has no bearing.
    /// The turn is one of a solve, which may carry thresholds over.
    Start(Option<&'a Thresholds>),
    EveryTotal,
}

impl PressGame {
    /// For a solve of these states, unless a bank has more to it than the score that it makes.
    pub fn thresholds(&self, states: TurnStarts) -> Option<Thresholds> {
        let are_conditional = self.players.iter().any(|player| player.banks.are_conditional());
        let positions = self.players.iter().map(|player| player.turn.positions.count()).max()?;
        (!are_conditional && !states.game.has_piggyback())
            .then(|| Thresholds::new(states, positions))
    }

    /// The first total, of `lowest` or more, from which the mover banks for sure, or from which more
    /// points change nothing.
    fn top(&self, (state, win): (TurnStart, &Payoff), lowest: Steps, needed: Needed) -> Steps {
        let (aim, trees) = (self.aim(state), &self.trees[state.mover]);
        let to_goal =
            if self.states.game.is_exact() { aim.ceiling + Steps::ONE } else { aim.enough };
        let lowest = lowest.max(to_goal).max(self.states.offered(state).end);
        let Some(last_turn) = self.last_turn(state) else { return lowest };
        let Ends { bust, wipe, .. } = win.ends();
        let at_stake = 1.0 - bust.max(wipe);
        let caught = |total| 1.0 - win.bank(Offer { total, position: Position::WHOLE });
        let is_remote = |&total: &Steps| self.is_remote((state, win), total, needed, HOPELESS);
        if trees.stationary.is_some() {
            // The lead is then out of reach, and an offer is as tempting as it will ever be.
            let lead = (state.theirs.score - state.mine.score).max(Steps::ZERO);
            let lowest = lowest.max(self.opponent(state).turn.least(false));
            let highest = lowest.max(last_turn.horizon() + lead);
            return lowest.until(highest).find(is_remote).unwrap_or(highest);
        }
        // Throwing on risks more than it can gain.
        let is_safe = |total: &Steps| caught(*total) <= (trees.least_risk * at_stake).max(HOPELESS);
        lowest.until(Steps::MAX).find(|total| is_safe(total) || is_remote(total)).unwrap_or(lowest)
    }

    /// Whether more points than a total that reaches the goal can add at most a share of what is at
    /// stake. They gain at most the chance of being caught that a lead can take away, and only in
    /// turns that bank so much.
    #[inline]
    fn is_remote(
        &self,
        (state, win): (TurnStart, &Payoff),
        total: Steps,
        needed: Needed,
        share: f64,
    ) -> bool {
        let turns = self.players[state.mover].last_turn.as_ref().zip(self.last_turn(state));
        let is_start = matches!(needed, Needed::Start(_)) && !self.states.game.has_piggyback();
        turns.filter(|_| is_start).is_some_and(|(own, reply)| {
            let caught = 1.0 - win.bank(Offer { total, position: Position::WHOLE });
            let Ends { bust, wipe, .. } = win.ends();
            own.chance(total) * (caught - reply.chance(Steps::MAX))
                <= share * (1.0 - bust.max(wipe))
        })
    }

    /// The total from which it hardly matters which keep is made, as the player can always bank.
    /// The table's `top` puts the rows just below it out of order, which would bar pruned trees
    /// for as far down as the richest keep reaches.
    fn moot_from<'a>(
        &self,
        wins: impl Iterator<Item = (TurnStart, &'a Payoff<'a>)> + Clone,
        top: Steps,
        needed: Needed,
    ) -> Steps {
        let is_moot = |total: &Steps| {
            wins.clone().all(|(state, win)| {
                let aim = self.aim(state);
                self.trees[state.mover].stationary.is_none()
                    && *total >= aim.enough.max(aim.least)
                    && self.is_remote((state, win), *total, needed, 10.0 * HOPELESS)
            })
        };
        Steps::ONE.until(top).rev().take_while(is_moot).last().unwrap_or(top)
    }

    /// Plays a turn from each of up to [`LANES`] states, whose movers have the same dice. They
    /// choose by the first payoff.
    pub(super) fn play_turns<'a, const C: usize, T>(
        &self,
        (states, payoffs): (&[TurnStart], &[[Payoff<'a>; C]]),
        needed: Needed,
        context: &Context,
        read: impl FnOnce(Tables<C>) -> T,
    ) -> Result<T> {
        context.check()?;
        let (game, seat) = (&self.states.game, mover(states));
        let (trees, width) = (&self.trees[seat], self.players[seat].turn.positions.count());
        let wins = states.iter().copied().zip(payoffs.iter().map(|payoffs| &payoffs[0]));
        let top = wins.clone().fold(Steps::ONE, |top, win| self.top(win, top, needed));
        let (ends, moot_from) = (ends(payoffs), self.moot_from(wins, top, needed));
        let known = if let Needed::Start(known) = needed { known } else { None };
        let thresholds = self.carried_over(known, states, &ends);
        let cells = trees.full.cells(top);
        let offers = states.iter().map(|state| self.states.offered(*state).end).max();
        let offers = offers.filter(|_| game.has_piggyback()).map_or(0, |end| end.row() * width);
        // Past the top, only a lead before a final round can still change what a bank is worth.
        let grows = game.has_final_round() && trees.stationary.is_none();
        let (totals, across) =
            (if grows { cells / width } else { top.row() + 1 }, self.states.offer_positions.max(1));
        with_table(cells + offers + totals * across, |table| {
            dispatch!(*LEVEL, _ => {
                let (table, rest) = table.split_at_mut(cells);
                let (thrown, banks) = rest.split_at_mut(offers);
                self.fill_banks(banks, across, states, payoffs);
                let mut stakes = Stakes {
                    totals: Steps::ZERO..top,
                    ends,
                    bank: |total: Steps, at: Position| {
                        banks[total.row() * across + at.index().min(across - 1)]
                    },
                    depends_on_position: game.has_piggyback(),
                    can_overshoot: game.is_exact(),
                    thresholds,
                    moot_from,
                };
                let beyond = top.row() * width;
                match &trees.stationary {
                    _ if game.is_exact() => table[beyond..].fill(stakes.ends.bust),
                    Some(tree) => settle(tree, table, width, &mut stakes, context)?,
                    None if grows => {
                        let rows = table[beyond..].chunks_mut(width).zip(&banks[top.row()..]);
                        rows.for_each(|(row, bank)| row.fill(*bank));
                    }
                    None => table[beyond..].fill(banks[top.row() * across]),
                }
                let first = backward_induction(&trees.full, table, thrown, &stakes, context);
                context.check()?;
                if let Some(known) = known {
                    self.note_thresholds(known, states, &stakes, table);
                }
                Ok(read(Tables { first, kept: table, thrown }))
            })
        })
    }

    /// The totals from which all these movers are sure to bank, as far as earlier turns show them.
    fn carried_over<const C: usize>(
        &self,
        known: Option<&Thresholds>,
        states: &[TurnStart],
        ends: &Ends<Figures<C, WIDE>>,
    ) -> ByPosition<Steps> {
        let positions = &self.players[mover(states)].turn.positions;
        let least = states.iter().map(|state| self.aim(*state).least).max();
        let Some((known, least)) = known.zip(least) else { return positions.map(|_| Steps::MAX) };
        let mut thresholds = positions.map(|_| least);
        for (index, state) in states.iter().enumerate() {
            known.raise(&mut thresholds, *state, ends.map(|figures| lane(&figures[0], index)));
        }
        thresholds
    }

    /// Keeps the totals from which each mover banks in a solved `table`.
    #[inline(always)]
    fn note_thresholds<const C: usize>(
        &self,
        known: &Thresholds,
        states: &[TurnStart],
        stakes: &Stakes<C, WIDE, impl Fn(Steps, Position) -> Figures<C, WIDE>>,
        table: &[Figures<C, WIDE>],
    ) {
        let turn = &self.players[mover(states)].turn;
        let (top, width) = (stakes.totals.end, turn.positions.count());
        let threshold = |index, position: Position| {
            if position.index() >= width || !turn.may_bank(position) {
                return Steps::MAX;
            }
            let throws = |total: &Steps| {
                let worth = &table[total.row() * width + position.index()];
                lane(&worth[0], index) > lane(&(stakes.bank)(*total, position)[0], index)
            };
            let weighed = Steps::ONE.until(stakes.thresholds[position].min(top + Steps::ONE));
            match weighed.rev().find(throws) {
                Some(total) if total == top => Steps::MAX,
                last_throw => last_throw.unwrap_or_default() + Steps::ONE,
            }
        };
        for (index, state) in states.iter().enumerate() {
            let ends = stakes.ends.map(|figures| lane(&figures[0], index));
            known.note(*state, ends, |position| threshold(index, position));
        }
    }

    /// Fills a table of totals, with so many positions `across`, with the worth of banking there.
    #[inline(always)]
    fn fill_banks<const C: usize>(
        &self,
        banks: &mut [Figures<C, WIDE>],
        across: usize,
        states: &[TurnStart],
        payoffs: &[[Payoff; C]],
    ) {
        // Lanes with no state hold 0 throughout, which is in order.
        banks.fill([lanes(|index| if index < states.len() { BARRED } else { 0.0 }); C]);
        let end = Steps::of_row(banks.len() / across);
        for (index, (state, payoffs)) in states.iter().zip(payoffs).enumerate() {
            let aim = self.aim(*state);
            for (figure, payoff) in payoffs.iter().enumerate() {
                let set = |cell: usize, worth| set_lane(&mut banks[cell][figure], index, worth);
                payoff.each_bank(aim.least..end, across, set);
            }
            let barred = aim.barred().take_while(|total| *total < end).map(|total| (total, BARRED));
            let overshot = (aim.ceiling + Steps::ONE).until(end).map(|total| (total, OVERSHOT));
            for (total, mark) in barred.chain(overshot) {
                let cells = &mut banks[total.row() * across..][..across];
                cells.iter_mut().for_each(|cell| set_lane(&mut cell[0], index, mark));
            }
        }
    }

    /// The figure of the last payoff at the start of a turn from each state, and with each offer.
    pub fn figures<'a, const C: usize>(
        &self,
        (states, thresholds): (&[TurnStart], Option<&Thresholds>),
        payoffs: impl Fn(TurnStart) -> [Payoff<'a>; C],
        context: &Context,
    ) -> Result<Played> {
        let payoffs = states.iter().map(|state| payoffs(*state)).collect_vec();
        self.play_turns(
            (states, &payoffs),
            Needed::Start(thresholds),
            context,
            |Tables { first, thrown, .. }| {
                let mut played = Played { starts: [0.0; LANES], offers: Vec::new() };
                for (index, (state, payoffs)) in states.iter().zip(&payoffs).enumerate() {
                    let decided = payoffs[C - 1].if_decided(&self.players[state.mover].banks);
                    played.starts[index] = decided.unwrap_or(lane(&first[C - 1], index));
                    let taken = |offer: &Figures<C, WIDE>| {
                        let takes = ties::beats(lane(&offer[0], index), lane(&first[0], index));
                        lane(&if takes { offer } else { &first }[C - 1], index)
                    };
                    let (totals, width) =
                        (self.states.offered(*state), self.states.offer_positions);
                    played.offers.extend(thrown[width..totals.end.row() * width].iter().map(taken));
                }
                played
            },
        )
    }
}

fn mover(states: &[TurnStart]) -> Seat {
    states.first().map_or(Seat::FIRST, |state| state.mover)
}

fn ends<const C: usize>(payoffs: &[[Payoff; C]]) -> Ends<Figures<C, WIDE>> {
    let none = [lanes(|_| 0.0); C];
    let mut all = Ends { bust: none, wipe: none, win: none };
    for (index, figure) in (0..payoffs.len()).cartesian_product(0..C) {
        let Ends { bust, wipe, win } = payoffs[index][figure].ends();
        for (figures, worth) in [(&mut all.bust, bust), (&mut all.wipe, wipe), (&mut all.win, win)]
        {
            set_lane(&mut figures[figure], index, worth);
        }
    }
    all
}

/// Fills the table past the stakes' totals, where every row is the same. That row is the fixed
/// point of the kernel's equation, which is approached from banking everywhere.
fn settle<const C: usize>(
    tree: &MaxTree,
    table: &mut [Figures<C, WIDE>],
    width: usize,
    stakes: &mut Stakes<C, WIDE, impl Fn(Steps, Position) -> Figures<C, WIDE>>,
    context: &Context,
) -> Result<()> {
    let top = stakes.totals.end;
    let (totals, start) =
        (std::mem::replace(&mut stakes.totals, top..top + Steps::ONE), top.row() * width);
    let mut row =
        (0..width).map(|position| (stakes.bank)(top, Position::of_index(position))).collect_vec();
    table[start..][..width].copy_from_slice(&row);
    for _ in 0..limits::FORCED_THROWS.most {
        backward_induction(tree, table, &mut [], stakes, context);
        let mut pairs = row.as_flattened().iter().zip(table[start..].as_flattened());
        let moves = pairs.any(|(old, new)| {
            (0..LANES).any(|index| has_moved(lane(old, index), lane(new, index)))
        });
        row.copy_from_slice(&table[start..][..width]);
        if !moves {
            table[start..].chunks_mut(width).for_each(|beyond| beyond.copy_from_slice(&row));
            stakes.totals = totals;
            return Ok(());
        }
    }
    Err(limits::FORCED_THROWS.passed())
}
