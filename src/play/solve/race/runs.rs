//! A game of one throw a turn. Nobody has a choice, so it is two independent races to the goal.

use super::states::TurnStart;
use crate::base::limits::Limits;
use crate::base::{Context, Result, limits};
use crate::play::graph::ThrowOdds;
use crate::play::solve::size::Size;
use crate::play::state::{BankRules, BySeat, RaceRules, Seat, Standing, Standings, Steps};

/// A race is followed until less than this chance of it is left.
pub(super) const UNFINISHED: f64 = 1e-13;

pub(crate) struct Runs {
    pub game: RaceRules,
    /// What makes the game as large as it is.
    pub(super) size_reason: String,
    /// The chance of each score of a throw, lowest first.
    pub(super) throws: BySeat<Vec<(Steps, f64)>>,
    pub banks: BySeat<BankRules>,
}

/// One player's way to the goal.
pub(crate) struct GoalRun {
    /// For each turn, the chance of reaching the goal in it, by the steps past the goal.
    /// With no final round those do not matter, and are all counted as 0.
    finishes: Vec<Vec<f64>>,
    /// The chance of being short of the goal after no turn, one turn, and so on.
    short: Vec<f64>,
    /// The part of the last of those that is on scores from which the goal is out of reach.
    stuck: f64,
}

impl Runs {
    /// `players` holds the throw of both, or of each if their dice differ.
    pub(super) fn new(players: &[(&BankRules, &ThrowOdds)], size_reason: String) -> Self {
        let game = players[0].0.race;
        let in_steps = |(_, odds): &(_, &ThrowOdds)| {
            odds.scores.iter().map(|(score, chance)| (game.step.steps(*score), *chance)).collect()
        };
        let banks = players.iter().map(|(banks, _)| BankRules::clone(banks)).collect();
        Self { game, size_reason, banks, throws: players.iter().map(in_steps).collect() }
    }

    /// How many scores from the goal up are told apart.
    fn overshoots(&self) -> usize {
        let highest = self.throws.iter().flatten().map(|(score, _)| *score).max();
        highest.filter(|_| self.game.has_final_round()).map_or(1, Steps::row)
    }

    pub(super) fn outcomes(&self) -> usize {
        self.throws.iter().map(Vec::len).max().unwrap_or(1)
    }

    /// The work of one turn, as so many keeps of the vector kernel.
    fn work_of_a_turn(&self) -> f64 {
        /// A step here is scalar, and the chart of a game takes many runs.
        const WEIGHT: f64 = 200.0;
        /// What a turn costs however small it is.
        const OVERHEAD: f64 = 50.0;
        let outcomes = self.outcomes();
        WEIGHT * (self.game.scores() as f64 * outcomes as f64 + self.overshoots() as f64 + OVERHEAD)
    }

    /// About how many turns a run is followed for.
    fn turns(&self, throw: &[(Steps, f64)]) -> f64 {
        /// A chance falls to [`UNFINISHED`] in this many factors of e.
        const FOLDS: f64 = 30.0;
        let goal = self.game.scores() as f64;
        let mean =
            |value: &dyn Fn(f64) -> f64| mean_of(throw, |score| value(score.clamp(-goal, goal)));
        // A walk with no drift takes some goal² / variance turns; one with drift, goal / drift.
        let (drift, wandering) =
            (mean(&|score| score), 10.0 * goal * goal / mean(&|score| score * score));
        if drift > 0.0 {
            return FOLDS + wandering.min(2.0 * goal / drift);
        }
        // Against the drift, the goal is reached about once in e^(rate × goal) tries, where the
        // rate solves E[e^(rate × score)] = 1 (Lundberg). It is sought downwards from e^50 tries.
        let mut rates = std::iter::successors(Some(50.0 / goal), |rate| Some(rate * 0.9)).take(100);
        let rate = rates.find(|rate| mean(&|score| (rate * score).exp()) <= 1.0).unwrap_or(0.0);
        FOLDS + wandering.max(FOLDS * (rate * goal).exp())
    }

