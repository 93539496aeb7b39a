//! Generates a key, signs and verifies, and prints the back end, the sizes and the times.

use std::time::{Duration, Instant};

use aimer::signature::{Error, Keypair, Signer, Verifier};
use aimer::v3::Aimer128f;
use aimer::{Generate, ParameterSet, SigningKey};

fn main() -> Result<(), Error> {
    let message = b"release 1.4.2";

    let (key, generating) = measure_median(SigningKey::<Aimer128f>::generate);
    let (signature, signing) = measure_median(|| key.sign(message));
    let public = key.verifying_key();
    let (outcome, verifying) = measure_median(|| public.verify(message, &signature));
    outcome?;

    println!(
        "AIMer {} {} on the {} back end",
        Aimer128f::FORMAT,
        Aimer128f::NAME,
        aimer::backend()
    );
    println!("secret key {:>5} bytes, generated in {generating:.0?}", Aimer128f::SECRET_KEY_LEN);
    println!("signature  {:>5} bytes, made in {signing:.0?}", Aimer128f::SIGNATURE_LEN);
    println!("public key {:>5} bytes, verified it in {verifying:.0?}", Aimer128f::PUBLIC_KEY_LEN);
    Ok(())
}

/// A result of `operation`, and its median time: the first call also pays for cold caches.
fn measure_median<T>(mut operation: impl FnMut() -> T) -> (T, Duration) {
    let mut times = [(); 21].map(|()| {
        let start = Instant::now();
        std::hint::black_box(operation());
        start.elapsed()
    });
    times.sort();
    (operation(), times[times.len() / 2])
}
