//! The two SHAKEs, and their padding.

/// A SHAKE, as the bytes in its block.
#[derive(Clone, Copy, PartialEq)]
pub enum Rate {
    Shake128 = 168,
    Shake256 = 136,
}

impl Rate {
    /// The one that gives at least this many bits of security.
    pub const fn for_security(bits: usize) -> Self {
        if bits <= 128 { Self::Shake128 } else { Self::Shake256 }
    }

    #[inline(always)]
    pub const fn get_block_len(self) -> usize {
        self as usize
    }

    #[inline(always)]
    pub const fn get_block_words(self) -> usize {
        self.get_block_len() / 8
    }

    /// The whole blocks in `len` bytes. Each arm divides by a constant, which is a multiplication.
    #[inline(always)]
    pub const fn count_whole_blocks(self, len: usize) -> usize {
        match self {
            Self::Shake128 => len / Self::Shake128.get_block_len(),
            Self::Shake256 => len / Self::Shake256.get_block_len(),
        }
    }

    /// The blocks that hold `len` bytes.
    #[inline(always)]
    pub const fn count_blocks(self, len: usize) -> usize {
        self.count_whole_blocks(len + self.get_block_len() - 1)
    }

    /// The last block of the input `parts`, which are shorter than one.
    pub(super) fn pad_block(self, parts: &[&[u8]]) -> [u64; MAX_WORDS] {
        let mut block = [[0; 8]; MAX_WORDS];
        let mut rest = &mut block.as_flattened_mut()[..self.get_block_len()];
        for part in parts {
            rest.split_off_mut(..part.len()).expect("less than a block").copy_from_slice(part);
        }
        pad(rest);
        block.map(u64::from_le_bytes)
    }
}

/// The words in the smaller and in the larger block.
pub const MIN_WORDS: usize = Rate::Shake256.get_block_words();
pub const MAX_WORDS: usize = Rate::Shake128.get_block_words();

/// Fills the `rest` of the last block.
pub fn pad(rest: &mut [u8]) {
    rest.fill(0);
    rest[0] = 0x1f;
    rest[rest.len() - 1] |= 0x80;
}
