//! Generates, loads and signs with all randomness marked undefined, so that valgrind's memcheck
//! reports any branch or address that depends on it. `.ci/constant-time` runs it.
//!
//!     memcheck BACKEND [--inject-branch]

#[path = "../../../../tests/support/from_fn.rs"]
mod from_fn;
#[macro_use]
#[path = "../../../../tests/support/sets.rs"]
mod sets;

use std::convert::Infallible;
use std::hint::black_box;

use aimer::rand_core::{CryptoRng, Rng, TryCryptoRng, TryRng, utils};
use aimer::signature::{RandomizedSigner, Verifier};
use aimer::{Generate, ParameterSet, SigningKey};

const RUNNING_ON_VALGRIND: usize = 0x1001;
const MAKE_MEM_UNDEFINED: usize = 0x4d43_0001;

fn main() {
    let arguments: Vec<_> = std::env::args().collect();
    let (backend, inject_branch) =
        (&arguments[1], arguments.iter().any(|argument| argument == "--inject-branch"));
    assert_ne!(
        send_client_request(RUNNING_ON_VALGRIND, &mut []),
        0,
        "this proves nothing outside valgrind"
    );

    let run_checks = || {
        assert_eq!(aimer::backend(), backend);
        if inject_branch {
            // A byte of the secret itself, which shows that the marks reach it.
            branch_on_key_byte::<aimer::v3::Aimer128f>(0);
            branch_on_key_byte::<aimer::faest::v3::Faest128f>(31);
            branch_on_key_byte::<aimer::mqom::v2::Cat1Gf2FastR5>(71);
            #[cfg(feature = "heap")]
            branch_on_key_byte::<aimer::v1::L1Param1>(1);
        } else {
            for_each_set!(check() in v3, samples);
            #[cfg(feature = "heap")]
            for_each_set!(check() in v2, v1_samples);
        }
    };
    cfg_select! {
    feature = "heap" => aimer::internals::on_backend(backend, run_checks),
    _ => run_checks(),
    }
}

#[inline(never)]
fn branch_on_key_byte<P: ParameterSet>(byte: usize) {
    if SigningKey::<P>::generate_from_rng(&mut make_secret_rng()).to_bytes().as_ref()[byte] & 4 == 4
    {
        black_box(P::NAME);
    }
}

fn check<P: ParameterSet>() {
    let generated = SigningKey::<P>::generate_from_rng(&mut make_secret_rng());
    let bytes = generated.to_bytes();
    let loaded = SigningKey::<P>::try_from(bytes.as_ref()).unwrap();
    black_box(generated == loaded);

    let signature = loaded.sign_with_rng(&mut make_secret_rng(), b"message");
    loaded.as_ref().verify(b"message", &signature).unwrap();

    // Five signatures use every slot, and one of them twice. Other batches only loop, or add time.
    #[cfg(feature = "heap")]
    if P::NAME.starts_with("aimer") && P::NAME.ends_with('f') {
        for signature in loaded.sign_batch_with_rng(&mut make_secret_rng(), &[&b"message"[..]; 5]) {
            loaded.as_ref().verify(b"message", &signature).unwrap();
        }
    }
    let mut seed = [0; 32];
    make_secret_rng().fill_bytes(&mut seed);
    black_box(SigningKey::<P>::from_seed(&seed));
    println!("{} {} {}", aimer::backend(), P::FORMAT, P::NAME);
}

/// A generator whose output is all secret.
fn make_secret_rng() -> impl CryptoRng {
    from_fn::FromFn(|bytes: &mut [u8]| {
        rand::fill(bytes);
        send_client_request(MAKE_MEM_UNDEFINED, bytes);
        Ok::<_, Infallible>(())
    })
}

/// Makes one of valgrind's client requests. Outside valgrind it returns zero.
fn send_client_request(code: usize, bytes: &mut [u8]) -> usize {
    let arguments = [code, bytes.as_mut_ptr().expose_provenance(), bytes.len(), 0, 0, 0];
    let mut answer = 0;
    // SAFETY: on a CPU this changes only the flags. Valgrind reads `arguments` and sets `rdx`.
    unsafe {
        std::arch::asm!(
            "rol rdi, 3; rol rdi, 13; rol rdi, 61; rol rdi, 51; xchg rbx, rbx",
            in("rax") arguments.as_ptr(),
            inout("rdx") answer,
            options(nostack),
        );
    }
    answer
}
