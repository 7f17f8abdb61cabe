//! Each question under rules with triggers, against a figure that is found another way.

use hotdice::{
    Action, AdviseOptions, AdviseResult, Context, Game, GameOptions, Rules, SimulateOptions,
    Strategy, Turn, TurnOptions,
};
use itertools::Itertools;

use crate::play::simulation::assert_wins;
use crate::support::{Sandbox, ask, assert_mentions, on_threads, race, rules};

/// A trigger that changes nothing, so that the general solver plays what a kernel can too.
const IDLE: &str = "[[trigger]]\nname = 'idle'\non = 'throw'\nset = 'total = total'";

#[track_caller]
fn assert_near(found: f64, known: f64) {
    assert!((found - known).abs() <= 2e-8 * known.abs().max(1.0), "{found}, not {known}");
}

fn with_idle_trigger(rules: &Rules, settings: &str) -> [Rules; 2] {
    ["", IDLE]
        .map(|more| crate::support::rules(&format!("{}\n{more}", rules.as_ref().text()), settings))
}

fn advise(rules: &Rules, dice: &str, options: AdviseOptions) -> AdviseResult {
    hotdice::advise(rules, dice, &options, &Context::default()).unwrap()
}

fn counters(values: &[(&str, i64)]) -> AdviseOptions {
    AdviseOptions::default()
        .counters(values.iter().map(|(name, value)| (name.to_string(), *value)).collect_vec())
}

#[test]
fn a_turn_has_the_figures_that_a_kernel_gives() {
    let players = [
        "max-points",
        "keep-most",
        "bank-at:300",
        "bank-at:never,200,400",
        "bank-at:300:mistakes=0.1",
    ];
    let players = players.map(|player| player.parse::<Strategy>().unwrap());
    let options = TurnOptions::default().target(700).players(players);
    for (name, settings) in [("farkle", "dice=3"), ("farkle-facebook", "dice=3")] {
        let [kernel, general] = with_idle_trigger(&rules(name, ""), settings)
            .map(|rules| ask(hotdice::turn, &rules, options.clone()));
        let figures = |turn: &hotdice::TurnResult| {
            let (target, opening) =
                (turn.target.unwrap(), turn.opening.map_or(0.0, |opening| opening.expected_points));
            let means = turn
                .players
                .iter()
                .take(4)
                .flat_map(|player| [player.expected_points, player.bust]);
            let chances = turn.distribution.iter().take(8).map(|odds| odds.probability);
            let own =
                [turn.expected_points, turn.bust, target.target_chance, target.at_least, opening];
            own.into_iter()
                .chain(means)
                .chain(chances)
                .chain([turn.habits[0].expected_points])
                .collect_vec()
        };
        figures(&general)
            .into_iter()
            .zip_eq(figures(&kernel))
            .for_each(|(found, known)| assert_near(found, known));
        assert!(general.players[4].expected_points < general.players[2].expected_points);
        for row in general.strategy.iter().filter(|row| row.bank_from.is_some()) {
            let known = kernel
                .strategy
                .iter()
                .find(|known| (known.busts, known.left) == (row.busts, row.left))
                .unwrap();
            assert!(
                row.bank_from >= known.bank_from && (row.bust - known.bust).abs() < 1e-15,
                "{row:?} {known:?}"
            );
        }
    }
}

#[test]
fn a_game_has_the_figures_that_a_kernel_gives() {
    for settings in [
        "",
        "game.final_round=true",
        "game.final_round=equal",
        "game.piggyback=true",
        "game.exact=true",
    ] {
        let settings = format!("game.goal=20 {settings}");
        let options = GameOptions::default().full(true).win_chances(true);
        let [kernel, general] = with_idle_trigger(&rules("pig", ""), &settings)
            .map(|rules| race(&rules, options.clone()));
        assert_near(general.first_player_wins, kernel.first_player_wins);
        assert_eq!(general.head_start, kernel.head_start, "{settings}");
        assert!(
            (general.expected_turns.unwrap() - kernel.expected_turns.unwrap()).abs() < 1e-5,
            "{settings}"
        );
        assert!(
            (general.moving_first.unwrap() - kernel.moving_first.unwrap()).abs() < 0.01,
            "{settings}"
        );
        assert_near(
            general.win_chances.unwrap().chances[7][12],
            kernel.win_chances.unwrap().chances[7][12],
        );
    }
}

