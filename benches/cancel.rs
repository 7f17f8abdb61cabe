//! How long a question takes to return once it is cancelled. The slowest sample is the figure.

use std::cell::Cell;
use std::thread;
use std::time::Duration;

use divan::Bencher;
use hotdice::{
    AnalyzeOptions, BalanceOptions, Cancel, Context, ErrorKind, GameOptions, Inventory,
    LoadoutOptions, Result, RuleFile, Rules, SimulateOptions, Strategy, SweepOptions, TurnOptions,
};

fn main() {
    divan::main();
}

/// Each of these takes several seconds if it is left alone.
fn ask(question: &str, context: &Context) -> Result<()> {
    let preset = Rules::preset;
    match question {
        "analyze" => {
            let rules = preset("cul-de-chouette")?.with("dice", 42)?;
            hotdice::analyze(&rules, &AnalyzeOptions::default(), context).map(drop)
        }
        "turn" => {
            hotdice::turn(&preset("farkle")?.with("dice", 14)?, &TurnOptions::default(), context)
                .map(drop)
        }
        "game" => {
            hotdice::game(&preset("farkle-facebook")?, &GameOptions::default(), context).map(drop)
        }
        "card" => {
            hotdice::game(&preset("yatzy")?, &GameOptions::default().full(true), context).map(drop)
        }
        "simulate" => {
            let options = SimulateOptions::default()
                .players([Strategy::Optimal, Strategy::Optimal])
                .games(100_000_000);
            hotdice::simulate(&preset("farkle-simple")?, &options, context).map(drop)
        }
        "balance" => hotdice::balance(
            &preset("greed")?.with("dice", 14)?,
            &BalanceOptions::default(),
            context,
        )
        .map(drop),
        "sweep" => {
            let options =
                SweepOptions::default().vary(["straight=1000..3000:50".parse()?]).game(true);
            hotdice::sweep(&RuleFile::preset("farkle")?, &options, context).map(drop)
        }
        _ => {
            let dice: String = (2..24)
                .map(|weight| format!("[[die]]\nweights = [{weight}, 5, 5, 5, 5, 5]\n"))
                .collect();
            let inventory = Inventory::from_toml(&dice, &preset("kcd")?)?;
            hotdice::loadout(&preset("kcd")?, &inventory, &LoadoutOptions::default(), context)
                .map(drop)
        }
    }
}

#[divan::bench(
    args = ["analyze", "turn", "game", "card", "simulate", "balance", "sweep", "loadout"],
    sample_count = 12,
    sample_size = 1
)]
fn cancel(bencher: Bencher, question: &'static str) {
    // Each sample waits longer, and so meets another stage of the work.
    let wait = Cell::new(Duration::from_millis(20));
    let start = || {
        let cancel = Cancel::default();
        let context = Context::default().cancel(cancel.clone());
        let work = thread::spawn(move || ask(question, &context));
        thread::sleep(wait.replace(wait.get().mul_f64(1.5)));
        (cancel, work)
    };
    bencher.with_inputs(start).bench_local_values(|(cancel, work)| {
        cancel.cancel();
        assert_eq!(work.join().unwrap().unwrap_err().kind(), ErrorKind::Cancelled);
    });
}
