//! MQOM's parameter sets: 18 in v3 and 36 in v2.

use super::params::{Parameters, V2, V3, with_sets};
use super::scheme::{PublicKey, Setup, count_key_words};
use super::{prover, verifier};
#[cfg(feature = "pkcs8")]
use crate::catalog::{KeyFiles, Wrapping};
use crate::catalog::{SetInfo, SetsByFormat};
use crate::cipher::make_frame;
use crate::scheme::{Repeatable, Set, declare_family, impl_associated_oid};

const fn describe_set(params: &Parameters, name: &'static str, _index: u32) -> SetInfo {
    SetInfo {
        format: if params.is_v3 { "v3" } else { "v2" },
        name,
        signature_len: params.get_signature_len(),
        has_contexts: false,
        #[cfg(feature = "pkcs8")]
        key_files: Some(if params.is_v3 {
            // oqs-provider's.
            let wrapping = Wrapping::Pair(params.public_key_len + params.secret_len);
            KeyFiles::new("1.3.9999.11", &[1 + _index / 6 * 2, 9 + _index % 6 * 2], wrapping)
        } else {
            KeyFiles::from_bouncy_castle(13, 1 + _index, Wrapping::None)
        }),
    }
}

macro_rules! declare {
    ($table:ident $($set:ident $name:literal $index:literal $($value:literal)+ $variant:ident$(($t:literal))?;)+) => {
        pub(super) const SETS: &[SetInfo] = &[$(describe_set(&$table[$index], $name, $index)),+];

        declare_family!(Mqom: $($set)+);

        $(#[doc = concat!("The set `", $name, "`.")]
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub struct $set;

        impl Set for $set {
            type Scheme = PublicKey<{ $table[$index].seed_len / 8 }>;
            type SecretArray = [u8; $table[$index].public_key_len + $table[$index].secret_len];
            type PublicArray = [u8; $table[$index].public_key_len];
            type SignatureArray = [u8; SETS[$index].signature_len];
            type Coins = [u8; $table[$index].coins_len];

            const INFO: &'static SetInfo = &SETS[$index];
            const SETS_BY_FORMAT: SetsByFormat = &[v3::SETS, v2::SETS];
            const PARAMS: &'static Setup = &Setup {
                params: $table[$index],
                key_frame: make_frame!(|widths| count_key_words(&$table[$index], widths)),
                prover_frame: make_frame!(|widths| prover::count_workspace_words(&$table[$index], widths)),
                verifier_frame: make_frame!(|widths| verifier::count_workspace_words(&$table[$index], widths)),
            };
        }

        impl Repeatable for $set {}
        impl_associated_oid!($set);)+
    };
}

/// MQOM version 3, the current one.
pub mod v3 {
    use super::*;

    with_sets!(V3, declare);
}

/// MQOM version 2.1: the format of Bouncy Castle 1.87. Prefer [`v3`](super::v3).
///
/// Other libraries' signatures lose log₂Q bits of security once Q of them are public (IACR ePrint
/// 2026/1542). This crate's do not, unless they come from `hazmat`.
pub mod v2 {
    use super::*;

    with_sets!(V2, declare);
}
