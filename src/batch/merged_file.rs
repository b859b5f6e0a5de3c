//! Writes the file that a merger makes, without ever costing a result.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::BatchError;
use super::collate::{Claim, Collator};
use super::file::{Ending, Header, Locked, Packer, Reader, Writer, cannot_write};
use super::keys::Names;

/// Locks the file that `out` would replace, if there is one. It must be empty, an input, or an earlier merger with
/// nothing added; the last comes with its header.
pub(super) fn hold(out: &Path, inputs: &[PathBuf]) -> Result<Option<(Locked, Option<Header>)>, BatchError> {
    let Ok(real) = fs::canonicalize(out) else { return Ok(None) };
    let refusal = |why: &str| BatchError::Input(format!("cannot write {}: {why}", out.display()));
    if !real.is_file() {
        return Err(refusal("it is not a plain file"));
    }
    let file = File::options().read(true).append(true).open(out).map_err(|error| cannot_write(out, &error))?;
    let file = Locked::new(out, file)?;
    if inputs.iter().any(|input| fs::canonicalize(input).is_ok_and(|input| input == real)) {
        return Ok(Some((file, None)));
    }
    let in_the_way = || refusal("it exists, and is not just an earlier merger; remove it, or name it as an input too");
    let (mut reader, mut header) = (Reader::new(out, &file), None);
    while let Some(line) = reader.next_line().map_err(|_| in_the_way())? {
        header = line.run.map(|run| *run).or(header);
        if !header.as_ref().is_some_and(|header| header.merged) {
            return Err(in_the_way());
        }
    }
    Ok(Some((file, header)))
}

/// A file beside its destination, which vanishes unless it is put in place.
pub(super) struct NewFile<'a> {
    path: &'a Path,
    behind_links: PathBuf,
    temporary: NamedTempFile,
}

impl NewFile<'_> {
    pub(super) fn create(path: &Path) -> Result<NewFile<'_>, BatchError> {
        let behind_links = fs::canonicalize(path).unwrap_or_else(|_| Path::new(".").join(path));
        let folder = behind_links.parent().filter(|folder| folder.is_dir());
        let folder = folder
            .ok_or_else(|| BatchError::Input(format!("cannot write {}: its folder does not exist", path.display())))?;
        let temporary = tempfile::Builder::new().prefix(".winnable-").make_in(folder, |at| File::create_new(at));
        Ok(NewFile { path, temporary: temporary.map_err(|error| cannot_write(path, &error))?, behind_links })
    }

    pub(super) fn put_in_place(self) -> Result<(), BatchError> {
        self.temporary.persist(self.behind_links).map(drop).map_err(|error| cannot_write(self.path, &error.error))
    }
}

/// Lines stay lines, and the deals of blocks go into new blocks.
pub(super) struct Copier<'a> {
    writer: Writer<'a>,
    packer: Packer,
}

impl<'a> Copier<'a> {
    pub(super) fn new(new: &'a NewFile<'_>, header: &Header, collator: &Collator<'_>) -> Result<Self, BatchError> {
        let writer = Writer::new(new.path, new.temporary.as_file(), Ending::default(), header, None)?;
        let mut packer = Packer::default();
        // The old blocks' effort cannot be split up again, so the first new block carries all of it.
        packer.effort().absorb(&collator.block_effort);
        Ok(Copier { writer, packer })
    }

    pub(super) fn copy(&mut self, claim: &Claim, names: &Names) -> Result<(), BatchError> {
        if let Some(line) = &claim.line {
            return self.writer.write(serde_json::from_slice(line).expect("the collator wrote this line"));
        }
        self.packer.add(claim.key, claim.class, claim.cost);
        if self.packer.is_full() { self.write_block(names) } else { Ok(()) }
    }

    pub(super) fn finish(mut self, names: &Names) -> Result<(), BatchError> {
        self.write_block(names)?;
        self.writer.finish()
    }

    fn write_block(&mut self, names: &Names) -> Result<(), BatchError> {
        self.packer.take_line(1, names).map_or(Ok(()), |line| self.writer.write(line))
    }
}
