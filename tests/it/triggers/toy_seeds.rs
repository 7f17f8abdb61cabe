//! Makes a toy from a seed.

use super::toy::{Act, COUNTER_NAMES, Counter, Hold, Hot, Keep, Kind, Round, Style, Toy};
use super::toy_menu::{self as menu, HouseRule};
use crate::play::toy::Random;

fn pick<T: Clone>(random: &mut Random, items: &[T]) -> T {
    items[random.within(0, items.len() as i64 - 1) as usize].clone()
}

impl Toy {
    /// Of six seeds in a row, four press their luck with a hand, one with a bag, and one has
    /// re-rolls or one throw. Those with a hand go through the house rules in order, so that a
    /// short run of seeds misses none.
    pub fn new(seed: u64) -> Self {
        let random = &mut Random(seed ^ 0x7219);
        let (cycle, family) = (seed as usize / 6, seed as usize % 6);
        let mut toy = Self { goal: random.within(6, 8), ..Self::default() };
        toy.choose_dice(random, family == 4);
        toy.choose_combos(random);
        let mut rules = menu::anywhere();
        if family == 5 {
            let hold = [Hold::Free, Hold::Stays, Hold::OneMore][cycle % 3];
            let times = if cycle % 4 == 0 { 0 } else { random.within(1, 2) };
            toy.style = Style::Rerolls(times, hold);
            let own = [menu::last_roll(), if times > 0 { menu::rerolling() } else { vec![] }];
            toy.adopt(pick(random, &own.concat()));
        } else {
            toy.choose_turn(random);
            rules.extend(menu::pressing());
        }
        if family == 4 {
            rules.retain(|rule| !rule.triggers.iter().any(|trigger| changes_hand(trigger.act)));
        }
        let first = if family < 4 { 4 * cycle + family } else { cycle };
        let first = rules.remove(first % rules.len());
        toy.adopt(first);
        toy.adopt(pick(random, &rules));
        if family == 5 || random.one_in(2) {
            toy.adopt(pick(random, &menu::at_the_end()));
        }
        // With three sides and a 2 that scores, no throw of two dice would bust.
        let scores_two = toy.combos.iter().any(|combo| combo.dice.0 == menu::TWO.0);
        if toy.style == Style::Press && toy.kinds[0].weights.len() == 3 && scores_two {
            toy.combos.push(menu::two_and_three());
        }
        toy.choose_game(random);
        toy.declare_counters(random);
        toy
    }

    fn choose_dice(&mut self, random: &mut Random, has_bag: bool) {
        let dice = if has_bag { 4 } else { random.within(2, 3) as usize };
        // Three dice of three sides would hardly ever bust.
        let sides = if has_bag || dice == 2 && random.one_in(2) { 3 } else { 4 };
        let loaded = if has_bag || random.one_in(3) { random.within(1, 2) as usize } else { 0 };
        self.kinds = vec![Kind { weights: vec![1; sides], count: dice - loaded }];
        if loaded > 0 {
            let mut weights: Vec<_> = (0..sides).map(|_| random.within(1, 2)).collect();
            weights[2] = 3;
            self.kinds.push(Kind { weights, count: loaded });
        }
        self.draw = has_bag.then_some(2);
    }

    fn choose_combos(&mut self, random: &mut Random) {
        self.combos = vec![menu::combo(menu::ONE, "1", |_| 1), pick(random, &menu::scoring())];
        self.picks_one = random.one_in(4);
        if self.picks_one {
            self.combos.push(pick(random, &menu::unwelcome()));
        }
    }

    fn choose_turn(&mut self, random: &mut Random) {
        self.hot = pick(random, &[Hot::May, Hot::May, Hot::Must, Hot::Ends]);
        self.keep = pick(random, &[Keep::Any, Keep::Any, Keep::All, Keep::Face]);
        self.lock = random.one_in(5).then(|| random.within(2, 3));
        self.may_keep_nothing = random.one_in(if self.draw.is_some() { 2 } else { 6 });
        if self.may_keep_nothing {
            self.lock = Some(3);
            self.combos.push(menu::second_three());
        }
        if random.one_in(2) {
            self.combos.push(pick(random, &menu::effects()));
        }
        self.min_bank = if random.one_in(5) { 2 } else { 0 };
        self.opening = if random.one_in(5) { 2 } else { 0 };
        self.penalty = random.one_in(6).then(|| (random.within(1, 2) as usize, 1));
    }

    fn choose_game(&mut self, random: &mut Random) {
        let presses = self.style == Style::Press;
        self.floor = -i64::from(random.one_in(3));
        match random.within(0, 6) {
            0 => self.round = Round::Everyone,
            1 => self.round = Round::Equal,
            // A bank of 1 must be possible, or the last point would be out of reach.
            2 if !self.toml().contains("marks") => {
                (self.exact, self.min_bank, self.opening) = (true, 0, 0);
            }
            3 => self.bank_if = Some(pick(random, &menu::bank_ifs())),
            _ => {}
        }
        if presses && self.round != Round::None {
            // It goes first, as another trigger's `do` would keep it from being asked.
            self.triggers.insert(0, menu::ceiling());
        }
        // An offer could pass added dice on without end, and with a final round nobody may dare
        // to make one.
        let adds = self.triggers.iter().any(|trigger| matches!(trigger.act, Act::Add(_)));
        let may_offer = presses && self.draw.is_none() && !adds && self.round == Round::None;
        self.piggyback = may_offer && random.one_in(4);
    }

    fn adopt(&mut self, rule: HouseRule) {
        self.triggers.extend(rule.triggers);
        self.combos.extend(rule.combo);
    }

    /// Declares the counters that the rules name.
    fn declare_counters(&mut self, random: &mut Random) {
        // Each value of a lasting counter is another turn to solve at every score.
        let is_small = self.hand().len() == 2 || self.style != Style::Press;
        let saves = pick(random, &[[1, 0], [0, 1], [1, 1], [if is_small { 2 } else { 1 }, 0]]);
        let all = [
            Counter { most: 2, start: [0, 0], lasts_game: false },
            Counter { most: 1, start: [1, 1], lasts_game: false },
            Counter { most: saves[0].max(1), start: saves, lasts_game: true },
            Counter { most: 1, start: [0, random.within(0, 1)], lasts_game: true },
        ];
        let text = self.toml().replace("hold = 'free'", "");
        self.counters =
            std::array::from_fn(|place| text.contains(COUNTER_NAMES[place]).then_some(all[place]));
    }
}

/// A bag allows no such act.
fn changes_hand(act: Act) -> bool {
    matches!(act, Act::Add(_) | Act::Release(_))
}
