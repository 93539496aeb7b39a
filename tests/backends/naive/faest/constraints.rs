//! "Constraints" of `docs/faest.md`, on polynomials in Y.

use super::super::field::{Element, add, from_bits, multiply, sum};
use super::super::rijndael::{Rijndael, get_shift_source, raise_byte, step_down, uses_sub_word};
use super::Parameters;

const THETAS: [&str; 3] = [
    "053d8555a9979a1ca13fe8ac5560ce0d",
    "310bc8140e6b3662e665d76c966ebdeaccc8a3d56f389763",
    "04c9a8cf20c95833df229845f8f1e16abed68d38a0474e67969788420bdefee7",
];
const ZETA: [u8; 8] = [0x05, 0x09, 0xf9, 0x25, 0xf4, 0x01, 0xb5, 0x8f];
const NU: [u8; 4] = [0x01, 0x50, 0xb0, 0x0c];

/// The signer's has every coefficient. The verifier's has one, which is its value at Δ.
#[derive(Clone)]
pub struct Polynomial<const L: usize> {
    pub degree: usize,
    pub coefficients: Vec<Element<L>>,
}

/// Eight bits, or four for a nibble.
type Byte<const L: usize> = Vec<Polynomial<L>>;

/// Arithmetic on one side's polynomials.
pub struct Ring<const L: usize> {
    /// Y for the signer, and Δ for the verifier.
    y: Polynomial<L>,
    /// The element that stands for each byte.
    embedded: Vec<Element<L>>,
}

impl<const L: usize> Ring<L> {
    pub fn new(y: Vec<Element<L>>) -> Self {
        let parse_limb =
            |i: usize| u64::from_str_radix(&THETAS[L - 2][16 * (L - 1 - i)..][..16], 16).unwrap();
        let theta = std::array::from_fn(parse_limb);
        let powers: Vec<_> = std::iter::successors(Some(from_bits(|i| i == 0)), |&power| {
            Some(multiply(power, theta))
        })
        .take(8)
        .collect();
        let embedded = (0..256)
            .map(|byte| sum((0..8).filter(|i| byte >> i & 1 == 1).map(|i| powers[i])))
            .collect();
        Self { y: Polynomial { degree: 1, coefficients: y }, embedded }
    }

    pub fn make_constant(element: Element<L>) -> Polynomial<L> {
        Polynomial { degree: 0, coefficients: vec![element] }
    }

    /// `[byte]`, squared `j` times.
    fn embed(&self, byte: u8, j: usize) -> Polynomial<L> {
        Self::make_constant(self.embedded[usize::from(raise_byte(byte, 1 << j))])
    }

    pub fn multiply(&self, a: &Polynomial<L>, b: &Polynomial<L>) -> Polynomial<L> {
        let mut coefficients = vec![[0; L]; a.coefficients.len() + b.coefficients.len() - 1];
        for (i, &a) in a.coefficients.iter().enumerate() {
            for (j, &b) in b.coefficients.iter().enumerate() {
                coefficients[i + j] = add(coefficients[i + j], multiply(a, b));
            }
        }
        Polynomial { degree: a.degree + b.degree, coefficients }
    }

    pub fn raise(&self, a: &Polynomial<L>, degree: usize) -> Polynomial<L> {
        (a.degree..degree).fold(a.clone(), |raised, _| self.multiply(&raised, &self.y))
    }

    pub fn add(&self, a: &Polynomial<L>, b: &Polynomial<L>) -> Polynomial<L> {
        let (mut total, term) = (self.raise(a, b.degree), self.raise(b, a.degree));
        total.coefficients.iter_mut().zip(term.coefficients).for_each(|(a, b)| *a = add(*a, b));
        total
    }

    fn sum(&self, terms: impl IntoIterator<Item = Polynomial<L>>) -> Polynomial<L> {
        terms.into_iter().reduce(|a, b| self.add(&a, &b)).unwrap()
    }

