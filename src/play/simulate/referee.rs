//! Plays turns by the rules. Strategies only choose; nothing that a solver worked out
//! decides a game.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::Tally;
use super::cup::{Cup, Sampler, Scratch};
use crate::dice::{Roll, Space};
use crate::error::Result;
use crate::limits;
use crate::play::game::{Duel, Prospects, State};
use crate::play::hands::WHOLE;
use crate::play::throws::{Keep, Throws};
use crate::play::turn::{Aim, Policy};
use crate::rules::Rules;
use crate::score::ScoreTable;

/// One game of up to `N` players, with dice of its own. Scores are in steps.
pub(super) struct Match<const N: usize> {
    random: Xoshiro256PlusPlus,
    scores: [i64; N],
    busts: [u32; N],
    turns: u32,
    mover: u8,
    /// In a final round: who leads, and how many turns are still to come.
    pub chased: Option<(u8, u8)>,
}

impl<const N: usize> Match<N> {
    /// The same game for a seed and a number, whichever thread plays it.
    pub fn new(seed: u64, number: u64) -> Self {
        let random = Xoshiro256PlusPlus::seed_from_u64(xxhash_rust::xxh3::xxh3_64_with_seed(
            &number.to_le_bytes(),
            seed,
        ));
        Self { random, scores: [0; N], busts: [0; N], turns: 0, mover: 0, chased: None }
    }

    /// The state of a game for two, before any final round.
    pub fn state(&self, duel: &Duel) -> State {
        let (mover, other) = (usize::from(self.mover), usize::from(1 - self.mover));
        let score =
            |player: usize| duel.board.zero.saturating_add_signed(self.scores[player] as isize);
        let (my_busts, their_busts) = (self.busts[mover] as usize, self.busts[other] as usize);
        State { side: 0, mine: score(mover), theirs: score(other), my_busts, their_busts }
    }
}

/// A game for two between turns, less its state: the seed of its next turn, and the turns so far.
#[derive(Clone, Copy)]
pub(super) struct Parked(u64, u32);

impl Match<2> {
    #[inline]
    pub fn park(&mut self) -> Parked {
        Parked(self.random.next_u64(), self.turns)
    }
}

impl Parked {
    #[inline]
    pub fn resume(self, state: State, duel: &Duel) -> Match<2> {
        let Self(seed, turns) = self;
        // Indexed, since a branch on the mover would be mispredicted half the time.
        let (mover, other) = (turns as usize % 2, 1 - turns as usize % 2);
        let (mut scores, mut busts) = ([0; 2], [0; 2]);
        let steps = |score: usize| score as i64 - duel.board.zero as i64;
        (scores[mover], scores[other]) = (steps(state.mine), steps(state.theirs));
        (busts[mover], busts[other]) = (state.my_busts as u32, state.their_busts as u32);
        Match {
            random: Xoshiro256PlusPlus::seed_from_u64(seed),
            scores,
            busts,
            turns,
            mover: mover as u8,
            chased: None,
        }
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
    /// Plays the mover's turn, and says whether the game goes on.
    #[inline(always)]
    pub fn turn<'s, const N: usize>(
        &'s self,
        game: &mut Match<N>,
        prospects: Option<&Prospects>,
        scratch: &mut Option<Scratch<'s>>,
        tally: &mut Tally,
    ) -> Result<bool> {
        let (mover, banked) = (usize::from(game.mover), self.play(game, prospects, scratch)?);
        let mut change = banked.unwrap_or(0);
        if let Some((busts, points)) = self.penalty {
            game.busts[mover] = if banked.is_some() { 0 } else { game.busts[mover] + 1 };
            if game.busts[mover] as usize == busts {
                (game.busts[mover], change) = (0, -points);
            }
        }
        game.scores[mover] = game.scores[mover].saturating_add(change).max(self.floor);
        game.turns += 1;
        tally.players[mover].add_turn(change, banked.is_none());

        let score = game.scores[mover];
        game.chased = match game.chased {
            Some((leader, left)) if score <= game.scores[usize::from(leader)] => {
                Some((leader, left - 1))
            }
            Some((_, left)) => Some((game.mover, left - 1)),
            None if score >= self.goal => {
                Some((game.mover, if self.final_round { self.players as u8 - 1 } else { 0 }))
            }
            None => None,
        };
        game.mover = if mover + 1 == self.players { 0 } else { game.mover + 1 };
        match game.chased {
            Some((winner, 0)) => tally.add_game(winner.into(), game.turns),
            _ if u64::from(game.turns) >= limits::SIMULATED_TURNS.most => {
                return Err(limits::SIMULATED_TURNS
                    .passed()
                    .help("these players hardly get nearer the goal"));
            }
            _ => return Ok(true),
        }
        Ok(false)
    }

