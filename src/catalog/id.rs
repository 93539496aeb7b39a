//! The name of a parameter set, as a value.

use core::fmt;

use super::info::SetInfo;
use super::table::{ROWS, Row};

/// One parameter set in one format, such as `v3/faest_128f`. Store it beside a raw key.
///
/// It displays, parses and serialises as that text, in this release and every later one, whichever
/// features are on. Every function that takes a set's name takes the text too.
///
/// ```
/// use aimer::{AnySigningKey, ParameterSet, SetId, v3::Aimer192f};
///
/// let key = AnySigningKey::generate("aimer192f")?;
/// let stored = (key.get_set_id().to_string(), key.to_bytes());
/// assert_eq!(stored.0, "v3/aimer192f");
///
/// assert_eq!(AnySigningKey::from_bytes(&stored.0, &stored.1)?, key);
/// assert_eq!(stored.0.parse::<SetId>()?, Aimer192f::ID);
/// # Ok::<(), aimer::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct SetId(u8);

/// A signature scheme. It displays as its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SchemeId {
    /// AIMer.
    Aimer,
    /// FAEST.
    Faest,
    /// MQOM.
    Mqom,
}

impl SetId {
    /// Its scheme.
    #[must_use]
    pub const fn get_scheme(self) -> SchemeId {
        self.get_row().scheme
    }

    /// Its [format](crate::ParameterSet::FORMAT), such as `"v3"`.
    #[must_use]
    pub const fn get_format(self) -> &'static str {
        self.get_row().format
    }

    /// Its [name](crate::ParameterSet::NAME), which other formats may share.
    #[must_use]
    pub const fn get_name(self) -> &'static str {
        self.get_row().name
    }

    /// The security that its designers claim: 128, 192 or 256 bits, which are NIST's levels 1, 3
    /// and 5. AIMer's formats before v3 are forgeable, and have none.
    #[must_use]
    pub const fn get_security_bits(self) -> usize {
        self.get_row().security_bits as usize
    }

    /// Whether its keys have `with_context`.
    #[must_use]
    pub const fn has_contexts(self) -> bool {
        matches!(self.get_scheme(), SchemeId::Aimer)
            && matches!(self.get_format().as_bytes(), b"v3" | b"v260130")
    }

    /// The bytes in a raw secret key.
    #[must_use]
    pub const fn get_secret_key_len(self) -> usize {
        self.get_row().lens[0] as usize
    }

    /// The bytes in a raw public key.
    #[must_use]
    pub const fn get_public_key_len(self) -> usize {
        self.get_row().lens[1] as usize
    }

    /// The bytes in a signature.
    #[must_use]
    pub const fn get_signature_len(self) -> usize {
        self.get_row().lens[2] as usize
    }

    pub(crate) const fn for_set(set: &SetInfo) -> Self {
        let mut id = Self(0);
        while !(id.get_name().eq_ignore_ascii_case(set.name)
            && id.get_format().eq_ignore_ascii_case(set.format))
        {
            id.0 += 1;
        }
        assert!(
            id.get_signature_len() == set.signature_len && id.has_contexts() == set.has_contexts
        );
        id
    }

    pub(crate) fn list_all() -> impl Iterator<Item = Self> + Clone {
        (0..ROWS.len() as u8).map(Self)
    }

    pub(crate) const fn get_title(self) -> (&'static str, &'static str) {
        (self.get_format(), self.get_name())
    }

    const fn get_row(self) -> &'static Row {
        &ROWS[self.0 as usize]
    }
}

impl fmt::Display for SetId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Padding needs the text in one piece.
        let (mut buffer, (format, name)) = ([b'/'; 48], self.get_title());
        let text = &mut buffer[..format.len() + 1 + name.len()];
        text[..format.len()].copy_from_slice(format.as_bytes());
        text[format.len() + 1..].copy_from_slice(name.as_bytes());
        f.pad(str::from_utf8(text).map_err(|_| fmt::Error)?)
    }
}

impl fmt::Debug for SetId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "SetId({self})")
    }
}

impl fmt::Display for SchemeId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Aimer => "AIMer",
            Self::Faest => "FAEST",
            Self::Mqom => "MQOM",
        })
    }
}
