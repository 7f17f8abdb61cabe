//! Progress, cancelling, limits and the cache.

use std::io;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use hotdice::*;

use crate::support::{assert_mentions, changes, file, rules};

/// Counts the calls that it gets, and cancels the work at one of them.
#[derive(Default)]
struct Listener {
    calls: AtomicUsize,
    cancel_at: Option<usize>,
    cancel: Cancel,
    notes: Mutex<Vec<String>>,
}

impl Progress for Listener {
    fn begin(&self, _: &str, steps: u64) {
        self.advance(steps);
    }

    fn advance(&self, _: u64) {
        if Some(self.calls.fetch_add(1, Relaxed)) == self.cancel_at {
            self.cancel.cancel();
        }
    }

    fn note(&self, message: &str) {
        self.notes.lock().unwrap().push(message.into());
    }
}

fn listening(cancel_at: Option<usize>) -> (Arc<Listener>, Context) {
    let listener = Arc::new(Listener { cancel_at, ..Listener::default() });
    (listener.clone(), Context::default().cancel(listener.cancel.clone()).progress(listener))
}

/// Wherever it is cancelled, a question fails as cancelled, or has given its whole answer.
#[track_caller]
fn assert_cancels<T: serde::Serialize>(question: impl Fn(&Context) -> Result<T>) {
    let json = |result: T| serde_json::to_string(&result).unwrap();
    let (listener, context) = listening(None);
    let (whole, calls) = (json(question(&context).unwrap()), listener.calls.load(Relaxed));
    assert!(calls > 0, "it tells of no progress");
    for at in (0..calls).step_by(calls.div_ceil(25)) {
        match question(&listening(Some(at)).1) {
            Ok(result) => assert!(at > 0 && json(result) == whole, "at {at} of {calls}"),
            Err(error) => assert_eq!(error.kind(), ErrorKind::Cancelled, "at {at}: {error}"),
        }
    }
}

#[test]
fn questions_on_a_throw_can_be_cancelled() {
    for name in ["greed-straight", "cul-de-chouette-kata"] {
        let rules = rules(name, "dice=5");
        assert_cancels(|context| analyze(&rules, &AnalyzeOptions::default(), context));
        let scorer = || Scorer::function(|dice| 50 * u32::from(dice[0]));
        assert_cancels(|context| check(&rules, scorer(), &CheckOptions::default(), context));
    }
}

#[test]
fn questions_on_play_can_be_cancelled() {
    let zilch = rules("zilch", "game.goal=600 game.floor=-200 game.final_round=false");
    assert_cancels(|context| turn(&zilch, &TurnOptions::default(), context));
    assert_cancels(|context| game(&zilch, &GameOptions::default().full(true), context));
    assert_cancels(|context| {
        advise(&zilch, "1 5", &AdviseOptions::default().scores([0, 0]), context)
    });
    let options =
        SimulateOptions::default().players([Strategy::Optimal, Strategy::KeepMost]).games(500);
    assert_cancels(|context| simulate(&zilch, &options, context));
}

#[test]
fn questions_on_rerolls_and_cards_can_be_cancelled() {
    let card = rules("generala", "dice=2 min_dice=2");
    assert_cancels(|context| turn(&card, &TurnOptions::default(), context));
    assert_cancels(|context| game(&card, &GameOptions::default().full(true), context));
    assert_cancels(|context| advise(&card, "1 5", &AdviseOptions::default(), context));
    let options =
        SimulateOptions::default().players([Strategy::MaxPoints, Strategy::Greedy]).games(50);
    assert_cancels(|context| simulate(&card, &options, context));
    let race = rules("yacht", "dice=2 min_dice=2 reroll.times=1 game.goal=20");
    assert_cancels(|context| game(&race, &GameOptions::default().full(true), context));
}

