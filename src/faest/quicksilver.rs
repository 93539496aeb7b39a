//! QuickSilver: `OWFProve` and `OWFVerify`.
//!
//! The specification has the signer multiply polynomials in Y. Here both sides run the verifier's
//! code: the signer at D small points, from which it interpolates the same coefficients.

use super::constraints::System;
use super::correlation::{Vole, spread_bits};
use super::kernels::interpolation::{PerPoint, get_point, interpolate};
use super::signature::Signature;
use super::transcript::{Challenge, Transcript};
use super::wires::{Circuit, KeySchedule, WitnessBits};
use super::zk_hash::ZkHash;
use crate::field::{Gf, read_elements, write_elements};

/// `OWFProve`. It writes ã₁ and up, and returns ã₀.
#[inline(never)]
pub fn prove<const L: usize>(
    vole: &mut Vole<'_, L>,
    chall_2: &Challenge<L>,
    witness: &[u8],
    a_tilde: &mut [u8],
) -> Gf<L> {
    let (transcript @ &Transcript { backend, params, .. }, (tags, mut scratch)) =
        (vole.transcript, vole.get_tags());
    let zk_hash = &ZkHash::new(backend, params, chall_2, &tags, &mut scratch);

    // Witness bit i is the polynomial V_i + w_i·Y.
    let schedule = &KeySchedule::new(transcript);
    let system = System {
        params,
        circuit: Circuit::new(transcript, schedule),
        zk_hash,
        at_first_point: WitnessBits::Elements(&tags, Gf::ZERO),
        linear_coefficients: Some(WitnessBits::Plain(witness)),
    };

    // The coefficient of Y^D is zero, so D points are enough.
    let points: PerPoint<L> = core::array::from_fn(|i| Gf::from_word(get_point(i)));
    let mut a = system.evaluate(backend, &points[..params.degree]);
    interpolate(backend, &mut a[..params.degree]);

    // Mask m adds (Ū_m + U_m·Y)·Yᵐ.
    for mask in 0..params.degree - 1 {
        a[mask] += vole.mask_tags[mask];
        a[mask + 1] += vole.mask_values[mask];
    }
    write_elements(a[1..].iter().copied(), a_tilde);
    a[0]
}

/// `OWFVerify`. It returns the ã₀ that agrees with the other coefficients.
#[inline(never)]
pub fn verify<const L: usize>(
    vole: &mut Vole<'_, L>,
    chall_2: &Challenge<L>,
    sigma: &Signature<&[u8]>,
) -> Gf<L> {
    let (transcript @ &Transcript { backend, params, .. }, delta) = (vole.transcript, vole.delta);
    let (mut tags, mut scratch) = vole.get_tags();
    let zk_hash = &ZkHash::new(backend, params, chall_2, &tags, &mut scratch);

    // At Δ, witness bit i is Q_i + d_i·Δ.
    for (limb, delta) in delta.0.into_iter().enumerate() {
        for (tags, &d) in
            tags.0.get_words_mut(limb, 0).as_chunks_mut::<8>().0.iter_mut().zip(sigma.d)
        {
            tags.iter_mut().zip(spread_bits(d)).for_each(|(tag, d)| *tag ^= delta & d);
        }
    }
    let schedule = &KeySchedule::new(transcript);
    let (circuit, at_first_point) =
        (Circuit::new(transcript, schedule), WitnessBits::Elements(&tags, delta));
    let system = System { params, circuit, zk_hash, at_first_point, linear_coefficients: None };
    let [hash, ..] = system.evaluate(backend, &[delta]);

    // ã₀ = hash + Σ (the tag of mask m)·Δᵐ + Σ ã_{m+1}·Δᵐ⁺¹, by Horner's rule.
    let terms = vole.mask_tags.into_iter().zip(read_elements(sigma.a_tilde)).rev();
    hash + terms.fold(Gf::ZERO, |sum, (mask, a)| mask + (sum + a).mul(delta, backend))
}
