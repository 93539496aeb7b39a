//! A boot loader that verifies an image in flash, with no heap. `.ci/firmware` runs it.
//!
//! The update slot holds the image's length in four little-endian bytes, its signature, and then
//! the image.

#![no_std]
#![no_main]

use aimer::{ParameterSet, VerifyingKey};
use cortex_m_semihosting::hprintln;
use firmware::{exit_emulator, get_key_page, get_update_slot};

/// This one type chooses the scheme and the parameter set.
type Set = cfg_select! {
    feature = "faest" => aimer::faest::v3::Faest128f,
    feature = "mqom" => aimer::mqom::v3::Cat1Gf16FastCt,
    _ => aimer::v3::Aimer128f,
};

/// The bytes that are read at once, as from a flash chip that is not memory-mapped.
const PAGE_LEN: usize = 256;

fn verify_update(key_page: &[u8], slot: &[u8]) -> Option<()> {
    let (image_len, rest) = slot.split_first_chunk()?;
    let (signature, rest) = rest.split_at_checked(Set::SIGNATURE_LEN)?;
    let image = rest.get(..u32::from_le_bytes(*image_len) as usize)?;

    // Borrowing from the `Result` avoids a second copy of the expanded key on the stack.
    let key = VerifyingKey::<Set>::try_from(key_page.get(..Set::PUBLIC_KEY_LEN)?);
    let mut stream = key.as_ref().ok()?.stream();
    image.chunks(PAGE_LEN).for_each(|page| stream.update(page));
    stream.verify_bytes(signature).ok()
}

/// A product would jump to the image's reset vector, where this stops the emulator.
#[cortex_m_rt::entry]
fn main() -> ! {
    let is_valid = verify_update(get_key_page(), get_update_slot()).is_some();
    match is_valid {
        true => hprintln!("image accepted"),
        false => hprintln!("image rejected"),
    }
    exit_emulator(is_valid)
}

/// It ignores its argument, so that no message or location takes flash.
#[panic_handler]
fn handle_panic(_: &core::panic::PanicInfo<'_>) -> ! {
    hprintln!("panic");
    exit_emulator(false)
}
