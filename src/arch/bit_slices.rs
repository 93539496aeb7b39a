//! Rijndael's steps as Boolean operations on eight blocks at once, for CPUs without AES.
//!
//! A column is eight words. Word `b` holds bit `b` of every byte, and its bit `8·row + j` belongs
//! to block `j`. Each step takes four columns at once if the target has SIMD, and otherwise needs
//! only 32-bit registers.

#![forbid(unsafe_code)]

use super::quad::Quad;

/// The blocks in a [`SlicedState`].
pub const SLICED_BLOCK_COUNT: usize = 8;

/// One word for each bit of a byte, lowest first.
pub type SlicedColumn = [u32; 8];

/// Eight blocks of `C` columns, which is 4 or 8, indexed by bit and then by column.
pub type SlicedState<const C: usize> = [[u32; C]; 8];

/// Converts blocks, indexed by block and then by column, into slices. It is its own inverse.
#[inline(never)]
pub fn transpose_bits<const C: usize>(state: &mut SlicedState<C>) {
    map_columns(
        state,
        inline!(|mut words| {
            unrolled!(|step| [0 1 2] {
                let (distance, mask) = (1 << step, u32::MAX / ((1 << (1 << step)) + 1));
                unrolled!(|low| [0 1 2 3 4 5 6] {
                    if low & distance == 0 {
                        let high = low | distance;
                        let difference = (words[low] >> distance ^ words[high]) & mask;
                        words[low] ^= difference << distance;
                        words[high] ^= difference;
                    }
                });
            });
            words
        }),
    );
}

/// SubBytes.
#[inline(never)]
pub fn substitute_state<const C: usize>(state: &mut SlicedState<C>) {
    map_columns(state, inline!(|words| substitute_bytes(words)));
}

#[inline(always)]
fn map_columns<const C: usize>(
    state: &mut SlicedState<C>,
    map: impl Fn(SlicedColumn) -> SlicedColumn,
) {
    for column in 0..C {
        let mut words = [state[0][column]; 8];
        unrolled!(|bit| ..8 => { words[bit] = state[bit][column] });
        words = map(words);
        unrolled!(|bit| ..8 => { state[bit][column] = words[bit] });
    }
}

/// ShiftRows, `COUNT` times. With four columns, the rows move left by 0, 1, 2 and 3 times that.
/// With eight, `COUNT` is 1 and they move by 0, 1, 3 and 4.
#[inline(never)]
pub fn shift_rows<const C: usize, const COUNT: usize>(state: &mut SlicedState<C>) {
    for words in state {
        let quads = words.as_chunks_mut::<4>().0;
        let mut plane = [Quad::from_words(quads[0]), Quad::from_words(quads[C / 4 - 1])];
        // The odd rows move, and then the last two.
        unrolled!(|step| [0 1] {
            let distance = [COUNT, if C == 8 { 3 } else { 2 * COUNT % 4 }][step];
            let rows = Quad::from_words([[0xff00_ff00, 0xffff_0000][step]; 4]);
            let shift = inline!(|own: Quad, next| own.xor(own.xor(own.extract_words(next, distance)).and(rows)));
            plane = [shift(plane[0], plane[1]), shift(plane[1], plane[0])];
        });
        quads[C / 4 - 1] = plane[1].to_words();
        quads[0] = plane[0].to_words();
    }
}

/// MixColumns, on a state that ShiftRows has yet to be applied to `SKIPPED` times. Then it adds `key`.
///
/// Row i becomes `2·s_i + a_{i+1} + s_{i+2}`, where `s_i = a_i + a_{i+1}`. Each row of a column is
/// stored `SKIPPED` columns further than the row above it. With eight columns, `SKIPPED` is 0.
#[inline(never)]
pub fn mix_columns<const C: usize, const SKIPPED: usize>(
    state: &mut SlicedState<C>,
    key: &SlicedState<C>,
) {
    for quad in 0..C / 4 {
        let load = inline!(|words: &[u32; C]| Quad::from_words(words.as_chunks().0[quad]));
        let read_below = inline!(|words: Quad, rows: usize| {
            words.extract_words(words, rows * SKIPPED % 4).rotate_words(8 * rows as u32)
        });
        // Bit b of 2·s is bit b − 1 of s, and at the bits of 0x1b the highest one too.
        let highest = load(&state[7]).xor(read_below(load(&state[7]), 1));
        let mut sums = highest;
        unrolled!(|bit| ..8 => {
            let doubled = if matches!(bit, 1 | 3 | 4) { sums.xor(highest) } else { sums };
            let below = read_below(load(&state[bit]), 1);
            sums = load(&state[bit]).xor(below);
            let mixed = doubled.xor(below).xor(read_below(sums, 2));
            state[bit].as_chunks_mut().0[quad] = mixed.xor(load(&key[bit])).to_words();
        });
    }
}

