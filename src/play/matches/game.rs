//! A game in progress, which a program steps through.

use std::fmt;
use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;

use derive_setters::Setters;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::arena::{Arena, Board, Contest};
use super::dice::{Outcome, ThrownFace};
use super::situation::{Next, Situation};
use crate::base::words::{counted, printable};
use crate::base::{Context, Error, Result};
use crate::play::policy::{Random, Strategy};
use crate::play::state::{LegalAction, Menu, Stage, Steps, TurnEnd, TurnState};
use crate::rules::Rules;

/// A game in progress, under any rules and for one to eight players.
///
/// It waits for dice or for a player in turn. When a turn ends it is scored, and the dice pass on. A
/// clone is a game of its own, and is cheap to make.
///
/// ```
/// use hotdice::{Match, MatchOptions, Next, Rules};
///
/// let mut game = Match::new(&Rules::preset("farkle")?, &MatchOptions::default().seed(7))?;
/// game.roll("1 5 5 2 3 3")?;
/// assert!(game.find("keep 2, bank").is_err());
/// game.apply(game.find("keep 1, throw")?)?;
/// while game.next() != Next::Nobody {
///     if game.next() == Next::Dice { game.throw()? } else { game.apply(0)? }
/// }
/// assert!(game.scores()[game.winner().unwrap()] >= 10_000);
/// # Ok::<(), hotdice::Error>(())
/// ```
#[derive(Clone)]
pub struct Match {
    pub(crate) arena: Arc<Arena>,
    pub(crate) board: Board,
    /// Present if a player is to move.
    pub(crate) menu: Option<Menu>,
    pub(super) seed: u64,
    throws: u64,
    marks: Vec<Mark>,
    participants: Arc<[Participant]>,
}

/// Who sits in a seat of a match.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Participant {
    /// What a review calls them.
    pub name: String,
    /// What the computer plays, if it has this seat.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub strategy: Option<Strategy>,
}

/// The options of a [`Match`].
#[derive(Clone, Debug, Default, Deserialize, Setters)]
#[serde(default, deny_unknown_fields)]
#[setters(into)]
#[must_use]
pub struct MatchOptions {
    /// How many play. The default is 2.
    #[serde(rename = "players")]
    seats: Option<usize>,
    /// The same seed throws the same dice. By default each match has a new one.
    seed: Option<u64>,
    /// Each plays so many turns for points, and there is no goal. Rules with no `[game]` and no
    /// `[card]` have one round by default.
    rounds: Option<usize>,
}

/// The history is flat, so that a clone copies it at once.
#[derive(Clone, Copy)]
enum Mark {
    Die {
        kind: u8,
        face: crate::dice::Face,
    },
    /// The dice before it have landed.
    Landed,
    Action(u32),
}

/// What was done in one step.
#[derive(Clone, Copy)]
pub(crate) enum Taken<'a> {
    Dice(&'a [ThrownFace]),
    Action(&'a Menu, usize),
}

/// A step of a match that is gone through again.
pub(crate) struct Replayed<'a> {
    pub before: &'a Board,
    pub taken: Taken<'a>,
    /// The mover's turn after it, which may have ended.
    pub turn: &'a TurnState,
    /// The places of the triggers that fired.
    pub fired: &'a [usize],
    /// The end of that turn, and what it added to the score.
    pub end: Option<(TurnEnd, Steps)>,
    pub after: &'a Board,
}

impl Match {
    /// The start of a game.
    pub fn new(rules: &Rules, options: &MatchOptions) -> Result<Self> {
        let (contest, seats) = (Contest::of(rules, options.rounds)?, options.seats.unwrap_or(2));
        let arena = Arena::new(rules, contest, seats, &Context::default())?;
        // JavaScript holds 53 bits of a number.
        let seed = options.seed.unwrap_or_else(|| RandomState::new().hash_one(()) >> 11);
        Ok(Self::in_arena(arena.into(), seed))
    }

    pub(crate) fn in_arena(arena: Arc<Arena>, seed: u64) -> Self {
        let (marks, participants) = Default::default();
        Self { board: arena.start(), arena, menu: None, seed, throws: 0, marks, participants }
    }

