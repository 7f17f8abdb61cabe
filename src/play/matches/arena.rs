//! The rules that some matches share, and all that differs from one point of a match to another.

use itertools::Itertools;
use xxhash_rust::xxh3::Xxh3;

use super::dice::ThrownFace;
use crate::base::{Context, Error, Result, limits, message, option};
use crate::play::graph::Graph;
use crate::play::policy::Foresight;
use crate::play::state::{
    Entry, Menu, Menus, Rulebook, Seat, Stage, Standing, Standings, State, Steps, TableDie,
    TurnEnd, TurnState, overflow,
};
use crate::rules::Rules;

self_cell::self_cell!(
    struct OwnGraph {
        owner: Rules,
        #[covariant]
        dependent: Graph,
    }
);

pub(crate) struct Arena {
    graph: OwnGraph,
    menus: Menus,
    pub contest: Contest,
    pub seats: usize,
    /// It is the same for rules that have the same text and settings.
    pub fingerprint: u64,
    /// That of a computer that plays to win.
    pub foresight: Foresight,
}

/// What the players play for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Contest {
    Race,
    Card,
    /// Each plays so many turns for points, and each turn is the one that `turn` solves.
    Rounds(usize),
}

/// A point of a match.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Board {
    pub standings: Standings,
    pub turn: TurnState,
    pub pad: Pad,
}

/// What players write down, beyond what bears on the rest of the game.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Pad {
    /// On a card, each entry after the index of its seat, in order.
    pub entries: Vec<(usize, Entry)>,
    /// In rounds for points, each seat's points and the turns that were played.
    pub points: Vec<i64>,
    pub turns: usize,
}

impl Contest {
    /// The game of some rules, unless `rounds` asks for turns that are played for points.
    pub fn of(rules: &Rules, rounds: Option<usize>) -> Result<Self> {
        match (rounds, &rules.card, rules.game) {
            (Some(0), ..) => Err(Error::input(message![option("rounds"), " must be at least 1"])),
            (Some(_), Some(_), _) => Err(Error::input(message![
                "a card has a round for each box, so leave out ",
                option("rounds")
            ])),
            (Some(rounds), ..) => limits::ROUNDS.check(rounds).map(|()| Self::Rounds(rounds)),
            (None, Some(_), _) => Ok(Self::Card),
            (None, None, Some(_)) => Ok(Self::Race),
            (None, None, None) => Ok(Self::Rounds(1)),
        }
    }

    pub fn rounds(self) -> Option<usize> {
        if let Self::Rounds(rounds) = self { Some(rounds) } else { None }
    }
}

impl Board {
    pub fn is_over(&self) -> bool {
        self.standings.is_over()
    }

    pub fn awaits_dice(&self) -> bool {
        !self.is_over() && self.turn.is_before_a_throw()
    }

    pub fn mover(&self) -> usize {
        self.standings.mover.index()
    }
}

impl Arena {
    pub fn new(rules: &Rules, contest: Contest, seats: usize, context: &Context) -> Result<Self> {
        limits::PLAYERS.check(seats).map_err(|error| error.in_option("seats"))?;
        if seats == 0 {
            return Err(Error::input(message![option("seats"), " must be at least 1"]));
        }
        let graph = OwnGraph::try_new(rules.clone(), |rules| match contest {
            Contest::Rounds(_) => Graph::of_a_turn(rules, context),
            _ => Graph::of_a_game(rules, seats, context),
        })?;
        let mut hasher = Xxh3::new();
        std::hash::Hash::hash(&(rules.file.text(), &rules.file.settings_made), &mut hasher);
        let (menus, fingerprint) = (Menus::new(rules), hasher.digest());
        Ok(Self { graph, menus, contest, seats, fingerprint, foresight: Foresight::OF_A_MATCH })
    }

    pub fn rules(&self) -> &Rules {
        self.graph.borrow_owner()
    }

