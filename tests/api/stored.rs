//! What users stored with a release opens in every later one. Never regenerate these files.

use aimer::pkcs8::der::oid::AssociatedOid;
use aimer::pkcs8::{EncodePrivateKey, EncodePublicKey, LineEnding};
use aimer::signature::{Keypair, Verifier};
use aimer::{
    AnySignature, AnySigningKey, AnyVerifyingKey, ParameterSet, SetId, SignatureOf, SigningKey,
    SigningKeyOf, VerifyingKeyOf, faest, mqom,
};
use sha3::{Digest, Sha3_256};

use crate::{MESSAGE, read_data};

fn read_format_1(name: &str) -> String {
    String::from_utf8(read_data(&format!("stored-0.1/{name}"))).unwrap()
}

#[test]
fn key_files_and_signatures() {
    fn check<P: ParameterSet>() {
        let (secret_pem, public_pem) = (
            read_format_1(&format!("{}.key", P::NAME)),
            read_format_1(&format!("{}.pub", P::NAME)),
        );
        let key = AnySigningKey::from_pem(&secret_pem).unwrap();
        let public = AnyVerifyingKey::from_pem(&public_pem).unwrap();
        assert_eq!((key.name(), key.verifying_key()), (P::NAME, public.clone()));
        assert_eq!(*key.to_pkcs8_pem(LineEnding::LF).unwrap(), secret_pem);
        assert_eq!(public.to_public_key_pem(LineEnding::LF).unwrap(), public_pem);

        let signature =
            AnySignature::try_from(&read_data(&format!("stored-0.1/{}.sig", P::NAME))[..]).unwrap();
        public.with_context(b"stored").unwrap().verify(MESSAGE, &signature).unwrap();
    }
    for_each_set!(check() in v3);
}

#[test]
fn serde_values() {
    type Typed = aimer::VerifyingKey<aimer::v3::Aimer128s>;
    let (typed, any, signature): (Typed, AnyVerifyingKey, _) =
        serde_json::from_str(&read_format_1("serde.json")).unwrap();
    typed.with_context(b"stored").unwrap().verify(MESSAGE, &signature).unwrap();
    assert_eq!(any, typed.into());
}

#[test]
fn v3_identifiers() {
    let arc = "1.2.840.113556.1.8000.2554.15959.51782.38385.19746.34675.3117047.2790535.3";
    assert_eq!(aimer::v3::Aimer128f::OID.to_string(), format!("{arc}.1"));
    assert_eq!(aimer::v3::Aimer256s::OID.to_string(), format!("{arc}.6"));
}

fn read_format_2(name: &str) -> String {
    String::from_utf8(read_data(&format!("stored-0.2/{name}"))).unwrap()
}

/// For every set: the start of the digest of the key that the seed of 32 sevens gives.
#[test]
fn seeds() {
    fn append_row<P: ParameterSet>(rows: &mut Vec<(&str, &str, Vec<u8>)>) {
        rows.push((
            P::FORMAT,
            P::NAME,
            SigningKey::<P>::from_seed(&[7; 32]).to_bytes().as_ref().into(),
        ));
    }
    let mut rows = Vec::new();
    for_each_set!(append_row(&mut rows) in all);
    let lines = rows.iter().map(|(format, name, key)| {
        format!("{format}\t{name}\t{}\n", hex::encode(&Sha3_256::digest(key)[..16]))
    });
    assert_eq!(lines.collect::<String>(), read_format_2("seeds.tsv"));
}

#[test]
fn identifiers_of_the_other_schemes() {
    fn append_row<P: ParameterSet + AssociatedOid>(text: &mut String) {
        *text += &format!("{}\t{}\t{}\n", P::FORMAT, P::NAME, P::OID);
    }
    let mut text = String::new();
    for_each_set!(append_row(&mut text) in faest::v3, faest::v2, mqom::v3, mqom::v2);
    assert_eq!(text, read_format_2("identifiers.tsv"));
}

#[test]
fn key_files_signatures_and_serde_values_of_the_other_schemes() {
    type List = (
        faest::v3::Faest128s,
        faest::v2::FaestEm128s,
        mqom::v3::Cat1Gf16ShortOt,
        mqom::v2::Cat1Gf2ShortR5,
    );
    for name in
        ["faest_128s", "faest_em_128s", "mqom3_cat1_gf16_short_ot", "mqom2_cat1_gf2_short_r5"]
    {
        let (pem, json) =
            (read_format_2(&format!("{name}.key")), read_format_2(&format!("{name}.json")));
        let key = SigningKeyOf::<List>::from_pem(&pem).unwrap();
        assert_eq!(key.name(), name);
        // FAEST's files now carry the public key too.
        let current = match name.starts_with("faest") {
            true => read_data(&format!("stored-0.3/{name}.key")),
            false => pem.into(),
        };
        assert_eq!(key.to_pkcs8_pem(LineEnding::LF).unwrap().as_bytes(), current);
        assert_eq!(SigningKeyOf::from_pem_bytes(&current).as_ref(), Ok(&key));

        let stored: (VerifyingKeyOf<List>, SignatureOf<List>) =
            serde_json::from_str(&json).unwrap();
        assert_eq!(stored, (key.verifying_key(), key.sign_deterministic(MESSAGE)));
        stored.0.verify(MESSAGE, &stored.1).unwrap();
        assert_eq!(serde_json::to_string(&stored).unwrap(), json);
    }
}

#[test]
fn aimer_1_values() {
    let key = SigningKey::<aimer::v1::L1Param2>::from_seed(&[7; 32]);
    let stored = serde_json::from_str(&read_format_2("aimer-l1-param2.json")).unwrap();
    assert_eq!((key.verifying_key(), key.sign_deterministic(MESSAGE)), stored);
    stored.0.verify(MESSAGE, &stored.1).unwrap();
}

#[test]
fn an_encrypted_key() {
    for name in ["stored-0.2/encrypted.key", "stored-0.3/encrypted.key"] {
        let key = AnySigningKey::from_encrypted_pem(read_data(name), "stored");
        assert_eq!(key, AnySigningKey::from_seed("aimer128f", &[7; 32]));
    }
}

#[test]
fn set_ids() {
    fn append_id<P: ParameterSet>(ids: &mut Vec<SetId>) {
        ids.push(P::ID);
    }
    let mut ids = Vec::new();
    for_each_set!(append_id(&mut ids) in all);
    let stored: Vec<SetId> = serde_json::from_slice(&read_data("stored-0.3/set-ids.json")).unwrap();
    assert_eq!(stored, ids);
}

#[test]
fn fingerprints() {
    let lines = ["aimer128f.pub", "aimer256s.pub"].map(|name| {
        let key = AnyVerifyingKey::from_pem(&read_format_1(name)).unwrap();
        format!("{name}\t{}\n", key.compute_fingerprint())
    });
    assert_eq!(lines.concat().as_bytes(), read_data("stored-0.3/fingerprints.tsv"));
}
