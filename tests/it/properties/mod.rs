//! Random rules and dice against the brute force. Set `PROPTEST_CASES` to try more of them.

mod random;

use hotdice::{Analysis, Engine, Rules};
use itertools::Itertools;
use num_rational::BigRational;
use num_traits::One;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::brute::compare::{assert_library_agrees, assert_listing_agrees, assert_tables_agree};
use crate::support::Sandbox;
use random::{Kind, RandomRules, rules};

fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1_155);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

fn any_rules() -> impl Strategy<Value = RandomRules> {
    any::<[bool; 4]>().prop_flat_map(|[pick_one, ordered, wild, huge_weights]| {
        rules(Kind { pick_one, ordered: ordered && pick_one && !wild, wild, huge_weights })
    })
}

fn read(random: &RandomRules) -> Rules {
    Rules::from_toml(&random.toml()).unwrap()
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn pick_many_agrees(random in rules(Kind::default())) {
        assert_library_agrees(&random.game(), &read(&random));
    }

    #[test]
    fn pick_many_with_wilds_agrees(random in rules(Kind { wild: true, ..Kind::default() })) {
        assert_library_agrees(&random.game(), &read(&random));
    }

    #[test]
    fn pick_one_with_wilds_agrees(
        random in rules(Kind { pick_one: true, wild: true, ..Kind::default() })
    ) {
        assert_library_agrees(&random.game(), &read(&random));
    }

    #[test]
    fn ordered_rules_agree(
        random in rules(Kind { pick_one: true, ordered: true, ..Kind::default() })
    ) {
        assert_library_agrees(&random.game(), &read(&random));
    }

    #[test]
    fn chances_sum_to_exactly_one(random in any_rules()) {
        let rules = read(&random);
        let analysis = Analysis::new(&rules).unwrap();
        let rolls = analysis.rolls().map(|it| (it.dice.len(), it.probability));
        let scores = analysis.distribution().into_iter().map(|it| (it.n, it.probability));
        for chances in [rolls.into_group_map(), scores.into_group_map()] {
            prop_assert!(chances.contains_key(&rules.dice()));
            for chances in chances.values() {
                let exact = chances.iter().map(|it| it.to_string().parse::<BigRational>().unwrap());
                prop_assert_eq!(exact.sum::<BigRational>(), BigRational::one());
            }
        }
    }

    #[test]
    fn no_engine_without_the_slip_beats_the_optimum(random in any_rules()) {
        let rules = read(&random);
        for roll in Analysis::new(&rules).unwrap().rolls() {
            for engine in [Engine::Greedy, Engine::Pipeline, Engine::Longest] {
                let taken = engine.score(&rules, &roll.dice).unwrap();
                prop_assert!(taken.points() <= roll.optimal.points(), "{engine} on {}", roll.dice);
            }
        }
    }
}

proptest! {
    // Fewer, as these cost long arithmetic or processes.
    #![proptest_config(seeded(16))]

    #[test]
    fn weights_whose_product_passes_128_bits_agree(
        random in rules(Kind { huge_weights: true, ..Kind::default() })
    ) {
        assert_library_agrees(&random.game(), &read(&random));
    }

    #[test]
    fn printed_tables_and_listings_agree(random in any_rules()) {
        let (game, sandbox) = (random.game(), Sandbox::with_rules(random.toml()));
        let scored = assert_library_agrees(&game, &read(&random));
        assert_tables_agree(&game, &scored, &sandbox, "house.toml");
        let richest = scored.iter().max_by_key(|it| it.partitions.len()).unwrap();
        assert_listing_agrees(&game, richest, &sandbox, "house.toml");
    }
}
