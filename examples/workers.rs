//! One key shared by worker threads, in code that knows only the `signature` traits.

use std::thread;

use aimer::signature::{Error, Keypair, Signer, Verifier};
use aimer::v3::Aimer128f;
use aimer::{Generate, SigningKey};

const WORKERS: usize = 4;

/// Signs each of `tokens`, in order, with any signature scheme.
fn sign_all<S: Send>(signer: &(impl Signer<S> + Sync), tokens: &[String]) -> Result<Vec<S>, Error> {
    let sign_share = |share: &[String]| -> Vec<_> {
        share.iter().map(|token| signer.try_sign(token.as_bytes())).collect()
    };
    thread::scope(|scope| {
        let shares = tokens.chunks(tokens.len().div_ceil(WORKERS).max(1));
        let workers: Vec<_> = shares.map(|share| scope.spawn(|| sign_share(share))).collect();
        workers.into_iter().flat_map(|worker| worker.join().expect("a worker panicked")).collect()
    })
}

fn main() -> Result<(), Error> {
    let key = SigningKey::<Aimer128f>::generate();
    let signer = key.with_context(b"access tokens")?;
    let tokens: Vec<_> = (0..100).map(|user| format!("user={user}")).collect();

    let signatures = sign_all(&signer, &tokens)?;
    let verifier = signer.verifying_key();
    for (token, signature) in tokens.iter().zip(&signatures) {
        verifier.verify(token.as_bytes(), signature)?;
    }
    println!("{WORKERS} workers signed {} tokens, and all of them verify", signatures.len());
    Ok(())
}
