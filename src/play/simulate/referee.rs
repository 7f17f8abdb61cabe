//! Plays turns by the rules. Strategies only choose; nothing that a solver worked out
//! decides a game.

use super::Tally;
use super::cup::{Cup, Sampler};
use super::press::{Desk, Match, Turns};
use crate::dice::{Roll, Space};
use crate::error::Result;
use crate::limits;
use crate::play::game::{Duel, Prospects, State};
use crate::play::throws::Throws;
use crate::play::turn::{Aim, Policy};
use crate::rules::Rules;
use crate::score::ScoreTable;

/// How a game of up to `N` players stands between turns. Scores are in steps.
#[derive(Clone, Copy)]
pub(super) struct Standing<const N: usize> {
    scores: [i64; N],
    busts: [u32; N],
    pub mover: usize,
    /// In a final round: who leads, and how many turns are still to come.
    pub chased: Option<(usize, usize)>,
}

impl<const N: usize> Standing<N> {
    pub const START: Self = Self { scores: [0; N], busts: [0; N], mover: 0, chased: None };

    /// The state of a game for two, before any final round.
    #[inline]
    pub fn state(&self, duel: &Duel) -> State {
        let (mover, other) = (self.mover, 1 - self.mover);
        let score =
            |player: usize| duel.board.zero.saturating_add_signed(self.scores[player] as isize);
        let (my_busts, their_busts) = (self.busts[mover] as usize, self.busts[other] as usize);
        State { side: 0, mine: score(mover), theirs: score(other), my_busts, their_busts }
    }
}

impl Standing<2> {
    /// The inverse of [`Self::state`].
    pub fn at(state: State, mover: usize, duel: &Duel) -> Self {
        let mut scores = [state.mine, state.theirs].map(|it| it as i64 - duel.board.zero as i64);
        let mut busts = [state.my_busts, state.their_busts].map(|it| it as u32);
        scores.rotate_left(mover);
        busts.rotate_left(mover);
        Self { scores, busts, mover, chased: None }
    }
}

/// What a turn is played with.
pub(super) enum Dice<'a> {
    OneThrow {
        rules: &'a Rules,
        dice: Vec<Sampler>,
        space: Space,
        scores: ScoreTable,
    },
    /// For each player, the policies before and after opening.
    Pressed {
        cup: Box<Cup>,
        throws: Throws,
        policies: Vec<[Vec<Policy>; 2]>,
    },
}

/// All figures are in steps.
pub(super) struct Referee<'a> {
    pub dice: Dice<'a>,
    pub players: usize,
    pub goal: i64,
    pub floor: i64,
    pub final_round: bool,
    /// So many busts in a row cost so much.
    pub penalty: Option<(usize, i64)>,
    /// The solved game, if anyone plays optimally.
    pub solved: Option<(&'a Duel, &'a [f64])>,
}

impl Referee<'_> {
    pub fn is_optimal(&self, player: usize) -> bool {
        matches!(&self.dice, Dice::Pressed { policies, .. } if policies[player][0].is_empty())
    }

    /// Plays one game to its end, from where no player needs the prospects of a state.
    pub fn play_out<'s, const N: usize>(
        &'s self,
        mut standing: Standing<N>,
        mut game: Match,
        desk: &mut Option<Desk<'s>>,
        tally: &mut Tally,
    ) -> Result<()> {
        loop {
            let banked = match &self.dice {
                Dice::OneThrow { rules, dice, space, scores } => {
                    let roll = Roll::of(dice.iter().map(|die| die.draw(&mut game.random)));
                    scores.best(space.row(&rules.arrange(roll)))
                }
                Dice::Pressed { .. } => {
                    self.press(&standing, std::array::from_mut(&mut game), None, desk)?;
                    game.take_banked()
                }
            };
            if !self.end_turn(&mut standing, &mut game, banked, tally)? {
                return Ok(());
            }
        }
    }

    /// Scores the mover's turn, and says whether the game goes on.
    #[inline(always)]
    pub fn end_turn<const N: usize>(
        &self,
        standing: &mut Standing<N>,
        game: &mut Match,
        banked: Option<i64>,
        tally: &mut Tally,
    ) -> Result<bool> {
        let Standing { scores, busts, mover, chased } = standing;
        let mut change = banked.unwrap_or(0);
        if let Some((most_busts, points)) = self.penalty {
            busts[*mover] = if banked.is_some() { 0 } else { busts[*mover] + 1 };
            if busts[*mover] as usize == most_busts {
                (busts[*mover], change) = (0, -points);
            }
        }
        let score = scores[*mover].saturating_add(change).max(self.floor);
        scores[*mover] = score;
        game.turns += 1;
        tally.players[*mover].add_turn(change, banked.is_none());

        *chased = match *chased {
            Some((leader, left)) if score <= scores[leader] => Some((leader, left - 1)),
            Some((_, left)) => Some((*mover, left - 1)),
            None if score >= self.goal => {
                Some((*mover, if self.final_round { self.players - 1 } else { 0 }))
            }
            None => None,
        };
        *mover = if *mover + 1 == self.players { 0 } else { *mover + 1 };
        match *chased {
            Some((winner, 0)) => tally.add_game(winner, game.turns),
            _ if u64::from(game.turns) >= limits::SIMULATED_TURNS.most => {
                let error = limits::SIMULATED_TURNS.passed();
                return Err(error.help("these players hardly get nearer the goal"));
            }
            _ => return Ok(true),
        }
        Ok(false)
    }

    /// Plays the mover's turn in each of some games that stand alike.
    #[inline(always)]
    pub fn press<'s, const N: usize>(
        &'s self,
        standing: &Standing<N>,
        games: &mut [Match],
        prospects: Option<&Prospects>,
        desk: &mut Option<Desk<'s>>,
    ) -> Result<()> {
        let Dice::Pressed { cup, throws, policies } = &self.dice else { return Ok(()) };
        let Standing { scores, busts, mover, chased } = standing;
        let (score, leader) = (scores[*mover], chased.map(|(leader, _)| scores[leader]));
        let target = leader.map_or(self.goal, |leader| leader.saturating_add(1));
        let aim = Aim {
            least: throws.least(score > 0),
            enough: target.abs_diff(score) as usize,
            last: leader.is_some(),
        };
        let policies = &policies[*mover][usize::from(score > 0)];
        let policy = policies.get(busts[*mover] as usize).or(policies.first());
        let desk = desk.get_or_insert_with(|| Desk::new(cup));
        let turns = Turns { games, cup, throws, least: aim.least, desk };
        match (policy, self.solved, prospects) {
            (Some(policy), ..) => turns.press(
                |total, left| policy.liking(throws, aim, total, left),
                |total, left| policy.banks(aim, total, left),
            ),
            (_, Some((duel, wins)), Some(prospects)) => {
                let state = standing.state(duel);
                turns.press(
                    |total, left| prospects.worth(total, left),
                    |total, left| {
                        duel.after_bank(state, total, wins) >= prospects.worth(total, left)
                    },
                )
            }
            (_, solved, _) => {
                let chase = solved.and_then(|(duel, _)| duel.seats[0].chase.as_ref());
                let needed = aim.enough.max(aim.least);
                let chance =
                    |total, left| chase.map(|it| it.worth(needed.saturating_sub(total), left));
                turns.press(
                    |total, left| chance(total, left).unwrap_or(0.0),
                    |total, _| total >= needed,
                )
            }
        }
    }
}
