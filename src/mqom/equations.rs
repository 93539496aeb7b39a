//! "The equations" of `docs/mqom.md`, at many points at once.

use super::coefficients::{Expander, Stored};
use super::kernels::quadratic::{Coefficients, Forms, Quadratic};
use super::kernels::vector::{Vector, mul_by_nu, sum_lifted_rows};
use super::params::{MAX_SECRET_LEN, Parameters};
use super::transcript::Transcript;
use crate::arch::{MAX_LANES, view_as_bytes};
use crate::cipher::Widths;
use crate::field::Bytes;
use crate::memory::{Arena, IS_COMPACT, Zeroable, bytes_to_words, write_block};

/// An expanded secret key.
#[derive(Clone)]
pub struct Witness {
    pub x: [u8; MAX_SECRET_LEN],
    /// Checking a key needs them all, so the signer keeps them, except under the compact plan.
    #[cfg(feature = "alloc")]
    pub coefficients: alloc::vec::Vec<u8>,
}

impl Zeroable for Witness {
    const ZEROED: Self = Self {
        x: Zeroable::ZEROED,
        #[cfg(feature = "alloc")]
        coefficients: alloc::vec::Vec::new(),
    };
}

impl Witness {
    /// Expands the coefficients, if the plan stores them. The heap will hold `workspace_len` words too.
    #[cfg(feature = "alloc")]
    pub fn store_coefficients<const L: usize>(
        &mut self,
        transcript: &Transcript<'_, L>,
        workspace_len: usize,
    ) {
        if IS_COMPACT {
            return;
        }
        let (params, len) = (transcript.params, transcript.params.get_coefficients_len());
        crate::memory::raise_trim_threshold(bytes_to_words(len) + workspace_len);
        self.coefficients = alloc::vec![0; len];
        crate::memory::with_heap_words(params.count_expander_words(), |words| {
            Expander::new(transcript, &mut Arena(words)).expand_all(&mut self.coefficients);
        });
    }

    pub fn get_coefficients(&self) -> Option<&[u8]> {
        #[cfg(feature = "alloc")]
        if !IS_COMPACT {
            return Some(&self.coefficients);
        }
        None
    }
}

/// The equations at one point v.
pub struct Values {
    /// Q(v).
    pub quadratic: Vector,
    /// L(v). If the points include the secret x, it is L(v) + Q(v + x) + Q(v) + Q(x).
    pub linear: Vector,
}

/// The [`Values`] at the points of one pass.
pub struct ValueTable<'a> {
    bytes: &'a [u8],
    len: usize,
}

impl ValueTable<'_> {
    pub fn get_values(&self, point: usize) -> Values {
        let read = |row: usize| {
            Vector::read(&self.bytes[row * self.len.next_multiple_of(16)..][..self.len])
        };
        Values { quadratic: read(2 * point), linear: read(2 * point + 1) }
    }
}

/// A point in Kⁿ for each repetition, with each byte of its elements in a plane of its own. If
/// there is a secret, it comes before the points of each pass.
pub struct Points<'a> {
    params: &'a Parameters,
    planes: &'a mut [u8],
    has_secret: bool,
    repetition_count: usize,
}

impl Parameters {
    const fn get_plane_len(&self) -> usize {
        self.unknown_count.next_multiple_of(8)
    }

    const fn get_point_len(&self) -> usize {
        self.element_len * self.get_plane_len()
    }
}

impl<'a> Points<'a> {
    /// What [`Self::new`] takes from its arena. It is padded for the last vector of pairs of planes.
    pub const fn get_word_count(
        params: &Parameters,
        has_secret: bool,
        repetition_count: usize,
    ) -> usize {
        let secret_count =
            has_secret as usize * (1 + repetition_count.saturating_sub(1) / params.pass_len);
        let padding = (MAX_LANES - 1) * params.get_plane_len() + 8;
        bytes_to_words((secret_count + repetition_count) * params.get_point_len() + padding)
    }

