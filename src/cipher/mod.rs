//! AES and wide Rijndael, with a key of its own for each block of a vector.
//!
//! Sizes are in 64-bit limbs: 2, 3 or 4. A block of 2 makes it AES. Everything here is to be
//! inlined into a kernel that runs on a [`CipherUnit`].

mod batch;
mod rounds;
mod schedule;
mod sliced;
#[cfg(test)]
mod tests;
mod widths;

pub use batch::*;
pub use rounds::*;
pub use schedule::*;
pub use sliced::encrypt_sliced;

pub use widths::Widths;
pub(crate) use widths::make_frame;
