//! Games between players for points: how long they last, and how close they are.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::ReviewOptions;
use super::figure::{Gauge, ReviewFigure};
use super::reviewer::Draft;
use crate::analysis::Finding;
use crate::base::words::{counted, from_to};
use crate::base::{Context, Result};
use crate::play::policy::Strategy;
use crate::play::simulate::{
    Estimate, Quantity, Reduction, Series, SimulateResult, Statistic, Venue,
};
use crate::rules::Rules;

const SEATS: RangeInclusive<usize> = 2..=6;

pub(super) struct Games<'a> {
    pub rules: &'a Rules,
    pub venue: Venue<'a>,
    /// How many are played for each number of players.
    pub count: u64,
    pub seed: u64,
    /// For two players, then for three, and so on.
    pub tables: Vec<SimulateResult>,
}

pub(super) fn for_points(seats: usize) -> Vec<Strategy> {
    vec![Strategy::MaxPoints; seats]
}

/// About a second's worth of games. It goes by their length and not by a clock, so that every machine
/// gives the same review.
fn usual_count(rules: &Rules, venue: &Venue, seed: u64) -> Result<u64> {
    /// Games for two of more throws than this are played less often.
    const USUAL_THROWS: f64 = 150.0;
    const TRIAL: u64 = 20;
    let most: f64 = match (&rules.card, rules.game) {
        (Some(_), _) if !rules.has_regular_turn() => 200.0,
        (Some(_), _) => 2_000.0,
        (None, Some(_)) if rules.has_regular_game() => 40_000.0,
        _ => 4_000.0,
    };
    let trial = venue.play(&for_points(2), Series::of(TRIAL, seed))?;
    let count = (most * USUAL_THROWS / mean(&trial, Quantity::Throws).value).min(most) as u64;
    let unit = 10_u64.pow(count.max(1).ilog10());
    Ok((count / unit * unit).max(TRIAL))
}

fn statistic(games: &SimulateResult, statistic: Statistic) -> Estimate {
    games.statistics.get(statistic).unwrap_or(Estimate { value: 0.0, low: None, high: None })
}

pub(super) fn mean(games: &SimulateResult, quantity: Quantity) -> Estimate {
    statistic(games, Statistic::of(quantity, Reduction::Mean))
}

/// Lines whose cells stand in columns.
pub(super) fn in_columns(rows: Vec<Vec<String>>) -> Vec<String> {
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max();
    let line = |row: &Vec<String>| {
        let cells = row.iter().enumerate();
        let cells = cells.map(|(column, cell)| format!("{cell:0$}", width(column).unwrap_or(0)));
        cells.collect_vec().join("  ").trim_end().to_string()
    };
    rows.iter().map(line).collect()
}

impl<'a> Games<'a> {
    pub fn play(rules: &'a Rules, options: &ReviewOptions, context: &Context) -> Result<Self> {
        let (venue, seed) = (Venue::new(rules, context)?, options.seed);
        let count = options.games.map_or_else(|| usual_count(rules, &venue, seed), Ok)?;
        let mut games = Self { rules, venue, count, seed, tables: Vec::new() };
        let seats = if games.are_single_turns() { 2..=2 } else { SEATS };
        let play = |seats| games.venue.play(&for_points(seats), Series::of(count, seed));
        games.tables = seats.map(play).try_collect()?;
        Ok(games)
    }

    pub fn are_single_turns(&self) -> bool {
        self.rules.card.is_none() && self.rules.game.is_none()
    }

    pub fn of_two(&self) -> &SimulateResult {
        &self.tables[0]
    }

    /// Keeps a figure of each number of players, for as long as their games have it.
    pub fn by_table(&self, draft: &mut Draft, gauge: Gauge, of: Statistic) -> Vec<ReviewFigure> {
        let figure = |table: &SimulateResult| {
            let figure = ReviewFigure::simulated(gauge, table.statistics.get(of)?, self.count);
            Some(draft.keep(figure.among(table.players.len())))
        };
        self.tables.iter().map_while(figure).collect()
    }

