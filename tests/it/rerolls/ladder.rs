//! Mistakes in a turn of re-rolls, and its cheat sheet.

use std::collections::HashMap;

use hotdice::{Rules, Strategy, TurnOptions};
use itertools::Itertools;

use super::assert_near;
use crate::play::simulation::simulate;
use crate::support::{ask, rules};

fn erring(rate: f64) -> Strategy {
    Strategy::WithMistakes(Box::new(Strategy::MaxPoints), rate)
}

#[test]
fn one_die_with_mistakes_scores_as_on_paper() {
    let rules =
        rules("dice = 1\n[[combo]]\nname = 'pips'\ndice = 'a'\nscore = 'a'", "reroll.times=1");
    let turn =
        ask(hotdice::turn, &rules, TurnOptions::default().players([0.0, 0.2, 1.0].map(erring)));
    // The best turn throws 1, 2 and 3 again, for 4.25. Always to do otherwise scores 2.75.
    for (player, mean) in turn.players.iter().zip_eq([4.25, 3.95, 2.75]) {
        assert_near(player.expected_points, mean, "one die");
    }
}

#[test]
fn a_mistake_on_a_card_may_fill_another_box() {
    let combo = |face| format!("[[combo]]\nname = '{face}'\ndice = '{face}'\nscore = 1\n");
    let card =
        rules(&format!("dice = 1\nsides = 2\npick = 'one'\n{}{}[card]", combo(1), combo(2)), "");
    // The first roll scores unless it is put wrongly, and the second fits half the time.
    let found = simulate(&card, &[erring(0.3)], 20_000, 1).players[0].card.unwrap();
    assert!((found.score - 1.2).abs() < 2.0 * found.score_margin.unwrap(), "{found:?}");
}

/// A player who follows the sheet of five fair dice, as it is worded.
struct Reader<'a> {
    rules: &'a Rules,
    holds: Vec<Vec<String>>,
    stop_from: Vec<Option<i64>>,
    /// Whether held dice stay, and each re-roll needs one more.
    is_one_more: bool,
    faces: [&'a str; 6],
    known: HashMap<(Vec<String>, usize), f64>,
}

impl Reader<'_> {
    fn throw(&mut self, held: Vec<String>, rerolls: usize) -> f64 {
        let key = (held.into_iter().sorted().collect_vec(), rerolls);
        if let Some(mean) = self.known.get(&key) {
            return *mean;
        }
        let throws = std::iter::repeat_n(self.faces.map(String::from), 5 - key.0.len());
        let throws = throws
            .multi_cartesian_product()
            .map(|it| it.into_iter().sorted().collect_vec())
            .counts();
        let sum: f64 =
            throws.iter().map(|(it, ways)| *ways as f64 * self.play(&key.0, it, rerolls)).sum();
        let mean = sum / 6_f64.powi(5 - key.0.len() as i32);
        self.known.insert(key, mean);
        mean
    }

    fn play(&mut self, held: &[String], thrown: &[String], rerolls: usize) -> f64 {
        let roll = [held, thrown].concat();
        let score = self.rules.score(&self.rules.roll(&roll.join(" ")).unwrap()).unwrap().points();
        let (stay, free) = if self.is_one_more { (held, thrown) } else { (&[][..], &roll[..]) };
        let fits = |hold: &&Vec<String>| {
            hold.iter()
                .counts()
                .iter()
                .all(|(face, count)| free.iter().filter(|it| it == face).count() >= *count)
        };
        let hold = self.holds.iter().find(fits).cloned().unwrap_or_default();
        let stops =
            self.stop_from.get(rerolls).is_none_or(|from| from.is_some_and(|it| score >= it));
        if stops || hold.len() == free.len() || (self.is_one_more && hold.is_empty()) {
            score as f64
        } else {
            self.throw([stay, &hold].concat(), rerolls + 1)
        }
    }
}

#[test]
fn the_cheat_sheet_scores_what_it_says() {
    for (name, faces) in
        [("yahtzee", ["1", "2", "3", "4", "5", "6"]), ("threes", ["0", "1", "2", "4", "5", "6"])]
    {
        let rules = rules(name, "");
        let turn = ask(hotdice::turn, &rules, TurnOptions::default().cheat_sheet(true));
        let sheet = turn.cheat_sheet.unwrap();
        let printed = serde_json::to_value(&sheet).unwrap();
        let holds: Vec<String> = serde_json::from_value(printed["holds"].clone()).unwrap();
        let mut reader = Reader {
            rules: &rules,
            holds: holds.iter().map(|it| it.split(' ').map(String::from).collect()).collect(),
            stop_from: serde_json::from_value(printed["stop_from"].clone()).unwrap(),
            is_one_more: name == "threes",
            faces,
            known: HashMap::new(),
        };
        assert_near(sheet.expected_points, reader.throw(Vec::new(), 0), name);
        assert!(holds.len() <= 24 && sheet.cost < 0.04 * turn.expected_points.abs(), "{sheet:?}");
    }
}