#[test]
fn simulated_games_agree_with_the_solve_on_any_number_of_threads() {
    let rules = rules("kcd-badges", "dice=3 game.goal=600 resurrection=1 warlord=1");
    let solved = race(&rules, GameOptions::default().full(true));
    let play = |second: Strategy| {
        ask(
            hotdice::simulate,
            &rules,
            SimulateOptions::default().players([Strategy::Optimal, second]).games(40_000),
        )
    };
    let games = play(Strategy::Optimal);
    assert_wins(&games.players[0], solved.first_player_wins, "optimal");
    assert!(
        (games.turns - solved.expected_turns.unwrap()).abs() < 2.0 * games.turns_margin.unwrap()
    );
    assert_wins(&play(Strategy::MaxPoints).players[0], solved.moving_first.unwrap(), "max-points");
    assert_eq!(on_threads(1, || play(Strategy::Optimal).players[0].wins), games.players[0].wins);
    assert_eq!(
        on_threads(1, || Game::solve(&rules).unwrap().first_player_wins()),
        solved.first_player_wins
    );
}

#[test]
fn the_end_of_a_turn_reaches_each_of_eight_players() {
    // Every turn banks 1, takes 1 from everyone else, and so leaves one player with a point.
    let text = "dice = 1\nsides = 1\nturn = { hot_dice = false }\ngame = { goal = 3 }\n\
                counters = { turns = { most = 2, lasts = 'game' } }\n\
                [[combo]]\nname = 'one'\ndice = '1'\nscore = 1\n\
                [[trigger]]\nname = 'count'\non = 'end'\nset = 'turns = turns + 1'\n\
                [[trigger]]\nname = 'take'\non = 'end'\nwhere = 'their_turns < 2'\nset = 'their_score = their_score - 1'";
    let games = ask(
        hotdice::simulate,
        &Rules::from_toml(text).unwrap(),
        SimulateOptions::default().seats(8_usize).games(10),
    );
    // A player is safe from the second turn on, and so the first wins with the fourth.
    assert_eq!((games.players[0].wins, games.turns), (1.0, 25.0));
}

#[test]
fn advice_names_the_trigger_and_takes_the_counters() {
    let badges = rules("kcd-badges", "dice=3 resurrection=2 fortune=1");
    let saved = advise(&badges, "2 3 4", counters(&[("saves", 1), ("luck", 0)]).total(600));
    assert_eq!(
        (&saved.options[0].triggers[..], saved.options[0].action),
        (&["resurrection".to_string()][..], Action::Reroll)
    );
    let thrown = advise(&badges, "", counters(&[("saves", 0), ("luck", 0)]).total(600).left(3));
    assert_near(
        saved.value,
        thrown.options.iter().find(|option| option.action == Action::Throw).unwrap().value,
    );
    assert!(advise(&badges, "2 3 4", counters(&[("saves", 0), ("luck", 0)])).bust);

    // To throw one die again is worth the mean of the rolls that may follow.
    let lucky = advise(&badges, "2 2 4", counters(&[("saves", 0)]).total(300));
    let again = lucky
        .options
        .iter()
        .find(|option| option.picked.is_some_and(|dice| dice.to_string() == "4"))
        .unwrap();
    let after = |face| {
        advise(
            &badges,
            &format!("2 2 {face}"),
            counters(&[("saves", 0), ("luck", 0)]).total(300).after("fortune"),
        )
        .value
    };
    assert_near(again.value, (1..=6).map(after).sum::<f64>() / 6.0);
    assert!(advise(&badges, "2 2 4", counters(&[("saves", 0)]).after("fortune")).bust);
}