    /// Lists the cells of each number of players past two. They are given its place among the tables.
    fn larger_tables(lead: &str, tables: usize, cells: impl Fn(usize) -> Vec<String>) -> Finding {
        let row = |place: usize| [vec![format!("{} players:", place + 2)], cells(place)].concat();
        Finding::with_lines(lead.into(), in_columns((1..tables).map(row).collect()))
    }

    pub fn method(&self) -> String {
        let each = if self.tables.len() > 1 { " for each number of players" } else { "" };
        format!(
            "Simulated: {}{each}, with seed {}, in which all play `max-points`. Margins are at 95%.",
            counted(self.count, "game"),
            self.seed
        )
    }

    pub fn length(&self, draft: &mut Draft) -> Result<()> {
        let throws =
            self.by_table(draft, Gauge::Throws, Statistic::of(Quantity::Throws, Reduction::Mean));
        let rounds =
            self.by_table(draft, Gauge::Rounds, Statistic::of(Quantity::Rounds, Reduction::Mean));
        let (name, usual) = (self.rules.name(), throws[0].counting("throw"));
        let beside = draft.beside(&throws[0]);
        draft.method.push(self.method());
        if !draft.presets().is_empty() {
            draft.method.push("The figures of presets are those of their own reviews.".into());
        }
        if self.are_single_turns() {
            draft.say(format!(
                "{name} has no [game] and no [card], so this review takes a game to be one turn \
                 each, which the higher total wins. For two, that is {usual} on average. \
                 {beside}"
            ));
            return Ok(());
        }
        let [low, high] = [Reduction::P10, Reduction::P90].map(|reduction| {
            statistic(self.of_two(), Statistic::of(Quantity::Rounds, reduction)).value as i64
        });
        let in_rounds = match &self.rules.card {
            Some(_) => format!("Every game has {}, one for each box.", counted(low, "round")),
            None if low == high => {
                format!("At least 8 games in 10 have exactly {}.", counted(low, "round"))
            }
            None => format!(
                "Such a game has {} on average, and at least 8 games in 10 have {}.",
                rounds[0].counting("round"),
                from_to(low, high)
            ),
        };
        draft.say(format!("A game of {name} for two takes {usual} on average. {beside}"));
        draft.say(in_rounds);
        let cells = |place: usize| {
            let rounds = self.rules.card.is_none().then(|| rounds[place].counting("round"));
            [throws[place].counting("throw")].into_iter().chain(rounds).collect()
        };
        draft.findings.push(Self::larger_tables(
            "With more players it takes:",
            throws.len(),
            cells,
        ));
        Ok(())
    }

    pub fn comebacks(&self, draft: &mut Draft) -> Result<()> {
        let comebacks = self.by_table(draft, Gauge::Comebacks, Statistic::COMEBACKS);
        if comebacks.is_empty() {
            if self.rules.game.is_some() {
                draft.say("Hardly. Every game ended in the round in which someone first had half the goal.".into());
                draft.method.push(self.method());
            } else {
                draft.say("No. A game has only one round.".into());
            }
            return Ok(());
        }
        let changes = self.by_table(
            draft,
            Gauge::LeadChanges,
            Statistic::of(Quantity::LeadChanges, Reduction::Mean),
        );
        draft.say(format!(
            "With two players, the winner was behind at half-way in {} of games. {} The lead \
             changes {} in a game, on average.",
            comebacks[0].with_margin(),
            draft.beside(&comebacks[0]),
            changes[0].counting("time"),
        ));
        let lead = "With more players, the winner was behind at half-way in:";
        let share = |place: usize| vec![comebacks[place].with_margin() + " of games"];
        let larger = || Self::larger_tables(lead, comebacks.len(), share);
        draft.findings.extend((comebacks.len() > 1).then(larger));
        draft.method.push(self.method());
        draft.method.push(match self.rules.card {
            Some(_) => "Half-way is when half the boxes are filled.".into(),
            None => "Half-way is the end of the first round in which someone has half the goal. \
                     Games that end before it do not count."
                .into(),
        });
        Ok(())
    }
}
