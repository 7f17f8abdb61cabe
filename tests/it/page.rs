//! The pages, as far as they can be tested as text. `tests/browser` opens them.

use itertools::Itertools;

use crate::support::{Sandbox, assert_mentions};

const MOST_BYTES: usize = 1_000_000;

fn page(sandbox: &Sandbox, command: &str) -> String {
    sandbox.stdout(&format!("{command} --out out --force"));
    sandbox.read("out/index.html")
}

/// What stands between each `start` and the next `end`.
fn between<'a>(text: &'a str, start: &str, end: &str) -> Vec<&'a str> {
    text.split(start).skip(1).map(|rest| rest.split(end).next().unwrap()).collect()
}

#[test]
fn each_page_leads_with_findings_and_links_only_to_what_is_there() {
    for (command, sections) in [
        ("analyze zilch", "Rules|Charts|Odds|Differences|The turn|Roll explorer"),
        ("analyze yacht", "Rules|Charts|Odds|Differences|Roll explorer"),
        ("balance greed", "Rules|Worth|Safe ranges"),
        ("balance pig", "Rules|Worth"),
        ("compare greed --set straight=0", "Side by side|Differences|Rules"),
        ("sweep greed --vary straight=0,50", "Rules|Charts|Variants"),
    ] {
        let sandbox = Sandbox::new();
        let page = page(&sandbox, command);
        assert_eq!(between(&page, "<h2>", "<").join("|"), format!("Findings|{sections}|Files"));
        assert!(!page.contains("://") && !page.contains("src=") && !page.contains("url("));
        for link in between(&page, "<a href=\"", "\"") {
            let is_there = match link.strip_prefix('#') {
                Some(id) => page.contains(&format!("id=\"{id}\"")),
                None => sandbox.path(&format!("out/{link}")).is_file(),
            };
            assert!(is_there, "{command}: {link}");
        }
    }
}

#[test]
fn the_rules_are_told_as_they_were_set() {
    let page = page(&Sandbox::new(), "analyze zilch --set turn.min_bank=450 --set game.goal=7000");
    assert_mentions(
        &page,
        &[
            "Less than 450 cannot be banked.",
            "The penalty for 3 busts in a row is 500 points.",
            "The first to reach 7,000",
            ">After 2 busts<",
        ],
    );
}

#[test]
fn a_large_analysis_keeps_its_page_small_and_says_what_it_leaves_out() {
    let page = page(&Sandbox::new(), "analyze greed --dice 13 --engine greedy-recount");
    assert!(page.len() < MOST_BYTES, "{}", page.len());
    assert_mentions(
        &page,
        &[
            "The scores of 10 dice or fewer are only in",
            "These are the likeliest",
            "The rest are only in <a href=\"differences.csv\">",
            "the explorer stops at",
        ],
    );
}

#[test]
fn many_long_names_keep_the_page_small() {
    let name = "x".repeat(900);
    let combo =
        |n| format!("[[combo]]\nname = '{n}{name}'\ndice = 'a{{1,}}'\nscore = '{n} * a * n'\n");
    let sandbox = Sandbox::with_rules(format!("dice = 4\n{}", (1..=1000).map(combo).join("")));
    let page = page(&sandbox, "analyze house.toml");
    assert!(page.len() < MOST_BYTES, "{}", page.len());
    assert_mentions(&page, &["of 1,000 rows."]);
}

#[test]
fn names_stay_text_in_every_page() {
    let sandbox = Sandbox::with_rules(include_str!("data/odd-names.toml"));
    for command in [
        "analyze house.toml",
        "balance house.toml",
        "compare house.toml --set min_dice=2",
        "sweep house.toml --vary min_dice=1,2",
    ] {
        let page = page(&sandbox, command);
        assert_mentions(&page, &["&lt;/template&gt;&lt;i&gt;pair &amp; &quot;co&quot;"]);
        for markup in ["<script>alert", "<img", "<u>", "<b>zilch", "<i>pair"] {
            assert!(!page.contains(markup), "{command}: {markup}");
        }
    }
}

#[test]
fn a_sweep_names_its_extremes_and_the_variant_nearest_its_target() {
    let command = "sweep greed --vary straight=-50,1200,2500,2000 --target turn_points=600";
    assert_mentions(
        &page(&Sandbox::new(), command),
        &[
            "The best turn comes nearest to the target of 600.00 at <code>straight=2000</code>, and misses",
            "runs from 417.63 (at <code>straight=1200</code>) to 437.69 (at <code>straight=2500</code>)",
            "The chance of a bust is 2.31% in each variant that has this figure.",
            "1 of 4 variants gave an error",
        ],
    );
}

