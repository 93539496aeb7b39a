//! A stream's memory does not grow with its message. This has a process to itself.

use std::io::{self, Read};

use aimer::{Generate, SigningKey, v3::Aimer128f};

#[test]
fn a_gibibyte_takes_under_eight_mebibytes() {
    let message = || io::repeat(0x5a).take(1 << 30);
    let key = SigningKey::<Aimer128f>::generate();

    let (mut signing, mut verifying) = (key.stream(), key.as_ref().stream());
    io::copy(&mut message(), &mut signing).unwrap();
    io::copy(&mut message(), &mut verifying).unwrap();
    verifying.verify(&signing.sign()).unwrap();

    let resident = dependent::read_memory_kib("VmHWM");
    println!("{resident} KiB resident");
    assert!(resident < 8 * 1024);
}
