//! Reading a key file without leaving copies of it in memory.

use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::Path;
use std::vec;
use std::vec::Vec;

use zeroize::Zeroizing;

use super::super::content::MAX_FILE_LEN;
use crate::error::Error;

/// The bytes at `path`, which may be a pipe or a device.
pub fn read_file(path: &Path) -> Result<Zeroizing<Vec<u8>>, Error> {
    let mut file = File::open(path).map_err(Error::from_io)?;
    let stated_len = file.metadata().map_err(Error::from_io)?.len();
    if stated_len > MAX_FILE_LEN as u64 {
        return Err(Error::FileTooLarge);
    }

    // `read_to_end` would grow its buffer without wiping the old one.
    let (mut buffer, mut len) = (Zeroizing::new(vec![0; stated_len as usize + 1]), 0);
    while len <= MAX_FILE_LEN {
        if len == buffer.len() {
            let mut larger = Zeroizing::new(vec![0; (4 * len).clamp(1024, MAX_FILE_LEN + 1)]);
            larger[..len].copy_from_slice(&buffer);
            buffer = larger;
        }
        match file.read(&mut buffer[len..]) {
            Ok(0) => {
                buffer.truncate(len);
                return Ok(buffer);
            }
            Ok(count) => len += count,
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(Error::from_io(error)),
        }
    }
    Err(Error::FileTooLarge)
}
