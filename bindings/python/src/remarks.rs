//! What the library says as it works, kept for Python to warn of afterwards.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use hotdice::Progress;

pub struct Remarks(Mutex<Said>);

#[derive(Default)]
pub struct Said {
    pub notes: Vec<String>,
    pub warnings: Vec<String>,
    pub saved: Vec<String>,
}

impl Remarks {
    pub fn new() -> Arc<Self> {
        Arc::new(Self(Mutex::default()))
    }

    pub fn take(&self) -> Said {
        std::mem::take(&mut self.said())
    }

    fn said(&self) -> MutexGuard<'_, Said> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Progress for Remarks {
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
