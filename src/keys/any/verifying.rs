//! A public key that was chosen at run time.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::any::Any;
use core::fmt;
use core::hash::{Hash, Hasher};
use core::marker::PhantomData;
use core::panic::{RefUnwindSafe, UnwindSafe};

use super::lookup::{
    AnySet, DefaultList, check_has_contexts, check_listed, find_set_by_name, report_unlisted,
};
use super::signature::SignatureOf;
use crate::catalog::SetInfo;
use crate::error::Error;
use crate::hash::Xof;
use crate::keys::bounds::{Item, Key, Verifies};
use crate::keys::context::WithContext;
use crate::keys::hex::Hex;
use crate::keys::signature::ParameterSet;
use crate::keys::stream::Stream;
use crate::keys::verifying::VerifyingKey;
use crate::scheme::{Context, Listed, SetList, Visitor};

/// A [`VerifyingKey`] of any AIMer v3 parameter set. It is never of another format or scheme,
/// whatever features are on.
///
/// ```
/// use aimer::signature::{Keypair, Signer, Verifier};
/// use aimer::{AnySigningKey, AnyVerifyingKey};
///
/// let key = AnySigningKey::generate("aimer192f")?;
/// let bytes = key.verifying_key().to_bytes();
///
/// let public = AnyVerifyingKey::from_bytes("aimer192f", &bytes)?;
/// public.verify(b"release 1.4.2", &key.sign(b"release 1.4.2"))?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub type AnyVerifyingKey = VerifyingKeyOf<DefaultList>;

/// A [`VerifyingKey`] of any parameter set in the list `F`. See [`SetList`].
pub struct VerifyingKeyOf<F>(Box<dyn Erased>, PhantomData<fn() -> F>);

type Items<'i, 'a> = &'i mut dyn ExactSizeIterator<Item = Item<'a, dyn Erased>>;

/// A [`VerifyingKey`] without its type parameter.
pub(super) trait Erased: Any + Send + Sync + UnwindSafe + RefUnwindSafe {
    fn get_info(&self) -> &'static SetInfo;
    fn as_bytes(&self) -> &[u8];
    fn clone_boxed(&self) -> Box<dyn Erased>;
    fn start_hash(&self, context: Context<'_>) -> Xof;
    fn verify(&self, message: Xof, signature: &[u8]) -> Result<(), Error>;
    /// All the keys and signatures are of this key's set.
    fn verify_erased_items(&self, items: Items<'_, '_>, results: &mut Vec<Result<(), Error>>);
}

impl<P: ParameterSet> Erased for VerifyingKey<P> {
    fn get_info(&self) -> &'static SetInfo {
        P::INFO
    }

    fn as_bytes(&self) -> &[u8] {
        self.bytes.as_ref()
    }

    fn clone_boxed(&self) -> Box<dyn Erased> {
        Box::new(self.clone())
    }

    fn start_hash(&self, context: Context<'_>) -> Xof {
        self.start_message(context)
    }

    fn verify(&self, message: Xof, signature: &[u8]) -> Result<(), Error> {
        self.verify_message(message, signature)
    }

    fn verify_erased_items(&self, items: Items<'_, '_>, results: &mut Vec<Result<(), Error>>) {
        let downcast = |key| downcast_key::<P>(key).expect("a key of this set");
        Self::verify_items(items.map(|item| item.with_key(downcast(item.key))), results);
    }
}

// With the bound on each constructor, a wrong list gets `SetList`'s own error message.
impl<F> VerifyingKeyOf<F> {
    /// Loads the raw key of the set called `name`. The bytes alone do not tell `f` from `s`.
    ///
    /// # Errors
    ///
    /// [`Error::UnknownName`] (in another list, [`Error::UnlistedName`]), [`Error::Length`] or
    /// [`Error::InvalidKey`].
    pub fn from_bytes(name: &str, bytes: &[u8]) -> Result<Self, Error>
    where
        F: SetList,
    {
        Self::load(find_set_by_name::<F>(name)?, bytes)
    }

    /// The same key, without its set in its type.
    ///
    /// # Errors
    ///
    /// [`Error::UnlistedSet`].
    pub fn from_typed<P: ParameterSet>(key: VerifyingKey<P>) -> Result<Self, Error>
    where
        F: SetList,
    {
        check_listed::<F>(P::INFO).map(|()| Self::new(Box::new(key)))
    }
}

