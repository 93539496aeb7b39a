//! Rijndael with any key and block length, a byte at a time.

use std::sync::LazyLock;
use std::vec::Vec;

/// The product in AES's GF(256).
pub fn multiply_bytes(a: u8, b: u8) -> u8 {
    (0..8)
        .rev()
        .fold(0, |product: u8, bit| (product << 1) ^ ((product >> 7) * 0x1b) ^ ((b >> bit & 1) * a))
}

pub fn raise_byte(byte: u8, exponent: usize) -> u8 {
    (0..exponent).fold(1, |power, _| multiply_bytes(power, byte))
}

static S_BOX: LazyLock<[u8; 256]> = LazyLock::new(|| {
    std::array::from_fn(|byte| {
        (0..5).fold(0x63, |sum, bits| sum ^ raise_byte(byte as u8, 254).rotate_left(bits))
    })
});

pub fn xor(a: &[u8], b: &[u8]) -> Vec<u8> {
    assert_eq!(a.len(), b.len());
    a.iter().zip(b).map(|(a, b)| a ^ b).collect()
}

/// The index of the byte that ShiftRows moves to `index`, in a block of `len` bytes.
pub fn get_shift_source(len: usize, index: usize) -> usize {
    let shifts = if len == 32 { [0, 1, 3, 4] } else { [0, 1, 2, 3] };
    (index + 4 * shifts[index % 4]) % len
}

/// The index of the byte that is `rows` below `index` in its column.
pub fn step_down(index: usize, rows: usize) -> usize {
    index / 4 * 4 + (index + rows) % 4
}

/// Whether SubWord goes into the schedule's word at byte `offset`.
pub fn uses_sub_word(key_len: usize, offset: usize) -> bool {
    offset.is_multiple_of(key_len) || key_len == 32 && offset.is_multiple_of(16)
}

pub struct Rijndael {
    pub schedule: Vec<u8>,
    block_len: usize,
}

/// One round's state before SubBytes, and after ShiftRows.
pub struct RoundTrace {
    pub input: Vec<u8>,
    pub shifted: Vec<u8>,
}

impl Rijndael {
    pub fn new(key: &[u8], block_len: usize) -> Self {
        let round_count = 6 + key.len().max(block_len) / 4;
        let mut schedule = key.to_vec();
        while schedule.len() < (round_count + 1) * block_len {
            let offset = schedule.len();
            let mut word: [u8; 4] = *schedule.last_chunk().unwrap();
            if uses_sub_word(key.len(), offset) {
                word = word.map(|byte| S_BOX[usize::from(byte)]);
            }
            if offset.is_multiple_of(key.len()) {
                word.rotate_left(1);
                word[0] ^= raise_byte(2, offset / key.len() - 1);
            }
            (0..4).for_each(|i| schedule.push(word[i] ^ schedule[offset + i - key.len()]));
        }
        Self { schedule, block_len }
    }

    pub fn encrypt(&self, block: &[u8]) -> Vec<u8> {
        self.trace(block, &mut |_| ())
    }

    /// Encrypts `block`, and shows each round to `observe`.
    pub fn trace(&self, block: &[u8], observe: &mut dyn FnMut(RoundTrace)) -> Vec<u8> {
        let (len, mut keys) = (self.block_len, self.schedule.chunks(self.block_len));
        let mut state = xor(block, keys.next().unwrap());
        while let Some(key) = keys.next() {
            let substitute = |i| S_BOX[usize::from(state[get_shift_source(len, i)])];
            let shifted: Vec<u8> = (0..len).map(substitute).collect();
            let mix = |i| {
                let [a, b, c, d] = [0, 1, 2, 3].map(|rows| shifted[step_down(i, rows)]);
                multiply_bytes(a ^ b, 2) ^ b ^ c ^ d
            };
            let next = (0..len).map(|i| key[i] ^ if keys.len() == 0 { shifted[i] } else { mix(i) });
            let input = std::mem::replace(&mut state, next.collect());
            observe(RoundTrace { input, shifted });
        }
        state
    }
}
