//! What a scheme declares about each of its parameter sets.

use core::fmt::Debug;
use core::hash::Hash;
use core::ops::DerefMut;

use crypto_common::array::AssocArraySize;
use zeroize::Zeroize;

use super::{Precompiled, Scheme};
use crate::catalog::{SetId, SetInfo, SetsByFormat};
use crate::memory::Zeroable;

/// A parameter set, as its scheme declares it.
pub trait Set: Copy + Debug + Default + Eq + Hash + Send + Sync + 'static {
    type Scheme: Precompiled;
    type SecretArray: ByteArray + AssocArraySize;
    type PublicArray: ByteArray + AssocArraySize;
    type SignatureArray: ByteArray;
    /// The fresh randomness of one signature.
    type Coins: ByteArray;

    const INFO: &'static SetInfo;
    /// The sets beyond the catalog that an error about this one may name.
    const SETS_BY_FORMAT: SetsByFormat = &[];
    /// Whether a generator's bytes are safe as they come, even if they repeat. That needs seeds
    /// that depend on the key, the message and the set.
    const BINDS_SEEDS_TO_SET: bool = false;
    const PARAMS: <Self::Scheme as Scheme>::Params;
}

/// What the scheme of the set `P` needs of a message.
pub type MessageHash<P> = <<P as Set>::Scheme as Scheme>::Mu;

/// A set whose seeds depend on its name, so that it may sign without fresh randomness.
pub trait Repeatable: Set {}

/// A set whose message hash names the set and takes a context.
pub trait Separated: Repeatable {}

/// A set that can be in a [`SetList`]. Each of those has a message hash of fixed length.
pub trait Listed: Repeatable<Scheme: Scheme<Mu: Copy + DerefMut + Eq + Hash + Zeroable>> {}

impl<P: Repeatable<Scheme: Scheme<Mu: Copy + DerefMut + Eq + Hash + Zeroable>>> Listed for P {}

/// The parameter sets that a run-time key accepts: one set, a module's family of them, or a tuple
/// of up to six lists. Only this crate implements it, and never for a forgeable set.
///
/// The list is a type, so serde and the `pkcs8` traits obey it, and no feature can add to it.
///
/// ```
/// use aimer::signature::{Keypair, Signer, Verifier};
/// use aimer::{SigningKeyOf, faest, v3};
///
/// type Accepted = (v3::Aimer, faest::v3::Faest128f, faest::v3::Faest128s);
///
/// let key = SigningKeyOf::<Accepted>::generate("faest_128f")?;
/// key.verifying_key().verify(b"release 1.4.2", &key.sign(b"release 1.4.2"))?;
/// assert!(SigningKeyOf::<Accepted>::generate("faest_256f").is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// A set is named by its [`SetId`] (`"v3/faest_128f"`), by its type (`"Faest128f"` or
/// `"faest::v3::Faest128f"`), or by its name alone, in any letter case, with hyphens for its
/// underscores or one after `aimer`. A name without a format must fit only one set of the list.
///
/// ```compile_fail,E0277
/// aimer::SigningKeyOf::<(aimer::v3::Aimer, aimer::v2::Aimer128f)>::generate("aimer128f");
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a list of parameter sets: a list holds families and sets that are not forgeable, in tuples of up to six",
    label = "not a `SetList`"
)]
pub trait SetList: Copy + Debug + Eq + Hash + Send + Sync + 'static {
    /// Each of its sets once, in order.
    ///
    /// ```
    /// use aimer::{SetList, v3};
    ///
    /// assert_eq!(v3::Aimer::list_sets().map(|set| set.get_signature_len()).min(), Some(4704));
    /// ```
    #[cfg(feature = "alloc")]
    fn list_sets() -> impl ExactSizeIterator<Item = SetId> + Clone {
        let mut sets = alloc::vec::Vec::new();
        Self::visit_sets(&mut sets);
        sets.into_iter()
    }

    /// No other crate can name the bound, which seals the trait.
    #[doc(hidden)]
    fn visit_sets(visitor: &mut impl Visitor);
}

/// Something to do with the type of each set of a [`SetList`].
pub trait Visitor {
    fn visit_set<P: Listed<SignatureArray = [u8; N]>, const N: usize>(&mut self);
}

#[cfg(feature = "alloc")]
impl Visitor for alloc::vec::Vec<SetId> {
    fn visit_set<P: Listed<SignatureArray = [u8; N]>, const N: usize>(&mut self) {
        let id = const { SetId::for_set(P::INFO) };
        self.extend((!self.contains(&id)).then_some(id));
    }
}

macro_rules! impl_for_tuples {
    ($last:ident) => {};
    ($first:ident $($rest:ident)+) => {
        #[diagnostic::do_not_recommend]
        impl<$first: SetList, $($rest: SetList),+> SetList for ($first, $($rest),+) {
            fn visit_sets(visitor: &mut impl Visitor) {
                $first::visit_sets(visitor);
                $($rest::visit_sets(visitor);)+
            }
        }

        impl_for_tuples!($($rest)+);
    };
}

impl_for_tuples!(A B C D E F);

/// Declares the list of a module's sets, and makes each a list of its own.
macro_rules! declare_family {
    ($family:ident: $($set:ident)+) => {
        /// All the sets of this module, for a [`SetList`](crate::SetList).
        #[cfg(feature = "alloc")]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct $family;

        #[cfg(feature = "alloc")]
        #[diagnostic::do_not_recommend]
        impl $crate::scheme::SetList for $family {
            fn visit_sets(visitor: &mut impl $crate::scheme::Visitor) {
                $(visitor.visit_set::<$set, _>();)+
            }
        }

        $(#[diagnostic::do_not_recommend]
        impl $crate::scheme::SetList for $set {
            fn visit_sets(visitor: &mut impl $crate::scheme::Visitor) {
                visitor.visit_set::<Self, _>();
            }
        })+
    };
}
pub(crate) use declare_family;

/// Gives a set that has key files their identifier.
macro_rules! impl_associated_oid {
    ($set:ident) => {
        #[cfg(feature = "pkcs8")]
        impl pkcs8::AssociatedOid for $set {
            const OID: pkcs8::ObjectIdentifier = Self::INFO.key_files.as_ref().unwrap().oid;
        }

        #[cfg(feature = "pkcs8")]
        impl pkcs8::spki::AssociatedAlgorithmIdentifier for $set {
            type Params = pkcs8::der::AnyRef<'static>;
            const ALGORITHM_IDENTIFIER: pkcs8::AlgorithmIdentifierRef<'static> =
                pkcs8::AlgorithmIdentifierRef {
                    oid: <Self as pkcs8::AssociatedOid>::OID,
                    parameters: None,
                };
        }
    };
}
pub(crate) use impl_associated_oid;

/// `[u8; N]`.
pub trait ByteArray:
    AsRef<[u8]> + AsMut<[u8]> + Zeroable + Copy + Debug + Eq + Hash + Send + Sync + Zeroize + 'static
{
}

impl<const N: usize> ByteArray for [u8; N] {}
