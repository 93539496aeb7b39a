//! Passphrases, from a file or from the terminal.

use std::io::{self, BufRead, BufReader, IsTerminal};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use zeroize::Zeroizing;

use crate::files::{SMALL_FILE_LIMIT, describe_path, open_small};

pub type Passphrase = Zeroizing<Vec<u8>>;

/// The first line of a file or a pipe.
pub fn read_from_file(path: &Path) -> Result<Passphrase> {
    let mut line = Zeroizing::new(Vec::with_capacity(SMALL_FILE_LIMIT));
    // A buffer of one byte keeps no copy of the passphrase.
    let mut reader = BufReader::with_capacity(1, open_small(path)?);
    reader.read_until(b'\n', &mut line).with_context(describe_path(path))?;
    let text = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line);
    let words = text.split(|byte| b"\r\n".contains(byte)).next().unwrap_or_default();
    ensure!(!words.is_empty(), "{}: the passphrase is empty", path.display());
    Ok(Zeroizing::new(words.into()))
}

/// Without a terminal it fails with the message `alternative`.
pub fn prompt_once(prompt: &str, alternative: &str) -> Result<Passphrase> {
    ensure!(io::stdin().is_terminal() || io::stderr().is_terminal(), "{alternative}");
    let typed =
        rpassword::prompt_password(prompt).context("cannot read a passphrase from the terminal")?;
    Ok(Zeroizing::new(typed.into_bytes()))
}

/// A new passphrase, which a typing error would make useless. `option` is the one that names a file.
pub fn prompt_twice(option: &str) -> Result<Passphrase> {
    let alternative = &format!("there is no terminal to ask for a passphrase on, so give {option}");
    let passphrase = prompt_once("New passphrase: ", alternative)?;
    ensure!(!passphrase.is_empty(), "the passphrase is empty");
    ensure!(prompt_once("Repeat it: ", alternative)? == passphrase, "the two passphrases differ");
    Ok(passphrase)
}
