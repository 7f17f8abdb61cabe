//! Reviews of games that were played, and the tables that people keep of them.

use hotdice::{Context, GameLog, LogGrade, Match, MatchOptions, Next, Rules};
use serde_json::Value;

use super::{solve, start, take};
use crate::play::toy::Random;
use crate::support::{Sandbox, assert_mentions, files_in, rules};

const PIG: &str = "pig --set game.goal=10";
const LOG: &str = "player,roll,action\nAnn,4,bank\nBo,6,throw\nBo,1,\nAnn,6,bank\n";

fn review(rules: &str, table: impl AsRef<[u8]>) -> Value {
    let sandbox = Sandbox::new();
    sandbox.write("log.csv", table);
    sandbox.json(&format!("grade {rules} --log log.csv"))
}

#[test]
fn a_result_is_split_into_luck_and_skill() {
    let solved = solve(&rules("pig", "game.goal=10"));
    let mut game = solved.start(0);
    take(&mut game, &["4"]);
    let [bank, throw] = solved.action_values(&game).unwrap()[..] else { panic!() };
    take(&mut game, &["bank", "6", "throw", "1", "6", "bank"]);
    let log = GameLog::default().with(game, &["Ann", "Bo"]);
    let grade = solved.grade_log(&log, &Context::default()).unwrap();

    let [ann, bo] = &grade.players[..] else { panic!() };
    assert_eq!((ann.mistakes, ann.cost, ann.result), (1, throw - bank, 1.0));
    assert_eq!((bo.mistakes, bo.skill, bo.luck), (0, ann.cost, -ann.luck));
    assert!((ann.luck - (1.0 - solved.start_value() + ann.cost)).abs() < 1e-9);
    assert_eq!(grade.course[0].len(), 8);
    assert_eq!(
        review(PIG, LOG),
        serde_json::to_value(&grade).unwrap().to_string().parse::<Value>().unwrap()
    );
}

#[test]
fn tables_read_as_people_keep_them() {
    let clean = review(PIG, LOG);
    for table in [
        "\u{feff}Player;Roll;Action\r\nAnn;4;Bank\r\nBo;6;Roll\r\nBo;1;Bust\r\nAnn;6;Stop\r\n",
        "Friday's game\n\nwho\tdice\tchoice\nAnn\t4\tbank\nBo\t6\tthrow\n\t1\t-\nann\t6\tbank\n",
        "player,roll,keep,action,note\nAnn,4,4,,timid\nBo,6,6,,\nBo,1,,,\nAnn,6,6,bank,\n",
    ] {
        assert_eq!(review(PIG, table), clean, "{table}");
    }
    let by_cell = "d1,d2,d3,d4,d5,hold,box\n1,1,2,3,4,1 1,\n1,1,1,5,6,,ones\n";
    let by_new_dice = "roll,action\n11234,hold 1 1\n1 5 6,ones\n";
    assert_eq!(review("generala", by_cell), review("generala", by_new_dice));
}

#[test]
fn a_row_that_breaks_the_rules_is_named() {
    for (rows, why) in [
        ("Ann,4,bank\nAnn,6,throw\nBo,1,", "row 3: it is the turn of Bo, and not of Ann"),
        ("Ann,4,bank\nBo,1,bank", "row 3: the roll 1 leaves nothing to choose"),
        ("Ann,4 4,bank\nBo,1,", "row 2: "),
        ("Ann,4,dance\nBo,1,", "row 2: `dance`"),
        ("Ann,4,bank\nBo,1,\nAnn,6,bank\nBo,3,bank", "row 5: the game is over"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("log.csv", format!("player,roll,action\n{rows}\n"));
        assert_mentions(&sandbox.refusal(&format!("grade {PIG} --log log.csv")), &[why]);
    }
}

#[test]
fn a_review_has_a_page_in_which_names_stay_text() {
    let sandbox = Sandbox::new();
    sandbox.write("log.csv", LOG.replace("Ann", "=<b>Ann"));
    sandbox.stdout(&format!("grade {PIG} --log log.csv --out review"));
    let files = files_in(&sandbox.path("review"));
    assert!(files.contains_key("log-course.svg") && files.contains_key("log-dice.csv"));
    let page = sandbox.read("review/index.html");
    assert!(page.contains("=&lt;b&gt;Ann") && !page.contains("<b>Ann"));
    assert_mentions(&sandbox.read("review/log-players.csv"), &["'=<b>Ann"]);
}

/// So many throws of Pig's die, whose six has this many chances in 60.
fn throws(count: usize, sixes: i64, seed: u64) -> LogGrade {
    let options = MatchOptions::default().seats(1_usize).rounds(count);
    let (mut game, mut random) =
        (Match::new(&Rules::preset("pig").unwrap(), &options).unwrap(), Random(seed));
    while game.next() != Next::Nobody {
        let face = if random.within(1, 60) <= sixes { 6 } else { random.within(1, 5) };
        take(&mut game, &[face.to_string().as_str(), "bank"][..1 + usize::from(face > 1)]);
    }
    hotdice::grade_log(&GameLog::from_iter([game]), &Context::default()).unwrap()
}

/// The chance of at least so many hits, from the sum of each count's chance.
fn at_least(hits: u64, tries: u64, chance: f64) -> f64 {
    let ways =
        |count: u64| (1..=count).map(|it| (tries + 1 - it) as f64 / it as f64).product::<f64>();
    let of = |count: u64| {
        ways(count) * chance.powi(count as i32) * (1.0 - chance).powi((tries - count) as i32)
    };
    (hits..=tries).map(of).sum()
}

#[test]
fn the_test_of_the_dice_is_the_binomial_one() {
    let dice = throws(200, 20, 1).dice;
    let six = &dice.faces[5];
    let tail = at_least(six.count, 200, 1.0 / 6.0);
    assert!(dice.biased && (dice.p_value / (12.0 * tail) - 1.0).abs() < 1e-9, "{dice:?}");

    let rare = (0..).find(|hits| 12.0 * at_least(*hits, 200, 1.0 / 6.0) <= 0.05).unwrap();
    assert!((at_least(rare, 200, six.could_show.unwrap()) - 0.8).abs() < 1e-6);
    assert_eq!(throws(2, 10, 1).dice.faces[0].could_show, None);
}

#[test]
fn fair_dice_are_seldom_called_biased() {
    let biased = (0..100).filter(|seed| throws(120, 10, *seed).dice.biased).count();
    assert!(biased <= 8, "{biased} of 100");
}

#[test]
fn three_players_are_graded_against_the_leader() {
    let mut game = start(&rules("pig", "game.goal=10"), 3, 0);
    take(&mut game, &["2", "bank", "6", "bank", "3", "bank"]);
    let grade = hotdice::grade_log(&GameLog::from_iter([game]), &Context::default()).unwrap();
    assert_eq!((grade.against_the_leader, grade.unfinished), (true, 1));
    assert_eq!(grade.decisions[2].advise, "3 --scores 0,6");
}
