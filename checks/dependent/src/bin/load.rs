//! Eight threads share one key through 100,000 rounds of signing and verifying. Then two threads'
//! throughput is compared with one's.

use std::collections::HashSet;
use std::thread;
use std::time::Instant;

use aimer::signature::{Signer, Verifier};
use aimer::{Generate, SigningKey, v3::Aimer128f};

type Salt = [u8; 16];

fn main() {
    let key = SigningKey::<Aimer128f>::generate();
    let mut salts = vec![[0xff; 16]; 100_000];
    let resident: Vec<_> = salts
        .chunks_mut(10_000)
        .map(|tenth| {
            run_rounds(&key, 8, tenth);
            dependent::read_memory_kib("VmRSS")
        })
        .collect();
    println!("KiB resident after each tenth: {resident:?}");
    assert!(resident[9] < resident[0] + 1024, "memory grew");
    assert_eq!(salts.iter().collect::<HashSet<_>>().len(), salts.len(), "a salt was repeated");
    println!("{} rounds verified, with no repeated salt", salts.len());

    let mut seconds = |threads| {
        let start = Instant::now();
        run_rounds(&key, threads, &mut salts[..2000]);
        start.elapsed().as_secs_f64()
    };
    let mut gains = [(); 15].map(|()| seconds(1) / seconds(2));
    gains.sort_by(f64::total_cmp);
    println!("two threads give {:.2} times the throughput of one", gains[gains.len() / 2]);
}

/// Signs and verifies the same message once for each of `salts`, and records them.
fn run_rounds(key: &SigningKey<Aimer128f>, threads: usize, salts: &mut [Salt]) {
    thread::scope(|scope| {
        for share in salts.chunks_mut(salts.len() / threads) {
            scope.spawn(|| {
                for salt in share {
                    let signature = key.sign(b"message");
                    key.as_ref().verify(b"message", &signature).unwrap();
                    salt.copy_from_slice(&signature.as_ref()[..16]);
                }
            });
        }
    });
}