    pub fn graph(&self) -> &Graph<'_> {
        self.graph.borrow_dependent()
    }

    pub fn rulebook(&self) -> &Rulebook<'_> {
        &self.graph().rulebook
    }

    pub fn menus(&self) -> &Menus {
        &self.menus
    }

    pub fn start(&self) -> Board {
        let (mut standings, mut pad) = (self.rulebook().start(self.seats), Pad::default());
        if let Contest::Rounds(_) = self.contest {
            pad.points = vec![0; self.seats];
            let first = standings.counters_of_the_mover();
            standings.counters.fill(first);
        }
        Board {
            turn: self.rulebook().fresh_turn(standings.counters_of_the_mover()),
            standings,
            pad,
        }
    }

    /// The legal actions, where a player is to move.
    pub fn menu(&self, board: &Board) -> Result<Option<Menu>> {
        let moves = !board.is_over() && !board.turn.is_before_a_throw();
        moves.then(|| self.menus.of(self.rulebook(), &board.standings, &board.turn)).transpose()
    }

    /// The turn once some dice have landed, and the places of the triggers that they set off. The
    /// dice must be those that were to be thrown.
    pub fn land(&self, turn: &TurnState, thrown: &[ThrownFace]) -> Result<(TurnState, Vec<usize>)> {
        let landed = State::of_a_turn(self.rulebook(), self.with_faces(turn, thrown));
        landed.with_dice_landed().map(|State { turn, fired, .. }| (turn, fired))
    }

    /// The same, before the rules have taken any step.
    pub fn with_faces(&self, turn: &TurnState, thrown: &[ThrownFace]) -> TurnState {
        let mut turn = turn.clone();
        turn.dice.retain(|die| die.face.is_some());
        let landed =
            |die: &ThrownFace| TableDie { face: Some(die.face), ..TableDie::more_of(die.kind) };
        turn.dice.extend(thrown.iter().map(landed));
        turn.sort_dice(&self.rulebook().hands);
        turn
    }

    /// Moves a board on to a later point of its turn. If the turn has ended there, it is scored and the
    /// dice pass on. That gives its end, and what it added to the score.
    pub fn go_on(&self, board: &mut Board, turn: TurnState) -> Result<Option<(TurnEnd, Steps)>> {
        if !turn.has_ended() {
            board.turn = turn;
            return Ok(None);
        }
        let (rulebook, Board { standings, pad, .. }) = (self.rulebook(), &mut *board);
        let (mover, busts, counters) = (
            standings.mover.index(),
            standings.of_the_mover().busts,
            standings.counters_of_the_mover(),
        );
        let (end, gain) = rulebook.finish_turn(standings, &turn)?;
        if let TurnEnd::Fill(entry) = end {
            let place = pad.entries.partition_point(|other| *other < (mover, entry));
            pad.entries.insert(place, (mover, entry));
        }
        if let Contest::Rounds(rounds) = self.contest {
            let points = pad.points[mover].checked_add(rulebook.net_points(end, busts));
            (pad.points[mover], pad.turns) = (points.ok_or_else(overflow)?, pad.turns + 1);
            standings.players[mover] = Standing { score: Steps::ZERO, ..standings.players[mover] };
            standings.counters.fill(counters);
            if pad.turns == rounds * self.seats {
                let leaders = Seat::all(self.seats).max_set_by_key(|seat| pad.points[seat.index()]);
                standings.stage = Stage::Over(leaders.into_iter().exactly_one().ok());
            }
        }
        let offer = rulebook.offer((&turn, end), standings).filter(|_| !standings.is_over());
        board.turn =
            offer.unwrap_or_else(|| rulebook.fresh_turn(standings.counters_of_the_mover()));
        Ok(Some((end, gain)))
    }

    /// By seat, in points.
    pub fn scores(&self, board: &Board) -> Vec<i64> {
        match self.contest {
            Contest::Rounds(_) => board.pad.points.clone(),
            _ => {
                board.standings.scores().map(|score| self.rulebook().step().points(score)).collect()
            }
        }
    }
}