#[test]
fn balance_research_can_be_cancelled() {
    let small = changes("dice=4 game.goal=600");
    let greed = file("greed").rules(&small).unwrap();
    assert_cancels(|context| balance(&greed, &BalanceOptions::default(), context));
    let (files, options) = ([greed.as_ref().clone()], hotdice::ReviewOptions::default().games(20));
    assert_cancels(|context| hotdice::review(&files, &options, context));
    let options = CompareOptions::default().changes(small.clone()).game(true);
    assert_cancels(|context| compare(&[file("greed"), file("kcd")], &options, context));
    let options = SweepOptions::default()
        .vary(["turn.min_bank=0..400:50".parse().unwrap()])
        .changes(small)
        .game(true);
    assert_cancels(|context| sweep(&file("greed"), &options, context));
    let dice =
        Inventory::from_toml("[[die]]\nweights = [2, 1, 1, 1, 1, 1]\ncount = 3", &greed).unwrap();
    assert_cancels(|context| {
        loadout(&greed, &dice, &LoadoutOptions::default().fair(true), context)
    });
}

#[test]
fn a_cancelled_solve_goes_no_further() {
    let (listener, context) = listening(Some(3));
    let error = game(&rules("farkle-facebook", ""), &GameOptions::default(), &context).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Cancelled);
    assert!(listener.calls.load(Relaxed) < 100);
}

#[test]
fn limits_are_those_of_the_context() {
    let solve = |limits| {
        game(&rules("pig", ""), &GameOptions::default(), &Context::default().limits(limits))
    };
    for tight in [Limits::default().game_bytes(1_000), Limits::NONE.game_work(1_000)] {
        let error = solve(tight).unwrap_err();
        assert_eq!((error.kind(), error.option()), (ErrorKind::Limit, Some("limits")), "{error}");
    }
    assert!(solve(Limits::NONE).is_ok());
}

/// Notes the keys that it is asked for, and fails to load any.
#[derive(Default)]
struct Keys(Mutex<Vec<u128>>);

impl Cache for Keys {
    fn load(&self, key: u128, _: usize) -> io::Result<Option<Vec<f64>>> {
        self.0.lock().unwrap().push(key);
        Err(io::Error::other("the shelf is gone"))
    }

    fn save(&self, _: u128, _: &[f64]) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn the_cache_key_follows_play_and_not_names() {
    let key = |text: &str, settings| {
        let (keys, (listener, context)) = (Arc::new(Keys::default()), listening(None));
        // The cache is asked before the limits, which then spare the test the solve.
        let context = context.cache(keys.clone()).limits(Limits::NONE.game_work(1));
        game(&rules(text, settings), &GameOptions::default(), &context).unwrap_err();
        assert_mentions(&listener.notes.lock().unwrap()[0], &["the shelf is gone", "solved again"]);
        keys.0.lock().unwrap()[0]
    };
    let text = file("farkle-facebook").text().to_string();
    let usual = key(&text, "");
    assert_eq!(key(&text.replace("name = \"", "name = \"my "), ""), usual);
    for setting in [
        "straight=2000",
        "turn.min_bank=350",
        "turn.penalty.points=1000",
        "turn.opening=500",
        "turn.hot_dice=false",
        "game.goal=9000",
        "game.floor=-500",
    ] {
        assert_ne!(key(&text, setting), usual, "{setting}");
    }
}

/// Gives one number for every chance, and for the error.
struct Constant(f64);

impl Cache for Constant {
    fn load(&self, _: u128, len: usize) -> io::Result<Option<Vec<f64>>> {
        Ok(Some(vec![self.0; len]))
    }

    fn save(&self, _: u128, _: &[f64]) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn cached_numbers_that_are_no_solved_game_are_not_used() {
    for number in [f64::NAN, 7.0, 0.5] {
        let (listener, context) = listening(None);
        let context = context.cache(Arc::new(Constant(number))).limits(Limits::NONE.game_work(1));
        let error =
            game(&rules("farkle-facebook", ""), &GameOptions::default(), &context).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Limit);
        assert_mentions(&listener.notes.lock().unwrap()[0], &["no solved game"]);
    }
}

#[test]
fn a_long_solve_says_so_before_it_starts() {
    let notes = |settings: &str| {
        let (listener, context) = listening(Some(0));
        let (rules, options) = (rules("farkle", settings), hotdice::GameOptions::default());
        let game = crate::support::on_threads(2, || hotdice::game(&rules, &options, &context));
        assert_eq!(game.unwrap_err().kind(), ErrorKind::Cancelled);
        listener.notes.lock().unwrap().concat()
    };
    assert!(notes("game.goal=50000").contains("a lower game.goal"));
    assert_eq!(notes("game.goal=5000"), "");
}
