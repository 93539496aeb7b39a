//! The real prover on false witnesses, and each reason to reject a signature.

use std::vec;
use std::vec::Vec;

use super::owf::evaluate_owf;
use super::params::Parameters;
use super::scheme::count_workspace_words;
use super::sets::{v2, v3};
use super::signature::Signature;
use super::transcript::{Setup, Transcript};
use super::verifier::VerifyError;
use super::{prover, verifier};

use crate::cipher::Widths;
use crate::memory::{Arena, SecretArena, with_heap_words};
use crate::scheme::Set;
use crate::testing::naive_rijndael::{multiply_bytes, raise_byte};

/// Each function and each field, in both formats.
macro_rules! for_each_function {
    ($test:ident) => {
        for_each_function!($test: Faest128f Faest192f Faest256f FaestEm128f FaestEm192f FaestEm256f)
    };
    ($test:ident: $($set:ident)+) => {{
        $($test(v2::$set::PARAMS); $test(v3::$set::PARAMS);)+
    }};
}

/// Which S-boxes a fault applies to.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Layer {
    Schedule,
    OddRound,
    EvenRound,
}

/// Rijndael by its definition, in which one S-box may give a false output.
struct FaultyRijndael<'a> {
    params: &'a Parameters,
    /// The first S-box of this layer that has this input is off by one.
    fault: Option<(Layer, u8)>,
}

impl FaultyRijndael<'_> {
    fn substitute_byte(&mut self, layer: Layer, byte: u8) -> u8 {
        let output = (0..5).fold(0x63, |sum, bits| sum ^ raise_byte(byte, 254).rotate_left(bits));
        output ^ u8::from(self.fault.take_if(|fault| *fault == (layer, byte)).is_some())
    }

    /// The public key and the witness, unless the fault found no S-box.
    fn make_instance(mut self, seed: u8) -> Option<(Vec<u8>, Vec<u8>)> {
        let (params, len, s) = (self.params, self.params.block_len, self.params.seed_len);
        let bytes = |salt: u8, len: usize| {
            (1..=len as u8).map(|i| raise_byte(i ^ salt, 7) ^ seed).collect::<Vec<_>>()
        };
        let (x, mut k) = (bytes(0x40, len), bytes(0x80, s));
        k[0] &= !1;
        let (mut public_key, mut witness) = (x.clone(), k.clone());
        let (mut keys, input) = if params.is_em { (x, k.clone()) } else { (k.clone(), x) };

        for i in s..params.schedule_len {
            let word = i & !3;
            let substituted = match word % s {
                0 => Some((
                    keys[word - 4 + (i + 1) % 4],
                    if i == word { raise_byte(2, i / s - 1) } else { 0 },
                )),
                16 if s == 32 => Some((keys[i - 4], 0)),
                _ => None,
            };
            let added = substituted.map_or(keys[i - 4], |(byte, constant)| {
                self.substitute_byte(Layer::Schedule, byte) ^ constant
            });
            keys.push(keys[i - s] ^ added);
            witness.extend(keys.last().filter(|_| substituted.is_some() && !params.is_em));
        }
        for block in 0..params.block_count {
            let mut state = input.clone();
            state[0] ^= block as u8;
            for (round, key) in keys.chunks(len).enumerate() {
                if round > 0 {
                    state = self.apply_round(round, &state, &mut witness);
                }
                state.iter_mut().zip(key).for_each(|(byte, key)| *byte ^= key);
            }
            public_key.extend(
                state.iter().zip(&k).map(|(byte, k)| byte ^ if params.is_em { *k } else { 0 }),
            );
        }
        self.fault.is_none().then_some((public_key, witness))
    }

    fn apply_round(&mut self, round: usize, state: &[u8], witness: &mut Vec<u8>) -> Vec<u8> {
        let (len, layer) = (state.len(), [Layer::EvenRound, Layer::OddRound][round % 2]);
        if layer == Layer::OddRound && !self.params.is_v3 {
            let nibble = |byte| {
                [0, 6, 7, 2]
                    .iter()
                    .rev()
                    .fold(0, |bits, bit| bits << 1 | raise_byte(byte, 238) >> bit & 1)
            };
            witness.extend(state.chunks(2).map(|pair| nibble(pair[0]) | nibble(pair[1]) << 4));
        }
        let shifts = if len == 32 { [0, 1, 3, 4] } else { [0, 1, 2, 3] };
        let shifted: Vec<_> = (0..len)
            .map(|i| self.substitute_byte(layer, state[(i + 4 * shifts[i % 4]) % len]))
            .collect();
        if round == self.params.round_count {
            return shifted;
        }
        if layer == Layer::EvenRound {
            witness.extend(&shifted);
        }
        let below = |i: usize, rows: usize| shifted[i & !3 | (i + rows) & 3];
        (0..len)
            .map(|i| {
                multiply_bytes(2, below(i, 0))
                    ^ multiply_bytes(3, below(i, 1))
                    ^ below(i, 2)
                    ^ below(i, 3)
            })
            .collect()
    }
}

fn make_true_instance(params: &Parameters) -> (Vec<u8>, Vec<u8>) {
    FaultyRijndael { params, fault: None }.make_instance(0).unwrap()
}

fn sign<const L: usize>(setup: &Setup<L>, public_key: &[u8], witness: &[u8], rho: u8) -> Vec<u8> {
    let (transcript, mut signature) =
        (Transcript::new(setup, public_key, b"mu"), vec![0; setup.params.get_signature_len()]);
    with_heap_words(count_workspace_words(&setup.params, Widths::select_fastest()), |words| {
        prover::sign(transcript, witness, &[rho], &mut signature, &mut SecretArena(words));
    });
    signature
}

