//! Soundness: the real prover is given false witnesses, and the real verifier must reject them.

use core::cell::Cell;
use core::convert::Infallible;
use std::vec;
use std::vec::Vec;

use rand_core::{TryCryptoRng, TryRng, utils};

#[path = "../../tests/support/from_fn.rs"]
mod from_fn;

use super::*;
use crate::bnpp::{self, Claim, Parameters, Setup, make_setup};
use crate::scheme::Request;
use crate::{Error, ParameterSet, SigningKey, v3};

/// For each field, both party counts. One repetition accepts a false witness once in N times, so
/// these are plenty. They are no parameter set's, so they leave other groups part empty.
const SETUPS: [[Setup; 2]; 3] = {
    macro_rules! setups {
        ($bits:literal, $products:literal) => {
            [
                make_setup!(Parameters::new($bits, 34, 16, $products, $products)),
                make_setup!(Parameters::new($bits, 6, 256, $products, $products)),
            ]
        };
    }
    [setups!(128, 3), setups!(192, 3), setups!(256, 4)]
};

const IV: [u8; 32] = [0x1f; 32];

macro_rules! on_each_field {
    ($($test:ident),+) => {
        mod on_each_field {$(
            #[test]
            fn $test() {
                super::$test::<2, 2>();
                super::$test::<3, 2>();
                super::$test::<4, 3>();
            }
        )+}
    };
}

on_each_field!(
    the_true_witness_is_accepted,
    a_wrong_pt_is_rejected,
    each_wrong_t_is_rejected,
    each_zero_s_box_input_is_rejected,
    a_wrong_delta_c_is_rejected
);

/// A function with its `ct`, and the true preimage.
fn make_statement<const L: usize, const ELL: usize>() -> (Aim3<L, ELL>, Preimage<L, ELL>) {
    let mut function = Aim3::ZEROED;
    function.set_iv(Backend::select_fastest(), &IV[..Gf::<L>::BYTES]);
    let mut preimage = Preimage { pt: Gf([0x0123_4567_89ab_cdef; L]), ..Preimage::ZEROED };
    function.ct = function.evaluate(Backend::select_fastest(), &mut preimage).0;
    (function, preimage)
}

/// Chooses `ct` so that the last equation holds, which confines any error to one equation.
fn adjust_ct<const L: usize, const ELL: usize>(
    function: &mut Aim3<L, ELL>,
    preimage: &Preimage<L, ELL>,
) {
    function.ct = function.apply_last_layer(Backend::select_fastest(), preimage).0;
}

/// Whether a proof made under `proved` verifies under `checked`.
fn prove_and_verify<const L: usize, const ELL: usize>(
    proved: &dyn Relation<L>,
    checked: &dyn Relation<L>,
    setup: &Setup,
    preimage: &Preimage<L, ELL>,
) -> bool {
    let (mu, coins) = (crate::hash::Digest::<L>::ZEROED, &IV[..Gf::<L>::BYTES]);
    let signature = &mut vec![0; setup.params.get_signature_len()];
    let request = &mut Request { mu: &mu, coins, signature };
    bnpp::prove(setup, proved, preimage.as_witness(), request);

    let mut results = Vec::new();
    let claims = &mut [Claim { relation: checked, mu, signature }].into_iter();
    bnpp::verify(setup, claims, &mut |is_valid| results.push(is_valid));
    results[0]
}

fn run_each_setup<const L: usize, const ELL: usize>(
    function: &Aim3<L, ELL>,
    preimage: &Preimage<L, ELL>,
) -> [bool; 2] {
    SETUPS[L - 2].each_ref().map(|setup| prove_and_verify(function, function, setup, preimage))
}

fn the_true_witness_is_accepted<const L: usize, const ELL: usize>() {
    let (mut function, preimage) = make_statement::<L, ELL>();
    adjust_ct(&mut function, &preimage);
    for backend in crate::internals::supported_backends() {
        let run_each_setup =
            crate::internals::on_backend(backend, || run_each_setup(&function, &preimage));
        assert_eq!(run_each_setup, [true; 2], "{backend}");
    }
}

fn a_wrong_pt_is_rejected<const L: usize, const ELL: usize>() {
    let (function, mut preimage) = make_statement::<L, ELL>();
    preimage.pt += Gf::ONE;
    assert_eq!(run_each_setup(&function, &preimage), [false; 2], "with the old t");
    function.evaluate(Backend::select_fastest(), &mut preimage);
    assert_eq!(run_each_setup(&function, &preimage), [false; 2], "with its own t");
}

fn each_wrong_t_is_rejected<const L: usize, const ELL: usize>() {
    for j in 0..ELL {
        let (mut function, mut preimage) = make_statement::<L, ELL>();
        preimage.ts[j] += Gf::from_degree(Gf::<L>::BITS - 1);
        assert_eq!(run_each_setup(&function, &preimage), [false; 2], "t{j}");
        adjust_ct(&mut function, &preimage);
        assert_eq!(run_each_setup(&function, &preimage), [false; 2], "t{j}, with a ct to suit it");
    }
}

