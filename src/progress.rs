//! The hook through which long work tells of its progress.

/// Hears how far long work has come. Calls may come from any thread.
pub(crate) trait Progress: Sync {
    /// A task of `steps` steps begins, and the one before it is over.
    fn begin(&self, task: &str, steps: u64);
    /// So many more steps are done.
    fn advance(&self, steps: u64);
}

/// Listens to nothing.
pub(crate) struct Silent;

impl Progress for Silent {
    fn begin(&self, _: &str, _: u64) {}
    fn advance(&self, _: u64) {}
}
