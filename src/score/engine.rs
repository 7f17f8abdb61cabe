//! The engines at work, on one roll or on all.

use std::cmp::Reverse;

use rayon::prelude::*;

use super::Partition;
use super::best_moves::BestMoves;
use super::by_throw::ByThrow;
use super::parts::fitting;
use crate::base::{Context, Error, Result, message, option};
use crate::dice::{Face, Roll, Space};
use crate::rules::{Engine, Move, Pick, Rules};

impl Engine {
    /// The partition that this engine takes from a roll.
    ///
    /// ```
    /// use hotdice::{Engine, Rules};
    ///
    /// let rules = Rules::preset("greed-straight")?;
    /// let roll = rules.roll("123456")?;
    /// assert_eq!(Engine::Greedy.score(&rules, &roll)?.points(), 2000);
    /// assert_eq!(rules.score(&roll)?.points(), 2100);
    /// # Ok::<(), hotdice::Error>(())
    /// ```
    pub fn score(self, rules: &Rules, roll: &Roll) -> Result<Partition> {
        let (rules, roll) = rules.fitted_to(roll)?;
        self.check_range(&rules)?;
        Ok(self.play(&rules, &roll, |left| {
            self.choose(&rules, left, fitting(&rules, left, roll.len()))
        }))
    }

    /// Takes what `choose` picks from the dice left, until it picks nothing.
    fn play(
        self,
        rules: &Rules,
        roll: &Roll,
        choose: impl Fn(&Roll) -> Option<usize>,
    ) -> Partition {
        let mut left = *roll;
        let take = || {
            let id = choose(&left)?;
            let paid = self.worth(&rules.moves.scoring[id], &left);
            left = after(rules, id, &left);
            Some((id, paid))
        };
        Partition::paid(rules, roll, std::iter::from_fn(take))
    }

    fn choose(
        self,
        rules: &Rules,
        roll: &Roll,
        moves: impl Iterator<Item = usize>,
    ) -> Option<usize> {
        moves.min_by_key(|id| self.precedence(rules, *id, roll))
    }

    /// Least for the move that the engine takes. Moves are numbered in the order that breaks ties.
    fn precedence(self, rules: &Rules, id: usize, roll: &Roll) -> impl Ord + use<> {
        let fit = &rules.moves.scoring[id];
        let priority = match self {
            Self::Greedy | Self::GreedyRecount => (0, self.worth(fit, roll)),
            Self::Pipeline => (0, 0),
            Self::Longest => (fit.dice.len(), fit.points),
        };
        (Reverse(priority), id)
    }

    fn recounts(self, fit: &Move) -> bool {
        self == Self::GreedyRecount
            && !fit.ordered
            && matches!(fit.dice.faces(), [face] if *face != Face::WILD)
    }

    fn worth(self, fit: &Move, roll: &Roll) -> i64 {
        if self.recounts(fit) {
            fit.points * roll.count(fit.dice.faces()[0]) as i64
        } else {
            fit.points
        }
    }

    /// The rules keep every partition within 64 bits, but a recount pays more than any.
    fn check_range(self, rules: &Rules) -> Result<()> {
        let recounted = rules.moves.scoring.iter().filter(|fit| self.recounts(fit));
        let Some(single) = recounted.map(|fit| i128::from(fit.points).abs()).max() else {
            return Ok(());
        };
        let n = rules.dice() as i128;
        let most = match rules.pick() {
            Pick::Many => i128::from(rules.most_points) + single * n * (n - 1) / 2,
            Pick::One => single * n,
        };
        i64::try_from(most).map(drop).map_err(|_| {
            Error::input(format!("overflow: under these rules {self} can pass 64 bits"))
                .help(message!["name other engines with ", option("engines")])
        })
    }
}

/// The dice still in play once the move `id`, which fits, is taken.
fn after(rules: &Rules, id: usize, roll: &Roll) -> Roll {
    let rest = (rules.pick() == Pick::Many).then(|| roll.without(&rules.moves.scoring[id].dice));
    rest.flatten().unwrap_or(Roll::EMPTY)
}

/// What an engine scores on every row.
pub(crate) struct EngineTable {
    pub engine: Engine,
    runs: ByThrow<EngineRun>,
}

