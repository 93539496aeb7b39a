//! The public matrices and vectors that a key's `iv` determines.

use crate::arch::Backend;
use crate::field::{Encoded, Gf, Matrix};
use crate::hash::{Rate, Squeezer};
use crate::memory::Zeroable;

/// Fills the zeroed `matrices`, then `vectors`, from the stream `XOF(iv)`.
#[inline(never)]
pub fn derive_linear_layer<'a, const L: usize>(
    backend: Backend,
    iv: &[u8],
    matrices: &mut [Matrix<L>],
    vectors: impl IntoIterator<Item = &'a mut Gf<L>>,
) {
    let mut stream = Squeezer::new(backend, Rate::for_security(Gf::<L>::BITS), iv);
    let mut square = <[[Encoded<L>; 64]; L]>::ZEROED;
    for matrix in matrices {
        stream.read(square.as_flattened_mut().as_flattened_mut().as_flattened_mut());
        matrix.set_from_triangles_vartime(backend, &square);
    }
    for vector in vectors {
        let mut element = Encoded::<L>::ZEROED;
        stream.read(element.as_flattened_mut());
        *vector = Gf::decode(&element);
    }
}
