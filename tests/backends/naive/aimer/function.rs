//! AIM2 and AIM3.

use super::super::field::{Element, add, apply, bit, from_bits, multiply, raise, sum};
use super::hash;

/// The γⱼ of n = 128, 192 and 256, one after another.
const PI: &str = "243f6a8885a308d313198a2e03707344a4093822299f31d0082efa98ec4e6c89\
    452821e638d01377be5466cf34e90c6cc0ac29b7c97c50dd3f84d5b5b54709179216d5d98979fb1bd1310ba698dfb5ac\
    2ffd72dbd01adfb7b8e1afed6a267e96ba7c9045f12c7f9924a19947b3916cf7\
    0801f2e2858efc16636920d871574e69a458fea3f4933d7e0d95748f728eb658\
    718bcd5882154aee7b54a41dc25a59b59c30d5392af26013c5d1b023286085f0";

type Matrix<const L: usize> = Vec<Element<L>>;

pub struct Function<const L: usize> {
    is_aim3: bool,
    exponents: &'static [usize],
    matrices: Vec<Matrix<L>>,
    vectors: Vec<Element<L>>,
    /// Each map x ↦ x^(2^eⱼ).
    frobenius: Vec<Matrix<L>>,
}

impl<const L: usize> Function<L> {
    pub fn new(is_aim3: bool, iv: &[u8]) -> Self {
        let exponents: &[usize] = match (is_aim3, L) {
            (true, 2) => &[3, 7, 11],
            (true, 3) => &[11, 23, 47],
            (true, _) => &[3, 7, 11, 19],
            (false, 2) => &[49, 91, 3],
            (false, 3) => &[17, 47, 5],
            (false, _) => &[11, 141, 7, 3],
        };
        let (n, ell) = (64 * L, exponents.len() - 1);
        let (matrices, vectors) = if is_aim3 { (2 * ell, ell + 1) } else { (ell, 1) };
        let mut stream = hash(&[iv], matrices * n + vectors);
        let vectors = stream.split_off(matrices * n);
        let matrix = |w: &[Element<L>]| {
            let lower: Vec<_> =
                (0..n).map(|r| from_bits(|i| i == r || i > r && bit(w[r], i))).collect();
            (0..n).map(|r| apply(&lower, from_bits(|i| i == r || i < r && bit(w[r], i)))).collect()
        };
        let frobenius = |&e: &usize| {
            let image_of_x = raise(from_bits(|i| i == 1), from_bits(|i| i == e));
            let powers = std::iter::successors(Some(from_bits(|i| i == 0)), |&power| {
                Some(multiply(power, image_of_x))
            });
            powers.take(n).collect()
        };
        let frobenius = exponents.iter().map(frobenius).collect();
        Self {
            is_aim3,
            exponents,
            matrices: stream.chunks(n).map(matrix).collect(),
            vectors,
            frobenius,
        }
    }

    fn ell(&self) -> usize {
        self.exponents.len() - 1
    }

    fn gamma(&self, j: usize) -> Element<L> {
        let digits = &PI[[0, 64, 160][L - 2] + 16 * L * j..];
        std::array::from_fn(|i| u64::from_str_radix(&digits[16 * (L - 1 - i)..][..16], 16).unwrap())
    }

    /// The witness `pt, t₀…`, and `ct`.
    pub fn evaluate(&self, pt: Element<L>) -> (Vec<Element<L>>, Element<L>) {
        let (n, ell) = (64 * L, self.ell());
        let sbox = |j: usize, x| {
            let numerator = add(apply(&self.frobenius[j], x), from_bits(|i| i == 0));
            multiply(numerator, raise(x, from_bits(|i| i > 0)))
        };
        let mut witness = vec![pt];
        for j in 0..ell {
            witness.push(if self.is_aim3 {
                sbox(j, add(apply(&self.matrices[j], pt), self.vectors[j]))
            } else {
                // The inverse of 2^e − 1 is 1 + 2^e + … + 2^(e·(k − 1)), where e·k = 1 mod n.
                let ones: Vec<_> =
                    (0..).map(|i| i * self.exponents[j] % n).take_while(|&i| i != 1).collect();
                raise(add(pt, self.gamma(j)), from_bits(|i| ones.contains(&i)))
            });
        }
        let [x, ..] = self.product(ell, &witness, pt, true);
        let output = if self.is_aim3 {
            sbox(ell, x)
        } else {
            raise(x, from_bits(|i| i < self.exponents[ell]))
        };
        (witness, add(output, pt))
    }

    /// x, y and z of product `j`, on a witness or on a share of one. Only the last party adds the
    /// terms in brackets.
    pub fn product(
        &self,
        j: usize,
        witness: &[Element<L>],
        ct: Element<L>,
        is_last: bool,
    ) -> [Element<L>; 3] {
        let (ell, pt, ts) = (self.ell(), witness[0], &witness[1..]);
        let plus = |value, bracketed| if is_last { add(value, bracketed) } else { value };
        let last_layer = &self.matrices[self.matrices.len() - ell..];
        let mixed = || sum(last_layer.iter().zip(ts).map(|(matrix, &t)| apply(matrix, t)));
        let (x, y) = match (self.is_aim3, j < ell) {
            (true, true) => (plus(apply(&self.matrices[j], pt), self.vectors[j]), ts[j]),
            (true, false) => (plus(mixed(), self.vectors[ell]), plus(pt, ct)),
            (false, true) => (ts[j], pt),
            (false, false) => (plus(mixed(), self.vectors[0]), pt),
        };
        let power = apply(&self.frobenius[j], x);
        let z = match self.is_aim3 {
            true => plus(power, from_bits(|i| i == 0)),
            false => add(power, multiply(if j < ell { self.gamma(j) } else { ct }, x)),
        };
        [x, y, z]
    }
}
