//! FAEST v3 and v2, as `docs/faest.md` gives them.

pub mod bits;
mod constraints;
mod gates;
pub mod vole;

use aimer::ParameterSet;
use bits::{Bits, add_to, from_element, from_number, pack, reduce, to_element, to_number, unpack};
use constraints::{Polynomial, Ring};
use gates::Gates;
use vole::{Nodes, Vole, hash_column, hash_elements, run_prg, split_challenge};

use super::field::{Element, add, bytes, elements, from_bits, multiply};
use super::rijndael::{Rijndael, raise_byte, uses_sub_word, xor};
use super::{Draw, Oracle, xof};

pub struct Parameters {
    is_v3: bool,
    is_em: bool,
    /// B, β and R.
    block_len: usize,
    block_count: usize,
    round_count: usize,
}

/// An element has `L` limbs, and `WIDE` is three times that.
pub struct Faest<const L: usize, const WIDE: usize> {
    parameters: Parameters,
    /// ℓ, w and T.
    witness_bits: usize,
    grinding_bits: usize,
    max_path_len: usize,
    /// Each vector's k.
    depths: Vec<usize>,
    /// In v3.
    gates: Option<Gates<L>>,
}

impl<const L: usize, const WIDE: usize> Faest<L, WIDE> {
    /// `row` is w, ℓ, τ and T, from the manual's table.
    pub fn new<P: ParameterSet>(row: [usize; 4]) -> Self {
        let [grinding_bits, witness_bits, vector_count, max_path_len] = row;
        let (is_v3, block_len) = (P::FORMAT == "v3", P::SECRET_KEY_LEN - 8 * L);
        let depths: Vec<_> = (0..vector_count)
            .map(|t| (64 * L - grinding_bits + vector_count - 1 - t) / vector_count)
            .collect();
        let parameters = Parameters {
            is_v3,
            is_em: P::NAME.contains("em"),
            block_len,
            block_count: P::PUBLIC_KEY_LEN / block_len - 1,
            round_count: 6 + 2 * L,
        };
        let gates = is_v3.then(|| Gates::new(P::NAME, &depths));
        Self { parameters, witness_bits, grinding_bits, max_path_len, depths, gates }
    }

    fn hash(&self, domain: u8, parts: &[&[u8]], len: usize) -> Vec<u8> {
        xof(8 * L, &[&parts.concat(), &[domain]], len)
    }

    /// D.
    fn get_degree(&self) -> usize {
        if self.parameters.is_v3 { 7 } else { 3 }
    }

    /// The public key and the witness of `x ‖ k`.
    fn extend_witness(&self, secret_key: &[u8]) -> (Vec<u8>, Bits) {
        let Parameters { is_v3, is_em, block_len, block_count, round_count } = self.parameters;
        let (x, k) = secret_key.split_at(block_len);
        let cipher = Rijndael::new(if is_em { x } else { k }, block_len);
        let (mut public_key, mut witness) = (x.to_vec(), unpack(k));
        for offset in (k.len()..cipher.schedule.len())
            .filter(|&offset| !is_em && uses_sub_word(k.len(), offset))
        {
            witness.extend(unpack(&cipher.schedule[offset..][..4]));
        }
        for block in 0..block_count {
            let (mut input, mut round) = (if is_em { k } else { x }.to_vec(), 0);
            input[0] ^= block as u8;
            let output = cipher.trace(&input, &mut |trace| {
                round += 1;
                if round % 2 == 0 && round < round_count {
                    witness.extend(unpack(&trace.shifted));
                } else if round % 2 == 1 && !is_v3 {
                    let to_nibble =
                        |&a: &u8| [0, 6, 7, 2].map(|bit| raise_byte(a, 238) >> bit & 1 == 1);
                    witness.extend(trace.input.iter().flat_map(to_nibble));
                }
            });
            public_key.extend(if is_em { xor(&output, k) } else { output });
        }
        (public_key, witness)
    }