    /// `a·b + c`.
    fn multiply_add(
        &self,
        a: &Polynomial<L>,
        b: &Polynomial<L>,
        c: &Polynomial<L>,
    ) -> Polynomial<L> {
        self.add(&self.multiply(a, b), c)
    }

    fn multiply_all<'a>(&self, factors: impl Iterator<Item = &'a Polynomial<L>>) -> Polynomial<L> {
        factors.fold(self.embed(1, 0), |product, factor| self.multiply(&product, factor))
    }

    fn make_public(&self, bytes: &[u8]) -> Vec<Byte<L>> {
        bytes.iter().map(|byte| (0..8).map(|i| self.embed(byte >> i & 1, 0)).collect()).collect()
    }

    fn xor(&self, a: &Byte<L>, b: &Byte<L>) -> Byte<L> {
        a.iter().zip(b).map(|(a, b)| self.add(a, b)).collect()
    }

    fn xor_blocks(&self, a: &[Byte<L>], b: &[Byte<L>]) -> Vec<Byte<L>> {
        a.iter().zip(b).map(|(a, b)| self.xor(a, b)).collect()
    }

    /// a⟨0⟩ to a⟨count − 1⟩, of a byte or of a nibble.
    fn list_conjugates(&self, a: &[Polynomial<L>], count: usize) -> Vec<Polynomial<L>> {
        let get_basis = |i: usize| if a.len() == 4 { NU[i] } else { 1 << i };
        let conjugate =
            |j| self.sum((0..a.len()).map(|i| self.multiply(&a[i], &self.embed(get_basis(i), j))));
        (0..count).map(conjugate).collect()
    }

    fn unaffine(&self, a: &Byte<L>) -> Byte<L> {
        let mixed = (0..8).map(|i| self.sum([1, 3, 6].map(|back| a[(i + 8 - back) % 8].clone())));
        self.xor(&mixed.collect(), &self.make_public(&[0x05])[0])
    }

    fn mix_columns(&self, state: &[Byte<L>]) -> Vec<Byte<L>> {
        let mix = |index: usize| {
            let [a, b, c, d] = [0, 1, 2, 3].map(|rows| &state[step_down(index, rows)]);
            let mut doubled = self.xor(a, b);
            doubled.rotate_right(1);
            [1, 3, 4].into_iter().for_each(|i| doubled[i] = self.add(&doubled[i], &doubled[0]));
            self.xor(&self.xor(&doubled, b), &self.xor(c, d))
        };
        (0..state.len()).map(mix).collect()
    }

    /// Byte `index` of ShiftRows and MixColumns, with the constants squared `j` times.
    fn shift_and_mix(&self, state: &[Polynomial<L>], index: usize, j: usize) -> Polynomial<L> {
        let get_term = |rows: usize| {
            let source = get_shift_source(state.len(), step_down(index, rows));
            self.multiply(&state[source], &self.embed([2, 3, 1, 1][rows], j))
        };
        self.sum((0..4).map(get_term))
    }

    /// Every constraint, in order, on the bits of the `witness`.
    pub fn list_constraints(
        &self,
        parameters: &Parameters,
        public_key: &[u8],
        witness: &[Polynomial<L>],
    ) -> Vec<Polynomial<L>> {
        let (s, len, round_count) = (8 * L, parameters.block_len, parameters.round_count);
        let (x, y) = public_key.split_at(len);
        let mut constraints = Vec::new();
        if parameters.is_v3 {
            constraints.extend(
                witness.iter().map(|bit| self.multiply(bit, &self.add(bit, &self.embed(1, 0)))),
            );
        }
        constraints.push(self.multiply(&witness[0], &witness[1]));

        let mut unread = witness;
        let mut read = |count: usize, bits: usize| -> Vec<Byte<L>> {
            unread.split_off(..count * bits).unwrap().chunks(bits).map(Vec::from).collect()
        };
        let k = read(s, 8);
        let mut keys = if parameters.is_em {
            self.make_public(&Rijndael::new(x, len).schedule)
        } else {
            k.clone()
        };
        for i in keys.len()..(round_count + 1) * len {
            let word = i / 4 * 4;
            if !uses_sub_word(s, word) {
                keys.push(self.xor(&keys[i - 4], &keys[i - s]));
                continue;
            }
            keys.extend(read(1, 8));
            let constant = if i.is_multiple_of(s) { raise_byte(2, i / s - 1) } else { 0 };
            let output =
                self.xor(&self.xor(&keys[i], &keys[i - s]), &self.make_public(&[constant])[0]);
            let a = self.list_conjugates(
                &keys[word - 4 + (i + usize::from(word.is_multiple_of(s))) % 4],
                2,
            );
            let e = self.list_conjugates(&self.unaffine(&output), 2);
            constraints.extend([
                self.multiply_add(&a[1], &e[0], &a[0]),
                self.multiply_add(&a[0], &e[1], &e[0]),
            ]);
        }

        for (block, y) in y.chunks(len).enumerate() {
            let mut input = x.to_vec();
            input[0] ^= block as u8;
            let input = if parameters.is_em { k.clone() } else { self.make_public(&input) };
            let mut state = self.xor_blocks(&input, &keys);
            for r in (2..=round_count).step_by(2) {
                // Step 4a: P, and P′.
                let mut outputs = [Vec::new(), Vec::new()];
                for a in &state {
                    let a = self.list_conjugates(a, 8);
                    let inverses: Vec<_> = if parameters.is_v3 {
                        (0..8)
                            .map(|j| self.multiply_all(a[..j].iter().chain(&a[j + 1..])))
                            .collect()
                    } else {
                        let norm = self.list_conjugates(&read(1, 4)[0], 4);
                        constraints.push(self.multiply_add(
                            &self.multiply(&norm[0], &a[1]),
                            &a[4],
                            &a[0],
                        ));
                        (0..8).map(|j| self.multiply(&a[(j + 4) % 8], &norm[j % 4])).collect()
                    };
                    for (power, outputs) in outputs.iter_mut().enumerate() {
                        let terms = (0..8).map(|j| {
                            self.multiply(&self.embed(ZETA[j], power), &inverses[(j + power) % 8])
                        });
                        outputs.push(self.sum(terms.chain([self.embed(0x63, power)])));
                    }
                }
                // Step 4c.
                let z = match (r < round_count, parameters.is_em) {
                    (true, _) => read(len, 8),
                    (false, false) => self.xor_blocks(&self.make_public(y), &keys[r * len..]),
                    (false, true) => self
                        .xor_blocks(&self.xor_blocks(&self.make_public(y), &k), &keys[r * len..]),
                };
                state = self.xor_blocks(&self.mix_columns(&z), &keys[r * len..]);
                for index in 0..len {
                    // Step 4b.
                    let kappa = &self.list_conjugates(&keys[(r - 1) * len + index], 1)[0];
                    let q = self.add(&self.shift_and_mix(&outputs[0], index, 0), kappa);
                    // Step 4d.
                    let target = (0..len).find(|&to| get_shift_source(len, to) == index).unwrap();
                    let e = self.list_conjugates(&self.unaffine(&z[target]), 8);
                    if parameters.is_v3 {
                        constraints.push(self.add(&self.multiply_all(e[1..].iter()), &q));
                    } else {
                        let q_squared = self.multiply_add(
                            kappa,
                            kappa,
                            &self.shift_and_mix(&outputs[1], index, 1),
                        );
                        constraints.extend([
                            self.multiply_add(&e[1], &q, &e[0]),
                            self.multiply_add(&e[0], &q_squared, &q),
                        ]);
                    }
                }
            }
        }
        constraints
    }
}
