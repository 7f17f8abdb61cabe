//! `hotdice play`, with typed lines.

use crate::support::{Sandbox, assert_mentions};

#[track_caller]
fn play(sandbox: &Sandbox, line: &str, typed: &[&str]) -> String {
    let mut command = assert_cmd::Command::from_std(sandbox.command());
    let run = command.arg("play").args(line.split(' ')).write_stdin(typed.join("\n")).assert();
    String::from_utf8_lossy(&run.success().get_output().stdout).into()
}

#[test]
fn friends_play_with_real_dice_and_get_a_review() {
    let typed = ["7", "4", "hint", "bank", "undo", "throw", "1", "6", "b", "5", "a"];
    let screen = play(&Sandbox::new(), "pig --set game.goal=10 --names Ann,Bo --real-dice", &typed);
    assert_mentions(
        &screen,
        &[
            "No: ",
            "With the best play, your chance to win is",
            "Ann keeps 4 for 4 and banks 4",
            "Taken back.",
            "Ann throws 1 and busts.",
            "Bo wins: Ann 0, Bo 11.",
            "Bo made no mistake in 2 decisions",
        ],
    );
}

#[test]
fn a_game_is_kept_and_goes_on_with_the_same_players() {
    let (sandbox, options) = (Sandbox::new(), "pig --set game.goal=30 --against hard --seed 2");
    let whole = play(&sandbox, options, &["a"; 60]);
    let ending = &whole[whole.find(" wins: ").unwrap()..];

    assert_mentions(
        &play(&sandbox, &format!("{options} --save game.json"), &["a", "a"]),
        &["kept in"],
    );
    assert_mentions(&sandbox.refusal("play pig --save game.json"), &["exists", "--resume"]);
    assert_mentions(
        &sandbox.refusal("play --resume game.json --names A,B,C"),
        &["for 2 players, not 3"],
    );
    assert_mentions(&play(&sandbox, "--resume game.json", &["a"; 60]), &[ending]);
    assert_eq!(sandbox.json("grade --log game.json")["players"][1]["player"], "Computer");
}

#[test]
fn a_card_and_rules_with_no_goal_are_played_too() {
    let sandbox = Sandbox::new();
    let card = play(&sandbox, "generala --against greedy --seed 1", &["a"; 40]);
    assert_mentions(&card, &["Computer writes", "Player made"]);
    let rounds = play(&sandbox, "shut-the-box --names Ann --rounds 2 --seed 1", &["a"; 40]);
    assert_mentions(&rounds, &["The game is over: Ann"]);
}

#[test]
fn a_simulation_shows_a_game() {
    let shown = Sandbox::new().stdout("simulate farkle --players 2 --games 10 --show");
    assert_mentions(&shown, &["Player 1 throws", "Player 2 throws", "The game ends at"]);
}
