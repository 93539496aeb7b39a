//! What every key and every view of one offers, written once.
//!
//! The traits' own infallible methods unwrap the `try_` forms. Without a heap that costs a copy of
//! the signature on the stack, so they are replaced too.

macro_rules! impl_signers {
    (<$($parameter:ident: $bound:path)?> $key:ty => $signature:ty) => {
        #[cfg(feature = "alloc")]
        impl<$($parameter: $bound)?> $key {
            /// Signs each of `messages`, with randomness from the operating system. For AIMer this
            /// is faster than a loop. Many messages need no more working memory than a few.
            ///
            /// # Panics
            ///
            /// If the operating system's generator fails.
            #[cfg(feature = "getrandom")]
            #[must_use]
            pub fn sign_batch(&self, messages: &[&[u8]]) -> alloc::vec::Vec<$signature> {
                self.sign_batch_with_rng(&mut rand_core::UnwrapErr(getrandom::SysRng), messages)
            }

            /// [`Self::sign_batch`], without its panic.
            ///
            /// # Errors
            ///
            /// [`Error::Randomness`] if the operating system's generator fails.
            #[cfg(feature = "getrandom")]
            pub fn try_sign_batch(&self, messages: &[&[u8]]) -> Result<alloc::vec::Vec<$signature>, Error> {
                self.try_sign_batch_with_rng(&mut getrandom::SysRng, messages)
            }

            /// Signs each of `messages`, exactly as that many calls of `sign_with_rng` would.
            #[must_use]
            pub fn sign_batch_with_rng<R: rand_core::CryptoRng + ?Sized>(
                &self,
                rng: &mut R,
                messages: &[&[u8]],
            ) -> alloc::vec::Vec<$signature> {
                let source = |bytes: &mut [u8]| rng.try_fill_bytes(bytes);
                let (key, context) = $crate::keys::KeyView::get_key_and_context(self);
                let Ok(signatures) = key.sign_messages(context, messages, source);
                signatures
            }

            /// [`Self::sign_batch_with_rng`], for a generator that may fail.
            ///
            /// # Errors
            ///
            /// [`Error::Randomness`] if `rng` fails.
            pub fn try_sign_batch_with_rng<R: rand_core::TryCryptoRng + ?Sized>(
                &self,
                rng: &mut R,
                messages: &[&[u8]],
            ) -> Result<alloc::vec::Vec<$signature>, Error> {
                let (key, context) = $crate::keys::KeyView::get_key_and_context(self);
                key.sign_messages(context, messages, $crate::keys::randomness::make_source(rng))
            }
        }

        /// Draws fresh randomness from the operating system for each signature.
        #[cfg(feature = "getrandom")]
        impl<$($parameter: $bound)?> ::signature::Signer<$signature> for $key {
            fn sign(&self, message: &[u8]) -> $signature {
                self.stream().append_parts(&[message]).sign()
            }

            fn try_sign(&self, message: &[u8]) -> ::signature::Result<$signature> {
                ::signature::MultipartSigner::try_multipart_sign(self, &[message])
            }
        }

        #[cfg(feature = "getrandom")]
        impl<$($parameter: $bound)?> ::signature::MultipartSigner<$signature> for $key {
            fn multipart_sign(&self, parts: &[&[u8]]) -> $signature {
                self.stream().append_parts(parts).sign()
            }

            fn try_multipart_sign(&self, parts: &[&[u8]]) -> ::signature::Result<$signature> {
                let rng = &mut getrandom::SysRng;
                ::signature::RandomizedMultipartSigner::try_multipart_sign_with_rng(self, rng, parts)
            }
        }

        impl<$($parameter: $bound)?> ::signature::RandomizedSigner<$signature> for $key {
            fn sign_with_rng<R: rand_core::CryptoRng + ?Sized>(&self, rng: &mut R, message: &[u8]) -> $signature {
                self.stream().append_parts(&[message]).sign_with_rng(rng)
            }

            fn try_sign_with_rng<R: rand_core::TryCryptoRng + ?Sized>(
                &self,
                rng: &mut R,
                message: &[u8],
            ) -> ::signature::Result<$signature> {
                ::signature::RandomizedMultipartSigner::try_multipart_sign_with_rng(self, rng, &[message])
            }
        }

        #[cfg(feature = "getrandom")]
        impl<$($parameter: $bound)?> ::signature::DigestSigner<$crate::keys::MessageDigest, $signature> for $key {
            fn try_sign_digest<U>(&self, update: U) -> ::signature::Result<$signature>
            where
                U: Fn(&mut $crate::keys::MessageDigest) -> ::signature::Result<()>,
            {
                ::signature::RandomizedDigestSigner::try_sign_digest_with_rng(self, &mut getrandom::SysRng, update)
            }
        }

        impl<$($parameter: $bound)?> ::signature::RandomizedDigestSigner<$crate::keys::MessageDigest, $signature> for $key {
            fn try_sign_digest_with_rng<R, U>(&self, rng: &mut R, update: U) -> ::signature::Result<$signature>
            where
                R: rand_core::TryCryptoRng + ?Sized,
                U: Fn(&mut $crate::keys::MessageDigest) -> ::signature::Result<()>,
            {
                self.stream().append_digest(update)?.sign_from($crate::keys::randomness::make_source(rng))
            }
        }

        impl<$($parameter: $bound)?> ::signature::RandomizedMultipartSigner<$signature> for $key {
            fn multipart_sign_with_rng<R: rand_core::CryptoRng + ?Sized>(&self, rng: &mut R, parts: &[&[u8]]) -> $signature {
                self.stream().append_parts(parts).sign_with_rng(rng)
            }

            #[inline(always)]
            fn try_multipart_sign_with_rng<R: rand_core::TryCryptoRng + ?Sized>(
                &self,
                rng: &mut R,
                parts: &[&[u8]],
            ) -> ::signature::Result<$signature> {
                self.stream().append_parts(parts).sign_from($crate::keys::randomness::make_source(rng))
            }
        }
    };
}

