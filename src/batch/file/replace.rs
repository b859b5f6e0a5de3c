//! Opens and replaces result files without ever costing a result.

use std::fs::{self, File, TryLockError};
use std::io::{BufRead, BufReader, ErrorKind};
use std::ops::Deref;
use std::path::{Path, PathBuf};

use serde_json::{Map, Value};
use tempfile::NamedTempFile;

use super::{Header, ResultReader};
use crate::batch::{BatchError, Obstacle};

/// Keeps other writers out until it is dropped. The system lets go when the process dies.
///
/// On Windows the lock keeps out every other handle, so whoever holds it must read through it too.
pub(in crate::batch) struct Locked(File);

impl Locked {
    /// Opens or makes a result file, changing nothing in it. A device, such as `/dev/null`, is left open to all.
    pub(in crate::batch) fn to_append(path: &Path) -> Result<Locked, BatchError> {
        let is_device = path.exists() && !path.is_file();
        // Windows cannot cut a torn line off a file that was opened to append.
        let opened = File::options().read(!is_device).write(true).append(!cfg!(windows)).create(true).open(path);
        let file = opened.map_err(|error| match error.kind() {
            ErrorKind::NotFound => Obstacle::NoFolder.at(path),
            ErrorKind::IsADirectory => Obstacle::NotAFile.at(path),
            _ => BatchError::unwritable(path, error),
        })?;
        // Some cluster file systems have no locks. Two writers there repeat work, and a deal still counts once.
        if !is_device && matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
            return Err(Obstacle::Busy.at(path));
        }
        Ok(Locked(file))
    }

    /// Locks the file that a merger would replace, if there is one. It must be empty, an input, or an earlier merger
    /// with nothing added, which comes with its header; and it must hold nothing that a merger would drop.
    pub(in crate::batch) fn to_replace(
        out: &Path,
        is_input: bool,
    ) -> Result<Option<(Locked, Option<Header>)>, BatchError> {
        if !out.is_file() {
            return if out.exists() { Err(Obstacle::NotAFile.at(out)) } else { Ok(None) };
        }
        let file = Locked::to_append(out)?;
        let in_the_way = || Obstacle::NotAMerger.at(out);
        let (mut reader, mut header) = (ResultReader::new(out, &file), None);
        while let Some(line) = reader.next_line().map_err(|error| if is_input { error } else { in_the_way() })? {
            if let Some(name) = reader.foreign_field(&line) {
                return Err(Obstacle::ForeignField(name).at(out));
            }
            header = line.run.map(|run| *run).or(header);
            if !is_input && !header.as_ref().is_some_and(|header| header.merged) {
                return Err(in_the_way());
            }
        }
        Ok(Some((file, header)))
    }
}

impl Deref for Locked {
    type Target = File;

    fn deref(&self) -> &File {
        &self.0
    }
}

impl Drop for Locked {
    /// Closing is not enough: a process that another thread is starting holds a copy of each open file for a moment.
    fn drop(&mut self) {
        let _ = self.0.unlock();
    }
}

/// Whether a file is an earlier output, which begins with one of the `openings`, in CSV or JSON Lines. It is an error if
/// someone has added a field to it that is not among the `titles`.
pub(in crate::batch) fn check_own_fields(
    path: &Path,
    openings: &[&str],
    titles: &[impl AsRef<str>],
) -> Result<bool, BatchError> {
    let Some(Ok(mut file)) = path.is_file().then(|| File::open(path).map(BufReader::new)) else { return Ok(false) };
    if !file.fill_buf().is_ok_and(|start| openings.iter().any(|opening| start.starts_with(opening.as_bytes()))) {
        return Ok(false);
    }
    for (number, line) in (1..).zip(file.lines()) {
        let line = line.map_err(|cause| BatchError::unreadable(path, cause))?;
        let is_csv = number == 1 && !line.starts_with('{');
        let fields: Vec<String> = match serde_json::from_str::<Map<String, Value>>(&line) {
            _ if is_csv => line.split(',').map(str::to_owned).collect(),
            Ok(object) => object.into_iter().map(|(name, _)| name).collect(),
            Err(_) if line.trim().is_empty() => continue,
            Err(cause) => {
                return Err(BatchError::BadLine { path: path.to_owned(), line: number, cause: cause.to_string() });
            }
        };
        match fields.into_iter().find(|field| titles.iter().all(|title| title.as_ref() != field)) {
            Some(field) => return Err(Obstacle::ForeignField(field).at(path)),
            None if is_csv => break,
            None => {}
        }
    }
    Ok(true)
}

/// A file beside its destination, which vanishes unless it is put in place.
pub(in crate::batch) struct NewFile<'a> {
    pub(in crate::batch) path: &'a Path,
    behind_links: PathBuf,
    pub(in crate::batch) temporary: NamedTempFile,
}

impl NewFile<'_> {
    pub(in crate::batch) fn create(path: &Path) -> Result<NewFile<'_>, BatchError> {
        let old = fs::metadata(path).ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return Err(Obstacle::NotAFile.at(path));
        }
        let behind_links = fs::canonicalize(path).unwrap_or_else(|_| Path::new(".").join(path));
        let folder = behind_links.parent().filter(|folder| folder.is_dir());
        let folder = folder.ok_or_else(|| Obstacle::NoFolder.at(path))?;
        let temporary = tempfile::Builder::new().prefix(".winnable-").make_in(folder, |at| File::create_new(at));
        let temporary = temporary.map_err(|error| BatchError::unwritable(path, error))?;
        let permitted = old.map_or(Ok(()), |old| temporary.as_file().set_permissions(old.permissions()));
        permitted.map_err(|error| BatchError::unwritable(path, error))?;
        Ok(NewFile { path, temporary, behind_links })
    }

    /// The old file stays locked to the end, except on Windows, which replaces no file that is open.
    pub(in crate::batch) fn put_in_place(self, old: Option<Locked>) -> Result<(), BatchError> {
        let _held = old.filter(|_| !cfg!(windows));
        self.temporary
            .persist(self.behind_links)
            .map(drop)
            .map_err(|error| BatchError::unwritable(self.path, error.error))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_copy_of_the_file_does_not_prolong_the_lock() {
        let named = NamedTempFile::new().unwrap();
        let first = Locked::to_append(named.path()).unwrap();
        let _copy = first.try_clone().unwrap();
        assert!(Locked::to_append(named.path()).is_err());
        drop(first);
        assert!(Locked::to_append(named.path()).is_ok());
    }
}
