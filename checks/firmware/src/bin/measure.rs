//! Reproduces a known answer, and prints the stack and the instructions that it took, from key bytes.
//! It fails if the stack is used below its wipe, or if the secret changes the instruction count.
//!
//! The key page holds the set's format and name. The update slot holds the first record's `seed`
//! and `sm`. It needs `--cfg aimer_checkpoints`.

#![no_std]
#![no_main]

#[path = "../../../../examples/kat/drbg.rs"]
mod drbg;

use core::hint::black_box;
use core::sync::atomic::{AtomicU32, Ordering::Relaxed};

use aimer::{ParameterSet, SigningKey, VerifyingKey, faest, hazmat, mqom, v3, v260130};
use cortex_m_semihosting::hprintln;
use firmware::{exit_emulator, get_key_page, get_update_slot};

/// The first record's message is this long in every file.
const MESSAGE_LEN: usize = 33;

/// The control, value and reload registers of a timer.
const TIMER: *mut u32 = 0x4000_0000 as *mut u32;
/// With `-icount shift=6` an instruction is longer than a tick, so that every one is counted.
const NANOSECONDS_PER_INSTRUCTION: u64 = 64;
const NANOSECONDS_PER_TICK: u64 = 40;

const FILL_BYTE: u8 = 0xa5;
const STACK_LEN: usize = 224 * 1024;

/// The instructions before the library first declared a value to be public, or 0.
static FIRST_CHECKPOINT: AtomicU32 = AtomicU32::new(0);

// SAFETY: only this program defines the symbol.
#[unsafe(no_mangle)]
fn aimer_record_checkpoint() {
    _ = FIRST_CHECKPOINT.compare_exchange(0, count_instructions(), Relaxed, Relaxed);
}

#[cortex_m_rt::entry]
fn main() -> ! {
    measure_if_named::<v3::Aimer128f>();
    measure_if_named::<v3::Aimer128s>();
    measure_if_named::<v3::Aimer192f>();
    measure_if_named::<v3::Aimer256f>();
    measure_if_named::<v260130::Aimer128f>();
    measure_if_named::<faest::v3::Faest128f>();
    measure_if_named::<faest::v3::FaestEm128f>();
    measure_if_named::<faest::v3::FaestEm192f>();
    measure_if_named::<faest::v3::FaestEm256f>();
    measure_if_named::<faest::v2::Faest128f>();
    measure_if_named::<faest::v2::Faest256f>();
    measure_if_named::<mqom::v3::Cat1Gf16FastCt>();
    measure_if_named::<mqom::v3::Cat1Gf16FastOt>();
    measure_if_named::<mqom::v3::Cat3Gf16FastCt>();
    measure_if_named::<mqom::v3::Cat5Gf16FastCt>();
    measure_if_named::<mqom::v2::Cat1Gf16FastR5>();
    measure_if_named::<mqom::v2::Cat1Gf16ShortR5>();
    panic!("the key page names no set")
}

