//! What the first seat is worth, and the head starts that even the seats.

use itertools::Itertools;

use super::ReviewOptions;
use super::figure::{Gauge, ReviewFigure};
use super::games::{Games, for_points, in_columns};
use super::reviewer::Draft;
use crate::analysis::Finding;
use crate::base::words::{counted, percent};
use crate::base::{Context, ErrorKind, Result, message, option, option_with, question};
use crate::play::simulate::{Series, Statistic, StatisticKind};

/// The table for which head starts are sought, beside that for two.
const EVENED_TABLE: usize = 4;
/// Two cores solve a race of this much work in about a second.
const QUICK_WORK: u64 = 15_000_000_000;
/// A step of the general solver costs about so many of a kernel's.
const GENERAL_STEP: u64 = 10;

impl Games<'_> {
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
                    "When two players play for points, the first wins {share} of games. {beside} {evened}"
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
        let lead = "With more players, who all play for points, the first seat wins:".into();
        let rows = in_columns(shares[1..].iter().map(row).collect());
        draft.findings.push(Finding::with_lines(lead, rows));
        let evened = self.evened(draft, EVENED_TABLE)?;
        draft.say(evened);
        draft.method.push(self.method());
        let games = self.count_for_starts().map(|count| counted(count, "game"));
        draft
            .method
            .extend(games.map(|games| format!("Each set of head starts was tried in {games}.")));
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
            "Nothing, if everyone plays for points. Each has a {own} of their own, so the first of two \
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
            "When two players both play to win, the first wins {} of games. {} {remedy}",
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

    /// A search for head starts plays its games several times over. In too few, it would follow their luck.
    fn count_for_starts(&self) -> Option<u64> {
        const FEWEST: u64 = 2_000;
        const ENOUGH: u64 = 10_000;
        (self.count >= FEWEST).then(|| (self.count / 4).max(ENOUGH).min(self.count))
    }

    /// Finds the head starts for so many players for points, and says what they are.
    fn evened(&self, draft: &mut Draft, seats: usize) -> Result<String> {
        let Some(count) = self.count_for_starts() else {
            return Ok(format!("These games are too few to find head starts for {seats} players."));
        };
        let series = Series { even_seats: true, ..Series::of(count, self.seed) };
        let Some(found) = self.venue.play(&for_points(seats), series)?.even_seats else {
            return Ok(String::new());
        };
        for (seat, start) in (1..).zip(&found.start) {
            let figure = ReviewFigure::exact(Gauge::HeadStart, *start as f64).among(seats);
            let figure = ReviewFigure { sample: Some(count), ..figure };
            draft.keep(figure.about(&format!("seat {seat}")));
        }
        let is_as_written =
            self.rules.game.is_some_and(|race| race.start.starts_with(&found.start));
        let (players, start) = (counted(seats, "player"), found.start.iter().join(", "));
        Ok(match (is_as_written, found.is_even()) {
            (true, true) => format!("For {players}, these games show no edge for any seat."),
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
}
