//! The spellings of a set's name.

/// A set's format and name.
pub type Title = (&'static str, &'static str);

/// The bytes of a name that are compared when looking for the nearest.
const MAX_COMPARED_LEN: usize = 48;

/// A name as a user gave it: `faest_128f`, `v3/faest_128f`, `v3 faest_128f`, `Faest128f` or
/// `faest::v3::Faest128f`.
#[derive(Clone, Copy)]
pub struct GivenName<'a> {
    modules: &'a str,
    format: Option<&'a str>,
    name: &'a str,
}

impl<'a> GivenName<'a> {
    pub fn parse(text: &'a str) -> Self {
        let Some((path, name)) = text.rsplit_once("::").or_else(|| text.split_once(['/', ' ']))
        else {
            return Self { modules: "", format: None, name: text };
        };
        let path = path.strip_prefix("aimer::").unwrap_or(path);
        let (modules, format) = path.rsplit_once("::").unwrap_or(("", path));
        Self { modules, format: Some(format), name }
    }

    pub fn matches(self, (format, name): Title) -> bool {
        let has_scheme =
            matches!(self.modules, "" | "faest" | "mqom") && name.starts_with(self.modules);
        let given = || self.name.bytes().map(normalize_letter);
        let hyphenated =
            name.strip_prefix("aimer").map(|size| b"aimer_".iter().copied().chain(size.bytes()));
        has_scheme
            && self.format.is_none_or(|given| given.eq_ignore_ascii_case(format))
            && (given().eq(name.bytes().map(normalize_letter))
                || given().eq(list_letters(strip_module_prefix(name)))
                || hyphenated.is_some_and(|name| given().eq(name)))
    }

    /// It is least for the sets that the user most likely meant.
    pub fn compute_distance(self, (format, name): Title) -> usize {
        let [full, short] =
            [name, strip_module_prefix(name)].map(|name| count_edits(self.name, name));
        2 * full.min(short)
            + usize::from(self.format.is_some_and(|given| !given.eq_ignore_ascii_case(format)))
    }
}

/// What a set's type leaves out of its name, because its module says it.
fn strip_module_prefix(name: &str) -> &str {
    ["mqom2_", "mqom3_", "aimer-"]
        .iter()
        .find_map(|prefix| name.strip_prefix(prefix))
        .unwrap_or(name)
}

fn normalize_letter(letter: u8) -> u8 {
    if letter == b'-' { b'_' } else { letter.to_ascii_lowercase() }
}

/// In lower case, and without separators.
fn list_letters(name: &str) -> impl Iterator<Item = u8> {
    name.bytes().map(normalize_letter).filter(|&letter| letter != b'_')
}

/// The Levenshtein distance between the letters of two names.
fn count_edits(given: &str, name: &str) -> usize {
    let given = &given[..given.floor_char_boundary(MAX_COMPARED_LEN)];
    let mut row: [usize; MAX_COMPARED_LEN + 1] = core::array::from_fn(|column| column);
    for (index, expected) in list_letters(name).enumerate() {
        let mut diagonal = core::mem::replace(&mut row[0], index + 1);
        for (column, letter) in list_letters(given).enumerate() {
            let distance = (diagonal + usize::from(letter != expected))
                .min(1 + row[column].min(row[column + 1]));
            diagonal = core::mem::replace(&mut row[column + 1], distance);
        }
    }
    row[list_letters(given).count()]
}
