//! Choosing the back end.

use std::vec::Vec;

use crate::arch::{Backend, FORCED};

/// Every back end, on any architecture.
pub const BACKENDS: [&str; 8] =
    ["portable", "ssse3", "avx2", "avx2-vpclmul", "avx512vl", "avx512", "neon", "neon-sha3"];

/// The back ends that this CPU can run, fastest first.
pub fn supported_backends() -> Vec<&'static str> {
    Backend::list_supported().map(Backend::get_name).collect()
}

/// Runs `task` with this thread on the back end `name`. Panics if the CPU lacks it.
pub fn on_backend<R>(name: &str, task: impl FnOnce() -> R) -> R {
    let backend = Backend::list_supported().find(|backend| backend.get_name() == name);
    let before = FORCED.replace(Some(backend.expect("the CPU lacks this back end")));
    let result = task();
    FORCED.set(before);
    result
}

/// The elements that a matrix is applied to at once.
pub fn batch_len() -> usize {
    Backend::select_fastest().get_geometry().batch_len
}
