//! The fields, a bit at a time.

use std::array;
use std::vec::Vec;

pub type Element<const L: usize> = [u64; L];

pub fn bit<const L: usize>(x: Element<L>, index: usize) -> bool {
    x[index / 64] >> (index % 64) & 1 == 1
}

pub fn from_bits<const L: usize>(is_set: impl Fn(usize) -> bool) -> Element<L> {
    array::from_fn(|limb| (0..64).map(|i| u64::from(is_set(64 * limb + i)) << i).sum())
}

pub fn add<const L: usize>(a: Element<L>, b: Element<L>) -> Element<L> {
    array::from_fn(|i| a[i] ^ b[i])
}

pub fn sum<const L: usize>(terms: impl IntoIterator<Item = Element<L>>) -> Element<L> {
    terms.into_iter().fold([0; L], add)
}

pub fn multiply<const L: usize>(a: Element<L>, b: Element<L>) -> Element<L> {
    let low_terms = match L {
        1 => 0x1b,
        2 | 3 => 0x87,
        4 => 0x425,
        6 => 0x100d,
        9 => 0x2019,
        _ => 0xa0011,
    };
    (0..64 * L).rev().fold([0; L], |product, index| {
        let carry =
            |i| if i == 0 { (product[L - 1] >> 63) * low_terms } else { product[i - 1] >> 63 };
        let doubled = array::from_fn(|i| (product[i] << 1) ^ carry(i));
        if bit(b, index) { add(doubled, a) } else { doubled }
    })
}

/// `exponent` is an integer with the bits of an element.
pub fn raise<const L: usize>(base: Element<L>, exponent: Element<L>) -> Element<L> {
    (0..64 * L).rev().fold(from_bits(|index| index == 0), |power, index| {
        let squared = multiply(power, power);
        if bit(exponent, index) { multiply(squared, base) } else { squared }
    })
}

/// M·x, for the matrix with these `rows`.
pub fn apply<const L: usize>(rows: &[Element<L>], x: Element<L>) -> Element<L> {
    sum((0..64 * L).filter(|&r| bit(x, r)).map(|r| rows[r]))
}

pub fn bytes<const L: usize>(elements: &[Element<L>]) -> Vec<u8> {
    elements.as_flattened().iter().flat_map(|limb| limb.to_le_bytes()).collect()
}

pub fn elements<const L: usize>(bytes: &[u8]) -> Vec<Element<L>> {
    let element = |limbs: &[[u8; 8]; L]| limbs.map(u64::from_le_bytes);
    bytes.as_chunks().0.as_chunks().0.iter().map(element).collect()
}
