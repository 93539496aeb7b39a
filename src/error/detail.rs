//! What a key file's error borrows from the `pkcs8` crate.

use core::fmt;

/// A value of the `pkcs8` crate inside an [`Error`](crate::Error). It displays as that value, and derefs to it.
///
/// ```
/// use aimer::{AnyVerifyingKey, Error};
///
/// let Err(Error::Der(detail)) = AnyVerifyingKey::from_der(b"not DER") else { panic!() };
/// println!("{detail}: {:?}", detail.kind());
/// ```
//
// Carrying its own formatter keeps 20 KiB of DER messages out of programs that read no key files.
#[derive(Clone, Copy)]
pub struct Detail<T> {
    value: T,
    format: fn(&T, &mut fmt::Formatter<'_>) -> fmt::Result,
}

impl<T: fmt::Display> From<T> for Detail<T> {
    fn from(value: T) -> Self {
        Self { value, format: T::fmt }
    }
}

impl<T> core::ops::Deref for Detail<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T> fmt::Display for Detail<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (self.format)(&self.value, f)
    }
}

impl<T> fmt::Debug for Detail<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (self.format)(&self.value, f)
    }
}

impl<T: PartialEq> PartialEq for Detail<T> {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
    }
}

impl<T: Eq> Eq for Detail<T> {}
