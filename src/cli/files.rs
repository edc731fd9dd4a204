//! Writing a user's files.

use std::io::{self, Write};
use std::path::Path;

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
