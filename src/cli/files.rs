//! Reading a user's file whole, and writing one.

use super::inputs::is_stdin;
use crate::command::WrongCall;
use crate::record::decoded;
use atomic_write_file::AtomicWriteFile;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

/// A file that is held in memory, to be saved changed.
pub struct Whole<'p> {
    path: &'p Path,
    bytes: Vec<u8>,
    pub text: String,
}

impl<'p> Whole<'p> {
    const MOST_BYTES: u64 = 256 << 20;

    pub fn read(path: &'p Path) -> io::Result<Whole<'p>> {
        let all = |input: &mut dyn Read| {
            let mut bytes = Vec::new();
            match input.take(Whole::MOST_BYTES).read_to_end(&mut bytes)? as u64 {
                Whole::MOST_BYTES => Err(io::Error::other("it is too large to be changed as a whole")),
                _ => Ok(bytes),
            }
        };
        let bytes = if is_stdin(path) { all(&mut io::stdin())? } else { all(&mut File::open(path)?)? };
        let text =
            String::from_utf8(all(&mut decoded(&bytes[..])?)?).map_err(|_| io::Error::other("it is not UTF-8"))?;
        Ok(Whole { path, bytes, text })
    }

    /// For the one file that a command was given.
    pub fn named(path: &'p Path) -> Result<Whole<'p>, WrongCall> {
        Whole::read(path).map_err(|error| WrongCall(format!("cannot read {}: {error}", path.display())))
    }

    /// Whether it is neither compressed nor UTF-16.
    pub fn is_plain(&self) -> bool {
        self.bytes == self.text.as_bytes()
    }

    pub fn save(&self, text: &str) -> io::Result<()> {
        if std::fs::read(self.path)? != self.bytes {
            return Err(io::Error::other("someone has changed it meanwhile"));
        }
        replace(self.path, text.as_bytes())
    }
}

/// Writes a file whole or not at all, and keeps its owner, its group and its permissions.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if !path.exists() {
        if path.is_symlink() {
            return Err(io::Error::other("it is a link to a file that does not exist"));
        }
        return commit(AtomicWriteFile::open(path)?, bytes);
    } else if !path.is_file() {
        // A device or a pipe cannot be replaced, only written to.
        return std::fs::write(path, bytes);
    }
    // A rename succeeds even if the file is read-only, so check first.
    let (path, old) = (path.canonicalize()?, File::options().write(true).open(path)?);
    if old.metadata()?.permissions().readonly() {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    match AtomicWriteFile::open(path) {
        Ok(new) if can_stand_in(&new, &old)? => {
            // Windows does not replace a file that is open.
            drop(old);
            commit(new, bytes)
        }
        _ => overwrite(old, bytes),
    }
}

fn commit(mut new: AtomicWriteFile, bytes: &[u8]) -> io::Result<()> {
    new.write_all(bytes)?;
    new.commit()
}

/// Whether a rename is safe: the new file has the same owner, group and attributes, and the old one has no other hard links.
#[cfg(unix)]
fn can_stand_in(new: &File, old: &File) -> io::Result<bool> {
    use std::os::unix::fs::MetadataExt;
    use xattr::FileExt;
    // Access control lists are among these. Some file systems have none.
    let attributes = |file: &File| -> std::collections::BTreeMap<_, _> {
        file.list_xattr().into_iter().flatten().map(|name| (name.clone(), file.get_xattr(name).ok())).collect()
    };
    let (about_new, about_old) = (new.metadata()?, old.metadata()?);
    Ok((about_new.uid(), about_new.gid(), 1) == (about_old.uid(), about_old.gid(), about_old.nlink())
        && attributes(new) == attributes(old))
}

#[cfg(not(unix))]
fn can_stand_in(_: &File, _: &File) -> io::Result<bool> {
    Ok(true)
}

/// Writes in place, when a rename will not do. The file is extended first, so that a full disk leaves it as it was.
fn overwrite(mut file: File, bytes: &[u8]) -> io::Result<()> {
    let old_length = file.seek(SeekFrom::End(0))?;
    let (start, growth) = bytes.split_at(bytes.len().min(old_length as usize));
    if let Err(error) = file.write_all(growth).and_then(|()| file.sync_data()) {
        return file.set_len(old_length).and(Err(error));
    }
    file.rewind()?;
    file.write_all(start)?;
    file.set_len(bytes.len() as u64)?;
    file.sync_all()
}
