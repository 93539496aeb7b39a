//! Large and secret values: filled in place, and wiped.

use core::ops::{Deref, DerefMut};
use core::panic::{RefUnwindSafe, UnwindSafe};

use crate::arch::{Aligned, construct_in_place};
#[cfg(feature = "alloc")]
use crate::arch::{Pointer, allocate_in_place, get_unique_mut};

/// A value that starts as zeros and is filled in place, because it is large or because a move
/// would leave a copy of it.
pub trait Zeroable: Clone + UnwindSafe + RefUnwindSafe {
    /// The value before it is filled in, and after it is wiped.
    const ZEROED: Self;
}

impl Zeroable for u8 {
    const ZEROED: Self = 0;
}

impl Zeroable for u64 {
    const ZEROED: Self = 0;
}

impl<T: Zeroable, const N: usize> Zeroable for [T; N] {
    const ZEROED: Self = [T::ZEROED; N];
}

impl<const N: usize> Zeroable for Aligned<N> {
    const ZEROED: Self = Self([0; N]);
}

/// Overwrites `values` with wide stores. A volatile write for each byte would cost more than
/// the arithmetic that filled them.
#[inline(always)]
pub fn wipe<T: Zeroable>(values: &mut [T]) {
    for value in &mut *values {
        *value = T::ZEROED;
    }
    zeroize::optimization_barrier(values);
}

/// A value that is wiped when it goes out of scope, even by a panic.
#[derive(Clone)]
pub struct Secret<T: Zeroable>(T);

impl<T: Zeroable> Zeroable for Secret<T> {
    const ZEROED: Self = Self(T::ZEROED);
}

impl<T: Zeroable> Drop for Secret<T> {
    #[inline(never)]
    fn drop(&mut self) {
        wipe(core::slice::from_mut(&mut self.0));
    }
}

impl<T: Zeroable> Deref for Secret<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T: Zeroable> DerefMut for Secret<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}

/// Per-key data. With `alloc` it is on the heap, and clones share it if the target has atomics.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Shared<T>(#[cfg(feature = "alloc")] Pointer<T>, #[cfg(not(feature = "alloc"))] T);

impl<T: Zeroable> Shared<T> {
    #[cfg(feature = "alloc")]
    #[inline(never)]
    pub fn new_zeroed() -> Self {
        Self(allocate_in_place(|| T::ZEROED))
    }

    #[cfg(not(feature = "alloc"))]
    #[inline(always)]
    pub const fn new_zeroed() -> Self {
        Self(T::ZEROED)
    }

    /// The value, to fill in before it is first cloned.
    pub fn get_mut(&mut self) -> &mut T {
        #[cfg(feature = "alloc")]
        return get_unique_mut(&mut self.0);
        #[cfg(not(feature = "alloc"))]
        return &mut self.0;
    }
}

impl<T> Deref for Shared<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

/// [`construct_in_place`] for a `fill` that can fail. `make` gives the value inside the `Result`,
/// since wrapping it afterwards would copy it.
#[inline(always)]
pub fn try_construct_in_place<T, E>(
    make: impl FnOnce() -> Result<T, E>,
    fill: impl FnOnce(&mut T) -> Result<(), E>,
) -> Result<T, E> {
    /// The assignment takes a temporary as large as the value, so it has a frame of its own.
    #[cold]
    #[inline(never)]
    fn set_error<T, E>(result: &mut Result<T, E>, error: E) {
        *result = Err(error);
    }
    construct_in_place(make, |result| {
        if let Ok(value) = result
            && let Err(error) = fill(value)
        {
            set_error(result, error);
        }
    })
}
