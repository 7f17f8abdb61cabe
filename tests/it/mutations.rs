//! Valid input with seeded slips in it. It is read and works, or gets an error that says where.

use hotdice::{
    AdviseOptions, Changes, Context, Inventory, InventoryLayout, Limits, RuleFile, Rules, Strategy,
    Target, TurnOptions, Vary,
};
use itertools::Itertools;

use crate::balance::resume::{RESUME_STORED, STORED_LABEL, STORED_ROWS, stored_sweep};
use crate::play::toy::Random;
use crate::support::{Sandbox, assert_mentions, records, rules};

const NOISE: &str = "0 -1 3 1e9 9223372036854775807 . , ; = : .. [ ] { } ' \" true thrown held(1) \
                     rerolls wild shark \u{202e} 対";

fn pick<'a, T>(items: &'a [T], random: &mut Random) -> &'a T {
    &items[random.within(0, items.len() as i64 - 1) as usize]
}

/// Drops a word or a sign, or puts noise or another of the text's own in its place.
fn mutations(text: &str, count: u64) -> impl Iterator<Item = String> {
    let chars = text.chars().collect_vec();
    let words = chars.chunk_by(|a, b| a.is_alphanumeric() && b.is_alphanumeric());
    let words = words.map(String::from_iter).collect_vec();
    (0..count).map(move |seed| {
        let (mut mutated, random) = (words.clone(), &mut Random(seed));
        mutated[random.within(0, words.len() as i64 - 1) as usize] = match random.within(0, 2) {
            0 => String::new(),
            1 => pick(&words, random).clone(),
            _ => pick(&NOISE.split(' ').collect_vec(), random).to_string(),
        };
        mutated.concat()
    })
}

/// An error must show the line at fault, or name one of the `causes`, or quote a word of
/// the input. Both outcomes must occur, or the mutations would try only one of them.
#[track_caller]
fn assert_read_or_explained(
    text: &str,
    causes: &[&str],
    read: impl Fn(&str) -> hotdice::Result<()>,
) {
    read(text).unwrap();
    let refused = mutations(text, 100).filter_map(|mutated| Some((read(&mutated).err()?, mutated)));
    let refused = refused.collect_vec();
    assert!((1..100).contains(&refused.len()), "{text}");
    let is_unexplained = |(error, mutated): &&(hotdice::Error, String)| {
        let message = error.to_string();
        let shows_its_line = error.span().is_some_and(|span| {
            let line = mutated.lines().nth(span.line - 1).unwrap_or_default();
            line.contains('\u{202e}') || message.contains(line.trim())
        });
        let mut quoted = message.split('`').skip(1).step_by(2);
        let quotes_it = quoted.any(|part| mutated.replace('\u{202e}', "\\u{202e}").contains(part));
        let names_a_cause = causes.iter().any(|cause| message.contains(cause));
        message.contains('\u{202e}') || !(shows_its_line || quotes_it || names_a_cause)
    };
    let unexplained = refused.iter().filter(is_unexplained).map(|(error, _)| error.to_string());
    assert_eq!(unexplained.unique().collect_vec(), [""; 0]);
}

#[test]
fn rule_files() {
    for text in [
        include_str!("../../src/rules/presets/ten-thousand.toml"),
        include_str!("../../src/rules/presets/wreck-divers.toml"),
        include_str!("../../src/rules/presets/two-dice-pig.toml"),
        include_str!("../../src/rules/presets/yahtzee.toml"),
        include_str!("../../src/rules/presets/threes.toml"),
    ] {
        let text = text.lines().filter_map(|line| line.split('#').next()).join("\n");
        assert_read_or_explained(&text, &[], |text| {
            let rules = RuleFile::from_toml(text)?.rules(&Changes::default().dice(2))?;
            let context = Context::default().limits(Limits::default().rolls(1_000));
            let turn = hotdice::turn(&rules, &TurnOptions::default(), &context)?;
            assert!(turn.expected_points.is_finite() && (0.0..=1.0).contains(&turn.bust), "{text}");
            Ok(())
        });
    }
}

#[test]
fn settings() {
    for (preset, setting) in [
        ("farkle", "game.bank_if=score + total < 8800"),
        ("farkle", "game.final_round=equal"),
        ("yahtzee", "card.bonus.points=35"),
        ("threes", "reroll.hold=one-more"),
    ] {
        let file = RuleFile::preset(preset).unwrap();
        assert_read_or_explained(setting, &[], |setting| {
            let (name, value) = setting.split_once('=').unwrap_or((setting, ""));
            file.rules(&Changes::default().set(name, value)).map(drop)
        });
    }
}

