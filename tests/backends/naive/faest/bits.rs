//! Bit strings, which are also little-endian numbers and polynomials over GF(2).

use super::super::field::{Element, bit, from_bits};

pub type Bits = Vec<bool>;

pub fn unpack(bytes: &[u8]) -> Bits {
    (0..8 * bytes.len()).map(|i| bytes[i / 8] >> (i % 8) & 1 == 1).collect()
}

pub fn pack(bits: &[bool]) -> Vec<u8> {
    bits.chunks(8).map(|byte| to_number(byte) as u8).collect()
}

pub fn to_number(bits: &[bool]) -> usize {
    bits.iter().rev().fold(0, |number, &bit| number << 1 | usize::from(bit))
}

pub fn from_number(number: usize, len: usize) -> Bits {
    (0..len).map(|i| number >> i & 1 == 1).collect()
}

/// Extends `bits` with zeros.
pub fn to_element<const L: usize>(bits: &[bool]) -> Element<L> {
    from_bits(|i| bits.get(i) == Some(&true))
}

pub fn from_element<const L: usize>(element: Element<L>) -> Bits {
    (0..64 * L).map(|i| bit(element, i)).collect()
}

/// Adds `term` to the start of `sum`.
pub fn add_to(sum: &mut [bool], term: &[bool]) {
    sum[..term.len()].iter_mut().zip(term).for_each(|(sum, term)| *sum ^= term);
}

/// The remainder of `polynomial` by a small `modulus`.
pub fn reduce(polynomial: &[bool], modulus: usize) -> usize {
    polynomial.iter().rev().fold(0, |remainder, &bit| {
        let shifted = remainder << 1 | usize::from(bit);
        shifted.min(shifted ^ modulus)
    })
}

/// A GF(2)-linear map to elements, which Gaussian elimination finds from samples of it.
pub struct LinearMap<const L: usize> {
    /// Entry `i` is an input whose lowest set bit is `i`, in 128-bit words, and its image.
    basis: Vec<Option<(Vec<u128>, Element<L>)>>,
}

impl<const L: usize> LinearMap<L> {
    /// Panics if the samples contradict each other.
    pub fn interpolate(len: usize, samples: impl Iterator<Item = (Bits, Element<L>)>) -> Self {
        let mut map = Self { basis: vec![None; len] };
        for (input, image) in samples {
            match map.eliminate(&input, image) {
                (Some((pivot, rest)), image) => map.basis[pivot] = Some((rest, image)),
                (None, image) => assert_eq!(image, [0; L], "the map is not linear"),
            }
        }
        map
    }

    pub fn apply(&self, input: &[bool]) -> Element<L> {
        let (rest, image) = self.eliminate(input, [0; L]);
        assert!(rest.is_none(), "the samples do not determine this image");
        image
    }

    fn eliminate(
        &self,
        input: &[bool],
        mut image: Element<L>,
    ) -> (Option<(usize, Vec<u128>)>, Element<L>) {
        let to_word =
            |bits: &[bool]| bits.iter().rev().fold(0, |word, &bit| word << 1 | u128::from(bit));
        let mut words: Vec<u128> = input.chunks(128).map(to_word).collect();
        while let Some(index) = words.iter().position(|&word| word != 0) {
            let pivot = 128 * index + words[index].trailing_zeros() as usize;
            let Some((known, known_image)) = &self.basis[pivot] else {
                return (Some((pivot, words)), image);
            };
            words.iter_mut().zip(known).for_each(|(word, known)| *word ^= known);
            image = super::super::field::add(image, *known_image);
        }
        (None, image)
    }
}
