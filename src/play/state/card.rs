//! A scorecard: which boxes a roll may go into, what each pays, and what the card then is.

use itertools::{Itertools, iproduct};

use crate::base::{Error, Result, limits};
use crate::rules::{CardRules, Joker, Repeat, Rules};

/// All that the rest of a game depends on, of one player's card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Card {
    pub filled: Filled,
    /// The points in the boxes of the bonus, until it is paid.
    pub towards_bonus: Option<i64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Filled {
    /// A bit for each box.
    pub boxes: u32,
    /// A repeat pays something, as its box holds more than 0.
    pub repeats_pay: bool,
}

/// Points to write into a box.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Entry {
    pub of_box: usize,
    pub points: i64,
    /// The roll fits the box of the repeat, which is filled.
    pub is_repeat: bool,
}

/// What a roll counts as on some card.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum CountsAs {
    Plain,
    Repeat,
    Joker,
}

/// By box, what a roll pays there if it fits.
pub(crate) type Fits = [Option<i64>];

/// The rules of a card.
#[derive(Clone, Hash)]
pub(crate) struct Boxes {
    pub rules: CardRules,
    pub count: usize,
    /// A bit for each box of the bonus.
    pub of_the_bonus: u32,
    /// No box holds less than this, which is 0 or less.
    least: Vec<i64>,
}

impl Filled {
    #[inline]
    pub fn has(self, of_box: usize) -> bool {
        self.boxes >> of_box & 1 == 1
    }
}

impl Boxes {
    pub fn new(rules: &Rules) -> Result<Self> {
        let no_card = || Error::input(format!("{} has no `[card]`", rules.name()));
        let (card, count) = (rules.card.clone().ok_or_else(no_card)?, rules.combos().len());
        limits::BOXES.check(count).map_err(|error| {
            let fillings = 2.0_f64.powi(count as i32);
            error.help(format!("a card of {count} boxes has at least {fillings:.1e} states"))
        })?;
        let in_bonus = card.bonus.iter().flat_map(|bonus| &bonus.boxes);
        let of_the_bonus = in_bonus.fold(0, |bits, of_box| bits | 1 << of_box);
        let mut least = vec![0; count];
        rules.moves.all().for_each(|fit| least[fit.combo] = fit.points.min(least[fit.combo]));
        let reads_counters = rules.combos().iter().any(|combo| !combo.counters.is_empty());
        let may_be_negative = reads_counters || least.iter().any(|least| *least < 0);
        if may_be_negative && !rules.has_regular_turn() {
            least.fill(-(limits::CARD_POINTS.most as i64));
        }
        Ok(Self { rules: card, count, of_the_bonus, least })
    }

    #[inline]
    fn open_bits(&self, filled: Filled) -> u32 {
        !filled.boxes & ((1 << self.count) - 1)
    }

    #[inline]
    pub fn open(&self, filled: Filled) -> impl Iterator<Item = usize> + Clone + use<> {
        each_bit(self.open_bits(filled))
    }

    #[inline]
    fn fillable_bits(&self, filled: Filled) -> u32 {
        let open = self.open_bits(filled);
        if self.rules.in_order { open & open.wrapping_neg() } else { open }
    }

    /// The open boxes of which the next turn fills one.
    #[inline]
    pub fn fillable(&self, filled: Filled) -> impl Iterator<Item = usize> + Clone + use<> {
        each_bit(self.fillable_bits(filled))
    }

    /// Whether some roll could make an entry on such a card, as far as the card says.
    #[inline]
    pub fn takes(&self, filled: Filled, entry: Entry) -> bool {
        self.fillable_bits(filled) >> entry.of_box & 1 == 1
            && (!entry.is_repeat || self.has_repeats(filled))
    }

    /// Whether a game can have just these boxes filled.
    pub fn can_be(&self, filled: Filled) -> bool {
        !self.rules.in_order || filled.boxes & (filled.boxes + 1) == 0
    }

    #[inline]
    pub fn is_of_the_bonus(&self, of_box: usize) -> bool {
        self.of_the_bonus >> of_box & 1 == 1
    }

    /// The least that the boxes of the bonus can hold together, which is 0 or less.
    pub fn most_to_lose(&self) -> i64 {
        each_bit(self.of_the_bonus).map(|of_box| self.least[of_box]).fold(0, i64::saturating_add)
    }

    /// The repeat, if it can pay anything.
    pub fn paid_repeat(&self) -> Option<Repeat> {
        self.rules.repeat.filter(|repeat| repeat.points != 0)
    }

    /// Whether a roll that fits the box of the repeat is one, on such a card.
    #[inline]
    pub fn has_repeats(&self, filled: Filled) -> bool {
        self.rules.repeat.is_some_and(|repeat| filled.has(repeat.of_box))
    }

    /// If a roll fits the box of the repeat: its own boxes, which are those of the bonus that it fits.
    pub fn own_boxes(&self, fits: &Fits) -> Option<u32> {
        fits[self.rules.repeat?.of_box]?;
        let fitting: u32 = fits.iter().positions(Option::is_some).map(|of_box| 1 << of_box).sum();
        Some(fitting & self.of_the_bonus)
    }

