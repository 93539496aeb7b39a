//! PKCS#8 and SubjectPublicKeyInfo, in DER and PEM, in memory and on disk.

#[macro_use]
mod loaders;
#[cfg(feature = "alloc")]
#[macro_use]
mod writers;

#[cfg(feature = "alloc")]
mod any;
mod content;
#[cfg(feature = "std")]
mod disk;
#[cfg(feature = "encryption")]
mod encryption;
mod identifier;
#[cfg(feature = "alloc")]
mod pem;
mod trait_errors;
mod typed;
