//! The combinations and house rules that toys are made of. Face 1 always scores, and a lone 3 never
//! does. A rule that multiplies a total or can always avoid a bust spends a counter, which keeps
//! the pay bounded.

use super::toy::Moment::{Bank, Bust, End, Keep, Throw};
use super::toy::Place::{Counter, Score, TheirCounter, TheirScore, Total};
use super::toy::{Act, Combo, Effect, FREE, Formula, HEAT, MARKS, Moment, Pattern, Place};
use super::toy::{SAVES, Seen, Trigger};

pub const ONE: Pattern = Pattern("1", |faces| (faces == [1]).then_some(0));
pub const TWO: Pattern = Pattern("2", |faces| (faces == [2]).then_some(0));
pub const PAIR: Pattern = Pattern("a a", |faces| alike(faces).filter(|_| faces.len() == 2));
pub const SET: Pattern = Pattern("a{1,}", alike);
const THREES: Pattern = Pattern("3{1,}", |faces| (alike(faces) == Some(3)).then_some(0));
const RUN: Pattern =
    Pattern("a a+1", |faces| (faces.len() == 2 && faces[1] == faces[0] + 1).then(|| faces[0]));

fn alike(faces: &[i64]) -> Option<i64> {
    faces.first().copied().filter(|first| faces.iter().all(|face| face == first))
}

pub fn combo(dice: Pattern, text: &'static str, score: fn(&Seen) -> i64) -> Combo {
    Combo { dice, when: None, score: Some(Formula(text, score)), effect: None }
}

fn hazard(dice: Pattern, effect: Effect) -> Combo {
    Combo { dice, when: None, score: None, effect: Some(effect) }
}

impl Combo {
    pub fn when(self, text: &'static str, test: fn(&Seen) -> bool) -> Self {
        Self { when: Some(Formula(text, test)), ..self }
    }

    fn with(self, effect: Effect) -> Self {
        Self { effect: Some(effect), ..self }
    }
}

pub fn on(moment: Moment) -> Trigger {
    Trigger { on: moment, optional: false, dice: None, when: None, sets: vec![], act: Act::Nothing }
}

impl Trigger {
    pub fn optional(self) -> Self {
        Self { optional: true, ..self }
    }

    pub fn dice(self, pattern: Pattern) -> Self {
        Self { dice: Some(pattern), ..self }
    }

    pub fn when(self, text: &'static str, test: fn(&Seen) -> bool) -> Self {
        Self { when: Some(Formula(text, test)), ..self }
    }

    pub fn set(mut self, place: Place, text: &'static str, value: fn(&Seen) -> i64) -> Self {
        self.sets.push((place, Formula(text, value)));
        self
    }

    pub fn act(self, act: Act) -> Self {
        Self { act, ..self }
    }

    /// Once a turn.
    fn free(self) -> Self {
        self.when("free", |seen| seen.counters[FREE] > 0).set(Counter(FREE), "0", |_| 0)
    }

    /// As often in a game as the player has saves.
    fn saved(self) -> Self {
        let spend = |seen: &Seen| seen.counters[SAVES] - 1;
        let trigger = self.optional().when("saves > 0", |seen| seen.counters[SAVES] > 0);
        trigger.set(Counter(SAVES), "saves - 1", spend)
    }
}

/// Combinations that may join the single 1.
pub fn scoring() -> Vec<Combo> {
    vec![
        combo(PAIR, "a - 1", |seen| seen.a - 1).when("a != 1", |seen| seen.a != 1),
        combo(PAIR, "2 + count(1) / 2", |seen| 2 + seen.count[1] / 2),
        combo(RUN, "2", |_| 2).when("a == 1", |seen| seen.a == 1),
        combo(SET, "n + count(2)", |seen| seen.n + seen.count[2])
            .when("n > 1 and a < 3", |seen| seen.n > 1 && seen.a < 3),
    ]
}

/// Combinations that count only where `pick = "one"`.
pub fn unwelcome() -> Vec<Combo> {
    vec![combo(TWO, "0", |_| 0), combo(TWO, "-1", |_| -1)]
}