    /// The size of the two runs, if they are followed for so many turns.
    fn size_after(&self, turns: f64) -> Size {
        let numbers = self.game.scores() as f64 + turns * (self.overshoots() as f64 + 8.0);
        Size { bytes: 2.0 * size_of::<f64>() as f64 * numbers, work: turns * self.work_of_a_turn() }
    }

    pub(super) fn most_turns(&self) -> f64 {
        self.throws.iter().map(|throw| self.turns(throw)).fold(0.0, f64::max)
    }

    pub(super) fn size(&self) -> Size {
        self.size_after(self.most_turns())
    }

    /// The chance that a last throw beats the leader.
    pub(super) fn beats(&self, seat: Seat, score: Steps, leader: Steps) -> f64 {
        let target = self.game.target(Some(leader));
        let beating = self.throws[seat]
            .iter()
            .filter(|(points, _)| self.after(seat, score, *points) >= target);
        beating.fold(0.0, |sum, (_, chance)| sum + chance)
    }

    /// The score after a throw that scores `points`.
    #[inline]
    pub fn after(&self, seat: Seat, score: Steps, points: Steps) -> Steps {
        let standing = Standing::with_score(score);
        self.game.after_turn(standing, self.banks[seat].stop(standing, points)).score
    }

    /// The runs of the first seat and of the second.
    pub(super) fn runs(&self, start: TurnStart, context: &Context) -> Result<[GoalRun; 2]> {
        self.size().check(&self.size_reason, limits::SMALLER_RACE, context)?;
        self.size().note_if_long(limits::SMALLER_RACE, context);
        context.begin("Following each score", 0);
        let (first, second) = rayon::join(
            || self.run(Seat::FIRST, start.mine.score, context),
            || self.run(Seat::SECOND, start.theirs.score, context),
        );
        Ok([first?, second?])
    }

    /// Follows the chance of each score forward, a turn at a time.
    pub fn run(&self, seat: Seat, start: Steps, context: &Context) -> Result<GoalRun> {
        /// A score of less chance is dropped. All that are dropped stay far below [`UNFINISHED`].
        const NEGLIGIBLE: f64 = 1e-30;
        let (game, overshoots) = (self.game, self.overshoots());
        let mut run = GoalRun { finishes: Vec::new(), short: vec![1.0], stuck: 0.0 };
        let mut chances = vec![0.0; game.scores()];
        chances[game.place(start)] = 1.0;
        // The number of turns was only estimated, and every turn takes memory.
        let game_bytes = context.limits.game_bytes.or(Limits::default().game_bytes);
        let limits = context.limits.game_bytes(game_bytes);
        while run.unfinished() > UNFINISHED {
            let Size { bytes, work } = self.size_after(run.finishes.len() as f64);
            let bytes = bytes - self.size_after(0.0).bytes;
            limits
                .check_game(bytes, work)
                .map_err(|error| error.help("scores hardly drift towards the goal"))?;
            let mut next = vec![0.0; game.scores() + overshoots];
            let last = next.len() - 1;
            for (place, chance) in
                chances.iter().enumerate().filter(|(_, chance)| **chance > NEGLIGIBLE)
            {
                context.check()?;
                for (points, share) in &self.throws[seat] {
                    next[game.place(self.after(seat, game.score(place), *points)).min(last)] +=
                        chance * share;
                }
            }
            run.finishes.push(next.split_off(game.scores()));
            for (score, chance) in game.floor.until(game.goal).zip(&mut next) {
                run.stuck += if self.banks[seat].is_out_of_reach(score) {
                    std::mem::take(chance)
                } else {
                    0.0
                };
            }
            run.short.push(next.iter().sum::<f64>() + run.stuck);
            chances = next;
        }
        Ok(run)
    }

    /// The chance that the player to move wins, who is in this seat.
    pub fn mover_wins(&self, seat: Seat, ours: &GoalRun, theirs: &GoalRun) -> f64 {
        let [they_reply, we_reply] = [seat, seat.next(2)].map(|seat| self.game.has_reply(seat));
        let of_turn = |(turn, finishes): (usize, &Vec<f64>)| {
            // We finish and any last throw of theirs does not beat us, or they have just finished
            // and ours beats them.
            let mut not_beaten = theirs.short_after(turn + usize::from(they_reply));
            let (mut beaten, mut sum) = (0.0, 0.0);
            for (past, chance) in finishes.iter().enumerate() {
                not_beaten += theirs.finish(they_reply.then_some(turn), past);
                sum += chance * (not_beaten + beaten);
                beaten += theirs.finish(turn.checked_sub(1).filter(|_| we_reply), past);
            }
            sum
        };
        ours.finishes.iter().enumerate().map(of_turn).sum()
    }

