//! Child processes that never outlive their use.

use std::io;
use std::process::{Child, Command};
use std::sync::{Mutex, MutexGuard, PoisonError};

static RUNNING: Mutex<Vec<u32>> = Mutex::new(Vec::new());

fn running() -> MutexGuard<'static, Vec<u32>> {
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Kills every child, for a process that is about to exit. None starts while the result is held.
pub(crate) fn stop_children() -> impl Sized {
    let running = running();
    running.iter().for_each(|leader| kill_group(*leader));
    running
}

/// A child that leads a process group, all of which dies when this is dropped.
pub(super) struct Family(pub Child);

impl Family {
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

impl Drop for Family {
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
