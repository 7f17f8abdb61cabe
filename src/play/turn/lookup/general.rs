//! The strategy file of a turn of any shape: the worth of each position before a throw.

use std::collections::BTreeMap;

use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::decisions::is_default;
use super::{key, kinds};
use crate::base::{Context, Result, limits};
use crate::dice::Face;
use crate::play::graph::{Leeway, StateGraph, VertexKind};
use crate::play::solve::ForPoints;
use crate::play::state::{Rulebook, TableDie, TurnEnd, TurnState};
use crate::play::turn::general::GeneralTurn;
use crate::play::turn::ways::{decisions, is_a_move, ways};
use crate::rules::Deed;

/// Of more decisions than this, an even sample is taken.
const MOST_DECISIONS: usize = 500;
/// Decisions that the best turn comes to more rarely than this are not listed.
const RAREST: f64 = 1e-7;

#[derive(Clone, Serialize)]
pub(super) struct GeneralLookup {
    kinds: Vec<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    added_kind: Option<usize>,
    bag: bool,
    /// By face, how many of the dice set aside count.
    remembered: BTreeMap<String, usize>,
    released: Vec<String>,
    counters: Vec<String>,
    plans: Vec<GeneralPlan>,
}

#[derive(Clone, Serialize)]
struct GeneralPlan {
    opened: bool,
    busts: usize,
    bust: f64,
    cut: i64,
    /// By the key of a position, and then by total.
    worths: BTreeMap<String, BTreeMap<i64, f64>>,
}

/// The ways to play on from some decision, and the index of the one to take.
#[derive(Clone, Serialize)]
pub(crate) struct ListedChoice {
    #[serde(skip_serializing_if = "is_default")]
    busts: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    opened: Option<bool>,
    ways: Vec<ListedWay>,
    best: usize,
}

/// The end of a turn, or a position before a throw.
#[derive(Clone, Default, Serialize)]
struct ListedWay {
    #[serde(skip_serializing_if = "Option::is_none")]
    end: Option<&'static str>,
    #[serde(skip_serializing_if = "is_default")]
    total: i64,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    dice: Vec<ListedDie>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    aside: Vec<ListedDie>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    counters: BTreeMap<String, usize>,
    #[serde(skip_serializing_if = "is_default")]
    rerolls: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    after: Option<String>,
}

#[derive(Clone, Serialize)]
struct ListedDie {
    kind: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    face: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    locked: bool,
}

impl GeneralLookup {
    /// There is none for a turn with no choices.
    pub fn new(turn: &GeneralTurn, context: &Context) -> Result<Option<(Self, Vec<ListedChoice>)>> {
        if decisions(&turn.graph, &turn.play.leeway).is_empty() {
            return Ok(None);
        }
        let (rules, rulebook) = (&turn.rules, Rulebook::of_a_turn(&turn.rules, context)?);
        let (hands, label) =
            (&rulebook.hands, |face: Face| rules.hand.faces.label(face).to_string());
        let remembered = rules.hand.faces.all().chain([Face::WILD]).filter_map(|face| {
            let most = rulebook.most_remembered(face).min(limits::DICE.most as usize);
            (most > 0).then(|| (label(face), most))
        });
        let released = rules.triggers.iter().filter_map(|trigger| match trigger.deed {
            Some(Deed::Release(face)) => Some(label(face)),
            _ => None,
        });
        let mut lookup = Self {
            kinds: kinds(hands.kinds.iter().map(|kind| &kind.places[..])),
            added_kind: rules.adds_dice().then_some(hands.fair + 1),
            bag: rules.has_a_bag(),
            remembered: remembered.collect(),
            released: released.collect(),
            counters: rules
                .changing
                .iter()
                .map(|place| rules.counters[*place].name.clone())
                .collect(),
            plans: Vec::new(),
        };
        let mut choices = lookup.add_plans((&turn.graph, &turn.play), true, &rulebook)?;
        if rules.turn.is_some_and(|turn| turn.has_opening()) {
            let judge = |graph: &StateGraph, leeway: Leeway| {
                let play = ForPoints::solve(graph, leeway, &rulebook)?;
                play.error(graph).map(|(_, error)| (play, error))
            };
            let (graph, play) = turn.explore_again(false, judge, context)?;
            choices.extend(lookup.add_plans((&graph, &play), false, &rulebook)?);
        }
        context.check()?;
        Ok(Some((lookup, choices)))
    }

