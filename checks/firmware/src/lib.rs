//! The board: QEMU's `mps2-an386`, a Cortex-M4.

#![no_std]

// It provides the critical section that printing needs.
use cortex_m as _;
use cortex_m_semihosting::debug;

/// The flash that holds a public key, which a product would write-protect.
pub fn get_key_page() -> &'static [u8] {
    // SAFETY: the board has this memory, `memory.x` leaves it out, and nothing writes to it.
    unsafe { core::slice::from_raw_parts(0x0010_0000 as *const u8, 0x1000) }
}

/// The flash that an update is written to.
pub fn get_update_slot() -> &'static [u8] {
    // SAFETY: as for `get_key_page`.
    unsafe { core::slice::from_raw_parts(0x0020_0000 as *const u8, 0x10_0000) }
}

/// Stops the emulator, whose exit status is 0 or 1.
pub fn exit_emulator(is_success: bool) -> ! {
    loop {
        debug::exit(if is_success { debug::EXIT_SUCCESS } else { debug::EXIT_FAILURE });
    }
}
