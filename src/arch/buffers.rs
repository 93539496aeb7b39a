//! What safe Rust cannot say about memory.

#[cfg(all(feature = "alloc", not(target_has_atomic = "ptr")))]
pub use alloc::boxed::Box as Pointer;
#[cfg(all(feature = "alloc", target_has_atomic = "ptr"))]
pub use alloc::sync::Arc as Pointer;
use core::mem::MaybeUninit;
use core::slice;

/// Words that are aligned for any vector.
#[derive(Clone, Copy)]
#[repr(C, align(8))]
#[cfg_attr(any(target_arch = "x86_64", target_arch = "aarch64"), repr(align(64)))]
pub struct Aligned<const N: usize>(pub [u64; N]);

/// The same memory, as bytes.
pub fn view_as_bytes(words: &mut [u64]) -> &mut [u8] {
    // SAFETY: the length is the slice's own, and any bytes are valid as either type.
    unsafe { slice::from_raw_parts_mut(words.as_mut_ptr().cast(), size_of_val(words)) }
}

/// The same memory, as 32-bit words in the target's byte order.
pub fn view_as_u32(words: &[u64]) -> &[u32] {
    // SAFETY: the size is the slice's own, `u32` needs no more alignment, and any bytes are valid.
    unsafe { slice::from_raw_parts(words.as_ptr().cast(), 2 * words.len()) }
}

/// [`view_as_u32`], mutably.
pub fn view_as_u32_mut(words: &mut [u64]) -> &mut [u32] {
    // SAFETY: as for `view_as_u32`, and any bytes are a valid `u64` too.
    unsafe { slice::from_raw_parts_mut(words.as_mut_ptr().cast(), 2 * words.len()) }
}

/// The low and the high word of a block, in one load.
#[inline(always)]
pub fn load_block(words: &[u64; 2]) -> u128 {
    // SAFETY: both types are 16 bytes with no invalid values, and the read needs no alignment.
    let block = unsafe { words.as_ptr().cast::<u128>().read_unaligned() };
    if cfg!(target_endian = "big") { block.rotate_left(64) } else { block }
}

/// Runs `task` on `len` aligned zeros from a frame of `N` words, and leaves the rest untouched.
#[inline(never)]
pub fn with_stack_words<const N: usize>(len: usize, task: &mut dyn FnMut(&mut [u64])) {
    assert!(len <= N);
    let mut frame = const { MaybeUninit::<Aligned<N>>::uninit() };
    let start = frame.as_mut_ptr().cast::<u64>();
    // SAFETY: the frame holds `len` words, which are initialised before they are borrowed.
    task(unsafe {
        start.write_bytes(0, len);
        slice::from_raw_parts_mut(start, len)
    });
}

/// Makes a large value on the heap, where `new` would take it through the stack.
#[cfg(feature = "alloc")]
#[inline(always)]
pub fn allocate_in_place<T>(make: impl FnOnce() -> T) -> Pointer<T> {
    let mut slot = Pointer::<T>::new_uninit();
    get_unique_mut(&mut slot).write(make());
    // SAFETY: it has just been written.
    unsafe { slot.assume_init() }
}

/// The value behind a pointer that has not been cloned.
#[cfg(feature = "alloc")]
#[inline(always)]
pub fn get_unique_mut<T>(pointer: &mut Pointer<T>) -> &mut T {
    #[cfg(target_has_atomic = "ptr")]
    let pointer = Pointer::get_mut(pointer).expect("not yet shared");
    pointer
}

/// Makes a large value and has `fill` change it, in a shape that lets the compiler do both in the
/// caller's own slot for the result. If `fill` panics, the value is not dropped.
#[inline(always)]
pub fn construct_in_place<T>(make: impl FnOnce() -> T, fill: impl FnOnce(&mut T)) -> T {
    #[inline(never)]
    fn write<T>(slot: &mut MaybeUninit<T>, make: impl FnOnce() -> T, fill: impl FnOnce(&mut T)) {
        fill(slot.write(make()));
    }
    let mut slot = MaybeUninit::uninit();
    write(&mut slot, make, fill);
    // SAFETY: it has just been written.
    unsafe { slot.assume_init() }
}
