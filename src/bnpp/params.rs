//! The numbers that define a proof.

use crate::arch::MAX_LANES;
use crate::hash::Rate;

#[derive(Clone, Copy)]
pub struct Parameters {
    /// The limbs in an element.
    pub limb_count: usize,
    /// τ.
    pub tau: usize,
    /// log₂ N.
    pub depth: usize,
    /// ℓ + 1: the elements in the witness, and the products.
    pub product_count: usize,
    /// G: the distinct y.
    pub multiplier_count: usize,
}

impl Parameters {
    /// Rejects, at compile time, whatever the prover cannot run.
    pub const fn new(
        bits: usize,
        repetitions: usize,
        parties: usize,
        products: usize,
        multipliers: usize,
    ) -> Self {
        assert!(bits.is_multiple_of(64));
        assert!(matches!(repetitions, 1..=256) && parties <= 256, "each is hashed as one byte");
        assert!(parties.is_power_of_two() && parties >= MAX_LANES, "parties fill whole vectors");
        assert!(0 < multipliers && multipliers <= products, "each y is an element of the witness");
        assert!(multipliers <= 4, "`Batch::read_columns` reads at most four elements at once");
        let depth = parties.ilog2() as usize;
        let params = Self {
            limb_count: bits / 64,
            tau: repetitions,
            depth,
            product_count: products,
            multiplier_count: multipliers,
        };
        let block_len = params.get_rate().get_block_len();
        assert!(params.count_bytes(4) + 1 < block_len, "the hash of step 2 takes one block");
        params
    }

    /// N.
    pub const fn count_parties(&self) -> usize {
        1 << self.depth
    }

    pub const fn get_rate(&self) -> Rate {
        Rate::for_security(64 * self.limb_count)
    }

    /// The length of this many elements.
    pub const fn count_bytes(&self, elements: usize) -> usize {
        8 * self.limb_count * elements
    }

    /// The elements that a party has shares of: the witness, each mask a, and c.
    pub const fn count_shares(&self) -> usize {
        self.product_count + self.multiplier_count + 1
    }

    /// The bytes that this many repetitions add to `h1`.
    pub const fn get_committed_len(&self, repetitions: usize) -> usize {
        self.count_bytes(repetitions * (2 * self.count_parties() + self.product_count + 1))
    }

    /// The bytes that this many repetitions add to `h2`.
    pub const fn get_broadcast_len(&self, repetitions: usize) -> usize {
        self.count_bytes(repetitions * self.count_parties() * (self.multiplier_count + 1))
    }

    /// The elements that a repetition adds to the signature.
    pub const fn get_opening_len(&self) -> usize {
        self.depth + 2 + self.product_count + 1 + self.multiplier_count
    }

    pub const fn get_signature_len(&self) -> usize {
        self.count_bytes(1 + 2 + 2 + self.tau * self.get_opening_len())
    }
}
