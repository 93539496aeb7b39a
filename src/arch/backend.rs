//! Choosing a back end at run time.
//!
//! A [`Backend`] is a plain value, so the code that carries one is compiled once. Only the kernels
//! that [`dispatch`] calls are compiled again, and once for each unit, not for each tier.

use super::target::{self, with_tiers};
use super::units::{HashUnit, MatrixUnit, Tier};
use super::words::Words;

/// The widths that a back end's callers size their memory by.
#[derive(Clone, Copy)]
pub struct Geometry {
    /// The Keccak states in a vector.
    pub lane_count: usize,
    /// Whether Keccak is faster still on several vectors of states, with their bytes interleaved.
    pub can_interleave: bool,
    /// The elements that a matrix is applied to at once.
    pub batch_len: usize,
}

impl Geometry {
    const fn for_tier<T: Tier>() -> Self {
        Self {
            lane_count: <T::Hash as HashUnit>::Lanes::LANES,
            can_interleave: T::Hash::SHUFFLES.is_some(),
            batch_len: T::Matrix::BATCH,
        }
    }
}

macro_rules! declare {
    (() $($tier:ident $name:literal)+) => {
        /// A tier of instructions that this CPU has.
        #[derive(Clone, Copy, Debug)]
        pub enum Backend {
            $($tier(target::$tier)),+
        }

        impl Backend {
            /// Of each tier on this target, from the fastest down to `portable`.
            pub const GEOMETRIES: &[Geometry] = &[$(Geometry::for_tier::<target::$tier>()),+];

            /// The back ends that the CPU has and `--cfg aimer_backend` allows, fastest first.
            #[inline]
            pub fn list_supported() -> impl Iterator<Item = Self> {
                let cap = [$(cfg!(aimer_backend = $name)),+].iter().position(|&is_cap| is_cap);
                let detected = [$(target::$tier::detect().map(Self::$tier)),+];
                detected.into_iter().skip(cap.unwrap_or(0)).flatten()
            }

            pub fn get_name(self) -> &'static str {
                match self {
                    $(Self::$tier(_) => $name),+
                }
            }

            pub fn get_geometry(self) -> Geometry {
                match self {
                    $(Self::$tier(_) => Geometry::for_tier::<target::$tier>()),+
                }
            }
        }
    };
}

with_tiers!([declare]());

#[cfg(feature = "internals")]
std::thread_local! {
    /// Replaces this thread's choice, so that one test run can cover every back end.
    pub static FORCED: core::cell::Cell<Option<Backend>> = const { core::cell::Cell::new(None) };
}

impl Backend {
    /// The fastest of [`Self::list_supported`].
    pub fn select_fastest() -> Self {
        #[cfg(feature = "internals")]
        if let Some(backend) = FORCED.get() {
            return backend;
        }
        Self::list_supported().next().unwrap_or(Self::Portable(target::Portable))
    }
}

macro_rules! declare_ciphers {
    (() $($unit:ident $($tier:literal)+)+) => {
        /// The AES instructions that go with a back end. They have checks of their own, so that
        /// a CPU with AES turned off keeps the rest of its tier.
        #[derive(Clone, Copy)]
        pub enum Cipher {
            $($unit(target::$unit)),+
        }

        impl Cipher {
            /// The fastest that the CPU has, from the tier of `backend` down.
            #[inline]
            pub fn select(backend: Backend) -> Self {
                let name = backend.get_name();
                let cap = [$(matches!(name, $($tier)|+)),+].iter().position(|&is_cap| is_cap);
                let detected = [$(target::$unit::detect().map(Self::$unit)),+];
                let mut allowed = detected.into_iter().skip(cap.unwrap_or(0)).flatten();
                allowed.next().unwrap_or(Self::SoftAes(target::SoftAes))
            }
        }
    };
}

#[cfg(feature = "_cipher")]
target::with_ciphers!([declare_ciphers]());

/// Calls a generic kernel with one of a back end's units: `hash`, `multiply`, `matrix` or `cipher`.
///
/// `dispatch!(backend.multiply, kernel(a, b))` calls `kernel(unit, a, b)`. The back end may also
/// be a field, as in `self.backend.multiply`.
macro_rules! dispatch {
    ($backend:ident.cipher, $($call:tt)+) => {
        $crate::arch::with_ciphers!([$crate::arch::match_units](cipher, $crate::arch::Cipher::select($backend), ($($call)+)))
    };
    ($backend:ident.$unit:ident, $($call:tt)+) => {
        $crate::arch::with_tiers!([$crate::arch::match_units]($unit, $backend, ($($call)+)))
    };
    ($owner:ident.backend.$unit:ident, $($call:tt)+) => {{
        let backend = $owner.backend;
        dispatch!(backend.$unit, $($call)+)
    }};
}
pub(crate) use dispatch;

/// The `match` that [`dispatch`] expands to.
macro_rules! match_units {
    ((cipher, $cipher:expr, $call:tt) $($unit:ident $($tier:literal)+)+) => {
        match $cipher {
            $($crate::arch::Cipher::$unit(unit) => $crate::arch::match_units!(unit, $call),)+
        }
    };
    (($unit:ident, $backend:ident, $call:tt) $($tier:ident $name:literal)+) => {
        match $backend {
            $($crate::arch::Backend::$tier(tier) => $crate::arch::match_units!($crate::arch::Tier::get_units(tier).$unit, $call),)+
        }
    };
    ($unit:expr, ($kernel:ident $(::<$limbs:ident>)? ($($argument:expr),*))) => {
        $kernel$(::<$limbs, _>)?($unit, $($argument),*)
    };
}
pub(crate) use match_units;