fn verify<const L: usize>(
    setup: &Setup<L>,
    public_key: &[u8],
    signature: &[u8],
) -> Result<(), VerifyError> {
    with_heap_words(count_workspace_words(&setup.params, Widths::select_fastest()), |words| {
        verifier::verify(Transcript::new(setup, public_key, b"mu"), signature, Arena(words))
    })
}

fn sign_and_verify<const L: usize>(
    setup: &Setup<L>,
    (public_key, witness): &(Vec<u8>, Vec<u8>),
) -> Result<(), VerifyError> {
    verify(setup, public_key, &sign(setup, public_key, witness, 0))
}

#[test]
fn a_witness_by_the_definition_is_accepted() {
    fn check<const L: usize>(setup: &Setup<L>) {
        assert_eq!(sign_and_verify(setup, &make_true_instance(&setup.params)), Ok(()));
    }
    for_each_function!(check);
}

#[test]
fn a_wrong_bit_of_the_key_or_of_any_later_part_is_rejected() {
    fn check<const L: usize>(setup: &Setup<L>) {
        let last = setup.params.witness_len - 1;
        for byte in (1..last).step_by(7).chain([0, last]) {
            let mut instance = make_true_instance(&setup.params);
            instance.1[byte] ^= 1 << (byte % 8);
            assert_eq!(
                sign_and_verify(setup, &instance),
                Err(VerifyError::ChallengeMismatch),
                "byte {byte}"
            );
        }
    }
    for_each_function!(check);
}

/// All that follows the S-box, and the public key too, agrees with its false output. At zero, this
/// is the forgery that broke AIM2.
#[test]
fn one_false_s_box_is_rejected_even_at_zero() {
    fn check<const L: usize>(setup: &Setup<L>) {
        let params = &setup.params;
        // The schedule of the EM sets is public.
        for layer in [Layer::Schedule, Layer::OddRound, Layer::EvenRound]
            .into_iter()
            .skip(params.is_em.into())
        {
            for input in [0, 0x53] {
                let instance = (0..=255).find_map(|seed| {
                    FaultyRijndael { params, fault: Some((layer, input)) }.make_instance(seed)
                });
                assert_eq!(
                    sign_and_verify(setup, &instance.unwrap()),
                    Err(VerifyError::ChallengeMismatch),
                    "{layer:?} at {input}"
                );
            }
        }
    }
    for_each_function!(check);
}

#[test]
fn a_key_that_starts_with_two_ones_is_rejected() {
    fn check<const L: usize>(setup: &Setup<L>) {
        let (params, (mut public_key, mut witness)) =
            (&setup.params, make_true_instance(&setup.params));
        let (x, y) = public_key.split_at_mut(params.block_len);
        for (start, expected) in [(2, Ok(())), (3, Err(VerifyError::ChallengeMismatch))] {
            let k = &vec![start; params.seed_len];
            y.copy_from_slice(&evaluate_owf::<L>(params, x, k, Some(&mut witness))[..y.len()]);
            assert_eq!(sign_and_verify(setup, &([&*x, y].concat(), witness.clone())), expected);
        }
    }
    for_each_function!(check);
}

#[test]
fn each_verify_error_is_reached() {
    fn check<const L: usize>(setup: &Setup<L>) {
        let (params, (public_key, witness)) = (&setup.params, make_true_instance(&setup.params));
        let has_padding = |signature: &Vec<u8>| {
            Signature::parse(params, &signature[..]).decom.bytes.ends_with(&vec![0; 8 * L])
        };
        let signature =
            (0..=255).map(|rho| sign(setup, &public_key, &witness, rho)).find(has_padding).unwrap();
        let verify_changed = |change: &dyn Fn(Signature<&mut [u8]>)| {
            let mut changed = signature.clone();
            change(Signature::parse(params, &mut changed[..]));
            verify(setup, &public_key, &changed)
        };
        assert_eq!(verify_changed(&|_| ()), Ok(()));
        assert_eq!(verify_changed(&|sigma| sigma.ctr[0] ^= 1), Err(VerifyError::ChallengeMismatch));
        for bit in params.column_count..params.lambda {
            assert_eq!(
                verify_changed(&|sigma| sigma.chall_3[bit / 8] ^= 1 << (bit % 8)),
                Err(VerifyError::GrindingBitsNonzero)
            );
        }
        for offset in 1..=8 * L {
            let change = &|sigma: Signature<&mut [u8]>| {
                sigma.decom.bytes[sigma.decom.bytes.len() - offset] = 1
            };
            assert_eq!(verify_changed(change), Err(VerifyError::PaddingNonzero));
        }

        // Few challenges have too long a co-path in some sets, so this hill-climbs to one.
        let mut chall_3 = Signature::parse(params, &signature[..]).chall_3.to_vec();
        let get_len = |chall_3: &[u8]| {
            params.decode_challenge(chall_3).map_or(usize::MAX, |hidden| hidden.copath_len)
        };
        for bit in (0..params.column_count).cycle().take(20 * params.column_count) {
            let mut flipped = chall_3.clone();
            flipped[bit / 8] ^= 1 << (bit % 8);
            if get_len(&flipped) >= get_len(&chall_3) {
                chall_3 = flipped;
            }
        }
        assert_eq!(
            verify_changed(&|sigma| sigma.chall_3.copy_from_slice(&chall_3)),
            Err(VerifyError::CopathTooLong)
        );
    }
    for_each_function!(check);
}
