//! Keys and signatures in other libraries' containers.

#[cfg(feature = "pkcs8")]
mod key_file;
#[cfg(feature = "serde")]
mod serde;

#[cfg(feature = "fingerprint")]
mod fingerprint;

#[cfg(feature = "fingerprint")]
pub use fingerprint::Fingerprint;
