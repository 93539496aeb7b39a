//! The vector registers are cleared, and Arm's DIT bit is set meanwhile.

use std::arch::asm;

use aimer::v3::Aimer256f;

use crate::secrets::Secrets;
use crate::{for_each_operation, generate};

#[test]
fn no_vector_register_keeps_a_secret() {
    let secrets = Secrets::of::<Aimer256f>();
    let mut registers = Registers([0; _]);
    for_each_operation::<Aimer256f>(|case, operation| {
        operation();
        registers.save();
        assert_eq!(secrets.find_in(&registers.0), None, "{case}");
    });
}

/// A search cannot see sliced secrets, so this marks a register that ordinary code leaves alone.
#[test]
fn the_last_vector_register_is_cleared() {
    const MARK: u64 = u64::from_le_bytes(*b"unwiped!");
    let (key, mut registers) = (generate::<Aimer256f>(), Registers([0; _]));
    let mut mark_survives = |task: &dyn Fn()| {
        mark_last_register(MARK);
        task();
        registers.save();
        registers.0.as_chunks().0.contains(&MARK.to_le_bytes())
    };
    assert!(mark_survives(&|| ()));
    aimer::internals::on_backend("portable", || {
        assert!(!mark_survives(&|| drop(crate::sign(&key))));
        assert!(!mark_survives(&|| drop(generate::<Aimer256f>())));
    });
}

#[repr(align(64))]
struct Registers([u8; 4096]);

#[cfg(target_arch = "x86_64")]
impl Registers {
    #[inline(always)]
    fn save(&mut self) {
        let area = self.0.as_mut_ptr();
        // SAFETY: the CPU has the instruction, and the area is aligned and holds all the registers
        // that 0xe6 names: those of SSE, AVX and AVX-512.
        unsafe {
            if is_x86_feature_detected!("xsave") {
                asm!("xsave [{}]", in(reg) area, in("eax") 0xe6, in("edx") 0);
            } else {
                asm!("fxsave [{}]", in(reg) area);
            }
        }
    }
}

#[cfg(target_arch = "x86_64")]
fn mark_last_register(mark: u64) {
    // SAFETY: the CPU has the register, and it is declared as clobbered.
    unsafe {
        if is_x86_feature_detected!("avx512vl") {
            asm!("vmovq xmm15, {}", "vmovdqa64 xmm31, xmm15", in(reg) mark, clobber_abi("sysv64"));
        } else {
            asm!("movq xmm15, {}", in(reg) mark, clobber_abi("sysv64"));
        }
    }
}

#[cfg(target_arch = "aarch64")]
impl Registers {
    #[inline(always)]
    fn save(&mut self) {
        // SAFETY: the area holds 32 registers of 16 bytes.
        unsafe {
            asm!(
                ".irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31",
                "str q\\n, [{}, #16 * \\n]",
                ".endr",
                in(reg) self.0.as_mut_ptr(),
            );
        }
    }
}

#[cfg(target_arch = "aarch64")]
fn mark_last_register(mark: u64) {
    // SAFETY: the register is declared as clobbered.
    unsafe { asm!("dup v31.2d, {}", in(reg) mark, out("v31") _) }
}

/// A batch asks its generator from inside the prover, which lets this look at the bit.
#[cfg(target_arch = "aarch64")]
#[test]
fn dit_is_set_while_signing_and_then_restored() {
    let is_set = || {
        std::arch::is_aarch64_feature_detected!("dit") && {
            let dit: u64;
            // SAFETY: the CPU has DIT, which is the register that this number names.
            unsafe { asm!("mrs {}, s3_3_c4_c2_5", out(reg) dit) };
            dit != 0
        }
    };
    let (key, mut was_set) = (generate::<Aimer256f>(), false);
    let mut rng = crate::FromFn(|bytes: &mut [u8]| {
        bytes.fill(1);
        was_set = is_set();
        Ok::<_, std::convert::Infallible>(())
    });
    drop(key.sign_batch_with_rng(&mut rng, &[b"one", b"two"]));
    assert_eq!(was_set, std::arch::is_aarch64_feature_detected!("dit"));
    assert!(!is_set());
}
