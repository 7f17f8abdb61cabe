//! Every recipe of the cookbook makes a rule file, which gives the answer that is shown.

use hotdice::RuleFile;

use crate::support::Sandbox;

/// Does what the cookbook tells its reader to do with some lines.
fn house_rules(recipe: &str) -> String {
    // This key is at its default, and a recipe replaces it.
    let base = RuleFile::preset("farkle-simple").unwrap().text().replace("hot_dice = true", "");
    match recipe.split_once('\n').unwrap() {
        ("[[combo]]" | "[[trigger]]" | "[counters]", _) => format!("{base}\n{recipe}"),
        (section @ ("[turn]" | "[game]"), _) => {
            base.replacen(&format!("\n{section}"), &format!("\n{recipe}"), 1)
        }
        _ => recipe.into(),
    }
}

#[test]
fn every_recipe_gives_its_answer() {
    let recipes: Vec<_> =
        include_str!("../../docs/cookbook.md").split("```toml\n").skip(1).collect();
    assert!(recipes.len() >= 15);
    for text in recipes {
        let [recipe, _, example, ..] = text.split("```").collect::<Vec<_>>()[..] else {
            panic!("{text}")
        };
        let (command, shown) =
            example.strip_prefix("text\n$ hotdice ").unwrap().split_once('\n').unwrap();
        let run = Sandbox::with_rules(house_rules(recipe)).run(command).success();
        assert!(
            !shown.is_empty() && run.stdout.starts_with(shown),
            "{recipe}{command}\n{}",
            run.stdout
        );
        assert_eq!(run.stderr, "", "{recipe}");
        // An example must show the rule at work.
        let without = Sandbox::with_rules(house_rules("[turn]\n")).run(command);
        assert!(!without.stdout.starts_with(shown), "{recipe}{command}");
    }
}
