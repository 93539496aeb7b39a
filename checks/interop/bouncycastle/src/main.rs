//! We verify what Bouncy Castle signs and it verifies what we sign, through key files.
//!
//!     interop-bouncycastle BCPROV_JAR

#[macro_use]
#[path = "../../../../tests/support/sets.rs"]
mod sets;

use std::fs;
use std::path::Path;
use std::process::Command;

use aimer::pkcs8::der::oid::AssociatedOid;
use aimer::pkcs8::{EncodePrivateKey, EncodePublicKey};
use aimer::signature::{Keypair, Signer, Verifier};
use aimer::{Generate, ParameterSet, Signature, SigningKey, VerifyingKey};

fn main() {
    let jar = std::env::args().nth(1).expect("the path of bcprov's jar");
    let (directory, peer) =
        (tempfile::tempdir().unwrap(), concat!(env!("CARGO_MANIFEST_DIR"), "/Peer.java"));
    for_each_set!(write_our_files(directory.path()) in v2, faest::v2, mqom::v2);
    let status = Command::new("java").args(["-cp", &jar, peer]).arg(directory.path()).status();
    assert!(status.unwrap().success(), "Bouncy Castle rejected something");
    for_each_set!(check_their_files(directory.path()) in v2, faest::v2, mqom::v2);
}

fn write_our_files<P: ParameterSet + AssociatedOid>(directory: &Path) {
    fs::create_dir(directory.join(P::NAME)).unwrap();
    let write = |name, bytes: &[u8]| fs::write(directory.join(P::NAME).join(name), bytes).unwrap();
    let message: Vec<u8> = rand::random_iter().take(rand::random_range(0..1000)).collect();
    let ours = SigningKey::<P>::generate();
    write("message", &message);
    write("ours.pkcs8", ours.to_pkcs8_der().unwrap().as_bytes());
    write("ours.spki", ours.verifying_key().to_public_key_der().unwrap().as_bytes());
    write("ours.sig", ours.sign(&message).as_ref());
}

fn check_their_files<P: ParameterSet + AssociatedOid>(directory: &Path) {
    let read = |name| fs::read(directory.join(P::NAME).join(name)).unwrap();
    let [ours, theirs] =
        ["ours.spki", "theirs.spki"].map(|name| VerifyingKey::<P>::from_der(&read(name)).unwrap());
    assert_eq!(SigningKey::<P>::from_der(&read("theirs.pkcs8")).unwrap().verifying_key(), theirs);
    for (public, name) in [(theirs, "theirs.sig"), (ours, "theirs-with-our-key.sig")] {
        let signature = Signature::try_from(&read(name)[..]).unwrap();
        public.verify(&read("message"), &signature).unwrap();
        public.verify(b"another message", &signature).unwrap_err();
    }
    println!("v2 {} agrees with Bouncy Castle", P::NAME);
}