#[test]
fn axes_targets_and_players() {
    assert_read_or_explained("straight=100,500..2000:250", &["expected NAME=A..B:STEP"], |it| {
        it.parse::<Vary>().map(drop)
    });
    assert_read_or_explained("turn_points=512.5", &["expected FIGURE=VALUE"], |it| {
        it.parse::<Target>().map(drop)
    });
    assert_read_or_explained(
        "bank-at:300:mistakes=0.1",
        &["bank-at needs a total", "mistakes needs one rate"],
        |text| {
            let strategy: Strategy = text.parse()?;
            assert_eq!(strategy.to_string().parse::<Strategy>()?, strategy);
            Ok(())
        },
    );
}

#[test]
fn rolls_of_named_faces() {
    let divers = rules("wreck-divers", "");
    assert_read_or_explained("coin, Shark coin", &[], |text| {
        let roll = divers.roll(text)?;
        assert_eq!(divers.roll(&roll.to_string())?, roll);
        Ok(())
    });
    let (threes, context) = (rules("threes", ""), Context::default());
    assert_read_or_explained("1 0 0 5 6", &["a throw has 5 dice"], |text| {
        hotdice::advise(&threes, text, &AdviseOptions::default(), &context).map(drop)
    });
}

#[test]
fn inventories() {
    let (sandbox, kcd) = (Sandbox::new(), Rules::preset("kcd").unwrap());
    for text in [
        "die,w1,w2,w3,w4,w5,w6,count,wild\nLoaded,10,1,1,1,1,1,2,\nJoker,1,1,1,1,1,1,1,1\n",
        r#"[{"name": "Loaded", "weights": [10, 1, 1, 1, 1, 1.5], "count": 2}]"#,
    ] {
        assert_read_or_explained(text, &["dice.txt: row ", "this is not JSON"], |text| {
            sandbox.write("dice.txt", text);
            let layout = InventoryLayout::default();
            let read =
                Inventory::read(sandbox.path("dice.txt"), &kcd, &layout, &Context::default());
            read.map(drop)
                .inspect_err(|error| assert!(error.to_string().contains("dice.txt"), "{error}"))
        });
    }
}

/// A workbook has checksums, so a flipped bit either changes nothing or is refused.
#[test]
fn workbooks() {
    let (sandbox, kcd) = (Sandbox::new(), rules("kcd", ""));
    let read = |bytes: &[u8]| {
        sandbox.write("book", bytes);
        let layout = InventoryLayout::default();
        let read = Inventory::read(sandbox.path("book"), &kcd, &layout, &Context::default());
        read.map(|inventory| format!("{inventory:?}")).map_err(|error| error.to_string())
    };
    for book in [&include_bytes!("data/inventory.ods")[..], include_bytes!("data/inventory.xlsx")] {
        let whole = read(book).unwrap();
        for place in 0..book.len() {
            let mut damaged = book.to_vec();
            damaged[place] ^= 1 << (place % 8);
            match read(&damaged) {
                Ok(inventory) => assert_eq!(inventory, whole, "at byte {place}"),
                Err(message) => assert!(message.contains("book: "), "{message}"),
            }
        }
    }
}

/// Whatever became of its files, a sweep is either finished or refused with a way on.
#[test]
fn sweeps_to_resume() {
    let labels = mutations(STORED_LABEL, 20).map(|label| (label, STORED_ROWS.to_string()));
    let finishes = |(label, rows): (String, String)| {
        let sandbox = stored_sweep(&label, &rows);
        let run = sandbox.run(RESUME_STORED);
        if run.status != Some(0) {
            assert_mentions(&run.refusal(), &["out/sweep.", "--force"]);
            assert_eq!(sandbox.read("out/sweep.partial.csv"), rows);
            return false;
        }
        let values = records(&run.stdout).iter().map(|row| row["one"].clone()).collect_vec();
        assert_eq!(values, ["6", "12", "18", "24", "60"], "{rows}");
        true
    };
    let all = labels.chain(mutations(STORED_ROWS, 40).map(|rows| (STORED_LABEL.to_string(), rows)));
    assert_eq!(all.map(finishes).counts().len(), 2);
}
