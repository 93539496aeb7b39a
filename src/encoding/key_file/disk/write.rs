//! Creating and replacing a key file. After a failure, an old file is unchanged.

use std::fs::{self, File, Metadata, OpenOptions};
use std::io::{self, ErrorKind, Write};
use std::path::{self, Path, PathBuf};

use super::super::content::contains_secret_key;
use super::read::read_file;
use super::staging::StagedFile;
#[cfg(unix)]
use super::unix;
use crate::error::Error;

/// Linux's limit on the symbolic links in one path.
const MAX_LINKS: usize = 40;

/// Which half of a key pair a file holds.
#[derive(Clone, Copy, PartialEq)]
pub enum KeyKind {
    /// Only its owner may read it.
    Secret,
    /// Whoever could read the old file may read it, or else whoever the umask allows.
    Public,
}

/// What a path leads to.
enum Destination {
    /// A pipe, a device, or a descriptor that the process already has.
    Stream(File),
    /// A regular file, if there is one.
    File { path: PathBuf, old: Option<Metadata> },
}

/// Writes `bytes` to a new file. If anything has the name `path`, even a link, that is an error.
pub fn create_file(path: &Path, bytes: &[u8], kind: KeyKind) -> Result<(), Error> {
    let create = || {
        let path = path::absolute(path)?;
        if fs::symlink_metadata(&path).is_ok() {
            return Err(ErrorKind::AlreadyExists.into());
        }
        stage_file(&path, bytes, kind, None)?.commit_new(&path)
    };
    create().map_err(Error::from_io)
}

/// Makes `bytes` the content of the file that `path` leads to, or appends them to a stream.
pub fn replace_file(path: &Path, bytes: &[u8], kind: KeyKind) -> Result<(), Error> {
    let written = match resolve_destination(path, kind).map_err(Error::from_io)? {
        Destination::Stream(mut stream) => stream.write_all(bytes),
        Destination::File { path, old: Some(_) }
            if kind == KeyKind::Public && contains_secret_key(&read_file(&path)?) =>
        {
            return Err(Error::WouldReplaceSecretKey);
        }
        // A new file would take its directory's ACL, which may admit more readers.
        Destination::File { path, old: Some(_) } if cfg!(windows) && kind == KeyKind::Secret => {
            overwrite_in_place(&path, bytes, &read_file(&path)?)
        }
        Destination::File { path, old } => {
            stage_file(&path, bytes, kind, old.as_ref()).and_then(|file| file.commit_over(&path))
        }
    };
    written.map_err(Error::from_io)
}

/// Follows symbolic links one at a time, because each needs checks and the last may dangle.
#[cfg_attr(not(unix), allow(unused_variables, reason = "only Unix has shared directories"))]
fn resolve_destination(path: &Path, kind: KeyKind) -> io::Result<Destination> {
    let mut path = path::absolute(path)?;
    for _ in 0..MAX_LINKS {
        let directory = get_directory(&path)?;
        #[cfg(unix)]
        if let Some(file) = unix::open_descriptor(&path, directory)? {
            return Ok(Destination::Stream(file));
        }
        let check_owner = |entry: Metadata| -> io::Result<Metadata> {
            #[cfg(unix)]
            if kind == KeyKind::Secret {
                unix::check_owner(&entry, directory)?;
            }
            Ok(entry)
        };
        if let Ok(entry) = fs::symlink_metadata(&path)
            && check_owner(entry)?.is_symlink()
        {
            path = directory.join(fs::read_link(&path)?);
            continue;
        }

        // Opening the old file honours its write protection, which renaming over it would not.
        let mut options = OpenOptions::new();
        #[cfg(unix)]
        unix::forbid_link(&mut options);
        return match options.write(true).open(&path) {
            Ok(file) => check_owner(file.metadata()?).map(|entry| match entry.is_file() {
                true => Destination::File { path: path.clone(), old: Some(entry) },
                false => Destination::Stream(file),
            }),
            Err(error) if error.kind() == ErrorKind::NotFound => {
                Ok(Destination::File { path, old: None })
            }
            Err(error) => Err(error),
        };
    }
    // The system's own error names the loop.
    Err(fs::metadata(path).err().unwrap_or(ErrorKind::InvalidInput.into()))
}

/// A complete file beside `path`, with the access that it will have there.
#[cfg_attr(not(unix), allow(unused_variables, reason = "only Unix has modes"))]
fn stage_file<'a>(
    path: &'a Path,
    bytes: &[u8],
    kind: KeyKind,
    old: Option<&Metadata>,
) -> io::Result<StagedFile<'a>> {
    let directory = get_directory(path)?;
    let mode = if kind == KeyKind::Secret { 0o600 } else { 0o666 };
    let mut staged = StagedFile::open(directory, mode)?;
    #[cfg(unix)]
    {
        if kind == KeyKind::Secret {
            unix::set_mode(&staged.file, mode)?;
        }
        if let Some(old) = old {
            unix::copy_access(&staged.file, old, directory, kind)?;
        }
    }
    staged.write_and_sync(bytes)?;
    Ok(staged)
}

/// Keeps the file, and so its ACL. If the write fails, this puts `old_bytes` back.
fn overwrite_in_place(path: &Path, bytes: &[u8], old_bytes: &[u8]) -> io::Result<()> {
    let overwrite = |bytes: &[u8]| {
        let mut file = OpenOptions::new().write(true).open(path)?;
        file.write_all(bytes)?;
        file.set_len(bytes.len() as u64)?;
        file.sync_all()
    };
    overwrite(bytes).inspect_err(|_| drop(overwrite(old_bytes)))
}

fn get_directory(path: &Path) -> io::Result<&Path> {
    path.parent().ok_or(ErrorKind::IsADirectory.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Only Windows takes this path, and writing through the open handle keeps the ACL.
    #[test]
    fn overwriting_keeps_the_file_and_cuts_its_old_tail() {
        let mut file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, "the longer old key").unwrap();
        overwrite_in_place(file.path(), b"new key", b"the longer old key").unwrap();
        assert_eq!(io::read_to_string(&mut file).unwrap(), "new key");
    }
}
