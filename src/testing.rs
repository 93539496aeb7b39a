//! What the unit tests of kernels share.

use std::vec::Vec;

use shake::{ExtendableOutput, Shake128};

use crate::arch::Backend;
use crate::field::{Gf, read_elements};
use crate::memory::{Arena, with_heap_words};

#[path = "../tests/backends/naive/field.rs"]
#[allow(dead_code, reason = "the oracles use the rest")]
pub mod naive_field;
#[path = "../tests/backends/naive/rijndael.rs"]
#[allow(dead_code, reason = "the oracles use the rest")]
pub mod naive_rijndael;

/// A seeded generator.
pub struct TestRng(u64);

impl TestRng {
    pub fn draw_bytes(&mut self, len: usize) -> Vec<u8> {
        let mut bytes = std::vec![0; len];
        self.0 += 1;
        Shake128::digest_xof(self.0.to_le_bytes(), &mut bytes);
        bytes
    }

    pub fn draw_below(&mut self, limit: usize) -> usize {
        u32::from_le_bytes(self.draw_bytes(4).try_into().unwrap()) as usize % limit
    }

    pub fn draw_elements<const L: usize>(&mut self, count: usize) -> Vec<Gf<L>> {
        read_elements(&self.draw_bytes(8 * L * count)).collect()
    }
}

/// Runs `case_count` cases on every back end that the CPU has, with the same random values.
pub fn check_each_backend(case_count: usize, check: impl Fn(Backend, &mut TestRng, Arena<'_>)) {
    for backend in Backend::list_supported() {
        std::println!("on {}", backend.get_name());
        let rng = &mut TestRng(0);
        with_heap_words(1 << 18, |words| {
            (0..case_count).for_each(|_| check(backend, rng, Arena(words)))
        });
    }
}