    /// The arena words that [`Self::evaluate_equations`] keeps for `point_count` points, and those
    /// that it borrows. Only a signer can have stored the coefficients.
    pub const fn count_evaluation_words(
        params: &Parameters,
        widths: Widths,
        point_count: usize,
        is_signer: bool,
    ) -> [usize; 2] {
        let pair_count = (point_count * params.element_len).div_ceil(2);
        let expander = if is_signer && !IS_COMPACT { 0 } else { params.count_expander_words() };
        [
            bytes_to_words(2 * point_count * params.secret_len.next_multiple_of(16)),
            expander + Quadratic::get_word_count(widths, params.unknown_count, pair_count),
        ]
    }

    /// The points of the repetitions start as zero. `secret` is padded with zeros.
    pub fn new<'w: 'a>(
        params: &'a Parameters,
        secret: Option<&[u8]>,
        repetition_count: usize,
        arena: &mut Arena<'w>,
    ) -> Self {
        let has_secret = secret.is_some();
        let planes = view_as_bytes(arena.take_zeroed(Self::get_word_count(
            params,
            has_secret,
            repetition_count,
        )));
        if let Some(secret) = secret {
            let passes = planes.chunks_mut((1 + params.pass_len) * params.get_point_len());
            for pass in passes.take(repetition_count.div_ceil(params.pass_len).max(1)) {
                sum_lifted_rows(
                    params.field_bits,
                    secret,
                    secret.len(),
                    &mut pass[..params.get_plane_len()],
                );
            }
        }
        Self { params, planes, has_secret, repetition_count }
    }

    /// Which point of a pass belongs to its repetition at `index`.
    pub fn locate_point(&self, index: usize) -> usize {
        usize::from(self.has_secret) + index
    }

    /// Those of repetition `e`.
    pub fn get_planes(&mut self, e: usize) -> &mut [u8] {
        let (pass_len, len) = (self.params.pass_len, self.params.get_point_len());
        let point = e / pass_len * self.locate_point(pass_len) + self.locate_point(e % pass_len);
        &mut self.planes[point * len..][..len]
    }

    /// The values at each point of one `pass`. It expands the coefficients, unless they are `stored`.
    #[inline(never)]
    pub fn evaluate_equations<'w, const L: usize>(
        &self,
        transcript: &Transcript<'_, L>,
        pass: usize,
        stored: Option<&[u8]>,
        arena: &mut Arena<'w>,
    ) -> ValueTable<'w> {
        let (params, k) = (self.params, self.params.element_len);
        let count =
            self.locate_point(params.pass_len.min(self.repetition_count - pass * params.pass_len));
        let row_len = params.secret_len.next_multiple_of(16);
        let (values, scratch) = (arena.take_bytes(2 * count * row_len), &mut arena.open_scope());

        let coefficients: &mut dyn Coefficients = match stored {
            Some(bytes) => &mut Stored { bytes, group_len: params.get_group_len() },
            None => &mut Expander::new(transcript, scratch),
        };
        let planes =
            &self.planes[pass * self.locate_point(params.pass_len) * params.get_point_len()..];
        let mut quadratic = Quadratic::new(
            transcript.backend,
            params.unknown_count,
            (count * k).div_ceil(2),
            planes,
            scratch,
        );
        for group in 0..row_len / 16 {
            quadratic.evaluate(coefficients, group, self.has_secret && count > 1);
            for (index, values) in values.chunks_mut(2 * row_len).enumerate() {
                // Over GF(2¹⁶) a pair is the point v₀ + v₁·ν, and Q(v) = Q(v₀) + ν·(mixed + ν·Q(v₁)).
                // Over GF(256) it is two points.
                let Forms { squares, mixed, linear } = quadratic.get_forms(index * k / 2);
                let combine = |[low, high]: [u128; 2]| {
                    if k == 2 { low ^ mul_block_by_nu(high) } else { [low, high][index % 2] }
                };
                let high = if k == 2 { combine([mixed, squares[1]]) } else { squares[1] };
                write_block(values, 16 * group, combine([squares[0], high]));
                write_block(values, row_len + 16 * group, combine(linear));
            }
        }
        ValueTable { bytes: values, len: params.secret_len }
    }
}

#[inline(never)]
fn mul_block_by_nu(block: u128) -> u128 {
    let [low, high] =
        [block as u64, (block >> 64) as u64].map(|word| u128::from(mul_by_nu(Bytes(word)).0));
    low | high << 64
}