    /// The first player's chance for each score that the second may start with, by its place.
    ///
    /// That chance is `V(0, s)`, where `V(k, s)` is the same given that the second player has the
    /// score s before throw k. It is the mean over that throw of `V(k + 1, next score)` or, where the
    /// goal is reached, of the chance that the first player wins all the same.
    pub fn with_head_starts(&self, first: &GoalRun, context: &Context) -> Result<Vec<f64>> {
        let (game, overshoots) = (self.game, self.overshoots());
        let [second_replies, first_replies] =
            [Seat::FIRST, Seat::SECOND].map(|seat| game.has_reply(seat));
        let mut chances = vec![1.0 - first.short_after(first.finishes.len()); game.scores()];
        for turn in (0..first.finishes.len()).rev() {
            // Having finished before, at once with a lead that stands, or by a reply that beats it.
            let (mut wins, mut at_goal) = (1.0 - first.short_after(turn), vec![0.0; overshoots]);
            if !second_replies {
                wins += first.finishes[turn].iter().sum::<f64>();
            }
            for past in (0..overshoots).rev() {
                wins += first.finish(second_replies.then_some(turn), past);
                at_goal[past] = wins;
                wins += first.finish(first_replies.then_some(turn + 1), past);
            }
            chances.append(&mut at_goal);
            let before_throw = |score| {
                context.check()?;
                let after = |points| {
                    game.place(self.after(Seat::SECOND, score, points)).min(chances.len() - 1)
                };
                Ok(self.throws[Seat::SECOND]
                    .iter()
                    .map(|(points, share)| share * chances[after(*points)])
                    .sum())
            };
            chances = game.floor.until(game.goal).map(before_throw).collect::<Result<_>>()?;
        }
        Ok(chances)
    }

    /// The mover's chance at the start of a turn, where both players have the same dice.
    pub fn chance(&self, standings: &Standings, context: &Context) -> Result<f64> {
        let (mover, score) = (standings.mover, standings.of_the_mover().score);
        if let Some(leader) = standings.leader() {
            return Ok(self.beats(mover, score, leader));
        }
        let run = |seat| self.run(seat, standings.of(seat).score, context);
        Ok(self.mover_wins(mover, &run(mover)?, &run(mover.next(2))?))
    }

    /// The expected number of turns of both players together.
    pub fn length(&self, first: &GoalRun, second: &GoalRun) -> f64 {
        let round = |turn| {
            (first.short_after(turn) + first.short_after(turn + 1)) * second.short_after(turn)
        };
        let finishes_first =
            |turn: usize| first.finishes[turn].iter().sum::<f64>() * second.short_after(turn);
        let last_turns = match [Seat::FIRST, Seat::SECOND].map(|seat| self.game.has_reply(seat)) {
            [true, false] => (0..first.finishes.len()).map(finishes_first).sum(),
            [has_reply, _] => f64::from(has_reply),
        };
        (0..first.short.len()).map(round).sum::<f64>() + last_turns
    }
}

fn mean_of(throw: &[(Steps, f64)], value: impl Fn(f64) -> f64) -> f64 {
    throw.iter().map(|(score, chance)| value(score.to_f64()) * chance).sum()
}

impl GoalRun {
    fn short_after(&self, turns: usize) -> f64 {
        self.short.get(turns).copied().unwrap_or(self.stuck)
    }

    fn finish(&self, turn: Option<usize>, past: usize) -> f64 {
        turn.and_then(|turn| self.finishes.get(turn)).map_or(0.0, |finish| finish[past])
    }

    /// The chance that was not followed to the end.
    pub fn unfinished(&self) -> f64 {
        self.short_after(self.finishes.len()) - self.stuck
    }
}