impl<F: SetList> VerifyingKeyOf<F> {
    /// The [format](crate::ParameterSet::FORMAT) of its parameter set.
    #[must_use]
    pub fn format(&self) -> &'static str {
        self.get_set().format
    }

    /// The [name](crate::ParameterSet::NAME) of its parameter set. Two formats can share one, so
    /// store [`Self::get_set_id`] instead.
    #[must_use]
    pub fn name(&self) -> &'static str {
        self.get_set().name
    }

    /// The bytes in each of its signatures.
    #[must_use]
    pub fn signature_len(&self) -> usize {
        self.get_set().signature_len
    }

    /// The raw key.
    #[must_use]
    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.as_bytes().into()
    }

    pub(crate) fn load(set: &SetInfo, bytes: &[u8]) -> Result<Self, Error> {
        struct Loader<'a>(&'a SetInfo, &'a [u8], Result<Box<dyn Erased>, Error>);

        impl Visitor for Loader<'_> {
            fn visit_set<P: Listed<SignatureArray = [u8; N]>, const N: usize>(&mut self) {
                if P::INFO == self.0 {
                    self.2 = VerifyingKey::<P>::try_from(self.1).map(|key| Box::new(key) as _);
                }
            }
        }

        let mut loader = Loader(set, bytes, Err(report_unlisted(set)));
        F::visit_sets(&mut loader);
        loader.2.map(Self::new)
    }

    /// `key` is of a set in the list.
    pub(super) fn new(key: Box<dyn Erased>) -> Self {
        Self(key, PhantomData)
    }
}

fn downcast_key<P: ParameterSet>(key: &dyn Erased) -> Result<&VerifyingKey<P>, Error> {
    <dyn Any>::downcast_ref(key).ok_or(Error::from_set_mismatch(P::INFO, key.get_info()))
}

impl<F: SetList> VerifyingKeyOf<F> {
    /// The same key, as one of the list `G`.
    ///
    /// # Errors
    ///
    /// [`Error::UnlistedSet`].
    pub fn try_convert<G: SetList>(&self) -> Result<VerifyingKeyOf<G>, Error> {
        check_listed::<G>(self.get_set()).map(|()| VerifyingKeyOf::new(self.0.clone_boxed()))
    }

    pub(super) fn get_typed<P: ParameterSet>(&self) -> Result<&VerifyingKey<P>, Error> {
        downcast_key(&*self.0)
    }

    /// A view of this key that verifies under `context`.
    ///
    /// # Errors
    ///
    /// [`Error::ContextUnsupported`] unless it is AIMer's, or [`Error::ContextTooLong`] beyond 255 bytes.
    pub fn with_context<'a>(&'a self, context: &'a [u8]) -> Result<WithContext<'a, Self>, Error> {
        check_has_contexts(self.get_set())?;
        WithContext::new(self, context)
    }
}

impl<P: AnySet> From<VerifyingKey<P>> for AnyVerifyingKey {
    fn from(key: VerifyingKey<P>) -> Self {
        Self::new(Box::new(key))
    }
}

/// Gives [`Error::WrongSet`] for a key of another set.
impl<P: ParameterSet, F: SetList> TryFrom<VerifyingKeyOf<F>> for VerifyingKey<P> {
    type Error = Error;

    fn try_from(key: VerifyingKeyOf<F>) -> Result<Self, Error> {
        key.get_typed().cloned()
    }
}

#[diagnostic::do_not_recommend]
impl<F: SetList> Key for VerifyingKeyOf<F> {
    type Signature = SignatureOf<F>;

    fn get_set(&self) -> &'static SetInfo {
        self.0.get_info()
    }

    fn start_message(&self, context: Context<'_>) -> Xof {
        self.0.start_hash(context)
    }
}

#[diagnostic::do_not_recommend]
impl<F: SetList> Verifies for VerifyingKeyOf<F> {
    fn verify_message(&self, message: Xof, signature: &[u8]) -> Result<(), Error> {
        self.0.verify(message, signature)
    }

    /// Each run of adjacent items that have one set is a batch of that set.
    fn verify_messages<'a>(
        mut items: impl ExactSizeIterator<Item = Item<'a, Self>> + Clone,
        results: &mut Vec<Result<(), Error>>,
    ) {
        while let Some(Item { key, signature, .. }) = items.clone().next() {
            let len = key.signature_len();
            if let Err(error) = Error::check_len("signature", len, signature) {
                results.push(Err(error));
                items.next();
                continue;
            }
            let belongs = |item: &Item<'_, Self>| {
                item.key.get_set() == key.get_set() && item.signature.len() == len
            };
            let run = items.clone().take_while(belongs).count();
            let mut run = items.by_ref().take(run).map(|item| item.with_key(&*item.key.0));
            key.0.verify_erased_items(&mut run, results);
        }
    }
}

impl<F: SetList> Clone for VerifyingKeyOf<F> {
    fn clone(&self) -> Self {
        Self::new(self.0.clone_boxed())
    }
}

impl_key_methods!(<F: SetList> VerifyingKeyOf<F>);
impl_verifiers!(<F: SetList> VerifyingKeyOf<F> => SignatureOf<F>);

impl<F: SetList> PartialEq for VerifyingKeyOf<F> {
    fn eq(&self, other: &Self) -> bool {
        (self.get_set(), self.0.as_bytes()) == (other.get_set(), other.0.as_bytes())
    }
}

impl<F: SetList> Eq for VerifyingKeyOf<F> {}

impl<F: SetList> Hash for VerifyingKeyOf<F> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.get_set().get_title(), self.0.as_bytes()).hash(state);
    }
}

impl<F: SetList> fmt::Debug for VerifyingKeyOf<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "VerifyingKeyOf({} {}, {:?})", self.format(), self.name(), Hex(self.0.as_bytes()))
    }
}
