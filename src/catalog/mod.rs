//! The parameter sets as plain data. No feature changes it. Any error can name AIMer's.

mod id;
mod info;
mod names;
mod table;

pub use id::{SchemeId, SetId};
pub use info::*;
pub use names::{GivenName, Title};

/// Passes AIMer's sets to another macro. This is the only list of them.
macro_rules! with_aimer_sets {
    ($macro:ident $arguments:tt) => {
        $macro! { $arguments
            // type   name        index n   ℓ τ  N   signature bytes with AIM2, and with AIM3
            Aimer128f "aimer128f" 0     128 2 33 16  [5888 6944];
            Aimer128s "aimer128s" 1     128 2 17 256 [4160 4704];
            Aimer192f "aimer192f" 2     192 2 49 16  [13056 15408];
            Aimer192s "aimer192s" 3     192 2 25 256 [9120 10320];
            Aimer256f "aimer256f" 4     256 3 65 16  [25120 31360];
            Aimer256s "aimer256s" 5     256 3 33 256 [17056 20224];
        }
    };
}
pub(crate) use with_aimer_sets;

macro_rules! describe_sets {
    (($format:literal, $is_aim3:literal, $key_files:expr) $($set:ident $name:literal $index:literal
        $bits:literal $ell:literal $tau:literal $parties:literal [$($len:literal)+];)+) => {
        &[$(SetInfo {
            format: $format,
            name: $name,
            has_contexts: !matches!($format.as_bytes(), b"v2"),
            signature_len: [$($len),+][$is_aim3 as usize],
            #[cfg(feature = "pkcs8")]
            key_files: if $key_files { Some(describe_key_files($is_aim3, $index)) } else { None },
        }),+]
    };
}

// The name, whether it is built on AIM3, and whether it has key files.
pub const V3: &[SetInfo] = with_aimer_sets!(describe_sets("v3", true, true));
pub const V2: &[SetInfo] = with_aimer_sets!(describe_sets("v2", false, true));
pub const V260130: &[SetInfo] = with_aimer_sets!(describe_sets("v260130", false, false));

#[cfg(feature = "pkcs8")]
const fn describe_key_files(is_aim3: bool, index: u32) -> KeyFiles {
    if is_aim3 {
        return KeyFiles::new(KeyFiles::OUR_ARC, &[3, index + 1], Wrapping::None);
    }
    let bouncy_castle = KeyFiles::new("1.3.6.1.4.1.22554.2.20", &[index + 1], Wrapping::Both);
    KeyFiles { is_forgeable: true, ..bouncy_castle }
}

pub fn list_sets() -> impl Iterator<Item = &'static SetInfo> + Clone {
    [V3, V2, V260130].into_iter().flatten()
}