#[test]
fn advice_to_win_takes_both_players_counters() {
    let badges = rules("kcd-badges", "dice=3 game.goal=500 warlord=1");
    let chance = |given| advise(&badges, "", counters(given).scores([0, 0]).left(3)).value;
    assert_near(chance(&[]), Game::solve(&badges).unwrap().first_player_wins());
    assert_near(
        chance(&[("boosts", 0)]),
        Game::solve(&rules("kcd", "dice=3 game.goal=500")).unwrap().first_player_wins(),
    );
    assert!(chance(&[("their_boosts", 1)]) < chance(&[]) - 0.05);
}

#[test]
fn counters_and_kinds_that_cannot_be_are_refused() {
    for (line, cause) in [
        ("kcd-badges 1 --counter save=1", "did you mean `saves`"),
        ("kcd-badges 1 --counter saves=1", "always 0"),
        ("kcd-badges 1 --counter saves=4 --set resurrection=1", "from 0 to 3"),
        ("kcd-badges 1 --counter their_saves=1 --set resurrection=1", "needs --scores"),
        ("kcd-badges 1 --after might", "unknown trigger"),
        ("zombie-dice brain feet feet", "green:brain"),
        ("zombie-dice green:brain feet", "every die its kind"),
        ("zombie-dice blue:brain", "unknown die"),
        ("zombie-dice red:feet red:feet --held red:brain,red:brain", "not so many"),
        ("zombie-dice red:feet --held brain", "kind of each"),
    ] {
        assert_mentions(&Sandbox::new().refusal(&format!("advise {line}")), &[cause]);
    }
}

#[test]
fn advice_knows_what_is_left_in_a_bag() {
    let text = "dice = 3\nturn = { draw = 1 }\n[[die]]\nname = 'good'\nfaces = [1]\ncount = 2\n\
                [[die]]\nname = 'bad'\nfaces = [2]\n[[combo]]\nname = 'one'\ndice = '1'\nscore = 6";
    let bag = Rules::from_toml(text).unwrap();
    let throw = |held: &str| {
        let advice = advise(&bag, "good:1", AdviseOptions::default().held(held));
        advice.options.iter().find(|option| option.action == Action::Throw).unwrap().value
    };
    assert_eq!((throw(""), throw("good:1")), (6.0, 0.0));
    assert_near(Turn::solve(&bag).unwrap().expected_points(), 4.0);
}

#[test]
fn a_roll_is_scored_with_the_dice_held() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.json("score ten-thousand 4 2 6")["optimal"], 0);
    assert_eq!(sandbox.json("score ten-thousand 4 2 6 --held 4,4,4")["optimal"], 400);
    assert_eq!(sandbox.json("score zombie-dice brain brain shotgun --held shotgun")["optimal"], 2);
    assert_eq!(
        sandbox.json("score zombie-dice brain brain shotgun --held shotgun shotgun")["effect"],
        "bust"
    );
    assert_mentions(&sandbox.stdout("score zombie-dice feet feet feet"), &["Nothing to keep"]);
    assert_mentions(&sandbox.refusal("score yacht 1 --held 2"), &["needs `[turn]`"]);
}

