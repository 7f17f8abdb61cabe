//! The rules of one game, put together from their parts.

use std::sync::Arc;

use itertools::Itertools;

use super::aside::Remembering;
use super::banks::BankRules;
use super::card::{Boxes, Entry};
use super::decision::{Freedom, Keep};
use super::hands::{Hands, TableDie};
use super::keeps::KeepRules;
use super::race::RaceRules;
use super::scorers::Scorers;
use super::seat::Seat;
use super::standings::{Stage, Standing, Standings};
use super::steps::{StepSize, Steps};
use super::turn::{Phase, TurnEnd, TurnState};
use crate::base::{Context, Result};
use crate::dice::Face;
use crate::rules::{Counters, RerollRules, Rules};

/// All that a [`State`](super::State) asks in order to take a step.
#[derive(Clone)]
pub(crate) struct Rulebook<'a> {
    pub rules: &'a Rules,
    pub hands: Hands,
    pub turn: TurnRulebook,
    pub banks: BankRules,
    /// Present if the game is played on a card.
    pub boxes: Option<Boxes>,
    pub(super) remembering: Remembering,
    pub(super) scorers: Arc<Scorers>,
    /// A trigger sets the total no lower than this.
    pub(super) least_total: i64,
}

/// What a player does with dice that have landed.
#[derive(Clone)]
pub(crate) enum TurnRulebook {
    /// Sets some aside, and banks or throws the others.
    Keeps(Arc<KeepRules>),
    /// Throws some again, or stops.
    Holds(RerollRules),
    /// Takes their optimal score.
    OneThrow,
}

impl<'a> Rulebook<'a> {
    /// The rules of a turn that is part of no game. They count in single points.
    pub fn of_a_turn(rules: &'a Rules, context: &Context) -> Result<Self> {
        let (hands, banks) = (Hands::new(rules), BankRules::of_a_turn(rules, StepSize::POINT)?);
        let turn = match (rules.turn, rules.reroll) {
            (Some(turn), _) => TurnRulebook::Keeps(Arc::new(KeepRules::new(rules, turn, context)?)),
            (_, Some(_)) => TurnRulebook::Holds(RerollRules::of(rules)),
            _ => TurnRulebook::OneThrow,
        };
        let can_be_negative = rules.turn.is_none() && rules.moves.all().any(|fit| fit.points < 0);
        Ok(Self {
            rules,
            remembering: Remembering::new(rules, &hands),
            hands,
            turn,
            banks,
            boxes: None,
            scorers: Arc::new(Scorers::new(rules)),
            least_total: if can_be_negative { i64::MIN } else { 0 },
        })
    }

    /// The rules of a game on a card. Even a turn of one throw then ends by stopping.
    pub fn of_a_card(rules: &'a Rules, context: &Context) -> Result<Self> {
        let (turn, boxes) = (TurnRulebook::Holds(RerollRules::of(rules)), Boxes::new(rules)?);
        Ok(Self { turn, boxes: Some(boxes), ..Self::of_a_turn(rules, context)? })
    }

    #[inline]
    pub fn race(&self) -> &RaceRules {
        &self.banks.race
    }

    /// The points in which totals and scores are counted.
    #[inline]
    pub fn step(&self) -> StepSize {
        self.race().step
    }

    /// How a game of so many seats starts.
    pub fn start(&self, seats: usize) -> Standings {
        let (card, points) = self.boxes.as_ref().map(Boxes::start).unzip();
        let start = self.rules.game.filter(|_| self.race().has_goal()).map(|game| game.start);
        let score = |seat: usize| start.map(|start| start[seat]).or(points).unwrap_or(0);
        let counters = &self.rules.counters;
        Standings {
            players: (0..seats)
                .map(score)
                .map(|points| Standing::with_score(self.step().steps(points)))
                .collect(),
            cards: card.map(|card| vec![card; seats]).unwrap_or_default(),
            counters: (0..seats)
                .filter(|_| !counters.is_empty())
                .map(|seat| Counters::at_the_start(counters, seat))
                .collect(),
            mover: Seat::FIRST,
            stage: Stage::Open,
        }
    }

