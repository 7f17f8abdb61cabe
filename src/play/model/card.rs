//! A scorecard: which boxes a roll may go into, what each pays, and what the card then is.

use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::sync::Arc;

use itertools::{Itertools, iproduct};

use super::bonus::{BonusModel, SumPlace};
use super::reroll::RerollModel;
use crate::context::Context;
use crate::error::{Error, Result};
use crate::limits;
use crate::rules::{CardRules, Joker, Repeat, Rules};
use crate::score::BestMoves;

/// All that matters of a card but its sum towards the bonus.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Filled {
    /// A bit for each box.
    pub boxes: u32,
    /// A repeat pays something, as its box holds more than 0.
    pub repeats_pay: bool,
}

/// All that the rest of a game depends on.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Card {
    pub filled: Filled,
    pub sum: SumPlace,
}

/// Points to write into a box.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Entry {
    pub of_box: usize,
    pub points: i64,
    /// The roll fits the box of the repeat, which is filled.
    pub is_repeat: bool,
}

/// What an entry leads to.
#[derive(Clone, Copy)]
pub(crate) struct Written {
    pub card: Card,
    /// With any repeat and bonus.
    pub points: i64,
    pub wins_bonus: bool,
}

/// A roll that fits the box of the repeat.
#[derive(Hash)]
struct RepeatRoll {
    roll: usize,
    /// The boxes of the bonus that it fits.
    own: u32,
    /// Its entry for each box as a repeat, and as a joker.
    entries: Vec<[u32; 2]>,
}

/// What each roll comes to after some number of re-rolls. Entries go by their places.
#[derive(Hash)]
struct Scoring {
    /// By roll, and then by box.
    entries: Vec<u32>,
    repeats: Vec<RepeatRoll>,
}

pub(crate) struct CardModel {
    pub turn: Arc<RerollModel>,
    pub rules: CardRules,
    pub bonus: BonusModel,
    /// Every entry that a roll can make, in order.
    pub entries: Vec<Entry>,
    /// The places of each box's entries.
    pub entries_of: Vec<Range<usize>>,
    /// A bit for each box of the bonus.
    pub bonus_boxes: u32,
    scorings: Vec<Scoring>,
}

impl Filled {
    #[inline]
    pub fn has(self, of_box: usize) -> bool {
        self.boxes >> of_box & 1 == 1
    }
}

impl CardModel {
    /// The sums of its bonus are not listed yet, as they may be too many.
    pub fn new(rules: &Rules, context: &Context) -> Result<Self> {
        let no_card = || Error::input(format!("{} has no `[card]`", rules.name()));
        let (card, boxes) = (rules.card.clone().ok_or_else(no_card)?, rules.combos().len());
        let turn = Arc::new(RerollModel::new(rules)?);
        let fits =
            (0..turn.scorings).map(|it| box_points(&rules.after_rerolls(it), &turn, context));
        let fits: Vec<_> = fits.try_collect()?;
        let in_bonus = card.bonus.iter().flat_map(|it| &it.boxes);
        let bonus_boxes = in_bonus.fold(0, |bits, of_box| bits | 1 << of_box);
        let is_repeat =
            |fits: &[Option<i64>]| card.repeat.is_some_and(|it| fits[it.of_box].is_some());
        let has_jokers = card.repeat.is_some_and(|it| it.joker != Joker::Never);
        // As an ordinary roll, as a repeat and as a joker.
        let kinds_of_entry = |fits: &[Option<i64>], of_box: usize| {
            let plain = Entry { of_box, points: fits[of_box].unwrap_or(0), is_repeat: false };
            let repeat = Entry { is_repeat: is_repeat(fits), ..plain };
            let joker = card.jokers[of_box].filter(|_| has_jokers && repeat.is_repeat);
            [plain, repeat, joker.map_or(repeat, |points| Entry { points, ..repeat })]
        };
        let all = iproduct!(fits.iter().flat_map(|it| it.chunks(boxes)), 0..boxes);
        let entries = all.flat_map(|(fits, of_box)| kinds_of_entry(fits, of_box));
        let entries = entries.dedup().sorted_unstable().dedup().collect_vec();
        let others = card.bonus.iter().map(|it| it.points).chain(card.repeat.map(|it| it.points));
        let all_points = entries.iter().map(|it| it.points).chain(others);
        limits::CARD_POINTS.check(all_points.map(i64::unsigned_abs).max().unwrap_or(0))?;

        let place = |entry: Entry| entries.partition_point(|it| *it < entry) as u32;
        let scoring = |fits: &Vec<Option<i64>>| {
            let rolls = fits.chunks(boxes);
            let plain = iproduct!(rolls.clone(), 0..boxes).map(|(a, b)| kinds_of_entry(a, b)[0]);
            let repeat = |(roll, fits): (usize, &[Option<i64>])| RepeatRoll {
                roll,
                own: bonus_boxes
                    & fits.iter().positions(Option::is_some).map(|it| 1 << it).sum::<u32>(),
                entries: (0..boxes)
                    .map(|of_box| kinds_of_entry(fits, of_box))
                    .map(|[_, repeat, joker]| [repeat, joker].map(place))
                    .collect(),
            };
            let repeats = rolls.enumerate().filter(|(_, fits)| is_repeat(fits)).map(repeat);
            Scoring { entries: plain.map(place).collect(), repeats: repeats.collect() }
        };
        let start = |of_box| entries.partition_point(|it| it.of_box < of_box);
        let entries_of = (0..boxes).map(|of_box| start(of_box)..start(of_box + 1)).collect_vec();
        let holds = |of_box: usize| {
            entries[entries_of[of_box].clone()].iter().map(|it| it.points).collect()
        };
        let (bonus, scorings) =
            (BonusModel::new(card.bonus.as_ref(), holds), fits.iter().map(scoring).collect());
        Ok(Self { turn, rules: card, bonus, entries, entries_of, bonus_boxes, scorings })
    }

