//! `StateToConjugates`, `InvNormToConjugates` and `InverseAffine`: from the bits of a byte to `a⟨0⟩`,
//! `a⟨1⟩` and so on, with a byte in each lane.
//!
//! As specified, the eight conjugates take 56 multiplications by constants. Here the byte is first
//! written in the basis of products of the generators g₀, g₁ and g₂ of [`TOWER`], which takes only
//! XORs. Conjugate j replaces each g_k by g_k^(2ʲ), and that is g_k^(2^(j mod 2ᵏ)) plus bit k of j.
//! So a pair `low + high·g_k` has two images, which differ by `high`: a butterfly with one
//! multiplication. Three layers of four butterflies give all eight conjugates in 12.

use super::bytes::{INVERSE_AFFINE, TOWER, get_bit_conjugates, to_tower_basis};
use crate::arch::{MAX_LANES, MultiplyUnit, Pairs, Words, load_block};
use crate::faest::wires::{Wire, WitnessBits};
use crate::field::{Gf, Packed};

/// A multiplier whose lanes can be gathered.
pub trait GatherUnit: MultiplyUnit<Vector: Pairs<Self>> {}

impl<U: MultiplyUnit<Vector: Pairs<U>>> GatherUnit for U {}

/// A byte or a nibble for each lane.
pub type LaneWires = [Wire; MAX_LANES];

/// The sum of some products. It is called, not inlined, to keep its many users small.
#[inline(always)]
pub fn sum_products<U: MultiplyUnit, const L: usize, const N: usize>(
    unit: U,
    pairs: [[&Packed<U, L>; 2]; N],
) -> Packed<U, L> {
    unit.run(inline!(move || {
        let mut sum = pairs[0][0].mul_unreduced(*pairs[0][1], unit);
        for [a, b] in &pairs[1..] {
            sum = sum.add(a.mul_unreduced(**b, unit));
        }
        sum.reduce(unit)
    }))
}

/// The affine map from some bits to the byte that they represent.
#[derive(Clone, Copy)]
pub enum InputMap {
    Byte,
    /// The byte plus the S-box's constant.
    Offset,
    /// The inverse of the S-box's affine map.
    InverseAffine,
    /// A norm, in v2's basis of GF(16).
    Nibble,
}

/// The first `count` conjugates of `wires`. The rest of the result is unspecified.
#[inline(always)]
pub fn compute_conjugates<U: GatherUnit, const L: usize>(
    unit: U,
    witness: &WitnessBits<'_, L>,
    wires: &LaneWires,
    input_map: InputMap,
    count: usize,
) -> [Packed<U, L>; 8] {
    unit.run(inline!(move || {
        let mut values = [Packed::splat(unit, Gf::ZERO); 8];
        let mut bytes = [[0; 8]; MAX_LANES];
        for limb in 0..witness.count_limbs().min(L) {
            for lane in 0..U::Vector::LANES {
                bytes[lane] = witness.evaluate_wire(wires[lane], limb, U::Vector::LANES);
            }
            let (bits, one) =
                (gather_bits(unit, &bytes), U::Vector::splat(unit, witness.get_one().0[limb]));
            const BITS: [u8; 8] = to_tower_basis(get_bit_conjugates(0));
            const UNDONE: [u8; 8] = to_tower_basis(INVERSE_AFFINE);
            const NIBBLE: [u8; 8] = to_tower_basis([0x01, 0x50, 0xb0, 0x0c, 0, 0, 0, 0]);
            const CONSTANTS: [u8; 2] = to_tower_basis([0x63, 0x05]);
            let coordinates = match input_map {
                InputMap::Byte => apply_affine(unit, bits, BITS, one, 0),
                InputMap::Offset => apply_affine(unit, bits, BITS, one, CONSTANTS[0]),
                InputMap::InverseAffine => apply_affine(unit, bits, UNDONE, one, CONSTANTS[1]),
                InputMap::Nibble => apply_affine(unit, bits, NIBBLE, one, 0),
            };
            for i in 0..8 {
                values[i].0[limb] = coordinates[i];
            }
        }
        let generators: &[[Gf<L>; 3]; 4] = &const {
            [Gf::embed(TOWER, 0), Gf::embed(TOWER, 1), Gf::embed(TOWER, 2), Gf::embed(TOWER, 3)]
        };
        let layers = if matches!(input_map, InputMap::Nibble) { 2 } else { 3 };
        for layer in 0..layers {
            // The low bits of an index have become those of a conjugate's index.
            let half = 1 << layer;
            for conjugate in 0..half.min(count) {
                let generator = Packed::splat(unit, generators[conjugate][layer]);
                let mut low = conjugate;
                while low < 1 << layers {
                    values[low] = values[low].add(values[low + half].mul(generator, unit));
                    values[low + half] = values[low + half].add(values[low]);
                    low += 2 * half;
                }
            }
        }
        values
    }))
}

#[inline(always)]
fn gather_bits<U: GatherUnit>(unit: U, bytes: &[[u64; 8]; MAX_LANES]) -> [U::Vector; 8] {
    let mut bits = [U::Vector::splat(unit, 0); 8];
    unrolled!(|i| [0 1 2 3] {
        [bits[2 * i], bits[2 * i + 1]] =
            Pairs::gather_pairs(unit, inline!(|lane| load_block(&bytes[lane].as_chunks().0[i])));
    });
    bits
}

/// The map that sends bit `i` to `images[i]`, and adds `constant`.
#[inline(always)]
fn apply_affine<U: GatherUnit>(
    unit: U,
    bits: [U::Vector; 8],
    images: [u8; 8],
    one: U::Vector,
    constant: u8,
) -> [U::Vector; 8] {
    let mut sums = [U::Vector::splat(unit, 0); 8];
    for to in 0..8 {
        if constant >> to & 1 == 1 {
            sums[to] = one;
        }
        for from in 0..8 {
            if images[from] >> to & 1 == 1 {
                sums[to] = sums[to] ^ bits[from];
            }
        }
    }
    sums
}
