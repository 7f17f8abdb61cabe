//! The variants of a sweep, by their places in its shard.

use std::borrow::Cow;

use itertools::Itertools;

use super::simulated::Simulated;
use super::{Figure, Shard, SweepOptions, Target, Variant, Vary};
use crate::analysis::Analysis;
use crate::balance::note_unsolved_game;
use crate::base::{Context, Error, Result, limits, message, option};
use crate::play::simulate::Statistic;
use crate::play::solve::{Game, SolvedCard};
use crate::play::turn::Turn;
use crate::rules::{Changes, Engine, RuleFile, Rules};

#[derive(Clone)]
pub(crate) struct SweepGrid {
    /// With the changes that all variants share.
    pub file: RuleFile,
    pub varied: Vec<Vary>,
    pub shard: Shard,
    /// What is worked out for each variant.
    pub figures: Vec<Figure>,
    pub simulated: Option<Simulated>,
    pub target: Option<Target>,
    /// The variants in this shard.
    pub len: usize,
}

impl SweepGrid {
    pub fn new(file: &RuleFile, options: &SweepOptions, context: &Context) -> Result<Self> {
        let (file, shard) = (file.changed(&options.changes)?, options.shard);
        let simulated = Simulated::new(&file, &options.vary, options.simulate.as_ref())?;
        let players = simulated.as_ref().and_then(|games| games.axis);
        check_axes(&file, &options.vary, players).map_err(|error| error.in_option("vary"))?;
        check_overrides(&options.vary, &options.changes)?;
        let size = options.vary.iter().map(Vary::count).fold(1, u128::saturating_mul);
        limits::GRID.check(size).map_err(|error| error.in_option("vary"))?;
        let len = size.saturating_sub(u128::from(shard.number - 1)).div_ceil(shard.of.into());
        let varies_card = options.vary.iter().any(|axis| axis.name.starts_with("card."));
        let (figures, limit) = match (options.game, options.full) {
            _ if file.has_card() || varies_card => (&Figure::OF_A_CARD[..], limits::GAME_VARIANTS),
            (_, true) => (&Figure::ALL[..6], limits::GAME_VARIANTS),
            (true, false) => (&Figure::ALL[..5], limits::GAME_VARIANTS),
            _ if simulated.is_some() => (&Figure::ALL[..4], limits::GAME_VARIANTS),
            (false, false) => (&Figure::ALL[..4], limits::VARIANTS),
        };
        let statistics = simulated.iter().flat_map(|games| Statistic::all(games.seats));
        let varies_opening = options.vary.iter().any(|axis| axis.name == "turn.opening");
        let of_opening = Figure::OF_OPENING.into_iter().filter(|_| varies_opening);
        let figures = figures
            .iter()
            .copied()
            .chain(of_opening)
            .chain(statistics.map(Figure::Simulated))
            .collect_vec();
        check_columns(&options.vary, &figures).map_err(|error| error.in_option("vary"))?;
        let advice = message!["take longer steps, or split the sweep with ", option("shard")];
        limit.check(len).map_err(|error| error.help(advice))?;
        if !figures.contains(&Figure::FirstPlayerWins) && simulated.is_none() {
            note_unsolved_game(options.vary.iter().map(|axis| &axis.name), context);
        }
        options.target.map(|target| target.check(&figures)).transpose()?;
        Ok(Self {
            file,
            varied: options.vary.clone(),
            shard,
            figures,
            simulated,
            target: options.target,
            len: len as usize,
        })
    }

