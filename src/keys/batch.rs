//! Many messages in one call.

use alloc::vec::Vec;

use super::bounds::{Item, Key, Verifies};
use super::signature::{ParameterSet, Signature};
use super::stream::KeyView;
use crate::error::Error;
use crate::scheme::{MessageHash, Request, Requests};

/// Checks each signature against its own key and message, and gives each its own result.
///
/// For AIMer v3 this is faster than a loop. Many items need no more working memory than a few.
/// The keys may be typed or run-time ones, with or without a context, and need not be the same.
///
/// ```
/// use aimer::{Generate, SigningKey, v3::Aimer128f};
///
/// let key = SigningKey::<Aimer128f>::generate();
/// let messages: [&[u8]; 2] = [b"user=7", b"user=8"];
/// let signatures = key.sign_batch(&messages);
///
/// let results = aimer::verify_batch(&[
///     (key.as_ref(), messages[0], &signatures[0]),
///     (key.as_ref(), messages[1], &signatures[0]),
/// ]);
/// assert_eq!(results, [Ok(()), Err(aimer::Error::InvalidSignature)]);
/// ```
#[must_use]
pub fn verify_batch<V, S>(items: &[(&V, &[u8], &S)]) -> Vec<Result<(), Error>>
where
    V: KeyView<Key: Verifies + Key<Signature = S>>,
    S: AsRef<[u8]>,
{
    let mut results = Vec::with_capacity(items.len());
    let items = items.iter().map(|&(view, message, signature)| {
        let (key, context) = view.get_key_and_context();
        Item { key, context, message, signature: signature.as_ref() }
    });
    V::Key::verify_messages(items, &mut results);
    results
}

/// Hashes each message, and draws its coins, only when the scheme is ready for it.
pub struct BatchRequests<'a, P: ParameterSet, E, F> {
    pub count: usize,
    /// Writes the coins of a message, and returns its hash.
    pub start: F,
    pub coins: &'a mut [u8],
    pub signatures: &'a mut Vec<Signature<P>>,
    /// The latest result of `start`.
    pub mu: Option<Result<MessageHash<P>, E>>,
}

impl<P: ParameterSet, E, F> Requests<MessageHash<P>> for BatchRequests<'_, P, E, F>
where
    F: FnMut(usize, &mut [u8]) -> Result<MessageHash<P>, E>,
{
    fn count_requests(&self) -> usize {
        self.count
    }

    fn start_request(&mut self, index: usize) -> Option<Request<'_, MessageHash<P>>> {
        let mu = self.mu.insert((self.start)(index, self.coins)).as_ref().ok()?;
        let signature = self.signatures.push_mut(Signature::from_writer(|_| ())).as_bytes_mut();
        Some(Request { mu, coins: self.coins, signature })
    }

    fn get_signature(&mut self, index: usize) -> &mut [u8] {
        self.signatures[index].as_bytes_mut()
    }
}
