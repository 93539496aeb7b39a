//! Unix's owners, modes and descriptor paths.

use std::fs::{self, File, Metadata, OpenOptions, Permissions};
use std::io::{self, ErrorKind, Seek, SeekFrom, Write};
use std::os::fd::{AsFd, OwnedFd, RawFd};
use std::os::unix::fs::{MetadataExt, OpenOptionsExt, PermissionsExt, fchown};
use std::path::Path;

use super::write::KeyKind;

const STICKY: u32 = 0o1000;
const WORLD_WRITABLE: u32 = 0o002;

/// Whether another user could have made `entry` first, to receive what is written there.
fn is_untrusted(entry: &Metadata, directory: &Path) -> io::Result<bool> {
    let is_shared = fs::metadata(directory)?.mode() & (STICKY | WORLD_WRITABLE) != 0;
    Ok(is_shared && ![0, rustix::process::geteuid().as_raw()].contains(&entry.uid()))
}

/// Rejects another user's symbolic link or pipe in a shared `directory`.
pub fn check_owner(entry: &Metadata, directory: &Path) -> io::Result<()> {
    if !entry.is_file() && !entry.is_dir() && is_untrusted(entry, directory)? {
        return Err(ErrorKind::PermissionDenied.into());
    }
    Ok(())
}

/// Keeps a symbolic link that appears after the path was resolved from being followed.
pub fn forbid_link(options: &mut OpenOptions) {
    options.custom_flags(rustix::fs::OFlags::NOFOLLOW.bits().cast_signed());
}

/// Gives `file` the owner of the `old` one, and a public key its mode too.
pub fn copy_access(file: &File, old: &Metadata, directory: &Path, kind: KeyKind) -> io::Result<()> {
    // When root replaces a service's key, the service must still own it. Other callers lack the
    // privilege, and keep the file.
    if !is_untrusted(old, directory)? {
        drop(fchown(file, Some(old.uid()), Some(old.gid())));
    }
    match kind {
        KeyKind::Secret => Ok(()),
        KeyKind::Public => set_mode(file, old.mode() & 0o777),
    }
}

/// Makes no call if the mode is right already, because some file systems reject `fchmod`.
pub fn set_mode(file: &File, mode: u32) -> io::Result<()> {
    if file.metadata()?.mode() & 0o777 == mode {
        return Ok(());
    }
    file.set_permissions(Permissions::from_mode(mode))
}

/// If `path` is in `/dev/fd` or in `/proc/PID/fd`, opens that descriptor's file at its end.
pub fn open_descriptor(path: &Path, directory: &Path) -> io::Result<Option<File>> {
    let Some(descriptor) = path.file_name().and_then(|name| name.to_str()?.parse().ok()) else {
        return Ok(None);
    };
    let directory = fs::canonicalize(directory)?;
    let is_own = |alias: &str| fs::canonicalize(alias).is_ok_and(|own| own == directory);
    let duplicate = if ["/dev/fd", "/proc/self/fd", "/proc/thread-self/fd"].into_iter().any(is_own)
    {
        duplicate_descriptor(descriptor)
    } else if directory.starts_with("/proc") && directory.ends_with("fd") {
        None
    } else {
        return Ok(None);
    };
    let Some(mut file) = duplicate.map(File::from) else {
        return OpenOptions::new().append(true).open(path).map(Some);
    };
    if file.metadata()?.is_file() {
        file.seek(SeekFrom::End(0))?;
    }
    Ok(Some(file))
}

/// On Linux, reopening the path would give a second file offset, and the process's next write
/// through the first one would overwrite the key. A duplicate shares the offset.
fn duplicate_descriptor(descriptor: RawFd) -> Option<OwnedFd> {
    match descriptor {
        1 => io::stdout().flush().and_then(|()| io::stdout().as_fd().try_clone_to_owned()).ok(),
        2 => io::stderr().as_fd().try_clone_to_owned().ok(),
        #[cfg(target_os = "linux")]
        _ => {
            use rustix::process::{PidfdFlags, PidfdGetfdFlags, getpid, pidfd_getfd, pidfd_open};
            let process = pidfd_open(getpid(), PidfdFlags::empty()).ok()?;
            pidfd_getfd(process, descriptor, PidfdGetfdFlags::empty()).ok()
        }
        #[cfg(not(target_os = "linux"))]
        _ => None,
    }
}
