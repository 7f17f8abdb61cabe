//! The classic tables of odds and the table of keeps, as the command gives them.

use crate::support::{Sandbox, assert_mentions};

#[test]
fn exactly_five_of_six_dice_score_in_4440_throws() {
    let rows = Sandbox::new().csv("table farkle scoring-dice --dice 6..6");
    let five = rows.iter().find(|row| row["scoring"] == "5").unwrap();
    let [top, bottom] =
        ["num", "den"].map(|it| five[&format!("probability_{it}")].parse::<u64>().unwrap());
    assert_eq!(top * 46_656, 4_440 * bottom);
}

#[test]
fn the_grid_has_each_row_of_sizes_once_and_then_the_bust() {
    let sandbox = Sandbox::new();
    for rules in ["greed", "yahtzee", "wreck-divers", "cul-de-chouette-kata"] {
        let [grid, sizes, summary] =
            ["grid", "sizes", "summary"].map(|it| sandbox.csv(&format!("table {rules} {it}")));
        for odds in &sizes {
            let mut rows = grid.iter().filter(|it| it["combination"] == odds["combination"]);
            assert_eq!(
                rows.find(|it| it["size"] == odds["size"]).unwrap()[&odds["n"]],
                odds["exactly"]
            );
        }
        summary.iter().for_each(|it| assert_eq!(grid.last().unwrap()[&it["n"]], it["bust"]));
        let chances =
            grid.iter().flatten().filter(|(n, it)| n.parse::<u8>().is_ok() && !it.is_empty());
        assert_eq!(chances.count(), sizes.len() + summary.len(), "{rules}");
    }
    assert_mentions(
        &sandbox.stdout("table farkle grid --format md"),
        &["| big set", "| 0.0772% |"],
    );
}

#[test]
fn the_table_of_keeps_reads_back_and_covers_every_part_of_the_hand() {
    let sandbox = Sandbox::new();
    // The first die never shows a 1, and only the second is wild.
    let dice = "[[die]]\nweights = [0, 1, 1, 1, 1, 1]\n[[die]]\nfaces = ['wild', 2]\n";
    sandbox.write("unlike.toml", sandbox.stdout("rules kcd") + dice);
    sandbox.write(
        "signed.toml",
        "dice = 3\nfaces = [-1, 0, 2]\n[[combo]]\nname = 'a'\ndice = 'a a'\nscore = 5",
    );
    for rules in ["unlike.toml", "signed.toml", "farkle", "wreck-divers", "cul-de-chouette-kata"] {
        for format in ["csv", "json", "md", "table"] {
            sandbox
                .write("keeps", sandbox.stdout(&format!("table {rules} keeps --format {format}")));
            let verdict = sandbox.json(&format!("check {rules} --keep --results keeps"));
            assert_eq!(
                (&verdict["differing"], &verdict["covered"]),
                (&0.into(), &verdict["rolls"])
            );
        }
    }
    let keeps = sandbox.stdout("table unlike.toml keeps --format csv");
    assert_mentions(&keeps, &["dice,legal,score\n1,true,100\n2,false,0\n", "\nw,"]);
}

#[test]
fn an_ordered_combination_may_stand_beside_one_that_reads_thrown() {
    let text = "dice = 2\nsides = 2\npick = 'one'\ncombo = [\n\
        { name = 'rise', dice = '1 2', ordered = true, score = 10 },\n\
        { name = 'one', dice = '1', score = 'thrown' }]";
    let rules = hotdice::Rules::from_toml(text).unwrap();
    let analysis = hotdice::Analysis::new(&rules).unwrap();
    let scores: Vec<_> = analysis.rolls().map(|it| it.optimal.points()).collect();
    assert_eq!(scores, [1, 0, 2, 10, 2, 0]);
}
