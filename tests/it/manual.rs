//! The commands in the manual and in `--help` run, and give the output that is shown.

use crate::support::Sandbox;

#[test]
fn console_examples_run_as_shown() {
    trycmd::TestCases::new().case("README.md").case("docs/*.md");
}

#[test]
fn the_design_guide_shows_the_rules_that_its_examples_run_on() {
    let rules = include_str!("../../docs/design.in/lanterns.toml");
    assert!(include_str!("../../docs/design.md").contains(rules));
}

/// A folder with the files that the examples name. Its scorers are wrong, but they answer.
fn with_examples_files() -> Sandbox {
    let sandbox = Sandbox::new();
    let (farkle, die) = (sandbox.stdout("rules farkle"), "[[die]]\nweights = [3, 1, 1, 1, 1, 1]\n");
    sandbox.write("house.toml", &farkle);
    sandbox.write("my-dice.toml", farkle + die);
    sandbox.write("dice.toml", die);
    sandbox.write("best-hand.toml", die);
    sandbox.write("dice.csv", "die,w1,w2,w3,w4,w5,w6,count\nLoaded,3,1,1,1,1,1,6\n");
    sandbox.write("cases.csv", "dice,score\n1 1 5,250\n");
    sandbox.write("evening.csv", "roll,keep,action\n1 1 1 2 3 5,1 1 1,throw\n2 3 4,,bust\n");
    sandbox.stdout("play pig --save saved.json");
    sandbox
}

/// Runs a command up to any redirection. A scorer or a bot is replaced by a poor one in `sh`.
fn assert_runs(sandbox: &Sandbox, command: &str) {
    let command = command.split(['>', '|']).next().unwrap();
    let (own, scorer) = command.split_once(" -- ").map_or((command, None), |(a, b)| (a, Some(b)));
    let mut words = Vec::new();
    for (place, piece) in own.split('"').enumerate() {
        if place % 2 == 1 { words.push(piece) } else { words.extend(piece.split_whitespace()) }
    }
    words.extend(
        scorer.map(|_| ["--", "sh", "-c", "while read -r _; do echo 0; done"]).iter().flatten(),
    );
    let run = sandbox.run_args(&words[1..]);
    let finds_fault = scorer.is_some() && (words[1] == "check" || words.contains(&"--max-cost"));
    assert_eq!(run.status, Some(finds_fault.into()), "{command}: {}", run.stderr);
    assert!(!run.stdout.is_empty(), "{command}");
}

#[cfg(unix)]
#[test]
fn the_readmes_questions_get_answers() {
    let sandbox = with_examples_files();
    let rows = include_str!("../../README.md").lines().filter(|line| line.starts_with('|'));
    let commands: Vec<_> =
        rows.flat_map(|row| row.split('`')).filter(|it| it.starts_with("hotdice ")).collect();
    assert!(commands.len() > 10);
    commands.into_iter().for_each(|command| assert_runs(&sandbox, command));
}

#[cfg(unix)]
#[test]
#[ignore = "solves several whole games"]
fn the_examples_in_every_help_run() {
    let sandbox = with_examples_files();
    for command in crate::shell::commands(&sandbox).into_iter().chain([String::new()]) {
        let help = sandbox.stdout(&format!("{command} --help"));
        let examples = help.split_once("Examples:\n").unwrap().1.lines();
        // Two spaces part an example from its remark.
        let examples = examples.map_while(|line| line.strip_prefix("  ")?.split("  ").next());
        examples.for_each(|example| assert_runs(&sandbox, example));
    }
}

#[cfg(unix)]
#[test]
#[ignore = "needs Python and Node.js"]
fn the_adapters_survive_a_scorer_that_prints_and_forced_colour() {
    let sandbox = Sandbox::new();
    sandbox.write("my_game.py", "print(7)\ndef score(d):\n print(d)\n return d[0] * (d[0] > 1)\n");
    let score = "export const score = ([d]) => (console.log(d), d > 1 ? d : 0);";
    sandbox.write("my_game.mjs", format!("console.info(7);\n{score}"));
    for (fence, program, file) in [("```python", "python3", "a.py"), ("```js", "node", "a.mjs")] {
        let adapter = include_str!("../../docs/check.md").split(fence).nth(1).unwrap();
        sandbox.write(file, adapter.split("```").next().unwrap());
        let mut command = sandbox.command();
        command.env("FORCE_COLOR", "1").args(["check", "pig", "--", program, file]);
        assert_cmd::Command::from_std(command).assert().success();
    }
    let by_box = include_str!("../../docs/check.md").split("```python").nth(2).unwrap();
    sandbox.write("boxes.py", by_box.split("```").next().unwrap());
    sandbox.write("my_game.py", "def score(box, d):\n return -sum(d) * (box == 'sum')\n");
    sandbox.stdout("check threes --boxes -- python3 boxes.py");
}
