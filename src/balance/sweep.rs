//! A grid of variants of some rules, and the figures of each.

use std::str::FromStr;

use itertools::Itertools;

use crate::analysis::Analysis;
use crate::error::{Error, Result};
use crate::limits;
use crate::play::game::Effort;
use crate::play::{Game, Turn};
use crate::rules::{Engine, RuleFile};
use crate::words::shortened;

/// A param or a setting, and the values that it takes: `straight=1000..2000:250,5000`.
#[derive(Clone, Debug)]
pub(crate) struct Vary {
    pub name: String,
    items: Vec<Item>,
}

#[derive(Clone, Debug)]
enum Item {
    Range { first: i64, step: i128, count: u128 },
    Word(String),
}

impl FromStr for Vary {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (name, values) = text
            .split_once('=')
            .ok_or_else(|| Error::input("expected NAME=A..B:STEP or NAME=A,B,C"))?;
        // `1,000..3,000` would otherwise be 1, then 0 to 3, then 0.
        let is_thousands = |item: &str| {
            item.starts_with('0') && item.bytes().take_while(u8::is_ascii_digit).count() == 3
        };
        if values.split(',').skip(1).any(is_thousands) {
            return Err(Error::input("commas separate values, so write 1000 and not 1,000"));
        }
        Ok(Self {
            name: name.trim().into(),
            items: values.split(',').map(|it| Item::parse(it.trim())).try_collect()?,
        })
    }
}

impl Item {
    fn parse(text: &str) -> Result<Self> {
        let number = |text: &str| text.trim().replace('_', "").parse::<i64>();
        let Some((first, rest)) = text.split_once("..") else {
            return Ok(number(text).map_or_else(
                |_| Self::Word(text.into()),
                |first| Self::Range { first, step: 1, count: 1 },
            ));
        };
        let (last, step) = rest.split_once(':').unwrap_or((rest, "1"));
        let wrong = |why| Error::input(format!("`{}` is no range: {why}", shortened(text, 60)));
        let (Ok(first), Ok(last), Ok(step)) =
            (number(first), number(last.trim_start_matches('=')), number(step))
        else {
            return Err(wrong("write A..B or A..B:STEP, in whole numbers"));
        };
        match (step, first <= last) {
            (..=0, _) => Err(wrong("its step must be above 0")),
            (_, false) => Err(wrong("the smaller number comes first")),
            _ => Ok(Self::Range {
                first,
                step: step.into(),
                count: u128::from(first.abs_diff(last)) / step as u128 + 1,
            }),
        }
    }

    fn count(&self) -> u128 {
        if let Self::Range { count, .. } = self { *count } else { 1 }
    }
}

impl Vary {
    pub fn count(&self) -> u128 {
        self.items.iter().map(Item::count).sum()
    }

    pub fn value(&self, mut place: u128) -> String {
        for item in &self.items {
            match item {
                _ if place >= item.count() => place -= item.count(),
                Item::Range { first, step, .. } => {
                    return (i128::from(*first) + step * place as i128).to_string();
                }
                Item::Word(word) => return word.clone(),
            }
        }
        String::new()
    }

    /// The values, spelled one way however they were typed.
    fn spelled(&self) -> String {
        let spell = |item: &Item| match item {
            Item::Range { first, step, count } => format!("{first}+{step}x{count}"),
            Item::Word(word) => word.clone(),
        };
        format!("{}={}", self.name, self.items.iter().map(spell).join(","))
    }
}

/// One of several equal shares of a grid, which take its variants in turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shard {
    /// From 1.
    pub number: u64,
    pub of: u64,
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let shard = text.split_once('/').and_then(|(number, of)| {
            Some(Self { number: number.parse().ok()?, of: of.parse().ok()? })
        });
        shard
            .filter(|it| (1..=it.of).contains(&it.number))
            .ok_or_else(|| Error::input("expected I/N, with I from 1 to N"))
    }
}

pub(crate) struct Sweep {
    pub file: RuleFile,
    pub varied: Vec<Vary>,
    pub shard: Shard,
    pub with_game: bool,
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
    pub error: Option<Error>,
}

impl Sweep {
    pub fn new(file: RuleFile, varied: Vec<Vary>, shard: Shard, with_game: bool) -> Result<Self> {
        if let Some(name) = varied.iter().map(|it| &it.name).duplicates().next() {
            return Err(Error::input(format!("`{name}` is varied twice"))
                .help("give all its values in one list"));
        }
        // A value that is wrong for the rules gets its row. One that is no value at all is a typo.
        for vary in &varied {
            let mut place = 0;
            for item in &vary.items {
                file.clone().set(&vary.name, &vary.value(place))?;
                place += item.count();
            }
        }
        let size = varied.iter().map(Vary::count).fold(1, u128::saturating_mul);
        limits::GRID.check(size)?;
        let len = size.saturating_sub(u128::from(shard.number - 1)).div_ceil(shard.of.into());
        let limit = if with_game { limits::GAME_VARIANTS } else { limits::VARIANTS };
        limit
            .check(len)
            .map_err(|error| error.help("take longer steps, or split the sweep with --shard"))?;
        Ok(Self { file, varied, shard, with_game, len: len as usize })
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
        format!(
            "{} game={} shard={number}/{of}",
            self.varied.iter().map(Vary::spelled).join(" "),
            self.with_game
        )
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
        let turn =
            rules.turn.map(|_| Turn::solve(&rules).map(|turn| turn.expected_points())).transpose();
        outcome.turn_points = turn.as_ref().ok().and_then(|points| points.or(outcome.mean));
        if self.with_game {
            outcome.first_player_wins = Some(
                Game::between(&[&rules], Effort { limited, ..Effort::PLAIN })?.first_player_wins(),
            );
        }
        turn.map(drop)
    }
}
