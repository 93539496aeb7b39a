//! Little-endian aarch64.

#[cfg(feature = "_cipher")]
mod aes;
mod intrinsics;
mod neon;

pub use super::portable::Portable;
#[cfg(feature = "_cipher")]
pub use super::soft_aes::SoftAes;
pub use neon::{Neon, NeonSha3};

/// At least the lanes of any vector. Loops and batches take four vectors' worth at a time.
pub const MAX_LANES: usize = 8;

/// Passes the tiers and their names to another macro, fastest first.
macro_rules! with_tiers {
    ([$($macro:tt)+] $arguments:tt) => {
        $($macro)+! { $arguments
            NeonSha3 "neon-sha3"
            Neon "neon"
            Portable "portable"
        }
    };
}
pub(crate) use with_tiers;

/// Passes the cipher units, and the tiers that they go with, to another macro.
macro_rules! with_ciphers {
    ([$($macro:tt)+] $arguments:tt) => {
        $($macro)+! { $arguments
            Neon "neon"
            SoftAes "portable"
        }
    };
}
pub(crate) use with_ciphers;
