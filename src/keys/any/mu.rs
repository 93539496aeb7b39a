//! Signing away from the message, with a key that was chosen at run time.
//!
//! These calls find their set by visiting the list, so that a program without them links none of this.

use core::fmt;
use core::hash::{Hash, Hasher};
use core::marker::PhantomData;

use rand_core::TryCryptoRng;

use super::lookup::{DefaultList, check_listed, find_set_by_name, report_unlisted};
use super::signature::SignatureOf;
use super::signing::SigningKeyOf;
use super::verifying::VerifyingKeyOf;
use crate::catalog::{SetId, SetInfo};
use crate::error::Error;
use crate::hash::Xof;
use crate::keys::hex::Hex;
use crate::keys::mu::{Mu, MuSignature};
use crate::keys::randomness::make_source;
use crate::keys::signature::HasMu;
use crate::scheme::{Listed, Scheme, SetList, Source, Visitor};

/// A [`Mu`] of any AIMer v3 parameter set.
pub type AnyMu = MuOf<DefaultList>;

/// A [`Mu`] of any parameter set in the list `F`. It names its set, and only a key of that set
/// takes it.
///
/// ```
/// use aimer::signature::Verifier;
/// use aimer::{AnyMu, AnySigningKey};
///
/// let key = AnySigningKey::generate("aimer128f")?;
/// let mut stream = key.as_ref().stream();
/// stream.update(b"a large artefact");
/// let mu = stream.into_mu();
/// let sent = (mu.get_set_id().to_string(), mu.as_ref().to_vec());
///
/// let signature = key.sign_mu(&AnyMu::from_bytes(&sent.0, &sent.1)?)?;
/// key.as_ref().verify(b"a large artefact", &signature)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
pub struct MuOf<F> {
    set: &'static SetInfo,
    buffer: [u8; MAX_LEN],
    len: usize,
    list: PhantomData<fn() -> F>,
}

const MAX_LEN: usize = 64;

/// Evaluates `$result` with `$set_type` as the type of `$set`, which is in the list `F`.
macro_rules! with_set_type {
    ($set:expr, |$set_type:ident, $($name:ident: $type:ty),+| -> $output:ty $result:block) => {{
        struct Task<'a, F> {
            set: &'a SetInfo,
            arguments: Option<($($type,)+)>,
            result: Result<$output, Error>,
            list: PhantomData<F>,
        }
        #[allow(clippy::extra_unused_lifetimes, reason = "only some arguments borrow")]
        fn run<'a, $set_type: HasMu, F: SetList>($($name: $type),+) -> Result<$output, Error> $result
        impl<'a, F: SetList> Visitor for Task<'a, F> {
            fn visit_set<$set_type: Listed<SignatureArray = [u8; N]>, const N: usize>(&mut self) {
                if let Some(($($name,)+)) = self.arguments.take_if(|_| $set_type::INFO == self.set) {
                    self.result = run::<$set_type, F>($($name),+);
                }
            }
        }
        let (set, arguments) = ($set, Some(($($name,)+)));
        let mut task = Task::<F> { set, arguments, result: Err(report_unlisted(set)), list: PhantomData };
        F::visit_sets(&mut task);
        task.result
    }};
}

impl<F: SetList> MuOf<F> {
    /// The hash with these `bytes`, of the set called `name`.
    ///
    /// # Errors
    ///
    /// [`Error::UnknownName`] (in another list, [`Error::UnlistedName`]) or [`Error::Length`].
    pub fn from_bytes(name: &str, bytes: &[u8]) -> Result<Self, Error> {
        with_set_type!(find_set_by_name::<F>(name)?, |P, bytes: &'a [u8]| -> MuOf<F> {
            Mu::<P>::try_from(bytes).map(MuOf::new)
        })
    }

    /// The same hash, without its set in its type.
    ///
    /// # Errors
    ///
    /// [`Error::UnlistedSet`].
    pub fn from_typed<P: HasMu>(mu: Mu<P>) -> Result<Self, Error> {
        check_listed::<F>(P::INFO).map(|()| Self::new(mu))
    }

    /// The same hash, as one of the list `G`.
    ///
    /// # Errors
    ///
    /// [`Error::UnlistedSet`].
    pub fn try_convert<G: SetList>(&self) -> Result<MuOf<G>, Error> {
        let Self { set, buffer, len, .. } = *self;
        check_listed::<G>(set).map(|()| MuOf { set, buffer, len, list: PhantomData })
    }

    /// Its parameter set.
    #[must_use]
    pub fn get_set_id(&self) -> SetId {
        SetId::for_set(self.set)
    }

    fn new<P: HasMu>(mu: Mu<P>) -> Self {
        let (mut buffer, len) = ([0; MAX_LEN], const { size_of::<Mu<P>>() });
        buffer[..len].copy_from_slice(mu.as_ref());
        Self { set: P::INFO, buffer, len, list: PhantomData }
    }
}

