//! A rule set in words and tables, for a page.

use std::collections::HashSet;

use itertools::Itertools;

use super::page::{Entry, Grid, Part, with_code};
use super::plain_words::Wording;
use super::triggers;
use crate::base::words::{counted, grouped, listed, percent};
use crate::dice::{Die, Face, Fraction};
use crate::rules::{
    CardRules, Combo, Effect, FinalRound, GameRules, Holding, HotDice, Joker, Keeping, Move, Pick,
    RerollRules, Rules, TurnRules,
};
use crate::score::example;

pub(super) fn describe(rules: &Rules) -> Vec<Part> {
    let moves = possible_moves(rules);
    let mut parts = vec![play_in_words(rules).into(), combinations(rules, &moves).into()];
    parts.extend(
        [triggers::counters(rules), triggers::triggers(rules)]
            .into_iter()
            .flatten()
            .map(Part::from),
    );
    parts.extend(key(rules).map(|key| with_code(key).into()));
    parts.extend(prices(rules, &moves).map(Part::from));
    parts.extend((!rules.file.dice.is_empty()).then(|| dice(rules).into()));
    parts
}

/// Every price of any dice that the hand can show, by combination.
pub(super) fn possible_moves(rules: &Rules) -> Vec<&Move> {
    let moves = rules.moves.all().filter(|fit| fit.can_occur(&rules.hand));
    moves
        .unique_by(|fit| (fit.combo, fit.dice, fit.points))
        .sorted_by_key(|fit| fit.combo)
        .collect()
}

/// A paragraph on the throw, the turn and the game.
pub(super) fn play_in_words(rules: &Rules) -> String {
    let pick = match rules.pick() {
        Pick::Many => "A roll scores any combinations that share no die.",
        Pick::One if rules.turn.is_some() => "A keep is one combination.",
        Pick::One => "A roll scores one combination, and must if any fits.",
    };
    let holder = if !rules.has_a_bag() { "A hand is" } else { "A bag holds" };
    let throw = format!("{holder} {}. {pick}", rules.hand.describe(rules.hand.all().len()));
    let turn =
        rules.turn.map(|kind| turn(rules, kind)).or(rules.reroll.map(|kind| reroll(rules, kind)));
    let turn = turn.unwrap_or("A turn is one throw of all the dice.".into());
    let game = rules
        .game
        .map(|kind| game(rules, kind))
        .or(rules.card.as_ref().map(|kind| card(rules, kind)));
    [throw, turn].into_iter().chain(game).join(" ")
}

fn turn(rules: &Rules, turn: TurnRules) -> String {
    let hot_dice = match turn.hot_dice {
        HotDice::May => "may throw them all again",
        HotDice::Must => "must throw them all again",
        HotDice::Never => "ends the turn",
    };
    let nothing = if turn.must_score { "loses the turn's points" } else { "is no bust" };
    let mut text = format!(
        "In a turn, a player keeps scoring dice, then banks or throws the rest; a roll that does not score {nothing}."
    );
    text += &match turn.draw {
        Some(draw) => format!(
            " Each throw is topped up to {} from the bag. If that runs short, the dice that were kept go back in.",
            counted(draw, "die")
        ),
        None => format!(" Whoever has kept every die {hot_dice}."),
    };
    text += match turn.keep {
        Keeping::Any => "",
        Keeping::All => " The keep must be one of the most points.",
        Keeping::Face => " A keep takes every die of each face that it takes.",
    };
    if !rules.lock.is_empty() {
        let faces = listed(rules.lock.iter().map(|face| rules.hand.faces.label(*face)));
        text += &format!(" Dice that show {faces} leave the hand with each keep, scoring or not.");
    }
    if turn.min_bank > 0 {
        text += &format!(" Less than {} cannot be banked.", grouped(turn.min_bank));
    }
    if turn.opening > 0 {
        text += &format!(" It takes {} in one turn to open.", grouped(turn.opening));
    }
    if let Some(penalty) = turn.penalty {
        let (busts, points) = (counted(penalty.busts, "bust"), counted(penalty.points, "point"));
        text += &format!(" The penalty for {busts} in a row is {points}.");
    }
    text
}

