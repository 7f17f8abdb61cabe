//! The numbers that a player can read off the table before a throw.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::dice::{Face, Roll};
use crate::play::graph::{StateGraph, VertexKind};
use crate::play::state::{Hands, TableDie, TurnEnd};
use crate::rules::Rules;

/// The dice held are compared between so many faces at most.
const MOST_COMPARED: usize = 4;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Measure {
    Left,
    Held(Face),
    /// How many more are held of one face than of another.
    Lead(Face, Face),
    /// By the place of the counter.
    Counter(usize),
    Rerolls,
    /// By the kind of die, as is the next.
    ToThrow(usize),
    InBag(usize),
    /// This and the next four are of the dice that stay on the table while others are thrown.
    Lying,
    LyingPoints,
    LyingIdle,
    Alike,
    Showing(Face),
    Total,
    /// What a bank would score after its triggers.
    Banked,
}

impl Measure {
    pub fn can_be_negative(self) -> bool {
        self.is_in_points() || matches!(self, Self::Lead(..))
    }

    pub fn is_in_points(self) -> bool {
        matches!(self, Self::Total | Self::Banked | Self::LyingPoints)
    }
}

/// Reads measures off the vertices of a graph.
pub(super) struct Gauge<'a> {
    pub rules: &'a Rules,
    pub graph: &'a StateGraph,
    hands: Hands,
    /// The faces of which a position remembers every die held.
    counted_in_full: Vec<Face>,
    /// By position, what the dice left lying score, and how many of them add nothing to that.
    /// There are none if that depends on more than those dice.
    lying: Option<FxHashMap<u32, [i64; 2]>>,
}

impl<'a> Gauge<'a> {
    pub fn new(rules: &'a Rules, graph: &'a StateGraph) -> Self {
        let in_full = rules.held_needs().into_iter().filter(|(_, most)| *most >= rules.dice());
        let counted_in_full = in_full.map(|(face, _)| face).sorted().dedup().collect();
        let lying = score_the_lying(rules, graph);
        Self { rules, graph, hands: Hands::new(rules), counted_in_full, lying }
    }

    /// All that may tell positions apart. Of two that say the same, a sheet uses the earlier.
    pub fn measures(&self) -> Vec<Measure> {
        use Measure::*;
        let (faces, kinds) = (self.rules.hand.faces, &self.hands.kinds);
        let mut all = vec![Total, Banked, Left, Rerolls];
        all.extend(faces.all().map(Held));
        all.extend(self.rules.changing.iter().copied().map(Counter));
        let compared = &self.counted_in_full[..self.counted_in_full.len().min(MOST_COMPARED)];
        for (place, face) in compared.iter().enumerate() {
            all.extend(compared[place + 1..].iter().map(|other| Lead(*face, *other)));
        }
        if kinds.len() > 1 && kinds.iter().map(|kind| &kind.die.name).all_unique() {
            all.extend((0..kinds.len()).map(ToThrow));
            all.extend((0..kinds.len()).filter(|_| self.rules.has_a_bag()).map(InBag));
        }
        all.extend([Lying, Alike]);
        all.extend(self.lying.iter().flat_map(|_| [LyingPoints, LyingIdle]));
        all.extend(faces.all().map(Showing));
        all
    }

    /// Whether a bonus can go to each one of it. A position may forget dice held past some count.
    pub fn is_countable(&self, measure: Measure) -> bool {
        match measure {
            Measure::Held(face) => self.counted_in_full.contains(&face),
            Measure::Lead(..) | Measure::Alike => false,
            _ => true,
        }
    }

