//! An output folder: files are replaced whole or not at all, and other people's are left alone.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::error::{Error, Result};

/// Lists the files that hotdice wrote in a folder, and so may replace.
const LEDGER: &str = ".hotdice-files";
/// Without it, Excel reads CSV in the system's legacy encoding.
pub(crate) const BOM: &[u8] = "\u{feff}".as_bytes();
/// How the name of a file that is still being written starts and ends.
const SCRATCH: (&str, &str) = (".hotdice-", ".tmp");

/// A folder in which some files are known to be writable.
pub(crate) struct Folder {
    path: PathBuf,
    force: bool,
    /// How many levels of it were made for this run.
    made: usize,
    /// The name of this run's ledger.
    ledger: String,
    has_bom: bool,
    /// The folder itself, locked for as long as this run may write to it.
    lock: Option<fs::File>,
}

/// How a run treats its folder.
#[derive(Default)]
pub(crate) struct Access {
    /// Replace files that hotdice did not write.
    pub force: bool,
    /// Open each CSV file with a byte order mark.
    pub bom: bool,
    /// The name of a sweep's shard. Shards share a folder with each other, and with nothing else.
    pub shard: Option<String>,
}

impl Folder {
    /// Makes the folder, and fails now if the files `names` could not be written later.
    pub fn prepare(path: &Path, names: &[String], access: Access) -> Result<Self> {
        let unwritable = |cause| Error::io("write to", path, &cause).help("choose another --out");
        let is_missing =
            |folder: &&Path| !folder.as_os_str().is_empty() && folder.symlink_metadata().is_err();
        let made = path.ancestors().take_while(is_missing).count();
        // NFS loses lines when several machines append to one file, so each shard has a ledger.
        let ledger = access.shard.iter().fold(LEDGER.into(), |stem, it| format!("{stem}-{it}"));
        let (force, has_bom) = (access.force, access.bom);
        let mut folder = Self { path: path.into(), force, made, ledger, has_bom, lock: None };
        fs::create_dir_all(path).map_err(unwritable)?;
        folder.lock(access.shard.is_some())?;
        scratch_file(path).map_err(unwritable)?;
        clear_scraps(path);
        names.iter().try_for_each(|name| folder.check_replaceable(name))?;
        Ok(folder)
    }

    /// Where a folder cannot be locked, as on Windows, the run goes ahead.
    fn lock(&mut self, shared: bool) -> Result<()> {
        self.lock = fs::File::open(&self.path).ok();
        let attempt = if shared { fs::File::try_lock_shared } else { fs::File::try_lock };
        if let Some(Err(fs::TryLockError::WouldBlock)) = self.lock.as_ref().map(attempt) {
            // It may still be empty, and is the other run's to remove.
            self.made = 0;
            let error = Error::input(format!("another run is writing to {}", self.path.display()));
            return Err(error.help("wait for it to end, or choose another --out"));
        }
        Ok(())
    }

    /// What a file of this name opens with.
    pub fn opening(&self, name: &str) -> &'static [u8] {
        if self.has_bom && name.ends_with(".csv") { BOM } else { b"" }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Writes one file. If `fill` fails, or the process dies, the old file stands.
    pub fn write(
        &self,
        name: &str,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        self.claim(name)?;
        replace(&self.path.join(name), |out| {
            out.write_all(self.opening(name)).and_then(|()| fill(out))
        })
    }

    /// Enters a name in the ledger, before its file is written.
    pub fn claim(&self, name: &str) -> Result<()> {
        self.check_replaceable(name)?;
        if self.ledger().contains(name) {
            return Ok(());
        }
        let path = self.path.join(&self.ledger);
        let ledger = fs::File::options().append(true).create(true).open(&path);
        let added = ledger.and_then(|mut ledger| ledger.write_all(format!("{name}\n").as_bytes()));
        added.map_err(|cause| Error::io("write", &path, &cause))
    }

    /// Removes a file of an earlier run, which would pass for a result of this one.
    pub fn remove(&self, name: &str) -> Result<()> {
        let path = self.path.join(name);
        match self.ledger().contains(name) && path.exists() {
            true => fs::remove_file(&path).map_err(|cause| Error::io("remove", &path, &cause)),
            false => Ok(()),
        }
    }

