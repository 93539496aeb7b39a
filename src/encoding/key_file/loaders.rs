//! Every way of loading a key file, for typed and run-time keys alike.
//!
//! A public key's loaders wipe what they read too, because they may be given the other half.

/// Gives a secret key type and a public key type their loaders and the `pkcs8` decoding traits,
/// from their `TryFrom` of the parsed structure. The bound is on each function, where the compiler
/// reports its own message if it is not met.
macro_rules! impl_loaders {
    ([$($generics:tt)*] where [$($bound:tt)*] $secret:ty, $public:ty) => {
        impl_loaders! {
            [$($generics)*] where [$($bound)*] $public, PublicKey, "SubjectPublicKeyInfo (`PUBLIC KEY`)",
            pkcs8::SubjectPublicKeyInfoRef<'_>, pkcs8::DecodePublicKey, pkcs8::spki::Error,
            from_public_key_der, from_public_key_pem, read_public_key_der_file, read_public_key_pem_file,
            {}
        }
        impl_loaders! {
            [$($generics)*] where [$($bound)*] $secret, SecretKey, "PKCS#8 (`PRIVATE KEY`)",
            pkcs8::PrivateKeyInfoRef<'_>, pkcs8::DecodePrivateKey, pkcs8::Error,
            from_pkcs8_der, from_pkcs8_pem, read_pkcs8_der_file, read_pkcs8_pem_file,
            {
                #[cfg(feature = "encryption")]
                fn from_pkcs8_encrypted_der(der: &[u8], passphrase: impl AsRef<[u8]>) -> pkcs8::Result<Self> {
                    with_cipher_wiping!(Self::from_pkcs8_der(&super::encryption::decrypt(der, passphrase.as_ref())?))
                }

                #[cfg(feature = "encryption")]
                fn from_pkcs8_encrypted_pem(pem: &str, passphrase: impl AsRef<[u8]>) -> pkcs8::Result<Self> {
                    with_wiping!(Self::from_pkcs8_encrypted_der(&decode_pem!(pem.as_bytes(), EncryptedKey), passphrase))
                }
            }
        }

        #[cfg(feature = "encryption")]
        impl<$($generics)*> $secret {
            /// Loads a PKCS#8 file in DER that is encrypted under `passphrase`.
            ///
            /// # Errors
            ///
            /// [`Error::WrongPassphrase`], [`Error::UnsupportedEncryption`], [`Error::SaltTooLong`],
            /// [`Error::Encryption`], [`Error::EncryptionTooCostly`], [`Error::OutOfMemory`], and those of [`Self::from_der`].
            pub fn from_encrypted_der(der: &[u8], passphrase: impl AsRef<[u8]>) -> Result<Self, Error> where $($bound)* {
                with_cipher_wiping!(Self::from_der(&super::encryption::decrypt(der, passphrase.as_ref())?))
            }

            /// Loads the `ENCRYPTED PRIVATE KEY` block of a PEM file, as text or as bytes.
            ///
            /// # Errors
            ///
            /// Those of [`Self::from_encrypted_der`] and of [`Self::from_pem`].
            pub fn from_encrypted_pem(pem: impl AsRef<[u8]>, passphrase: impl AsRef<[u8]>) -> Result<Self, Error> where $($bound)* {
                with_wiping!(Self::from_encrypted_der(&decode_pem!(pem.as_ref(), EncryptedKey), passphrase))
            }

            /// [`Self::from_encrypted_pem`], on the file at `path`.
            ///
            /// # Errors
            ///
            /// [`Error::Io`], and those of [`Self::from_encrypted_pem`].
            #[cfg(feature = "std")]
            pub fn read_encrypted_pem_file(
                path: impl AsRef<std::path::Path>,
                passphrase: impl AsRef<[u8]>,
            ) -> Result<Self, Error> where $($bound)* {
                with_wiping!(Self::from_encrypted_pem(&*super::disk::read_file(path.as_ref())?, passphrase))
            }
        }
    };
    ([$($generics:tt)*] where [$($bound:tt)*] $key:ty, $content:ident, $kind:literal, $info:ty, $trait:path, $error:ty,
        $from_der:ident, $from_pem:ident, $read_der:ident, $read_pem:ident, { $($more:tt)* }) => {
        impl<$($generics)*> $key {
            #[doc = concat!("Loads a ", $kind, " file in DER.")]
            ///
            /// # Errors
            ///
            /// Unlike the `pkcs8` traits, this says what is wrong: the kind of file, the algorithm,
            /// the parameter set, the encoding, or the key itself. Over 4 MiB is rejected.
            pub fn from_der(der: &[u8]) -> Result<Self, Error> where $($bound)* {
                super::content::Content::$content.parse::<$info>(der)?.try_into()
            }

            #[doc = concat!("Loads the ", $kind, " block of a PEM file.")]
            ///
            /// Its lines may have any width and any ending, with whitespace around and between them.
            /// Text and other blocks may stand before and after it.
            ///
            /// # Errors
            ///
            /// [`Error::NotPem`], [`Error::Pem`], [`Error::WrongLabel`], [`Error::SeveralBlocks`],
            /// and those of [`Self::from_der`].
            #[cfg(feature = "alloc")]
            pub fn from_pem(pem: &str) -> Result<Self, Error> where $($bound)* {
                Self::from_pem_bytes(pem.as_bytes())
            }

            /// [`Self::from_pem`], where the text around the block may be in any 8-bit encoding.
            ///
            /// # Errors
            ///
            /// Those of [`Self::from_pem`].
            #[cfg(feature = "alloc")]
            pub fn from_pem_bytes(pem: &[u8]) -> Result<Self, Error> where $($bound)* {
                with_wiping!(Self::from_der(&decode_pem!(pem, $content)))
            }

            /// [`Self::from_pem_bytes`], on the file or pipe at `path`. No copy is left in memory.
            ///
            /// # Errors
            ///
            /// [`Error::Io`], and those of [`Self::from_pem`].
            #[cfg(feature = "std")]
            pub fn read_pem_file(path: impl AsRef<std::path::Path>) -> Result<Self, Error> where $($bound)* {
                with_wiping!(Self::from_pem_bytes(&super::disk::read_file(path.as_ref())?))
            }

            /// [`Self::from_der`], on the file or pipe at `path`. No copy is left in memory.
            ///
            /// # Errors
            ///
            /// [`Error::Io`], and those of [`Self::from_der`].
            #[cfg(feature = "std")]
            pub fn read_der_file(path: impl AsRef<std::path::Path>) -> Result<Self, Error> where $($bound)* {
                with_wiping!(Self::from_der(&super::disk::read_file(path.as_ref())?))
            }
        }

        impl<$($generics)*> $trait for $key where $($bound)* {
            fn $from_der(der: &[u8]) -> Result<Self, $error> {
                Self::from_der(der).map_err(|error| super::trait_errors::convert_set_error(error, der).into())
            }

            #[cfg(feature = "alloc")]
            fn $from_pem(pem: &str) -> Result<Self, $error> {
                with_wiping!(Self::$from_der(&decode_pem!(pem.as_bytes(), $content)))
            }

            #[cfg(feature = "std")]
            fn $read_der(path: impl AsRef<std::path::Path>) -> Result<Self, $error> {
                with_wiping!(Self::$from_der(&super::disk::read_file(path.as_ref())?))
            }

            #[cfg(feature = "std")]
            fn $read_pem(path: impl AsRef<std::path::Path>) -> Result<Self, $error> {
                with_wiping!(Self::$from_der(&decode_pem!(&super::disk::read_file(path.as_ref())?, $content)))
            }

            $($more)*
        }
    };
}

/// The DER in a PEM file, or an early return.
#[cfg(feature = "alloc")]
macro_rules! decode_pem {
    ($pem:expr, $content:ident) => {
        super::pem::decode($pem, super::content::Content::$content)?
    };
}

/// Evaluates an expression that copies a secret key, and wipes the stack and registers after it.
#[cfg(feature = "alloc")]
macro_rules! with_wiping {
    ($result:expr) => {
        $crate::arch::with_secrets::<{ $crate::arch::SHALLOW_STACK }, _>(|| $result)
    };
}

/// [`with_wiping`], as deep as a cipher goes.
#[cfg(feature = "encryption")]
macro_rules! with_cipher_wiping {
    ($result:expr) => {
        $crate::arch::with_secrets::<{ super::encryption::CIPHER_STACK }, _>(|| $result)
    };
}
