//! AES's field of bytes, and its copy inside GF(2^λ). All of it is for constants.

use crate::field::Gf;

pub const fn multiply_bytes(mut a: u8, mut b: u8) -> u8 {
    let mut product = 0;
    while b != 0 {
        product ^= a * (b & 1);
        (a, b) = ((a << 1) ^ ((a >> 7) * 0x1b), b >> 1);
    }
    product
}

/// `byte`, squared this often.
pub const fn square_repeatedly(byte: u8, squarings: usize) -> u8 {
    if squarings == 0 { byte } else { square_repeatedly(multiply_bytes(byte, byte), squarings - 1) }
}

pub const fn get_bit_conjugates(squarings: usize) -> [u8; 8] {
    let (mut images, mut i) = ([0; 8], 0);
    while i < 8 {
        images[i] = square_repeatedly(1 << i, squarings);
        i += 1;
    }
    images
}

/// Generators of GF(4), GF(16) and GF(256). Squaring the k-th 2ᵏ times adds 1 to it.
pub const TOWER: [u8; 3] = {
    let (mut tower, mut k) = ([0; 3], 0);
    while k < 3 {
        while square_repeatedly(tower[k], 1 << k) != tower[k] ^ 1 {
            tower[k] += 1;
        }
        k += 1;
    }
    tower
};

/// For each of `bytes`, which products of [`TOWER`]'s generators add up to it. Bit k of a
/// product's index says whether the k-th generator is in it.
pub const fn to_tower_basis<const N: usize>(bytes: [u8; N]) -> [u8; N] {
    const fn from_tower_basis(coordinates: u8, level: usize) -> u8 {
        if level == 0 {
            return coordinates & 1;
        }
        let high = from_tower_basis(coordinates >> (1 << (level - 1)), level - 1);
        from_tower_basis(coordinates, level - 1) ^ multiply_bytes(high, TOWER[level - 1])
    }
    let (mut coordinates, mut i) = ([0; N], 0);
    while i < N {
        while from_tower_basis(coordinates[i], 3) != bytes[i] {
            coordinates[i] += 1;
        }
        i += 1;
    }
    coordinates
}

impl<const L: usize> Gf<L> {
    /// The powers of θ, the image of the byte 2.
    const THETA_POWERS: [Self; 8] = {
        let limbs: &[u64] = match L {
            2 => &[0xa13f_e8ac_5560_ce0d, 0x053d_8555_a997_9a1c],
            3 => &[0xccc8_a3d5_6f38_9763, 0xe665_d76c_966e_bdea, 0x310b_c814_0e6b_3662],
            _ => &[
                0x9697_8842_0bde_fee7,
                0xbed6_8d38_a047_4e67,
                0xdf22_9845_f8f1_e16a,
                0x04c9_a8cf_20c9_5833,
            ],
        };
        let theta = Self(*limbs.first_chunk().expect("one for each field"));
        let (mut powers, mut i) = ([Self::ONE; 8], 1);
        while i < 8 {
            powers[i] = powers[i - 1].mul_vartime(theta);
            i += 1;
        }
        powers
    };

    /// The images of `bytes`, each squared this often.
    pub const fn embed<const N: usize>(bytes: [u8; N], squarings: usize) -> [Self; N] {
        let (mut elements, mut bit) = ([Self::ZERO; N], 0);
        while bit < 8 * N {
            if square_repeatedly(bytes[bit / 8], squarings) >> (bit % 8) & 1 == 1 {
                elements[bit / 8] = elements[bit / 8].add_const(Self::THETA_POWERS[bit % 8]);
            }
            bit += 1;
        }
        elements
    }
}

/// The images of the bits under the inverse of the S-box's linear map.
pub const INVERSE_AFFINE: [u8; 8] = [0x4a, 0x94, 0x29, 0x52, 0xa4, 0x49, 0x92, 0x25];
