//! Each scheme straight from its page of the manual, with none of the library's code.

pub mod aimer;
pub mod aimer1;
pub mod faest;
pub mod field;
pub mod mqom;
mod rijndael;

use shake::{ExtendableOutput, Shake128, Shake256, Update, XofReader};

/// Answers a request for this many random bytes.
pub type Draw<'a> = &'a mut dyn FnMut(usize) -> Vec<u8>;

/// A signature scheme that requests randomness as its authors' code does.
pub trait Oracle {
    /// The secret key and the public key.
    fn generate(&self, draw: Draw<'_>) -> [Vec<u8>; 2];

    fn sign(&self, secret_key: &[u8], message: &[u8], draw: Draw<'_>) -> Vec<u8>;

    fn verify(&self, public_key: &[u8], message: &[u8], signature: &[u8]) -> bool;
}

/// The output stream of the SHAKE that goes with seeds of `seed_len` bytes.
fn start_xof(seed_len: usize, parts: &[&[u8]]) -> Box<dyn XofReader> {
    match seed_len {
        16 => Box::new(Shake128::default().chain(parts.concat()).finalize_xof()),
        _ => Box::new(Shake256::default().chain(parts.concat()).finalize_xof()),
    }
}

fn xof(seed_len: usize, parts: &[&[u8]], len: usize) -> Vec<u8> {
    let mut output = vec![0; len];
    start_xof(seed_len, parts).read(&mut output);
    output
}
