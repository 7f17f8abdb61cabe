//! Tables as people save them, output folders, the cache, resuming and child processes.

mod bot;
mod cache;
mod categories;
mod checks;
mod children;
mod folder;
mod inventory;
mod journal;
mod kept;
mod ledger;
mod log;
mod number;
mod pipes;
mod replace;
mod results;
mod resume;
mod save_options;
mod scorer;
mod sweep;
mod table;
mod users_cache;

pub use cache::DiskCache;
pub use children::stop_scorers_on_signals;
pub use folder::Folder;
pub use inventory::InventoryLayout;
pub use log::LogLayout;
pub use number::DecimalMark;
pub use results::ResultsLayout;
pub use save_options::SaveOptions;
pub use sweep::sweep_on_disk;
