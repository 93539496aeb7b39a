//! Keys and signatures from a generator's bytes, used exactly as the scheme's authors use them.
//!
//! This is for reproducing known answers. Elsewhere use [`Generate`](crate::Generate) and the
//! `signature` traits: a scheme's own use of randomness need not survive a generator that repeats.
//! [`generate`] under two AIMer sets, with generators that are seeded alike, puts one key's secret
//! in the other's public key.
//!
//! ```
//! use aimer::rand_core::CryptoRng;
//! use aimer::{Signature, hazmat, v3::Aimer128f};
//!
//! fn known_answer(drbg: &mut impl CryptoRng, message: &[u8]) -> Signature<Aimer128f> {
//!     let key = hazmat::generate::<Aimer128f>(drbg);
//!     hazmat::sign(&key, drbg, message)
//! }
//! ```

use rand_core::CryptoRng;

use crate::keys::{ParameterSet, Signature, SigningKey};
use crate::scheme::Scheme;

/// Generates a key from upstream's requests.
pub fn generate<P: ParameterSet>(rng: &mut (impl CryptoRng + ?Sized)) -> SigningKey<P> {
    let Ok(key) = SigningKey::draw_key(|bytes: &mut [u8]| rng.try_fill_bytes(bytes));
    key
}

/// Signs `message` from upstream's requests, under the empty context.
pub fn sign<P: ParameterSet>(
    key: &SigningKey<P>,
    rng: &mut (impl CryptoRng + ?Sized),
    message: &[u8],
) -> Signature<P> {
    let mut stream = key.stream();
    stream.update(message);
    let source = |bytes: &mut [u8]| rng.try_fill_bytes(bytes);
    let draw = |coins: &mut [u8]| P::Scheme::draw_coins(P::PARAMS, coins, source);
    let Ok(signature) = key.sign_with_coins(&P::Scheme::finish_message(stream.message), draw);
    signature
}
