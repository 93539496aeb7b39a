//! The sources for a scheme's requests for random bytes.

use core::convert::Infallible;

use rand_core::TryCryptoRng;
use shake::{ExtendableOutput, Shake256, Update, XofReader};

use crate::arch::{SHALLOW_STACK, with_secrets};
use crate::catalog::SetInfo;
use crate::error::Error;
use crate::hash::Rate;
use crate::memory::{Secret, Zeroable};
use crate::scheme::{Scheme, Set, Source};

/// Draws from `rng`, and reports its failure as [`Error::Randomness`].
pub fn make_source<R: TryCryptoRng + ?Sized, E: From<Error>>(rng: &mut R) -> impl Source<E> {
    |bytes: &mut [u8]| rng.try_fill_bytes(bytes).map_err(|_| Error::Randomness.into())
}

/// The randomness of a deterministic signature.
pub fn fill_zeros(bytes: &mut [u8]) -> Result<(), Infallible> {
    bytes.fill(0);
    Ok(())
}

/// The stream that a seed expands to under one set. Stored seeds rely on these very bytes.
pub struct SeedStream<'a> {
    set: &'a SetInfo,
    seed: &'a [u8; 32],
    /// The block of the stream that holds the byte before `position`.
    block: Secret<[u8; BLOCK_LEN]>,
    position: usize,
}

const BLOCK_LEN: usize = Rate::Shake256.get_block_len();

impl<'a> SeedStream<'a> {
    pub fn new(set: &'a SetInfo, seed: &'a [u8; 32]) -> Self {
        Self { set, seed, block: Zeroable::ZEROED, position: 0 }
    }

    pub fn read<E>(&mut self, output: &mut [u8]) -> Result<(), E> {
        for byte in output {
            let (block_index, offset) = (self.position / BLOCK_LEN, self.position % BLOCK_LEN);
            if offset == 0 {
                let purpose = "aimer-signature seed";
                expand_secrets(purpose, self.set, &[self.seed], block_index, &mut *self.block);
            }
            *byte = self.block[offset];
            self.position += 1;
        }
        Ok(())
    }
}

/// Draws the coins of a signature. Unless the scheme's own seeds are bound to the set, they are
/// derived from the set, `secret_key`, `mu` and 32 fresh bytes, and differ if one of those does.
#[inline(always)]
pub fn draw_coins<P: Set, E>(
    secret_key: &[u8],
    mu: &[u8],
    is_mu_bound_to_set: bool,
    coins: &mut [u8],
    mut source: impl Source<E>,
) -> Result<(), E> {
    if is_mu_bound_to_set {
        return P::Scheme::draw_coins(P::PARAMS, coins, source);
    }
    let mut fresh = Secret::<[u8; 32]>::ZEROED;
    source(&mut *fresh)?;
    expand_secrets("aimer-signature coins", P::INFO, &[secret_key, mu, &*fresh], 0, coins);
    Ok(())
}

/// Fills `output` from a SHAKE256 stream, after skipping `output`'s length `skip_count` times. It
/// starts afresh on each call, so that no secret state outlives the wiped frames.
fn expand_secrets(
    purpose: &str,
    set: &SetInfo,
    secrets: &[&[u8]],
    skip_count: usize,
    output: &mut [u8],
) {
    with_secrets::<SHALLOW_STACK, _>(|| {
        let mut shake = Shake256::default();
        for part in [purpose, set.format, set.name] {
            shake.update(part.as_bytes());
            shake.update(&[0]);
        }
        secrets.iter().for_each(|part| shake.update(part));
        let mut reader = shake.finalize_xof();
        (0..=skip_count).for_each(|_| reader.read(output));
    });
}
