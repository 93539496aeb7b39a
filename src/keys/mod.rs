//! Keys, signatures, and the views of a key. Nothing here knows a scheme's layout.
//!
//! Every way of signing ends in one call of `Scheme::sign`, in `signing`, and every way of
//! verifying in one of `Scheme::verify`, in `verifying`.

#[macro_use]
mod forwarding;

#[cfg(feature = "alloc")]
mod any;
#[cfg(feature = "alloc")]
mod batch;
mod bounds;
mod context;
mod hex;
mod mu;
mod randomness;
mod set_id;
mod signature;
mod signing;
mod stream;
mod verifying;

#[cfg(feature = "alloc")]
pub use any::{
    AnyMu, AnySet, AnySignature, AnySigningKey, AnyVerifyingKey, MuOf, SignatureOf, SigningKeyOf,
    VerifyingKeyOf,
};
#[cfg(all(feature = "alloc", feature = "pkcs8"))]
pub use any::{find_set, list_related_sets};
#[cfg(feature = "alloc")]
pub use batch::verify_batch;
pub use bounds::{Key, Signs, SignsDeterministically, Verifies};
pub use context::{ContextKey, WithContext};
pub use mu::Mu;
pub use signature::{Deterministic, DomainSeparated, HasMu, ParameterSet, Signature};
pub use signing::SigningKey;
pub use stream::{KeyView, MessageDigest, OwnedStream, Stream};
pub use verifying::VerifyingKey;
