//! What is the same at every vector width.

/// The ways in and out of a vector whose lanes are all in use.
macro_rules! impl_transfers {
    ($unit:ty, $splat:ident, $load:ident, $store:ident) => {
        const LANES: usize = size_of::<Self>() / 8;

        #[inline(always)]
        fn splat(_: $unit, word: u64) -> Self {
            // SAFETY: the token proves the instructions of this width.
            Self(unsafe { $splat(word as i64) })
        }

        #[inline(always)]
        fn load(_: $unit, words: &[u64]) -> Self {
            // SAFETY: the token proves the instructions, and the slice is cut to the bytes read.
            Self(unsafe { $load(words[..size_of::<Self>() / 8].as_ptr().cast()) })
        }

        #[inline(always)]
        fn store(self, words: &mut [u64]) {
            // SAFETY: `self` proves the instructions, and the slice is cut to the bytes written.
            unsafe { $store(words[..size_of::<Self>() / 8].as_mut_ptr().cast(), self.0) }
        }
    };
}

/// Implements `MultiplyUnit` from a carry-less multiplication as wide as the vector.
macro_rules! impl_multiply_unit {
    ($unit:ident, $vector:ident, $clmul:ident) => {
        impl MultiplyUnit for $unit {
            type Vector = $vector;
            impl_vector_products!($vector);

            #[inline(always)]
            fn clmul(self, $vector(a): $vector, $vector(b): $vector) -> [$vector; 2] {
                // SAFETY: the token proves carry-less multiplication at this width.
                unsafe { [$vector($clmul::<0x00>(a, b)), $vector($clmul::<0x11>(a, b))] }
            }
        }
    };
}