#[test]
fn balance_compare_and_sweep_give_what_a_badge_is_worth() {
    let (sandbox, small) = (Sandbox::new(), "--dice 3 --set game.goal=500");
    let [bare, worn] =
        [0, 1].map(|uses| rules("kcd-badges", &format!("dice=3 game.goal=500 warlord={uses}")));
    let turns = [&bare, &worn].map(|rules| Turn::solve(rules).unwrap().expected_points());
    let games = [&bare, &worn].map(|rules| Game::solve(rules).unwrap().first_player_wins());
    assert_near(turns[1], 2.0 * turns[0]);

    let balance = sandbox.json(&format!("balance kcd-badges {small} --set warlord=1 --out out"));
    let [worth] = &balance["triggers"].as_array().unwrap()[..] else { panic!("{balance}") };
    assert_near(worth["turn_change"].as_f64().unwrap(), turns[0] - turns[1]);
    assert_near(worth["first_player_wins_change"].as_f64().unwrap(), games[0] - games[1]);
    assert_mentions(
        &sandbox.read("out/index.html"),
        &["boosts = boosts - 1", "at a bank, by choice"],
    );

    let swept = sandbox.json(&format!("sweep kcd-badges {small} --vary warlord=0..1 --game"));
    sandbox.write("house.toml", bare.as_ref().text().replace("goal = 4000", "goal = 500"));
    let compared = sandbox.json("compare house.toml --dice 3 --set warlord=1 --game");
    for place in 0..2 {
        for row in [&swept[place], &compared["rules"][place]] {
            assert_near(row["turn_points"].as_f64().unwrap(), turns[place]);
            assert_near(row["first_player_wins"].as_f64().unwrap(), games[place]);
        }
    }
}

#[test]
fn the_best_bag_is_found_among_all() {
    let sandbox = Sandbox::with_rules(
        "dice = 3\nturn = { draw = 2 }\n[[combo]]\nname = 'pair'\ndice = '1 1'\nscore = 10",
    );
    sandbox.write("dice.toml", "[[die]]\nname = 'half'\nfaces = [1, 2]\ncount = 2\n[[die]]\nname = 'sure'\nfaces = [1]\ncount = 2");
    let hands = sandbox.json("loadout house.toml --inventory dice.toml --by throw");
    let values = hands.as_array().unwrap().iter().map(|hand| hand["value"].as_f64().unwrap());
    values.zip_eq([20.0 / 3.0, 12.5 / 3.0]).for_each(|(found, known)| assert_near(found, known));
    assert_mentions(
        &sandbox.stdout("loadout house.toml --inventory dice.toml --top 1"),
        &["half, 2 × sure"],
    );
}

#[test]
fn a_die_is_turned_step_by_step_as_often_as_the_player_can_pay() {
    let text = "dice = 1\ncounters = { cogs = { most = 2, start = 2 } }\n[[combo]]\nname = 'high'\ndice = 'a'\nwhere = 'a > 3'\nscore = 'a'\n\
                [[trigger]]\nname = 'up'\non = 'throw'\noptional = true\ntimes = 3\nwhere = 'cogs'\nset = 'cogs = cogs - 1'\nchange = 'picked + 1'\n\
                [[trigger]]\nname = 'comfort'\non = 'bust'\nset = 'total = 1'\ndo = 'bank'";
    let rules = Rules::from_toml(text).unwrap();
    // A 1 cannot reach 4, and gets the comfort. No die is turned past 6.
    assert_near(
        Turn::solve(&rules).unwrap().expected_points(),
        (1.0 + 4.0 + 5.0 + 6.0 + 6.0 + 6.0) / 6.0,
    );
    let advice = advise(&rules, "5", AdviseOptions::default());
    let options =
        advice.options.iter().map(|option| (option.triggers.len(), option.total)).collect_vec();
    assert_eq!(options, [(1, 6), (0, 5)]);
}

#[test]
fn a_counter_that_only_the_end_of_a_turn_sets_still_changes_what_a_roll_pays() {
    let text = "dice = 1\ngame = { goal = 9 }\ncounters = { level = { most = 2, lasts = 'game' } }\n\
                [[combo]]\nname = 'pips'\ndice = 'a'\nscore = 'a + level'\n\
                [[trigger]]\nname = 'up'\non = 'end'\nset = 'level = level + 1'";
    let rules = Rules::from_toml(text).unwrap();
    assert_eq!(
        [0, 2].map(|level| advise(&rules, "3", counters(&[("level", level)])).value),
        [3.0, 5.0]
    );
}
