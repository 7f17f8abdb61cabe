//! From the end of one turn to the start of the next: scores, `end` triggers and offers.

use super::rulebook::Rulebook;
use super::seat::Seat;
use super::standings::{Stage, Standing, Standings};
use super::steps::Steps;
use super::turn::{Phase, TurnEnd, TurnState};
use crate::base::Result;
use crate::rules::{Fact, Moment, Scene, Trigger};

impl Rulebook<'_> {
    /// Scores a turn that has ended, and passes the dice on. The standings then say whether the game
    /// is over. Gives the end as the standings judge it, and what it added to the score.
    pub fn finish_turn(
        &self,
        standings: &mut Standings,
        turn: &TurnState,
    ) -> Result<(TurnEnd, Steps)> {
        let (mover, end) = (standings.mover, self.banks.judge(standings, turn.end()));
        if let Some(counters) = standings.counters.get_mut(mover.index()) {
            *counters = turn.counters;
        }
        let mut triggers = self.rules.triggers_on(Moment::End).peekable();
        if end == TurnEnd::Win || !self.race().has_goal() || triggers.peek().is_none() {
            return Ok((end, self.end_turn(standings, end)));
        }
        let (race, seats, before) = (self.race(), standings.players.len(), standings.of(mover));
        let after = race.after_turn(before, end);
        standings.players[mover.index()] = after;
        let mut scene = Scene { counters: turn.counters, ..Scene::default() };
        scene.facts[Fact::Total] = if let TurnEnd::Bank(total) = end { total.0 } else { 0 };
        scene.facts[Fact::Before] = before.score.0;
        scene.facts[Fact::Busted] = end.is_bust().into();
        for trigger in triggers {
            let asked = if trigger.names_another { seats.max(2) - 1 } else { 1 };
            for other in mover.onwards(seats).take(asked) {
                self.ask_at_the_end(trigger, &mut scene, standings, other)?;
            }
        }
        if let Stage::FinalRound { leader, score, .. } = &mut standings.stage {
            // A trigger may have moved the leader, who stays ahead of anyone with the same score.
            let score_of = |seat: &Seat| (standings.players[seat.index()].score, *seat == *leader);
            *leader = mover.onwards(seats).take(seats - 1).max_by_key(score_of).unwrap_or(*leader);
            *score = standings.players[leader.index()].score;
        }
        let score = standings.of(mover).score;
        standings.stage = race.stage_after(standings.stage, (mover, seats), score);
        standings.mover = mover.next(seats);
        Ok((end, race.gain(before, end) + score - after.score))
    }

    /// Rules with triggers count in single points. One who plays alone has no `other` but themself.
    fn ask_at_the_end(
        &self,
        trigger: &Trigger,
        scene: &mut Scene,
        standings: &mut Standings,
        other: Seat,
    ) -> Result<()> {
        let (race, mover, seats) = (self.race(), standings.mover, standings.players.len());
        if trigger.names_another && other == mover {
            return Ok(());
        }
        let others = mover.onwards(seats).take(seats - 1).map(|seat| standings.of(seat).score.0);
        scene.facts[Fact::Leader] = others.max().unwrap_or(0);
        scene.facts[Fact::Score] = standings.of(mover).score.0;
        scene.facts[Fact::TheirScore] = standings.of(other).score.0;
        scene.their_counters = standings.counters.get(other.index()).copied().unwrap_or_default();
        let Some(found) = self.rules.fit(trigger, scene)? else { return Ok(()) };
        let bounds = |fact, so_far| {
            let is_held_back = fact == Fact::TheirScore && so_far < race.goal.0;
            [race.floor.0, if is_held_back { race.goal.0 - 1 } else { i64::MAX }]
        };
        self.rules.assign((trigger, &found), scene, bounds)?;
        let sides =
            [(other, Fact::TheirScore, scene.their_counters), (mover, Fact::Score, scene.counters)];
        for (seat, score, counters) in sides {
            standings.players[seat.index()].score = Steps(scene.facts[score]);
            standings.counters.get_mut(seat.index()).into_iter().for_each(|old| *old = counters);
        }
        Ok(())
    }

    /// What a turn that has ended so offers to the mover of the standings after it.
    pub fn offer(
        &self,
        (ended, end): (&TurnState, TurnEnd),
        standings: &Standings,
    ) -> Option<TurnState> {
        let TurnEnd::Bank(total) = end else { return None };
        self.race().may_piggyback(standings.of_the_mover()).then(|| {
            let mut offer =
                TurnState { total, counters: standings.counters_of_the_mover(), ..ended.clone() };
            self.throw_on(&mut offer);
            TurnState { phase: Phase::Offered, ..offer }
        })
    }

    /// Makes equal the standings of a game for two that are worth the same to their movers.
    /// `are_alike` says whether both seats have the same dice.
    pub fn simplify(&self, standings: &mut Standings, are_alike: bool) {
        let race = self.race();
        if let Stage::FinalRound { leader, score, .. } = &mut standings.stage
            && !self.banks.are_conditional()
            && self.rules.triggers_on(Moment::End).next().is_none()
        {
            // In a last turn, all that counts is the total needed, and whether the player has opened.
            let mover = &mut standings.players[standings.mover.index()];
            let least = self.banks.aim(*mover, None).least;
            let like = [Steps::ONE, Steps::ZERO].map(Standing::with_score);
            let like = like.into_iter().find(|like| self.banks.aim(*like, None).least == least);
            let before = std::mem::replace(mover, like.unwrap_or(*mover));
            *score = *score - before.score + mover.score;
            standings.players[leader.index()] = Standing::with_score(*score);
            standings
                .counters
                .get_mut(leader.index())
                .into_iter()
                .for_each(|old| *old = Default::default());
        }
        if are_alike && !race.tells_seats_apart() && standings.mover == Seat::SECOND {
            standings.players.reverse();
            standings.cards.reverse();
            standings.counters.reverse();
            standings.mover = Seat::FIRST;
            if let Stage::FinalRound { leader, .. } = &mut standings.stage {
                *leader = Seat::SECOND;
            }
        }
    }
}
