//! The hash of a message of any length, through the `shake` crate.

use core::ops::{Deref, DerefMut};

use shake::{ExtendableOutput, Shake128, Shake256, Update};

use super::rate::Rate;
use crate::memory::Zeroable;

/// Either SHAKE, while it absorbs.
#[derive(Clone)]
pub enum Xof {
    Shake128(Shake128),
    Shake256(Shake256),
}

impl Xof {
    pub fn new(rate: Rate) -> Self {
        match rate {
            Rate::Shake128 => Self::Shake128(Shake128::default()),
            Rate::Shake256 => Self::Shake256(Shake256::default()),
        }
    }

    pub fn absorb(&mut self, bytes: &[u8]) {
        match self {
            Self::Shake128(shake) => shake.update(bytes),
            Self::Shake256(shake) => shake.update(bytes),
        }
    }

    pub fn absorb_parts(mut self, parts: &[&[u8]]) -> Self {
        parts.iter().for_each(|part| self.absorb(part));
        self
    }

    pub fn finish_digest<const L: usize>(self) -> Digest<L> {
        let mut digest = Digest::ZEROED;
        self.finish(&mut digest);
        digest
    }

    /// Fills `output` with the start of the hash.
    pub fn finish(self, output: &mut [u8]) {
        match self {
            Self::Shake128(shake) => shake.finalize_xof_into(output),
            Self::Shake256(shake) => shake.finalize_xof_into(output),
        }
    }
}

/// A hash of 2λ bits, where λ is 64·`L`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Digest<const L: usize>([[u8; 16]; L]);

impl<const L: usize> Zeroable for Digest<L> {
    const ZEROED: Self = Self(Zeroable::ZEROED);
}

impl<const L: usize> Deref for Digest<L> {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        self.0.as_flattened()
    }
}

impl<const L: usize> DerefMut for Digest<L> {
    fn deref_mut(&mut self) -> &mut [u8] {
        self.0.as_flattened_mut()
    }
}
