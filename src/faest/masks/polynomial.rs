//! Small public polynomials over GF(2), for constants. Bit `i` is the coefficient of Xⁱ.

pub const fn get_degree(polynomial: u32) -> usize {
    polynomial.ilog2() as usize
}

pub const fn reduce_mod(mut polynomial: u32, modulus: u32) -> u32 {
    while polynomial.leading_zeros() <= modulus.leading_zeros() {
        polynomial ^= modulus << (modulus.leading_zeros() - polynomial.leading_zeros());
    }
    polynomial
}

pub const fn multiply(a: u32, mut b: u32) -> u32 {
    let mut product = 0;
    while b != 0 {
        product ^= a << b.trailing_zeros();
        b &= b - 1;
    }
    product
}

pub const fn multiply_mod(a: u32, b: u32, modulus: u32) -> u32 {
    reduce_mod(multiply(a, b), modulus)
}

/// By Euclid's algorithm. `residue` and `modulus` have no common factor.
pub const fn invert_mod(residue: u32, modulus: u32) -> u32 {
    let (mut a, mut b) = ((residue, 1), (modulus, 0));
    while a.0 != 1 {
        if a.0.leading_zeros() > b.0.leading_zeros() {
            (a, b) = (b, a);
        }
        let shift = b.0.leading_zeros() - a.0.leading_zeros();
        a = (a.0 ^ b.0 << shift, a.1 ^ b.1 << shift);
    }
    reduce_mod(a.1, modulus)
}

/// The least irreducible polynomial above `floor`.
pub const fn find_next_irreducible(floor: u32) -> u32 {
    let (mut candidate, mut divisor) = (floor + 1, 2);
    while 2 * get_degree(divisor) <= get_degree(candidate) {
        (candidate, divisor) = if reduce_mod(candidate, divisor) == 0 {
            (candidate + 1, 2)
        } else {
            (candidate, divisor + 1)
        };
    }
    candidate
}

/// The coefficients in the opposite order.
pub const fn reverse_coefficients(polynomial: u32, degree: usize) -> u32 {
    polynomial.reverse_bits() >> (31 - degree)
}
