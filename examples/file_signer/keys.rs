//! Generating, loading and saving keys.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use aimer::pkcs8::LineEnding;
use aimer::{Error, SigningKeyOf, VerifyingKeyOf, faest, mqom, v3};
use anyhow::{Context, Result, ensure};
use zeroize::Zeroizing;

use crate::files::{describe_creation, describe_path};
use crate::passphrase::{self, Passphrase};

/// One byte more than the library accepts in a key file, so that it reports a larger one.
const READ_LIMIT: usize = (4 << 20) + 1;

type Current = (v3::Aimer, faest::v3::Faest, mqom::v3::Mqom);
/// Every set that is not forgeable.
pub type Accepted = (Current, faest::v2::Faest, mqom::v2::Mqom);
pub type SigningKey = SigningKeyOf<Accepted>;
pub type VerifyingKey = VerifyingKeyOf<Accepted>;

/// A name that two formats share means the current one.
pub fn generate_key(set: &str) -> Result<SigningKey, Error> {
    SigningKeyOf::<Current>::generate(set)
        .map_or_else(|_| SigningKey::generate(set), |key| key.try_convert())
}

pub fn create_public_file(path: &Path, key: &SigningKey) -> Result<()> {
    key.as_ref().create_pem_file(path, LineEnding::LF).with_context(describe_creation(path))
}

#[derive(clap::Args)]
pub struct SecretKeyFile {
    /// The secret key, in PEM
    #[arg(value_name = "SECRET_KEY")]
    pub path: PathBuf,
    /// A file or pipe whose first line is the secret key's passphrase, such as /dev/stdin
    #[arg(long, value_name = "FILE")]
    pub passphrase_file: Option<PathBuf>,
}

impl SecretKeyFile {
    pub fn read_passphrase(&self) -> Result<Option<Passphrase>> {
        self.passphrase_file.as_deref().map(passphrase::read_from_file).transpose()
    }

    /// It is read only once, since it may be a pipe.
    pub fn read_pem(&self) -> Result<Zeroizing<Vec<u8>>> {
        let mut pem = Zeroizing::new(Vec::with_capacity(READ_LIMIT + 1));
        let result = File::open(&self.path)
            .and_then(|file| file.take(READ_LIMIT as u64).read_to_end(&mut pem));
        result.with_context(describe_path(&self.path))?;
        Ok(pem)
    }

    pub fn load_key(&self) -> Result<SigningKey> {
        self.decode_key(&self.read_pem()?)
    }

    pub fn decode_key(&self, pem: &[u8]) -> Result<SigningKey> {
        let name = self.path.display();
        let key = match self.read_passphrase()? {
            Some(passphrase) => SigningKey::from_encrypted_pem(pem, &*passphrase),
            None => match SigningKey::from_pem_bytes(pem) {
                Err(Error::WrongLabel { found, .. }) if found == "ENCRYPTED PRIVATE KEY" => {
                    let alternative =
                        format!("{name}: the key is encrypted, so give --passphrase-file");
                    let passphrase =
                        passphrase::prompt_once(&format!("Passphrase for {name}: "), &alternative)?;
                    SigningKey::from_encrypted_pem(pem, &*passphrase)
                }
                result => result,
            },
        };
        key.with_context(describe_path(&self.path))
    }

    pub fn create_file(&self, key: &SigningKey, passphrase: Option<Passphrase>) -> Result<()> {
        match passphrase {
            Some(passphrase) => {
                key.create_encrypted_pem_file(&self.path, &*passphrase, LineEnding::LF)
            }
            None => key.create_pem_file(&self.path, LineEnding::LF),
        }
        .with_context(describe_creation(&self.path))
    }

    /// Rewrites the file under the passphrase that `get_passphrase` gives, or under none. The old
    /// file stays whole until the new one is, and then is replaced in one step.
    pub fn change_passphrase(
        &self,
        get_passphrase: impl FnOnce() -> Result<Option<Passphrase>>,
    ) -> Result<()> {
        let (pem, name) = (self.read_pem()?, self.path.display());
        ensure!(self.path.is_file(), "{name}: only a regular file can be rewritten");
        let key = self.decode_key(&pem)?;

        let text = pem.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&pem).trim_ascii();
        let boundary_count = text.array_windows().filter(|&bytes| bytes == b"-----").count();
        let is_one_block =
            text.starts_with(b"-----") && text.ends_with(b"-----") && boundary_count == 4;
        ensure!(
            is_one_block,
            "{name}: it holds more than the key, and rewriting it would lose the rest"
        );

        match get_passphrase()? {
            Some(passphrase) => {
                key.write_encrypted_pem_file(&self.path, &*passphrase, LineEnding::LF)
            }
            None => key.write_pem_file(&self.path, LineEnding::LF),
        }
        .with_context(describe_path(&self.path))
    }
}
