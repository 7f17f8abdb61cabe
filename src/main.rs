//! The `hotdice` command.

fn main() -> std::process::ExitCode {
    hotdice::run_command()
}
