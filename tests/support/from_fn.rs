//! Scripted randomness.

use super::{TryCryptoRng, TryRng, utils};

/// A generator whose bytes come from a function, which may also fail.
pub struct FromFn<F>(pub F);

impl<F: FnMut(&mut [u8]) -> Result<(), E>, E: core::error::Error> TryRng for FromFn<F> {
    type Error = E;

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), E> {
        self.0(bytes)
    }

    fn try_next_u32(&mut self) -> Result<u32, E> {
        utils::next_word_via_fill(self)
    }

    fn try_next_u64(&mut self) -> Result<u64, E> {
        utils::next_word_via_fill(self)
    }
}

impl<F: FnMut(&mut [u8]) -> Result<(), E>, E: core::error::Error> TryCryptoRng for FromFn<F> {}
