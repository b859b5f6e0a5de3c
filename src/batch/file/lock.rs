//! Keeps a result file to one writer.

use std::fs::{File, TryLockError};
use std::ops::Deref;
use std::path::Path;

use crate::batch::BatchError;

/// Keeps other writers out until it is dropped. The system lets go when the process dies.
pub(in crate::batch) struct Locked(File);

impl Locked {
    /// A device, such as `/dev/null`, is left open to all.
    pub(in crate::batch) fn new(path: &Path, file: File) -> Result<Locked, BatchError> {
        // Some cluster file systems have no locks. Two writers there repeat work, and a deal still counts once.
        if path.is_file() && matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
            return Err(BatchError::Input(format!(
                "another run is writing {}; wait for it, or give this one its own --out and merge the two",
                path.display()
            )));
        }
        Ok(Locked(file))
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_copy_of_the_file_does_not_prolong_the_lock() {
        let named = tempfile::NamedTempFile::new().unwrap();
        let lock = || Locked::new(named.path(), named.reopen().unwrap());
        let first = lock().unwrap();
        let _copy = first.try_clone().unwrap();
        assert!(lock().is_err());
        drop(first);
        assert!(lock().is_ok());
    }
}