impl EngineTable {
    pub fn new(engine: Engine, rules: &Rules, space: &Space, context: &Context) -> Result<Self> {
        engine.check_range(rules)?;
        let run = |space: &Space, thrown, context: &Context| {
            EngineRun::new(engine, rules, space, thrown, context)
        };
        let runs = ByThrow::new(rules, space, context, run);
        context.check().map(|()| Self { engine, runs })
    }

    pub fn first_move(&self, rules: &Rules, space: &Space, row: usize) -> Option<usize> {
        self.runs.at(row).choose(rules, row, &space.roll(row))
    }

    pub fn points(&self, row: usize) -> i64 {
        self.runs.at(row).points[row]
    }

    pub fn partition(&self, rules: &Rules, space: &Space, roll: &Roll) -> Partition {
        let run = self.runs.at(space.row(roll));
        self.engine.play(rules, roll, |left| run.choose(rules, space.row(left), left))
    }
}

/// What an engine scores on every part of throws of one size.
struct EngineRun {
    engine: Engine,
    /// The choice among the moves whose worth is the same in every roll.
    fixed: BestMoves,
    /// The other moves, under the index of their face.
    recounted: Vec<Vec<usize>>,
    busting: Option<BestMoves>,
    points: Vec<i64>,
}

impl EngineRun {
    /// Cancelling leaves it unfinished.
    fn new(engine: Engine, rules: &Rules, space: &Space, thrown: usize, context: &Context) -> Self {
        let (moves, faces) = (&rules.moves.scoring, rules.hand.faces);
        let counted = (0..moves.len()).filter(|id| moves[*id].counts_in(thrown));
        let (varying, fixed): (Vec<_>, Vec<_>) =
            counted.partition(|id| engine.recounts(&moves[*id]));
        let mut recounted = vec![Vec::new(); faces.sides + 1];
        for id in varying {
            recounted[faces.index(moves[id].dice.faces()[0])].push(id);
        }
        let precedence = |id| engine.precedence(rules, id, &Roll::EMPTY);
        let fixed = BestMoves::new(moves, space, fixed.into_iter(), precedence, &context.quiet());
        let busting = BestMoves::busting(rules, space, thrown, context);
        let points = Vec::with_capacity(space.len());
        let mut run = Self { engine, fixed, recounted, busting, points };
        run.points.push(0);
        for n in (1..=space.multisets.dice).take_while(|_| !context.is_cancelled()) {
            let score = |row| {
                if context.is_cancelled() {
                    return 0;
                }
                run.score(rules, space, row).unwrap_or(0)
            };
            let level: Vec<_> =
                space.level(n).into_par_iter().with_min_len(2048).map(score).collect();
            context.advance(level.len() as u64);
            run.points.extend(level);
        }
        run
    }

    /// The points of a row, from those of fewer dice.
    fn score(&self, rules: &Rules, space: &Space, row: usize) -> Option<i64> {
        let moves = &rules.moves.scoring;
        // Most rules and engines can do without the roll itself, which is slow to build.
        if rules.pick() == Pick::Many && !space.is_ordered() && self.engine != Engine::GreedyRecount
        {
            let id = self.fixed.get(row).filter(|_| !self.busts(row))?;
            return Some(moves[id].points + self.points[self.fixed.rest(row)]);
        }
        let roll = space.roll(row);
        let id = self.choose(rules, row, &roll)?;
        Some(
            self.engine.worth(&moves[id], &roll) + self.points[space.row(&after(rules, id, &roll))],
        )
    }

    fn busts(&self, row: usize) -> bool {
        self.busting.as_ref().is_some_and(|busting| busting.get(row).is_some())
    }

    fn choose(&self, rules: &Rules, row: usize, roll: &Roll) -> Option<usize> {
        if self.busts(row) {
            return None;
        }
        if self.engine != Engine::GreedyRecount {
            return self.fixed.get(row);
        }
        let singles =
            roll.groups().flat_map(|(face, _)| &self.recounted[rules.hand.faces.index(face)]);
        self.engine.choose(rules, roll, singles.copied().chain(self.fixed.get(row)))
    }
}
