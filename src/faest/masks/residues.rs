//! v3's constants, derived at compile time by the Chinese remainder theorem.
//!
//! Let N be the product of the vectors' moduli and of the places. A polynomial of lower degree is
//! the sum, over those q, of N/q times a *term*: its residue times the inverse of N/q, modulo q. A
//! product of n bits and n − w bits has three more coefficients, which `top` gives as a term for
//! N itself. So `Combine` is a sum of small terms times constants, and `lift` is the same over
//! the vectors' moduli alone.

#![allow(long_running_const_eval, reason = "each set of tables takes a fraction of a second")]

use super::gates::{COMMON_PLACES, PLACES, TOP};
use super::polynomial::{
    find_next_irreducible, get_degree, invert_mod, multiply_mod, reduce_mod, reverse_coefficients,
};
use crate::arch::MAX_LANES;
use crate::faest::params::{Parameters, V3};
use crate::field::Gf;

const MAX_VECTORS: usize = find_max!(V3, |set| set.tree.vector_count);
const MAX_GATES: usize = find_max!(V3, |set| set.gate_count);

/// The most moduli, and a SIMD vector more.
pub const MAX_MODULI: usize = MAX_VECTORS + PLACES.len() + MAX_LANES;

pub struct Tables<const L: usize> {
    /// The image of each bit under `lift`.
    pub lift: [[Gf<L>; 64]; L],
    /// M.
    pub product: Gf<L>,
    /// The residues of each power of X at every place in turn. Those of `top` are left as zero.
    pub residues: [[Gf<L>; 64]; L],
    /// Each vector's modulus, and the inverse of N over it.
    pub slices: [[u32; 2]; MAX_VECTORS],
    /// The degree of each place that the set has, `top` first, and the number of its gates.
    places: [[u8; 2]; PLACES.len()],
    place_count: usize,
    /// For each gate, the bits of its place's residue that f adds up, and those that g does.
    pub gate_masks: [[u16; 2]; MAX_GATES],
    /// What each gate adds to its place's term.
    pub gate_terms: [u16; MAX_GATES],
    /// Limb by limb, N over each vector's modulus and then over each place, in the field.
    pub cofactors: [[u64; MAX_MODULI]; L],
}

impl<const L: usize> Tables<L> {
    /// The degree of each place, and the number of its gates.
    pub fn list_places(&self) -> impl ExactSizeIterator<Item = [usize; 2]> {
        self.places[..self.place_count].iter().map(|place| place.map(usize::from))
    }

    /// After the common places, the set has those from `first` on that no vector has taken.
    pub const fn new(params: &Parameters, first: u32) -> Self {
        let mut tables = Self {
            lift: [[Gf::ZERO; 64]; L],
            product: Gf::ZERO,
            residues: [[Gf::ZERO; 64]; L],
            slices: [[0; 2]; _],
            places: [[0; 2]; _],
            place_count: 0,
            gate_masks: [[0; 2]; _],
            gate_terms: [0; _],
            cofactors: [[0; _]; L],
        };
        let mut moduli = [0; MAX_MODULI];
        let mut vector = 0;
        while vector < params.tree.vector_count {
            let floor = 1 << params.tree.get_depth(vector);
            let is_first = vector == 0 || vector == params.tree.long_vector_count;
            moduli[vector] =
                find_next_irreducible(if is_first { floor } else { moduli[vector - 1] });
            vector += 1;
        }
        tables.set_lift(params, moduli.split_at(params.tree.vector_count).0);

        let (mut index, mut bits, mut places) = (0, 0, [0; PLACES.len()]);
        while bits < params.lambda - 1 {
            let modulus = PLACES[index].modulus;
            if index < COMMON_PLACES || modulus >= first && !contains(&moduli, modulus) {
                // `top` divides nothing.
                moduli[params.tree.vector_count + tables.place_count] =
                    if modulus == TOP { 1 } else { modulus };
                places[tables.place_count] = index;
                tables.places[tables.place_count] =
                    [get_degree(modulus) as u8, PLACES[index].count as u8];
                tables.place_count += 1;
                tables.set_residues(modulus, bits);
                bits += get_degree(modulus);
            }
            index += 1;
        }
        assert!(bits == params.lambda - 1);
        tables.set_terms(
            params,
            moduli.split_at(params.tree.vector_count + tables.place_count).0,
            &places,
        );
        tables
    }

