//! NIST's CTR_DRBG with AES-256 and no derivation function, which known-answer files are made with.

use core::convert::Infallible;

use aes::Aes256;
use aes::cipher::{BlockCipherEncrypt, KeyInit};
use aimer::rand_core::{TryCryptoRng, TryRng, utils};

/// The generator. Its output depends on the sizes of the requests.
pub struct Drbg {
    cipher: Aes256,
    counter: u128,
}

impl Drbg {
    pub fn new(seed: &[u8; 48]) -> Self {
        let mut drbg = Self { cipher: Aes256::new(&[0; 32].into()), counter: 0 };
        drbg.update(seed);
        drbg
    }

    fn fill_keystream(&mut self, output: &mut [u8]) {
        for chunk in output.chunks_mut(16) {
            self.counter = self.counter.wrapping_add(1);
            let mut block = self.counter.to_be_bytes().into();
            self.cipher.encrypt_block(&mut block);
            chunk.copy_from_slice(&block[..chunk.len()]);
        }
    }

    fn update(&mut self, data: &[u8; 48]) {
        let mut state = [0; 48];
        self.fill_keystream(&mut state);
        state.iter_mut().zip(data).for_each(|(byte, data)| *byte ^= data);
        let (key, counter) = state.split_at(32);
        self.cipher = Aes256::new_from_slice(key).expect("32 bytes");
        self.counter = u128::from_be_bytes(counter.try_into().expect("16 bytes"));
    }
}

impl TryRng for Drbg {
    type Error = Infallible;

    fn try_fill_bytes(&mut self, output: &mut [u8]) -> Result<(), Infallible> {
        self.fill_keystream(output);
        self.update(&[0; 48]);
        Ok(())
    }

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        utils::next_word_via_fill(self)
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        utils::next_word_via_fill(self)
    }
}

impl TryCryptoRng for Drbg {}