#[inline(never)]
fn measure_if_named<P: ParameterSet>() {
    let mut words = get_key_page().split(|byte| b"/\0".contains(byte));
    if !words.by_ref().take(2).eq([P::FORMAT, P::NAME].map(str::as_bytes)) {
        return;
    }
    let (seed, signed) = get_update_slot().split_first_chunk().unwrap();
    let (message, signature) = signed[..MESSAGE_LEN + P::SIGNATURE_LEN].split_at(MESSAGE_LEN);
    let rng = &mut drbg::Drbg::new(seed);
    let (secret, public) = generate_key_bytes::<P>(rng);

    let loading = measure_task(&mut || _ = black_box(&SigningKey::<P>::try_from(secret.as_ref())));
    let signing = measure_task(&mut || {
        let key = SigningKey::<P>::try_from(secret.as_ref());
        assert!(hazmat::sign(key.as_ref().unwrap(), rng, message).as_ref() == signature);
    });
    let verifying = measure_task(&mut || {
        let key = VerifyingKey::<P>::try_from(public.as_ref());
        assert!(key.as_ref().unwrap().verify_bytes(message, signature).is_ok());
    });
    // The signature itself does not count.
    let signing_stack = signing.stack_len - P::SIGNATURE_LEN;
    hprintln!(
        "{} {} {} {}",
        signing_stack,
        verifying.stack_len,
        signing.instruction_count,
        verifying.instruction_count
    );

    let (first, second) = (sign_with_secrets::<P>(1), sign_with_secrets::<P>(2));
    // The wipe's own calls leave a few return addresses below its zeros.
    let unwiped = [loading.unwiped_len, first.unwiped_len];
    assert!(unwiped.iter().all(|&len| len <= 64), "loading and signing left {unwiped:?} bytes");
    assert!(first.secret_count > first.instruction_count / 4, "the checkpoint came too early");
    assert!(first.secret_count == second.secret_count, "the instructions depend on the secret");
    exit_emulator(true)
}

#[inline(never)]
fn generate_key_bytes<P: ParameterSet>(
    rng: &mut drbg::Drbg,
) -> (P::SecretKeyBytes, P::PublicKeyBytes) {
    let key = hazmat::generate::<P>(rng);
    (*key.to_bytes(), key.as_ref().to_bytes())
}

/// Signs with a loaded key. `seed` determines that key and the randomness.
#[inline(never)]
fn sign_with_secrets<P: ParameterSet>(seed: u8) -> Measurement {
    let (key, rng) = (SigningKey::<P>::from_seed(&[seed; 32]), &mut drbg::Drbg::new(&[seed; 48]));
    measure_task(&mut || _ = black_box(&hazmat::sign(&key, rng, b"message")))
}

struct Measurement {
    stack_len: usize,
    /// The bytes below the deepest run of zeros, which a wipe leaves.
    unwiped_len: usize,
    instruction_count: u32,
    /// The instructions before the first public value: in signing, the challenge that is ground.
    secret_count: u32,
}

#[inline(never)]
fn measure_task(task: &mut dyn FnMut()) -> Measurement {
    let bottom = fill_stack();
    FIRST_CHECKPOINT.store(0, Relaxed);
    // SAFETY: the board has these registers, and nothing else uses them.
    unsafe {
        TIMER.write_volatile(0);
        TIMER.add(2).write_volatile(u32::MAX);
        TIMER.write_volatile(1);
    }
    black_box(task)();
    let instruction_count = count_instructions();

    // SAFETY: this is the program's own stack, and all of it has been written.
    let read_byte = |offset: usize| unsafe { bottom.add(offset).read_volatile() };
    let mut unused = 0;
    while read_byte(unused) == FILL_BYTE {
        unused += 1;
    }
    let is_zero_run = |len: &usize| (0..512).all(|offset| read_byte(unused + len + offset) == 0);
    let unwiped_len = (0..STACK_LEN - unused - 512).find(is_zero_run).unwrap_or(STACK_LEN);
    let secret_count = FIRST_CHECKPOINT.load(Relaxed);
    Measurement { stack_len: STACK_LEN - unused, unwiped_len, instruction_count, secret_count }
}

/// Those since the timer started.
fn count_instructions() -> u32 {
    // SAFETY: the board has this register, and reading it changes nothing.
    let ticks = u64::from(u32::MAX - unsafe { TIMER.add(1).read_volatile() });
    (ticks * NANOSECONDS_PER_TICK).div_ceil(NANOSECONDS_PER_INSTRUCTION) as u32
}

/// Returns the lowest address that it filled.
#[inline(never)]
fn fill_stack() -> *const u8 {
    black_box([black_box(FILL_BYTE); STACK_LEN].as_ptr())
}

#[panic_handler]
fn handle_panic(info: &core::panic::PanicInfo<'_>) -> ! {
    hprintln!("{}", info.message());
    exit_emulator(false)
}
