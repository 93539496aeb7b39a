//! The working memory of one operation: sized in advance, then divided by an [`Arena`].

use core::mem;

use super::table::Table;
use super::values::wipe;
use crate::arch::{Aligned, MAX_LANES, view_as_bytes, view_as_u32_mut, with_stack_words};

/// Whether every scheme takes its compact plan, which recomputes what the other plan stores.
///
/// Firmware has little RAM even if some crate in its build turns `alloc` on.
pub const IS_COMPACT: bool = cfg!(any(not(feature = "alloc"), target_os = "none"));

/// The stack to wipe after a task. It takes `on_arm` bytes under the compact plan on 32-bit Arm,
/// and `with_vectors` under any plan on the widest back end.
pub const fn select_stack_len(on_arm: usize, with_vectors: usize) -> usize {
    match (IS_COMPACT && MAX_LANES == 2, cfg!(target_arch = "arm")) {
        (false, _) => with_vectors,
        (true, false) => min(on_arm + 4096, with_vectors),
        (true, true) => on_arm,
    }
}

pub const fn min(a: usize, b: usize) -> usize {
    if a < b { a } else { b }
}

pub const fn max(a: usize, b: usize) -> usize {
    if a > b { a } else { b }
}

/// The words that every allocation is aligned to.
const ALIGNMENT: usize = min(align_of::<Aligned<1>>() / size_of::<u64>(), MAX_LANES);

/// The most words that a workspace takes from the stack. Without a heap there is no choice.
pub const MAX_FRAME_WORDS: usize = if cfg!(feature = "alloc") { 64 * 1024 / 8 } else { 1 << 20 };

type Task<'a> = &'a mut dyn FnMut(&mut [u64]);

/// A stack frame for a workspace. Its size must be a constant.
#[derive(Clone, Copy)]
pub struct Frame {
    capacity: usize,
    on_stack: fn(usize, Task<'_>),
}

impl Frame {
    /// Uses the first of `SMALL` and `LARGE` words of stack that is enough, or else the heap.
    pub const fn new<const SMALL: usize, const LARGE: usize>() -> Self {
        let on_stack = |len, task: Task<'_>| match len <= SMALL {
            true => with_stack_words::<SMALL>(len, task),
            false => with_stack_words::<LARGE>(len, task),
        };
        Self { capacity: LARGE, on_stack }
    }

    /// Runs `task` on `len` aligned words.
    pub fn with_words(self, len: usize, task: &mut dyn FnMut(&mut [u64])) {
        match len <= self.capacity {
            true => (self.on_stack)(len, task),
            false => with_heap_words(len, task),
        }
    }

    /// Runs `task` on `len` aligned words, and on `bulk_len` more that are always on the heap.
    pub fn with_workspace(
        self,
        len: usize,
        bulk_len: usize,
        task: &mut dyn FnMut(&mut [u64], &mut [u64]),
    ) {
        let fits = len <= self.capacity;
        // One allocation: glibc would give the pages of two back to the system after every call.
        with_heap_words(round_up_words(bulk_len) + if fits { 0 } else { len }, |words| {
            let (bulk, rest) = words.split_at_mut(round_up_words(bulk_len));
            match fits {
                true => (self.on_stack)(len, &mut |words| task(words, bulk)),
                false => task(rest, bulk),
            }
        });
    }
}

/// Runs `task` on `len` aligned words. Without a heap, every plan asks for none.
pub fn with_heap_words<R>(len: usize, task: impl FnOnce(&mut [u64]) -> R) -> R {
    #[cfg(feature = "alloc")]
    if len > 0 {
        // Tests get nonzero words, which exposes any code that relies on zeros.
        let mut words =
            alloc::vec![if cfg!(debug_assertions) { !0 / 7 } else { 0 }; len + ALIGNMENT];
        let start = words.as_ptr().addr().wrapping_neg() / size_of::<u64>() % ALIGNMENT;
        return task(&mut words[start..][..len]);
    }
    task(&mut [][..len])
}

/// Declares that `len` words will be on the heap at once, in several allocations.
///
/// glibc keeps up to twice the largest allocation that it has seen, and returns the rest to the
/// system. Allocations of similar size would then cost a page fault for every 4 KiB, every time.
#[cfg(feature = "alloc")]
pub fn raise_trim_threshold(len: usize) {
    drop(core::hint::black_box(alloc::vec::Vec::<u64>::with_capacity(len)));
}

/// A workspace for secrets. It is wiped when it goes out of scope, even by a panic.
pub struct SecretArena<'a>(pub &'a mut [u64]);

impl SecretArena<'_> {
    pub fn open_scope(&mut self) -> Arena<'_> {
        Arena(self.0)
    }
}

impl Drop for SecretArena<'_> {
    fn drop(&mut self) {
        wipe(self.0);
    }
}

/// What [`Arena::take_words`] takes for `len`.
pub const fn round_up_words(len: usize) -> usize {
    len.next_multiple_of(ALIGNMENT)
}

/// What [`Arena::take_bytes`] takes for `len`.
pub const fn bytes_to_words(len: usize) -> usize {
    round_up_words(len.div_ceil(size_of::<u64>()))
}

/// A bump allocator over part of a workspace. The contents of an allocation are unspecified.
///
/// A type that allocates from one has a `get_word_count` for how much.
pub struct Arena<'a>(pub &'a mut [u64]);

impl<'a> Arena<'a> {
    /// An arena whose allocations are all released when it is dropped.
    pub fn open_scope(&mut self) -> Arena<'_> {
        Arena(self.0)
    }

    #[inline(always)]
    pub fn take_words(&mut self, len: usize) -> &'a mut [u64] {
        let words;
        (words, self.0) = mem::take(&mut self.0).split_at_mut(round_up_words(len));
        &mut words[..len]
    }

    pub fn take_zeroed(&mut self, len: usize) -> &'a mut [u64] {
        let words = self.take_words(len);
        words.fill(0);
        words
    }

    pub fn take_bytes(&mut self, len: usize) -> &'a mut [u8] {
        &mut view_as_bytes(self.take_words(len.div_ceil(size_of::<u64>())))[..len]
    }

    pub fn take_u32(&mut self, len: usize) -> &'a mut [u32] {
        &mut view_as_u32_mut(self.take_words(len.div_ceil(2)))[..len]
    }

    #[inline(always)]
    pub fn take_table(&mut self, rows: usize, stride: usize) -> Table<'a> {
        Table::new(self.take_words(rows * stride), rows, stride)
    }
}