    /// The whole hand about to be thrown, or the whole bag about to be drawn from.
    pub fn fresh_turn(&self, counters: Counters) -> TurnState {
        let mut turn = TurnState::cleared(Phase::Throw, counters);
        if let TurnRulebook::Holds(rerolls) = self.turn {
            turn.most_rerolls = rerolls.times_at(self.rules, counters);
        }
        self.throw_on(&mut turn);
        turn
    }

    /// The player takes up the dice for another throw. After hot dice, those are the whole hand.
    pub fn throw_on(&self, turn: &mut TurnState) {
        turn.phase = Phase::Throw;
        if self.rules.has_a_bag() {
            turn.reach_into_the_bag(&self.hands, self.rules.dice());
        } else if turn.dice.is_empty() {
            (turn.dice, turn.aside) = (self.hands.unthrown(Hands::WHOLE), Vec::new());
        }
    }

    /// What is open to a player after a keep. A trigger's `demand` stands if there are dice for it.
    pub(super) fn freedom(
        &self,
        turn: &TurnState,
        calls_for_a_throw: bool,
        demand: Option<Freedom>,
    ) -> Freedom {
        let TurnRulebook::Keeps(keeps) = &self.turn else { return Freedom::MustStop };
        let has_a_bag = self.rules.has_a_bag();
        match keeps.freedom(turn.dice.is_empty() && !has_a_bag, calls_for_a_throw) {
            _ if has_a_bag && !turn.can_draw(&self.hands) => Freedom::MustStop,
            Freedom::MustStop => Freedom::MustStop,
            freedom => demand.unwrap_or(freedom),
        }
    }

    /// Counts some dice as held in earlier throws. Where those stay on the table, they are the last
    /// that show their faces. One with a face that locks is taken to be locked.
    pub fn mark_held(&self, turn: &mut TurnState, held: &[TableDie]) {
        for held in held {
            if self.rules.turn.is_some() {
                let stays = held.is_locked_by(&self.rules.lock);
                self.remembering.set_aside(&mut turn.aside, TableDie { stays, ..*held });
            } else if self.must_stay(held) {
                let loose = turn.dice.iter_mut().rfind(|die| die.face == held.face && !die.stays);
                loose.into_iter().for_each(|die| die.stays = true);
            }
        }
    }

    /// How many dice of a face are told apart among those set aside.
    pub fn most_remembered(&self, face: Face) -> usize {
        self.remembering.most(face)
    }

    /// Whether it matters of which kind each die is that was set aside.
    pub fn tells_held_kinds_apart(&self) -> bool {
        self.remembering.kinds
    }

    /// Gives the choice to a player with dice yet to throw, as if no keep had called for a throw.
    pub fn stand_before_a_throw(&self, turn: &mut TurnState) {
        let (has_a_bag, is_regular) = (self.rules.has_a_bag(), self.rules.has_regular_turn());
        let is_whole = turn.dice.len() == if has_a_bag { 0 } else { self.rules.dice() };
        let has_begun =
            turn.total > Steps::ZERO || !(is_regular || is_whole && turn.aside.is_empty());
        turn.phase = Phase::Kept(Freedom::MustThrow);
        if has_begun && self.rules.turn.is_some() {
            if is_whole {
                turn.dice.clear();
            }
            turn.phase = Phase::Kept(self.freedom(turn, false, None));
        }
    }

    /// Whether a die that is held for a re-roll may not be thrown later.
    pub(super) fn must_stay(&self, die: &TableDie) -> bool {
        matches!(self.turn, TurnRulebook::Holds(rerolls) if rerolls.held_dice_stay())
            || die.is_locked_by(&self.rules.lock)
    }

