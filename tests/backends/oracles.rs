//! FAEST, MQOM and AIMer 1 against their naive signers and verifiers, on random keys and messages.

use std::collections::VecDeque;
use std::convert::Infallible;
use std::sync::{Arc, LazyLock};

use aimer::rand_core::Rng;
use aimer::{ParameterSet, faest, hazmat, mqom, v1};

use crate::naive::Oracle;
use crate::naive::aimer1::Aimer1;
use crate::naive::faest::Faest;
use crate::naive::mqom::Mqom;
use crate::support::from_fn::FromFn;
use crate::support::make_seeded_rng;

/// A comparison for one set. The oracle runs once, however many back ends call `check`.
#[derive(Clone)]
pub struct Comparison {
    pub name: String,
    pub check: Arc<dyn Fn() + Send + Sync>,
}

/// A set for each path through each scheme's code.
pub fn list_comparisons() -> Vec<Comparison> {
    let mut comparisons = Vec::new();
    macro_rules! compare {
        ($($set:ty => $oracle:ty $(, $row:expr)?;)+) => {$(
            let seed = comparisons.len() as u8;
            comparisons.push(prepare::<$set, _>(seed, || <$oracle>::new::<$set>($($row)?)));
        )+};
    }
    compare! {
        // w, ℓ, τ and T.
        faest::v3::Faest128f => Faest<2, 6>, [8, 960, 17, 108];
        faest::v3::FaestEm128s => Faest<2, 6>, [7, 640, 11, 103];
        faest::v3::Faest192f => Faest<3, 9>, [8, 1728, 24, 163];
        faest::v3::FaestEm192f => Faest<3, 9>, [8, 1152, 25, 171];
        faest::v3::Faest256f => Faest<4, 12>, [8, 2208, 33, 229];
        faest::v3::FaestEm256f => Faest<4, 12>, [8, 1792, 33, 229];
        faest::v2::Faest128s => Faest<2, 6>, [7, 1280, 11, 102];
        faest::v2::FaestEm128f => Faest<2, 6>, [8, 960, 16, 112];
        faest::v2::Faest192f => Faest<3, 9>, [8, 2496, 24, 163];
        faest::v2::FaestEm192f => Faest<3, 9>, [8, 1728, 24, 176];
        faest::v2::Faest256f => Faest<4, 12>, [8, 3104, 32, 246];
        faest::v2::FaestEm256f => Faest<4, 12>, [8, 2688, 32, 234];
        // τ, d, w and T.
        mqom::v3::Cat1Gf16FastCt => Mqom, [17, 8, 9, 0];
        mqom::v3::Cat1Gf16ShortOt => Mqom, [12, 11, 8, 120];
        mqom::v3::Cat3Gf16FastOt => Mqom, [26, 8, 10, 186];
        mqom::v3::Cat5Gf16FastCt => Mqom, [35, 8, 11, 0];
        mqom::v2::Cat1Gf256FastR3 => Mqom, [17, 8, 9, 0];
        mqom::v2::Cat1Gf2ShortR5 => Mqom, [12, 11, 8, 0];
        mqom::v2::Cat3Gf16FastR5 => Mqom, [27, 8, 3, 0];
        mqom::v2::Cat5Gf256FastR3 => Mqom, [36, 8, 4, 0];
        v1::L1Param1 => Aimer1<2>;
        v1::L1Param2 => Aimer1<2>;
        v1::L3Param1 => Aimer1<3>;
        v1::L5Param2 => Aimer1<4>;
    }
    comparisons
}

/// What an oracle made of some random input.
struct Sample {
    /// The answer to each of its requests for randomness.
    answers: VecDeque<Vec<u8>>,
    secret_key: Vec<u8>,
    public_key: Vec<u8>,
    message: Vec<u8>,
    signature: Vec<u8>,
    /// The signature with one bit flipped, which the oracle rejects.
    damaged: Vec<u8>,
}

fn prepare<P: ParameterSet, O: Oracle + 'static>(seed: u8, make_oracle: fn() -> O) -> Comparison {
    let sample = LazyLock::new(move || make_sample(&make_oracle(), seed));
    let name = format!("{}::{}", P::FORMAT, P::NAME);
    Comparison { name, check: Arc::new(move || check_sample::<P>(&sample)) }
}

fn make_sample(oracle: &dyn Oracle, seed: u8) -> Sample {
    let (rng, mut answers) = (&mut make_seeded_rng(seed), VecDeque::new());
    let mut message = vec![0; rng.next_u32() as usize % 500];
    rng.fill_bytes(&mut message);
    let draw = &mut |len| {
        let answer = answers.push_back_mut(vec![0; len]);
        rng.fill_bytes(answer);
        answer.clone()
    };
    let [secret_key, public_key] = oracle.generate(draw);
    let signature = oracle.sign(&secret_key, &message, draw);
    let (mut damaged, bit) = (signature.clone(), rng.next_u32() as usize % (8 * signature.len()));
    damaged[bit / 8] ^= 1 << (bit % 8);
    assert!(oracle.verify(&public_key, &message, &signature));
    assert!(!oracle.verify(&public_key, &message, &damaged), "bit {bit}");
    Sample { answers, secret_key, public_key, message, signature, damaged }
}

fn check_sample<P: ParameterSet>(sample: &Sample) {
    let mut answers = sample.answers.clone();
    let rng = &mut FromFn(|request: &mut [u8]| {
        request.copy_from_slice(&answers.pop_front().unwrap());
        Ok::<_, Infallible>(())
    });
    let key = hazmat::generate::<P>(rng);
    assert_eq!(key.to_bytes().as_ref(), sample.secret_key);
    assert_eq!(key.as_ref().to_bytes().as_ref(), sample.public_key);
    assert!(hazmat::sign(&key, rng, &sample.message).as_ref() == sample.signature);
    let verify = |signature| key.as_ref().verify_bytes(&sample.message, signature);
    assert_eq!(verify(&sample.signature), Ok(()));
    assert_eq!(verify(&sample.damaged), Err(aimer::Error::InvalidSignature));
}
