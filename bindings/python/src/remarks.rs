//! What the library says as it works: its progress, and remarks for Python to warn of afterwards.

use std::sync::{Mutex, MutexGuard, PoisonError};

use hotdice::{Progress, ProgressLine};

#[derive(Default)]
pub struct Remarks {
    pub line: ProgressLine,
    said: Mutex<Said>,
}

#[derive(Default)]
pub struct Said {
    pub notes: Vec<String>,
    pub warnings: Vec<String>,
    pub saved: Vec<String>,
}

impl Remarks {
    pub fn take(&self) -> Said {
        std::mem::take(&mut self.said())
    }

    fn said(&self) -> MutexGuard<'_, Said> {
        self.said.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Progress for Remarks {
    fn begin(&self, task: &str, steps: u64) {
        self.line.begin(task, steps);
    }

    fn advance(&self, steps: u64) {
        self.line.advance(steps);
    }

    fn note(&self, message: &str) {
        self.said().notes.push(message.into());
    }

    fn warn(&self, message: &str) {
        self.said().warnings.push(message.into());
    }

    fn saved(&self, message: &str) {
        self.said().saved.push(message.into());
    }
}
