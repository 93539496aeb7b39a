//! AIMer 1, built on AIM. **Anyone can forge these signatures.**
//!
//! It is here to reproduce the first AIM paper, and to read old signatures. Its sets have raw keys
//! only: no key files, no contexts, and no [`Mu`](crate::Mu).
//!
//! ```
//! use aimer::signature::{Keypair, Signer, Verifier};
//! use aimer::{Generate, SigningKey, v1::L1Param1};
//!
//! let key = SigningKey::<L1Param1>::generate();
//! key.verifying_key().verify(b"table 5", &key.sign(b"table 5"))?;
//! # Ok::<(), aimer::signature::Error>(())
//! ```
//!
//! No run-time key can hold one:
//!
//! ```compile_fail,E0277
//! aimer::SigningKeyOf::<aimer::v1::L1Param1>::generate("aimer-l1-param1");
//! ```

use super::params::Parameters;
use super::scheme::PublicKey;
use crate::catalog::SetInfo;
use crate::scheme::{Repeatable, Set};

macro_rules! declare {
    ($($set:ident $name:literal $set_byte:literal $bits:literal $repetitions:literal $parties:literal;)+) => {$(
        #[doc = concat!("Meant for ", $bits, "-bit security, with ", $repetitions, " repetitions of ", $parties, " parties.")]
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub struct $set;

        impl Set for $set {
            type Scheme = PublicKey<{ $bits / 64 }, { 2 + $bits / 256 }>;
            type SecretArray = [u8; 1 + 3 * $bits / 8];
            type PublicArray = [u8; 1 + 2 * $bits / 8];
            type SignatureArray = [u8; Self::INFO.signature_len];
            type Coins = [u8; (2 + $repetitions) * $bits / 8];

            const INFO: &'static SetInfo = &SetInfo {
                format: "v1",
                name: $name,
                signature_len: Self::PARAMS.get_signature_len(),
                has_contexts: false,
                #[cfg(feature = "pkcs8")]
                key_files: None,
            };
            const PARAMS: &'static Parameters = &Parameters::new($set_byte, $bits, $repetitions, $parties);
        }

        impl Repeatable for $set {}
    )+};
}

declare! {
    // type  name        set byte n  τ  N
    L1Param1 "aimer-l1-param1" 1  128 33 16;
    L1Param2 "aimer-l1-param2" 2  128 23 57;
    L1Param3 "aimer-l1-param3" 3  128 17 256;
    L1Param4 "aimer-l1-param4" 4  128 13 1615;
    L3Param1 "aimer-l3-param1" 5  192 49 16;
    L3Param2 "aimer-l3-param2" 6  192 33 64;
    L3Param3 "aimer-l3-param3" 7  192 25 256;
    L3Param4 "aimer-l3-param4" 8  192 19 1621;
    L5Param1 "aimer-l5-param1" 9  256 65 16;
    L5Param2 "aimer-l5-param2" 10 256 44 62;
    L5Param3 "aimer-l5-param3" 11 256 33 256;
    L5Param4 "aimer-l5-param4" 12 256 25 1623;
}
