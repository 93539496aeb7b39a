//! What every back end would otherwise repeat.

#![allow(unused_macros, reason = "most targets have no vector back end")]

/// Declares a unit's token. One feature list drives both the CPU check and code generation.
macro_rules! declare_token {
    ($(#[$doc:meta])* $token:ident, $check:ident, [$($feature:tt),+]) => {
        cpufeatures::new!($check, $($feature),+);

        $(#[$doc])*
        #[derive(Clone, Copy, Debug)]
        pub struct $token(pub(super) ());

        impl $token {
            /// The token, if this CPU has the instructions.
            pub fn detect() -> Option<Self> {
                $check::get().then_some(Self(()))
            }
        }

        impl $crate::arch::units::Unit for $token {
            #[inline(always)]
            fn run<R>(self, kernel: impl FnOnce() -> R) -> R {
                $(#[target_feature(enable = $feature)])+
                #[inline(never)]
                fn with_features<R>(kernel: impl FnOnce() -> R) -> R {
                    // An aligned local makes the compiler align the frame. Without one, each
                    // vector that it spills can straddle two cache lines, or two pages.
                    core::hint::black_box(&core::mem::MaybeUninit::<$crate::arch::buffers::Aligned<1>>::uninit());
                    kernel()
                }
                // SAFETY: `self` comes only from a check of these features, or of more.
                unsafe { with_features(kernel) }
            }
        }
    };
}

/// Implements `^`, `&`, `<<` and `>>` for a vector from the instructions that compute them.
macro_rules! impl_operators {
    (
        $vector:ident,
        xor: $xor:ident,
        and: $and:ident,
        shl: |$left:ident, $left_bits:ident| $shl:expr,
        shr: |$right:ident, $right_bits:ident| $shr:expr $(,)?
    ) => {
        impl_operators!($vector, BitXor<Self>::bitxor, |a, b| $xor(a, b.0));
        impl_operators!($vector, BitAnd<Self>::bitand, |a, b| $and(a, b.0));
        impl_operators!($vector, Shl<u32>::shl, |$left, $left_bits| $shl);
        impl_operators!($vector, Shr<u32>::shr, |$right, $right_bits| $shr);
    };
    ($vector:ident, $trait:ident<$rhs:ty>::$method:ident, |$a:ident, $b:ident| $body:expr) => {
        impl core::ops::$trait<$rhs> for $vector {
            type Output = Self;

            #[inline(always)]
            fn $method(self, $b: $rhs) -> Self {
                let $a = self.0;
                // SAFETY: `self` exists, so the CPU has the instructions of its unit.
                Self(unsafe { $body })
            }
        }
    };
}

/// Declares a tier from its units. One that is not the tier's own token must be implied by it.
macro_rules! impl_tier {
    ($tier:ident: hash $hash:ident, multiply $multiply:ident, matrix $matrix:ident) => {
        impl $crate::arch::units::Tier for $tier {
            type Hash = $hash;
            type Multiply = $multiply;
            type Matrix = $matrix;

            fn get_units(self) -> $crate::arch::units::Units<Self> {
                $crate::arch::units::Units {
                    hash: self.into(),
                    multiply: self.into(),
                    matrix: self.into(),
                }
            }
        }
    };
}

/// The products of a multiplier that leaves those of the even lanes in one vector and those of the
/// odd lanes in another.
macro_rules! impl_vector_products {
    ($vector:ident) => {
        type Product = [$vector; 2];

        #[inline(always)]
        fn add_products(a: [$vector; 2], b: [$vector; 2]) -> [$vector; 2] {
            [a[0] ^ b[0], a[1] ^ b[1]]
        }

        #[inline(always)]
        fn split_product(product: [$vector; 2]) -> [$vector; 2] {
            $vector::zip_words(product)
        }
    };
}
