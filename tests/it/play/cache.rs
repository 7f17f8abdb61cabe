//! The cache of solved games.

use std::fs;

use hotdice::{Cache, DiskCache};
use itertools::Itertools;

use crate::support::{Sandbox, assert_mentions, files_in};

#[test]
fn a_short_game_is_not_cached() {
    let sandbox = Sandbox::new();
    sandbox.stdout("game pig");
    assert!(!sandbox.path("cache").exists());
}

#[test]
fn advice_on_a_card_keeps_its_solve_for_the_next_turn() {
    let sandbox = Sandbox::new();
    sandbox.stdout("advise yahtzee 1 2 3 4 6");
    let kept = files_in(&sandbox.path("cache"));
    assert_eq!(kept.len(), 1);
    let later = "advise yahtzee 1 2 3 4 6 --card ones=3 --format csv";
    assert_eq!(sandbox.stdout(later), sandbox.stdout(&format!("{later} --no-cache")));
    assert!(files_in(&sandbox.path("cache")) == kept);
}

#[test]
fn what_a_killed_write_left_is_cleared_by_the_next() {
    let sandbox = Sandbox::new();
    sandbox.write("cache/.hotdice-Ab12Cd.tmp", "half a game");
    DiskCache::new(sandbox.path("cache")).save(1, &[0.5]).unwrap();
    assert_eq!(files_in(&sandbox.path("cache")).len(), 1);
    assert!(!sandbox.path("cache/.hotdice-Ab12Cd.tmp").exists());
}

#[test]
#[ignore = "only games too slow for a debug build are cached"]
fn a_long_game_is_cached_and_rebuilt_if_damaged_or_stale() {
    let sandbox = Sandbox::new();
    let ask = |flags: &str| {
        let line = "advise greed 1 5 --scores 500,0 --set game.goal=14000 --format csv";
        sandbox.run(&format!("{line} {flags}")).success()
    };
    let fresh = ask("--no-cache").stdout;
    assert!(!sandbox.path("cache").exists());
    assert_eq!(ask("").stdout, fresh);
    let (name, bytes) = files_in(&sandbox.path("cache")).into_iter().exactly_one().unwrap();
    let path = sandbox.path("cache").join(&name);

    // A second solve would write the file again.
    let written = || path.metadata().unwrap().modified().unwrap();
    let before = written();
    assert_eq!(ask("").stdout, fresh);
    assert_eq!(written(), before);

    assert_ne!(ask("--set turn.min_bank=300").stdout, fresh);
    let mut others = files_in(&sandbox.path("cache"));
    others.remove(&name);
    let stale = others.into_values().exactly_one().unwrap();
    let mut flipped = bytes.clone();
    flipped[bytes.len() / 2] ^= 1;
    for bad in [stale, flipped, bytes[..100].to_vec()] {
        fs::write(&path, bad).unwrap();
        let run = ask("");
        assert_mentions(&run.stderr, &["damaged"]);
        assert_eq!(run.stdout, fresh);
        assert!(fs::read(&path).unwrap() == bytes);
    }
}
