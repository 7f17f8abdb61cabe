//! A program written against the first release, which uses all that it made public.
//!
//! Users have such programs, so this file may be added to but never changed.

use std::error::Error as StdError;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::str::FromStr;

use hotdice::{
    Analysis, Check, Combination, CombinationOdds, Difference, Engine, EngineComparison,
    EngineSummary, Error, ErrorKind, Face, Fraction, Game, Mismatch, Partition, Result, Roll,
    Rules, ScoreOdds, ScoredRoll, Summary, Turn, Verdict,
};

macro_rules! implement {
    ($($type:ty),+ => $($bounds:tt)+) => {
        const _: () = {
            const fn implements<T: $($bounds)+>() {}
            $(implements::<$type>();)+
        };
    };
}

implement!(Analysis<'_>, EngineComparison<'_> => Debug + Send + Sync + Unpin);
implement!(Rules, Turn, Game, Error, Verdict, Partition, Check<'_> => Debug + Send + Sync + Unpin);
implement!(Rules, Turn, Game, Error, Verdict, Partition, Check<'_> => UnwindSafe + RefUnwindSafe);
implement!(Rules, Verdict, Mismatch, Summary, ScoreOdds, ScoredRoll => Clone + Debug + 'static);
implement!(CombinationOdds, EngineSummary, Difference => Clone + Debug + 'static);
implement!(Face, Roll => Copy + Ord + Hash + Debug + Display);
implement!(Engine => Copy + Eq + Hash + Debug + Display + FromStr<Err = Error>);
implement!(Fraction => Clone + Default + Ord + Debug + Display);
implement!(Partition, Combination => Clone + Eq);
implement!(ErrorKind, Check<'_> => Copy + Debug);
implement!(Error => StdError + Clone + 'static);

/// Holds borrowed values, as a caller's own type may.
struct Study<'a> {
    analysis: Analysis<'a>,
    check: Check<'a>,
}

fn study(rules: &Rules) -> Result<Study<'_>> {
    Ok(Study { analysis: Analysis::new(rules)?, check: Check::new(rules) })
}

fn shortened<'short, 'long: 'short>(study: &'short Study<'long>) -> &'short Study<'short> {
    study
}

fn greedy<'a>(analysis: &'a Analysis<'a>) -> Result<EngineComparison<'a>> {
    analysis.compare(Engine::Greedy)
}

#[test]
fn rules_and_rolls() -> Result<()> {
    let rules: Rules = Rules::preset("kcd")?.with("dice", 5_u8)?.with("turn.hot_dice", "forced")?;
    let (_, dice, warnings): (&str, usize, &[String]) =
        (rules.name(), rules.dice(), rules.warnings());
    assert_eq!((dice, warnings.len()), (5, 0));
    assert!(Rules::presets().any(|name: &'static str| name == "pig"));

    let pips: &[u8] = &[5, 0, 1];
    let roll: Roll = rules.roll_of(pips)?;
    let shown: Vec<Option<u8>> = roll.faces().iter().map(|face: &Face| face.pips()).collect();
    assert_eq!((shown, roll.faces()[2]), (vec![Some(1), Some(5), None], Face::WILD));
    assert_eq!((roll.len(), roll.is_empty(), roll), (3, false, rules.roll("1 5 w")?));

    let best: Partition = rules.score(&roll)?;
    let Combination { name, dice, points, .. }: &Combination = &best.combinations()[0];
    let _: (&String, &Roll, &i64, &Roll) = (name, dice, points, best.unused());
    assert_eq!((best.points(), best.is_bust()), (150_i64, false));
    assert_eq!(rules.keep(&roll)?, None::<Partition>);
    let engine: Engine = "greedy-recount".parse()?;
    assert_eq!((engine, engine.name()), (Engine::GreedyRecount, "greedy-recount"));
    for engine in [Engine::Pipeline, Engine::Longest] {
        assert_eq!(engine.score(&rules, &roll)?.points(), 150);
    }
    Ok(())
}

#[test]
fn tables() -> Result<()> {
    let rules = Rules::preset("greed-straight")?;
    let study = study(&rules)?;
    let analysis = &shortened(&study).analysis;
    let Summary { n, rolls, mean, std_dev, median, max, bust, all_score, .. } =
        analysis.summary().remove(0);
    let _: (usize, f64, i64, i64, Fraction) = (rolls, std_dev, median, max, all_score);
    assert_eq!((n, mean.to_f64(), mean.is_zero()), (1_usize, 25.0_f64, false));
    assert_eq!((bust.numerator(), bust.denominator()), ("2".to_string(), "3".to_string()));

    let ScoreOdds { n, score, probability, at_least, .. } = analysis.distribution().remove(0);
    let _: (usize, i64, Fraction, Fraction) = (n, score, probability, at_least);
    let CombinationOdds { n, combination, available, used, points_share, .. } =
        analysis.combinations().remove(0);
    let _: (usize, String, [Fraction; 3]) = (n, combination, [available, used, points_share]);
    let scored = |ScoredRoll { dice, probability, optimal, .. }| (dice, probability, optimal);
    let rolls: Vec<(Roll, Fraction, Partition)> = analysis.rolls().map(scored).collect();
    assert_eq!(rolls.len(), 923);

    let comparison = greedy(analysis)?;
    let EngineSummary { n, differing, probability, mean, mean_difference, worst_roll, .. } =
        comparison.summary().remove(5);
    let _: [Fraction; 3] = [probability, mean, mean_difference];
    assert_eq!((comparison.engine(), n, differing), (Engine::Greedy, 6_usize, 1_usize));
    let Difference { dice, probability, optimal, taken, .. } =
        comparison.differences().next().unwrap();
    assert_eq!((Some(dice), probability.to_string()), (worst_roll, "5/324".into()));
    assert_eq!(optimal.points() - taken.points(), 100);
    assert!(!study.check.run(|_| 0)?.is_right());
    Ok(())
}

#[test]
fn checks_and_play() -> Result<()> {
    let rules = Rules::preset("pig")?;
    Check::new(&rules).keeps().assert(|dice: &[u8]| if dice[0] == 1 { 0 } else { dice[0] });
    let mut calls = 0;
    let verdict: Verdict = Check::new(&rules).run::<usize>(|dice: &[u8]| {
        calls += 1;
        dice[0].into()
    })?;
    let [Mismatch { dice, optimal, score, .. }] = verdict.differences() else {
        panic!("{verdict}")
    };
    assert_eq!((verdict.checked(), calls), (6_usize, 6));
    assert_eq!((*dice, *optimal, *score), (rules.roll("1")?, 0_i64, 1_i64));

    let (turn, game): (Turn, Game) = (Turn::solve(&rules)?, Game::solve(&rules)?);
    let figures: [f64; 3] = [turn.expected_points(), turn.bust(), game.first_player_wins()];
    assert_eq!(figures.map(|it| format!("{it:.4}")), ["8.1418", "0.6245", "0.5306"]);
    assert_eq!(turn.bank_from(1_usize), Some(20_i64));
    assert!(turn.error() + game.error() < 1e-8_f64);
    Ok(())
}

#[test]
fn errors() {
    let kind = |result: Result<Rules>| result.unwrap_err().kind();
    assert_eq!(kind(Rules::from_toml("dice = ")), ErrorKind::Rules);
    assert_eq!(kind(Rules::preset("poker")), ErrorKind::Input);
    assert_eq!(kind(Rules::from_path(std::path::Path::new("no/such.toml"))), ErrorKind::Io);
    let pig = Rules::preset("pig").unwrap();
    assert_eq!(kind(pig.with("dice", 61)), ErrorKind::Limit);
    assert_eq!(Check::new(&pig).run(|_| u64::MAX).unwrap_err().kind(), ErrorKind::Scorer);
}
