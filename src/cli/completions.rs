//! `hotdice completions`

use clap::builder::PossibleValuesParser;
use clap::{Arg, CommandFactory};
use clap_complete::Shell;

use super::{Cli, Console};
use crate::error::Result;
use crate::rules::{Engine, Rules};

/// Print the script that completes commands and options in a shell
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  hotdice completions bash > ~/.local/share/bash-completion/completions/hotdice
  hotdice completions zsh > ~/.zfunc/_hotdice
  hotdice completions fish > ~/.config/fish/completions/hotdice.fish")]
pub(super) struct Args {
    /// The shell
    shell: Shell,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<()> {
        // These are no fixed choices when parsing, where a mistake gets a message of our own.
        let with_choices = |command: &str, arg: Arg| match (command, arg.get_id().as_str()) {
            (_, "engine") => arg.value_parser(Engine::ALL.map(Engine::name)),
            ("rules", "name") => arg.value_parser(PossibleValuesParser::new(Rules::presets())),
            // Only bash goes on to offer files where no choice matches.
            (_, "rules") if self.shell == Shell::Bash => {
                arg.value_parser(PossibleValuesParser::new(Rules::presets()))
            }
            _ => arg,
        };
        let mut command = Cli::command().mut_subcommands(|command| {
            let name = command.get_name().to_string();
            command.mut_args(|arg| with_choices(&name, arg))
        });
        // Into memory first, as the generator panics if it cannot write.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut command, "hotdice", &mut script);
        console.print(|out| out.write_all(&script))
    }
}