    /// The optimal score of the dice on the table, unless nothing fits.
    pub(super) fn last_roll(&self, turn: &TurnState) -> Result<Option<Keep>> {
        let rules = &self.scorer(turn)?.rules;
        let best = rules.score(&rules.arrange(turn.roll(rules.hand.faces)))?;
        let mut keep = Keep { points: best.points(), ..Keep::default() };
        for face in best.combinations().iter().flat_map(|taken| taken.dice.faces()) {
            let free = keep
                .sort(&turn.dice)
                .position(|(die, is_taken)| die.face == Some(*face) && !is_taken);
            keep.taken |= free.map_or(0, |index| 1 << index);
        }
        Ok((!best.is_bust()).then_some(keep))
    }

    /// What the dice on the table may write into the mover's card.
    pub(super) fn entries(&self, standings: &Standings, turn: &TurnState) -> Result<Vec<Entry>> {
        let Some(boxes) = &self.boxes else { return Ok(Vec::new()) };
        Ok(boxes.entries(standings.card_of_the_mover().filled, &self.fits(turn)?).collect())
    }

    /// By box, what those dice pay there if they fit.
    pub fn fits(&self, turn: &TurnState) -> Result<Vec<Option<i64>>> {
        let rules = &self.scorer(turn)?.rules;
        let roll = rules.arrange(turn.roll(rules.hand.faces));
        let (sorted, mut fits) = (roll.sorted(), vec![None; rules.combos().len()]);
        for fit in rules.moves.scoring.iter().filter(|fit| fit.counts_in(roll.len())) {
            if fit.leaves(&roll, &sorted).is_some() {
                fits[fit.combo] = fits[fit.combo].max(Some(fit.points));
            }
        }
        Ok(fits)
    }

    /// Scores a turn that leaves no trigger to ask, and passes the dice on. Gives what the turn added to the score, net
    /// of any wipe and penalty but before the floor is applied.
    #[inline(always)]
    pub fn end_turn(&self, standings: &mut Standings, end: TurnEnd) -> Steps {
        if let (TurnEnd::Fill(entry), Some(boxes)) = (end, &self.boxes) {
            return fill_a_box(boxes, standings, entry);
        }
        let (race, mover, seats) = (self.race(), standings.mover, standings.players.len());
        let before = standings.of_the_mover();
        let after = race.after_turn(before, end);
        standings.players[mover.index()] = after;
        standings.stage = match end {
            TurnEnd::Win => Stage::Over(Some(mover)),
            _ => race.stage_after(standings.stage, (mover, seats), after.score),
        };
        standings.mover = mover.next(seats);
        race.gain(before, end)
    }

    /// The points of a turn that is played for points, net of any penalty. `busts` came before it.
    pub fn net_points(&self, end: TurnEnd, busts: usize) -> i64 {
        let penalty = self.race().penalty;
        match end {
            TurnEnd::Bank(total) => self.step().points(total),
            TurnEnd::Fill(entry) => entry.points,
            TurnEnd::Bust | TurnEnd::Wipe if penalty.is_due(busts) => -penalty.points,
            TurnEnd::Bust | TurnEnd::Wipe | TurnEnd::Win => 0,
        }
    }

    /// Whether someone has half the goal, or half the boxes are filled.
    #[inline]
    pub fn is_past_half_way(&self, standings: &Standings, best_score: Steps) -> bool {
        match &self.boxes {
            Some(boxes) => 2 * boxes.open(standings.cards[0].filled).count() <= boxes.count,
            None => best_score + best_score >= self.race().goal,
        }
    }
}

/// The game is over when the last card is full. The highest score wins, unless it is shared.
fn fill_a_box(boxes: &Boxes, standings: &mut Standings, entry: Entry) -> Steps {
    let (mover, seats) = (standings.mover, standings.players.len());
    let (card, points) = boxes.write(standings.cards[mover.index()], entry);
    standings.cards[mover.index()] = card;
    standings.players[mover.index()].score = standings.of(mover).score + Steps(points);
    standings.mover = mover.next(seats);
    if boxes.open(standings.card_of_the_mover().filled).next().is_none() {
        let leaders = Seat::all(seats).max_set_by_key(|seat| standings.of(*seat).score);
        standings.stage = Stage::Over(leaders.into_iter().exactly_one().ok());
    }
    Steps(points)
}
