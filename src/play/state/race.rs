//! A race to a goal: what each end of a turn does to a score, and when the game is over.

use super::penalty::Penalty;
use super::seat::Seat;
use super::standings::{Stage, Standing};
use super::steps::{StepSize, Steps, explain_step};
use super::turn::TurnEnd;
use crate::base::{Error, ErrorKind, Result, message, option_with, question};
use crate::rules::{Effect, FinalRound, GameRules, Rules};

/// Who may go on from what the last bank left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Piggyback {
    Nobody,
    Anyone,
    OnceOpened,
}

/// The rules of scores, with points counted in steps. A turn alone and a card have no goal.
#[derive(Clone, Copy, Debug, Hash)]
pub(crate) struct RaceRules {
    pub step: StepSize,
    pub goal: Steps,
    /// The lowest score that can occur.
    pub floor: Steps,
    /// The highest score that an exact goal allows.
    highest: Option<Steps>,
    final_round: FinalRound,
    piggyback: Piggyback,
    /// A turn can lower a score other than by a penalty: by a wipe, or by scoring below 0.
    pub can_fall: bool,
    /// The floor of the rules can be reached, and so counts.
    can_lose: bool,
    pub penalty: Penalty,
    /// The points of the penalty.
    pub cost: Steps,
}

impl RaceRules {
    /// The rules of a game whose totals are made of these `gains`.
    pub fn new(rules: &Rules, gains: &[i64]) -> Result<Self> {
        let (game, penalty) = (rules.game_rules()?, Penalty::of(rules)?);
        let has_losses = gains.iter().any(|points| *points < 0);
        let can_lose = has_losses || penalty.points > 0;
        let settings = step_settings(game, penalty, can_lose).map(|(_, points)| points);
        let step = StepSize::dividing(settings.chain(gains.iter().copied()));
        let lowest_start = game.start.into_iter().fold(0, i64::min);
        let goal = step.steps(game.goal);
        let is_on_a_step = step.points(goal) == game.goal;
        Ok(Self {
            step,
            goal,
            floor: step.steps(if can_lose { game.floor } else { lowest_start }),
            highest: game.exact.then(|| if is_on_a_step { goal } else { goal - Steps::ONE }),
            final_round: game.final_round,
            piggyback: match (game.piggyback, rules.turn.map(|turn| turn.opening)) {
                (false, _) => Piggyback::Nobody,
                (true, Some(1..)) => Piggyback::OnceOpened,
                (true, _) => Piggyback::Anyone,
            },
            can_fall: has_losses || rules.has_effect(Effect::Wipe),
            can_lose,
            penalty,
            cost: step.steps(penalty.points),
        })
    }

    /// Scores that go nowhere. Busts are counted, but a penalty need not be a whole number of
    /// steps, and so is not taken off.
    pub fn without_a_goal(rules: &Rules, step: StepSize) -> Result<Self> {
        Ok(Self {
            step,
            goal: Steps::MAX,
            floor: Steps::MIN,
            highest: None,
            final_round: FinalRound::Nobody,
            piggyback: Piggyback::Nobody,
            can_fall: false,
            can_lose: false,
            penalty: Penalty::of(rules)?,
            cost: Steps::ZERO,
        })
    }

    pub fn has_goal(&self) -> bool {
        self.floor > Steps::MIN || self.goal < Steps::MAX
    }

    /// Names the score or the setting that does most to make the step small.
    pub fn explain_step(&self, rules: &Rules) -> String {
        let settings = rules.game.map(|game| step_settings(game, self.penalty, self.can_lose));
        explain_step(rules, self.step, &Vec::from_iter(settings.into_iter().flatten()))
    }

    pub fn without_penalty(self) -> Self {
        Self { penalty: Penalty::NONE, cost: Steps::ZERO, ..self }
    }

    pub fn has_penalty(&self) -> bool {
        self.cost > Steps::ZERO
    }

    /// How many scores there are short of the goal.
    #[inline]
    pub fn scores(&self) -> usize {
        (self.goal - self.floor).row()
    }

    /// The place of a score among them.
    #[inline]
    pub fn place(&self, score: Steps) -> usize {
        (score - self.floor).row()
    }

    /// The inverse of [`Self::place`].
    #[inline]
    pub fn score(&self, place: usize) -> Steps {
        self.floor + Steps::of_row(place)
    }

    /// The least score that reaches the goal or, in a final round, takes the lead.
    #[inline]
    pub fn target(&self, leader: Option<Steps>) -> Steps {
        leader.map_or(self.goal, |leader| leader + Steps::ONE)
    }

    pub fn is_exact(&self) -> bool {
        self.highest.is_some()
    }

