//! `hotdice advise`

use std::path::PathBuf;
use std::str::FromStr;

use hotdice::AdviseOptions;

use super::options::{Changes, Printing, RULES_HELP};
use super::solving::Solving;
use super::{Console, Parsed, Result};

/// Say what to keep from a roll, and whether to bank, throw or fill a box
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  hotdice advise farkle 1 5 5 2 3 4
  hotdice advise farkle --total 350 --left 3
  hotdice advise farkle 1 5 5 2 3 4 --target 1000
  hotdice advise farkle-simple 1 5 3 --total 250 --scores 7000,9500
  hotdice advise ten-thousand 4 2 6 --total 400 --held 4,4,4
  hotdice advise yahtzee 1 1 6 6 6 --rerolls 1 --card ones=3,yahtzee=0
  hotdice advise my-dice.toml 1 1 6 --hand 1,4,6")]
pub(super) struct Args {
    #[arg(help = RULES_HELP)]
    rules: PathBuf,
    /// The dice just thrown, as 1 1 5, 1,1,5, [1, 1, 5] or 115; w is wild
    #[arg(value_name = "DICE", allow_negative_numbers = true)]
    #[arg(required_unless_present_any = ["offer", "left", "total", "target"])]
    roll: Vec<String>,
    /// The turn total before this roll
    #[arg(long, value_name = "T", default_value_t = 0, allow_negative_numbers = true)]
    #[arg(value_parser = clap::value_parser!(i64).range(0..=1_000_000_000_000_000))]
    total: i64,
    /// With no roll: should you bank --total, or throw so many dice?
    #[arg(long, value_name = "N")]
    left: Option<usize>,
    /// Play only to end the turn with this total or more; values are then chances of that
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    target: Option<i64>,
    /// Both banked scores; values are then chances to win, not points
    #[arg(long, value_name = "MINE,THEIRS", value_parser = pair::<i64>, allow_hyphen_values = true)]
    scores: Option<[i64; 2]>,
    /// Busts in a row so far, under rules with a penalty
    #[arg(long, value_name = "MINE,THEIRS", value_parser = busts)]
    busts: Option<[usize; 2]>,
    /// With unlike dice: the place in the rule file of each die typed, from 1
    #[arg(long, value_name = "PLACES", value_delimiter = ',', value_parser = place)]
    hand: Vec<usize>,
    /// The dice that have left the hand since it was last whole, under rules that use `held`; with
    /// re-rolls, those that were held and must stay
    #[arg(long, value_name = "DICE", num_args = 1.., allow_negative_numbers = true)]
    held: Option<Vec<String>>,
    /// The re-rolls made so far in this turn; 0 is the first throw
    #[arg(long, value_name = "N", default_value_t = 0)]
    rerolls: usize,
    /// The boxes that are filled, each with its points
    #[arg(long, value_name = "BOX=POINTS,...", value_parser = entries)]
    card: Vec<Entries>,
    /// The repeats, such as extra yahtzees, for which that card has been paid
    #[arg(long, value_name = "N", default_value_t = 0)]
    repeats: usize,
    /// Under piggybacking, with no roll: should you take over so many dice with --total?
    #[arg(long, value_name = "N")]
    offer: Option<usize>,
    /// Your seat, 1 or 2, under rules that finish the round
    #[arg(long, value_name = "N", requires = "scores")]
    seat: Option<usize>,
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

fn pair<T: FromStr>(text: &str) -> Parsed<[T; 2]> {
    let numbers = text
        .split_once(',')
        .and_then(|(mine, theirs)| Some([mine.trim().parse().ok()?, theirs.trim().parse().ok()?]));
    numbers.ok_or("expected two whole numbers with a comma between")
}

/// The opponent's count does not bear on points, and may be left out.
fn busts(text: &str) -> Parsed<[usize; 2]> {
    text.parse().map(|mine| [mine, 0]).or_else(|_| pair(text))
}

impl Args {
    pub fn run(self, console: &Console) -> Result<()> {
        let rules = self.changes.load(&self.rules, console)?;
        let options = AdviseOptions::default()
            .total(self.total)
            .left(self.left)
            .target(self.target)
            .scores(self.scores)
            .busts(self.busts.unwrap_or_default())
            .places(self.hand)
            .held(self.held.map(|dice| dice.join(" ")).as_deref())
            .rerolls(self.rerolls)
            .card(self.card.into_iter().flat_map(|Entries(entries)| entries).collect::<Vec<_>>())
            .repeats(self.repeats)
            .seat(self.seat)
            .offer(self.offer);
        let context = self.solving.context(console);
        self.printing
            .print(&hotdice::advise(&rules, &self.roll.join(" "), &options, &context)?, console)
    }
}
