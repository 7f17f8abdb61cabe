//! Tables as people save them, output folders, the cache, resuming and child processes.

mod cache;
mod categories;
mod checks;
mod folder;
mod inventory;
mod journal;
mod ledger;
mod number;
mod replace;
mod results;
mod resume;
mod save_options;
mod scorer;
mod sweep;
mod table;
mod users_cache;

pub use cache::DiskCache;
pub use folder::Folder;
pub use inventory::InventoryLayout;
pub use number::DecimalMark;
pub use results::ResultsLayout;
pub use save_options::SaveOptions;
pub use scorer::stop_scorers_on_signals;
pub use sweep::sweep_on_disk;
