//! The borders of secret computation.

/// Declares that `value` may now choose branches and addresses.
///
/// Under `--cfg aimer_valgrind` this tells memcheck so, and under `--cfg aimer_checkpoints` it tells
/// the program that counts instructions. In any other build it is empty.
#[inline(always)]
pub fn declassify<T: ?Sized>(value: &mut T) {
    #[cfg(all(aimer_valgrind, target_arch = "x86_64"))]
    {
        const MAKE_MEM_DEFINED: usize = 0x4d43_0002;
        let length = size_of_val(value);
        let address = core::ptr::from_mut(value).expose_provenance();
        let request = [MAKE_MEM_DEFINED, address, length, 0, 0, 0];
        // SAFETY: the rotations add up to two full turns and the exchange is with itself, so a
        // CPU changes only the flags. Valgrind reads `request` and answers in `rdx`.
        unsafe {
            core::arch::asm!(
                "rol rdi, 3", "rol rdi, 13", "rol rdi, 61", "rol rdi, 51", "xchg rbx, rbx",
                in("rax") request.as_ptr(),
                inout("rdx") 0_usize => _,
                options(nostack),
            );
        }
    }
    #[cfg(aimer_checkpoints)]
    {
        // SAFETY: `checks/firmware`, which alone sets this `cfg`, defines it with this signature.
        unsafe extern "Rust" {
            safe fn aimer_record_checkpoint();
        }
        aimer_record_checkpoint();
    }
    let _ = value;
}

/// The stack that covers reading or writing a key file, or one serial hash.
pub const SHALLOW_STACK: usize = 4 * 1024;

/// Runs `task` in the CPU's constant-time mode, if it has one. Afterwards, even after a panic, it
/// wipes the locations where the compiler leaves secrets that no variable names: the vector
/// registers, and the `STACK` bytes below this frame.
#[inline(always)]
pub fn with_secrets<const STACK: usize, R>(task: impl FnOnce() -> R) -> R {
    struct Wiping<const STACK: usize>;

    impl<const STACK: usize> Drop for Wiping<STACK> {
        #[inline(always)]
        fn drop(&mut self) {
            zeroize::zeroize_stack::<STACK>();
            super::registers::clear_vector_registers();
        }
    }

    #[inline(never)]
    fn call_in_own_frame<R>(task: impl FnOnce() -> R) -> R {
        task()
    }

    super::registers::with_constant_time_mode(|| {
        let _wiping = Wiping::<STACK>;
        call_in_own_frame(task)
    })
}
