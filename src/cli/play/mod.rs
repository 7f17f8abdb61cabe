//! `hotdice play`

mod screen;
mod sitting;

use std::path::PathBuf;

use hotdice::{Match, MatchOptions, Participant, Strategy, Strength};
use itertools::Itertools;

use super::options::Changes;
use super::solving::Solving;
use super::{Console, Failure, Result};
use sitting::Sitting;

/// Play a game in the terminal, against the computer or friends, and see it reviewed
#[derive(clap::Args)]
#[command(after_help = "\
The computer plays as one of these:
  easy, medium, hard   It wins 20%, 35% or 45% of races against the best play
  wins:40%             The same for any share up to 50%
  scores:90%           On a card or for points, it scores this share of the best mean
  optimal              It plays to win, as `hotdice advise` does
Any strategy of `hotdice simulate` serves too.

Examples:
  hotdice play farkle
  hotdice play yahtzee --against hard --save game.json
  hotdice play zombie-dice --names Ann,Bo,Cy --real-dice
  hotdice play --resume game.json")]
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
    /// Go on with the game in this file, and keep it there. --names and --against seat other players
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
        let seats = self.seats();
        let game = match (&self.resume, &self.rules) {
            (None, Some(rules)) => {
                let options =
                    MatchOptions::default().seats(seats.len()).rounds(self.rounds).seed(self.seed);
                Match::new(&self.changes.load(rules, console)?, &options)?
            }
            (path, _) => Match::load(path.clone().unwrap_or_default())?,
        };
        let has_new_players = !self.names.is_empty() || !self.against.is_empty();
        let game = if has_new_players || game.participants().is_empty() {
            game.seated(seats)?
        } else {
            game
        };
        let (context, file) = (self.solving.context(console), self.resume.or(self.save));
        Sitting::new(game, (file, self.real_dice), console, context)?.play()
    }

    fn seats(&self) -> Vec<Participant> {
        let against = match (&self.names[..], &self.against[..]) {
            ([], []) => &[Strategy::OfStrength(Strength::Medium)],
            (_, against) => against,
        };
        let names = if self.names.is_empty() { vec!["Player".into()] } else { self.names.clone() };
        let people = names.into_iter().map(|name| Participant { name, strategy: None });
        let computers = against.iter().zip(1..).map(|(strategy, number)| Participant {
            name: if against.len() > 1 { format!("Computer {number}") } else { "Computer".into() },
            strategy: Some(strategy.clone()),
        });
        let mut seats = people.chain(computers).collect_vec();
        seats.rotate_right(if self.computer_first { against.len() } else { 0 });
        seats
    }
}
