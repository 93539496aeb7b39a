//! A target with no vector back end.

pub use super::portable::Portable;
#[cfg(feature = "_cipher")]
pub use super::soft_aes::SoftAes;

/// The most lanes that any vector has. A block of the software cipher has two.
pub const MAX_LANES: usize = 2;

macro_rules! with_tiers {
    ([$($macro:tt)+] $arguments:tt) => {
        $($macro)+! { $arguments Portable "portable" }
    };
}
pub(crate) use with_tiers;

macro_rules! with_ciphers {
    ([$($macro:tt)+] $arguments:tt) => {
        $($macro)+! { $arguments
            SoftAes "portable"
        }
    };
}
pub(crate) use with_ciphers;
