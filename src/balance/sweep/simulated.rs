//! The simulated games of a sweep, whose number of players may be one of its axes.

use super::Vary;
use crate::base::{Context, Error, Result, limits, message, option};
use crate::play::simulate::Statistics;
use crate::questions::{SimulateOptions, simulate};
use crate::rules::{RuleFile, Rules};

/// The name under which the number of players is varied. A param of that name hides it.
const PLAYERS: &str = "players";

#[derive(Clone)]
pub(crate) struct Simulated {
    pub options: SimulateOptions,
    /// The place of the number of players among the axes, if it varies.
    pub(super) axis: Option<usize>,
    /// The most players of any variant.
    pub(super) seats: usize,
}

impl Simulated {
    pub(super) fn new(
        file: &RuleFile,
        varied: &[Vary],
        options: Option<&SimulateOptions>,
    ) -> Result<Option<Self>> {
        let axis =
            varied.iter().position(|axis| axis.name == PLAYERS && file.whole(PLAYERS).is_none());
        if axis.is_none() && options.is_none() {
            return Ok(None);
        }
        let options = options.cloned().unwrap_or_default();
        options.check_beside_other_figures()?;
        let seats = match axis.map(|place| &varied[place]) {
            Some(_) if options.seats.is_some() => {
                return Err(Error::input(message![
                    format!("`{PLAYERS}` is varied, so give no "),
                    option("seats")
                ]));
            }
            Some(vary) => (0..vary.count())
                .try_fold(0, |most, place| Ok(seats(&vary.value(place))?.max(most)))?,
            None => options.seated()?.len(),
        };
        Ok(Some(Self { options, axis, seats }))
    }

    /// `values` are those of the variant.
    pub(super) fn play(
        &self,
        rules: &Rules,
        values: &[String],
        context: &Context,
    ) -> Result<Statistics> {
        let varied = self.axis.map(|place| seats(&values[place])).transpose()?;
        let options = self.options.clone().seats(varied.or(self.options.seats));
        Ok(simulate(rules, &options, context)?.statistics)
    }

    /// All that the games depend on beside the rules and the axes.
    #[cfg(feature = "files")]
    pub fn spelled(&self) -> String {
        let SimulateOptions { players, games, seed, .. } = &self.options;
        let players = itertools::join(players, " ");
        format!("players={} strategies=[{players}] games={games} seed={seed}", self.seats)
    }
}

fn seats(value: &str) -> Result<usize> {
    let most = limits::PLAYERS.most as usize;
    value.parse().ok().filter(|seats| (1..=most).contains(seats)).ok_or_else(|| {
        Error::input(format!("`{PLAYERS}` must be from 1 to {most}, not `{value}`"))
            .in_option("vary")
    })
}