    fn cut_slices<'a>(&self, mut bits: &'a [bool]) -> Vec<&'a [bool]> {
        self.depths.iter().map(|&depth| bits.split_off(..depth).unwrap()).collect()
    }

    fn lift(&self, bits: &[bool]) -> Element<L> {
        self.gates.as_ref().map_or_else(|| to_element(bits), |gates| gates.lift.apply(bits))
    }

    /// The V of the first `count` rows.
    fn lift_rows(&self, vole: &Vole, count: usize) -> Vec<Element<L>> {
        (0..count)
            .map(|i| self.lift(&vole.columns.iter().map(|column| column[i]).collect::<Bits>()))
            .collect()
    }

    /// For each gate, the first bits of the hash of its label plus `offset`.
    fn hash_labels(&self, gates: &Gates<L>, iv: &[u8], vole: &Vole, offset: &[bool]) -> Vec<Bits> {
        let values: Vec<_> =
            self.lift_rows(vole, 64 * L).into_iter().map(|tag| gates.evaluate_g(tag)).collect();
        let hash_label = |e: usize| {
            let mut label: Bits = values.iter().map(|row| row[e]).collect();
            add_to(&mut label, offset);
            unpack(&self.hash(5, &[iv, &(e as u32).to_le_bytes(), &pack(&label)], 2))
        };
        (0..values[0].len()).map(hash_label).collect()
    }

    /// v3's Ū of mask `m`, from its σ.
    fn combine(&self, gates: &Gates<L>, vole: &Vole, m: usize, sigma: Bits) -> Element<L> {
        let (mut columns, mut input) = (&vole.columns[..], Bits::new());
        for (&depth, &modulus) in self.depths.iter().zip(&gates.moduli) {
            let mut rho = vec![false; 2 * depth];
            for (power, column) in columns.split_off(..depth).unwrap().iter().enumerate() {
                add_to(
                    &mut rho[power..],
                    &column[self.witness_bits + m * self.depths[0]..][..depth],
                );
            }
            input.extend(from_number(reduce(&rho, modulus), depth));
        }
        gates.combine.apply(&[input, sigma].concat())
    }

    /// v2's two Ū.
    fn sum_mask_rows(&self, vole: &Vole) -> Vec<Element<L>> {
        let rows = self.lift_rows(vole, self.witness_bits + 128 * L);
        let combine = |rows: &[Element<L>]| {
            vole::evaluate_horner(from_bits(|i| i == 1), rows.iter().rev().copied())
        };
        rows[self.witness_bits..].chunks(64 * L).map(combine).collect()
    }

    fn derive_iv(&self, iv_pre: &[u8], mu: &[u8]) -> Vec<u8> {
        self.hash(4, &[iv_pre, if self.parameters.is_v3 { mu } else { &[] }], 16)
    }

    /// Step 5. `corrections` is `c ‖ c_mult`.
    fn derive_chall_1(&self, mu: &[u8], vole: &Vole, corrections: &[u8], iv_pre: &[u8]) -> Vec<u8> {
        let digests = vole
            .commitments
            .iter()
            .flat_map(|commitments| self.hash(1, &[&commitments.concat()], 16 * L));
        let com = self.hash(1, &[&digests.collect::<Vec<_>>()], 16 * L);
        match self.parameters.is_v3 {
            true => self.hash(9, &[mu, &com, corrections, iv_pre], 64 * L + 8),
            false => {
                self.hash(9, &[mu, &com, corrections, &self.derive_iv(iv_pre, mu)], 40 * L + 8)
            }
        }
    }

    /// v2's ṽ, with `u_tilde` added to the columns whose bit of `chall_3` is set.
    fn hash_columns(
        &self,
        chall_1: &[u8],
        vole: &Vole,
        u_tilde: &[u8],
        chall_3: &[bool],
    ) -> Vec<u8> {
        let mut v_tilde = Vec::new();
        for (column, &is_set) in vole.columns.iter().zip(chall_3) {
            let hash = pack(&hash_column::<L>(chall_1, column));
            v_tilde.extend(if is_set { xor(&hash, u_tilde) } else { hash });
        }
        v_tilde.resize(64 * L * u_tilde.len(), 0);
        v_tilde
    }

    /// a(Y).
    fn hash_constraints(
        &self,
        ring: &Ring<L>,
        public_key: &[u8],
        chall_2: &[u8],
        bits: Vec<Vec<Element<L>>>,
        masks: Vec<Vec<Element<L>>>,
    ) -> Vec<Element<L>> {
        let to_polynomial = |coefficients| Polynomial { degree: 1, coefficients };
        let witness: Vec<_> = bits.into_iter().map(to_polynomial).collect();
        let constraints = ring.list_constraints(&self.parameters, public_key, &witness);
        let raised: Vec<_> = constraints
            .iter()
            .map(|constraint| ring.raise(constraint, self.get_degree()).coefficients)
            .collect();
        let key = split_challenge::<L>(chall_2);
        let hash_coefficient = |power: usize| {
            let sums = [2, 3].map(|point| {
                vole::evaluate_horner(key[point], raised.iter().map(|terms| terms[power]))
            });
            add(multiply(key[0], sums[0]), multiply(key[1], sums[1]))
        };
        let mut a: Vec<_> = (0..raised[0].len()).map(hash_coefficient).collect();
        for (m, mask) in masks.into_iter().take(self.get_degree() - 1).enumerate() {
            let term = ring.raise(&to_polynomial(mask), m + 1).coefficients;
            a.iter_mut().zip(term).for_each(|(a, term)| *a = add(*a, term));
        }
        a
    }

    /// The hidden leaves and their path, if `chall_3` passes both tests of step 7.
    fn decode_challenge(&self, chall_3: &[u8]) -> Option<(Vec<usize>, Vec<usize>)> {
        let bits = unpack(chall_3);
        (to_number(&bits[64 * L - self.grinding_bits..]) == 0).then_some(())?;
        let hidden: Vec<_> = self.cut_slices(&bits).into_iter().map(to_number).collect();
        let path = self.find_path(&hidden);
        (path.len() <= self.max_path_len).then_some((hidden, path))
    }

    fn count_correction_bits(&self) -> usize {
        self.witness_bits + if self.parameters.is_v3 { 0 } else { 192 * L + 16 }
    }
}