fn reroll(rules: &Rules, RerollRules { times, hold }: RerollRules) -> String {
    let hold = match hold {
        Holding::Free => "",
        Holding::Stays => " A die that was held stays.",
        Holding::OneMore => " A die that was held stays, and each re-roll needs one more held.",
    };
    let mut text = format!(
        "In a turn, a player may hold any dice and throw the others, for up to {}; only the last \
         roll counts.{hold}",
        counted(times, "re-roll")
    );
    if rules.times_by_counters.is_some() {
        text += " How many re-rolls a turn has depends on the counters that it starts with.";
    }
    if !rules.lock.is_empty() {
        let faces = rules.lock.iter().map(|face| rules.hand.faces.label(*face)).join(" or ");
        text += &format!(" A die that shows {faces} may not be thrown again.");
    }
    text
}

fn card(rules: &Rules, card: &CardRules) -> String {
    let quoted = |of_box: &usize| format!("\"{}\"", rules.combo_name(*of_box));
    let mut text = format!(
        "Each combination is a box on a card. Each turn fills {} open box, with 0 if the roll does \
         not fit it.",
        if card.in_order { "the first" } else { "one" }
    );
    if let Some(bonus) = &card.bonus {
        let (points, boxes) =
            (counted(bonus.points, "point"), listed(bonus.boxes.iter().map(quoted)));
        text += &format!(
            " A bonus of {points} is paid for {} or more in {boxes}.",
            grouped(bonus.from)
        );
    }
    let Some(repeat) = card.repeat else { return text };
    text += &format!(
        " A roll that fits {} once that is filled is a repeat, and pays {} more if the box holds \
         more than 0.",
        quoted(&repeat.of_box),
        grouped(repeat.points),
    );
    if repeat.joker != Joker::Never {
        text += " It is a joker once the boxes of the bonus that it fits are filled.";
    }
    if repeat.joker == Joker::Forced {
        text +=
            " It must go into one of those if it can, and otherwise outside the bonus if it can.";
    }
    text
}

fn game(rules: &Rules, game: GameRules) -> String {
    let end = match game.final_round {
        FinalRound::Nobody => "wins",
        FinalRound::Everyone => "gives the others one last turn to beat that score",
        FinalRound::LaterSeats => "gives those later in the round one last turn to beat that score",
    };
    let seats =
        game.start.iter().rposition(|score| *score != 0).map(|last| &game.start[..=last.max(1)]);
    let sentences = [
        Some(format!("The first to reach {} {end}.", grouped(game.goal))),
        game.exact.then(|| "To go past that is a bust.".into()),
        (game.floor < 0).then(|| format!("No score falls below {}.", grouped(game.floor))),
        rules.bank_if.as_ref().map(|condition| format!("A bank that stays short of the goal is allowed only if {}.", Wording { rules, combo: None }.say(&condition.condition))),
        game.piggyback.then(|| {
            "After a bank, the next player may go on from that total with the dice that it left.".into()
        }),
        seats.map(|starts| format!("The seats start with {}.", listed(starts.iter().map(grouped)))),
    ];
    sentences.into_iter().flatten().join(" ")
}

pub(super) fn effect(effect: Effect) -> &'static str {
    match effect {
        Effect::Throw => "calls for another throw",
        Effect::Win => "wins the game",
        Effect::Bust => "is a bust",
        Effect::Wipe => "is a bust, and wipes out the score",
    }
}

fn combinations(rules: &Rules, moves: &[&Move]) -> Grid {
    let moves = moves.iter().copied().into_group_map_by(|fit| fit.combo);
    let has_jokers =
        |card: &&CardRules| card.repeat.is_some_and(|repeat| repeat.joker != Joker::Never);
    let jokers = rules.card.as_ref().filter(has_jokers).map(|card| &card.jokers);
    let row = |(place, combo): (usize, &Combo)| {
        let moves = moves.get(&place).into_iter().flatten();
        let pays = moves.clone().map(|fit| fit.points).minmax().into_option();

        vec![
            Entry::text(&combo.name.value),
            Entry::choices(combo.patterns.iter().map(|pattern| pattern.text.as_str())),
            Entry::text(&conditions(rules, combo)),
            (!combo.busts()).then(|| Entry::code(&combo.written.1)).into(),
            match pays {
                Some(_) if combo.busts() => Entry::default(),
                Some((least, most)) => Entry::range(least, most),
                None if !combo.counters.is_empty() => Entry::text("at other counters"),
                None => Entry::text("never"),
            },
            jokers.and_then(|jokers| jokers[place]).map(Entry::whole).into(),
            combo.effect().map(|its_effect| Entry::text(effect(its_effect))).into(),
            example(rules, moves.copied()).map(|fit| Entry::roll(&fit.dice)).into(),
        ]
    };
    let columns = ["Combination", "Dice", "If", "Score", "Pays", "As a joker", "Effect", "Example"];
    Grid::new("Combinations", columns, rules.combos().iter().enumerate().map(row)).cards()
}

