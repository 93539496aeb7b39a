//! AIMer, FAEST and MQOM, each in v3, beside the crates that a user might pick instead, in one interleaved run, as CSV.
//!
//! Each signs a 59-byte message with a loaded key, in the form that it makes fastest, and with its
//! default features. `kpqc` has no loaded keys, so it starts from bytes.

#[path = "../../../../benches/support/timing.rs"]
#[allow(dead_code, reason = "the floor is for the other programs")]
mod timing;
#[macro_use]
#[path = "../../../../tests/support/sets.rs"]
mod sets;

use aimer::signature::{Keypair, SignatureEncoding, Signer, Verifier};
use aimer::{Generate, ParameterSet, SigningKey, mqom};
use faest::{ByteEncoding, KeypairGenerator};
use timing::InterleavedBenchmark;

const MESSAGE: &[u8] = &[0x5a; 59];

/// Three tasks for each row: generate, sign and verify.
#[derive(Default)]
struct Table {
    benchmark: InterleavedBenchmark<'static>,
    rows: Vec<String>,
}

impl Table {
    fn add<K, S>(
        &mut self,
        (library, set): (&str, &str),
        generate: fn() -> K,
        public_key_len: fn(&K::VerifyingKey) -> usize,
    ) where
        K: Signer<S> + Keypair<VerifyingKey: Verifier<S>> + 'static,
        S: SignatureEncoding + 'static,
    {
        let key = generate();
        let (public, signature) = (key.verifying_key(), key.sign(MESSAGE));
        self.rows.push(format!(
            "{library},{set},{},{}",
            public_key_len(&public),
            signature.encoded_len()
        ));
        self.benchmark.add(generate);
        // The time of many signatures depends on the message, so none is signed twice.
        self.benchmark.add(move || key.sign(&rand::random::<[u8; MESSAGE.len()]>()));
        self.benchmark.add(move || public.verify(MESSAGE, &signature).unwrap());
    }

    fn add_kpqc(&mut self, set: kpqc::SignatureAlgorithm) {
        let pair = set.generate_key_pair().unwrap();
        let (public, signature) =
            (pair.public_key.clone(), set.sign(MESSAGE, &pair.secret_key).unwrap());
        self.rows.push(format!(
            "kpqc,{},{},{}",
            set.id.replace('-', "").to_lowercase(),
            public.len(),
            signature.len()
        ));
        self.benchmark.add(move || set.generate_key_pair().unwrap());
        self.benchmark.add(move || set.sign(MESSAGE, &pair.secret_key).unwrap());
        self.benchmark.add(move || assert!(set.verify(MESSAGE, &signature, &public).unwrap()));
    }
}

fn add_own_set<P: ParameterSet>(table: &mut Table) {
    table.add(("aimer-signature", P::NAME), SigningKey::<P>::generate, |_| P::PUBLIC_KEY_LEN);
}

fn main() {
    let mut table = Table::default();
    for_each_set!(add_own_set(&mut table) in v3, faest::v3);
    add_own_set::<mqom::v3::Cat1Gf16FastCt>(&mut table);
    add_own_set::<mqom::v3::Cat1Gf16ShortCt>(&mut table);
    add_own_set::<mqom::v3::Cat1Gf2ShorterCt>(&mut table);
    add_own_set::<mqom::v3::Cat5Gf16FastCt>(&mut table);

    use kpqc::aimer::*;
    for set in [aimer128f, aimer128s, aimer192f, aimer192s, aimer256f, aimer256s] {
        table.add_kpqc(set);
    }

    macro_rules! faest {
        ($($name:literal: $key:ident, $signature:ident;)+) => {$(
            let generate = || faest::$key::generate(&mut rand::rng());
            table.add::<_, faest::$signature>(("faest", $name), generate, |key| key.encoded_len());
        )+};
    }
    faest! {
        "FAEST-128f": FAEST128fUnpackedSigningKey, FAEST128fSignature;
        "FAEST-128s": FAEST128sUnpackedSigningKey, FAEST128sSignature;
        "FAEST-EM-128f": FAESTEM128fUnpackedSigningKey, FAESTEM128fSignature;
        "FAEST-EM-128s": FAESTEM128sUnpackedSigningKey, FAESTEM128sSignature;
        "FAEST-256f": FAEST256fUnpackedSigningKey, FAEST256fSignature;
    }
    add_slh_dsa::<slh_dsa::Sha2_128f>(&mut table);
    add_slh_dsa::<slh_dsa::Sha2_128s>(&mut table);
    add_slh_dsa::<slh_dsa::Sha2_256f>(&mut table);
    add_ml_dsa::<ml_dsa::MlDsa44>(&mut table, "ML-DSA-44");
    add_ml_dsa::<ml_dsa::MlDsa87>(&mut table, "ML-DSA-87");

    println!("crate,set,public_key_bytes,signature_bytes,generate_us,sign_us,verify_us");
    for (row, [generate, sign, verify]) in
        table.rows.iter().zip(table.benchmark.run(41).as_chunks().0)
    {
        println!("{row},{generate:.1},{sign:.1},{verify:.1}");
    }
}

fn add_slh_dsa<P: slh_dsa::ParameterSet + 'static>(table: &mut Table) {
    let generate = || slh_dsa::SigningKey::<P>::new(&mut rand::rng());
    table.add(("slh-dsa", P::NAME), generate, |key| key.to_bytes().len());
}

fn add_ml_dsa<P: ml_dsa::MlDsaParams + 'static>(table: &mut Table, name: &str) {
    table.add(("ml-dsa", name), ml_dsa::SigningKey::<P>::generate, |key| key.encode().len());
}
