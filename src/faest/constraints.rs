//! `OWFConstraints`: "Constraints" of `docs/faest.md`, hashed and evaluated at some values of Y.
//!
//! The verifier evaluates them at Δ, and the signer at D small points. All that is linear in the
//! bits is computed once for each coefficient. Lanes are columns of the state, in every pair of
//! rounds of every block.

use super::kernels::conjugates::{
    GatherUnit, InputMap, LaneWires, compute_conjugates, sum_products,
};
use super::kernels::interpolation::{MAX_DEGREE, PerPoint};
use super::owf::{get_shift_source, get_shift_target};
use super::params::Parameters;
use super::wires::{Circuit, Wire, WitnessBits, mix_column};
use super::zk_hash::{FIRST_KEY_CONSTRAINT, ZkHash, locate_constraints};
use crate::arch::{Backend, MAX_LANES, Words, dispatch};
use crate::field::{Gf, Packed};
use crate::memory::Zeroable;

/// The S-box is `Σ ζ_j·a^(−2ʲ) + 0x63`.
const ZETA: [u8; 8] = [0x05, 0x09, 0xf9, 0x25, 0xf4, 0x01, 0xb5, 0x8f];

/// The witness, as one side holds it.
pub struct System<'a, const L: usize> {
    pub params: &'a Parameters,
    pub circuit: Circuit<'a>,
    pub zk_hash: &'a ZkHash<'a, L>,
    /// Each bit at the first point.
    pub at_first_point: WitnessBits<'a, L>,
    /// Each bit's coefficient of Y, if there are more points: those of `get_point`.
    pub linear_coefficients: Option<WitnessBits<'a, L>>,
}

impl<const L: usize> System<'_, L> {
    /// The hash of the constraints at each of `points`.
    pub fn evaluate(&self, backend: Backend, points: &[Gf<L>]) -> PerPoint<L> {
        let degree = self.params.degree;
        // Each point's powers.
        let mut powers = [PerPoint::ZEROED; MAX_DEGREE];
        for (powers, &y) in powers.iter_mut().zip(points) {
            powers[1] = y;
            (2..degree).for_each(|i| powers[i] = powers[i - 1].mul(y, backend));
        }
        let powers = &powers[..points.len()];
        let [mut sums, quadratic] = dispatch!(backend.multiply, evaluate_in_lanes(self, powers));
        for ((sum, quadratic), y) in sums.iter_mut().zip(quadratic).zip(powers) {
            let [squares, tags] = self.zk_hash.bit_hashes;
            *sum += (quadratic + squares + tags.mul(y[1], backend)).mul(y[degree - 2], backend);
        }
        sums
    }
}

/// The hashes of the constraints of degree D, and of those of degree 2.
fn evaluate_in_lanes<U: GatherUnit, const L: usize>(
    unit: U,
    system: &System<'_, L>,
    powers: &[PerPoint<L>],
) -> [PerPoint<L>; 2] {
    unit.run(inline!(move || {
        let (params, zero) = (system.params, Packed::splat(unit, Gf::ZERO));
        let lanes = U::Vector::LANES;
        let evaluator = Evaluator { unit, system, powers };
        let mut sums = [[zero; MAX_DEGREE]; 2];
        for first in (0..params.key_sbox_count).step_by(lanes) {
            evaluator.add_key_schedule_constraints(first, &mut sums[1]);
        }
        for first in
            (0..params.block_count * params.round_count / 2 * params.block_len / 4).step_by(lanes)
        {
            evaluator.add_round_constraints(first, &mut sums[0]);
        }
        evaluator.add_key_bits_constraint(&mut sums[1]);

        let mut totals = [PerPoint::ZEROED; 2];
        for (total, sum) in totals.as_flattened_mut().iter_mut().zip(sums.as_flattened()) {
            *total = sum.sum_lanes();
        }
        totals
    }))
}

type Sums<U, const L: usize> = [Packed<U, L>; MAX_DEGREE];

/// Where one column of one pair of rounds lies.
#[derive(Clone, Copy, Default)]
struct Column {
    block: usize,
    pair: usize,
    /// Its first byte in the state.
    position: usize,
    /// The pair's first constraint, unless the lane is unused.
    constraints: Option<usize>,
}

#[derive(Clone, Copy)]
struct Evaluator<'a, U, const L: usize> {
    unit: U,
    system: &'a System<'a, L>,

    powers: &'a [PerPoint<L>],
}