    /// Adds one for each count of busts, and gives decisions to test them on.
    fn add_plans(
        &mut self,
        (graph, play): (&StateGraph, &ForPoints),
        opened: bool,
        rulebook: &Rulebook,
    ) -> Result<Vec<ListedChoice>> {
        let (throws, mut keys, mut choices) = (throws(graph), FxHashMap::default(), Vec::new());
        let listed = self.plans.iter().flat_map(|plan| plan.worths.values()).map(BTreeMap::len);
        limits::STRATEGY_NUMBERS.check(listed.sum::<usize>() + throws.len() * play.values.len())?;
        for (busts, bust) in play.bust_worths.iter().enumerate() {
            let (best, mut worths) =
                (play.play(graph, busts), BTreeMap::<_, BTreeMap<_, _>>::new());
            for throw in throws.iter().copied() {
                let key = keys
                    .entry(graph.position_number(throw))
                    .or_insert_with(|| self.key(&position(graph.position(throw), rulebook)));
                worths
                    .entry(key.clone())
                    .or_default()
                    .insert(graph.total(throw).0, best.values[throw]);
            }
            self.plans.push(GeneralPlan {
                opened,
                busts,
                bust: bust + 0.0,
                cut: graph.cut.0,
                worths,
            });

            let (visits, mut met) = (best.visits()?, decisions(graph, &play.leeway));
            met.retain(|vertex| visits[*vertex as usize] > RAREST);
            let stride = (met.len() * play.values.len()).div_ceil(MOST_DECISIONS).max(1);
            for mut vertex in met.into_iter().step_by(stride) {
                let ways = ways(graph, vertex, &|from| {
                    graph.options(from as usize, &play.leeway).collect()
                });
                while is_a_move(graph, vertex) {
                    vertex = best.choose(vertex);
                }
                choices.push(ListedChoice {
                    busts,
                    opened: (!opened).then_some(false),
                    best: ways.iter().position(|way| *way == vertex).unwrap_or(0),
                    ways: ways
                        .iter()
                        .map(|vertex| way(graph, *vertex as usize, rulebook))
                        .collect(),
                });
            }
        }
        Ok(choices)
    }

    /// The kind of a die that is aside counts only if it can come back.
    fn key(&self, way: &ListedWay) -> String {
        let word = |die: &ListedDie, has_a_kind: bool| {
            let kind = if has_a_kind { die.kind.to_string() } else { String::new() };
            format!(
                "{kind}:{}{}",
                die.face.as_deref().unwrap_or(""),
                if die.locked { "!" } else { "" }
            )
        };
        let can_return = |die: &ListedDie| {
            self.bag || die.face.as_ref().is_some_and(|face| self.released.contains(face))
        };
        format!(
            "{}/{}/{}/{}/{}",
            key(way.dice.iter().map(|die| word(die, true))),
            key(way.aside.iter().map(|die| word(die, can_return(die)))),
            self.counters.iter().filter_map(|name| way.counters.get(name)).join(" "),
            way.rerolls,
            way.after.as_deref().unwrap_or(""),
        )
    }
}

/// The vertices at which a throw begins. Others stand between a draw and its throw, or between dice.
fn throws(graph: &StateGraph) -> Vec<usize> {
    let mut begins = vec![false; graph.vertices.len()];
    begins[graph.roots[0] as usize] = true;
    for (place, vertex) in graph.vertices.iter().enumerate() {
        if !matches!(vertex.kind, VertexKind::Chance { lands: false, .. }) {
            graph.successors(place).iter().for_each(|next| begins[*next as usize] = true);
        }
    }
    let is_a_throw =
        |place: &usize| matches!(graph.vertices[*place].kind, VertexKind::Chance { .. });
    (0..begins.len()).filter(|place| begins[*place]).filter(is_a_throw).collect()
}

fn way(graph: &StateGraph, vertex: usize, rulebook: &Rulebook) -> ListedWay {
    match graph.end(vertex) {
        TurnEnd::Bank(total) => {
            ListedWay { end: Some("bank"), total: total.0, ..ListedWay::default() }
        }
        _ if vertex < graph.ends => ListedWay { end: Some("bust"), ..ListedWay::default() },
        _ => {
            ListedWay { total: graph.total(vertex).0, ..position(graph.position(vertex), rulebook) }
        }
    }
}

fn position(turn: &TurnState, Rulebook { rules, .. }: &Rulebook) -> ListedWay {
    let die = |die: &TableDie| ListedDie {
        kind: die.kind + 1,
        face: die.face.map(|face| rules.hand.faces.label(face).to_string()),
        locked: die.stays,
    };
    let counter =
        |place: &usize| (rules.counters[*place].name.clone(), turn.counters[*place].into());
    let after = turn.trigger.checked_sub(1).and_then(|place| rules.triggers.get(place));
    ListedWay {
        dice: turn.dice.iter().map(die).collect(),
        aside: turn.aside.iter().map(die).collect(),
        counters: rules.changing.iter().map(counter).collect(),
        rerolls: turn.rerolls,
        after: after.map(|trigger| trigger.name_of_this_time()),
        ..ListedWay::default()
    }
}
