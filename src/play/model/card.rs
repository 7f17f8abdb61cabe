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
    /// As a repeat and as a joker, its entry for each box.
    entries: [Vec<u32>; 2],
}

/// What each roll comes to after some number of re-rolls. Entries go by their places.
#[derive(Hash)]
struct Scoring {
    /// By roll, and then by box.
    entries: Vec<u32>,
    /// The same by entry, but for each `least_entry`.
    rolls: Vec<Vec<u32>>,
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
    /// For each box, the place of its entry of 0, if every other entry there is worth more.
    pub least_entry: Vec<Option<usize>>,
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
        let mut others =
            card.bonus.iter().map(|it| it.points).chain(card.repeat.map(|it| it.points));
        let all_points = entries.iter().map(|it| it.points).chain(others.clone());
        limits::CARD_POINTS.check(all_points.map(i64::unsigned_abs).max().unwrap_or(0))?;

        let place = |entry: Entry| entries.partition_point(|it| *it < entry) as u32;
        let start = |of_box| entries.partition_point(|it| it.of_box < of_box);
        let entries_of = (0..boxes).map(|of_box| start(of_box)..start(of_box + 1)).collect_vec();
        let more_is_better = others.all(|points| points >= 0);
        let least_entry = entries_of.iter().map(|places| {
            Some(places.start)
                .filter(|it| more_is_better && entries[*it].points == 0 && !entries[*it].is_repeat)
        });
        let least_entry = least_entry.collect_vec();
        let scoring = |fits: &Vec<Option<i64>>| {
            let of_kind = |kind: usize, fits: &[Option<i64>]| {
                (0..boxes).map(|of_box| place(kinds_of_entry(fits, of_box)[kind])).collect_vec()
            };
            let plain = fits.chunks(boxes).flat_map(|fits| of_kind(0, fits)).collect_vec();
            let mut rolls = vec![Vec::new(); entries.len()];
            for (cell, place) in plain.iter().map(|it| *it as usize).enumerate() {
                if least_entry[cell % boxes] != Some(place) {
                    rolls[place].push((cell / boxes) as u32);
                }
            }
            let repeat = |(roll, fits): (usize, &[Option<i64>])| RepeatRoll {
                roll,
                own: bonus_boxes
                    & fits.iter().positions(Option::is_some).map(|it| 1 << it).sum::<u32>(),
                entries: [of_kind(1, fits), of_kind(2, fits)],
            };
            let repeats = fits.chunks(boxes).enumerate().filter(|(_, fits)| is_repeat(fits));
            Scoring { entries: plain, rolls, repeats: repeats.map(repeat).collect() }
        };
        let holds = |of_box: usize| {
            entries[entries_of[of_box].clone()].iter().map(|it| it.points).collect()
        };
        let (bonus, scorings) =
            (BonusModel::new(card.bonus.as_ref(), holds), fits.iter().map(scoring).collect());
        Ok(Self {
            turn,
            rules: card,
            bonus,
            entries,
            entries_of,
            least_entry,
            bonus_boxes,
            scorings,
        })
    }

    pub fn boxes(&self) -> usize {
        self.entries_of.len()
    }

    #[inline]
    fn open_bits(&self, filled: Filled) -> u32 {
        !filled.boxes & ((1 << self.boxes()) - 1)
    }

    #[inline]
    pub fn open_boxes(&self, filled: Filled) -> impl Iterator<Item = usize> + Clone + use<> {
        each_bit(self.open_bits(filled))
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

    /// The rolls that make an entry, unless they are repeats or it is a `least_entry`.
    #[inline]
    pub fn rolls_making(&self, scoring: usize, entry: usize) -> &[u32] {
        &self.scorings[scoring].rolls[entry]
    }

    /// The rolls that are repeats on such a card.
    #[inline]
    pub fn repeats(&self, filled: Filled, scoring: usize) -> impl Iterator<Item = usize> {
        self.repeat_rolls(filled, scoring).iter().map(|it| it.roll)
    }

    #[inline]
    fn repeat_rolls(&self, filled: Filled, scoring: usize) -> &[RepeatRoll] {
        let is_filled = self.rules.repeat.is_some_and(|it| filled.has(it.of_box));
        if is_filled { &self.scorings[scoring].repeats } else { &[] }
    }

    /// The places of the entries that a roll may make, in the order of their boxes.
    #[inline]
    pub fn entries_for(
        &self,
        filled: Filled,
        scoring: usize,
        roll: usize,
    ) -> impl Iterator<Item = u32> {
        let (repeats, open) = (self.repeat_rolls(filled, scoring), self.open_bits(filled));
        let (allowed, entries) = match repeats.binary_search_by_key(&roll, |it| it.roll) {
            Ok(place) => {
                let RepeatRoll { own, entries, .. } = &repeats[place];
                let is_forced = self.rules.repeat.is_some_and(|it| it.joker == Joker::Forced);
                let order = [open & own, open & !self.bonus_boxes];
                let allowed = order.into_iter().find(|boxes| is_forced && *boxes != 0);
                (allowed.unwrap_or(open), &entries[usize::from(open & own == 0)][..])
            }
            Err(_) => (open, &self.scorings[scoring].entries[roll * self.boxes()..]),
        };
        each_bit(allowed).map(|of_box| entries[of_box])
    }
}

#[inline]
fn each_bit(mut bits: u32) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then_some(bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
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
