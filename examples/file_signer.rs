//! Signs and verifies files of any size, with PEM keys and detached signatures.
//!
//!     cargo run --release --example file_signer -- keygen release.key release.pub
//!     cargo run --release --example file_signer -- sign release.key app.tar app.tar.sig
//!     cargo run --release --example file_signer -- verify release.pub app.tar app.tar.sig

#[path = "file_signer/files.rs"]
mod files;
#[path = "file_signer/keys.rs"]
mod keys;
#[path = "file_signer/passphrase.rs"]
mod passphrase;

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use aimer::{Error, SetList};
use anyhow::{Context, Result, ensure};
use clap::Parser;
use files::{
    SMALL_FILE_LIMIT, check_creatable, copy_to_stream, create_file, describe_path, open_small,
};
use keys::{Accepted, SecretKeyFile, VerifyingKey, create_public_file, generate_key};

/// Signs and verifies files with AIMer, FAEST or MQOM. It never leaves part of a file, and only
/// `passphrase` replaces one.
#[derive(Parser)]
enum Command {
    /// Lists the parameter sets, with their sizes in bytes
    Sets,
    /// Writes a new key pair
    Keygen {
        #[command(flatten)]
        secret: SecretKeyFile,
        /// Where to write the public key
        public_key: PathBuf,
        /// One of those that `sets` lists. Without a format, it is the current one
        #[arg(long, default_value = "aimer128f")]
        set: String,
        /// Asks for a passphrase on the terminal, and encrypts the secret key under it
        #[arg(long, conflicts_with = "passphrase_file")]
        encrypt: bool,
    },
    /// Recovers the public key from a secret key
    Public {
        #[command(flatten)]
        secret: SecretKeyFile,
        /// Where to write the public key
        public_key: PathBuf,
    },
    /// Prints the parameter set and the fingerprint of a public or a secret key
    Inspect {
        /// The key, in PEM
        key: PathBuf,
        /// A file or pipe whose first line is the key's passphrase
        #[arg(long, value_name = "FILE")]
        passphrase_file: Option<PathBuf>,
    },
    /// Sets, changes or removes the passphrase of a secret key
    Passphrase {
        #[command(flatten)]
        secret: SecretKeyFile,
        /// A file or pipe whose first line is the new passphrase. Without it, the terminal is asked
        #[arg(long, value_name = "FILE")]
        new_passphrase_file: Option<PathBuf>,
        /// Leaves the key unencrypted
        #[arg(long, conflicts_with = "new_passphrase_file")]
        remove: bool,
    },
    /// Writes a signature of a file
    Sign {
        #[command(flatten)]
        secret: SecretKeyFile,
        #[command(flatten)]
        signed: Signed,
    },
    /// Checks a signature of a file
    Verify {
        /// The signer's public key, in PEM
        public_key: PathBuf,
        #[command(flatten)]
        signed: Signed,
    },
}

#[derive(clap::Args)]
struct Signed {
    /// The file that is signed
    file: PathBuf,
    /// Its detached signature
    signature: PathBuf,
    /// What the signature is for, in up to 255 bytes. Verifying needs the same. Only AIMer has it
    #[arg(long, default_value = "")]
    context: String,
}

fn main() -> ExitCode {
    let Err(error) = run(Command::parse()) else { return ExitCode::SUCCESS };
    eprintln!("error: {error:#}");
    ExitCode::FAILURE
}

fn run(command: Command) -> Result<()> {
    match command {
        Command::Sets => print_sets(),
        Command::Keygen { secret, public_key, set, encrypt } => {
            ensure!(secret.path != public_key, "the two keys need two files");
            [&secret.path, &public_key].into_iter().try_for_each(|path| check_creatable(path))?;
            let key = generate_key(&set)?;
            let passphrase = match encrypt {
                true => Some(passphrase::prompt_twice("--passphrase-file")?),
                false => secret.read_passphrase()?,
            };
            secret.create_file(&key, passphrase)?;
            create_public_file(&public_key, &key)
        }
        Command::Public { secret, public_key } => {
            check_creatable(&public_key)?;
            create_public_file(&public_key, &secret.load_key()?)
        }
        Command::Inspect { key, passphrase_file } => {
            inspect_key(&SecretKeyFile { path: key, passphrase_file })
        }
        Command::Passphrase { secret, new_passphrase_file, remove } => {
            secret.change_passphrase(|| match new_passphrase_file {
                Some(path) => passphrase::read_from_file(&path).map(Some),
                None if remove => Ok(None),
                None => passphrase::prompt_twice("--new-passphrase-file or --remove").map(Some),
            })
        }
        Command::Sign { secret, signed } => sign_file(&secret, &signed),
        Command::Verify { public_key, signed } => verify_file(&public_key, &signed),
    }
}

fn print_sets() -> Result<()> {
    let mut table = format!(
        "{:30} {:>8} {:>10} {:>10} {:>9}\n",
        "set", "security", "secret key", "public key", "signature"
    );
    for set in Accepted::list_sets() {
        let (secret, public) = (set.get_secret_key_len(), set.get_public_key_len());
        let (bits, signature) = (set.get_security_bits(), set.get_signature_len());
        table += &format!("{set:30} {bits:8} {secret:10} {public:10} {signature:9}\n");
    }
    Ok(io::stdout().write_all(table.as_bytes())?)
}

fn inspect_key(file: &SecretKeyFile) -> Result<()> {
    let pem = file.read_pem()?;
    let (kind, key) = match VerifyingKey::from_pem_bytes(&pem) {
        Err(Error::WrongLabel { found, .. }) if found.ends_with("PRIVATE KEY") => {
            ("secret", file.decode_key(&pem)?.as_ref().clone())
        }
        result => ("public", result.with_context(describe_path(&file.path))?),
    };
    let (set, fingerprint) = (key.get_set_id(), key.compute_fingerprint());
    Ok(writeln!(io::stdout(), "key: {kind}\nset: {set}\nfingerprint: {fingerprint}")?)
}

fn sign_file(secret: &SecretKeyFile, signed: &Signed) -> Result<()> {
    check_creatable(&signed.signature)?;
    let key = secret.load_key()?;
    let mut stream = match signed.context.as_bytes() {
        [] => key.stream(),
        context => key.with_context(context)?.stream(),
    };
    copy_to_stream(&signed.file, &mut stream)?;
    create_file(&signed.signature, stream.try_sign()?.as_ref())
}

fn verify_file(public_key: &Path, signed: &Signed) -> Result<()> {
    let key = VerifyingKey::read_pem_file(public_key).with_context(describe_path(public_key))?;
    let mut signature = Vec::new();
    open_small(&signed.signature)?
        .read_to_end(&mut signature)
        .with_context(describe_path(&signed.signature))?;
    ensure!(
        signature.len() < SMALL_FILE_LIMIT,
        "{}: it is too large for a signature",
        signed.signature.display()
    );
    let mut stream = match signed.context.as_bytes() {
        [] => key.stream(),
        context => key.with_context(context)?.stream(),
    };
    // A wrong length is rejected whatever the file holds, so that need not be hashed.
    if signature.len() == key.signature_len() {
        copy_to_stream(&signed.file, &mut stream)?;
    }
    stream.verify_bytes(&signature).with_context(describe_path(&signed.signature))?;
    Ok(writeln!(io::stdout(), "good {} signature", key.name())?)
}
