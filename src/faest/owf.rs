//! The one-way function, AES or Rijndael, and `ExtendWitness`.

use super::kernels::bytes::{INVERSE_AFFINE, get_bit_conjugates};
use super::params::{ALL, Parameters};
use crate::arch::{Backend, Blocks, CipherUnit, Words, dispatch};
use crate::cipher::{apply_round, expand_keys, get_row_shift};
use crate::field::Bytes;
use crate::memory::{read_block, write_block, xor_into};

/// The round keys, one after another.
pub type Schedule = [u8; find_max!(ALL, |set| set.schedule_len)];

/// A block. One of 16 or 24 bytes fills the start.
type State = [u8; 32];

pub fn expand_key<const L: usize>(backend: Backend, params: &Parameters, key: &[u8]) -> Schedule {
    let (mut padded, mut schedule) = ([0; 32], [0; _]);
    padded[..key.len()].copy_from_slice(key);
    let len = params.schedule_len.next_multiple_of(16);
    dispatch!(backend.cipher, expand_on_unit::<L>(&padded, &mut schedule[..len]));
    schedule
}

fn expand_on_unit<const L: usize, U: CipherUnit>(unit: U, key: &State, schedule: &mut [u8]) {
    unit.run(inline!(move || {
        let half = |offset| [[U::Vector::broadcast(unit, read_block(key, offset)); 4]];
        let block_count = schedule.len() / 16;
        let store = inline!(|index, [[block, ..]]: [[U::Vector; 4]; 1]| {
            block.scatter(|_, block| write_block(schedule, 16 * index, block))
        });
        expand_keys::<U, L, 1>(unit, [half(0), half(16)], block_count, store);
    }));
}

/// Returns `y` for the secret key `x ‖ k`, and writes the extended `witness` if one is given.
#[inline(never)]
pub fn evaluate_owf<const L: usize>(
    params: &Parameters,
    x: &[u8],
    k: &[u8],
    mut witness: Option<&mut [u8]>,
) -> State {
    let (backend, mut output) = (Backend::select_fastest(), [0; _]);
    let (key, input) = if params.is_em { (x, k) } else { (k, x) };
    let (keys, len) = (expand_key::<L>(backend, params, key), params.block_len);
    if let Some(witness) = &mut witness {
        witness[..k.len()].copy_from_slice(k);
        let words = witness[k.len()..][..params.key_sbox_count].chunks_mut(4);
        for (word, substituted) in words.zip(keys[k.len()..].chunks(params.sub_word_stride)) {
            word.copy_from_slice(&substituted[..4]);
        }
    }
    for (block, y) in output.chunks_mut(len).take(params.block_count).enumerate() {
        let mut shifted = [[0; 32]; 1 + find_max!(ALL, |set| set.round_count)];
        shifted[0][..len].copy_from_slice(input);
        shifted[0][0] ^= block as u8;
        let shifted = &mut shifted[..=params.round_count];
        let first_traced = if witness.is_some() { 1 } else { params.round_count };
        dispatch!(backend.cipher, trace_encryption(len, &keys, first_traced, shifted));

        y.copy_from_slice(&shifted[params.round_count][..len]);
        xor_into(y, &keys[params.round_count * len..][..len]);
        if params.is_em {
            xor_into(y, k);
        }
        let Some(witness) = &mut witness else { continue };
        for (pair, [odd, even]) in shifted[1..].as_chunks().0.iter().enumerate() {
            let (norms, rest) =
                witness[params.locate_pair(block, pair)..].split_at_mut(params.norms_len);
            write_norms(odd, norms);
            if 2 * pair + 2 < params.round_count {
                rest[..len].copy_from_slice(&even[..len]);
            }
        }
    }
    output
}

/// Encrypts `states[0]`. From round `first` on, it stores each round's state after ShiftRows.
fn trace_encryption<U: CipherUnit>(
    unit: U,
    len: usize,
    keys: &Schedule,
    first: usize,
    states: &mut [State],
) {
    unit.run(inline!(move || match len {
        16 => trace_rounds::<U, 2>(unit, keys, first, states),
        24 => trace_rounds::<U, 3>(unit, keys, first, states),
        _ => trace_rounds::<U, 4>(unit, keys, first, states),
    }));
}

#[inline(always)]
fn trace_rounds<U: CipherUnit, const B: usize>(
    unit: U,
    keys: &Schedule,
    first: usize,
    states: &mut [State],
) {
    let last = 8 * B - 16;
    let halves = |bytes: &[u8]| {
        let half = |offset| U::Vector::broadcast(unit, read_block(bytes, offset));
        [half(0), half(last)]
    };
    xor_into(&mut states[0], &keys[..8 * B]);
    let mut state = halves(&states[0]);
    for (round, (output, key)) in states.iter_mut().zip(keys.chunks(8 * B)).enumerate().skip(1) {
        if round >= first {
            let mut shifted = state;
            apply_round::<U, B, true, 2>(unit, &mut shifted, &[U::Vector::splat(unit, 0); 2]);
            shifted[0].scatter(|_, half| write_block(output, 0, half));
            shifted[1].scatter(|_, half| write_block(output, last, half));
        }
        apply_round::<U, B, false, 2>(unit, &mut state, &halves(key));
    }
}

/// The byte that ShiftRows moves to `position`, in a block of `len` bytes.
pub const fn get_shift_source(len: usize, position: usize) -> usize {
    let from = position + 4 * get_row_shift(len / 8, position % 4);
    if from < len { from } else { from - len }
}

/// Where ShiftRows moves the byte at `position`.
pub const fn get_shift_target(len: usize, position: usize) -> usize {
    let to = position + len - 4 * get_row_shift(len / 8, position % 4);
    if to < len { to } else { to - len }
}

/// v2's nibbles for the bytes that went into the S-boxes whose outputs are `shifted`.
fn write_norms(shifted: &State, norms: &mut [u8]) {
    let len = 2 * norms.len();
    for (index, norms) in norms.as_chunks_mut::<4>().0.iter_mut().enumerate() {
        let substituted = u64::from_le_bytes(core::array::from_fn(|i| {
            shifted[get_shift_target(len, 8 * index + i)]
        }));
        // Undoing the affine map leaves a⁻¹.
        let inverse = Bytes(substituted).apply_linear_map(INVERSE_AFFINE) ^ Bytes::splat(0x05);
        let norm = inverse.mul(inverse.apply_linear_map(const { get_bit_conjugates(4) }));
        let nibbles = norm.apply_linear_map([1, 0, 8, 0, 0, 0, 2, 4]).0;
        let pairs = (nibbles | nibbles >> 4).to_le_bytes();
        *norms = [pairs[0], pairs[2], pairs[4], pairs[6]];
    }
}
