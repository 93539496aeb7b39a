//! The description of a parameter set.

/// The sets of each format of a scheme.
pub type SetsByFormat = &'static [&'static [SetInfo]];

/// What is known of a parameter set without its code.
pub struct SetInfo {
    pub format: &'static str,
    pub name: &'static str,
    pub signature_len: usize,
    pub has_contexts: bool,
    #[cfg(feature = "pkcs8")]
    pub key_files: Option<KeyFiles>,
}

impl SetInfo {
    /// The format and the name, which together are unique.
    pub const fn get_title(&self) -> (&'static str, &'static str) {
        (self.format, self.name)
    }
}

impl PartialEq for SetInfo {
    fn eq(&self, other: &Self) -> bool {
        self.get_title() == other.get_title()
    }
}

/// How a set's keys lie in PKCS#8 and SubjectPublicKeyInfo.
#[cfg(feature = "pkcs8")]
pub struct KeyFiles {
    pub oid: pkcs8::ObjectIdentifier,
    pub wrapping: Wrapping,
    /// Whether a loader for a sound format should warn of such a file.
    pub is_forgeable: bool,
    /// An arc that may follow `oid` in a file that is read.
    pub optional_arc: Option<u8>,
    /// Whether PKCS#8's `publicKey` field is written, because the secret key has no public half.
    pub has_public_key_field: bool,
}

/// Which raw keys lie in one more OCTET STRING.
#[cfg(feature = "pkcs8")]
#[derive(Clone, Copy, PartialEq)]
pub enum Wrapping {
    None,
    Both,
    /// The secret key, which has this length, and then the public one if it is there.
    Pair(usize),
}

#[cfg(feature = "pkcs8")]
impl KeyFiles {
    /// For formats that nobody has assigned an identifier: a GUID, under the arc that Microsoft
    /// keeps for that purpose. Stored keys carry it, so it can never change.
    pub const OUR_ARC: &str =
        "1.2.840.113556.1.8000.2554.15959.51782.38385.19746.34675.3117047.2790535";

    /// With the identifier `base`, followed by `arcs`.
    pub const fn new(base: &str, mut arcs: &[u32], wrapping: Wrapping) -> Self {
        let mut oid = pkcs8::ObjectIdentifier::new_unwrap(base);
        while let [arc, rest @ ..] = arcs {
            let Ok(longer) = oid.push_arc(*arc) else { panic!("the identifier is too long") };
            (oid, arcs) = (longer, rest);
        }
        Self { oid, wrapping, is_forgeable: false, optional_arc: None, has_public_key_field: false }
    }

    /// Bouncy Castle's identifier for a scheme of NIST's round 2. Its releases after 1.87 append
    /// that round's number.
    pub const fn from_bouncy_castle(scheme: u32, index: u32, wrapping: Wrapping) -> Self {
        Self {
            optional_arc: Some(2),
            ..Self::new("1.3.6.1.4.1.22554.2", &[scheme, index], wrapping)
        }
    }
}
