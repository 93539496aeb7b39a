//! Whole keys and signatures against the naive signer and verifier.

use std::convert::Infallible;

use aimer::{
    DomainSeparated, ParameterSet, SigningKey, Stream, VerifyingKey, hazmat, v2, v3, v260130,
};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;

use crate::for_all;
use crate::naive::aimer::Aimer;
use crate::naive::field::{bytes, elements};
use crate::support::from_fn::FromFn;

pub fn check_signatures<const L: usize>() {
    macro_rules! sets {
        ($fast:ident, $small:ident) => {{
            compare_with_oracle::<v3::$fast, L>(3, open_context_streams);
            compare_with_oracle::<v260130::$fast, L>(1, open_context_streams);
            compare_with_oracle::<v2::$fast, L>(1, |key, _| (key.stream(), key.as_ref().stream()));
            // A naive `s` signature takes seconds under emulation.
            if L == 2 || std::env::var_os("AIMER_EXPECT_BACKEND").is_none() {
                compare_with_oracle::<v3::$small, L>(1, open_context_streams);
            }
        }};
    }
    match L {
        2 => sets!(Aimer128f, Aimer128s),
        3 => sets!(Aimer192f, Aimer192s),
        _ => sets!(Aimer256f, Aimer256s),
    }
}

type Streams<'a, P> = (Stream<'a, SigningKey<P>>, Stream<'a, VerifyingKey<P>>);

fn open_context_streams<'a, P: DomainSeparated>(
    key: &'a SigningKey<P>,
    context: &'a [u8],
) -> Streams<'a, P> {
    (
        key.with_context(context).unwrap().stream(),
        key.as_ref().with_context(context).unwrap().stream(),
    )
}

fn compare_with_oracle<P: ParameterSet, const L: usize>(
    cases: u32,
    streams: for<'a> fn(&'a SigningKey<P>, &'a [u8]) -> Streams<'a, P>,
) {
    let inputs = (
        vec(any::<u8>(), 3 * 8 * L),
        vec(any::<u8>(), 0..256),
        vec(any::<u8>(), 0..500),
        any::<Index>(),
    );
    for_all(cases, inputs, |(drawn, context, message, damaged)| {
        let mut requests = drawn.chunks(8 * L);
        let rng = &mut FromFn(|request: &mut [u8]| {
            request.copy_from_slice(requests.next().unwrap());
            Ok::<_, Infallible>(())
        });
        let (pt, iv, rnd) = (elements::<L>(&drawn)[0], &drawn[8 * L..16 * L], &drawn[16 * L..]);
        let (key, naive) = (hazmat::generate::<P>(rng), Aimer::new::<P>(iv));
        let (ct, public) = (naive.ct(pt), key.as_ref().to_bytes());
        prop_assert_eq!(public.as_ref(), [iv, &bytes(&[ct])].concat());

        let (mut signer, mut verifier) = streams(&key, &context);
        signer.update(&message);
        verifier.update(&message);
        let mut signature = naive.sign(pt, &context, &message, rnd);
        // v2's ordinary signer derives its own `rnd`.
        let ours = match P::FORMAT {
            "v2" => hazmat::sign(&key, rng, &message),
            _ => signer.sign_with_rng(rng),
        };
        prop_assert!(ours.as_ref() == signature);

        for is_intact in [true, false] {
            prop_assert_eq!(naive.verify(ct, &context, &message, &signature), is_intact);
            prop_assert_eq!(verifier.clone().verify_bytes(&signature).is_ok(), is_intact);
            *damaged.get_mut(&mut signature) ^= 1;
        }
        Ok(())
    });
}
