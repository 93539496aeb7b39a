//! K, which is GF(256) or GF(2¹⁶). An element of the first is one of the second with a zero high
//! byte, so one multiplication serves both.

use std::sync::LazyLock;

use super::super::rijndael::multiply_bytes;

static BYTE_PRODUCTS: LazyLock<Vec<[u8; 256]>> = LazyLock::new(|| {
    (0..=255).map(|a| std::array::from_fn(|b| multiply_bytes(a, b as u8))).collect()
});

/// (a₀ + a₁ν)(b₀ + b₁ν), where ν² = ν + 0x20.
pub fn multiply(a: u16, b: u16) -> u16 {
    let times = |a: u8, b: u8| BYTE_PRODUCTS[usize::from(a)][usize::from(b)];
    let ([a0, a1], [b0, b1]) = (a.to_le_bytes(), b.to_le_bytes());
    let top = times(a1, b1);
    u16::from_le_bytes([times(a0, b0) ^ times(top, 0x20), times(a0, b1) ^ times(a1, b0) ^ top])
}

pub fn add(a: &[u16], b: &[u16]) -> Vec<u16> {
    assert_eq!(a.len(), b.len());
    a.iter().zip(b).map(|(a, b)| a ^ b).collect()
}

pub fn scale(factor: u16, vector: &[u16]) -> Vec<u16> {
    vector.iter().map(|&element| multiply(factor, element)).collect()
}

/// The inner product, over the length of the shorter vector.
pub fn dot(a: &[u16], b: &[u16]) -> u16 {
    a.iter().zip(b).fold(0, |sum, (&a, &b)| sum ^ multiply(a, b))
}

/// The elements of K that stand for a packed vector over a field of `bits` bits.
pub fn unpack(packed: &[u8], bits: usize) -> Vec<u16> {
    const NIBBLES: [u16; 16] = [
        0x00, 0x01, 0xe0, 0xe1, 0x5d, 0x5c, 0xbd, 0xbc, 0xb0, 0xb1, 0x50, 0x51, 0xed, 0xec, 0x0d,
        0x0c,
    ];
    let get_element = |index: usize| match bits {
        1 => u16::from(packed[index / 8] >> (index % 8) & 1),
        4 => NIBBLES[usize::from(packed[index / 2] >> (index % 2 * 4) & 15)],
        8 => u16::from(packed[index]),
        _ => u16::from_le_bytes([packed[2 * index], packed[2 * index + 1]]),
    };
    (0..8 * packed.len() / bits).map(get_element).collect()
}

/// The bytes of a vector over K, whose elements have `bits` bits.
pub fn pack(vector: &[u16], bits: usize) -> Vec<u8> {
    vector.iter().flat_map(|element| element.to_le_bytes().into_iter().take(bits / 8)).collect()
}