    pub fn columns(&self) -> Vec<String> {
        let figures =
            self.figures.iter().flat_map(|figure| figure.columns()).chain(["error".into()]);
        self.varied.iter().map(|axis| axis.name.clone()).chain(figures).collect()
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

    /// Fails only if it is cancelled. Any other error belongs to the variant. It comes with the
    /// warnings on its rules.
    pub(super) fn work_out(
        &self,
        place: usize,
        context: &Context,
    ) -> Result<(Variant, Vec<String>)> {
        let mut variant = Variant { values: self.values(place), ..Variant::default() };
        let rules = self.rules(&variant.values);
        let warnings = rules.as_ref().map_or(Vec::new(), |rules| rules.warnings().into());
        let error = rules.and_then(|rules| self.find_figures(&rules, &mut variant, context)).err();
        variant.error = error.map(|error| error.on_one_line(context.spelling));
        context.check().map(|()| (variant, warnings))
    }

    fn rules(&self, values: &[String]) -> Result<Rules> {
        let mut file = self.file.clone();
        let players = self.simulated.as_ref().and_then(|games| games.axis);
        for (place, (vary, value)) in self.varied.iter().zip(values).enumerate() {
            if Some(place) != players {
                file.set(&vary.name, value)?;
            }
        }
        file.validate()
    }

    fn find_figures(&self, rules: &Rules, variant: &mut Variant, context: &Context) -> Result<()> {
        let analysis = Analysis::with(Cow::Borrowed(rules), context)?;
        variant.mean = Some(analysis.mean(rules.dice()).to_f64());
        variant.bust = Some(analysis.bust(rules.dice()).to_f64());
        let greedy = analysis.compare(Engine::Greedy)?;
        variant.greedy_differing =
            Some(analysis.rows().filter(|row| greedy.gap(*row) != 0).count());
        // An infinite turn may still belong to a game that can be solved.
        let turn = Turn::points_if_any(rules, context).transpose();
        variant.turn_points = turn.as_ref().ok().and_then(|points| points.or(variant.mean));
        if self.figures.contains(&Figure::OpeningBust) {
            let opening = Turn::solve_in(rules, context).and_then(|turn| turn.opening(context));
            let figures =
                opening.ok().flatten().map(|opening| (opening.expected_points, opening.bust));
            (variant.opening_points, variant.opening_bust) = figures.unzip();
        }
        variant.card_points = SolvedCard::mean_if_any(rules, context).transpose()?;
        if self.figures.contains(&Figure::FirstPlayerWins) {
            let game = Game::between(&[rules], context)?;
            variant.first_player_wins = Some(game.first_player_wins());
            let wants_length = self.figures.contains(&Figure::ExpectedTurns);
            variant.expected_turns = wants_length.then(|| game.length(context)).transpose()?;
        }
        if let Some(simulated) = &self.simulated {
            variant.statistics = simulated.play(rules, &variant.values, context)?;
        }
        turn.map(drop)
    }
}

/// A value that is wrong for the rules gets its row. One that is no value at all is a typo.
/// `players` is the place of any axis that is not of the rules.
fn check_axes(file: &RuleFile, varied: &[Vary], players: Option<usize>) -> Result<()> {
    if varied.is_empty() {
        return Err(Error::input(message![option("vary"), " needs a param or a setting"]));
    }
    if let Some(name) = varied.iter().map(|axis| &axis.name).duplicates().next() {
        return Err(Error::input(format!("`{name}` is varied twice"))
            .help("give all its values in one list"));
    }
    varied.iter().enumerate().filter(|(place, _)| Some(*place) != players).try_for_each(
        |(_, vary)| {
            vary.first_of_each_item().try_for_each(|value| file.clone().set(&vary.name, &value))
        },
    )
}

fn check_overrides(varied: &[Vary], changes: &Changes) -> Result<()> {
    let overridden =
        varied.iter().find_map(|axis| Some((&axis.name, changes.option_that_sets(&axis.name)?)));
    overridden.map_or(Ok(()), |(name, by)| {
        let error = Error::input(message![
            format!("`{name}` is varied, and "),
            option(by),
            " gives it a value too"
        ]);
        Err(error.help("keep one of the two"))
    })
}

/// A rule file does not reserve the name of every figure, as older files must stay valid.
fn check_columns(varied: &[Vary], figures: &[Figure]) -> Result<()> {
    let mut names = figures.iter().flat_map(|figure| figure.columns());
    match names.find(|name| varied.iter().any(|axis| axis.name == *name)) {
        Some(name) => Err(Error::input(format!("`{name}` is a column of this sweep too"))
            .help("rename the param")),
        None => Ok(()),
    }
}
