//! A temporary file that gets its final name only when it is complete.

use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::{format, process};

/// On Linux it has no name, so that a killed process leaves nothing behind.
pub struct StagedFile<'a> {
    pub file: File,
    directory: &'a Path,
    /// Removed on drop.
    temporary_path: Option<PathBuf>,
}

impl<'a> StagedFile<'a> {
    /// An empty file in `directory`, with the Unix permissions `mode` less the umask.
    pub fn open(directory: &'a Path, mode: u32) -> io::Result<Self> {
        if let Some(file) = unnamed::open(directory, mode) {
            return Ok(Self { file, directory, temporary_path: None });
        }
        let (path, file) = claim_temporary_path(directory, |path| open_new(path, mode))?;
        Ok(Self { file, directory, temporary_path: Some(path) })
    }

    pub fn write_and_sync(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.file.write_all(bytes)?;
        self.file.sync_all()
    }

    /// Gives the file the name `path`, or fails with `AlreadyExists`.
    pub fn commit_new(self, path: &Path) -> io::Result<()> {
        if self.temporary_path.is_none() {
            return unnamed::link(&self.file, path).map(|()| self.sync_directory());
        }
        // Not every file system has hard links, so an empty file reserves the name.
        open_new(path, 0o600)?;
        self.commit_over(path).inspect_err(|_| drop(fs::remove_file(path)))
    }

    /// Gives the file the name `path`, and replaces any file that has it in one step.
    pub fn commit_over(mut self, path: &Path) -> io::Result<()> {
        let temporary_path = match &mut self.temporary_path {
            Some(temporary_path) => temporary_path,
            // No system call links over an existing file. The temporary name lasts only from
            // the second `linkat` to the `rename` that follows it.
            unnamed => match unnamed::link(&self.file, path) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                    let link = |path: &Path| unnamed::link(&self.file, path);
                    unnamed.insert(claim_temporary_path(self.directory, link)?.0)
                }
                linked => return linked.map(|()| self.sync_directory()),
            },
        };
        fs::rename(temporary_path, path)?;
        self.temporary_path = None;
        self.sync_directory();
        Ok(())
    }

    /// Ignores errors: the file is committed, and not every system can sync a directory.
    fn sync_directory(&self) {
        drop(File::open(self.directory).and_then(|directory| directory.sync_all()));
    }
}

impl Drop for StagedFile<'_> {
    fn drop(&mut self) {
        drop(self.temporary_path.as_ref().map(fs::remove_file));
    }
}

#[cfg_attr(not(unix), allow(unused_variables, reason = "only Unix has modes"))]
fn open_new(path: &Path, mode: u32) -> io::Result<File> {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, mode);
    options.write(true).create_new(true).open(path)
}

/// Calls `create` on one name in `directory` after another, until one is unused.
fn claim_temporary_path<T>(
    directory: &Path,
    create: impl Fn(&Path) -> io::Result<T>,
) -> io::Result<(PathBuf, T)> {
    let mut attempt = 0_u64;
    loop {
        let path = directory.join(format!(".key-{}-{attempt}.tmp", process::id()));
        match create(&path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => attempt += 1,
            created => return Ok((path, created?)),
        }
    }
}

#[cfg(target_os = "linux")]
mod unnamed {
    use std::os::fd::AsRawFd;

    use rustix::fs::{AtFlags, CWD, Mode, OFlags};

    use super::*;

    const DESCRIPTORS: &str = "/proc/self/fd";

    /// `None` if the file system lacks `O_TMPFILE`, or `/proc` is not mounted. After any other
    /// failure, opening a named file reports the cause.
    pub fn open(directory: &Path, mode: u32) -> Option<File> {
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        let descriptor = rustix::fs::open(directory, flags, Mode::from_raw_mode(mode)).ok()?;
        Path::new(DESCRIPTORS).is_dir().then(|| descriptor.into())
    }

    pub fn link(file: &File, path: &Path) -> io::Result<()> {
        let source = format!("{DESCRIPTORS}/{}", file.as_raw_fd());
        Ok(rustix::fs::linkat(CWD, source, CWD, path, AtFlags::SYMLINK_FOLLOW)?)
    }
}

#[cfg(not(target_os = "linux"))]
mod unnamed {
    use super::*;

    pub fn open(_: &Path, _: u32) -> Option<File> {
        None
    }

    pub fn link(_: &File, _: &Path) -> io::Result<()> {
        Err(ErrorKind::Unsupported.into())
    }
}
