//! Public keys and signatures in serde: hexadecimal in human-readable formats, bytes in others. A
//! [`SetId`] is its text in both.

use core::fmt;
use core::marker::PhantomData;

use serdect::serde::de::value::StrDeserializer;
use serdect::serde::de::{self, Visitor};
use serdect::serde::{Deserialize, Deserializer, Serialize, Serializer, ser};
use serdect::slice::serialize_hex_lower_or_bin;

use crate::catalog::SetId;
use crate::error::Error;
#[cfg(all(feature = "alloc", feature = "pkcs8"))]
use crate::keys::VerifyingKeyOf;
use crate::keys::{ParameterSet, Signature, VerifyingKey};
use crate::scheme::ByteArray;
#[cfg(feature = "alloc")]
use crate::{keys::SignatureOf, scheme::SetList};

/// Takes hexadecimal or bytes, whichever was asked for: under `flatten`, `tag` and `untagged`,
/// serde replays a binary format's bytes while it claims to be human-readable.
///
/// Without a heap, the hexadecimal is decoded into an `A`.
struct HexOrBytes<A, T> {
    load: fn(&[u8]) -> Result<T, Error>,
    buffer: PhantomData<A>,
}

impl<A: ByteArray, T> Visitor<'_> for HexOrBytes<A, T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a hexadecimal string or a byte string")
    }

    fn visit_bytes<E: de::Error>(self, bytes: &[u8]) -> Result<T, E> {
        (self.load)(bytes).map_err(E::custom)
    }

    fn visit_str<E: de::Error>(self, hex: &str) -> Result<T, E> {
        let hex = StrDeserializer::new(hex);
        // The heap takes input of any length, so the error can give that length.
        #[cfg(feature = "alloc")]
        return self.visit_bytes(&serdect::slice::deserialize_hex_or_bin_vec(hex)?);
        #[cfg(not(feature = "alloc"))]
        return self
            .visit_bytes(serdect::slice::deserialize_hex_or_bin({ A::ZEROED }.as_mut(), hex)?);
    }
}

/// Stores a type as `$bytes`. `$array` is the buffer for its hexadecimal if there is no heap.
macro_rules! impl_serde {
    ($($parameter:ident: $bound:ident)?, $type:ty, $array:ty, |$value:ident| $bytes:expr, $load:expr) => {
        impl<$($parameter: $bound)?> Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let $value = self;
                serialize_hex_lower_or_bin(&$bytes, serializer)
            }
        }

        impl<'de, $($parameter: $bound)?> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let visitor = HexOrBytes::<$array, Self> { load: $load, buffer: PhantomData };
                match deserializer.is_human_readable() {
                    true => deserializer.deserialize_str(visitor),
                    false => deserializer.deserialize_byte_buf(visitor),
                }
            }
        }
    };
}

impl_serde!(P: ParameterSet, VerifyingKey<P>, P::PublicKeyBytes, |key| key.to_bytes(), |bytes| bytes.try_into());
impl_serde!(P: ParameterSet, Signature<P>, P::SignatureBytes, |signature| signature, |bytes| bytes.try_into());
#[cfg(feature = "alloc")]
impl_serde!(F: SetList, SignatureOf<F>, [u8; 0], |signature| signature, |bytes| bytes.try_into());

// The bytes are the key's SubjectPublicKeyInfo, because the raw key does not name its set.
#[cfg(all(feature = "alloc", feature = "pkcs8"))]
impl_serde!(F: SetList, VerifyingKeyOf<F>, [u8; 0], |key| key.encode_der().map_err(ser::Error::custom)?, Self::from_der);
#[cfg(feature = "fingerprint")]
impl_serde!(, super::Fingerprint, [u8; 0], |fingerprint| fingerprint, |bytes| bytes.try_into());

impl Serialize for SetId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for SetId {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_str(SetIdVisitor)
    }
}

struct SetIdVisitor;

impl Visitor<'_> for SetIdVisitor {
    type Value = SetId;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a parameter set, such as v3/aimer128f")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<SetId, E> {
        text.parse().map_err(E::custom)
    }
}
