//! The parts of the specification that tests need to look inside a signature.

use aimer::ParameterSet;
use shake::{ExtendableOutput, Shake128, Shake256};

/// `len` bytes of the XOF that goes with elements of `element_len` bytes.
pub fn xof(element_len: usize, input: &[u8], len: usize) -> Vec<u8> {
    let mut output = vec![0; len];
    match element_len {
        16 => Shake128::digest_xof(input, &mut output),
        _ => Shake256::digest_xof(input, &mut output),
    }
    output
}

/// The sizes of a parameter set.
pub struct Sizes {
    pub element_len: usize,
    pub parties: usize,
    pub repetitions: usize,
    /// ℓ + 1.
    pub witness_len: usize,
    /// G.
    pub multipliers: usize,
}

impl Sizes {
    pub fn of<P: ParameterSet>() -> Self {
        let element_len = P::PUBLIC_KEY_LEN / 2;
        let is_fast = P::NAME.ends_with('f');
        let witness_len = if element_len == 32 { 4 } else { 3 };
        Self {
            element_len,
            parties: if is_fast { 16 } else { 256 },
            repetitions: 1 + if is_fast { 2 * element_len } else { element_len },
            witness_len,
            multipliers: if P::FORMAT == "v3" { witness_len } else { 1 },
        }
    }

    /// The party that each repetition of `signature` hides.
    pub fn find_hidden_parties(&self, signature: &[u8]) -> Vec<usize> {
        let h2 = &signature[3 * self.element_len..5 * self.element_len];
        let bytes = xof(self.element_len, h2, self.repetitions);
        bytes.into_iter().map(|byte| usize::from(byte) % self.parties).collect()
    }

    /// The elements of a signature that belong to one repetition.
    pub fn locate_proof(&self, repetition: usize) -> std::ops::Range<usize> {
        let len = self.locate_first_delta() + self.witness_len + 1 + self.multipliers;
        5 + repetition * len..5 + (repetition + 1) * len
    }

    /// Where the deltas start within [`Self::locate_proof`].
    pub fn locate_first_delta(&self) -> usize {
        self.parties.ilog2() as usize + 2
    }
}

/// The randomness of an ordinary signature of a hedged scheme, by `docs/formats.md`.
pub fn derive_coins<P: ParameterSet>(
    key: &aimer::SigningKey<P>,
    mu: &[u8],
    fresh: &[u8; 32],
    len: usize,
) -> Vec<u8> {
    let label = format!("aimer-signature coins\0{}\0{}\0", P::FORMAT, P::NAME);
    xof(32, &[label.as_bytes(), key.to_bytes().as_ref(), mu, fresh].concat(), len)
}
