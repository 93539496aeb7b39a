//! FAEST's twelve parameter sets, in each of its formats.

use super::masks::residues::Tables;
use super::params::{Parameters, V2, V3, with_sets};
use super::scheme::{PublicKey, count_workspace_words};
use super::transcript::Setup;
#[cfg(feature = "pkcs8")]
use crate::catalog::{KeyFiles, Wrapping};
use crate::catalog::{SetInfo, SetsByFormat};
use crate::cipher::make_frame;
use crate::scheme::{Repeatable, Set, declare_family, impl_associated_oid};

// They depend only on λ, w and τ. Only the 256f sets have places of degree 7.
static S128: Tables<2> = Tables::new(&V3[0], 0x100);
static F128: Tables<2> = Tables::new(&V3[1], 0x100);
static S192: Tables<3> = Tables::new(&V3[2], 0x100);
static F192: Tables<3> = Tables::new(&V3[3], 0x100);
static S256: Tables<4> = Tables::new(&V3[4], 0x100);
static F256: Tables<4> = Tables::new(&V3[5], 0x80);
static EM_S192: Tables<3> = Tables::new(&V3[8], 0x100);
static EM_F192: Tables<3> = Tables::new(&V3[9], 0x100);

const fn describe_set(params: &Parameters, name: &'static str, _index: u32) -> SetInfo {
    SetInfo {
        format: if params.is_v3 { "v3" } else { "v2" },
        name,
        signature_len: params.get_signature_len(),
        has_contexts: false,
        #[cfg(feature = "pkcs8")]
        key_files: Some(KeyFiles {
            has_public_key_field: true,
            ..match params.is_v3 {
                true => KeyFiles::new(KeyFiles::OUR_ARC, &[13, _index + 1], Wrapping::None),
                false => KeyFiles::from_bouncy_castle(12, _index + 1, Wrapping::Both),
            }
        }),
    }
}

macro_rules! declare {
    (($table:ident) $($set:ident $name:literal $index:literal $lambda:literal $is_em:literal
        $w:literal $v2:tt $v3:tt $tables:ident;)+) => {
        pub(super) const SETS: &[SetInfo] = &[$(describe_set(&$table[$index], $name, $index)),+];

        declare_family!(Faest: $($set)+);

        $(#[doc = concat!("The set `", $name, "`, with ", $lambda, "-bit security.")]
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub struct $set;

        impl Set for $set {
            type Scheme = PublicKey<{ $lambda / 64 }>;
            type SecretArray = [u8; $table[$index].block_len + $lambda / 8];
            type PublicArray = [u8; $table[$index].public_key_len];
            type SignatureArray = [u8; SETS[$index].signature_len];
            type Coins = [u8; $lambda / 8];

            const INFO: &'static SetInfo = &SETS[$index];
            const SETS_BY_FORMAT: SetsByFormat = &[v3::SETS, v2::SETS];
            const PARAMS: &'static Setup<{ $lambda / 64 }> = &Setup {
                params: $table[$index],
                tables: if $table[$index].is_v3 { Some(&$tables) } else { None },
                frame: make_frame!(|widths| count_workspace_words(&$table[$index], widths)),
            };
        }

        impl Repeatable for $set {}
        impl_associated_oid!($set);)+
    };
}

/// FAEST version 3, the current one.
pub mod v3 {
    use super::*;

    with_sets!(declare(V3));
}

/// FAEST version 2: the format of Bouncy Castle 1.87 and of the `faest` crate 0.3.
pub mod v2 {
    use super::*;

    with_sets!(declare(V2));
}
