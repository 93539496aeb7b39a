//! Back ends: the instructions that each CPU offers, and the choice among them.
//!
//! This is the only module that may use `unsafe`. Its vector code rests on one rule: a unit is a
//! token that only a successful CPU check creates, and a vector can only be made from a token.
//! Holding either proves that the CPU has the unit's instructions.

#![allow(unsafe_code)]

#[macro_use]
mod macros;

mod backend;
#[cfg(feature = "_cipher")]
mod bit_slices;
#[cfg(feature = "_cipher")]
#[macro_use]
mod blocks;
mod buffers;
mod portable;
#[cfg(feature = "_cipher")]
mod quad;
mod secrecy;
#[cfg(feature = "_cipher")]
mod soft_aes;
mod units;
mod words;

// `target.rs` and `registers.rs` serve every other target, and Miri, which runs no assembly. A build
// that is capped at `portable` takes the first too, and so has the buffer sizes of such a target.
#[cfg_attr(
    all(
        target_arch = "x86_64",
        target_feature = "sse2",
        not(any(miri, aimer_backend = "portable"))
    ),
    path = "x86_64/mod.rs"
)]
#[cfg_attr(
    all(
        target_arch = "aarch64",
        target_feature = "neon",
        target_endian = "little",
        not(any(miri, aimer_backend = "portable"))
    ),
    path = "aarch64/mod.rs"
)]
mod target;

#[cfg_attr(
    all(target_arch = "x86_64", target_feature = "sse2", not(miri)),
    path = "x86_64/registers.rs"
)]
#[cfg_attr(
    all(target_arch = "aarch64", target_feature = "neon", target_endian = "little", not(miri)),
    path = "aarch64/registers.rs"
)]
mod registers;

#[cfg(feature = "internals")]
pub use backend::FORCED;
pub use backend::{Backend, Geometry};
pub(crate) use backend::{dispatch, match_units};
pub use buffers::{Aligned, construct_in_place, view_as_bytes, view_as_u32_mut, with_stack_words};
#[cfg(feature = "alloc")]
pub use buffers::{Pointer, allocate_in_place, get_unique_mut};
pub use secrecy::{SHALLOW_STACK, declassify, with_secrets};
pub use target::MAX_LANES;
pub(crate) use target::with_tiers;
pub use units::{BlockProduct, HashUnit, MatrixUnit, MultiplyUnit, Shuffles, Tier, Unit};
pub use words::{Words, pin_word, swap_by_shifts};
#[cfg(feature = "_cipher")]
pub(crate) use {
    backend::Cipher,
    bit_slices::*,
    blocks::{Blocks, CipherUnit, Pairs},
    buffers::{load_block, view_as_u32},
    target::with_ciphers,
};
