//! Every way of writing a key file, for typed and run-time keys alike.

/// Gives a secret and a public key type their writers and the `pkcs8` encoding traits, from the
/// `Identifier` of the public key `$half`.
macro_rules! impl_writers {
    ([$($generics:tt)*] $secret:ty, $public:ty, |$half:pat_param| $identifier:expr) => {
        impl<$($generics)*> $secret {
            fn encode_der(&self) -> Result<pkcs8::SecretDocument, Error> {
                let public: &$public = self.as_ref();
                let $half = public;
                with_wiping!($identifier.encode_secret_key(self.get_secret_bytes(), public.to_bytes().as_ref()))
            }

            fn encode_pem(&self, ending: pkcs8::LineEnding) -> Result<zeroize::Zeroizing<alloc::string::String>, Error> {
                with_wiping!(super::pem::encode(&self.encode_der()?, super::content::Content::SecretKey, ending))
            }

            #[cfg(feature = "encryption")]
            fn encode_encrypted_der(&self, passphrase: &[u8]) -> Result<pkcs8::SecretDocument, Error> {
                with_cipher_wiping!(super::encryption::encrypt(&self.encode_der()?, passphrase))
            }
        }

        impl<$($generics)*> $public {
            pub(crate) fn encode_der(&self) -> Result<pkcs8::Document, Error> {
                let $half = self;
                $identifier.encode_public_key(self.to_bytes().as_ref())
            }

            #[cfg(feature = "std")]
            fn encode_pem(&self, ending: pkcs8::LineEnding) -> Result<alloc::string::String, Error> {
                let label = super::content::Content::PublicKey.get_label();
                self.encode_der()?.to_pem(label, ending).map_err(super::content::report_malformed)
            }
        }

        impl_writers!([$($generics)*] $secret, Secret, "PKCS#8 (`PRIVATE KEY`), with mode 600 on Unix", "");
        impl_writers!([$($generics)*] $public, Public, "SubjectPublicKeyInfo (`PUBLIC KEY`)",
            "[`Error::WouldReplaceSecretKey`], or");

        #[cfg(all(feature = "encryption", feature = "std"))]
        impl<$($generics)*> $secret {
            /// [`Self::create_pem_file`], encrypted under `passphrase` with scrypt and AES-256-CBC.
            ///
            /// ```
            /// use aimer::{AnySigningKey, pkcs8::LineEnding};
            ///
            /// # let directory = tempfile::tempdir()?;
            /// # let path = directory.path().join("release.key");
            /// let key = AnySigningKey::generate("aimer128f")?;
            /// key.create_encrypted_pem_file(&path, "a long passphrase", LineEnding::LF)?;
            /// assert_eq!(AnySigningKey::read_encrypted_pem_file(&path, "a long passphrase")?, key);
            /// # Ok::<(), Box<dyn std::error::Error>>(())
            /// ```
            ///
            /// # Errors
            ///
            /// [`Error::EmptyPassphrase`], [`Error::Io`], [`Error::OutOfMemory`], or
            /// [`Error::Randomness`] if the operating system's generator fails.
            pub fn create_encrypted_pem_file(
                &self,
                path: impl AsRef<std::path::Path>,
                passphrase: impl AsRef<[u8]>,
                ending: pkcs8::LineEnding,
            ) -> Result<(), Error> {
                store!(create_file, path, self.encode_encrypted_pem(passphrase.as_ref(), ending)?, Secret)
            }

            /// [`Self::create_encrypted_pem_file`], but it replaces an old file as
            /// [`Self::write_pem_file`] does.
            ///
            /// # Errors
            ///
            /// Those of [`Self::create_encrypted_pem_file`].
            pub fn write_encrypted_pem_file(
                &self,
                path: impl AsRef<std::path::Path>,
                passphrase: impl AsRef<[u8]>,
                ending: pkcs8::LineEnding,
            ) -> Result<(), Error> {
                store!(replace_file, path, self.encode_encrypted_pem(passphrase.as_ref(), ending)?, Secret)
            }

            fn encode_encrypted_pem(
                &self,
                passphrase: &[u8],
                ending: pkcs8::LineEnding,
            ) -> Result<zeroize::Zeroizing<alloc::string::String>, Error> {
                super::pem::encode(&self.encode_encrypted_der(passphrase)?, super::content::Content::EncryptedKey, ending)
            }
        }

        /// The methods that take a path are `write_pem_file` and `write_der_file`, with an error
        /// type that reports I/O failures as ASN.1 errors. Prefer the inherent methods.
        ///
        /// ```
        /// use aimer::pkcs8::{EncodePrivateKey, LineEnding};
        /// use aimer::{Generate, SigningKey, v3::Aimer128f};
        ///
        /// let key = SigningKey::<Aimer128f>::generate();
        /// let pem = key.to_pkcs8_pem(LineEnding::LF)?;
        /// assert_eq!(SigningKey::from_pem(&pem)?, key);
        /// # Ok::<(), Box<dyn std::error::Error>>(())
        /// ```
        impl<$($generics)*> pkcs8::EncodePrivateKey for $secret {
            fn to_pkcs8_der(&self) -> pkcs8::Result<pkcs8::SecretDocument> {
                Ok(self.encode_der()?)
            }

            fn to_pkcs8_pem(&self, ending: pkcs8::LineEnding) -> pkcs8::Result<zeroize::Zeroizing<alloc::string::String>> {
                Ok(self.encode_pem(ending)?)
            }

            #[cfg(feature = "encryption")]
            fn to_pkcs8_encrypted_der(&self, passphrase: impl AsRef<[u8]>) -> pkcs8::Result<pkcs8::SecretDocument> {
                Ok(self.encode_encrypted_der(passphrase.as_ref())?)
            }

            #[cfg(feature = "std")]
            fn write_pkcs8_der_file(&self, path: impl AsRef<std::path::Path>) -> pkcs8::Result<()> {
                Ok(self.write_der_file(path)?)
            }

            #[cfg(feature = "std")]
            fn write_pkcs8_pem_file(&self, path: impl AsRef<std::path::Path>, ending: pkcs8::LineEnding) -> pkcs8::Result<()> {
                Ok(self.write_pem_file(path, ending)?)
            }
        }

        /// The methods that take a path are `write_pem_file` and `write_der_file`, with an error
        /// type that reports I/O failures as ASN.1 errors. Prefer the inherent methods.
        impl<$($generics)*> pkcs8::EncodePublicKey for $public {
            fn to_public_key_der(&self) -> pkcs8::spki::Result<pkcs8::Document> {
                Ok(self.encode_der()?)
            }

            #[cfg(feature = "std")]
            fn write_public_key_der_file(&self, path: impl AsRef<std::path::Path>) -> pkcs8::spki::Result<()> {
                Ok(self.write_der_file(path)?)
            }

            #[cfg(feature = "std")]
            fn write_public_key_pem_file(&self, path: impl AsRef<std::path::Path>, ending: pkcs8::LineEnding) -> pkcs8::spki::Result<()> {
                Ok(self.write_pem_file(path, ending)?)
            }
        }
    };
    ([$($generics:tt)*] $key:ty, $kind:ident, $container:literal, $own_errors:literal) => {
        #[cfg(feature = "std")]
        impl<$($generics)*> $key {
            #[doc = concat!("Writes a new PEM file of ", $container, ".")]
            ///
            /// It never replaces a file, and gets its name only when it is complete.
            ///
            /// # Errors
            ///
            /// [`Error::Io`], whose kind is `AlreadyExists` if anything has that name.
            pub fn create_pem_file(&self, path: impl AsRef<std::path::Path>, ending: pkcs8::LineEnding) -> Result<(), Error> {
                store!(create_file, path, self.encode_pem(ending)?, $kind)
            }

            /// [`Self::create_pem_file`], but it replaces an old file, whole or not at all.
            ///
            /// It follows symbolic links, and appends to a descriptor such as `/dev/stdout`.
            ///
            /// # Errors
            ///
            #[doc = concat!($own_errors, " [`Error::Io`].")]
            pub fn write_pem_file(&self, path: impl AsRef<std::path::Path>, ending: pkcs8::LineEnding) -> Result<(), Error> {
                store!(replace_file, path, self.encode_pem(ending)?, $kind)
            }

            /// [`Self::write_pem_file`], in DER.
            ///
            /// # Errors
            ///
            /// Those of [`Self::write_pem_file`].
            pub fn write_der_file(&self, path: impl AsRef<std::path::Path>) -> Result<(), Error> {
                store!(replace_file, path, self.encode_der()?, $kind)
            }
        }
    };
}

#[cfg(feature = "std")]
macro_rules! store {
    ($function:ident, $path:expr, $file:expr, $kind:ident) => {
        super::disk::$function($path.as_ref(), $file.as_bytes(), super::disk::KeyKind::$kind)
    };
}
