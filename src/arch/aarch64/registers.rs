//! The DIT bit, under which Arm promises that instructions take the same time for any data, and
//! the vector registers.

use core::arch::asm;

cpufeatures::new!(dit, "dit");

/// The bit, in its system register.
const DIT: u64 = 1 << 24;

/// Proof that the CPU has DIT. Dropping it puts back the register's earlier value.
struct Restore(u64);

impl Restore {
    fn after_setting_dit() -> Option<Self> {
        dit::get().then(|| {
            let earlier;
            // SAFETY: the CPU has DIT, which is the register that this number names. Setting it
            // changes only timing.
            unsafe {
                asm!(
                    "mrs {earlier}, s3_3_c4_c2_5",
                    "msr s3_3_c4_c2_5, {dit}",
                    // A speculation barrier, so that no later instruction runs in the old mode.
                    // This pair is the equivalent of `sb` that needs no FEAT_SB.
                    "dsb nsh",
                    "isb",
                    earlier = out(reg) earlier,
                    dit = in(reg) DIT,
                    options(nostack, preserves_flags),
                );
            }
            Self(earlier)
        })
    }
}

impl Drop for Restore {
    fn drop(&mut self) {
        // SAFETY: `self` proves DIT, and the value came from this register.
        unsafe { asm!("msr s3_3_c4_c2_5, {}", in(reg) self.0, options(nostack, preserves_flags)) }
    }
}

#[inline(always)]
pub fn with_constant_time_mode<R>(task: impl FnOnce() -> R) -> R {
    let _restore = Restore::after_setting_dit();
    task()
}

/// The low halves of v8 to v15 belong to the caller, and get its values back.
#[inline(never)]
pub fn clear_vector_registers() {
    // SAFETY: this module is compiled only for targets with NEON, and this ABI declares every
    // vector register as clobbered.
    unsafe {
        asm!(
            ".irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31",
            "movi v\\n\\().2d, #0",
            ".endr",
            clobber_abi("C"),
            options(nostack, preserves_flags),
        );
    }
}
