//! What a form must know of the rules to ask where a player stands.

use itertools::Itertools;
use serde::Serialize;

use super::{Counter, Deed, Rules};

/// The things besides a roll and its total that a player has, and that advice depends on.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Pieces {
    /// The counters that can change, in file order.
    pub counters: Vec<CounterRange>,
    /// The kinds of dice in the bag. There are none if there is no bag, or if its dice are alike.
    pub kinds: Vec<DieKind>,
    /// Whether it matters which dice were set aside.
    pub held_matters: bool,
    /// The boxes of a card, in file order.
    pub boxes: Vec<String>,
    /// For each of those, the points that a roll or a joker can write there, lowest first. A trigger
    /// or a counter may make others.
    pub box_points: Vec<Vec<i64>>,
    /// The box of the repeat, if repeats are paid.
    pub repeat_box: Option<String>,
    /// Whether the boxes are filled in file order.
    pub in_order: bool,
    /// The triggers that a player may choose to use, in file order.
    pub optional_triggers: Vec<String>,
}

/// A counter, and the values that it can have.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct CounterRange {
    /// Its name.
    pub name: String,
    /// Its highest value. The lowest is 0.
    pub most: u16,
    /// Its first value, by seat. The last stands for all later seats.
    pub starts: Vec<u16>,
    /// Whether each player has one, and carries it from turn to turn.
    pub lasts_the_game: bool,
}

/// The dice of a bag that have one name.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct DieKind {
    /// The name as it is typed before a face, as in `green:brain`.
    pub name: String,
    /// How many the bag holds.
    pub count: usize,
    /// The faces that they can show.
    pub faces: Vec<String>,
}

impl Rules {
    /// The counters and the dice that [`advise`](crate::advise) can be told about.
    ///
    /// ```
    /// let pieces = hotdice::Rules::preset("zombie-dice")?.pieces();
    /// assert_eq!((pieces.kinds[0].name.as_str(), pieces.kinds[0].count), ("green", 6));
    /// # Ok::<(), hotdice::Error>(())
    /// ```
    pub fn pieces(&self) -> Pieces {
        let range = |place: &usize| {
            let Counter { name, most, starts, lasts_the_game } = self.counters[*place].clone();
            CounterRange { name, most, starts, lasts_the_game }
        };
        let kind = |name: &String| {
            let dice = self.hand.bag.iter().filter(|die| die.name == *name);
            let faces = dice.clone().flat_map(|die| die.weights()).map(|(face, _)| *face);
            let faces = faces.sorted().dedup().map(|face| self.hand.faces.label(face).to_string());
            let name = name.replace([' ', ','], "-");
            DieKind { name, count: dice.count(), faces: faces.collect() }
        };
        let unlike = self.hand.bag.iter().filter(|_| !self.hand.is_of_one_kind());
        let releases =
            self.triggers.iter().any(|trigger| matches!(trigger.deed, Some(Deed::Release(_))));
        let boxes = self.combos().iter().filter(|_| self.card.is_some());
        let points = |of_box: usize| {
            let fits =
                self.moves.all().filter(|fit| fit.combo == of_box && fit.can_occur(&self.hand));
            let joker = self.card.as_ref().and_then(|card| card.jokers[of_box]);
            fits.map(|fit| fit.points).chain(joker).chain([0]).sorted().dedup().collect()
        };
        let repeat =
            self.card.as_ref().and_then(|card| card.repeat).filter(|repeat| repeat.points != 0);
        let optional = self.triggers.iter().filter(|trigger| trigger.is_optional());
        Pieces {
            counters: self.changing.iter().map(range).collect(),
            kinds: unlike.map(|die| &die.name).unique().map(kind).collect(),
            held_matters: releases || self.has_a_bag() || !self.held_needs().is_empty(),
            boxes: boxes.clone().map(|combo| combo.name.value.clone()).unique().collect(),
            box_points: (0..boxes.clone().count()).map(points).collect(),
            repeat_box: repeat.map(|repeat| self.combo_name(repeat.of_box).into()),
            in_order: self.card.as_ref().is_some_and(|card| card.in_order),
            optional_triggers: optional.map(|trigger| trigger.name().into()).unique().collect(),
        }
    }
}
