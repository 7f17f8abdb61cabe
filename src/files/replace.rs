//! Files that are written whole or not at all.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use tempfile::NamedTempFile;

use crate::base::{Error, Result};

/// How the name of a file that is still being written starts and ends.
const SCRATCH: (&str, &str) = (".hotdice-", ".tmp");

/// Fills a file beside `path`, then renames it into place.
pub(super) fn replace(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    let file = write_beside(path, fill)?;
    file.persist(path).map(drop).map_err(|cause| Error::io("write", path, cause.error))
}

/// A whole file that is meant for `path`.
pub(super) fn write_beside(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<NamedTempFile> {
    let write = || -> io::Result<_> {
        let mut out = BufWriter::new(scratch_file(path.parent().unwrap_or(Path::new(".")))?);
        fill(&mut out)?;
        let file = out.into_inner()?;
        file.as_file().sync_data().map(|()| file)
    };
    write().map_err(|cause| Error::io("write", path, cause))
}

pub(super) fn scratch_file(folder: &Path) -> io::Result<NamedTempFile> {
    // Made as any file is, since a plain temporary file would be readable by its owner alone.
    let create = |path: &Path| fs::File::create_new(path).inspect(|file| drop(file.try_lock()));
    tempfile::Builder::new().prefix(SCRATCH.0).suffix(SCRATCH.1).make_in(folder, create)
}

/// Removes what killed runs left half written. A live run holds a lock before its first byte.
pub(super) fn clear_scraps(folder: &Path) {
    let is_old = |file: &fs::Metadata| {
        file.modified().is_ok_and(|modified| modified.elapsed().is_ok_and(|age| age.as_secs() > 60))
    };
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        let is_scrap = name.starts_with(SCRATCH.0)
            && name.ends_with(SCRATCH.1)
            && entry.metadata().is_ok_and(|metadata| {
                metadata.is_file() && (metadata.len() > 0 || is_old(&metadata))
            })
            && fs::File::open(entry.path()).is_ok_and(|file| file.try_lock().is_ok());
        if is_scrap {
            fs::remove_file(entry.path()).ok();
        }
    }
}
