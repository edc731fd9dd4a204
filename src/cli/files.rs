//! Reading a user's file whole, and writing one.

use super::inputs::is_stdin;
use crate::command::WrongCall;
use crate::record::decoded;
use std::io::{self, Read, Write};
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
        let bytes = if is_stdin(path) { all(&mut io::stdin())? } else { all(&mut std::fs::File::open(path)?)? };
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
        if self.path.metadata()?.permissions().readonly() {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        if std::fs::read(self.path)? != self.bytes {
            return Err(io::Error::other("someone has changed it meanwhile"));
        }
        replace(self.path, text.as_bytes())
    }
}

/// Writes a file whole or not at all.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A device or a pipe cannot be replaced, only written to.
    if path.exists() && !path.is_file() {
        return std::fs::write(path, bytes);
    }
    let path = path.canonicalize().unwrap_or(path.to_owned());
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Created as any new file would be, so that it can be shared.
    let mut draft =
        tempfile::Builder::new().prefix(".vazhushal").make_in(folder, |draft| std::fs::File::create_new(draft))?;
    if let Ok(existing) = path.metadata() {
        draft.as_file().set_permissions(existing.permissions())?;
    }
    draft.write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(path).map(drop).map_err(|failed| failed.error)
}
