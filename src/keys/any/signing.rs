//! A secret key that was chosen at run time.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::any::Any;
use core::fmt;
use core::panic::{RefUnwindSafe, UnwindSafe};

use rand_core::TryCryptoRng;
use signature::{Keypair, KeypairRef};
use subtle::{Choice, ConstantTimeEq};
use zeroize::{ZeroizeOnDrop, Zeroizing};

use super::lookup::{
    AnySet, DefaultList, check_has_contexts, check_listed, find_set_by_name, report_unlisted,
};
use super::signature::SignatureOf;
use super::verifying::{self, VerifyingKeyOf};
use crate::catalog::SetInfo;
use crate::error::Error;
use crate::hash::Xof;
use crate::keys::bounds::{Key, Signs, SignsDeterministically};
use crate::keys::context::WithContext;
use crate::keys::randomness::make_source;
use crate::keys::signature::ParameterSet;
use crate::keys::signing::SigningKey;
use crate::keys::stream::Stream;
use crate::scheme::{Context, Listed, SetList, Source, Visitor};

/// A [`SigningKey`] of any AIMer v3 parameter set, chosen by name or by a key file. It is never
/// of another format or scheme, whatever features are on.
///
/// The names are `aimer128f`, `aimer128s`, `aimer192f`, `aimer192s`, `aimer256f` and `aimer256s`,
/// in any letter case, with or without a hyphen after `aimer`.
///
/// ```
/// use aimer::AnySigningKey;
/// use aimer::signature::{Keypair, Signer, Verifier};
///
/// let key = AnySigningKey::generate("AIMer-192f")?;
/// assert_eq!(key.name(), "aimer192f");
/// key.verifying_key().verify(b"release 1.4.2", &key.sign(b"release 1.4.2"))?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub type AnySigningKey = SigningKeyOf<DefaultList>;

/// A [`SigningKey`] of any parameter set in the list `F`, chosen by name or by a key file. See
/// [`SetList`].
pub struct SigningKeyOf<F> {
    secret: Box<dyn Erased>,
    public: VerifyingKeyOf<F>,
}

/// A [`SigningKey`] without its type parameter.
trait Erased: Any + Send + Sync + UnwindSafe + RefUnwindSafe {
    fn as_bytes(&self) -> &[u8];
    fn clone_boxed(&self) -> Box<dyn Erased>;
    fn sign(&self, message: Xof, source: DynSource<'_>) -> Result<Vec<u8>, Failed>;
    fn sign_batch_bytes(
        &self,
        context: Context<'_>,
        messages: &[&[u8]],
        source: DynSource<'_>,
    ) -> Result<Vec<Vec<u8>>, Failed>;
}

impl<P: ParameterSet> Erased for SigningKey<P> {
    fn as_bytes(&self) -> &[u8] {
        self.get_secret_bytes()
    }

    fn clone_boxed(&self) -> Box<dyn Erased> {
        Box::new(self.clone())
    }

    fn sign(&self, message: Xof, source: DynSource<'_>) -> Result<Vec<u8>, Failed> {
        self.sign_message(message, source).map(Into::into)
    }