/// This is where AIM2 fails: there, a zero input lets the equation hold for any output.
fn each_zero_s_box_input_is_rejected<const L: usize, const ELL: usize>() {
    let backend = Backend::select_fastest();
    for j in 0..=ELL {
        let (mut function, mut preimage) = make_statement::<L, ELL>();
        let [before, after] = &function.matrices;
        match function.first_layer.get_mut(j) {
            Some(sbox) => sbox.offset = before[j].apply(backend, preimage.pt),
            None => function.last.offset = Matrix::apply_sum(backend, after, &preimage.ts),
        }
        function.set_z_constants(backend);
        assert!(!bool::from(function.evaluate(backend, &mut preimage).1), "S-box {j} is undefined");

        for output in [Gf::ZERO, Gf::ONE, Gf([0xfeed; L])] {
            if j < ELL {
                preimage.ts[j] = output;
                adjust_ct(&mut function, &preimage);
            } else {
                function.ct = output + preimage.pt;
            }
            assert_eq!(run_each_setup(&function, &preimage), [false; 2], "S-box {j}");
        }
    }
}

/// Misstates the first y until the product check starts. Before that, only Δc depends on y.
struct WrongDeltaC<'a, const L: usize> {
    honest: &'a dyn Relation<L>,
    error: Cell<Gf<L>>,
}

impl<const L: usize> Relation<L> for WrongDeltaC<'_, L> {
    fn get_product(&self, j: usize) -> Product<'_, L> {
        self.error.set(Gf::ZERO);
        self.honest.get_product(j)
    }

    fn get_multiplier(&self, g: usize) -> Multiplier<L> {
        let mut y = self.honest.get_multiplier(g);
        y.constant += if g == 0 { self.error.get() } else { Gf::ZERO };
        y
    }
}

fn a_wrong_delta_c_is_rejected<const L: usize, const ELL: usize>() {
    let (function, preimage) = make_statement::<L, ELL>();
    for setup in &SETUPS[L - 2] {
        let with_error = |error| WrongDeltaC { honest: &function, error: Cell::new(error) };
        assert!(prove_and_verify(&with_error(Gf::ZERO), &function, setup, &preimage));
        assert!(!prove_and_verify(&with_error(Gf::ONE), &function, setup, &preimage));
    }
}

#[test]
fn a_draw_that_is_not_a_key_is_drawn_again() {
    redraws::<v3::Aimer128f, 2, 2>();
    redraws::<v3::Aimer192f, 3, 2>();
    redraws::<v3::Aimer256f, 4, 3>();
}

fn redraws<P: ParameterSet, const L: usize, const ELL: usize>() {
    let (function, preimage) = make_statement::<L, ELL>();
    let bytes = |element: Gf<L>| element.encode().concat();
    let iv = IV[..Gf::<L>::BYTES].to_vec();
    for j in 0..ELL {
        let not_a_key = bytes(solve(&function.matrices[0][j], function.first_layer[j].offset));
        let mut draws = vec![not_a_key.clone(), iv.clone(), bytes(preimage.pt), iv.clone()];
        let key = crate::hazmat::generate::<P>(&mut from_fn::FromFn(|request: &mut [u8]| {
            request.copy_from_slice(&draws.remove(0));
            Ok::<_, Infallible>(())
        }));
        assert_eq!(
            key.to_bytes().as_ref(),
            [bytes(preimage.pt), iv.clone(), bytes(function.ct)].concat()
        );

        // Nor does it load, even beside the `ct` that comes of treating 1/0 as 0.
        let pt = Gf::decode(&field::as_encoded(&not_a_key)[0]);
        let ct = function
            .evaluate(Backend::select_fastest(), &mut Preimage { pt, ..Preimage::ZEROED })
            .0;
        let stored = [not_a_key, iv.clone(), bytes(ct)].concat();
        assert_eq!(SigningKey::<P>::try_from(&stored[..]), Err(Error::InconsistentKey));
    }
}

/// The x with `matrix · x = image`, by Gauss–Jordan elimination on pairs (M·x, x).
fn solve<const L: usize>(matrix: &Matrix<L>, image: Gf<L>) -> Gf<L> {
    let has = |element: Gf<L>, bit: usize| element.0[bit / 64] >> (bit % 64) & 1 == 1;
    let basis = (0..Gf::<L>::BITS).map(Gf::from_degree);
    let mut pairs: Vec<_> = basis
        .map(|x| (matrix.apply(Backend::select_fastest(), x), x))
        .chain([(image, Gf::ZERO)])
        .collect();
    for bit in 0..Gf::<L>::BITS {
        let pivot =
            pairs.remove(pairs.iter().position(|pair| has(pair.0, bit)).expect("invertible"));
        for pair in pairs.iter_mut().filter(|pair| has(pair.0, bit)) {
            *pair = (pair.0 + pivot.0, pair.1 + pivot.1);
        }
    }
    pairs[0].1
}
