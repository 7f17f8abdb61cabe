//! Help, colour, completions and the manual page.

use std::process::Command;

use crate::support::{Sandbox, assert_mentions};

pub fn commands(sandbox: &Sandbox) -> Vec<String> {
    let help = sandbox.stdout("-h");
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let names = listed.map_while(|line| line.strip_prefix("  ")?.split(' ').next());
    let names: Vec<_> = names.filter(|it| !["", "help"].contains(it)).map(String::from).collect();
    assert!(names.len() >= 15, "{help}");
    names
}

#[test]
fn every_help_has_examples_and_the_manual_page_has_every_flag() {
    let sandbox = Sandbox::new();
    let manual = sandbox.stdout("man").replace("\\-", "-");
    assert!(manual.contains(".TH hotdice 1"));
    for command in commands(&sandbox) {
        let help = sandbox.stdout(&format!("{command} --help"));
        assert_mentions(&help, &[&format!("Examples:\n  hotdice {command}")]);
        let heading = format!(".SH \"HOTDICE {}\"", command.to_uppercase());
        let section = manual.split(&heading).nth(1).unwrap().split("\n.SH ").next().unwrap();
        let flags =
            help.lines().filter_map(|line| line.strip_prefix("      --")?.split(' ').next());
        for flag in flags.filter(|flag| !["threads", "bom"].contains(flag)) {
            assert_mentions(section, &[&format!("\\fB--{flag}\\fR")]);
        }
    }
}

#[test]
fn every_shell_gets_a_script_with_every_command() {
    let sandbox = Sandbox::new();
    let commands = commands(&sandbox);
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = sandbox.stdout(&format!("completions {shell}"));
        assert!(commands.iter().all(|command| script.contains(command)), "{shell}");
    }
}

#[cfg(unix)]
#[test]
fn bash_completes_commands_flags_presets_rule_files_and_engines() {
    let sandbox = Sandbox::new();
    sandbox.write("script", sandbox.stdout("completions bash"));
    sandbox.write("pig house.toml", "");
    let complete = r#"source "$0"; COMP_WORDS=(hotdice "$@"); COMP_CWORD=$#
        _hotdice hotdice "${COMP_WORDS[$#]}" "${COMP_WORDS[$# - 1]}"; echo "${COMPREPLY[*]}""#;
    for (typed, offered) in [
        ("ana", "analyze"),
        ("sweep greed --va", "--vary"),
        ("turn zi", "zilch"),
        ("turn pi", "pig pickomino pig house.toml"),
        ("compare greed pi", "pig pickomino pig house.toml"),
        ("rules pi", "pig pickomino"),
        ("score greed --engine gr", "greedy greedy-recount"),
    ] {
        let mut bash = Command::new("bash");
        bash.current_dir(sandbox.path(""));
        bash.args(["-c", complete]).arg(sandbox.path("script")).args(typed.split(' '));
        assert_eq!(String::from_utf8(bash.output().unwrap().stdout).unwrap().trim(), offered);
    }
}

#[test]
fn no_color_wins_even_where_colour_is_forced() {
    let sandbox = Sandbox::new();
    for args in [["turn", "no-such-rules"], ["turn", "--no-such-flag"], ["turn", "--help"]] {
        let is_coloured = |variables: &[&str]| {
            let mut command = sandbox.command();
            command.args(args).env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
            let output = command.envs(variables.iter().map(|name| (name, "1"))).output().unwrap();
            [output.stdout, output.stderr].concat().contains(&0x1b)
        };
        let cases: [&[&str]; 3] = [&[], &["CLICOLOR_FORCE"], &["CLICOLOR_FORCE", "NO_COLOR"]];
        assert_eq!(cases.map(is_coloured), [false, true, false], "{args:?}");
    }
}

#[test]
fn a_mistyped_name_gets_the_nearest() {
    let sandbox = Sandbox::new();
    for (line, nearest) in [
        ("analyze farkel", "farkle"),
        ("rules zilsh", "zilch"),
        ("compare greed yatch", "yacht"),
        ("table greed --engine gredy", "greedy"),
        ("turn greed --set straigt=1", "straight"),
        ("game pig --set goal=50", "game.goal"),
        ("sweep greed --vary three_pair=1,2", "three_pairs"),
        ("sweep greed --vary straight=1,2 --target turn_point=1", "turn_points"),
        ("simulate pig --player max_points", "max-points"),
    ] {
        assert_mentions(&sandbox.refusal(line), &[&format!("did you mean `{nearest}`?")]);
    }
}

#[test]
fn a_likely_slip_is_pointed_out() {
    let sandbox = Sandbox::with_rules("");
    for (line, hint) in [
        ("analyze house", "write house.toml"),
        ("check farkle scorer.py", "put -- before a command"),
        ("check farkle -- no-such-scorer --out report", "--out comes after --"),
        ("compare pig --set game.goal=50", "figures that --game adds"),
        ("sweep pig --vary game.goal=50,60", "figures that --game adds"),
    ] {
        assert_mentions(&sandbox.run(line).stderr, &[hint]);
    }
    assert_mentions(&sandbox.stdout("advise farkle 1 2 3"), &["has opened with 500"]);
    assert_mentions(&sandbox.stdout("turn farkle"), &["once you have opened"]);
}