impl<const L: usize, const WIDE: usize> Oracle for Faest<L, WIDE> {
    fn generate(&self, draw: Draw<'_>) -> [Vec<u8>; 2] {
        let k = std::iter::repeat_with(|| draw(8 * L)).find(|k| k[0] & 3 != 3).unwrap();
        let secret_key = [draw(self.parameters.block_len), k].concat();
        let public_key = self.extend_witness(&secret_key).0;
        [secret_key, public_key]
    }

    fn sign(&self, secret_key: &[u8], message: &[u8], draw: Draw<'_>) -> Vec<u8> {
        let (s, ell, (public_key, witness)) =
            (8 * L, self.witness_bits, self.extend_witness(secret_key));
        let mu = self.hash(8, &[&public_key, message], 2 * s);
        let mut root =
            self.hash(3, &[&secret_key[self.parameters.block_len..], &mu, &draw(s)], s + 16);
        let iv_pre = root.split_off(s);
        let iv = self.derive_iv(&iv_pre, &mu);

        let mut nodes = Nodes::from([(0, root.clone())]);
        let vole = self.expand_vole(&iv, &mut nodes, &vec![0; self.depths.len()]);
        let (u, tags) = (&vole.sums[0], self.lift_rows(&vole, ell));
        let truncate = |sum: &Bits| pack(&sum[..self.count_correction_bits()]);
        let mut signature: Vec<_> =
            vole.sums[1..].iter().flat_map(|sum| xor(&truncate(u), &truncate(sum))).collect();

        let (mut mask_values, mut mask_tags) = (Vec::new(), Vec::new());
        if let Some(gates) = &self.gates {
            let high_bits = unpack(&run_prg(&iv, &root, (1 << 31) - 1, 16));
            let [plain, offset] =
                [&[][..], &u[..64 * L]].map(|offset| self.hash_labels(gates, &iv, &vole, offset));
            for (m, high_bits) in high_bits.chunks(self.grinding_bits).take(10).enumerate() {
                let slices = vole
                    .sums
                    .iter()
                    .zip(&self.depths)
                    .map(|(sum, &depth)| &sum[ell + m * self.depths[0]..][..depth]);
                let value = add(
                    self.lift(&slices.collect::<Vec<_>>().concat()),
                    multiply(gates.multiply_moduli(), to_element(high_bits)),
                );
                let c_mult = gates
                    .evaluate_f(value)
                    .into_iter()
                    .enumerate()
                    .map(|(e, f)| f ^ plain[e][m] ^ offset[e][m]);
                signature.extend(pack(&c_mult.collect::<Bits>()));
                mask_values.push(value);
                mask_tags.push(self.combine(
                    gates,
                    &vole,
                    m,
                    plain.iter().map(|hash| hash[m]).collect(),
                ));
            }
        } else {
            mask_values = u[ell..].chunks(64 * L).take(2).map(to_element).collect();
            mask_tags = self.sum_mask_rows(&vole);
        }

        let chall_1 = self.derive_chall_1(&mu, &vole, &signature, &iv_pre);
        let (u_tilde, v_tilde) = if self.parameters.is_v3 {
            let values: Vec<_> =
                u[..ell].chunks(1).map(to_element).chain(mask_values.clone()).collect();
            (
                bytes(&hash_elements(&chall_1, &values)),
                bytes(&hash_elements(&chall_1, &[&tags[..], &mask_tags].concat())),
            )
        } else {
            let u_tilde = pack(&hash_column::<L>(&chall_1, u));
            let v_tilde = self.hash_columns(&chall_1, &vole, &u_tilde, &[false; 256]);
            (u_tilde, v_tilde)
        };
        let d = xor(&pack(&witness), &pack(&u[..ell]));
        let chall_2 = self.hash(10, &[&chall_1, &u_tilde, &v_tilde, &d], 3 * s + 8);

        let ring = Ring::new(vec![[0; L], to_element(&[true])]);
        let bits =
            tags.iter().zip(witness).map(|(&tag, bit)| vec![tag, to_element(&[bit])]).collect();
        let masks =
            mask_tags.into_iter().zip(mask_values).map(|(tag, value)| vec![tag, value]).collect();
        let mut a = self.hash_constraints(&ring, &public_key, &chall_2, bits, masks);
        assert_eq!(a.pop(), Some([0; L]), "the witness is false");

        let mut candidates = (0_u32..).map(u32::to_le_bytes).map(|ctr| {
            let chall_3 = self.hash(11, &[&chall_2, &bytes(&a), &ctr], s);
            Some((self.decode_challenge(&chall_3)?, chall_3, ctr))
        });
        let ((hidden, path), chall_3, ctr) = candidates.find_map(|candidate| candidate).unwrap();
        signature.extend([u_tilde, d, bytes(&a[1..])].concat());
        signature.extend(
            vole.commitments
                .iter()
                .zip(hidden)
                .flat_map(|(commitments, index)| &commitments[index]),
        );
        signature.extend(path.iter().flat_map(|node| &nodes[node]));
        [signature, vec![0; s * (self.max_path_len - path.len())], chall_3, iv_pre, ctr.into()]
            .concat()
    }

