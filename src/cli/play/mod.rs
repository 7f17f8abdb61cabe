//! `hotdice play`

mod screen;
mod sitting;

use std::path::PathBuf;

use hotdice::{Match, MatchOptions, Strategy, Strength};
use itertools::Itertools;

use super::options::Changes;
use super::solving::Solving;
use super::{Console, Failure, Result};
use sitting::{Seat, Sitting};

/// Play a game in the terminal, against the computer or friends, and see it reviewed
#[derive(clap::Args)]
#[command(after_help = "\
The computer plays as one of these:
  easy, medium, hard   It wins 20%, 35% or 45% of races against the best play
  wins:40%             The same for any share up to 50%
  scores:90%           On a card or for points, it scores this share of the best mean
  optimal              It makes no mistake
Any strategy of `hotdice simulate` serves too.

Examples:
  hotdice play farkle
  hotdice play yahtzee --against hard --save game.json
  hotdice play zombie-dice --names Ann,Bo,Cy --real-dice
  hotdice play --resume game.json --against hard")]
pub(super) struct Args {
    /// A rule file, or a preset's name (see `hotdice rules`)
    #[arg(required_unless_present = "resume")]
    rules: Option<PathBuf>,
    /// Add a computer player (repeats) [default: medium, unless --names is given]
    #[arg(long, value_name = "STRATEGY")]
    against: Vec<Strategy>,
    /// The people who play on this screen, in order
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    names: Vec<String>,
    /// Let the computer move first
    #[arg(long)]
    computer_first: bool,
    /// Type in the dice that people throw
    #[arg(long)]
    real_dice: bool,
    /// Play so many rounds for points, with no goal
    #[arg(long, value_name = "N")]
    rounds: Option<usize>,
    /// The same seed throws the same dice [default: a new one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Keep the game in this new file as it goes, for --resume and `hotdice grade --log`
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Go on with the game in this file, and keep it there
    #[arg(long, value_name = "FILE", conflicts_with_all = ["rules", "rounds", "seed", "save", "set", "dice"])]
    resume: Option<PathBuf>,
    #[command(flatten)]
    changes: Changes,
    #[command(flatten)]
    solving: Solving,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<()> {
        if let Some(path) = self.save.as_ref().filter(|path| path.symlink_metadata().is_ok()) {
            return Err(Failure(format!(
                "{} exists\nhelp: go on with it by --resume, or save to a new file",
                path.display()
            )));
        }
        let seats = self.seats()?;
        let game = match (&self.resume, &self.rules) {
            (None, Some(rules)) => {
                let options =
                    MatchOptions::default().seats(seats.len()).rounds(self.rounds).seed(self.seed);
                Match::new(&self.changes.load(rules, console)?, &options)?
            }
            (path, _) => Match::load(path.clone().unwrap_or_default())?,
        };
        if game.scores().len() != seats.len() {
            let (players, named) = (game.scores().len(), seats.len());
            return Err(Failure(format!(
                "the saved game is for {players}, and not for {named}\nhelp: give --names and --against as when it began"
            )));
        }
        let (context, file) = (self.solving.context(console), self.resume.or(self.save));
        Sitting::new(game, seats, (file, self.real_dice), console, context)?.play()
    }

    fn seats(&self) -> Result<Vec<Seat>> {
        let names =
            self.names.iter().map(|name| name.trim().replace(char::is_control, "?")).collect_vec();
        let medium = names.is_empty() && self.against.is_empty();
        let against = if medium {
            vec![Strategy::OfStrength(Strength::Medium)]
        } else {
            self.against.clone()
        };
        let people = if names.is_empty() { vec!["Player".into()] } else { names };
        let people = people.into_iter().map(|name| Seat { name, strategy: None });
        let computers = against.iter().zip(1..).map(|(strategy, number)| Seat {
            name: if against.len() > 1 { format!("Computer {number}") } else { "Computer".into() },
            strategy: Some(strategy.clone()),
        });
        let mut seats = people.chain(computers).collect_vec();
        seats.rotate_right(if self.computer_first { against.len() } else { 0 });
        if !seats.iter().map(|seat| &seat.name).all_unique()
            || seats.iter().any(|seat| seat.name.is_empty())
        {
            return Err(Failure("--names must give each player a name of their own".into()));
        }
        Ok(seats)
    }
}