pub fn effects() -> Vec<Combo> {
    vec![
        two_and_three(),
        hazard(THREES, Effect::Wipe)
            .when("n == thrown and n > 1", |seen| seen.n == seen.thrown && seen.n > 1),
        combo(PAIR, "2", |_| 2)
            .when("a == 2 and thrown == 2", |seen| seen.a == 2 && seen.thrown == 2)
            .with(Effect::Win),
        combo(PAIR, "3", |_| 3).when("a == 2", |seen| seen.a == 2).with(Effect::Throw),
    ]
}

pub fn two_and_three() -> Combo {
    hazard(RUN, Effect::Bust).when("a == 2", |seen| seen.a == 2)
}

/// The risk in a game where no throw needs to score. Threes are locked there.
pub fn second_three() -> Combo {
    hazard(THREES, Effect::Bust).when("held(3) + n >= 2", |seen| seen.held[3] + seen.n >= 2)
}

/// Keeps totals small where a final round would make each of them matter.
pub fn ceiling() -> Trigger {
    on(Keep).when("total >= 9", |seen| seen.total >= 9).act(Act::Bank)
}

/// Triggers that belong together, with any combination that reads their counter.
#[derive(Clone)]
pub struct HouseRule {
    pub triggers: Vec<Trigger>,
    pub combo: Option<Combo>,
}

fn rule<const N: usize>(triggers: [Trigger; N]) -> HouseRule {
    HouseRule { triggers: triggers.into(), combo: None }
}

fn warm_up() -> Trigger {
    on(Throw).set(Counter(HEAT), "heat + count(3)", |seen| seen.counters[HEAT] + seen.count[3])
}

/// House rules for any kind of turn.
pub fn anywhere() -> Vec<HouseRule> {
    let hot_pair = combo(PAIR, "1 + heat", |seen| 1 + seen.counters[HEAT]);
    let marked_two = combo(TWO, "2", |_| 2).when("marks > 0", |seen| seen.counters[MARKS] > 0);
    let too_hot = on(Throw).when("heat >= 2", |seen| seen.counters[HEAT] >= 2).act(Act::Bust);
    let mark_busts = on(End).set(Counter(MARKS), "busted", |seen| seen.busted.into());
    vec![
        rule([on(Throw).saved().act(Act::Reroll(2))]),
        rule([on(Throw).saved().act(Act::Change(1))]),
        rule([on(Throw).free().optional().act(Act::Throw)]),
        rule([on(Throw).free().act(Act::Change(2))]),
        rule([on(Throw).dice(PAIR).when("a == 2", |seen| seen.a == 2).act(Act::Throw)]),
        rule([on(Throw).dice(RUN).when("a == 1", |seen| seen.a == 1).act(Act::Reroll(1))]),
        rule([on(Throw).dice(SET).when("a > 1 and n > 1", |seen| seen.a > 1 && seen.n > 1).set(
            Total,
            "total + a - 1",
            |seen| seen.total + seen.a - 1,
        )]),
        rule([
            warm_up(),
            on(Throw)
                .when("heat == 2 and count(1) > 1", |seen| {
                    seen.counters[HEAT] == 2 && seen.count[1] > 1
                })
                .act(Act::Win),
        ]),
        HouseRule { combo: Some(hot_pair), ..rule([warm_up(), too_hot]) },
        HouseRule { combo: Some(marked_two), ..rule([mark_busts]) },
        rule([on(Bank).saved().set(Total, "2 * total", |seen| 2 * seen.total)]),
        rule([on(Bank).when("total == 3", |seen| seen.total == 3).act(Act::Bust)]),
        rule([on(Bank).when("total == 4", |seen| seen.total == 4).act(Act::Win)]),
    ]
}

/// House rules of the `end` moment.
pub fn at_the_end() -> Vec<HouseRule> {
    vec![
        rule([on(End)
            .when("not busted and score == their_score", |seen| {
                !seen.busted && seen.score == seen.their_score
            })
            .set(TheirScore, "their_score - 2", |seen| seen.their_score - 2)]),
        rule([on(End)
            .when("before < leader and score > leader", |seen| {
                seen.before < seen.their_score && seen.score > seen.their_score
            })
            .set(Score, "score + 1", |seen| seen.score + 1)]),
        rule([on(End).when("busted", |seen| seen.busted).set(
            TheirScore,
            "their_score + 2",
            |seen| seen.their_score + 2,
        )]),
        rule([on(End).when("score == 4", |seen| seen.score == 4).set(Score, "1", |_| 1)]),
        rule([
            on(Bank)
                .when("marks", |seen| seen.counters[MARKS] > 0)
                .set(Total, "total + 1", |seen| seen.total + 1)
                .set(Counter(MARKS), "0", |_| 0),
            on(End).when("total >= 3", |seen| seen.total >= 3).set(
                TheirCounter(MARKS),
                "their_marks + 1",
                |seen| seen.their_counters[MARKS] + 1,
            ),
        ]),
    ]
}