    fn verify(&self, public_key: &[u8], message: &[u8], mut signature: &[u8]) -> bool {
        let (s, ell, vector_count) = (8 * L, self.witness_bits, self.depths.len());
        let gate_count = self.gates.as_ref().map_or(0, |gates| gates.evaluate_f([0; L]).len());
        let commitment_len = if self.parameters.is_em { 2 * s } else { 3 * s };
        let [c, c_mult, u_tilde, d, a, hidden_commitments, path_nodes, chall_3, iv_pre, ctr] = [
            (vector_count - 1) * self.count_correction_bits() / 8,
            10 * gate_count / 8,
            if self.parameters.is_v3 { 4 * s } else { s + 2 },
            ell / 8,
            (self.get_degree() - 1) * s,
            vector_count * commitment_len,
            self.max_path_len * s,
            s,
            16,
            4,
        ]
        .map(|len| signature.split_off(..len).unwrap());
        let Some((hidden, path)) = self.decode_challenge(chall_3) else { return false };
        if path_nodes[s * path.len()..].iter().any(|&byte| byte != 0) {
            return false;
        }

        let mu = self.hash(8, &[public_key, message], 2 * s);
        let (iv, challenge_bits) = (self.derive_iv(iv_pre, &mu), unpack(chall_3));
        let mut nodes = path.into_iter().zip(path_nodes.chunks(s).map(Vec::from)).collect();
        let mut vole = self.expand_vole(&iv, &mut nodes, &hidden);
        for (t, commitment) in hidden_commitments.chunks(commitment_len).enumerate() {
            vole.commitments[t][hidden[t]] = commitment.into();
        }
        let mut column_indices = self.depths[0]..;
        for (correction, &depth) in
            unpack(c).chunks(self.count_correction_bits()).zip(&self.depths[1..])
        {
            let indices = column_indices.by_ref().take(depth).filter(|&i| challenge_bits[i]);
            indices.for_each(|i| add_to(&mut vole.columns[i], correction));
        }
        let (delta, tags) =
            (self.lift(&challenge_bits[..vole.columns.len()]), self.lift_rows(&vole, ell));

        let chall_1 = self.derive_chall_1(&mu, &vole, &[c, c_mult].concat(), iv_pre);
        let (mask_tags, v_tilde) = if let Some(gates) = &self.gates {
            let (hashes, g) = (self.hash_labels(gates, &iv, &vole, &[]), gates.evaluate_g(delta));
            let combine = |(m, c_mult): (usize, &[bool])| {
                self.combine(
                    gates,
                    &vole,
                    m,
                    (0..gate_count).map(|e| hashes[e][m] ^ g[e] & c_mult[e]).collect(),
                )
            };
            let mask_tags: Vec<_> =
                unpack(c_mult).chunks(gate_count).enumerate().map(combine).collect();
            let hash = hash_elements(&chall_1, &[&tags[..], &mask_tags].concat())
                .into_iter()
                .zip(elements(u_tilde));
            (
                mask_tags,
                bytes(
                    &hash
                        .map(|(own, u_tilde)| add(own, multiply(delta, u_tilde)))
                        .collect::<Vec<_>>(),
                ),
            )
        } else {
            (
                self.sum_mask_rows(&vole),
                self.hash_columns(&chall_1, &vole, u_tilde, &challenge_bits),
            )
        };
        let chall_2 = self.hash(10, &[&chall_1, u_tilde, &v_tilde, d], 3 * s + 8);

        let bits = tags
            .into_iter()
            .zip(unpack(d))
            .map(|(tag, d)| vec![if d { add(tag, delta) } else { tag }])
            .collect();
        let masks = mask_tags.into_iter().map(|tag| vec![tag]).collect();
        let at_delta =
            self.hash_constraints(&Ring::new(vec![delta]), public_key, &chall_2, bits, masks)[0];
        let a0 = vole::evaluate_horner(delta, elements(a).into_iter().rev().chain([at_delta]));
        chall_3 == self.hash(11, &[&chall_2, &pack(&from_element(a0)), a, ctr], s)
    }
}
