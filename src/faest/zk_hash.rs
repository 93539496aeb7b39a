//! `ZKHash`. It is linear, so it is stored as a weight for each constraint, and the constraints can
//! be summed in any order.

use super::kernels::horner::{Horner, Terms, set_powers};
use super::params::Parameters;
use super::transcript::Challenge;
use crate::arch::{Backend, MAX_LANES};
use crate::field::{Batch, Gf};
use crate::memory::{Arena, Table, round_up_words};

/// The key schedule's constraints start after the one on the key's first bits.
pub const FIRST_KEY_CONSTRAINT: usize = 1;

/// The first constraint of a `pair` of rounds, counted through all blocks. The indices leave out
/// v3's constraints on single bits.
pub const fn locate_constraints(params: &Parameters, pair: usize) -> usize {
    let per_pair = params.block_len * if params.is_v3 { 1 } else { 3 };
    FIRST_KEY_CONSTRAINT + 2 * params.key_sbox_count + pair * per_pair
}

/// The powers that are computed at once.
const CHUNK_LEN: usize = 128;

pub struct ZkHash<'a, const L: usize> {
    /// `r₀·qⁱ + r₁·tⁱ`, from the last constraint on a single bit on.
    weights: Batch<'a, L>,
    /// The hash of the constraints on single bits. For a bit b, (V + b·Y)·(V + b·Y + Y) is
    /// `V² + V·Y`, so these are the hashes of V² and of V, for either side.
    pub bit_hashes: [Gf<L>; 2],
}

const fn count_weights(params: &Parameters) -> usize {
    1 + locate_constraints(params, params.block_count * params.round_count / 2)
}

/// The arena words that [`ZkHash::new`] needs.
pub const fn count_words(params: &Parameters) -> usize {
    params.lambda / 64 * (round_up_words(count_weights(params)) + CHUNK_LEN + MAX_LANES)
}

impl<'a, const L: usize> ZkHash<'a, L> {
    #[inline(never)]
    pub fn new(
        backend: Backend,
        params: &Parameters,
        chall_2: &Challenge<L>,
        tags: &Batch<'_, L>,
        arena: &mut Arena<'a>,
    ) -> Self {
        let (count, row_count) = (count_weights(params), 8 * params.witness_len);
        let stride = round_up_words(count);
        let mut weights = Batch(Table::new(arena.take_zeroed(L * stride), L, stride));
        let mut bit_hashes = [Gf::ZERO; 2];
        for i in 0..2 {
            let (mut lowest, point) = (chall_2.get_element(i), chall_2.get_element(2 + i));
            let mut highest = lowest;
            for end in (1..=count).rev().step_by(CHUNK_LEN) {
                let (len, stride) = (end.min(CHUNK_LEN), CHUNK_LEN + MAX_LANES);
                let mut powers =
                    Batch(Table::new(arena.open_scope().take_zeroed(L * stride), L, stride));
                let step =
                    set_powers(backend, &mut powers.0.get_rows_mut(stride), len, lowest, point);
                for (limb, powers) in powers.0.get_rows::<L>(0, len).into_iter().enumerate() {
                    let weights = weights.0.get_words_mut(limb, end - len);
                    weights.iter_mut().zip(powers).for_each(|(weight, power)| *weight ^= power);
                }
                (lowest, highest) = (lowest.mul(step, backend), powers.get(0, 0));
            }
            if params.is_v3 {
                let (mut horner, tags) = (Horner::new(backend), tags.0.get_rows(0, row_count));
                horner.set_point(point);
                for (sum, terms) in
                    bit_hashes.iter_mut().zip([Terms::SquaresOf(tags), Terms::Elements(tags)])
                {
                    *sum += horner.evaluate(terms, row_count).mul(highest, backend);
                }
            }
        }
        Self { weights, bit_hashes }
    }

    pub fn get_weight(&self, constraint: usize) -> Gf<L> {
        self.weights.get(0, 1 + constraint)
    }
}