    /// Notes who sits in each seat. That is saved with the match, and has no bearing on its play.
    pub fn seated(self, participants: Vec<Participant>) -> Result<Self> {
        if participants.len() != self.arena.seats {
            let players = counted(self.arena.seats, "player");
            return Err(Error::input(format!(
                "the game is for {players}, not {}",
                participants.len()
            )));
        }
        let clean = |own: Participant| Participant { name: printable(own.name.trim()), ..own };
        let participants: Arc<[_]> = participants.into_iter().map(clean).collect();
        let mut names = participants.iter().map(|participant| &participant.name);
        if names.clone().any(String::is_empty) || !names.all_unique() {
            return Err(Error::input("each player needs a name of their own"));
        }
        Ok(Self { participants, ..self })
    }

    /// Who sits in each seat, if that was noted.
    pub fn participants(&self) -> &[Participant] {
        &self.participants
    }

    /// The start of another game under the same rules. It is far quicker than [`Self::new`].
    #[must_use]
    pub fn again(&self, seed: u64) -> Self {
        Self { participants: self.participants.clone(), ..Self::in_arena(self.arena.clone(), seed) }
    }

    /// The same game, whose dice from here on are those of another seed.
    #[must_use]
    pub fn with_seed(&self, seed: u64) -> Self {
        Self { seed, ..self.clone() }
    }

    /// The rules.
    pub fn rules(&self) -> &Rules {
        self.arena.rules()
    }

    /// The seed of its dice.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Who takes the next step.
    pub fn next(&self) -> Next {
        Next::on(&self.board)
    }

    /// The player whose turn it is, from 0.
    pub fn mover(&self) -> usize {
        self.board.mover()
    }

    /// Each player's score.
    pub fn scores(&self) -> Vec<i64> {
        self.arena.scores(&self.board)
    }

    /// The winner, from 0, if the game is over and is no tie.
    pub fn winner(&self) -> Option<usize> {
        let Stage::Over(winner) = self.board.standings.stage else { return None };
        winner.map(|seat| seat.index())
    }

    /// All that the players can see, with the legal actions.
    pub fn situation(&self) -> Situation {
        Situation::of(&self.arena, &self.board, self.menu.as_ref())
    }

    /// The legal actions, which are none unless a player is to move. Keeps of more points come
    /// first, and each with its bank before its throw.
    pub fn actions(&self) -> Vec<LegalAction> {
        let shown = |menu: &Menu| menu.all_shown(self.arena.rulebook(), &self.board.standings);
        self.menu.as_ref().map(shown).unwrap_or_default()
    }

    /// How many there are.
    pub fn action_count(&self) -> usize {
        self.menu.as_ref().map_or(0, |menu| menu.legal.len())
    }

    /// Each way in which the next throw can land. There are none unless dice are next.
    pub fn outcomes(&self) -> Result<Vec<Outcome>> {
        if !self.board.awaits_dice() {
            return Ok(Vec::new());
        }
        let (arena, turn) = (&self.arena, &self.board.turn);
        let spell = |(thrown, chance): (Vec<_>, f64)| Outcome {
            roll: arena.spell_throw(turn, &thrown),
            chance,
        };
        Ok(arena.outcomes(turn)?.into_iter().map(spell).collect())
    }

    /// Throws the match's own dice.
    pub fn throw(&mut self) -> Result<()> {
        self.expect(Next::Dice)?;
        let thrown =
            self.arena.throw(&self.board.turn, &mut Random::of_game(self.seed, self.throws));
        self.land(&thrown)
    }

    /// Takes dice that you have thrown, typed as for [`Rules::roll`].
    ///
    /// Dice that differ need their kinds, as in `green:brain`. After a hold, give the new dice or
    /// the whole hand.
    pub fn roll(&mut self, dice: &str) -> Result<()> {
        self.expect(Next::Dice)?;
        self.land(&self.arena.read_throw(&self.board.turn, dice)?)
    }

    /// Takes the legal action that has this index. A refusal leaves the match as it was.
    pub fn apply(&mut self, action: usize) -> Result<()> {
        let menu = self.choices()?;
        if action >= menu.legal.len() {
            let last = menu.legal.len() - 1;
            return Err(Error::input(format!(
                "there is no action {action}; they go from 0 to {last}"
            )));
        }
        self.go_on(menu.after(action))?;
        self.marks.push(Mark::Action(action as u32));
        Ok(())
    }

