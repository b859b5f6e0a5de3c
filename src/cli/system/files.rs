//! Reads files up to a limit, and writes them whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;

use bytesize::ByteSize;

use crate::cli::exit::Failure;

pub fn is_standard_input(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// What messages call a file that is read.
pub fn name(path: &Path) -> String {
    if is_standard_input(path) { "standard input".to_owned() } else { path.display().to_string() }
}

/// The bytes of a file, or of standard input for `-`. More than `most` of them are refused.
pub fn read(path: &Path, most: u64) -> Result<Vec<u8>, Failure> {
    read_within(path, most, usize::MAX)
}

/// The same, and more than `memory` are refused too.
pub fn read_within(path: &Path, most: u64, memory: usize) -> Result<Vec<u8>, Failure> {
    let (most, remedy) = if (memory as u64) < most { (memory as u64, "; raise --memory") } else { (most, "") };
    let unreadable = |error: io::Error| Failure::input(format!("cannot read {}: {error}", name(path)));
    let too_large = || Failure::input(format!("{} is larger than the limit of {}{remedy}", name(path), ByteSize(most)));
    let mut bytes = Vec::new();
    if is_standard_input(path) {
        io::stdin().lock().take(most + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    } else {
        let file = File::open(path).map_err(unreadable)?;
        let length = file.metadata().map_or(0, |metadata| metadata.len());
        if length > most {
            return Err(too_large());
        }
        bytes.reserve_exact(length as usize);
        file.take(most + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    }
    if bytes.len() as u64 > most { Err(too_large()) } else { Ok(bytes) }
}

/// Writes a new file beside `path` and renames it, so that a failure leaves the old file as it was.
pub fn write_atomically(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Failure> {
    replace(path, write).map_err(|error| Failure::other(format!("cannot write {}: {error}", path.display())))
}

fn replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let fill = |file: &File| {
        let mut out = BufWriter::with_capacity(64 << 10, file);
        write(&mut out).and_then(|()| out.flush())
    };
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // A device or a pipe is written to, not replaced.
        return fill(&File::create(path)?);
    }
    let behind_links = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let new =
        tempfile::Builder::new().prefix(".winnable-").make_in(folder_of(&behind_links), |at| File::create_new(at))?;
    if let Some(old) = old {
        new.as_file().set_permissions(old.permissions())?;
    }
    fill(new.as_file())?;
    new.as_file().sync_all()?;
    new.persist(behind_links)?;
    Ok(())
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("deal.txt");
        write_atomically(&path, |out| out.write_all(b"old")).unwrap();
        let failure = write_atomically(&path, |out| out.write_all(b"new").and(Err(io::ErrorKind::StorageFull.into())));
        assert!(failure.unwrap_err().message().unwrap().contains("deal.txt"));
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