#[diagnostic::do_not_recommend]
impl<F: SetList> MuSignature for SignatureOf<F> {
    type Mu = MuOf<F>;

    fn finish_message(set: &'static SetInfo, message: Xof) -> MuOf<F> {
        let mu = with_set_type!(set, |P, message: Xof| -> MuOf<F> {
            Ok(MuOf::new(Mu::<P>(P::Scheme::finish_message(message))))
        });
        mu.expect("the set of a key is in its list")
    }
}

impl<F: SetList> SigningKeyOf<F> {
    /// Signs the message whose hash is `mu`, with randomness from the operating system.
    ///
    /// # Errors
    ///
    /// [`Error::WrongSet`] if `mu` is of another set, or [`Error::Randomness`].
    #[cfg(feature = "getrandom")]
    pub fn sign_mu(&self, mu: &MuOf<F>) -> Result<SignatureOf<F>, Error> {
        self.sign_mu_with_rng(&mut getrandom::SysRng, mu)
    }

    /// Signs the message whose hash is `mu`, with randomness from `rng`.
    ///
    /// # Errors
    ///
    /// [`Error::WrongSet`] if `mu` is of another set, or [`Error::Randomness`].
    pub fn sign_mu_with_rng<R: TryCryptoRng + ?Sized>(
        &self,
        rng: &mut R,
        mu: &MuOf<F>,
    ) -> Result<SignatureOf<F>, Error> {
        let (key, source): (_, &mut dyn Source<Error>) = (self, &mut make_source(rng));
        with_set_type!(mu.set, |P,
                                key: &'a SigningKeyOf<F>,
                                source: &'a mut dyn Source<Error>,
                                mu: &'a MuOf<F>|
         -> SignatureOf<F> {
            let signature =
                key.get_typed::<P>()?.sign_external_mu(&Mu::<P>::try_from(*mu)?.0, source)?;
            Ok(SignatureOf::new(signature.into()))
        })
    }
}

impl<F: SetList> VerifyingKeyOf<F> {
    /// Checks `signature` against the message whose hash is `mu`.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidSignature`] if it does not match. [`Error::WrongSet`] if `mu` is of another
    /// set, or [`Error::Length`] if `signature` is.
    pub fn verify_mu(&self, mu: &MuOf<F>, signature: &SignatureOf<F>) -> Result<(), Error> {
        let (key, signature) = (self, signature.as_ref());
        with_set_type!(mu.set, |P,
                                key: &'a VerifyingKeyOf<F>,
                                mu: &'a MuOf<F>,
                                signature: &'a [u8]|
         -> () {
            key.get_typed::<P>()?.verify_hash(Mu::<P>::try_from(*mu)?.0, signature)
        })
    }
}

/// Gives [`Error::WrongSet`] for a hash of another set.
impl<P: HasMu, F: SetList> TryFrom<MuOf<F>> for Mu<P> {
    type Error = Error;

    fn try_from(mu: MuOf<F>) -> Result<Self, Error> {
        match mu.set == P::INFO {
            true => mu.as_ref().try_into(),
            false => Err(Error::from_set_mismatch(P::INFO, mu.set)),
        }
    }
}

impl<F: SetList> AsRef<[u8]> for MuOf<F> {
    fn as_ref(&self) -> &[u8] {
        &self.buffer[..self.len]
    }
}

impl<F: SetList> PartialEq for MuOf<F> {
    fn eq(&self, other: &Self) -> bool {
        (self.set, self.as_ref()) == (other.set, other.as_ref())
    }
}

impl<F: SetList> Eq for MuOf<F> {}

impl<F: SetList> Hash for MuOf<F> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.set.get_title(), self.as_ref()).hash(state);
    }
}

impl<F: SetList> fmt::Debug for MuOf<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "MuOf({} {}, {:?})", self.set.format, self.set.name, Hex(self.as_ref()))
    }
}
