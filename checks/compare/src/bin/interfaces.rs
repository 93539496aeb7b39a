//! Every scheme through every interface, on messages from empty to 48 MB, as CSV.
//!
//! `to_plain` is the ratio to the `Signer` or `Verifier` trait with a loaded key. The rows `bytes`
//! and `pem` load the key on every call, and `bytes` is the plain form of `pem`. `to_bare` is the
//! ratio to an empty message plus bare SHAKE over this one. An argument picks sets by name.

#[macro_use]
#[path = "../../../../tests/support/sets.rs"]
mod sets;
#[path = "../../../../benches/support/timing.rs"]
#[allow(dead_code, reason = "the unit is for the floor")]
mod timing;

use aimer::digest::Update as _;
use aimer::pkcs8::der::oid::AssociatedOid;
use aimer::pkcs8::{EncodePrivateKey, EncodePublicKey, LineEnding};
use aimer::rand_core::{CryptoRng, SeedableRng};
use aimer::signature::{
    DigestVerifier, Keypair, MultipartVerifier, RandomizedDigestSigner, RandomizedMultipartSigner,
    RandomizedSigner, Verifier,
};
use aimer::{
    DomainSeparated, Generate, HasMu, MessageDigest, ParameterSet, SetList, SigningKey,
    SigningKeyOf, VerifyingKey, VerifyingKeyOf, faest, mqom, v1, v2, v3,
};
use shake::{ExtendableOutput, Shake128, Shake256};
use timing::InterleavedBenchmark;

const MESSAGE_LENS: [usize; 4] = [0, 173, 9_001, 48_000_000];

/// The grinding time depends on the randomness, so every interface gets the same seed.
fn make_seeded_rng() -> impl CryptoRng {
    rand::rngs::StdRng::from_seed([1; 32])
}

/// One benchmark: bare SHAKE, then a signing and a verifying task for each interface.
struct Table<'a, P: ParameterSet> {
    key: &'a SigningKey<P>,
    message: &'a [u8],
    benchmark: InterleavedBenchmark<'a>,
    interfaces: Vec<&'static str>,
}