    /// The boxes that a roll may go into, and what it counts as. It has these [`Self::own_boxes`].
    #[inline]
    pub fn allowed(
        &self,
        filled: Filled,
        own: Option<u32>,
    ) -> (impl Iterator<Item = usize> + use<>, CountsAs) {
        let (open, fillable) = (self.open_bits(filled), self.fillable_bits(filled));
        let Some(own) = own.filter(|_| self.has_repeats(filled)) else {
            return (each_bit(fillable), CountsAs::Plain);
        };
        let is_forced = self.rules.repeat.is_some_and(|repeat| repeat.joker == Joker::Forced);
        let mut order = [fillable & own, fillable & !self.of_the_bonus].into_iter();
        let allowed = order.find(|boxes| is_forced && *boxes != 0).unwrap_or(fillable);
        (each_bit(allowed), if open & own == 0 { CountsAs::Joker } else { CountsAs::Repeat })
    }

    /// What a roll writes into a box. One that does not fit crosses the box out.
    pub fn entry(&self, fits: &Fits, of_box: usize, counts_as: CountsAs) -> Entry {
        let has_jokers = self.rules.repeat.is_some_and(|repeat| repeat.joker != Joker::Never);
        let joker =
            self.rules.jokers[of_box].filter(|_| has_jokers && counts_as == CountsAs::Joker);
        let points = joker.or(fits[of_box]).unwrap_or(0);
        Entry { of_box, points, is_repeat: counts_as != CountsAs::Plain }
    }

    /// The entries that a roll may make, in the order of their boxes.
    pub fn entries(&self, filled: Filled, fits: &Fits) -> impl Iterator<Item = Entry> {
        let (allowed, counts_as) = self.allowed(filled, self.own_boxes(fits));
        allowed.map(move |of_box| self.entry(fits, of_box, counts_as))
    }

    /// Whether that has some entry.
    pub fn allows(&self, filled: Filled, fits: &Fits, entry: Entry) -> bool {
        let (mut allowed, counts_as) = self.allowed(filled, self.own_boxes(fits));
        allowed.contains(&entry.of_box) && self.entry(fits, entry.of_box, counts_as) == entry
    }

    /// All that a roll can count as, on one card or another.
    pub fn roles(&self, fits: &Fits) -> &'static [CountsAs] {
        let all = &[CountsAs::Plain, CountsAs::Repeat, CountsAs::Joker];
        &all[..if self.own_boxes(fits).is_some() { 3 } else { 1 }]
    }

    /// The entries that it makes on some card, in the order of their boxes.
    pub fn all_entries(&self, fits: &Fits) -> impl Iterator<Item = Entry> {
        let all = iproduct!(0..self.count, self.roles(fits));
        all.map(|(of_box, role)| self.entry(fits, of_box, *role)).dedup()
    }

    #[inline]
    pub fn fill(&self, filled: Filled, entry: Entry) -> Filled {
        let is_of_repeat = self.paid_repeat().is_some_and(|repeat| repeat.of_box == entry.of_box);
        let repeats_pay = filled.repeats_pay || (is_of_repeat && entry.points > 0);
        Filled { boxes: filled.boxes | 1 << entry.of_box, repeats_pay }
    }

    /// What a repeat adds to an entry.
    #[inline]
    pub fn repeat_points(&self, filled: Filled, entry: Entry) -> i64 {
        let repeat = self.rules.repeat.filter(|_| entry.is_repeat && filled.repeats_pay);
        repeat.map_or(0, |repeat| repeat.points)
    }

    /// What an entry adds to the sum towards the bonus.
    #[inline]
    pub fn towards_bonus(&self, entry: Entry) -> i64 {
        if self.is_of_the_bonus(entry.of_box) { entry.points } else { 0 }
    }

    /// An empty card, and its points. Its bonus may be sure from the start.
    pub fn start(&self) -> (Card, i64) {
        self.with_bonus(Card { filled: Filled::default(), towards_bonus: Some(0) })
    }

    /// The card with an entry, and what that pays with any repeat and bonus.
    pub fn write(&self, card: Card, entry: Entry) -> (Card, i64) {
        let towards_bonus = card.towards_bonus.map(|sum| sum + self.towards_bonus(entry));
        let (after, bonus) =
            self.with_bonus(Card { filled: self.fill(card.filled, entry), towards_bonus });
        (after, entry.points + self.repeat_points(card.filled, entry) + bonus)
    }

    /// The bonus is paid as soon as it is sure.
    fn with_bonus(&self, card: Card) -> (Card, i64) {
        let (Some(bonus), Some(sum)) = (&self.rules.bonus, card.towards_bonus) else {
            return (card, 0);
        };
        let open = each_bit(self.open_bits(card.filled) & self.of_the_bonus);
        let worst = open.map(|of_box| self.least[of_box]).fold(sum, i64::saturating_add);
        if worst >= bonus.from {
            (Card { towards_bonus: None, ..card }, bonus.points)
        } else {
            (card, 0)
        }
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
