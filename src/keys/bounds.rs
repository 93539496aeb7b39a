//! What a stream needs of a key.

#[cfg(feature = "alloc")]
use alloc::vec::Vec;

use crate::catalog::SetInfo;
use crate::error::Error;
use crate::hash::Xof;
use crate::scheme::{Context, Source};

/// Either half of a key pair, of a fixed set or of one chosen at run time. Only this crate
/// implements it.
///
/// With [`Signs`] and [`Verifies`] it lets a function take any [`Stream`](crate::Stream):
///
/// ```
/// use aimer::{AnySigningKey, Signs, Stream};
///
/// fn sign_lines<K: Signs>(mut stream: Stream<'_, K>, lines: &[&str]) -> K::Signature {
///     lines.iter().for_each(|line| stream.update(line.as_bytes()));
///     stream.sign()
/// }
/// sign_lines(AnySigningKey::generate("aimer128f")?.stream(), &["release ", "1.4.2"]);
/// # Ok::<(), aimer::Error>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a signing or verifying key of this crate",
    label = "not a `Key`"
)]
pub trait Key {
    /// The signatures that it makes or checks.
    type Signature: AsRef<[u8]>;

    /// The message hash, bound to this key and `context`. No other crate can name these types,
    /// which seals the trait.
    #[doc(hidden)]
    fn start_message(&self, context: Context<'_>) -> Xof;

    #[doc(hidden)]
    fn get_set(&self) -> &'static SetInfo;
}

/// A signing [`Key`].
#[diagnostic::on_unimplemented(message = "`{Self}` is not a signing key", label = "cannot sign")]
pub trait Signs: Key {
    #[doc(hidden)]
    fn sign_message<E>(&self, message: Xof, source: impl Source<E>) -> Result<Self::Signature, E>;

    #[cfg(feature = "alloc")]
    #[doc(hidden)]
    fn sign_messages<E>(
        &self,
        context: Context<'_>,
        messages: &[&[u8]],
        source: impl Source<E>,
    ) -> Result<Vec<Self::Signature>, E>;
}

/// A signing [`Key`] that may do without randomness.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot sign deterministically: every signing key but those of AIMer v2 can",
    label = "needs randomness"
)]
pub trait SignsDeterministically: Signs {}

/// A verifying [`Key`].
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a verifying key: `as_ref()` gives that of a signing key",
    label = "cannot verify"
)]
pub trait Verifies: Key {
    #[doc(hidden)]
    fn verify_message(&self, message: Xof, signature: &[u8]) -> Result<(), Error>;

    /// Appends a result for each of `items`.
    #[cfg(feature = "alloc")]
    #[doc(hidden)]
    fn verify_messages<'a>(
        items: impl ExactSizeIterator<Item = Item<'a, Self>> + Clone,
        results: &mut Vec<Result<(), Error>>,
    ) where
        Self: 'a;
}

/// One signature of a batch.
#[cfg(feature = "alloc")]
pub struct Item<'a, K: ?Sized> {
    pub key: &'a K,
    pub context: Context<'a>,
    pub message: &'a [u8],
    pub signature: &'a [u8],
}

#[cfg(feature = "alloc")]
impl<'a, K: ?Sized> Item<'a, K> {
    pub fn with_key<J: ?Sized>(&self, key: &'a J) -> Item<'a, J> {
        Item { key, context: self.context, message: self.message, signature: self.signature }
    }
}
