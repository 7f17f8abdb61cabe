//! The scores and the cards that were given, as the standings of a game.

use std::cmp::Reverse;

use itertools::Itertools;

use super::card::read_card;
use super::situation::{Situation, in_steps};
use crate::base::words::counted;
use crate::base::{Error, Result, message, option};
use crate::play::graph::{CardGraph, Graph, Shape};
use crate::play::state::{Seat, Stage, Standing, Standings, Steps};

impl Situation<'_> {
    pub fn seats(&self) -> usize {
        self.options.scores.as_ref().map_or(1 + self.options.their_cards.len(), Vec::len)
    }

    pub(super) fn standings(&self, graph: &Graph) -> Result<Standings> {
        let mut standings = graph.rulebook.start(self.seats());
        standings.players[0].busts = self.options.busts_of(0);
        if let Shape::Layered(card) = &graph.shape {
            self.lay_out_cards(card, &mut standings)?;
        }
        if let Some(scores) = &self.options.scores {
            self.lay_out_scores(graph, scores, &mut standings)?;
        }
        Ok(standings)
    }

    /// The asker takes the first seat, and those who have yet to move in this round follow.
    fn lay_out_cards(&self, model: &CardGraph, standings: &mut Standings) -> Result<()> {
        let (rules, options) = (self.rules, self.options);
        let mut cards = vec![read_card(rules, model, (&options.card, options.repeats), true)?];
        for (place, card) in options.their_cards.iter().enumerate() {
            let repeats = options.their_repeats.get(place).copied().unwrap_or(0);
            cards.push(read_card(rules, model, (card, repeats), false)?);
            let (mine, theirs) = (options.card.len(), card.len());
            if !(mine..=mine + 1).contains(&theirs) {
                let (theirs, mine) = (counted(theirs, "box"), counted(mine, "box"));
                let problem = format!(" has {theirs} filled, and yours has {mine}");
                return Err(Error::input(message![option("their_cards"), problem])
                    .help("you move next, so an opponent has filled as many as you, or one more"));
            }
        }
        cards.sort_by_key(|(card, _)| Reverse(model.boxes.open(card.filled).count()));
        for (seat, (card, points)) in cards.into_iter().enumerate() {
            (standings.cards[seat], standings.players[seat].score) = (card, Steps(points));
        }
        Ok(())
    }

    /// The scores are in the order of play from the asker on, which is also that of the last turns.
    fn lay_out_scores(
        &self,
        graph: &Graph,
        scores: &[i64],
        standings: &mut Standings,
    ) -> Result<()> {
        let (race, seats) = (graph.rulebook.race(), scores.len());
        let standing = |(player, points): (usize, &i64)| {
            let (score, lowest) =
                (in_steps("scores", *points, race.step)?, race.step.points(race.floor));
            if score < race.floor {
                let problem = format!(" has {points}, but no score falls below {lowest}");
                return Err(Error::input(message![option("scores"), problem]));
            }
            Ok(Standing { score, busts: self.options.busts_of(player) })
        };
        standings.players = scores.iter().enumerate().map(standing).try_collect()?;
        let is_reached = standings.scores().any(|score| score >= race.goal);
        let seat = self.options.seat.unwrap_or(if is_reached { seats } else { 1 }) - 1;
        standings.players.rotate_right(seat);
        standings.mover = Seat::all(seats).nth(seat).unwrap_or(Seat::FIRST);
        for other in standings.others(standings.mover) {
            standings.stage =
                race.stage_after(standings.stage, (other, seats), standings.of(other).score);
        }
        if standings.of_the_mover().score >= race.goal || matches!(standings.stage, Stage::Over(_))
        {
            return Err(Error::input(message![
                "with those ",
                option("scores"),
                " the game is over"
            ]));
        }
        Ok(())
    }
}