/// House rules that need a `[turn]`.
pub fn pressing() -> Vec<HouseRule> {
    vec![
        rule([on(Throw).saved().act(Act::Add(1))]),
        rule([on(Throw)
            .when("free and thrown == 1", |seen| seen.counters[FREE] > 0 && seen.thrown == 1)
            .set(Counter(FREE), "0", |_| 0)
            .act(Act::Add(1))]),
        rule([on(Throw)
            .optional()
            .when("total >= 2", |seen| seen.total >= 2)
            .set(Total, "total - 2", |seen| seen.total - 2)
            .act(Act::Reroll(1))]),
        rule([on(Bust).saved().act(Act::Throw)]),
        rule([on(Bust).free().set(Total, "total - 1", |seen| seen.total - 1).act(Act::Throw)]),
        rule([on(Bust)
            .when("total >= 2", |seen| seen.total >= 2)
            .set(Total, "total / 2", |seen| seen.total / 2)
            .act(Act::Bank)]),
        rule([
            on(Bust).saved().act(Act::Bank),
            on(Bank).when("held(1) == 0", |seen| seen.held[1] == 0).set(
                Total,
                "total - left",
                |seen| seen.total - seen.left,
            ),
        ]),
        rule([on(Keep).saved().set(Total, "total + points", |seen| seen.total + seen.points)]),
        rule([on(Keep).dice(PAIR).free().set(Total, "2 * total", |seen| 2 * seen.total)]),
        rule([on(Keep).free().optional().act(Act::Release(1))]),
        rule([on(Keep).when("left == 0", |seen| seen.left == 0).act(Act::Release(1))]),
        rule([on(Keep).when("count(1) >= 2", |seen| seen.count[1] >= 2).act(Act::Bank)]),
        rule([on(Keep).when("sum >= 3", |seen| seen.sum >= 3).act(Act::Throw)]),
        rule([on(Keep)
            .optional()
            .when("n == thrown", |seen| seen.n == seen.thrown)
            .set(Total, "total + 1", |seen| seen.total + 1)
            .act(Act::Throw)]),
        rule([on(Keep).when("total == 4", |seen| seen.total == 4).act(Act::Bust)]),
        rule([on(Keep)
            .when("held(1) >= 2 and total == 5", |seen| seen.held[1] >= 2 && seen.total == 5)
            .act(Act::Win)]),
    ]
}

/// House rules that read the last roll, and so need a turn of re-rolls or of one throw.
pub fn last_roll() -> Vec<HouseRule> {
    vec![
        rule([on(Bank).dice(SET).set(Total, "total + n - a", |seen| seen.total + seen.n - seen.a)]),
        rule([on(Bank).when("count(3) > 1", |seen| seen.count[3] > 1).act(Act::Bust)]),
    ]
}

/// House rules that need a `[reroll]`.
pub fn rerolling() -> Vec<HouseRule> {
    vec![
        rule([on(Bank).when("rerolls == 0", |seen| seen.rerolls == 0).set(
            Total,
            "total + 1",
            |seen| seen.total + 1,
        )]),
        rule([on(Throw)
            .when("rerolls > 0 and count(3) > 1", |seen| seen.rerolls > 0 && seen.count[3] > 1)
            .act(Act::Bust)]),
    ]
}

/// Each leaves a way on from every score, and has no say about a total of 0 or less.
pub fn bank_ifs() -> Vec<Formula<bool>> {
    vec![
        Formula("total != 1 or score < 3", |seen| seen.total != 1 || seen.score < 3),
        Formula("total <= 0 or score + total != 3", |seen| {
            seen.total <= 0 || seen.score + seen.total != 3
        }),
    ]
}
