//! Blocks, sums and fields of byte strings.

/// The 16 bytes from `offset` on.
#[inline(always)]
pub fn read_block(bytes: &[u8], offset: usize) -> u128 {
    u128::from_le_bytes(*bytes[offset..offset + 16].first_chunk().expect("16 bytes"))
}

#[inline(always)]
pub fn write_block(bytes: &mut [u8], offset: usize, block: u128) {
    *bytes[offset..offset + 16].first_chunk_mut().expect("16 bytes") = block.to_le_bytes();
}

/// Adds `terms` to the start of `sums`.
#[inline]
pub fn xor_into(sums: &mut [u8], terms: &[u8]) {
    sums[..terms.len()].iter_mut().zip(terms).for_each(|(sum, term)| *sum ^= term);
}

/// `&[u8]` or `&mut [u8]`, so that one parser serves the verifier and the signer.
pub trait ByteSlice: core::ops::Deref<Target = [u8]> + Default {
    /// Removes the first `len` bytes, and returns them.
    fn take_prefix(&mut self, len: usize) -> Self;
}

impl ByteSlice for &[u8] {
    fn take_prefix(&mut self, len: usize) -> Self {
        self.split_off(..len).expect("the length was checked")
    }
}

impl ByteSlice for &mut [u8] {
    fn take_prefix(&mut self, len: usize) -> Self {
        self.split_off_mut(..len).expect("the length was checked")
    }
}

/// A field that a signature repeats: `len` bytes, once every `stride` bytes from `start` on.
#[derive(Clone, Copy)]
pub struct Records {
    pub start: usize,
    pub len: usize,
    pub stride: usize,
}

impl Records {
    /// Records with nothing between them.
    pub const fn new_contiguous(start: usize, len: usize) -> Self {
        Self { start, len, stride: len }
    }

    pub const fn locate(self, index: usize) -> core::ops::Range<usize> {
        let start = self.start + index * self.stride;
        start..start + self.len
    }
}
