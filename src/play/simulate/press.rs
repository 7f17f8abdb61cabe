//! Turns of pressing one's luck, played by the rules.

use itertools::Itertools;

use super::history::History;
use super::random::Random;
use super::sampler::{ChoiceBuffer, RollSampler, Thrown};
use crate::error::{Error, Result};
use crate::limits;
use crate::play::model::{Action, Aim, Offer, Position, Steps, TurnEnd, ties};
use crate::play::strategy::Mistakes;

/// What a game has of its own, beside its standings. It is small, as a million of them move about.
#[derive(Clone)]
pub(super) struct RunningGame {
    pub random: Random,
    pub turns: u32,
    pub history: History,
    /// It is marked once the turn has ended. Before a turn, this and the total are any offer.
    position: Position,
    /// Once the turn has ended, it is what was banked, or one of the constants below.
    total: Steps,
}

const BUST: Steps = Steps::ZERO;
const WIPE: Steps = Steps(-1);
const WIN: Steps = Steps(-2);

impl RunningGame {
    pub fn new(seed: u64, number: u64) -> Self {
        let random = Random::of_game(seed, number);
        Self {
            random,
            turns: 0,
            history: History::default(),
            position: Position::WHOLE,
            total: Steps::ZERO,
        }
    }

    /// How the turn just played has ended. The next can then start, with an offer if a bank
    /// `makes_one`.
    #[inline]
    pub fn take_end(&mut self, makes_one: bool) -> TurnEnd {
        let end = match self.total {
            BUST => TurnEnd::Bust,
            WIPE => TurnEnd::Wipe,
            WIN => TurnEnd::Win,
            total => TurnEnd::Bank(total),
        };
        self.position = self.position.resumed();
        if !makes_one || self.total <= BUST {
            self.start_afresh();
        }
        end
    }

    #[inline]
    fn start_afresh(&mut self) {
        (self.position, self.total) = (Position::WHOLE, Steps::ZERO);
    }
}

/// With fewer games than this that stand alike, their choices seldom repeat.
const FEWEST_TO_SHARE: usize = 16;
/// Choices at higher totals are rare, and are not remembered.
const TOTALS_REMEMBERED: usize = 64;

/// The memory that one thread plays with.
pub(super) struct ThreadScratch<'a> {
    buffer: ChoiceBuffer<'a>,
    /// Counts the sets of turns played side by side.
    set: u32,
    /// By total and class: the set in which a choice was made, and where it leads.
    chosen: Vec<(u32, Position, Steps)>,
}

impl<'a> ThreadScratch<'a> {
    pub fn new(sampler: &'a RollSampler) -> Self {
        Self { buffer: sampler.buffer(), set: 0, chosen: Vec::new() }
    }
}

/// A turn in each of some games, which all stand alike.
pub(super) struct Turns<'a, 's> {
    pub games: &'a mut [RunningGame],
    pub sampler: &'a RollSampler,
    pub aim: Aim<'a>,
    pub mistakes: Mistakes,
    pub scratch: &'a mut ThreadScratch<'s>,
}

impl Turns<'_, '_> {
    /// Turns down the offers that the player does not take.
    pub fn weigh_offers(&mut self, takes: impl Fn(Offer) -> bool) {
        for game in self.games.iter_mut().filter(|game| game.total > Steps::ZERO) {
            if !takes(Offer { total: game.total, position: game.position }) {
                game.start_afresh();
            }
        }
    }

    /// Plays them out, and leaves the games in any order. Both functions take the total with a
    /// choice, and the position that it leads to. The `mistakes` count only if the player `ERRS`.
    #[inline(always)]
    pub fn play<const ERRS: bool>(
        self,
        priority: impl Fn(Steps, Position) -> f64,
        banks: impl Fn(Steps, Position) -> bool,
    ) -> Result<()> {
        let (turn, aim, mistakes) = (&self.sampler.turn, self.aim, self.mistakes);
        let ended = |total| (Position::WHOLE.ended(), total);
        let choose = move |total: Steps, Thrown { choices, end }: &Thrown, random: &mut Random| {
            let Some(mut choice) = ties::best(choices, |it| priority(it.added_to(total), it.next))
            else {
                return ended(match end {
                    TurnEnd::Wipe => WIPE,
                    TurnEnd::Win => WIN,
                    _ => BUST,
                });
            };
            if ERRS {
                choice = random.with_mistakes(mistakes, choice, || choices.iter().copied().dedup());
            }
            let (total, next) = (choice.added_to(total), choice.next);
            let mut action = aim.act(turn.freedoms[next], total, || banks(total, next));
            if ERRS {
                let actions = || aim.actions(turn.freedoms[next], total).iter().copied();
                action = random.with_mistakes(mistakes, action, actions);
            }
            match action {
                Action::Bank => (next.ended(), total),
                Action::Throw => (next, total),
                _ => ended(BUST),
            }
        };
        let is_worth_sharing = !ERRS && self.games.len() >= FEWEST_TO_SHARE;
        match is_worth_sharing.then(|| self.sampler.listed_classes()).flatten() {
            Some(classes) => self.side_by_side(classes, choose),
            None => self.one_by_one(choose),
        }
    }

    #[inline(always)]
    fn one_by_one(
        self,
        choose: impl Fn(Steps, &Thrown, &mut Random) -> (Position, Steps),
    ) -> Result<()> {
        'games: for game in self.games {
            let (mut random, mut position, mut total) =
                (game.random.clone(), game.position, game.total);
            for before in 0..limits::SIMULATED_THROWS.most as usize {
                let choices = self.sampler.throw(position, &mut random, &mut self.scratch.buffer);
                (position, total) = choose(total, choices, &mut random);
                if position.has_ended() {
                    game.history.add_throws(before + 1);
                    (game.random, game.position, game.total) = (random, position, total);
                    continue 'games;
                }
            }
            return Err(endless());
        }
        Ok(())
    }

    /// The same games, a throw of each at a time, so that none waits for the one before it and a
    /// choice is made only once.
    #[inline(never)]
    fn side_by_side(
        self,
        classes: usize,
        choose: impl Fn(Steps, &Thrown, &mut Random) -> (Position, Steps),
    ) -> Result<()> {
        let Self { mut games, sampler, scratch: ThreadScratch { set, chosen, .. }, .. } = self;
        *set += 1;
        chosen.resize(TOTALS_REMEMBERED * classes, (0, Position::WHOLE, Steps::ZERO));
        for _ in 0..limits::SIMULATED_THROWS.most {
            for game in games.iter_mut() {
                game.history.add_throws(1);
                let class = sampler.throw_listed(game.position, &mut game.random);
                let known =
                    chosen.get_mut(game.total.row().min(TOTALS_REMEMBERED) * classes + class);
                (game.position, game.total) = match known {
                    Some(&mut (made_in, position, total)) if made_in == *set => (position, total),
                    known => {
                        let (position, total) =
                            choose(game.total, sampler.class(class), &mut game.random);
                        known.into_iter().for_each(|known| *known = (*set, position, total));
                        (position, total)
                    }
                };
            }
            // Which turns go on is as good as random, so they are gathered with no branch.
            let mut going_on = 0;
            for place in 0..games.len() {
                let goes_on = !games[place].position.has_ended();
                games.swap(going_on, place);
                going_on += usize::from(goes_on);
            }
            games = &mut games[..going_on];
            if games.is_empty() {
                return Ok(());
            }
        }
        Err(endless())
    }
}

fn endless() -> Error {
    limits::SIMULATED_THROWS.passed().help("a strategy neither banks nor busts")
}