/// What the formulas come to.
fn prices(rules: &Rules, moves: &[&Move]) -> Option<Grid> {
    let varied = moves
        .chunk_by(|a, b| a.combo == b.combo)
        .filter(|moves| !moves.iter().map(|fit| fit.points).all_equal());
    let natural = varied.flatten().filter(|fit| fit.dice.count(Face::WILD) == 0);
    let rows = natural.sorted_by_key(|fit| (fit.combo, fit.dice)).map(|fit| {
        vec![
            Entry::text(rules.combo_name(fit.combo)),
            Entry::roll(&fit.dice),
            Entry::whole(fit.points),
        ]
    });
    let grid = (rows.len() > 0)
        .then(|| Grid::new("What the formulas pay", ["Combination", "Dice", "Pays"], rows));
    grid.map(|grid| grid.foldable(false))
}

fn conditions(rules: &Rules, combo: &Combo) -> String {
    let has_letters = combo.patterns.iter().any(|pattern| pattern.letters.len() > 1);
    let flags = [
        (has_letters && combo.distinct, "letters differ"),
        (has_letters && !combo.distinct, "letters may match"),
        (combo.ordered.value, "thrown in this order"),
        (rules.wilds > 0 && !combo.wild, "no wilds"),
    ];
    let flags = flags.into_iter().filter_map(|(holds, words)| holds.then_some(words));
    combo.written.0.as_deref().into_iter().chain(flags).join("; ")
}

/// What the names in the table of combinations stand for.
pub(super) fn key(rules: &Rules) -> Option<String> {
    let patterns = || rules.combos().iter().flat_map(|combo| &combo.patterns);
    let formulas =
        rules.combos().iter().flat_map(|combo| combo.written.0.iter().chain([&combo.written.1]));
    let written = rules.triggers.iter().map(|trigger| &trigger.written.written);
    let words: HashSet<_> = formulas
        .chain(written.flat_map(|(condition, sets)| condition.iter().chain(sets)))
        .flat_map(|formula| formula.split(|c: char| !c.is_alphanumeric() && c != '_'))
        .collect();
    let notation = [
        (patterns().any(|pattern| !pattern.letters.is_empty()), "A letter stands for any face."),
        (
            patterns().any(|pattern| pattern.text.contains('{')),
            "`{3}` is three of a face, and `{3,}` three or more.",
        ),
        (words.contains("n"), "`n` counts a combination's dice."),
        (words.contains("sum"), "`sum` adds up a combination's pips."),
        (words.contains("count"), "`count` counts the dice of a face among them."),
        (words.contains("thrown"), "`thrown` counts the dice of the whole throw."),
        (words.contains("rerolls"), "`rerolls` counts the re-rolls made so far in the turn."),
        (
            words.contains("held"),
            "`held` counts the dice of a face that left the hand in earlier throws.",
        ),
    ];
    let notation =
        notation.into_iter().filter(|(is_used, _)| *is_used).map(|(_, text)| text.into());
    let params =
        rules.file.params.iter().map(|(name, value)| format!("`{name}` is {}.", grouped(value)));
    Some(notation.chain(params).join(" ")).filter(|key| !key.is_empty())
}

/// "1: 50.00%, 2: 50.00%"
pub(super) fn faces_in_words(rules: &Rules, die: &Die) -> String {
    let chance = |(face, weight): &(Face, u128)| {
        let chance = percent(Fraction::new(*weight, die.total()).to_f64());
        format!("{}:\u{a0}{chance}", rules.hand.faces.label(*face))
    };
    die.weights().iter().map(chance).join(", ")
}

fn dice(rules: &Rules) -> Grid {
    let row = |(count, die): (usize, &Die)| {
        vec![Entry::text(&die.name), Entry::whole(count), Entry::text(&faces_in_words(rules, die))]
    };
    let rows = rules.hand.all().iter().dedup_with_count().map(row);
    let title = if !rules.has_a_bag() {
        "The dice, in the order that tables take them"
    } else {
        "The dice in the bag"
    };
    Grid::new(title, ["Die", "Count", "Faces"], rows).cards()
}
