//! Clearing every vector register that the CPU has. `memcpy` uses them whichever back end runs.

use core::arch::asm;

cpufeatures::new!(avx, "avx");
cpufeatures::new!(avx512, "avx512f", "avx512vl");

#[inline(never)]
pub fn clear_vector_registers() {
    if avx512::get() {
        // SAFETY: the CPU has AVX-512VL, and this ABI declares every vector register as clobbered.
        unsafe {
            asm!(
                ".irp n, 16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31",
                "vpxord xmm\\n, xmm\\n, xmm\\n",
                ".endr",
                clobber_abi("sysv64"),
                options(nostack, preserves_flags),
            );
        }
    }
    if avx::get() {
        // SAFETY: the CPU has AVX, and the clobbers are as above.
        unsafe { asm!("vzeroall", clobber_abi("sysv64"), options(nostack, preserves_flags)) }
    } else {
        // SAFETY: this module is compiled only for targets with SSE2. The clobbers are as above.
        unsafe {
            asm!(
                ".irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15",
                "pxor xmm\\n, xmm\\n",
                ".endr",
                clobber_abi("sysv64"),
                options(nostack, preserves_flags),
            );
        }
    }
}

/// Only the operating system can set x86's equivalent of Arm's DIT bit.
#[inline(always)]
pub fn with_constant_time_mode<R>(task: impl FnOnce() -> R) -> R {
    task()
}
