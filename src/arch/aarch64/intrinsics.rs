//! The intrinsics that need more than the target's baseline features.
//!
//! Some Rust releases declare them `#[inline(always)]`, and then fail to inline them into a
//! function without `#[target_feature]`, which our `#[inline(always)]` methods cannot have. Each
//! wrapper has the feature, so it absorbs its intrinsic, and is itself inlined into `Unit::run`.

#[cfg(feature = "_cipher")]
use core::arch::aarch64::uint8x16_t;
use core::arch::aarch64::{self, poly64x2_t, uint64x2_t};

macro_rules! wrap_intrinsics {
    ($($feature:literal fn $name:ident$(<$constant:ident>)?($($argument:ident: $type:ty),+) -> $output:ty;)+) => {$(
        #[target_feature(enable = $feature)]
        #[inline]
        pub fn $name$(<const $constant: i32>)?($($argument: $type),+) -> $output {
            aarch64::$name$(::<$constant>)?($($argument),+)
        }
    )+};
}

wrap_intrinsics! {
    "aes" fn vmull_p64(a: u64, b: u64) -> u128;
    "aes" fn vmull_high_p64(a: poly64x2_t, b: poly64x2_t) -> u128;
    "aes" fn vreinterpretq_u64_p128(a: u128) -> uint64x2_t;
    "sha3" fn vbcaxq_u64(a: uint64x2_t, b: uint64x2_t, c: uint64x2_t) -> uint64x2_t;
    "sha3" fn veor3q_u64(a: uint64x2_t, b: uint64x2_t, c: uint64x2_t) -> uint64x2_t;
    "sha3" fn vrax1q_u64(a: uint64x2_t, b: uint64x2_t) -> uint64x2_t;
    "sha3" fn vxarq_u64<BITS>(a: uint64x2_t, b: uint64x2_t) -> uint64x2_t;
}

#[cfg(feature = "_cipher")]
wrap_intrinsics! {
    "aes" fn vaeseq_u8(state: uint8x16_t, key: uint8x16_t) -> uint8x16_t;
    "aes" fn vaesmcq_u8(state: uint8x16_t) -> uint8x16_t;
}