    const fn set_lift(&mut self, params: &Parameters, moduli: &[u32]) {
        let mut cofactors = [Gf::ZERO; MAX_MODULI];
        set_cofactors(moduli, Gf::ONE, &mut cofactors);
        self.product = multiply_small(cofactors[0], moduli[0]);
        let (mut vector, top) = (0, params.column_count);
        while vector < moduli.len() {
            let mut image = multiply_small(cofactors[vector], invert_cofactor(moduli, vector));
            let mut bit = params.get_slice(vector).start;
            while bit < params.get_slice(vector).end {
                self.lift[bit / 64][bit % 64] = image;
                image = image.mul_by_x();
                if image.0[top / 64] >> (top % 64) == 1 {
                    image = image.add_const(self.product);
                }
                bit += 1;
            }
            vector += 1;
        }
    }

    const fn set_residues(&mut self, modulus: u32, start: usize) {
        let (limb, shift, top) = (start / 64, start % 64, 1 << get_degree(modulus));
        let (residues, mut residue, mut power) = (self.residues.as_flattened_mut(), 1, 0);
        while power < 64 * L && modulus != TOP {
            let shifted = (residue as u128) << shift;
            residues[power].0[limb] |= shifted as u64;
            if shifted >> 64 != 0 {
                residues[power].0[limb + 1] |= (shifted >> 64) as u64;
            }
            residue <<= 1;
            residue ^= if residue >= top { modulus } else { 0 };
            power += 1;
        }
    }

    /// `places` are indices in [`PLACES`].
    const fn set_terms(&mut self, params: &Parameters, moduli: &[u32], places: &[usize]) {
        let mut cofactors = [Gf::<L>::ZERO; MAX_MODULI];
        set_cofactors(moduli, Gf::ONE, &mut cofactors);
        let (mut index, mut gates) = (0, 0);
        while index < moduli.len() {
            let mut limb = 0;
            while limb < L {
                self.cofactors[limb][index] = cofactors[index].0[limb];
                limb += 1;
            }
            let inverse = invert_cofactor(moduli, index);
            if index < params.tree.vector_count {
                self.slices[index] = [moduli[index], inverse];
            } else {
                let (place, mut gate) = (&PLACES[places[index - params.tree.vector_count]], 0);
                while gate < place.count {
                    let term = multiply_mod(place.products[gate], inverse, place.modulus);
                    self.gate_masks[gates] = place.masks[gate];
                    self.gate_terms[gates] =
                        if place.modulus == TOP { reverse_coefficients(term, 2) } else { term }
                            as u16;
                    (gate, gates) = (gate + 1, gates + 1);
                }
            }
            index += 1;
        }
        assert!(gates == params.gate_count);
    }
}

const fn contains(moduli: &[u32], modulus: u32) -> bool {
    let mut i = 0;
    while i < moduli.len() && moduli[i] != modulus {
        i += 1;
    }
    i < moduli.len()
}

const fn multiply_small<const L: usize>(element: Gf<L>, polynomial: u32) -> Gf<L> {
    element.mul_vartime(Gf::from_word(polynomial as u64))
}

/// For each of `moduli`, `outer` times all the others.
const fn set_cofactors<const L: usize>(moduli: &[u32], outer: Gf<L>, cofactors: &mut [Gf<L>]) {
    const fn multiply_all<const L: usize>(mut product: Gf<L>, mut moduli: &[u32]) -> Gf<L> {
        while let [first, rest @ ..] = moduli {
            (product, moduli) = (multiply_small(product, *first), rest);
        }
        product
    }
    if moduli.len() == 1 {
        cofactors[0] = outer;
        return;
    }
    let (left, right) = moduli.split_at(moduli.len() / 2);
    let (for_left, for_right) = cofactors.split_at_mut(left.len());
    set_cofactors(left, multiply_all(outer, right), for_left);
    set_cofactors(right, multiply_all(outer, left), for_right);
}

/// The inverse of the product of the other moduli, modulo the one at `index`. For `top`, which is
/// listed as 1, it is that of their reversals.
const fn invert_cofactor(moduli: &[u32], index: usize) -> u32 {
    let is_top = moduli[index] == 1;
    let modulus = if is_top { TOP } else { moduli[index] };
    let (mut product, mut i) = (1, 0);
    while i < moduli.len() {
        if i != index {
            let other = if is_top {
                reverse_coefficients(moduli[i], get_degree(moduli[i]))
            } else {
                moduli[i]
            };
            product = multiply_mod(product, reduce_mod(other, modulus), modulus);
        }
        i += 1;
    }
    invert_mod(product, modulus)
}
