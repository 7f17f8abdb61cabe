//! Games between players for points: how long they last, who wins them, and how close they are.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::ReviewOptions;
use super::figure::{Gauge, ReviewFigure};
use super::reviewer::Draft;
use crate::analysis::Finding;
use crate::base::words::{counted, from_to, percent};
use crate::base::{Context, ErrorKind, Result, message, option, option_with, question};
use crate::play::policy::Strategy;
use crate::play::simulate::{
    Estimate, Quantity, Reduction, Series, SimulateResult, Statistic, StatisticKind, Venue,
};
use crate::rules::Rules;

const SEATS: RangeInclusive<usize> = 2..=6;
/// The table for which head starts are sought, beside that for two.
const EVENED_TABLE: usize = 4;
/// Two cores solve a race of this much work in about a second.
const QUICK_WORK: u64 = 15_000_000_000;
/// A step of the general solver costs about so many of a kernel's.
const GENERAL_STEP: u64 = 10;

pub(super) struct Games<'a> {
    pub rules: &'a Rules,
    pub venue: Venue<'a>,
    /// How many are played for each number of players.
    pub count: u64,
    pub seed: u64,
    /// For two players, then for three, and so on.
    tables: Vec<SimulateResult>,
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
fn in_columns(rows: Vec<Vec<String>>) -> Vec<String> {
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
    fn by_table(&self, draft: &mut Draft, gauge: Gauge, of: Statistic) -> Vec<ReviewFigure> {
        let figure = |table: &SimulateResult| {
            let figure = ReviewFigure::simulated(gauge, table.statistics.get(of)?, self.count);
            Some(draft.keep(figure.among(table.players.len())))
        };
        self.tables.iter().map_while(figure).collect()
    }

    /// Lists some figures, each before its words, for each number of players past two.
    fn larger_tables(&self, lead: &str, columns: &[(&[ReviewFigure], &str)]) -> Finding {
        let row = |place: usize| {
            let cells = columns
                .iter()
                .map(|(figures, words)| format!("{} {words}", figures[place].with_margin()));
            [format!("{} players:", place + 2)].into_iter().chain(cells).collect()
        };
        Finding::with_lines(lead.into(), in_columns((1..columns[0].0.len()).map(row).collect()))
    }

    fn method(&self) -> String {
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
        let (name, usual) = (self.rules.name(), throws[0].with_margin());
        let beside = draft.beside(&throws[0]);
        draft.method.push(self.method());
        if self.are_single_turns() {
            draft.say(format!(
                "{name} has no [game] and no [card], so this review takes a game to be one turn \
                 each, which the higher total wins. For two, that is {usual} throws on average. \
                 {beside}"
            ));
            return Ok(());
        }
        let [low, high] = [Reduction::P10, Reduction::P90].map(|reduction| {
            statistic(self.of_two(), Statistic::of(Quantity::Rounds, reduction)).value as i64
        });
        let in_rounds = match &self.rules.card {
            Some(_) => format!("It always has {}, one for each box.", counted(low, "round")),
            None if low == high => {
                format!("At least 8 games in 10 have exactly {}.", counted(low, "round"))
            }
            None => format!(
                "That is {} rounds, and at least 8 games in 10 have {}.",
                rounds[0].with_margin(),
                from_to(low, high)
            ),
        };
        draft.say(format!(
            "A game of {name} for two takes {usual} throws on average. {beside} {in_rounds}"
        ));
        let columns = [(&throws[..], "throws"), (&rounds[..], "rounds")];
        let shown = if self.rules.card.is_some() { 1 } else { 2 };
        draft.findings.push(self.larger_tables("With more players it takes:", &columns[..shown]));
        Ok(())
    }

    pub fn seats(
        &mut self,
        draft: &mut Draft,
        options: &ReviewOptions,
        context: &Context,
    ) -> Result<()> {
        if self.rules.game.is_none() {
            return self.seats_that_are_alike(draft, context);
        }
        let shares = self.by_table(draft, Gauge::FirstSeat, Statistic(StatisticKind::Wins(1)));
        match self.venue.solve(&self.for_the_solve(options, context)) {
            Ok(()) => self.seats_of_a_solved_race(draft, context)?,
            Err(error) => {
                let (share, beside) = (shares[0].with_margin(), draft.beside(&shares[0]));
                let evened = self.evened(draft, 2)?;
                draft.say(format!(
                    "Of two who play for points, the first wins {share} of games. {beside} {evened}"
                ));
                let is_put_off = error.kind() == ErrorKind::Limit && !options.full;
                draft.findings.push(if is_put_off {
                    Finding::new("The race is too large to solve in a second or so.".into())
                        .with_hint(context.spell(message![option("full"), " takes the time."]))
                } else {
                    let cause = error.on_one_line(context.spelling);
                    Finding::new(format!("The race is not solved: {cause}."))
                });
            }
        }
        let row = |share: &ReviewFigure| {
            let seats = share.players.unwrap_or(1);
            let even = Gauge::FirstSeat.write(1.0 / seats as f64);
            vec![format!("{seats} players:"), share.with_margin(), format!("where {even} is even")]
        };
        let lead = "Among more who play for points, the first seat wins:".into();
        let rows = in_columns(shares[1..].iter().map(row).collect());
        draft.findings.push(Finding::with_lines(lead, rows));
        let evened = self.evened(draft, EVENED_TABLE)?;
        draft.say(evened);
        draft.method.push(self.method());
        let games = counted(self.count_for_starts(), "game");
        draft.method.push(format!("Their head starts are sought in {games} each."));
        Ok(())
    }

    /// A cache would answer whatever the limit, and so make the review depend on what it holds.
    fn for_the_solve(&self, options: &ReviewOptions, context: &Context) -> Context {
        let mut context = context.clone();
        if !options.full {
            let step = if self.rules.has_regular_game() { 1 } else { GENERAL_STEP };
            (context.limits, context.cache) = (context.limits.at_most(QUICK_WORK / step), None);
        }
        context
    }

    fn seats_that_are_alike(&self, draft: &mut Draft, context: &Context) -> Result<()> {
        for seats in self.tables.iter().map(|table| table.players.len()) {
            draft.keep(ReviewFigure::exact(Gauge::FirstSeat, 1.0 / seats as f64).among(seats));
        }
        let own = if self.rules.card.is_some() { "card" } else { "turn" };
        draft.say(format!(
            "Nothing, among players for points. Each has a {own} of their own, so the first of two \
             wins 50% of games. {}",
            draft.beside(&draft.figures[0])
        ));
        let later =
            "A later seat knows what it has to beat, which helps a player who plays to win.";
        let mut finding = Finding::new(later.into());
        if self.rules.card.is_some() {
            let (game, seats) = (question("game"), option_with("seats", 2));
            let hint = message![game, " with ", seats, " finds how much, on a small card."];
            finding = finding.with_hint(context.spell(hint));
        }
        draft.findings.push(finding);
        draft.method.push("Exact, by symmetry. A tie is shared.".into());
        Ok(())
    }

    fn seats_of_a_solved_race(&self, draft: &mut Draft, context: &Context) -> Result<()> {
        let (Some(game), Some(race)) = (&self.venue.game, self.rules.game) else { return Ok(()) };
        let wins = game.first_player_wins();
        let figure = draft.keep(ReviewFigure::exact(Gauge::FirstSeatToWin, wins).among(2));
        let (mut starts, mut seat) = ([race.start[0], race.start[1]], 1);
        let mut found = game.fairest_head_start(context)?;
        if wins < 0.5 && found.0 == starts[1] {
            (seat, found) = (0, game.fairest_first_start(context)?);
        }
        let (start, evened) = found;
        let is_new = std::mem::replace(&mut starts[seat], start) != start;
        let head_start = ReviewFigure::exact(Gauge::HeadStart, start as f64).among(2);
        draft.keep(head_start.about(&format!("seat {}", seat + 1)));
        let remedy = if is_new {
            format!(
                "If the {} player starts with {}, the first wins {}. For that, write \
                 `start = {starts:?}` under [game].{}",
                ["first", "second"][seat],
                counted(start, "point"),
                percent(evened),
                self.on_opening(start > 0)
            )
        } else {
            "No head start brings that any nearer a half.".into()
        };
        draft.say(format!(
            "Of two who both play to win, the first wins {} of games. {} {remedy}",
            percent(wins),
            draft.beside(&figure),
        ));
        draft.method.push("Exact for two who play to win.".into());
        Ok(())
    }

    fn on_opening(&self, has_a_head_start: bool) -> &'static str {
        let is_spared = has_a_head_start && self.rules.turn.is_some_and(|turn| turn.has_opening());
        if is_spared { " A player with a head start has no need to open." } else { "" }
    }

    /// A search for head starts plays its games several times over.
    fn count_for_starts(&self) -> u64 {
        const ENOUGH: u64 = 10_000;
        (self.count / 4).max(ENOUGH).min(self.count)
    }

    /// Finds the head starts for so many players for points, and says what they are.
    fn evened(&self, draft: &mut Draft, seats: usize) -> Result<String> {
        let series = Series { even_seats: true, ..Series::of(self.count_for_starts(), self.seed) };
        let Some(found) = self.venue.play(&for_points(seats), series)?.even_seats else {
            return Ok(String::new());
        };
        for (seat, start) in (1..).zip(&found.start) {
            let figure = ReviewFigure::exact(Gauge::HeadStart, *start as f64).among(seats);
            let figure = ReviewFigure { sample: Some(self.count_for_starts()), ..figure };
            draft.keep(figure.about(&format!("seat {seat}")));
        }
        let is_as_written =
            self.rules.game.is_some_and(|race| race.start.starts_with(&found.start));
        let (players, start) = (counted(seats, "player"), found.start.iter().join(", "));
        Ok(match (is_as_written, found.is_even()) {
            (true, true) => format!("For {players}, these games cannot tell the seats apart."),
            (true, false) => format!("For {players}, no head starts that were tried do better."),
            (false, is_even) => format!(
                "For {players}, `start = [{start}]` under [game] {}.",
                if is_even {
                    "evens the seats, as far as these games can tell"
                } else {
                    "comes nearest to evening the seats, of the starts that were tried"
                }
            ),
        })
    }

    pub fn comebacks(&self, draft: &mut Draft) -> Result<()> {
        let comebacks = self.by_table(draft, Gauge::Comebacks, Statistic::COMEBACKS);
        if comebacks.is_empty() {
            draft.say("No: a game ends in its first round, so nobody trails and plays on.".into());
            return Ok(());
        }
        let changes = self.by_table(
            draft,
            Gauge::LeadChanges,
            Statistic::of(Quantity::LeadChanges, Reduction::Mean),
        );
        draft.say(format!(
            "Of two players, the one who trails at half-way wins {} of games. {} The lead changes \
             {} times in such a game, on average.",
            comebacks[0].with_margin(),
            draft.beside(&comebacks[0]),
            changes[0].with_margin(),
        ));
        let lead = "Among more, the winner was not leading at half-way in:";
        let larger = || self.larger_tables(lead, &[(&comebacks, "of games")]);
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