impl<U: GatherUnit, const L: usize> Evaluator<'_, U, L> {
    /// Constraint 2: the key's first two bits are not both set.
    #[inline(always)]
    fn add_key_bits_constraint(&self, sums: &mut Sums<U, L>) {
        let weight = self.load_weights(|lane| (lane == 0).then_some(0));
        self.for_each_point(
            inline!(|witness| {
                let mut bits = [Gf::ZERO; 2];
                for limb in 0..witness.count_limbs().min(L) {
                    [bits[0].0[limb], bits[1].0[limb], ..] =
                        witness.evaluate_wire(Wire::from_bits(0), limb, 1);
                }
                [self.splat(bits[0]), self.splat(bits[1])]
            }),
            inline!(|point, [first, second]| {
                sums[point] = sums[point].add(self.mul(&weight, &self.mul(first, second)))
            }),
        );
    }

    /// `KeyExpCstrnts`: constraints 3, for the S-boxes of the schedule from `first` on.
    #[inline(always)]
    fn add_key_schedule_constraints(&self, first: usize, sums: &mut Sums<U, L>) {
        let (unit, params) = (self.unit, self.system.params);
        let get_sbox = |lane: usize| {
            self.system.circuit.get_key_sbox((first + lane).min(params.key_sbox_count - 1))
        };
        let [inputs, outputs] = [0, 1].map(|side| Self::list_wires(|lane| get_sbox(lane)[side]));
        let constraint = |lane, i| {
            (first + lane < params.key_sbox_count)
                .then(|| FIRST_KEY_CONSTRAINT + 2 * (first + lane) + i)
        };
        let first_weight = &self.load_weights(|lane| constraint(lane, 0));
        let second_weight = &self.load_weights(|lane| constraint(lane, 1));
        self.for_each_point(
            inline!(|witness| {
                let a = compute_conjugates(unit, witness, &inputs, InputMap::Byte, 2);
                let e = compute_conjugates(unit, witness, &outputs, InputMap::InverseAffine, 2);
                [a[0], a[1], e[0], e[1]]
            }),
            inline!(|point, [a0, a1, e0, e1]| {
                let y = &self.get_power(point, 1);
                let one = sum_products(unit, [[a1, e0], [a0, y]]);
                let other = sum_products(unit, [[a0, e1], [e0, y]]);
                let weighted = sum_products(unit, [[first_weight, &one], [second_weight, &other]]);
                sums[point] = sums[point].add(weighted);
            }),
        );
    }

    /// `EncCstrnts`: constraints 4, for the columns from `first` on.
    #[inline(always)]
    fn add_round_constraints(&self, first: usize, sums: &mut Sums<U, L>) {
        let params = self.system.params;
        let (len, pairs) = (params.block_len, params.round_count / 2);
        let mut columns = [Column::default(); MAX_LANES];
        for (column, index) in columns[..U::Vector::LANES].iter_mut().zip(first..) {
            let (instance, position) = (4 * index / len, 4 * index % len);
            let (block, pair) = (instance / pairs, instance % pairs);
            if block < params.block_count {
                *column = Column {
                    block,
                    pair,
                    position,
                    constraints: Some(locate_constraints(params, instance)),
                };
            }
        }
        // P, and in v2 P′, less the S-box's constant, for each point and each row after ShiftRows.
        let mut p = [[[self.splat(Gf::ZERO); 4]; 2]; MAX_DEGREE];
        for row in 0..4 {
            self.apply_first_sbox(&columns, row, &mut p, sums);
        }
        for row in 0..4 {
            self.add_second_sbox_constraints(&columns, row, &p, sums);
        }
    }

    /// Step 4a: `InvNormConstraints` and `SBoxAffine`.
    ///
    /// With `N_j = a⟨j⟩·a⟨j + 4⟩`, or in v2 its inverse, the eight terms of P pair up.
    #[inline(always)]
    fn apply_first_sbox(
        &self,
        columns: &[Column; MAX_LANES],
        row: usize,
        p: &mut [[[Packed<U, L>; 4]; 2]],
        sums: &mut Sums<U, L>,
    ) {
        let (unit, params) = (self.unit, self.system.params);
        let source = |lane: usize| get_shift_source(params.block_len, columns[lane].position + row);
        let bytes = Self::list_wires(|lane| {
            self.system.circuit.get_state(columns[lane].block, columns[lane].pair, source(lane))
        });
        let zeta: &[Gf<L>; 8] = &const { Gf::embed(ZETA, 0) };
        if params.is_v3 {
            return self.for_each_point(
                inline!(|witness| {
                    let a = compute_conjugates(unit, witness, &bytes, InputMap::Byte, 8);
                    let [p0, p1, p2, p3] = self.combine_pairs(&a, zeta, 0);
                    [a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7], p0, p1, p2, p3]
                }),
                inline!(|point, [a0, a1, a2, a3, a4, a5, a6, a7, p0, p1, p2, p3]| {
                    let (n0, n1) = (&self.mul(a0, a4), &self.mul(a1, a5));
                    let (n2, n3) = (&self.mul(a2, a6), &self.mul(a3, a7));
                    let (n01, p01) = (&self.mul(n0, n1), &sum_products(unit, [[p0, n1], [p1, n0]]));
                    let (n23, p23) = (&self.mul(n2, n3), &sum_products(unit, [[p2, n3], [p3, n2]]));
                    p[point][0][row] = sum_products(unit, [[p01, n23], [p23, n01]]);
                }),
            );
        }
        let locate_norms =
            |lane: usize| params.locate_pair(columns[lane].block, columns[lane].pair);
        let nibbles =
            Self::list_wires(|lane| Wire::from_bits(8 * locate_norms(lane) + 4 * source(lane)));
        let weight = self.load_weights(|lane| Some(columns[lane].constraints? + source(lane)));
        self.for_each_point(
            inline!(|witness| {
                let a = compute_conjugates(unit, witness, &bytes, InputMap::Byte, 8);
                let n = compute_conjugates(unit, witness, &nibbles, InputMap::Nibble, 4);
                let [p0, p1, p2, p3] = self.combine_pairs(&a, zeta, 0);
                let [q0, q1, q2, q3] = self.combine_pairs(&a, &const { Gf::embed(ZETA, 1) }, 7);
                [a[0], a[1], a[4], n[0], n[1], n[2], n[3], p0, p1, p2, p3, q0, q1, q2, q3]
            }),
            inline!(|point, [a0, a1, a4, n0, n1, n2, n3, p0, p1, p2, p3, q0, q1, q2, q3]| {
                let norm =
                    sum_products(unit, [[n0, &self.mul(a1, a4)], [a0, &self.get_power(point, 2)]]);
                sums[point] = sums[point].add(self.mul(&weight, &norm));
                p[point][0][row] = sum_products(unit, [[n0, p0], [n1, p1], [n2, p2], [n3, p3]]);
                p[point][1][row] = sum_products(unit, [[n0, q0], [n1, q1], [n2, q2], [n3, q3]]);
            }),
        );
    }

    /// What multiplies the other pairs, if `I_j` has the factor `factors[j + offset]`.
    #[inline(always)]
    fn combine_pairs(
        &self,
        a: &[Packed<U, L>; 8],
        factors: &[Gf<L>; 8],
        offset: usize,
    ) -> [Packed<U, L>; 4] {
        let mut pairs = [a[0]; 4];
        for j in 0..4 {
            let (low, high) =
                (self.splat(factors[(j + offset) % 8]), self.splat(factors[(j + 4 + offset) % 8]));
            pairs[j] = sum_products(self.unit, [[&low, &a[j + 4]], [&high, &a[j]]]);
        }
        pairs
    }

    /// Steps 4b to 4d: `ShiftRows`, `MixColumns`, `AddRoundKey` and `InverseShiftRows`.
    ///
    /// MixColumns fixes the S-box's constant, so that is added to κ.
    #[inline(always)]
    fn add_second_sbox_constraints(
        &self,
        columns: &[Column; MAX_LANES],
        row: usize,
        p: &[[[Packed<U, L>; 4]; 2]],
        sums: &mut Sums<U, L>,
    ) {
        let (unit, params) = (self.unit, self.system.params);
        let (len, position) = (params.block_len, |lane: usize| columns[lane].position + row);
        let circuit = &self.system.circuit;
        let keys = Self::list_wires(|lane| {
            circuit.get_round_key(2 * columns[lane].pair + 1, position(lane))
        });
        let outputs = Self::list_wires(|lane| {
            let Column { block, pair, .. } = columns[lane];
            circuit.get_shifted_state(block, pair, get_shift_target(len, position(lane)))
        });
        let [two, four]: [Gf<L>; 2] = const { Gf::embed([2, 4], 0) };
        let (two, four) = (self.splat(two), self.splat(four));
        if params.is_v3 {
            let weight =
                self.load_weights(|lane| Some(columns[lane].constraints? + position(lane)));
            return self.for_each_point(
                inline!(|witness| {
                    let mut forms =
                        compute_conjugates(unit, witness, &outputs, InputMap::InverseAffine, 8);
                    forms[0] = compute_conjugates(unit, witness, &keys, InputMap::Offset, 1)[0];
                    forms
                }),
                inline!(|point, [kappa, e1, e2, e3, e4, e5, e6, e7]| {
                    let low = self.mul(&self.mul(e1, e2), &self.mul(e3, e4));
                    let high = self.mul(&self.mul(e5, e6), e7);
                    let rest =
                        sum_products(unit, [[&low, &high], [kappa, &self.get_power(point, 6)]]);
                    let constraint = rest.add(self.mix_column(&p[point][0], row, &two));
                    sums[point] = sums[point].add(self.mul(&weight, &constraint));
                }),
            );
        }
        let constraint =
            |lane: usize, i| Some(columns[lane].constraints? + len + 2 * position(lane) + i);
        let first_weight = &self.load_weights(|lane| constraint(lane, 0));
        let second_weight = &self.load_weights(|lane| constraint(lane, 1));
        self.for_each_point(
            inline!(|witness| {
                let e = compute_conjugates(unit, witness, &outputs, InputMap::InverseAffine, 2);
                [compute_conjugates(unit, witness, &keys, InputMap::Offset, 1)[0], e[0], e[1]]
            }),
            inline!(|point, [kappa, e0, e1]| {
                let y = &self.get_power(point, 1);
                let q = &self.mix_column(&p[point][0], row, &two).add(self.mul(kappa, y));
                let square = &self.mix_column(&p[point][1], row, &four).add(kappa.square(unit));
                let one = sum_products(unit, [[e1, q], [e0, &self.get_power(point, 2)]]);
                let other = sum_products(unit, [[e0, square], [q, y]]);
                let weighted = sum_products(unit, [[first_weight, &one], [second_weight, &other]]);
                sums[point] = sums[point].add(weighted);
            }),
        );
    }

    /// Passes `emit` every point's index, and the values there of some linear `forms`.
    #[inline(always)]
    fn for_each_point<const N: usize>(
        &self,
        forms: impl Fn(&WitnessBits<'_, L>) -> [Packed<U, L>; N],
        mut emit: impl FnMut(usize, &[Packed<U, L>; N]),
    ) {
        self.unit.run(inline!(move || {
            let mut values = forms(&self.system.at_first_point);
            let mut linear_terms = None;
            if let Some(witness) = &self.system.linear_coefficients {
                linear_terms = Some(forms(witness));
            }
            for point in 0..self.powers.len() {
                if let (Some(linear_terms), 1..) = (&linear_terms, point) {
                    for i in 0..N {
                        let mut step = linear_terms[i];
                        for _ in 0..point.trailing_zeros() {
                            step = step.mul_by_x();
                        }
                        values[i] = values[i].add(step);
                    }
                }
                emit(point, &values);
            }
        }));
    }

    #[inline(always)]
    fn list_wires(get_wire: impl Fn(usize) -> Wire) -> LaneWires {
        let mut wires = LaneWires::default();
        (0..U::Vector::LANES).for_each(|lane| wires[lane] = get_wire(lane));
        wires
    }

    /// The weight of each lane's constraint, or zero.
    #[inline(always)]
    fn load_weights(&self, constraint: impl Fn(usize) -> Option<usize>) -> Packed<U, L> {
        let mut rows = [[0; MAX_LANES]; L];
        for lane in 0..U::Vector::LANES {
            let weight =
                constraint(lane).map_or(Gf::ZERO, |index| self.system.zk_hash.get_weight(index));
            (0..L).for_each(|limb| rows[limb][lane] = weight.0[limb]);
        }
        Packed::load(self.unit, &rows, 0)
    }

    #[inline(always)]
    fn mix_column(
        &self,
        column: &[Packed<U, L>; 4],
        row: usize,
        two: &Packed<U, L>,
    ) -> Packed<U, L> {
        mix_column(inline!(|row| column[row]), row, Packed::add, inline!(|sum| self.mul(&sum, two)))
    }

    #[inline(always)]
    fn mul(&self, a: &Packed<U, L>, b: &Packed<U, L>) -> Packed<U, L> {
        sum_products(self.unit, [[a, b]])
    }

    #[inline(always)]
    fn get_power(&self, point: usize, exponent: usize) -> Packed<U, L> {
        self.splat(self.powers[point][exponent])
    }

    #[inline(always)]
    fn splat(&self, element: Gf<L>) -> Packed<U, L> {
        Packed::splat(self.unit, element)
    }
}
