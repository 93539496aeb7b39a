//! Names for the algorithms that other tools encrypt key files with.

use pkcs8::ObjectIdentifier;

/// An identifier, or the arc of a family of them, and its name. The first match counts.
const NAMES: &[(ObjectIdentifier, &str)] = {
    const fn row(oid: &str, name: &'static str) -> (ObjectIdentifier, &'static str) {
        (ObjectIdentifier::new_unwrap(oid), name)
    }
    &[
        row("1.2.840.113549.1.12.1.1", "PKCS#12 PBE with SHA-1 and 128-bit RC4"),
        row("1.2.840.113549.1.12.1.2", "PKCS#12 PBE with SHA-1 and 40-bit RC4"),
        row("1.2.840.113549.1.12.1.3", "PKCS#12 PBE with SHA-1 and 3DES"),
        row("1.2.840.113549.1.12.1.4", "PKCS#12 PBE with SHA-1 and two-key 3DES"),
        row("1.2.840.113549.1.12.1", "PKCS#12 PBE with SHA-1 and RC2"),
        row("1.2.840.113549.1.5", "PBES1 with DES or RC2"),
        row("1.2.840.113549.2", "PBKDF2 with another HMAC"),
        row("1.2.840.113549.3.2", "RC2"),
        row("1.2.840.113533.7.66.10", "CAST5"),
        row("1.2.156.10197.1.104", "SM4"),
        row("1.2.392.200011.61.1.1", "Camellia"),
        row("1.2.410.200004.1", "SEED"),
        row("1.2.410.200046.1.1", "ARIA"),
        row("1.3.14.3.2.7", "DES"),
        row("2.16.840.1.101.3.4.1", "another mode of AES"),
        row("2.16.840.1.101.3.4.2", "PBKDF2 with HMAC-SHA-3"),
    ]
};

pub fn get_name(oid: &ObjectIdentifier) -> &'static str {
    let row = NAMES.iter().find(|(arc, _)| oid.as_bytes().starts_with(arc.as_bytes()));
    row.map_or("an unknown algorithm", |(_, name)| name)
}