macro_rules! impl_verifiers {
    (<$($parameter:ident: $bound:path)?> $key:ty => $signature:ty) => {
        impl<$($parameter: $bound)?> $key {
            /// Checks a signature of `message` in place, without copying it.
            ///
            /// # Errors
            ///
            /// [`Error::InvalidSignature`] or [`Error::Length`].
            pub fn verify_bytes(&self, message: &[u8], signature: &[u8]) -> Result<(), Error> {
                self.stream().append_parts(&[message]).verify_bytes(signature)
            }
        }

        /// Its error has no cause, as the trait asks. `verify_bytes` names one.
        impl<$($parameter: $bound)?> ::signature::Verifier<$signature> for $key {
            fn verify(&self, message: &[u8], signature: &$signature) -> ::signature::Result<()> {
                ::signature::MultipartVerifier::multipart_verify(self, &[message], signature)
            }
        }

        impl<$($parameter: $bound)?> ::signature::DigestVerifier<$crate::keys::MessageDigest, $signature> for $key {
            fn verify_digest<U>(&self, update: U, signature: &$signature) -> ::signature::Result<()>
            where
                U: Fn(&mut $crate::keys::MessageDigest) -> ::signature::Result<()>,
            {
                self.stream().append_digest(update)?.verify(signature).map_err(|_| ::signature::Error::new())
            }
        }

        impl<$($parameter: $bound)?> ::signature::MultipartVerifier<$signature> for $key {
            fn multipart_verify(&self, parts: &[&[u8]], signature: &$signature) -> ::signature::Result<()> {
                self.stream().append_parts(parts).verify(signature).map_err(|_| ::signature::Error::new())
            }
        }
    };
}

/// What the four key types offer, and their views do not.
macro_rules! impl_key_methods {
    (<$parameter:ident: $bound:path> $key:ty) => {
        impl<$parameter: $bound> $key {
            /// The format and the name of its parameter set, as one value.
            #[must_use]
            pub fn get_set_id(&self) -> $crate::catalog::SetId {
                $crate::catalog::SetId::for_set(self.get_set())
            }

            /// Starts a message that will arrive in pieces.
            pub fn stream(&self) -> Stream<'_, Self> {
                Stream::new(self, Context::EMPTY)
            }

            /// [`Self::stream`], but the stream owns the key.
            pub fn into_stream(self) -> $crate::keys::OwnedStream<Self> {
                Stream::new(self, Context::EMPTY)
            }
        }
    };
}
