//! Signing and verifying with nothing but `core`. As WebAssembly, `run.mjs` calls it.

#![cfg_attr(not(feature = "heap"), no_std)]

use core::hint::black_box;

use aimer::signature::Verifier;
use aimer::{Deterministic, SigningKey, VerifyingKey};

/// Signs `signed` and verifies for `checked`, each from key bytes and as often as asked. It returns
/// whether the last signature was valid.
pub fn sign_and_verify<P: Deterministic>(
    [signed, checked]: [u32; 2],
    sign_count: u32,
    verify_count: u32,
) -> Option<bool> {
    let key = SigningKey::<P>::from_seed(&[7; 32]);
    let (secret, public) = (key.to_bytes(), key.as_ref().to_bytes());
    let (mut signature, mut is_valid) = (None, None);
    // Each count signs another message, so that grinding takes its average time.
    for index in (0..sign_count).rev() {
        let key = SigningKey::<P>::try_from(secret.as_ref()).ok()?;
        signature = black_box(Some(key.sign_deterministic(&(signed + index).to_le_bytes())));
    }
    for _ in 0..verify_count {
        let key = VerifyingKey::<P>::try_from(black_box(public.as_ref())).ok()?;
        is_valid = black_box(Some(key.verify(&checked.to_le_bytes(), signature.as_ref()?).is_ok()));
    }
    is_valid
}

#[cfg(target_arch = "wasm32")]
mod wasm {
    macro_rules! export {
        ($name:ident, $set:ty) => {
            // SAFETY: the module has no other symbol of this name.
            #[unsafe(no_mangle)]
            extern "C" fn $name(
                signed: u32,
                checked: u32,
                sign_count: u32,
                verify_count: u32,
            ) -> i32 {
                super::sign_and_verify::<$set>([signed, checked], sign_count, verify_count)
                    .map_or(-1, i32::from)
            }
        };
    }
    export!(aimer128f, aimer::v3::Aimer128f);
    #[cfg(feature = "family")]
    export!(faest_128f, aimer::faest::v3::Faest128f);
    #[cfg(feature = "family")]
    export!(mqom3_cat1_gf16_fast_ct, aimer::mqom::v3::Cat1Gf16FastCt);

    #[cfg(not(feature = "heap"))]
    #[panic_handler]
    fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
        core::arch::wasm32::unreachable()
    }
}
