//! SIMD code. Each kernel computes what a short definition in `tests.rs` does.

pub mod byte_products;
pub mod cipher;
pub mod derive;
pub mod quadratic;
#[cfg(test)]
mod tests;
pub mod transpose;
pub mod vector;
