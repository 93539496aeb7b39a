//! Keys and signatures whose parameter set is chosen at run time, from a list that a type names.

mod lookup;
mod mu;
mod signature;
mod signing;
mod verifying;

pub use lookup::AnySet;
#[cfg(feature = "pkcs8")]
pub use lookup::{find_set, list_related_sets};
pub use mu::{AnyMu, MuOf};
pub use signature::{AnySignature, SignatureOf};
pub use signing::{AnySigningKey, SigningKeyOf};
pub use verifying::{AnyVerifyingKey, VerifyingKeyOf};
