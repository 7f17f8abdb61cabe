//! Tables as people save them, output folders, the cache, resuming and child processes.

#[cfg(feature = "files")]
mod bot;
#[cfg(feature = "files")]
mod cache;
mod categories;
#[cfg(feature = "files")]
mod checks;
#[cfg(feature = "files")]
mod children;
#[cfg(feature = "files")]
mod folder;
mod inventory;
#[cfg(feature = "files")]
mod journal;
#[cfg(feature = "files")]
mod kept;
#[cfg(feature = "files")]
mod ledger;
mod log;
mod number;
#[cfg(feature = "files")]
mod pipes;
#[cfg(feature = "files")]
mod replace;
mod results;
#[cfg(feature = "files")]
mod resume;
#[cfg(feature = "files")]
mod save_options;
#[cfg(feature = "files")]
mod scorer;
#[cfg(feature = "files")]
mod sweep;
mod table;
#[cfg(feature = "files")]
mod users_cache;

#[cfg(feature = "files")]
pub use cache::DiskCache;
#[cfg(feature = "files")]
pub use children::stop_scorers_on_signals;
#[cfg(feature = "files")]
pub use folder::Folder;
pub use inventory::InventoryLayout;
pub use log::LogLayout;
pub use number::DecimalMark;
pub use results::ResultsLayout;
#[cfg(feature = "files")]
pub use save_options::SaveOptions;
#[cfg(feature = "files")]
pub use sweep::{sweep_into, sweep_on_disk};
