//! The combinations taken from a roll.

use std::fmt;

use crate::dice::Roll;
use crate::rules::{Move, Rules};

/// The combinations taken from a roll, and the dice left over.
///
/// ```
/// let rules = hotdice::Rules::preset("greed")?;
/// let best = rules.score(&rules.roll("1 1 1 5 2")?)?;
/// assert_eq!(best.to_string(), "set [1 1 1] 1000 + single five [5] 50");
/// assert_eq!((best.points(), best.unused().to_string()), (1050, "2".into()));
/// # Ok::<(), hotdice::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Partition {
    combinations: Vec<Combination>,
    unused: Roll,
    /// What the rules call a bust, if this is one.
    bust: Option<String>,
}

/// Dice that score together.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Combination {
    /// Its name in the rule file.
    pub name: String,
    /// The dice that it takes.
    pub dice: Roll,
    /// What it pays.
    pub points: i64,
}

/// Under `must_score = false`, only an effect makes a throw a bust.
fn word_for_nothing(rules: &Rules, roll: &Roll) -> String {
    let busts =
        |fit: &Move| fit.counts_in(roll.len()) && fit.leaves(roll, &roll.sorted()).is_some();
    if rules.turn.is_none_or(|turn| turn.must_score) || rules.moves.busting.iter().any(busts) {
        rules.file.bust.clone()
    } else {
        "Nothing to keep".into()
    }
}

impl Partition {
    /// `taken` holds moves that fit the roll together, each with what was paid for it.
    pub(crate) fn paid(
        rules: &Rules,
        roll: &Roll,
        taken: impl IntoIterator<Item = (usize, i64)>,
    ) -> Self {
        let mut unused = roll.sorted();
        let combination = |(id, points): (usize, i64)| {
            let taken = &rules.moves.scoring[id];
            unused = taken.leaves(roll, &unused).unwrap_or(unused);
            Combination { name: rules.combo_name(taken.combo).into(), dice: taken.dice, points }
        };
        let combinations: Vec<_> = taken.into_iter().map(combination).collect();
        let bust = combinations.is_empty().then(|| word_for_nothing(rules, roll));
        Self { combinations, unused, bust }
    }

    pub(crate) fn of(rules: &Rules, roll: &Roll, moves: impl IntoIterator<Item = usize>) -> Self {
        Self::paid(rules, roll, moves.into_iter().map(|id| (id, rules.moves.scoring[id].points)))
    }

    /// The points of all the combinations.
    pub fn points(&self) -> i64 {
        self.combinations.iter().map(|taken| taken.points).sum()
    }

    /// The combinations: in file order, or for an engine in the order that it took them.
    pub fn combinations(&self) -> &[Combination] {
        &self.combinations
    }

    /// The dice in no combination.
    pub fn unused(&self) -> &Roll {
        &self.unused
    }

    /// Whether no combination was taken.
    pub fn is_bust(&self) -> bool {
        self.bust.is_some()
    }
}

impl fmt::Display for Partition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (place, Combination { name, dice, points }) in self.combinations.iter().enumerate() {
            write!(f, "{}{name} [{dice}] {points}", if place == 0 { "" } else { " + " })?;
        }
        f.write_str(self.bust.as_deref().unwrap_or_default())
    }
}
