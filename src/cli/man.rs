//! `hotdice man`

use std::io::{self, Write};

use clap::{Command, CommandFactory};
use clap_mangen::Man;
use clap_mangen::roff::{Roff, bold, roman};

use super::{Cli, Console, Result};

const ENVIRONMENT: [(&str, &str); 3] = [
    ("HOTDICE_CACHE", "The folder for solved games, in place of hotdice in the user's cache."),
    ("HOTDICE_PORTABLE", "If set, only the vector instructions of every processor are used."),
    ("NO_COLOR", "If set and not empty, help and messages have no colour."),
];

/// Print the manual page
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  hotdice man | man -l -
  hotdice man > ~/.local/share/man/man1/hotdice.1")]
pub(super) struct Args {}

impl Args {
    pub fn run(self, console: &Console) -> Result<()> {
        console.print(write_page)
    }
}

/// One page for all commands, so that there is one file to install and to search.
fn write_page(out: &mut dyn Write) -> io::Result<()> {
    let mut hotdice = Cli::command().disable_help_subcommand(true);
    hotdice.build();
    let man = Man::new(hotdice.clone());
    man.render_title(out)?;
    man.render_name_section(out)?;
    man.render_synopsis_section(out)?;
    man.render_description_section(out)?;
    verbatim(&after_help(&hotdice), out)?;
    man.render_options_section(out)?;
    for command in hotdice.get_subcommands() {
        write_command(command, out)?;
    }
    let mut roff = Roff::new();
    roff.control("SH", ["ENVIRONMENT"]);
    for (name, meaning) in ENVIRONMENT {
        roff.control("TP", []).text([bold(name)]).text([roman(meaning)]);
    }
    roff.to_writer(out)
}

fn write_command(command: &Command, out: &mut dyn Write) -> io::Result<()> {
    let about = command.get_about().map(ToString::to_string).unwrap_or_default();
    let title = format!("HOTDICE {}", command.get_name().to_uppercase());
    Roff::new().control("SH", [title.as_str()]).text([roman(about + ".")]).to_writer(out)?;
    verbatim(&command.clone().render_usage().to_string(), out)?;
    let own = command.clone().mut_args(|arg| {
        let is_shared = arg.is_global_set() || arg.get_id() == "help";
        arg.hide(is_shared)
    });
    let mut options = Vec::new();
    Man::new(own).render_options_section(&mut options)?;
    // Here they are headings within a command, and not sections of the page.
    out.write_all(String::from_utf8_lossy(&options).replace("\n.SH ", "\n.SS ").as_bytes())?;
    verbatim(&after_help(command), out)
}

fn after_help(command: &Command) -> String {
    command.get_after_help().map(ToString::to_string).unwrap_or_default()
}

fn verbatim(text: &str, out: &mut dyn Write) -> io::Result<()> {
    Roff::new()
        .control("PP", [])
        .control("nf", [])
        .text([roman(text)])
        .control("fi", [])
        .to_writer(out)
}
