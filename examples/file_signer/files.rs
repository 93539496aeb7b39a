//! Reading and creating files, with errors that name them.

use std::fs::{self, File};
use std::io::{self, BufReader, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use tempfile::NamedTempFile;

/// More than any signature or passphrase.
pub const SMALL_FILE_LIMIT: usize = 64 * 1024;

/// Hashing this many bytes takes a tenth of a second or more.
const LARGE_FILE_LEN: u64 = 64 << 20;

/// Fails early if [`create_file`] would.
pub fn check_creatable(path: &Path) -> Result<()> {
    ensure!(fs::symlink_metadata(path).is_err(), "cannot create {}: it exists", path.display());
    create_temporary_for(path).map(drop)
}

/// Writes a new file. It gets its name only once it is whole.
pub fn create_file(path: &Path, bytes: &[u8]) -> Result<()> {
    let mut temporary = create_temporary_for(path)?;
    let written = temporary.write_all(bytes).and_then(|()| temporary.as_file().sync_all());
    written
        .and_then(|()| Ok(temporary.persist_noclobber(path).map(drop)?))
        .with_context(describe_creation(path))
}

#[cfg_attr(not(unix), allow(unused_mut))]
fn create_temporary_for(path: &Path) -> Result<NamedTempFile> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o644));
    builder.tempfile_in(path.parent().unwrap_or(path)).with_context(describe_creation(path))
}

pub fn open_small(path: &Path) -> Result<impl Read> {
    Ok(File::open(path).with_context(describe_path(path))?.take(SMALL_FILE_LIMIT as u64))
}

/// Shows its progress on a terminal, unless the file is small.
pub fn copy_to_stream(path: &Path, stream: &mut impl Write) -> Result<()> {
    let file = File::open(path).with_context(describe_path(path))?;
    let metadata = file.metadata().with_context(describe_path(path))?;
    let (bar, template) = match metadata.len() {
        _ if !metadata.is_file() => (ProgressBar::no_length(), "{bytes} read"),
        ..LARGE_FILE_LEN => (ProgressBar::hidden(), ""),
        len => (ProgressBar::new(len), "{wide_bar} {bytes} of {total_bytes}, {eta} left"),
    };
    let bar = bar.with_style(ProgressStyle::with_template(template)?);
    let result = io::copy(&mut BufReader::with_capacity(1 << 16, bar.wrap_read(file)), stream);
    bar.finish_and_clear();
    result.map(drop).with_context(describe_path(path))
}

pub fn describe_path(path: &Path) -> impl FnOnce() -> String {
    || path.display().to_string()
}

pub fn describe_creation(path: &Path) -> impl FnOnce() -> String {
    || format!("cannot create {}", path.display())
}
