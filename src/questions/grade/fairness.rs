//! Tests logged dice against the odds of their rules.
//!
//! Each count of a face gets an exact binomial test in both directions. Its chance is then multiplied by
//! the number of counts, so that fair dice are called biased in at most one log in twenty.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::Serialize;

use super::binomial::Binomial;
use crate::play::matches::{Arena, ThrownFace};

const SIGNIFICANCE: f64 = 0.05;
/// How often a bias must be found, to count as one that a log could show.
const POWER: f64 = 0.8;

/// Whether some logged dice fit the odds of their rules.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct DiceTest {
    /// How many dice were thrown.
    pub thrown: u64,
    /// At most so large a share of fair logs have a count as unusual as this one's most unusual.
    pub p_value: f64,
    /// Whether that is below 5%.
    pub biased: bool,
    /// Each face of each kind of die: of all players together, and then of each.
    pub faces: Vec<FaceCount>,
}

/// How often a face came up.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct FaceCount {
    /// Who threw, or `None` for all players.
    pub player: Option<String>,
    /// The name of the die.
    pub die: String,
    /// The face.
    pub face: String,
    /// How often it came up.
    pub count: u64,
    /// How many such dice were thrown.
    pub thrown: u64,
    /// Its chance under the rules.
    pub chance: f64,
    /// As for the whole log, which has the least of these.
    pub p_value: f64,
    /// The lowest true chance above its own that the test would find four times in five, if any.
    pub could_show: Option<f64>,
}

/// By the place of the player among the names.
pub(super) type DiceCounts = BTreeMap<(usize, ThrownFace), u64>;

impl DiceTest {
    pub(super) fn of(counts: &DiceCounts, names: &[String], arena: &Arena) -> Self {
        let players = (0..names.len()).filter(|_| names.len() > 1).map(Some);
        let mut faces = Vec::new();
        for (player, (kind, of_kind)) in [None]
            .into_iter()
            .chain(players)
            .cartesian_product(arena.rulebook().hands.kinds.iter().enumerate())
        {
            let own = counts.iter().filter(|((thrower, die), _)| {
                die.kind == kind && player.is_none_or(|player| player == *thrower)
            });
            let (die, thrown) = (&of_kind.die, own.clone().map(|(_, count)| count).sum());
            for (face, _) in die.weights().iter().filter(|_| thrown > 0 && die.weights().len() > 1)
            {
                faces.push(FaceCount {
                    player: player.map(|player| names[player].clone()),
                    die: die.name.clone(),
                    face: arena.rules().hand.faces.label(*face).to_string(),
                    count: own
                        .clone()
                        .filter(|((_, die), _)| die.face == *face)
                        .map(|(_, count)| count)
                        .sum(),
                    thrown,
                    chance: die.chance(*face),
                    p_value: 1.0,
                    could_show: None,
                });
            }
        }
        let tests = 2.0 * faces.len() as f64;
        for face in &mut faces {
            let fair = Binomial::new(face.thrown, face.chance);
            face.p_value =
                (tests * fair.at_least(face.count).min(fair.at_most(face.count))).min(1.0);
            face.could_show =
                least_found(face.thrown, face.chance, fair.rare_from(SIGNIFICANCE / tests));
        }
        let p_value = faces.iter().map(|face| face.p_value).fold(1.0, f64::min);
        Self { thrown: counts.values().sum(), p_value, biased: p_value <= SIGNIFICANCE, faces }
    }
}

/// The lowest chance at which a count is likely enough to be as high as `rare`.
fn least_found(thrown: u64, fair: f64, rare: u64) -> Option<f64> {
    let (mut low, mut high) = (fair, 1.0);
    for _ in 0..30 {
        let middle = (low + high) / 2.0;
        *(if Binomial::new(thrown, middle).at_least(rare) < POWER {
            &mut low
        } else {
            &mut high
        }) = middle;
    }
    (rare <= thrown).then_some(high)
}