    /// Takes back the last throw or action, and says whether there was one. The match's own dice
    /// then fall as they did before.
    pub fn undo(&mut self) -> Result<bool> {
        let Some((_, before)) = self.marks.split_last() else { return Ok(false) };
        let kept = before.iter().rposition(|mark| !matches!(mark, Mark::Die { .. }));
        let marks = self.marks[..kept.map_or(0, |last| last + 1)].to_vec();
        let throws = marks.iter().filter(|mark| matches!(mark, Mark::Landed)).count() as u64;
        let mut shorter = Self { marks, throws, ..self.again(self.seed) };
        shorter.board = shorter.replay(|_| Ok(()))?;
        shorter.menu = self.arena.menu(&shorter.board)?;
        *self = shorter;
        Ok(true)
    }

    pub(crate) fn choices(&self) -> Result<&Menu> {
        self.menu.as_ref().ok_or_else(|| self.out_of_turn())
    }

    fn expect(&self, next: Next) -> Result<()> {
        if self.next() == next { Ok(()) } else { Err(self.out_of_turn()) }
    }

    fn out_of_turn(&self) -> Error {
        Error::input(match self.next() {
            Next::Dice => "the dice must be thrown first",
            Next::Player => "the player must choose an action first",
            Next::Nobody => "the game is over",
        })
    }

    fn land(&mut self, thrown: &[ThrownFace]) -> Result<()> {
        self.go_on(self.arena.land(&self.board.turn, thrown)?.0)?;
        let dice = thrown.iter().map(|die| Mark::Die { kind: die.kind as u8, face: die.face });
        self.marks.extend(dice.chain([Mark::Landed]));
        self.throws += 1;
        Ok(())
    }

    /// A fault in the rules can show in any step, and must then leave the match as it was.
    fn go_on(&mut self, turn: TurnState) -> Result<()> {
        if turn.has_ended() {
            let (standings, pad) = (self.board.standings.clone(), self.board.pad.clone());
            let mut board =
                Board { standings, pad, turn: TurnState::cleared(turn.phase, turn.counters) };
            self.arena.go_on(&mut board, turn)?;
            (self.menu, self.board) = (self.arena.menu(&board)?, board);
        } else if turn.is_before_a_throw() {
            (self.menu, self.board.turn) = (None, turn);
        } else {
            let menu =
                self.arena.menus().of(self.arena.rulebook(), &self.board.standings, &turn)?;
            (self.menu, self.board.turn) = (Some(menu), turn);
        }
        Ok(())
    }

    /// A number for the mistakes of a player who is to move, which differs from step to step.
    pub(super) fn luck(&self) -> Random {
        Random::of_game(!self.seed, self.marks.len() as u64)
    }

    /// Goes through the steps again from the start, and gives where they lead.
    pub(crate) fn replay(&self, mut see: impl FnMut(Replayed) -> Result<()>) -> Result<Board> {
        let (arena, mut board, mut thrown) = (&self.arena, self.arena.start(), Vec::new());
        for mark in &self.marks {
            if let Mark::Die { kind, face } = *mark {
                thrown.push(ThrownFace { kind: kind.into(), face });
                continue;
            }
            let menu = arena.menu(&board)?;
            let (taken, (turn, fired)) = match (*mark, &menu) {
                (Mark::Action(action), Some(menu)) => {
                    let action = action as usize;
                    (
                        Taken::Action(menu, action),
                        (menu.after(action), menu.way(action).fired.clone()),
                    )
                }
                _ => (Taken::Dice(&thrown), arena.land(&board.turn, &thrown)?),
            };
            let before = board.clone();
            let end = arena.go_on(&mut board, turn.clone())?;
            see(Replayed {
                before: &before,
                taken,
                turn: &turn,
                fired: &fired,
                end,
                after: &board,
            })?;
            thrown.clear();
        }
        Ok(board)
    }
}

impl fmt::Debug for Match {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Match").field(&self.situation()).finish()
    }
}

/// As its [`Situation`]. [`Match::to_json`] is what saves it.
impl Serialize for Match {
    fn serialize<S: serde::Serializer>(
        &self,
        serializer: S,
    ) -> std::result::Result<S::Ok, S::Error> {
        self.situation().serialize(serializer)
    }
}