    fn sign_batch_bytes(
        &self,
        context: Context<'_>,
        messages: &[&[u8]],
        source: DynSource<'_>,
    ) -> Result<Vec<Vec<u8>>, Failed> {
        Ok(self.sign_messages(context, messages, source)?.into_iter().map(Into::into).collect())
    }
}

/// A source without its type of error.
type DynSource<'a> = &'a mut dyn Source<Failed>;

struct Failed;

/// Passes `source` to `task`, and returns its error if it fails.
fn erase_error_type<T, E>(
    mut source: impl Source<E>,
    task: impl FnOnce(DynSource<'_>) -> Result<T, Failed>,
) -> Result<T, E> {
    let mut failure = None;
    let result = task(&mut |bytes: &mut [u8]| {
        source(bytes).map_err(|error| {
            failure = Some(error);
            Failed
        })
    });
    result.map_err(|Failed| failure.expect("only the source fails"))
}

/// What a key is made from.
enum Origin<'a> {
    Generator(&'a mut dyn Source<Error>),
    Seed(&'a [u8; 32]),
    Bytes(&'a [u8]),
}

type ErasedPair = (Box<dyn Erased>, Box<dyn verifying::Erased>);

/// Makes a key when it visits `set`.
struct KeyBuilder<'a> {
    set: &'a SetInfo,
    origin: Option<Origin<'a>>,
    result: Result<ErasedPair, Error>,
}

impl Visitor for KeyBuilder<'_> {
    fn visit_set<P: Listed<SignatureArray = [u8; N]>, const N: usize>(&mut self) {
        let key = match self.origin.take_if(|_| P::INFO == self.set) {
            Some(Origin::Generator(source)) => SigningKey::<P>::generate_from(source),
            Some(Origin::Seed(seed)) => Ok(SigningKey::from_seed(seed)),
            Some(Origin::Bytes(bytes)) => bytes.try_into(),
            None => return,
        };
        self.result = key.map(erase_key);
    }
}

fn erase_key<P: ParameterSet>(key: SigningKey<P>) -> ErasedPair {
    let public = Box::new(key.verifying_key());
    (Box::new(key), public)
}

// With the bound on each constructor, a wrong list gets `SetList`'s own error message.
impl<F> SigningKeyOf<F> {
    /// Generates a key of the set called `name`, with randomness from the operating system.
    ///
    /// # Errors
    ///
    /// [`Error::UnknownName`] (in another list, [`Error::UnlistedName`]) or [`Error::Randomness`].
    #[cfg(feature = "getrandom")]
    pub fn generate(name: &str) -> Result<Self, Error>
    where
        F: SetList,
    {
        Self::generate_from_rng(name, &mut getrandom::SysRng)
    }

    /// Generates a key of the set called `name`, from 32 bytes of `rng`.
    ///
    /// # Errors
    ///
    /// [`Error::UnknownName`] (in another list, [`Error::UnlistedName`]) or [`Error::Randomness`].
    pub fn generate_from_rng<R: TryCryptoRng + ?Sized>(
        name: &str,
        rng: &mut R,
    ) -> Result<Self, Error>
    where
        F: SetList,
    {
        Self::build_key(find_set_by_name::<F>(name)?, Origin::Generator(&mut make_source(rng)))
    }

    /// The key that `seed` determines in the set called `name`. See [`SigningKey::from_seed`].
    ///
    /// # Errors
    ///
    /// [`Error::UnknownName`] (in another list, [`Error::UnlistedName`]).
    pub fn from_seed(name: &str, seed: &[u8; 32]) -> Result<Self, Error>
    where
        F: SetList,
    {
        Self::build_key(find_set_by_name::<F>(name)?, Origin::Seed(seed))
    }

    /// Loads the raw key of the set called `name`. The bytes alone do not tell `f` from `s`.
    ///
    /// # Errors
    ///
    /// [`Error::UnknownName`] (in another list, [`Error::UnlistedName`]), [`Error::Length`],
    /// [`Error::InconsistentKey`] or [`Error::InvalidKey`].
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
    pub fn from_typed<P: ParameterSet>(key: SigningKey<P>) -> Result<Self, Error>
    where
        F: SetList,
    {
        check_listed::<F>(P::INFO).map(|()| Self::new(erase_key(key)))
    }
}

impl<F: SetList> SigningKeyOf<F> {
    /// The [format](crate::ParameterSet::FORMAT) of its parameter set.
    #[must_use]
    pub fn format(&self) -> &'static str {
        self.public.format()
    }

    /// The [name](crate::ParameterSet::NAME) of its parameter set. Two formats can share one, so
    /// store [`Self::get_set_id`] instead.
    #[must_use]
    pub fn name(&self) -> &'static str {
        self.public.name()
    }

    /// The bytes in each of its signatures.
    #[must_use]
    pub fn signature_len(&self) -> usize {
        self.public.signature_len()
    }

    /// The raw key, in a buffer that is wiped on drop.
    #[must_use]
    pub fn to_bytes(&self) -> Zeroizing<Vec<u8>> {
        Zeroizing::new(self.get_secret_bytes().into())
    }

    /// Signs `message` without randomness. See [`SigningKey::sign_deterministic`] for the risk.
    #[must_use]
    pub fn sign_deterministic(&self, message: &[u8]) -> SignatureOf<F> {
        self.stream().append_parts(&[message]).sign_deterministic()
    }

    pub(crate) fn get_secret_bytes(&self) -> &[u8] {
        self.secret.as_bytes()
    }

    pub(crate) fn load(set: &SetInfo, bytes: &[u8]) -> Result<Self, Error> {
        Self::build_key(set, Origin::Bytes(bytes))
    }

    fn build_key<'a>(set: &'a SetInfo, origin: Origin<'a>) -> Result<Self, Error> {
        let mut builder =
            KeyBuilder { set, origin: Some(origin), result: Err(report_unlisted(set)) };
        F::visit_sets(&mut builder);
        builder.result.map(Self::new)
    }

    fn new((secret, public): ErasedPair) -> Self {
        Self { secret, public: VerifyingKeyOf::new(public) }
    }
}

