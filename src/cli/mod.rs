//! The `hotdice` command: a file a subcommand, which parses, calls the library and reports.
//!
//! It uses public items only. A test compiles it outside the library to hold it to that.

mod advise;
mod analyze;
mod balance;
mod check;
mod compare;
mod completions;
mod console;
mod export;
mod failure;
mod game;
mod grade;
mod hand;
mod loadout;
mod man;
mod options;
mod play;
mod program;
mod progress;
mod review;
mod rules;
mod saving;
mod score;
mod simulate;
mod solving;
mod sweep;
mod table;
mod turn;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::parser::ValueSource;
use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};

use console::Console;
use failure::{Failure, Parsed, Result};
pub use progress::ProgressLine;

/// Exact odds, best scores and optimal play for dice-scoring games
///
/// A game is a rule file in TOML, or one of the presets that `hotdice rules` lists. hotdice scores
/// every roll of it, checks other scorers against that, and solves its turns and whole games.
#[derive(Parser)]
#[command(
    name = "hotdice",
    version,
    max_term_width = 100,
    after_help = "\
Examples:
  hotdice review pig                  How long, fair and skilful a game is
  hotdice analyze                     Tables, charts and findings for Greed
  hotdice score farkle 1 1 1 2 2 2    The best partition of one roll
  hotdice rules farkle > house.toml   A rule file to edit
  hotdice check farkle -- ./scorer    Is this scorer right on every roll?
  hotdice turn zilch                  When to bank, and what a turn scores
  hotdice play farkle                 Play against the computer
  hotdice grade farkle -- ./bot       What do this bot's mistakes cost?

Exit status: 0 done, 1 `check` or `grade` found fault, 2 refused or failed."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,

    /// Work on this many threads [default: one for each core]
    #[arg(long, global = true, value_name = "N", display_order = 100)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,

    /// Open CSV with a byte order mark, so that Excel reads accented names rightly
    #[arg(long, global = true, display_order = 100)]
    bom: bool,
}

#[derive(Subcommand)]
enum Command {
    Review(review::Args),
    Analyze(analyze::Args),
    Table(table::Args),
    Score(score::Args),
    Rules(rules::Args),
    Check(check::Args),
    Turn(turn::Args),
    Game(game::Args),
    Advise(advise::Args),
    Simulate(simulate::Args),
    Play(play::Args),
    Grade(grade::Args),
    Export(export::Args),
    Balance(balance::Args),
    Compare(compare::Args),
    Sweep(sweep::Args),
    Loadout(loadout::Args),
    Completions(completions::Args),
    Man(man::Args),
}

/// The subcommands and their flags, from which the other front ends' keywords are generated.
pub fn command() -> clap::Command {
    Cli::command()
}

/// Runs the command with the arguments of this process.
pub fn main() -> ExitCode {
    run(std::env::args_os().collect()).into()
}

/// Runs the command, and gives its exit status. The first argument is the name of the program.
pub fn run(arguments: Vec<OsString>) -> u8 {
    let matches = command().get_matches_from(with_rolls_guarded(arguments));
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let console = Console::new(cli.bom, typed(&matches), cli.command.to_shrink());
    cli.run(&console).unwrap_or_else(|failure| {
        console.fail(&failure);
        2
    })
}

/// Each value that was typed for the command, after the name of its argument. One that is
/// the default does not count.
fn typed(matches: &ArgMatches) -> Vec<(String, String)> {
    let (mut typed, all) = (Vec::new(), command());
    let Some((name, matches)) = matches.subcommand() else { return typed };
    let arguments =
        all.find_subcommand(name).into_iter().flat_map(|subcommand| subcommand.get_arguments());
    for argument in arguments {
        let (name, defaults) = (argument.get_id().as_str(), argument.get_default_values());
        let is_typed = matches.value_source(name) == Some(ValueSource::CommandLine);
        let values = matches.get_raw(name).into_iter().flatten();
        let values =
            values.filter(|value| is_typed && defaults.iter().all(|default| *default != *value));
        typed.extend(values.map(|value| (name.into(), value.to_string_lossy().into())));
    }
    typed
}

/// A roll that starts with a negative face would pass for a flag, so it gets a space in front.
fn with_rolls_guarded(mut arguments: Vec<OsString>) -> Vec<OsString> {
    let is_a_roll = |word: &&str| {
        let rest = word
            .strip_prefix('-')
            .map(|rest| rest.trim_start_matches(|c: char| c.is_ascii_digit()));
        rest.is_some_and(|rest| rest.len() + 1 < word.len() && rest.starts_with([' ', ',']))
    };
    for argument in arguments.iter_mut().take_while(|word| *word != "--") {
        if let Some(roll) = argument.to_str().filter(is_a_roll) {
            *argument = format!(" {roll}").into();
        }
    }
    arguments
}

impl Command {
    /// What shrinks a job that turns out to be long. A solve knows that itself, before it starts.
    fn to_shrink(&self) -> Option<&'static str> {
        Some(match self {
            Self::Analyze(_) | Self::Table(_) | Self::Turn(_) | Self::Balance(_) => {
                "fewer --dice would shrink it"
            }
            Self::Check(_) => "fewer --dice would shrink it, as would a scorer that answers faster",
            Self::Simulate(_) => "fewer --games or a lower game.goal would shrink it",
            Self::Grade(_) => "fewer --games would shrink it, as would a bot that answers faster",
            Self::Review(_) => "fewer --games or a lower game.goal would shrink it",
            Self::Compare(_) => "fewer rule sets, dice or games would shrink it",
            Self::Sweep(_) => "longer steps would shrink it, and --shard splits it",
            Self::Loadout(_) => "--shortlist or a lower --top would shrink it, as would --by throw",
            _ => return None,
        })
    }
}

impl Cli {
    fn run(self, console: &Console) -> Result<u8> {
        // This thread joins the pool, or each parallel step would wait for it to wake. 0 is "all".
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.unwrap_or(0).into());
        let started = pool.use_current_thread().build_global();
        started.map_err(|cause| Failure::of("start threads", cause))?;
        match self.command {
            Command::Review(args) => args.run(console)?,
            Command::Analyze(args) => args.run(console)?,
            Command::Table(args) => args.run(console)?,
            Command::Score(args) => args.run(console)?,
            Command::Rules(args) => args.run(console)?,
            Command::Turn(args) => args.run(console)?,
            Command::Game(args) => args.run(console)?,
            Command::Advise(args) => args.run(console)?,
            Command::Simulate(args) => args.run(console)?,
            Command::Play(args) => args.run(console)?,
            Command::Export(args) => args.run(console)?,
            Command::Balance(args) => args.run(console)?,
            Command::Compare(args) => args.run(console)?,
            Command::Sweep(args) => args.run(console)?,
            Command::Loadout(args) => args.run(console)?,
            Command::Completions(args) => args.run(console)?,
            Command::Man(args) => args.run(console)?,
            Command::Grade(args) => return args.run(console),
            Command::Check(args) => return args.run(console),
        }
        Ok(0)
    }
}
