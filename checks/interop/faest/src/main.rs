//! We verify what the `faest` crate signs and it verifies what we sign, with fresh keys of both.

use aimer::signature::{Keypair, Signer, Verifier};
use aimer::{Generate, ParameterSet, SigningKey, VerifyingKey};
use faest::{ByteEncoding, KeypairGenerator, SignatureRef};

fn main() {
    macro_rules! exchange {
        ($($set:ident $key:ident $signature:ident;)+) => {$({
            type P = aimer::faest::v2::$set;
            let message: Vec<u8> = rand::random_iter().take(rand::random_range(0..1000)).collect();
            let (ours, theirs) = (SigningKey::<P>::generate(), faest::$key::generate(&mut rand::rng()));
            for secret in [ours.to_bytes().to_vec(), theirs.to_vec()] {
                let ours = SigningKey::<P>::try_from(&secret[..]).unwrap();
                let theirs = faest::$key::try_from(&secret[..]).unwrap();
                let public = VerifyingKey::<P>::try_from(theirs.verifying_key().to_vec()).unwrap();
                assert_eq!(public, ours.verifying_key());

                let (from_us, from_them): (_, faest::$signature) = (ours.sign(&message), theirs.sign(&message));
                for (message, is_signed) in [(&message[..], true), (b"another message", false)] {
                    assert_eq!(public.verify_bytes(message, from_them.as_ref()).is_ok(), is_signed);
                    let result = theirs.verifying_key().verify(message, &SignatureRef::from(from_us.as_ref()));
                    assert_eq!(result.is_ok(), is_signed);
                }
            }
            println!("v2 {} agrees with the faest crate", P::NAME);
        })+};
    }
    exchange! {
        Faest128f FAEST128fSigningKey FAEST128fSignature;
        Faest128s FAEST128sSigningKey FAEST128sSignature;
        Faest192f FAEST192fSigningKey FAEST192fSignature;
        Faest192s FAEST192sSigningKey FAEST192sSignature;
        Faest256f FAEST256fSigningKey FAEST256fSignature;
        Faest256s FAEST256sSigningKey FAEST256sSignature;
        FaestEm128f FAESTEM128fSigningKey FAESTEM128fSignature;
        FaestEm128s FAESTEM128sSigningKey FAESTEM128sSignature;
        FaestEm192f FAESTEM192fSigningKey FAESTEM192fSignature;
        FaestEm192s FAESTEM192sSigningKey FAESTEM192sSignature;
        FaestEm256f FAESTEM256fSigningKey FAESTEM256fSignature;
        FaestEm256s FAESTEM256sSigningKey FAESTEM256sSignature;
    }
}