impl<'a, P: ParameterSet> Table<'a, P> {
    fn add<S: 'a, E: std::fmt::Debug>(
        &mut self,
        interface: &'static str,
        sign: impl Fn() -> S + 'a,
        verify: impl Fn(&S) -> Result<(), E> + 'a,
    ) {
        let signature = sign();
        self.interfaces.push(interface);
        self.benchmark.add(sign);
        self.benchmark.add(move || verify(&signature).unwrap());
    }

    /// The interfaces that every set has.
    fn new(key: &'a SigningKey<P>, message: &'a [u8], bits: usize) -> Self {
        let mut table = Self {
            key,
            message,
            benchmark: InterleavedBenchmark::default(),
            interfaces: Vec::new(),
        };
        table.benchmark.add(move || match bits {
            128 => Shake128::digest_xof(message, std::hint::black_box(&mut [0; 32])),
            _ => Shake256::digest_xof(message, std::hint::black_box(&mut [0; 32])),
        });

        let (public, sign) =
            (key.as_ref(), move || key.sign_with_rng(&mut make_seeded_rng(), message));
        table.add("traits", sign, |signature| public.verify(message, signature));
        let (secret_bytes, public_bytes) = (key.to_bytes(), public.to_bytes());
        table.add(
            "bytes",
            move || {
                SigningKey::<P>::try_from(secret_bytes.as_ref())
                    .unwrap()
                    .sign_with_rng(&mut make_seeded_rng(), message)
            },
            move |signature| {
                VerifyingKey::<P>::try_from(public_bytes.as_ref())?.verify(message, signature)
            },
        );
        table.add(
            "empty message",
            || key.sign_with_rng(&mut make_seeded_rng(), b""),
            |signature| public.verify(b"", signature),
        );
        table.add("verify_bytes", sign, |signature| {
            public.verify_bytes(message, signature.as_ref())
        });
        let parts: [_; 2] = message.split_at(message.len() / 3).into();
        table.add(
            "multipart",
            move || key.multipart_sign_with_rng(&mut make_seeded_rng(), &parts),
            move |signature| public.multipart_verify(&parts, signature),
        );
        for (interface, piece_len) in [("stream 1000 B", 1000), ("stream 1 MiB", 1 << 20)] {
            macro_rules! fill_stream {
                ($key:ident) => {{
                    let mut stream = $key.stream();
                    message.chunks(piece_len).for_each(|piece| stream.update(piece));
                    stream
                }};
            }
            table.add(
                interface,
                move || fill_stream!(key).sign_with_rng(&mut make_seeded_rng()),
                move |signature| fill_stream!(public).verify(signature),
            );
        }
        table.add(
            "digest",
            move || {
                key.sign_digest_with_rng(&mut make_seeded_rng(), |digest| digest.update(message))
            },
            move |signature| {
                let update = |digest: &mut MessageDigest| {
                    digest.update(message);
                    Ok(())
                };
                public.verify_digest(update, signature)
            },
        );
        table.add(
            "batch of one",
            move || key.sign_batch_with_rng(&mut make_seeded_rng(), &[message]).remove(0),
            move |signature| aimer::verify_batch(&[(public, message, signature)]).remove(0),
        );
        table
    }

    fn with_mu(mut self) -> Self
    where
        P: HasMu,
    {
        let Self { key, message, .. } = self;
        let mu = move || {
            let mut stream = key.stream();
            stream.update(message);
            stream.into_mu()
        };
        self.add(
            "mu",
            move || key.sign_mu_with_rng(&mut make_seeded_rng(), &mu()),
            move |signature| key.as_ref().verify_mu(&mu(), signature),
        );
        self
    }

    fn with_contexts(mut self) -> Self
    where
        P: DomainSeparated,
    {
        let Self { key, message, .. } = self;
        let view = key.with_context(b"releases").unwrap();
        self.add(
            "context",
            move || view.sign_with_rng(&mut make_seeded_rng(), message),
            move |signature| view.verifying_key().verify(message, signature),
        );
        let (owned, public) = (view.into_owned(), view.verifying_key().into_owned());
        self.add(
            "owned context",
            move || owned.sign_with_rng(&mut make_seeded_rng(), message),
            move |signature| public.verify(message, signature),
        );
        self
    }

    fn with_list<F: SetList>(mut self) -> Self {
        let (message, chosen) =
            (self.message, SigningKeyOf::<F>::from_typed(self.key.clone()).unwrap());
        let public = chosen.verifying_key();
        let secret_pem = chosen.to_pkcs8_pem(LineEnding::LF).unwrap();
        let public_pem = public.to_public_key_pem(LineEnding::LF).unwrap();
        // The tasks share the keys until the program ends.
        let (chosen, public) = &*Box::leak(Box::new((chosen, public)));
        let sign = move || chosen.sign_with_rng(&mut make_seeded_rng(), message);
        self.add("run-time key", sign, move |signature| public.verify(message, signature));
        self.add(
            "run-time batch of one",
            move || chosen.sign_batch_with_rng(&mut make_seeded_rng(), &[message]).remove(0),
            move |signature| aimer::verify_batch(&[(public, message, signature)]).remove(0),
        );
        let mu = move || {
            let mut stream = public.stream();
            stream.update(message);
            stream.into_mu()
        };
        self.add(
            "run-time mu",
            move || chosen.sign_mu_with_rng(&mut make_seeded_rng(), &mu()).unwrap(),
            move |signature| public.verify_mu(&mu(), signature),
        );
        macro_rules! fill_owned_stream {
            ($key:ident) => {{
                let mut stream = $key.clone().into_stream();
                stream.update(message);
                stream
            }};
        }
        self.add(
            "run-time owned stream",
            move || fill_owned_stream!(chosen).sign_with_rng(&mut make_seeded_rng()),
            move |signature| fill_owned_stream!(public).verify(signature),
        );
        if let Ok(view) = chosen.with_context(b"releases") {
            self.add(
                "run-time context",
                move || view.sign_with_rng(&mut make_seeded_rng(), message),
                move |signature| view.verifying_key().verify(message, signature),
            );
        }
        self.add(
            "pem",
            move || {
                SigningKeyOf::<F>::from_pem(&secret_pem)
                    .unwrap()
                    .sign_with_rng(&mut make_seeded_rng(), message)
            },
            move |signature| VerifyingKeyOf::<F>::from_pem(&public_pem)?.verify(message, signature),
        );
        self
    }

    fn print(self) {
        let times = self.benchmark.run(if self.message.len() > 1 << 20 { 3 } else { 31 });
        let (shake, times) = (times[0], times[1..].as_chunks::<2>().0);
        for (interface, row) in
            self.interfaces.into_iter().zip(times).filter(|(name, _)| *name != "empty message")
        {
            let plain = times[usize::from(matches!(interface, "bytes" | "pem"))];
            for (i, operation) in ["sign", "verify"].into_iter().enumerate() {
                let (to_plain, to_bare) = (row[i] / plain[i], row[i] / (times[2][i] + shake));
                let case = format!(
                    "{},{},{},{}",
                    aimer::backend(),
                    P::FORMAT,
                    P::NAME,
                    self.message.len()
                );
                println!("{case},{interface},{operation},{:.1},{to_plain:.3},{to_bare:.3}", row[i]);
            }
        }
    }
}

fn main() {
    type Listed = (v3::Aimer, faest::v3::Faest, faest::v2::Faest, mqom::v3::Mqom, mqom::v2::Mqom);

    fn time_set<P: ParameterSet>(more: impl for<'a> Fn(Table<'a, P>) -> Table<'a, P>) {
        if !P::NAME.contains(&std::env::args().nth(1).unwrap_or_default()) {
            return;
        }
        let is_128 = ["128", "cat1", "l1"].iter().any(|level| P::NAME.contains(level));
        let key = SigningKey::<P>::generate();
        for len in MESSAGE_LENS {
            let mut message = vec![0; len];
            rand::fill(&mut message[..]);
            more(Table::new(&key, &message, if is_128 { 128 } else { 256 })).print();
        }
    }
    fn time_current_set<P: DomainSeparated>() {
        time_set::<P>(|table| table.with_mu().with_contexts().with_list::<v3::Aimer>());
    }
    fn time_listed_set<P: HasMu + AssociatedOid>() {
        time_set::<P>(|table| table.with_mu().with_list::<Listed>());
    }

    println!("backend,format,set,message_bytes,interface,operation,us,to_plain,to_bare");
    for_each_set!(time_current_set() in v3);
    for_each_set!(time_listed_set() in samples);
    time_set::<v2::Aimer128f>(|table| table.with_mu());
    time_set::<v1::L1Param1>(|table| table);
    time_set::<v1::L5Param2>(|table| table);
}
