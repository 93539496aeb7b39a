//! x86-64.

#[macro_use]
mod macros;

#[cfg(feature = "_cipher")]
mod aes;
mod avx2;
mod avx512;
mod ssse3;

pub use super::portable::Portable;
pub use avx2::{Avx2, Avx2Vpclmul};
pub use avx512::{Avx512, Avx512Vl};
pub use ssse3::Ssse3;
#[cfg(feature = "_cipher")]
pub use {
    super::soft_aes::SoftAes,
    aes::{AesNi, AesNiSse, Vaes256, Vaes512},
};

/// The most lanes that any vector has.
pub const MAX_LANES: usize = 8;

/// Passes the tiers and their names to another macro, fastest first.
macro_rules! with_tiers {
    ([$($macro:tt)+] $arguments:tt) => {
        $($macro)+! { $arguments
            Avx512 "avx512"
            Avx512Vl "avx512vl"
            Avx2Vpclmul "avx2-vpclmul"
            Avx2 "avx2"
            Ssse3 "ssse3"
            Portable "portable"
        }
    };
}
pub(crate) use with_tiers;

/// Passes the cipher units, and the tiers that they go with, to another macro.
macro_rules! with_ciphers {
    ([$($macro:tt)+] $arguments:tt) => {
        $($macro)+! { $arguments
            Vaes512 "avx512"
            Vaes256 "avx2-vpclmul"
            AesNi "avx512vl" "avx2"
            AesNiSse "ssse3"
            SoftAes "portable"
        }
    };
}
pub(crate) use with_ciphers;
