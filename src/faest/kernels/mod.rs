//! SIMD code and tables. Each computes what a short definition in `tests.rs` does.

pub mod bytes;
pub mod column_hash;
pub mod conjugates;
pub mod horner;
pub mod interpolation;
pub mod streams;
#[cfg(test)]
mod tests;
pub mod transpose;