impl<F: SetList> SigningKeyOf<F> {
    /// The same key, as one of the list `G`.
    ///
    /// # Errors
    ///
    /// [`Error::UnlistedSet`].
    pub fn try_convert<G: SetList>(&self) -> Result<SigningKeyOf<G>, Error> {
        Ok(SigningKeyOf { public: self.public.try_convert()?, secret: self.secret.clone_boxed() })
    }

    pub(super) fn get_typed<P: ParameterSet>(&self) -> Result<&SigningKey<P>, Error> {
        <dyn Any>::downcast_ref(&*self.secret)
            .ok_or(Error::from_set_mismatch(P::INFO, self.get_set()))
    }

    /// A view of this key that signs under `context`.
    ///
    /// # Errors
    ///
    /// [`Error::ContextUnsupported`] unless it is AIMer's, or [`Error::ContextTooLong`] beyond 255 bytes.
    pub fn with_context<'a>(&'a self, context: &'a [u8]) -> Result<WithContext<'a, Self>, Error> {
        check_has_contexts(self.get_set())?;
        WithContext::new(self, context)
    }
}

impl<P: AnySet> From<SigningKey<P>> for AnySigningKey {
    fn from(key: SigningKey<P>) -> Self {
        Self::new(erase_key(key))
    }
}

/// Gives [`Error::WrongSet`] for a key of another set.
impl<P: ParameterSet, F: SetList> TryFrom<SigningKeyOf<F>> for SigningKey<P> {
    type Error = Error;

    fn try_from(key: SigningKeyOf<F>) -> Result<Self, Error> {
        key.get_typed().cloned()
    }
}

#[diagnostic::do_not_recommend]
impl<F: SetList> Key for SigningKeyOf<F> {
    type Signature = SignatureOf<F>;

    fn get_set(&self) -> &'static SetInfo {
        self.public.get_set()
    }

    fn start_message(&self, context: Context<'_>) -> Xof {
        self.public.start_message(context)
    }
}

#[diagnostic::do_not_recommend]
impl<F: SetList> Signs for SigningKeyOf<F> {
    fn sign_message<E>(&self, message: Xof, source: impl Source<E>) -> Result<SignatureOf<F>, E> {
        erase_error_type(source, |source| self.secret.sign(message, source)).map(SignatureOf::new)
    }

    fn sign_messages<E>(
        &self,
        context: Context<'_>,
        messages: &[&[u8]],
        source: impl Source<E>,
    ) -> Result<Vec<SignatureOf<F>>, E> {
        let signatures = erase_error_type(source, |source| {
            self.secret.sign_batch_bytes(context, messages, source)
        })?;
        Ok(signatures.into_iter().map(SignatureOf::new).collect())
    }
}

impl<F: SetList> Clone for SigningKeyOf<F> {
    fn clone(&self) -> Self {
        Self { secret: self.secret.clone_boxed(), public: self.public.clone() }
    }
}

#[diagnostic::do_not_recommend]
impl<F: SetList> SignsDeterministically for SigningKeyOf<F> {}

impl_key_methods!(<F: SetList> SigningKeyOf<F>);
impl_signers!(<F: SetList> SigningKeyOf<F> => SignatureOf<F>);

impl<F: SetList> AsRef<VerifyingKeyOf<F>> for SigningKeyOf<F> {
    fn as_ref(&self) -> &VerifyingKeyOf<F> {
        &self.public
    }
}

impl<F: SetList> KeypairRef for SigningKeyOf<F> {
    type VerifyingKey = VerifyingKeyOf<F>;
}

impl<F: SetList> ConstantTimeEq for SigningKeyOf<F> {
    fn ct_eq(&self, other: &Self) -> Choice {
        let is_same_set = self.public.get_set() == other.public.get_set();
        Choice::from(u8::from(is_same_set))
            & self.get_secret_bytes().ct_eq(other.get_secret_bytes())
    }
}

/// Compares in constant time.
impl<F: SetList> PartialEq for SigningKeyOf<F> {
    fn eq(&self, other: &Self) -> bool {
        self.ct_eq(other).into()
    }
}

impl<F: SetList> Eq for SigningKeyOf<F> {}

impl<F: SetList> ZeroizeOnDrop for SigningKeyOf<F> {}

/// Shows the public half only.
impl<F: SetList> fmt::Debug for SigningKeyOf<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SigningKeyOf").field("public", &self.public).finish_non_exhaustive()
    }
}
