//! v2's `VOLEHash`, with a column in each lane. Both Horner evaluations are inner products with
//! precomputed powers, so each needs one reduction.

use super::horner::set_powers;
use crate::arch::{Backend, MAX_LANES, MultiplyUnit, Pairs, Words, dispatch};
use crate::faest::correlation::Columns;
use crate::faest::params::{Parameters, V2};
use crate::faest::transcript::Challenge;
use crate::field::{Gf, Packed, Unreduced, as_bytes};
use crate::memory::{read_block, xor_into};

/// The most words of a column that are hashed: ℓ + 2λ bits, in whole elements.
const MAX_WORDS: usize =
    find_max!(V2, |set| (set.witness_len.next_multiple_of(set.seed_len) + 2 * set.seed_len) / 8);

/// The hash under one key.
pub struct ColumnHash<const L: usize> {
    backend: Backend,
    /// The bytes of a column that are hashed.
    len: usize,
    /// r₀ to r₃.
    factors: [Gf<L>; 4],
    /// The powers of q, and of t, from the highest that a column needs down.
    wide: [[u64; MAX_WORDS + MAX_LANES]; L],
    narrow: [u64; MAX_WORDS + MAX_LANES],
}

impl<const L: usize> ColumnHash<L> {
    #[inline(always)]
    pub fn new(backend: Backend, params: &Parameters, challenge: &Challenge<L>) -> Self {
        let len = params.witness_len + 2 * params.seed_len;
        let factors = core::array::from_fn(|j| challenge.get_element(j));
        let mut hash = Self { backend, len, factors, wide: [[0; _]; L], narrow: [0; _] };
        let (elements, t) = (len.div_ceil(8 * L), Gf([challenge.get_element(5).0[0]]));
        let wide = &mut hash.wide.each_mut().map(|row| row.as_mut_slice());
        set_powers(backend, wide, elements, Gf::ONE, challenge.get_element(4));
        set_powers(backend, &mut [&mut hash.narrow], L * elements, Gf::ONE, t);
        hash
    }

    /// Writes the hash of each of the first `columns`, one after another.
    pub fn hash_columns(&self, columns: Columns<'_>, hashes: &mut [u8]) {
        dispatch!(self.backend.multiply, hash_in_lanes(self, columns, hashes));
    }
}

fn hash_in_lanes<U: MultiplyUnit<Vector: Pairs<U>>, const L: usize>(
    unit: U,
    key: &ColumnHash<L>,
    columns: Columns<'_>,
    hashes: &mut [u8],
) {
    unit.run(inline!(move || {
        let (lanes, len, hash_len) = (U::Vector::LANES, key.len, 8 * L + 2);
        let mut words = [U::Vector::splat(unit, 0); MAX_WORDS + 2];
        for (group, hashes) in hashes.chunks_mut(lanes * hash_len).enumerate() {
            let mut strings = [[].as_slice(); MAX_LANES];
            for lane in 0..lanes {
                strings[lane] = columns.get_column(group * lanes + lane);
            }
            for pair in 0..len.div_ceil(16) {
                [words[2 * pair], words[2 * pair + 1]] =
                    Pairs::gather_pairs(unit, inline!(|lane| read_block(strings[lane], 16 * pair)));
            }
            // The padding starts within these two words.
            words[len / 8] = words[len / 8] & U::Vector::splat(unit, (1 << (len % 8 * 8)) - 1);
            words[len / 8 + 1] = U::Vector::splat(unit, 0);

            let zero = Packed::<U, L>::splat(unit, Gf::ZERO);
            let (mut wide, mut narrow) = (Unreduced::zero(unit), Unreduced::<U, 1>::zero(unit));
            for (index, element) in
                words.as_chunks::<L>().0[..len.div_ceil(8 * L)].iter().enumerate()
            {
                let mut power = Gf::ZERO;
                for limb in 0..L {
                    power.0[limb] = key.wide[limb][index];
                    let power = Packed::splat(unit, Gf([key.narrow[L * index + limb]]));
                    narrow = narrow.add(Packed([element[limb]]).mul_unreduced(power, unit));
                }
                wide = wide.add(Packed(*element).mul_unreduced(Packed::splat(unit, power), unit));
            }
            let mut sums = [wide.reduce(unit), zero];
            sums[1].0[0] = narrow.reduce(unit).0[0];

            let mut halves = [[Gf::ZERO; MAX_LANES]; 2];
            for (half, factors) in halves.iter_mut().zip(key.factors.as_chunks::<2>().0) {
                let first = sums[0].mul_unreduced(Packed::splat(unit, factors[0]), unit);
                let second = sums[1].mul_unreduced(Packed::splat(unit, factors[1]), unit);
                first.add(second).reduce(unit).scatter(&mut half[..lanes]);
            }
            for (lane, hash) in hashes.chunks_exact_mut(hash_len).enumerate() {
                hash.copy_from_slice(
                    &as_bytes(&[halves[0][lane].encode(), halves[1][lane].encode()])[..hash_len],
                );
                xor_into(hash, &strings[lane][len..][..hash_len]);
            }
        }
    }));
}
