//! Safe ranges, against running the engines at each value.

use std::ops::RangeInclusive;

use hotdice::{Analysis, BalanceOptions, Engine, Roll, Rules, SafeRange};

use crate::support::ask;

const ENGINES: [Engine; 4] =
    [Engine::Greedy, Engine::Pipeline, Engine::Longest, Engine::GreedyRecount];

/// The rolls that an engine gets wrong, in table order. Absent if the rules are refused.
fn wrong_rolls(rules: &Rules, param: &str, value: i64, engine: Engine) -> Option<Vec<Roll>> {
    let rules = rules.with(param, value).ok()?;
    let analysis = Analysis::new(&rules).unwrap();
    let comparison = analysis.compare(engine).unwrap();
    Some(comparison.differences().map(|it| it.dice).collect())
}

fn values(range: &SafeRange) -> Option<RangeInclusive<i64>> {
    Some(range.from?..=range.to?)
}

#[test]
fn ranges_equal_running_each_engine_at_every_value() {
    let mut changes = [0; 4];
    for score in ["pay", "40 - pay", "pay * a - 6", "pay * pay / 9", "abs(pay - 20)", "pay % 17"] {
        // With single dice, the recounting engine is never right.
        for small in ["1", "a a"] {
            let text = format!(
                "dice = 4\nsides = 3\nparams = {{ pay = 12 }}\ncombo = [\n\
                 {{ name = 'triple', dice = 'a a a', score = '{score}' }},\n\
                 {{ name = 'run', dice = '1 2 3', score = 11 }},\n\
                 {{ name = 'small', dice = '{small}', score = 5 }}]\n"
            );
            let rules = Rules::from_toml(&text).unwrap();

            let report = ask(hotdice::balance, &rules, BalanceOptions::default().engines(ENGINES));
            for (engine, changes) in ENGINES.into_iter().zip(&mut changes) {
                let ranges: Vec<_> = report
                    .safe_ranges
                    .iter()
                    .filter(|range| range.engine == engine)
                    .filter_map(values)
                    .collect();
                let mut was_safe = false;
                for value in -5..=45 {
                    let safe =
                        wrong_rolls(&rules, "pay", value, engine).is_some_and(|it| it.is_empty());
                    let listed = ranges.iter().any(|range| range.contains(&value));
                    assert_eq!(listed, safe, "{engine:?} at {value} in\n{text}");
                    *changes += usize::from(safe != was_safe);
                    was_safe = safe;
                }
            }
        }
    }
    assert!(changes.iter().all(|count| *count > 5), "too few edges were met: {changes:?}");
}

#[test]
fn edges_and_breaking_rolls_hold_on_presets() {
    for preset in ["greed", "greed-straight", "kcd"] {
        let rules = Rules::preset(preset).unwrap();
        let report = ask(hotdice::balance, &rules, BalanceOptions::default());
        let mut breaks = 0;
        for range in &report.safe_ranges {
            let Some((from, to)) = values(range).map(RangeInclusive::into_inner) else { continue };

            let wrong = |value| wrong_rolls(&rules, &range.param, value, range.engine);
            assert_eq!([wrong(from), wrong(to)], [Some(vec![]), Some(vec![])], "{range:?}");
            for (value, found) in [(from - 1, range.breaks_below), (to + 1, range.breaks_above)] {
                if value.abs() <= 1_000_000 {
                    let first = wrong(value).map(|rolls| rolls[0]);
                    assert_eq!(found, first, "{range:?}");
                    breaks += usize::from(first.is_some());
                }
            }
        }
        assert!(breaks > 0, "{preset}");
    }
}
