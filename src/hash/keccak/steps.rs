//! The steps of a round, over any representation of a word.

use crate::arch::Words;

/// The number of words in a state. Word `x + 5 * y` is column `x` of plane `y`.
pub const WORDS: usize = 25;

/// ι's constants, from the shift register of FIPS 202's Algorithm 5.
pub const ROUND_CONSTANTS: [u64; 24] = {
    let mut constants = [0; 24];
    let mut register = 1_u8;
    let mut step = 0;
    while step < 7 * 24 {
        constants[step / 7] |= ((register & 1) as u64) << ((1 << (step % 7)) - 1);
        register = (register << 1) ^ ((register >> 7) * 0x71);
        step += 1;
    }
    constants
};

/// θ's sum of column `$x`, of the words `$word!(index)`.
macro_rules! parity {
    ($word:ident, $x:expr) => {
        $word!($x).xor3($word!($x + 5), $word!($x + 10)).xor3($word!($x + 15), $word!($x + 20))
    };
}

/// What θ adds to each column: `$mix!(a, b)` is the parity of column a plus that of b, rotated.
macro_rules! theta {
    ($mix:ident) => {{
        // The order was the quickest of those measured: it decides what the compiler spills.
        let (d3, d0, d4, d1, d2) =
            ($mix!(2, 4), $mix!(4, 1), $mix!(3, 0), $mix!(0, 2), $mix!(1, 3));
        [d0, d1, d2, d3, d4]
    }};
}

/// A plane after ρ and π: `$moved!(word, bits)` is that word after θ, rotated left.
#[rustfmt::skip]
macro_rules! plane {
    (0, $moved:ident) => { [$moved!(0), $moved!(6, 44), $moved!(12, 43), $moved!(18, 21), $moved!(24, 14)] };
    (1, $moved:ident) => { [$moved!(3, 28), $moved!(9, 20), $moved!(10, 3), $moved!(16, 45), $moved!(22, 61)] };
    (2, $moved:ident) => { [$moved!(1, 1), $moved!(7, 6), $moved!(13, 25), $moved!(19, 8), $moved!(20, 18)] };
    (3, $moved:ident) => { [$moved!(4, 27), $moved!(5, 36), $moved!(11, 10), $moved!(17, 15), $moved!(23, 56)] };
    (4, $moved:ident) => { [$moved!(2, 62), $moved!(8, 55), $moved!(14, 39), $moved!(15, 41), $moved!(21, 2)] };
}

#[inline(always)]
pub fn chi<U: Copy, V: Words<U>>([b0, b1, b2, b3, b4]: [V; 5]) -> [V; 5] {
    [b0.chi(b1, b2), b1.chi(b2, b3), b2.chi(b3, b4), b3.chi(b4, b0), b4.chi(b0, b1)]
}

/// For a word whose bits are dealt to `count` parts in turn: which part becomes `part` when it
/// rotates left by `bits`, and by how much that part rotates.
#[inline(always)]
pub const fn find_source(count: usize, part: usize, bits: usize) -> (usize, usize) {
    let source = (part + 64 - bits) % count;
    (source, (source + bits) / count)
}
