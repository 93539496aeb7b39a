//! The x and z of a relation's products, on the shares of some parties.

use core::ops::Range;

use super::group::Group;
use super::relation::{Affine, Product};
use crate::arch::Backend;
use crate::field::{Batch, Gf, Sliced};
use crate::memory::Arena;

/// Up to a matrix's batch of parties, with the element of the witness that they last used sliced.
pub struct Evaluator<'a, const L: usize> {
    backend: Backend,
    group: &'a Group<'a>,
    /// Which of the group's columns these are.
    columns: Range<usize>,
    witness: Batch<'a, L>,
    sliced: Sliced<'a, L>,
    sliced_element: Option<usize>,
}

impl<'a, const L: usize> Evaluator<'a, L> {
    /// `witness` has the shares of the whole group.
    #[inline(always)]
    pub fn new<'s: 'a>(
        backend: Backend,
        group: &'a Group<'a>,
        witness: &'a mut Batch<'_, L>,
        columns: Range<usize>,
        scratch: &mut Arena<'s>,
    ) -> Self {
        let (witness, sliced) =
            (witness.get_subbatch(0, columns.start), Sliced::new(backend, scratch));
        Self { backend, group, columns, witness, sliced, sliced_element: None }
    }

    /// The shares of the product's x and, unless the group is of hidden parties, of its z.
    #[inline(always)]
    pub fn evaluate<'s>(
        &'s mut self,
        product: &Product<'_, L>,
        mut scratch: Arena<'s>,
    ) -> (Batch<'s, L>, Option<Batch<'s, L>>) {
        let mut z = self.group.is_whole().then(|| Sliced::new(self.backend, &mut scratch));
        match product.x {
            Affine::Element(element) => {
                if let Some(z) = &mut z {
                    z.set_product(product.z, self.slice_element(element), false);
                }
                let z = z.map(|z| self.finish(z, product.z_constant));
                (self.witness.get_subbatch(element, 0), z)
            }
            Affine::Sum { first, matrices, constant } => {
                let mut x = Sliced::new(self.backend, &mut scratch);
                for (i, matrix) in matrices.iter().enumerate() {
                    x.set_product(matrix, self.slice_element(first + i), i > 0);
                }
                if let Some(z) = &mut z {
                    z.set_product(product.z, &x, false);
                }
                (self.finish(x, constant), z.map(|z| self.finish(z, product.z_constant)))
            }
        }
    }

    fn slice_element(&mut self, element: usize) -> &Sliced<'a, L> {
        if self.sliced_element.replace(element) != Some(element) {
            self.sliced.set(&self.witness, element, self.columns.len());
        }
        &self.sliced
    }

    /// Unslices the linear part of a value, and has each last party add the `constant`.
    #[inline(always)]
    fn finish<'s>(&self, linear: Sliced<'s, L>, constant: Gf<L>) -> Batch<'s, L> {
        let mut shares = linear.unslice();
        // The columns are all of the group's, or part of its only repetition.
        if self.columns.end == self.group.count_columns() {
            self.group.add_to_last_parties(&mut shares, 0, self.columns.start, constant);
        }
        shares
    }
}
