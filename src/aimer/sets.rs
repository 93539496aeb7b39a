//! AIMer's six parameter sets, in each of its formats.

use super::scheme::{Params, PublicKey};
use crate::bnpp::{Parameters, make_setup};
use crate::catalog::{self, SetInfo, with_aimer_sets};
use crate::scheme::{Repeatable, Separated, Set, declare_family, impl_associated_oid};

/// Declares the types of a format, from its table, its one-way function and the traits that it adds.
macro_rules! declare {
    (($table:ident, $function:ident, $traits:tt) $($set:ident $name:literal $index:literal
        $bits:literal $ell:literal $tau:literal $parties:literal $lens:tt;)+) => {$(
        #[doc = concat!($bits, "-bit security, from ", $tau, " repetitions of ", $parties, " parties.")]
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub struct $set;

        impl Set for $set {
            type Scheme = PublicKey<$function<{ $bits / 64 }, $ell>, { $bits / 64 }, $ell>;
            type SecretArray = [u8; 3 * $bits / 8];
            type PublicArray = [u8; 2 * $bits / 8];
            type SignatureArray = [u8; Self::INFO.signature_len];
            type Coins = [u8; $bits / 8];

            const INFO: &'static SetInfo = &catalog::$table[$index];
            const BINDS_SEEDS_TO_SET: bool = !matches!(Self::INFO.format.as_bytes(), b"v2");
            const PARAMS: Params = Params {
                setup: make_setup!(Parameters::new($bits, $tau, $parties, $ell + 1, $function::<{ $bits / 64 }, $ell>::MULTIPLIER_COUNT)),
                set_byte: if Self::BINDS_SEEDS_TO_SET { Some($index << 4) } else { None },
            };
        }

        const _: () = assert!($set::PARAMS.setup.params.get_signature_len() == $set::INFO.signature_len);

        declare!($set: $traits);
    )+};
    ((Aimer) $($set:ident $($value:literal)+ [$($len:literal)+];)+) => {
        declare_family!(Aimer: $($set)+);
    };
    ($set:ident: [$($trait:ident),*]) => {
        $(declare!($set: $trait);)*
    };
    ($set:ident: AssociatedOid) => {
        impl_associated_oid!($set);
    };
    ($set:ident: $marker:ident) => {
        impl $marker for $set {}
    };
}

/// AIMer version 3, built on AIM3. Use these sets.
pub mod v3 {
    use super::*;
    use crate::aim3::Aim3;

    with_aimer_sets!(declare(V3, Aim3, [Repeatable, Separated, AssociatedOid]));
    with_aimer_sets!(declare(Aimer));
}

/// AIMer versions 2.0 and 2.1, built on AIM2. **Anyone can forge these signatures.**
///
/// This is the format of Bouncy Castle 1.86 and 1.87. It has no contexts, and it cannot sign
/// deterministically:
///
/// ```compile_fail,E0277
/// use aimer::{Generate, SigningKey, v2::Aimer128f};
///
/// SigningKey::<Aimer128f>::generate().sign_deterministic(b"message");
/// ```
///
/// ```compile_fail,E0277
/// use aimer::{Generate, SigningKey, v2::Aimer128f};
///
/// SigningKey::<Aimer128f>::generate().stream().sign_deterministic();
/// ```
///
/// Nor can its keys become run-time ones:
///
/// ```compile_fail,E0277
/// use aimer::{AnySigningKey, Generate, SigningKey, v2::Aimer128f};
///
/// AnySigningKey::from(SigningKey::<Aimer128f>::generate());
/// ```
#[cfg(feature = "insecure-aim2")]
pub mod v2 {
    use super::*;
    use crate::aim2::Aim2;

    with_aimer_sets!(declare(V2, Aim2, [AssociatedOid]));
}

/// The AIMer release of 2026-01-30, built on AIM2. **Anyone can forge these signatures.**
///
/// This is the format of KpqClean and of `kpqc` 0.1. It has no key files.
#[cfg(feature = "insecure-aim2")]
pub mod v260130 {
    use super::*;
    use crate::aim2::Aim2;

    with_aimer_sets!(declare(V260130, Aim2, [Repeatable, Separated]));
}
