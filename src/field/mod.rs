//! The binary fields GF(2¹²⁸), GF(2¹⁹²) and GF(2²⁵⁶), GF(2)-linear maps on them, and bytes.
//!
//! `L` is the number of 64-bit limbs in an element, here and in every layer above.

mod batch;
mod bytes;
mod constant;
mod element;
mod exponent;
mod matrix;
mod packed;
mod power;
mod products;
mod sliced;
mod transpose;
mod triangles;

pub use batch::Batch;
pub use bytes::{Bytes, ONES};
pub use element::*;
pub use exponent::{Exponent, raise_each};
pub use matrix::Matrix;
pub use packed::{Packed, Unreduced};
pub use power::{divide_each, raise_to_mersenne};
pub use products::Factors;
pub use sliced::Sliced;
pub use transpose::transpose;
