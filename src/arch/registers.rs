//! A target whose vector registers and timing modes, if it has any, this crate does not handle.

pub fn clear_vector_registers() {}

#[inline(always)]
pub fn with_constant_time_mode<R>(task: impl FnOnce() -> R) -> R {
    task()
}
