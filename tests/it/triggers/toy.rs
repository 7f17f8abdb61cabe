//! A small game with counters and triggers, as plain data and as a rule file.

use std::fmt::Write;

use itertools::Itertools;

/// The counters that a toy may have. The constants below are places in this list.
pub const COUNTER_NAMES: [&str; 4] = ["heat", "free", "saves", "marks"];
pub const HEAT: usize = 0;
pub const FREE: usize = 1;
pub const SAVES: usize = 2;
pub const MARKS: usize = 3;

pub type Counters = [i64; 4];

/// How many dice show each face. Faces start at 1, so the first place is unused.
pub type Tally = [i64; 7];

/// Every name that an expression can read.
#[derive(Clone, Copy, Default)]
pub struct Seen {
    pub a: i64,
    pub n: i64,
    pub sum: i64,
    pub count: Tally,
    pub held: Tally,
    pub thrown: i64,
    pub left: i64,
    pub points: i64,
    pub rerolls: i64,
    pub total: i64,
    pub counters: Counters,
    pub score: i64,
    pub before: i64,
    pub busted: bool,
    /// With two players this is `leader` too.
    pub their_score: i64,
    pub their_counters: Counters,
}

/// An expression's text, and the same in Rust, so that no parser is needed.
#[derive(Clone, Copy)]
pub struct Formula<T>(pub &'static str, pub fn(&Seen) -> T);

/// A pattern's text, and its letter `a` (or 0) if exactly these sorted faces make it.
#[derive(Clone, Copy)]
pub struct Pattern(pub &'static str, pub fn(&[i64]) -> Option<i64>);

/// Dice that are alike.
#[derive(Clone)]
pub struct Kind {
    pub weights: Vec<i64>,
    pub count: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effect {
    Bust,
    Wipe,
    Win,
    Throw,
}

#[derive(Clone, Copy)]
pub struct Combo {
    pub dice: Pattern,
    pub when: Option<Formula<bool>>,
    /// A bust or a wipe has none.
    pub score: Option<Formula<i64>>,
    pub effect: Option<Effect>,
}

#[derive(Clone, Copy)]
pub struct Counter {
    pub most: i64,
    pub start: [i64; 2],
    pub lasts_game: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Moment {
    Throw,
    Bust,
    Keep,
    Bank,
    End,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    Total,
    Counter(usize),
    Score,
    TheirScore,
    TheirCounter(usize),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Act {
    Nothing,
    Throw,
    Bank,
    Bust,
    Win,
    Reroll(usize),
    Change(i64),
    Add(usize),
    Release(i64),
}

#[derive(Clone)]
pub struct Trigger {
    pub on: Moment,
    pub optional: bool,
    pub dice: Option<Pattern>,
    pub when: Option<Formula<bool>>,
    pub sets: Vec<(Place, Formula<i64>)>,
    pub act: Act,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Hold {
    #[default]
    Free,
    Stays,
    OneMore,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Style {
    /// The rules have a `[turn]`.
    #[default]
    Press,
    /// With no re-rolls, a turn is one throw.
    Rerolls(i64, Hold),
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Hot {
    #[default]
    May,
    Must,
    Ends,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Keep {
    #[default]
    Any,
    All,
    Face,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Round {
    #[default]
    None,
    Everyone,
    Equal,
}

#[derive(Clone, Default)]
pub struct Toy {
    /// The first kind is the fair die, even if the hand has none.
    pub kinds: Vec<Kind>,
    pub picks_one: bool,
    pub combos: Vec<Combo>,
    pub counters: [Option<Counter>; 4],
    pub triggers: Vec<Trigger>,
    pub style: Style,
    pub hot: Hot,
    pub keep: Keep,
    pub lock: Option<i64>,
    /// The opposite of `must_score`.
    pub may_keep_nothing: bool,
    pub draw: Option<usize>,
    pub min_bank: i64,
    pub opening: i64,
    /// Busts in a row, and what they cost.
    pub penalty: Option<(usize, i64)>,
    pub goal: i64,
    pub floor: i64,
    pub round: Round,
    pub exact: bool,
    pub bank_if: Option<Formula<bool>>,
    pub piggyback: bool,
}

impl Toy {
    /// The kind of each die of a whole hand.
    pub fn hand(&self) -> Vec<usize> {
        self.kinds.iter().enumerate().flat_map(|(place, kind)| vec![place; kind.count]).collect()
    }

    pub fn first_counters(&self, seat: usize) -> Counters {
        self.counters.map(|counter| counter.map_or(0, |counter| counter.start[seat]))
    }

    /// The counters with which the same player's next turn starts.
    pub fn carried(&self, counters: Counters) -> Counters {
        std::array::from_fn(|place| match self.counters[place] {
            Some(counter) if !counter.lasts_game => counter.start[0],
            _ => counters[place],
        })
    }

    pub fn clamped(&self, counter: usize, value: i64) -> i64 {
        value.clamp(0, self.counters[counter].unwrap().most)
    }

    pub fn has_negative_score(&self) -> bool {
        self.combos.iter().filter_map(|combo| combo.score).any(|score| score.0.starts_with('-'))
    }

    pub fn sets_total(&self) -> bool {
        let mut sets = self.triggers.iter().flat_map(|trigger| &trigger.sets);
        sets.any(|(place, _)| *place == Place::Total)
    }

    pub fn toml(&self) -> String {
        let (dice, sides) = (self.hand().len(), self.kinds[0].weights.len());
        let pick = if self.picks_one { "one" } else { "many" };
        let mut text = format!("dice = {dice}\nsides = {sides}\npick = '{pick}'\n");
        for Kind { weights, count } in &self.kinds[1..] {
            writeln!(text, "[[die]]\nweights = {weights:?}\ncount = {count}").unwrap();
        }
        for (place, combo) in self.combos.iter().enumerate() {
            write!(text, "[[combo]]\nname = 'combo {place}'\n{}", combo.keys()).unwrap();
        }
        if self.counters.iter().any(Option::is_some) {
            text += "[counters]\n";
        }
        for (name, counter) in COUNTER_NAMES.iter().zip(self.counters) {
            text += &line(name, counter.map(Counter::table));
        }
        for (place, trigger) in self.triggers.iter().enumerate() {
            write!(text, "[[trigger]]\nname = 'trigger {place}'\n{}", trigger.keys()).unwrap();
        }
        text + &self.turn_section() + &self.game_section()
    }

    fn turn_section(&self) -> String {
        if let Style::Rerolls(times, hold) = self.style {
            let hold = ["free", "stays", "one-more"][hold as usize];
            let section = format!("[reroll]\ntimes = {times}\nhold = '{hold}'\n");
            return if times == 0 { String::new() } else { section };
        }
        let hot = ["true", "'forced'", "false"][self.hot as usize];
        let penalty = |(busts, points)| format!("{{ busts = {busts}, points = {points} }}");
        [
            "[turn]\n".into(),
            line("hot_dice", self.draw.is_none().then_some(hot)),
            line("draw", self.draw),
            line("keep", Some(word(self.keep))),
            line("lock", self.lock.map(|face| format!("[{face}]"))),
            line("must_score", self.may_keep_nothing.then_some(false)),
            line("min_bank", (self.min_bank > 0).then_some(self.min_bank)),
            line("opening", (self.opening > 0).then_some(self.opening)),
            line("penalty", self.penalty.map(penalty)),
        ]
        .concat()
    }

    fn game_section(&self) -> String {
        let round = ["false", "true", "'equal'"][self.round as usize];
        [
            format!("[game]\ngoal = {}\nfloor = {}\n", self.goal, self.floor),
            line("final_round", Some(round)),
            line("exact", self.exact.then_some(true)),
            line("bank_if", self.bank_if.map(|test| quoted(test.0))),
            line("piggyback", self.piggyback.then_some(true)),
        ]
        .concat()
    }
}

impl Combo {
    fn keys(&self) -> String {
        [
            line("dice", Some(quoted(self.dice.0))),
            line("where", self.when.map(|test| quoted(test.0))),
            line("score", self.score.map(|score| quoted(score.0))),
            line("effect", self.effect.map(word)),
        ]
        .concat()
    }
}

impl Counter {
    fn table(self) -> String {
        let Self { most, start, lasts_game } = self;
        if lasts_game {
            format!("{{ most = {most}, start = {start:?}, lasts = 'game' }}")
        } else {
            format!("{{ most = {most}, start = {} }}", start[0])
        }
    }
}

impl Trigger {
    fn keys(&self) -> String {
        let assignment = |(place, value): &(Place, Formula<i64>)| {
            let name = match *place {
                Place::Total => "total".into(),
                Place::Counter(counter) => COUNTER_NAMES[counter].into(),
                Place::Score => "score".into(),
                Place::TheirScore => "their_score".into(),
                Place::TheirCounter(counter) => format!("their_{}", COUNTER_NAMES[counter]),
            };
            format!("'{name} = {}'", value.0)
        };
        let sets = match &self.sets[..] {
            [] => None,
            [only] => Some(assignment(only)),
            several => Some(format!("[{}]", several.iter().map(assignment).join(", "))),
        };
        let act = match self.act {
            Act::Nothing => String::new(),
            Act::Throw => "do = 'throw'\n".into(),
            Act::Bank => "do = 'bank'\n".into(),
            Act::Bust => "do = 'bust'\n".into(),
            Act::Win => "do = 'win'\n".into(),
            Act::Reroll(most) => format!("reroll = {most}\n"),
            Act::Change(face) => format!("change = {face}\n"),
            Act::Add(dice) => format!("add = {dice}\n"),
            Act::Release(face) => format!("release = {face}\n"),
        };
        [
            line("on", Some(word(self.on))),
            act,
            line("optional", self.optional.then_some(true)),
            line("dice", self.dice.map(|pattern| quoted(pattern.0))),
            line("where", self.when.map(|test| quoted(test.0))),
            line("set", sets),
        ]
        .concat()
    }
}

/// A key with its value, or nothing.
fn line(key: &str, value: Option<impl std::fmt::Display>) -> String {
    value.map(|value| format!("{key} = {value}\n")).unwrap_or_default()
}

fn quoted(text: &str) -> String {
    format!("'{text}'")
}

/// A variant's name as the rule file spells it.
fn word(variant: impl std::fmt::Debug) -> String {
    quoted(&format!("{variant:?}").to_lowercase())
}