    /// What the mover banks, or `None` for a bust.
    fn play<'s, const N: usize>(
        &'s self,
        game: &mut Match<N>,
        prospects: Option<&Prospects>,
        scratch: &mut Option<Scratch<'s>>,
    ) -> Result<Option<i64>> {
        let (cup, throws, policies) = match &self.dice {
            Dice::Pressed { cup, throws, policies } => (cup, throws, policies),
            Dice::OneThrow { rules, dice, space, scores } => {
                let roll = Roll::of(dice.iter().map(|die| die.draw(&mut game.random)));
                return Ok(scores.best(space.row(&rules.arrange(roll))));
            }
        };
        let scratch = scratch.get_or_insert_with(|| cup.scratch());
        let mover = usize::from(game.mover);
        let (score, leader) =
            (game.scores[mover], game.chased.map(|(leader, _)| game.scores[usize::from(leader)]));
        let target = leader.map_or(self.goal, |leader| leader.saturating_add(1));
        let aim = Aim {
            least: throws.least(score > 0),
            enough: target.abs_diff(score) as usize,
            last: leader.is_some(),
        };
        let policies = &policies[mover][usize::from(score > 0)];
        let policy = policies.get(game.busts[mover] as usize).or(policies.first());
        let state = self.solved.filter(|_| prospects.is_some()).map(|(duel, _)| game.state(duel));
        let turn = Turn { cup, throws, least: aim.least, random: &mut game.random, scratch };
        match (policy, self.solved, state.zip(prospects)) {
            (Some(policy), ..) => turn.press(
                |total, left| policy.liking(throws, aim, total, left),
                |total, left| policy.banks(aim, total, left),
            ),
            (_, Some((duel, wins)), Some((state, prospects))) => turn.press(
                |total, left| prospects.worth(total, left),
                |total, left| duel.after_bank(state, total, wins) >= prospects.worth(total, left),
            ),
            (_, solved, _) => {
                let (chase, needed) = (
                    solved.and_then(|(duel, _)| duel.seats[0].chase.as_ref()),
                    aim.enough.max(aim.least),
                );
                turn.press(
                    |total, left| {
                        chase.map_or(0.0, |it| it.worth(needed.saturating_sub(total), left))
                    },
                    |total, _| total >= needed,
                )
            }
        }
    }
}

struct Turn<'a, 's> {
    cup: &'a Cup,
    throws: &'a Throws,
    least: usize,
    random: &'a mut Xoshiro256PlusPlus,
    scratch: &'a mut Scratch<'s>,
}

impl Turn<'_, '_> {
    /// Both functions take the total with a keep, and the hand that it leaves.
    #[inline]
    fn press(
        self,
        liking: impl Fn(usize, usize) -> f64,
        banks: impl Fn(usize, usize) -> bool,
    ) -> Result<Option<i64>> {
        let (mut total, mut hand) = (0_usize, WHOLE);
        for _ in 0..limits::SIMULATED_THROWS.most {
            let keeps = self.cup.throw(hand, self.random, self.scratch);
            let Some(keep) =
                Keep::best(keeps, |keep| liking(total.saturating_add(keep.points), keep.left))
            else {
                return Ok(None);
            };
            (total, hand) = (total.saturating_add(keep.points), keep.left);
            let may_bank = total >= self.least && self.throws.may_bank(hand);
            if !self.throws.may_throw(hand) || (may_bank && banks(total, hand)) {
                return Ok(may_bank.then_some(i64::try_from(total).unwrap_or(i64::MAX)));
            }
        }
        Err(limits::SIMULATED_THROWS.passed().help("a strategy neither banks nor busts"))
    }
}