#[test]
fn a_sweep_names_no_single_variant_for_a_tie() {
    let command = "sweep greed --vary straight=1000,2000 --vary dice=5,6 --target bust=0";
    let tie = "in 2 variants, all with <code>dice=6</code>";
    let html = page(&Sandbox::new(), command);
    assert_mentions(
        &html,
        &[&format!("{tie}, and misses it by 2.31%"), &format!("from 2.31% ({tie})")],
    );
}

#[test]
fn simulated_figures_come_with_their_settings_and_no_raw_key() {
    let games = "--player bank-at:15 --player max-points --games 200 --seed 7";
    let settings =
        "200 games for 2 players, playing bank-at:15 and max-points in that order, with seed 7";
    for question in ["simulate pig", "compare pig two-dice-pig", "sweep pig --vary game.goal=20,40"]
    {
        let html = page(&Sandbox::new(), &format!("{question} {games}"));
        assert_mentions(&html, &[settings]);
        assert!(!html.contains("rounds_median") && !html.contains("turn_points"), "{question}");
    }
}

#[test]
fn when_to_bank_is_a_table_where_the_dice_held_matter() {
    let [plain, held] =
        ["pig", "wreck-divers"].map(|name| page(&Sandbox::new(), &format!("analyze {name}")));
    assert_mentions(&plain, &["To score most, bank from 20 with 1 die left to throw."]);
    assert_mentions(&held, &["bank from the totals below", "<h3>When to bank</h3>", "4 to 10"]);
}

#[test]
fn findings_lead_with_what_was_asked() {
    let sandbox = Sandbox::new();
    let balance = page(&sandbox, "balance greed --engine greedy --engine longest");
    assert_eq!(balance.matches("is optimal on every roll. One change").count(), 1);
    let lead = |line| sandbox.json(line)["findings"][0].as_str().unwrap().to_owned();
    assert_mentions(&lead("balance kcd"), &["\"set\" matters most", "271.96 points less"]);
    assert_mentions(&lead("compare zilch farkle"), &["the best turn busts", "net of penalties"]);
    assert!(!lead("compare farkle zilch").contains("penalties"));
}

#[test]
fn a_page_of_the_users_own_is_not_replaced_and_a_shard_writes_none() {
    let sandbox = Sandbox::new();
    sandbox.write("out/index.html", "mine");
    for command in ["analyze", "balance pig", "compare pig zilch", "sweep pig --vary dice=1"] {
        assert_mentions(&sandbox.refusal(&format!("{command} --out out")), &["index.html exists"]);
    }
    assert_eq!(page(&sandbox, "sweep pig --vary game.goal=9,10 --shard 1/2"), "mine");
}

#[test]
fn rules_compared_with_themselves_are_told_as_before_and_after() {
    let command = "compare greed --set straight=9 --set straight=2500 --set turn.hot_dice=false";
    assert_mentions(
        &page(&Sandbox::new(), command),
        &[
            "<h1>Greed, before and after</h1>",
            "takes straight from 1200 to 2500 and turn.hot_dice to false.",
            "After: the best turn busts",
            "A throw of 6 dice scores 437.69",
        ],
    );
}

#[test]
fn balance_says_what_would_mend_an_engine() {
    let page = page(&Sandbox::new(), "balance greed-straight --engine greedy");
    assert_mentions(&page, &["least change, set <code>straight</code> to 99."]);
}

#[test]
fn a_page_claims_nothing_that_the_rules_cannot_give() {
    let sandbox = Sandbox::with_rules(
        "dice = 2\n[[combo]]\nname = 'pair'\ndice = 'a a'\nscore = '100 * a'\n\
         [[die]]\nweights = [0, 1, 1, 1, 1, 0]\n[turn]\nhot_dice = false\nmin_bank = 1000\n",
    );
    let page = page(&sandbox, "analyze house.toml");
    assert_mentions(&page, &["can ever bank anything", ">200 to 500<"]);
    assert!(!page.contains("bank from") && !page.contains("<h2>The turn"));
}

#[test]
fn a_solvers_error_is_not_charted_as_a_change() {
    let page = page(&Sandbox::new(), "sweep zilch --vary turn.hot_dice=true,forced");
    assert_mentions(&page, &["The best turn is 620.85 throughout."]);
    assert!(!page.contains("<svg"));
}
