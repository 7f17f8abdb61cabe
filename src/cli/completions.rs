//! `hotdice completions`

use clap::builder::PossibleValuesParser;
use clap::{Arg, Command, CommandFactory, ValueHint};
use clap_complete::Shell;
use hotdice::{Engine, Rules, Strategy};
use itertools::Itertools;

use super::{Cli, Console, Result};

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
        let mut command = Cli::command().mut_subcommands(|command| {
            let takes_a_preset = command.get_name() == "rules";
            command.mut_args(|arg| with_choices(arg, takes_a_preset))
        });
        // Into memory first, as the generator panics if it cannot write.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut command, "hotdice", &mut script);
        let script = String::from_utf8_lossy(&script);
        let presets = Rules::presets().join(" ");
        let script = match self.shell {
            Shell::Bash => bash_with_rule_files(&script, &presets),
            // Files as well, which fish offers unasked.
            Shell::Zsh => {
                script.replace(&format!("({presets})"), &format!("{{compadd {presets}; _files}}"))
            }
            Shell::Fish => {
                script.into_owned() + &command.get_subcommands().map(fish_positionals).join("")
            }
            _ => script.into_owned(),
        };
        console.print(|out| out.write_all(script.as_bytes()))
    }
}

/// These are no fixed choices when parsing, where a mistake gets a message of our own.
fn with_choices(arg: Arg, takes_a_preset: bool) -> Arg {
    let presets = PossibleValuesParser::new(Rules::presets());
    match arg.get_id().as_str() {
        "engine" => arg.value_parser(PossibleValuesParser::new(
            Engine::ALL.iter().map(|engine| engine.name()),
        )),
        "player" => arg.value_parser(PossibleValuesParser::new(Strategy::EXAMPLES)),
        "rules" => arg.value_parser(presets),
        "name" if takes_a_preset => arg.value_parser(presets),
        // Or the shell would offer files.
        _ if arg.get_action().takes_values()
            && arg.get_value_hint() == ValueHint::Unknown
            && !arg.is_last_set() =>
        {
            arg.value_hint(ValueHint::Other)
        }
        _ => arg,
    }
}

/// The generator leaves these out.
fn fish_positionals(command: &Command) -> String {
    let values = command.get_positionals().flat_map(Arg::get_possible_values);
    let (name, values) =
        (command.get_name(), values.map(|possible| possible.get_name().to_string()).join(" "));
    format!("complete -c hotdice -n '__fish_seen_subcommand_from {name}' -a '{values}'\n")
}

/// Bash offers files unasked only when no word fits, so a preset would hide `farkle-house.toml`.
fn bash_with_rule_files(script: &str, presets: &str) -> String {
    const OFFER_WORDS: &str = r#"COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )"#;
    let offer_files = format!(
        r#"_hotdice_rule_files() {{
    if [[ ${{opts}} == *"{presets}"* && ${{cmd}} != *rules && ${{cur}} != -* ]]; then
        compopt -o filenames 2>/dev/null
        local file
        while IFS= read -r file; do
            COMPREPLY+=("${{file}}")
        done < <(compgen -o plusdirs -f -X '!*.toml' -- "${{cur}}")
    fi
}}
"#
    );
    offer_files + &script.replace(OFFER_WORDS, &format!("{OFFER_WORDS}; _hotdice_rule_files"))
}