    fn ledger(&self) -> BTreeSet<String> {
        let read = |name: &str| fs::read_to_string(self.path.join(name)).unwrap_or_default();
        [LEDGER, &self.ledger]
            .map(read)
            .iter()
            .flat_map(|it| it.lines())
            .map(String::from)
            .collect()
    }

    fn check_replaceable(&self, name: &str) -> Result<()> {
        let path = self.path.join(name);
        let Ok(found) = path.symlink_metadata() else { return Ok(()) };
        if found.is_dir() {
            let message = format!("cannot write {}: a folder has that name", path.display());
            return Err(Error::input(message).help("choose another --out"));
        }
        if self.force || self.ledger().contains(name) {
            return Ok(());
        }
        let message = format!("{} exists, and hotdice did not write it", path.display());
        Err(Error::input(message).help("choose another --out, or replace it with --force"))
    }
}

/// A run that is refused leaves no folder behind. One that holds anything cannot be removed.
impl Drop for Folder {
    fn drop(&mut self) {
        self.path.ancestors().take(self.made).try_for_each(fs::remove_dir).ok();
    }
}

/// Fills a file beside `path`, then renames it into place.
pub(crate) fn replace(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    let write = || -> io::Result<()> {
        let mut out = BufWriter::new(scratch_file(path.parent().unwrap_or(Path::new(".")))?);
        fill(&mut out)?;
        let file = out.into_inner()?;
        file.as_file().sync_data()?;
        file.persist(path)?;
        Ok(())
    };
    write().map_err(|cause| Error::io("write", path, &cause))
}

fn scratch_file(folder: &Path) -> io::Result<NamedTempFile> {
    // Made as any file is, since a plain temporary file would be readable by its owner alone.
    let create = |path: &Path| fs::File::create_new(path).inspect(|file| drop(file.try_lock()));
    tempfile::Builder::new().prefix(SCRATCH.0).suffix(SCRATCH.1).make_in(folder, create)
}

/// Removes what killed runs left half written. A live run holds a lock before its first byte.
fn clear_scraps(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        let is_scrap = name.starts_with(SCRATCH.0)
            && name.ends_with(SCRATCH.1)
            && entry.metadata().is_ok_and(|it| it.is_file() && it.len() > 0)
            && fs::File::open(entry.path()).is_ok_and(|file| file.try_lock().is_ok());
        if is_scrap {
            fs::remove_file(entry.path()).ok();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scraps_are_cleared_unless_still_in_use() {
        let home = tempfile::tempdir().unwrap();
        let dead = home.path().join(".hotdice-dead.tmp");
        fs::write(&dead, "half").unwrap();
        let mut live = scratch_file(home.path()).unwrap();
        live.write_all(b"half").unwrap();
        Folder::prepare(home.path(), &[], Access::default()).unwrap();
        assert!(!dead.exists() && live.path().exists());
    }

    #[cfg(unix)]
    #[test]
    fn only_shards_share_a_folder() {
        let home = tempfile::tempdir().unwrap();
        let open = |shard: Option<&str>| {
            Folder::prepare(
                home.path(),
                &[],
                Access { shard: shard.map(String::from), ..Access::default() },
            )
        };
        let shards = (open(Some("1-of-2")).unwrap(), open(Some("2-of-2")).unwrap());
        assert!(open(None).is_err());
        drop(shards);
        let _whole = open(None).unwrap();
        assert!(open(None).is_err() && open(Some("1-of-2")).is_err());
    }

    #[test]
    fn a_failed_write_leaves_the_old_file_and_no_scrap() {
        let home = tempfile::tempdir().unwrap();
        let folder = Folder::prepare(home.path(), &[], Access::default()).unwrap();
        folder.write("a.csv", |out| out.write_all(b"old")).unwrap();
        let failed = folder.write("a.csv", |out| {
            out.write_all(b"half")?;
            Err(io::Error::other("disk full"))
        });
        assert!(failed.unwrap_err().to_string().ends_with("a.csv: disk full"));
        assert_eq!(fs::read(home.path().join("a.csv")).unwrap(), b"old");
        assert_eq!(fs::read_dir(home.path()).unwrap().count(), 2);
    }
}
