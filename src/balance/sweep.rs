//! A grid of variants of some rules, and the figures of each.

use itertools::Itertools;

use super::grid::{Shard, Vary};
use crate::analysis::Analysis;
use crate::error::{Error, Result};
use crate::limits;
use crate::play::game::Effort;
use crate::play::{Game, Turn};
use crate::progress::Silent;
use crate::rules::{Engine, RuleFile};

/// How much is worked out for each variant.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Depth {
    Turn,
    Game,
    /// The game and its length, which takes a solve of its own.
    Length,
}

pub(crate) struct Sweep {
    pub file: RuleFile,
    pub varied: Vec<Vary>,
    pub shard: Shard,
    pub depth: Depth,
    /// The variants in this shard.
    pub len: usize,
}

/// The figures of a variant, as far as its rules allow.
#[derive(Default)]
pub(crate) struct Outcome {
    pub mean: Option<f64>,
    pub bust: Option<f64>,
    pub greedy_differing: Option<usize>,
    pub turn_points: Option<f64>,
    pub first_player_wins: Option<f64>,
    pub expected_turns: Option<f64>,
    pub error: Option<Error>,
}

impl Sweep {
    pub fn new(file: RuleFile, varied: Vec<Vary>, shard: Shard, depth: Depth) -> Result<Self> {
        if let Some(name) = varied.iter().map(|it| &it.name).duplicates().next() {
            return Err(Error::input(format!("`{name}` is varied twice"))
                .help("give all its values in one list"));
        }
        // A value that is wrong for the rules gets its row. One that is no value at all is a typo.
        for vary in &varied {
            vary.first_of_each_item().try_for_each(|value| file.clone().set(&vary.name, &value))?;
        }
        let size = varied.iter().map(Vary::count).fold(1, u128::saturating_mul);
        limits::GRID.check(size)?;
        let len = size.saturating_sub(u128::from(shard.number - 1)).div_ceil(shard.of.into());
        let limit = if depth > Depth::Turn { limits::GAME_VARIANTS } else { limits::VARIANTS };
        limit
            .check(len)
            .map_err(|error| error.help("take longer steps, or split the sweep with --shard"))?;
        Ok(Self { file, varied, shard, depth, len: len as usize })
    }

    /// The values of this shard's variant at `place`. The last name varies fastest.
    pub fn values(&self, place: usize) -> Vec<String> {
        let mut number =
            place as u128 * u128::from(self.shard.of) + u128::from(self.shard.number - 1);
        let digit = |vary: &Vary| {
            let value = vary.value(number % vary.count());
            number /= vary.count();
            value
        };
        self.varied.iter().rev().map(digit).collect_vec().into_iter().rev().collect()
    }

    /// All that a shard's rows depend on, but for the rule file and the changes made to it.
    pub fn spelled(&self, Shard { number, of }: Shard) -> String {
        let game = match self.depth {
            Depth::Turn => "false",
            Depth::Game => "true",
            Depth::Length => "full",
        };
        let varied = self.varied.iter().map(Vary::spelled).join(" ");
        format!("{varied} game={game} shard={number}/{of}")
    }

    pub fn run(&self, place: usize, limited: bool) -> Outcome {
        let mut outcome = Outcome::default();
        outcome.error = self.fill(place, limited, &mut outcome).err();
        outcome
    }

    fn fill(&self, place: usize, limited: bool, outcome: &mut Outcome) -> Result<()> {
        let mut file = self.file.clone();
        self.varied
            .iter()
            .zip(self.values(place))
            .try_for_each(|(vary, value)| file.set(&vary.name, &value))?;
        let rules = file.validate()?;
        let analysis = Analysis::new(&rules)?;
        let summary = analysis.summarize(rules.dice());
        (outcome.mean, outcome.bust) = (Some(summary.mean.to_f64()), Some(summary.bust.to_f64()));
        let greedy = analysis.compare(Engine::Greedy)?;
        outcome.greedy_differing =
            Some(analysis.rows().filter(|row| greedy.gap(*row) != 0).count());
        // An infinite turn may still belong to a game that can be solved.
        let turn = Turn::points_if_any(&rules).transpose();
        outcome.turn_points = turn.as_ref().ok().and_then(|points| points.or(outcome.mean));
        if self.depth > Depth::Turn {
            let game = Game::between(&[&rules], Effort { limited, ..Effort::PLAIN })?;
            outcome.first_player_wins = Some(game.first_player_wins());
            outcome.expected_turns =
                (self.depth == Depth::Length).then(|| game.length(&Silent)).transpose()?;
        }
        turn.map(drop)
    }
}
