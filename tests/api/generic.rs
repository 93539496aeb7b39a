//! Code that is written once for any key.

use aimer::signature::{Keypair, SignatureEncoding, Signer, Verifier};
use aimer::v3::{Aimer128f, Aimer256s};
use aimer::{
    AnySet, AnySignature, AnySigningKey, AnyVerifyingKey, Error, KeyExport, KeyInit, KeyView,
    ParameterSet, Signature, SigningKey, Signs, TryKeyInit, Verifies, VerifyingKey, digest,
};

use crate::{MESSAGE, make_key};

#[test]
fn a_function_takes_any_stream() {
    fn absorb_message<U: digest::Update>(sink: U) -> U {
        sink.chain(&MESSAGE[..4]).chain(&MESSAGE[4..])
    }
    fn check(signer: &impl KeyView<Key: Signs>, verifier: &impl KeyView<Key: Verifies>) {
        let signature = absorb_message(signer.stream()).sign();
        assert_eq!(absorb_message(verifier.stream()).verify_bytes(signature.as_ref()), Ok(()));
        assert!(verifier.stream().verify_bytes(signature.as_ref()).is_err());
    }
    let (typed, any) = (make_key::<Aimer128f>(), AnySigningKey::from(make_key::<Aimer128f>()));
    check(&typed, any.as_ref());
    check(
        &any.with_context(b"c").unwrap(),
        &typed.as_ref().with_context(b"c").unwrap().into_owned(),
    );
}

#[test]
fn keys_go_in_and_out_through_the_key_traits() {
    fn check<P: ParameterSet>() {
        let key = make_key::<P>();
        let (mut secret, public) = (KeyExport::to_bytes(&key), KeyExport::to_bytes(key.as_ref()));
        assert_eq!(secret[..], *key.to_bytes().as_ref());
        assert_eq!(SigningKey::new(&secret).as_ref(), Ok(&key));
        assert_eq!(&VerifyingKey::new(&public), key.as_ref());
        assert!(VerifyingKey::<P>::new_from_slice(&public[1..]).is_err());
        secret[0] ^= 1;
        assert!(SigningKey::<P>::new(&secret).is_err());
    }
    for_each_set!(check() in v3, v2);
}

#[test]
fn every_export_has_its_reverse() {
    let key = make_key::<Aimer128f>();
    let (public, signature) = (key.verifying_key(), key.sign(MESSAGE));
    for loaded in [
        key.to_bytes().try_into(),
        (*key.to_bytes()).try_into(),
        key.to_bytes().to_vec().try_into(),
    ] {
        assert_eq!(loaded, Ok(key.clone()));
    }
    assert_eq!(SigningKey::<Aimer128f>::try_from([1; 48]), Err(Error::InconsistentKey));
    assert_eq!(VerifyingKey::from(public.to_bytes()), public);
    assert_eq!(public.to_bytes().to_vec().try_into(), Ok(public));
    assert_eq!(Signature::from(signature.to_bytes()), signature);
    assert_eq!(Vec::from(signature.clone()).try_into(), Ok(signature.clone()));
    assert_eq!(AnySignature::try_from(signature.to_vec()), Ok(signature.into()));
    assert!(AnySignature::try_from(vec![0; 7]).is_err());
}

#[test]
fn run_time_values_convert_to_and_from_typed_ones() {
    fn check<P: AnySet>() {
        let key = make_key::<P>();
        let (any, signature) = (AnySigningKey::from(key.clone()), key.sign(MESSAGE));
        assert_eq!([any.signature_len(), any.as_ref().signature_len()], [P::SIGNATURE_LEN; 2]);
        assert_eq!(AnyVerifyingKey::from(key.verifying_key()).try_into(), Ok(key.verifying_key()));
        assert_eq!(AnySignature::from(signature.clone()).try_into(), Ok(signature));
        assert_eq!(any.try_into(), Ok(key));
    }
    for_each_set!(check() in v3);

    let any = AnySigningKey::from(make_key::<Aimer128f>());
    let wrong = Some(Error::WrongSet { expected: ("v3", "aimer256s"), found: ("v3", "aimer128f") });
    assert_eq!(VerifyingKey::<Aimer256s>::try_from(any.verifying_key()).err(), wrong);
    assert_eq!(SigningKey::<Aimer256s>::try_from(any).err(), wrong);
}

#[test]
fn a_key_with_its_context_lives_in_server_state() {
    type State<S> = (Box<dyn Signer<S> + Send + Sync>, Box<dyn Verifier<S> + Send + Sync>);
    fn create_state(purpose: String) -> State<Signature<Aimer128f>> {
        let signer = make_key::<Aimer128f>().with_context(purpose.as_bytes()).unwrap().into_owned();
        (Box::new(signer.clone()), Box::new(signer.verifying_key()))
    }
    let (tokens, releases) = (create_state("tokens".into()), create_state("releases".into()));
    let signature = std::thread::spawn(move || tokens.0.sign(MESSAGE)).join().unwrap();
    assert!(tokens.1.verify(MESSAGE, &signature).is_ok());
    assert!(releases.1.verify(MESSAGE, &signature).is_err());
}