    /// The highest total that does not take a score past an exact goal.
    #[inline]
    pub fn ceiling(&self, score: Steps) -> Steps {
        self.highest.map_or(Steps::MAX, |highest| highest - score)
    }

    /// Whether a smaller total can be better than a larger one with the same dice left.
    pub fn can_punish_points(&self) -> bool {
        self.has_final_round() || self.is_exact() || self.has_piggyback()
    }

    pub fn has_final_round(&self) -> bool {
        self.final_round != FinalRound::Nobody
    }

    /// Whether it matters, beside the scores, in which seat the mover is.
    pub fn tells_seats_apart(&self) -> bool {
        self.final_round == FinalRound::LaterSeats
    }

    /// How a game of so many seats stands, once the mover has ended a turn on this score.
    #[inline(always)]
    pub fn stage_after(&self, stage: Stage, (mover, seats): (Seat, usize), score: Steps) -> Stage {
        let (leader, score, turns) = match stage {
            Stage::Open if score >= self.goal => match self.final_round {
                FinalRound::Nobody => (mover, score, 0),
                FinalRound::Everyone => (mover, score, seats - 1),
                FinalRound::LaterSeats => (mover, score, seats - 1 - mover.index()),
            },
            Stage::FinalRound { score: best, turns, .. } if score > best => {
                (mover, score, turns - 1)
            }
            Stage::FinalRound { leader, score, turns } => (leader, score, turns - 1),
            _ => return stage,
        };
        if turns == 0 {
            Stage::Over(Some(leader))
        } else {
            Stage::FinalRound { leader, score, turns }
        }
    }

    /// Whether the other of two players gets a last turn, once this one has reached the goal.
    #[inline]
    pub fn has_reply(&self, seat: Seat) -> bool {
        matches!(self.stage_after(Stage::Open, (seat, 2), self.goal), Stage::FinalRound { .. })
    }

    #[inline]
    pub fn has_piggyback(&self) -> bool {
        self.piggyback != Piggyback::Nobody
    }

    /// Whether a player may take what the bank before has left.
    #[inline]
    pub fn may_piggyback(&self, standing: Standing) -> bool {
        self.piggyback == Piggyback::Anyone
            || (self.piggyback == Piggyback::OnceOpened && standing.has_opened())
    }

    /// What a turn adds to a score, net of any wipe and penalty but before the floor is applied.
    #[inline(always)]
    pub fn gain(&self, standing: Standing, end: TurnEnd) -> Steps {
        let cost = || if self.penalty.is_due(standing.busts) { self.cost } else { Steps::ZERO };
        match end {
            TurnEnd::Bank(total) => total,
            TurnEnd::Bust => Steps::ZERO - cost(),
            TurnEnd::Wipe => Steps::ZERO - standing.score.max(Steps::ZERO) - cost(),
            TurnEnd::Win | TurnEnd::Fill(_) => Steps::ZERO,
        }
    }

    /// The mover's standing after a turn.
    #[inline(always)]
    pub fn after_turn(&self, standing: Standing, end: TurnEnd) -> Standing {
        let score = (standing.score + self.gain(standing, end)).max(self.floor);
        let busts = if end.is_bust() { self.penalty.after_bust(standing.busts) } else { 0 };
        Standing { score, busts }
    }
}

/// The settings that the step of a game's scores must divide, as it does the keeps.
fn step_settings(
    game: GameRules,
    penalty: Penalty,
    can_lose: bool,
) -> impl Iterator<Item = (&'static str, i64)> {
    let floor = if can_lose { game.floor.max(-i64::MAX) } else { 0 };
    let starts = game.start.map(|points| ("game.start", points));
    let settings = [("turn.penalty.points", penalty.points), ("game.floor", floor)];
    settings.into_iter().chain(starts).filter(|(_, points)| *points != 0)
}

pub(crate) fn cannot_end(why: &str) -> Error {
    Error::new(ErrorKind::Rules, format!("the game cannot end: {why}"))
}

impl Rules {
    pub(crate) fn game_rules(&self) -> Result<GameRules> {
        self.game.ok_or_else(|| {
            if self.card.is_some() {
                return Error::input(format!(
                    "{} is played on a card, and has no goal",
                    self.name()
                ));
            }
            let error = Error::input(format!("{} has no `[game]`, and so no goal", self.name()));
            let error = if self.moves.all().any(|fit| fit.points > 0) {
                error.help(message!["give one with ", option_with("set", "game.goal=10000")])
            } else {
                error.help("nothing scores above 0, so no goal could be reached")
            };
            match self.reroll {
                Some(_) => error.help(message![question("turn"), " solves one turn, with no goal"]),
                None => error,
            }
        })
    }
}
