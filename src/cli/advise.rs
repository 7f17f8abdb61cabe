//! `hotdice advise`

use std::ops::RangeInclusive;
use std::path::PathBuf;

use hotdice::AdviseOptions;

use super::options::{Changes, Printing, RULES_HELP};
use super::solving::Solving;
use super::{Console, Parsed, Result};

const TOTALS: RangeInclusive<i64> = 0..=1_000_000_000_000_000;

/// Say what to keep from a roll, and whether to bank, throw or fill a box
#[derive(clap::Args)]
#[command(mut_arg("total", |total| total.allow_negative_numbers(true).value_parser(TOTALS)))]
#[command(mut_arg("hand", |hand| hand.value_delimiter(',').value_parser(place)))]
#[command(after_help = "\
Examples:
  hotdice advise farkle 1 5 5 2 3 4
  hotdice advise farkle --total 350 --left 3
  hotdice advise farkle 1 5 5 2 3 4 --target 1000
  hotdice advise farkle-simple 1 5 3 --total 250 --scores 7000,9500
  hotdice advise ten-thousand 4 2 6 --total 400 --held 4,4,4
  hotdice advise yahtzee 1 1 6 6 6 --rerolls 1 --card ones=3,yahtzee=0
  hotdice advise yahtzee 4 4 1 2 6 --box full-house --fractions
  hotdice advise generala 2 2 5 5 5 --card ones=2,twos=6 --final 200
  hotdice advise generala 2 2 5 5 5 --card ones=2 --their-card generala=50
  hotdice advise farkle 1 5 3 --total 250 --scores 7000,9500,4000,8200
  hotdice advise kcd-badges 2 3 4 --total 600 --set resurrection=2 --counter saves=1
  hotdice advise zombie-dice green:brain red:feet red:feet --held yellow:shotgun
  hotdice advise my-dice.toml 1 1 6 --hand 1,4,6")]
pub(super) struct Args {
    #[arg(help = RULES_HELP)]
    rules: PathBuf,
    /// The dice just thrown, as 1 1 5, 1,1,5, [1, 1, 5] or 115; w is wild
    #[arg(value_name = "DICE", allow_negative_numbers = true)]
    #[arg(required_unless_present_any = ["offer", "left", "total", "target", "final", "box", "their_card"])]
    roll: Vec<String>,
    #[command(flatten)]
    options: AdviseOptions,
    /// The dice that have left the hand since it was last whole, under rules that use `held`; with
    /// re-rolls, those that were held and must stay
    #[arg(long, value_name = "DICE", num_args = 1.., allow_negative_numbers = true)]
    held: Option<Vec<String>>,
    /// The boxes that are filled, each with its points
    #[arg(long, value_name = "BOX=POINTS,...", value_parser = entries)]
    card: Vec<Entries>,
    /// An opponent's whole card; values are then chances to win (repeats, once for each opponent)
    #[arg(long, value_name = "BOX=POINTS,...", value_parser = entries)]
    their_card: Vec<Entries>,
    #[command(flatten)]
    changes: Changes,
    #[command(flatten)]
    solving: Solving,
    #[command(flatten)]
    printing: Printing,
}

#[derive(Clone)]
struct Entries(Vec<(String, i64)>);

/// A comma ends an entry only after its points, since the name of a box may hold one.
fn entries(text: &str) -> Parsed<Entries> {
    let problem = "expected boxes with their points, such as ones=3,\"full house\"=25";
    let (mut entries, mut rest) = (Vec::new(), text.trim());
    while !rest.is_empty() {
        let (name, after) = rest.split_once('=').ok_or(problem)?;
        let (points, others) = after.split_once(',').unwrap_or((after, ""));
        entries.push((name.trim().into(), points.trim().parse().map_err(|_| problem)?));
        rest = others.trim();
    }
    Ok(Entries(entries))
}

fn place(text: &str) -> Parsed<usize> {
    let problem = "expected the place of each die typed, such as 1,4,6, and not a file\n\
                   help: to play with a file's dice, add its [[die]] entries to the rule file; \
                   `hotdice loadout --out` writes them as best-hand.toml";
    text.trim().parse().map_err(|_| problem)
}

impl Args {
    pub fn run(self, console: &Console) -> Result<()> {
        let rules = self.changes.load(&self.rules, console)?;
        let held = self.held.map(|dice| dice.join(" "));
        let card: Vec<_> = self.card.into_iter().flat_map(|Entries(entries)| entries).collect();
        let others: Vec<_> = self.their_card.into_iter().map(|Entries(entries)| entries).collect();
        let options = self.options.held(held.as_deref()).card(card).their_cards(others);
        let context = self.solving.context(console);
        self.printing
            .print(&hotdice::advise(&rules, &self.roll.join(" "), &options, &context)?, console)
    }
}