#[inline(never)]
pub fn add_sliced_key<const C: usize>(state: &mut SlicedState<C>, key: &SlicedState<C>) {
    state
        .as_flattened_mut()
        .iter_mut()
        .zip(key.as_flattened())
        .for_each(|(word, key)| *word ^= key);
}

/// The S-box, by the circuit of Boyar and Peralta (SEA 2010), which has 32 ANDs.
///
/// A byte is a pair (a, b) over GF(16), and its inverse is that pair over their norm. A product in
/// GF(16) is nine ANDs, each of one linear form of either factor.
#[inline(always)]
pub fn substitute_bytes(x: SlicedColumn) -> SlicedColumn {
    // The forms of a and of b.
    let [b3, b6, b7, b8] = [x[7] ^ x[1], x[7] ^ x[4], x[4] ^ x[2], x[7] ^ x[2]];
    let (b0, x65) = (b3 ^ b7, x[6] ^ x[5]);
    let (a4, shared) = (x65 ^ x[0], x[3] ^ b0);
    let (a0, linear) = (shared ^ x[2], shared ^ x[6]);
    let (a6, a8, b4) = (linear ^ b6, a0 ^ x65, a4 ^ x[1]);
    let a = [a0, a0 ^ x[0], x[0], x65 ^ a6, a4, x[0] ^ a6, a6, a6 ^ a8, a8];
    let b = [b0, b4 ^ b8, a4 ^ x[4], b3, b4, a4 ^ x[7], b6, b7, b8];

    // The norm is a·b plus a linear term.
    let p = multiply_forms(a, b);
    let (even, odd) = (p[7] ^ p[6], p[8] ^ p[6]);
    let n0 = p[1] ^ p[0] ^ even ^ linear;
    let n1 = p[2] ^ p[0] ^ odd ^ a8 ^ b8;
    let n2 = p[4] ^ p[3] ^ even ^ b3 ^ a[3];
    let n3 = p[5] ^ p[3] ^ odd ^ x[7] ^ a[3];

    // The forms of its inverse.
    let (n01, product) = (n0 ^ n1, n0 & n2);
    let f5 = n01 & (n3 ^ product) ^ n1;
    let f2 = (n2 ^ n3) & (n1 ^ product) ^ n3;
    let term = n3 & (n3 ^ product ^ f2);
    let (f1, f4) = (term ^ n2 ^ f2, f5 & (n3 ^ product ^ term) ^ n01);
    let (f6, f8) = (f5 ^ f2, f4 ^ f1);
    let inverse = [f2 ^ f1, f1, f2, f5 ^ f4, f4, f5, f6, f6 ^ f8, f8];

    // The two quotients, mapped to AES's basis and through its affine map.
    let (u, v) = (multiply_forms(inverse, a), multiply_forms(inverse, b));
    let (u03, u367, v67, u5v4) = (u[0] ^ u[3], u[3] ^ u[6] ^ u[7], v[6] ^ v[7], u[5] ^ v[4]);
    let (left, right) = (u[2] ^ v[3] ^ u03, u[4] ^ v67);
    let (right_u, right_v) = (right ^ u[7] ^ u[8], right ^ v[0] ^ v[1]);
    let (both, right_v1, u3467) = (v[5] ^ left ^ right_u, right_v ^ u[1], u[4] ^ u367);
    let y4 = u03 ^ right_v1;
    [
        !(u5v4 ^ v67 ^ left),
        !(u5v4 ^ v[3] ^ right_u),
        v[1] ^ v[2] ^ both,
        u[2] ^ u[5] ^ right_v1,
        y4,
        !(v[7] ^ v[8] ^ u3467 ^ both),
        !(u3467 ^ y4),
        u367 ^ right_v,
    ]
}

#[inline(always)]
fn multiply_forms(mut left: [u32; 9], right: [u32; 9]) -> [u32; 9] {
    unrolled!(|i| [0 1 2 3 4 5 6 7 8] { left[i] &= right[i] });
    left
}

#[inline(always)]
pub fn split_columns(block: u128) -> [u32; 4] {
    [block as u32, (block >> 32) as u32, (block >> 64) as u32, (block >> 96) as u32]
}

#[inline(always)]
pub fn join_columns([a, b, c, d]: [u32; 4]) -> u128 {
    u128::from(a) | u128::from(b) << 32 | u128::from(c) << 64 | u128::from(d) << 96
}