    pub fn boxes(&self) -> usize {
        self.entries_of.len()
    }

    pub fn open_boxes(&self, filled: Filled) -> impl Iterator<Item = usize> + Clone + use<> {
        (0..self.boxes()).filter(move |of_box| !filled.has(*of_box))
    }

    /// The repeat, if it can pay anything.
    pub fn paid_repeat(&self) -> Option<Repeat> {
        self.rules.repeat.filter(|it| it.points != 0)
    }

    /// An empty card. Its bonus may be sure from the start.
    pub fn start(&self) -> Written {
        self.with_sum(Filled::default(), 0, 0)
    }

    #[inline]
    pub fn fill(&self, filled: Filled, entry: Entry) -> Filled {
        let is_of_repeat = self.paid_repeat().is_some_and(|it| it.of_box == entry.of_box);
        let repeats_pay = filled.repeats_pay || (is_of_repeat && entry.points > 0);
        Filled { boxes: filled.boxes | 1 << entry.of_box, repeats_pay }
    }

    /// What a repeat adds to an entry.
    #[inline]
    pub fn repeat_points(&self, filled: Filled, entry: Entry) -> i64 {
        let repeat = self.rules.repeat.filter(|_| entry.is_repeat && filled.repeats_pay);
        repeat.map_or(0, |it| it.points)
    }

    /// What an entry adds to the sum towards the bonus, in steps.
    #[inline]
    pub fn towards_bonus(&self, entry: Entry) -> i64 {
        if self.bonus_boxes >> entry.of_box & 1 == 1 {
            self.bonus.step.steps(entry.points).0
        } else {
            0
        }
    }

    pub fn write(&self, Card { filled, sum }: Card, entry: Entry) -> Written {
        let sum = self.bonus.sums(filled.boxes).sum(sum) + self.towards_bonus(entry);
        self.with_sum(
            self.fill(filled, entry),
            sum,
            entry.points + self.repeat_points(filled, entry),
        )
    }

    fn with_sum(&self, filled: Filled, sum: i64, points: i64) -> Written {
        let (sum, wins_bonus) = self.bonus.sums(filled.boxes).place(sum);
        let points = points + if wins_bonus { self.bonus.points } else { 0 };
        Written { card: Card { filled, sum }, points, wins_bonus }
    }

    /// Lists, roll after roll, the places of the entries that it may make, in the order of their
    /// boxes. Every roll gets as many as there are open boxes: one that has fewer repeats them.
    pub fn list_entries(&self, filled: Filled, scoring: usize, list: &mut Vec<u32>) {
        let (Scoring { entries, repeats }, open) =
            (&self.scorings[scoring], self.open_boxes(filled).collect_vec());
        list.clear();
        for of_roll in entries.chunks_exact(self.boxes()) {
            list.extend(open.iter().map(|of_box| of_roll[*of_box]));
        }
        let Some(repeat) = self.rules.repeat.filter(|it| filled.has(it.of_box)) else { return };
        for RepeatRoll { roll, own, entries } in repeats {
            let is_joker = own & !filled.boxes == 0;
            let order = match repeat.joker {
                Joker::Forced => &[*own, !self.bonus_boxes][..],
                _ => &[],
            };
            let among = |boxes: u32| open.iter().filter(move |of_box| boxes >> **of_box & 1 == 1);
            let allowed = order.iter().find(|it| among(**it).next().is_some()).unwrap_or(&u32::MAX);
            let cells = list[roll * open.len()..][..open.len()].iter_mut();
            for (cell, of_box) in cells.zip(among(*allowed).cycle()) {
                *cell = entries[*of_box][usize::from(is_joker)];
            }
        }
    }
}

/// All that a solve reads.
impl Hash for CardModel {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.turn, &self.rules, &self.entries, &self.scorings).hash(state);
    }
}

/// By roll and then by box, what the box's combination pays if it fits.
pub(crate) fn box_points(
    rules: &Rules,
    turn: &RerollModel,
    context: &Context,
) -> Result<Vec<Option<i64>>> {
    let (moves, boxes, quiet) = (&rules.moves.scoring, rules.combos().len(), context.quiet());
    let mut points = vec![None; turn.rolls.len() * boxes];
    for of_box in 0..boxes {
        let ids = moves.iter().positions(|it| it.combo == of_box && it.counts_in(rules.dice()));
        let richest = |id: usize| std::cmp::Reverse(moves[id].points);
        let best = BestMoves::new(moves, &turn.space, ids, richest, &quiet);
        for (of_roll, row) in points.chunks_mut(boxes).zip(&turn.rolls) {
            of_roll[of_box] = best.get(*row).map(|id| moves[id].points);
        }
    }
    context.check().map(|()| points)
}