    /// Where a player banks or throws, it is read off the throw that would follow.
    pub fn read(&self, measure: Measure, vertex: u32) -> i64 {
        let (graph, mut throw, mut bank) = (self.graph, vertex as usize, None);
        if let VertexKind::Kept { .. } = graph.vertices[throw].kind {
            (bank, throw) = (Some(graph.successors(throw)[0]), graph.successors(throw)[1] as usize);
        }
        let turn = graph.position(throw);
        let count = |dice: &[TableDie], counts: &dyn Fn(&TableDie) -> bool| {
            dice.iter().filter(|die| counts(die)).count() as i64
        };
        let showing = |dice, face: Option<Face>| count(dice, &|die| die.face == face);
        let lying = |place: usize| {
            let scores = self.lying.as_ref().and_then(|all| all.get(&graph.position_number(throw)));
            scores.map_or(0, |scores| scores[place])
        };
        match measure {
            Measure::Total => graph.total(throw).0,
            Measure::Banked => bank.and_then(|bank| self.banked(bank)).unwrap_or(0),
            Measure::Left => showing(&turn.dice, None),
            Measure::Held(face) => showing(&turn.aside, Some(face)),
            Measure::Lead(face, other) => {
                showing(&turn.aside, Some(face)) - showing(&turn.aside, Some(other))
            }
            Measure::Counter(place) => turn.counters[place].into(),
            Measure::Rerolls => turn.rerolls as i64,
            Measure::ToThrow(kind) => {
                count(&turn.dice, &|die| die.kind == kind && die.face.is_none())
            }
            Measure::InBag(kind) => {
                let out = |dice| count(dice, &|die| die.kind == kind);
                self.hands.kinds[kind].places.len() as i64 - out(&turn.dice) - out(&turn.aside)
            }
            Measure::Lying => count(&turn.dice, &|die| die.face.is_some()),
            Measure::LyingPoints => lying(0),
            Measure::LyingIdle => lying(1),
            Measure::Alike => {
                let faces = turn.dice.iter().filter(|die| die.face.is_some());
                faces.map(|die| showing(&turn.dice, die.face)).max().unwrap_or(0)
            }
            Measure::Showing(face) => showing(&turn.dice, Some(face)),
        }
    }

    /// The most that a bank or an end can score, unless it is a bust.
    pub fn banked(&self, vertex: u32) -> Option<i64> {
        match self.graph.end(vertex as usize) {
            TurnEnd::Bank(total) => Some(total.0),
            _ => self
                .graph
                .successors(vertex as usize)
                .iter()
                .filter_map(|next| self.banked(*next))
                .max(),
        }
    }

    /// In a player's words.
    pub fn name(&self, measure: Measure) -> String {
        let label = |face: Face| self.rules.hand.faces.label(face);
        let kind = |kind: usize| &self.hands.kinds[kind].die.name;
        let left = if !self.rules.has_a_bag() { "to throw" } else { "on the table" };
        match measure {
            Measure::Total => "turn total".into(),
            Measure::Banked => "points that a bank would score".into(),
            Measure::Left => format!("dice {left}"),
            Measure::Held(face) => format!("“{}” held", label(face)),
            Measure::Lead(face, other) => {
                format!("“{}” held minus “{}” held", label(face), label(other))
            }
            Measure::Counter(place) => self.rules.counters[place].name.replace('_', " "),
            Measure::Rerolls => "re-rolls used, with this one".into(),
            Measure::ToThrow(place) => format!("“{}” dice {left}", kind(place)),
            Measure::InBag(place) => format!("“{}” dice in the bag", kind(place)),
            Measure::Lying => "dice left lying".into(),
            Measure::LyingPoints => "points left lying".into(),
            Measure::LyingIdle => "dice left lying that do not score".into(),
            Measure::Alike => "most alike left lying".into(),
            Measure::Showing(face) => format!("“{}” left lying", label(face)),
        }
    }
}

fn score_the_lying(rules: &Rules, graph: &StateGraph) -> Option<FxHashMap<u32, [i64; 2]>> {
    let mut combos = rules.combos().iter();
    if rules.is_ordered()
        || combos.any(|combo| combo.reads_held || combo.reads_rerolls || !combo.counters.is_empty())
    {
        return None;
    }
    let mut scores = FxHashMap::default();
    for vertex in 0..graph.vertices.len() {
        let (turn, position) = (graph.position(vertex), graph.position_number(vertex));
        if !turn.is_before_a_throw() || scores.contains_key(&position) {
            continue;
        }
        let roll = Roll::of(rules.hand.faces, turn.dice.iter().filter_map(|die| die.face));
        let mut score = [0, 0];
        if !roll.is_empty() {
            let best = rules.score(&roll.sorted()).ok()?;
            let used: usize = best.combinations().iter().map(|taken| taken.dice.len()).sum();
            score = [best.points(), roll.len() as i64 - used as i64];
        }
        scores.insert(position, score);
    }
    Some(scores)
}
