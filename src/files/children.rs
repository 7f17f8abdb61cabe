//! Child processes that never outlive their use.

use std::io;
use std::process::{Child, Command};
use std::sync::{Mutex, MutexGuard};

use crate::base::lock;

static RUNNING: Mutex<Vec<u32>> = Mutex::new(Vec::new());

fn running() -> MutexGuard<'static, Vec<u32>> {
    lock(&RUNNING)
}

/// The status of a process that was interrupted.
const INTERRUPTED: i32 = 130;

/// Ends this process on Ctrl-C, SIGTERM or a hangup, with status 130, and first kills any scorer
/// or bot that runs.
///
/// One that is a command has a process group of its own, which the terminal's signals do not
/// reach. A program with its own handler should cancel the check instead.
pub fn stop_scorers_on_signals() -> io::Result<()> {
    watch_signals()
}

#[cfg(unix)]
fn watch_signals() -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    // `nohup` has hangups ignored. Children inherit that, and no safe call can ask for it.
    let is_nohup = Command::new("sh")
        .args(["-c", "kill -HUP $$"])
        .status()
        .is_ok_and(|status| status.success());
    let watched = [SIGINT, SIGTERM].into_iter().chain((!is_nohup).then_some(SIGHUP));
    let mut signals = signal_hook::iterator::Signals::new(watched)?;
    let watch = move || {
        signals.forever().next();
        // None starts while the list is held.
        let running = running();
        running.iter().for_each(|leader| kill_group(*leader));
        std::process::exit(INTERRUPTED)
    };
    std::thread::Builder::new().spawn(watch).map(drop)
}

#[cfg(not(unix))]
fn watch_signals() -> io::Result<()> {
    let always = std::sync::Arc::new(true.into());
    signal_hook::flag::register_conditional_shutdown(
        signal_hook::consts::SIGINT,
        INTERRUPTED,
        always,
    )
    .map(drop)
}

/// A child that leads a process group, all of which dies when this is dropped.
pub(super) struct ProcessGroup(pub Child);

impl ProcessGroup {
    pub fn start(command: &mut Command) -> io::Result<Self> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        let mut running = running();
        let child = command.spawn()?;
        running.push(child.id());
        Ok(Self(child))
    }

    pub fn kill(&mut self) {
        // Once only: after the group is gone, its number may go to another.
        let mut running = running();
        running.extract_if(.., |leader| *leader == self.0.id()).for_each(kill_group);
        self.0.kill().ok();
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        self.kill();
        self.0.wait().ok();
    }
}

#[cfg(unix)]
fn kill_group(leader: u32) {
    use rustix::process::{Pid, Signal, kill_process_group};
    if let Some(group) = i32::try_from(leader).ok().and_then(Pid::from_raw) {
        kill_process_group(group, Signal::KILL).ok();
    }
}

/// Elsewhere children share the console, and so get its Ctrl-C themselves.
#[cfg(not(unix))]
fn kill_group(_: u32) {}
