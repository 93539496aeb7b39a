//! Parsing a [`SetId`].

use core::str::FromStr;

use crate::catalog::{GivenName, SetId};
use crate::error::Error;

/// Takes every spelling that a [`SetList`](crate::SetList) does, if it fits only one set of any
/// scheme and format. Otherwise it gives [`Error::UnknownSetId`].
impl FromStr for SetId {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let name = GivenName::parse(text);
        let mut matching = Self::list_all().filter(|id| name.matches(id.get_title()));
        if let (Some(id), None) = (matching.next(), matching.next()) {
            return Ok(id);
        }
        let find_nearest = |excluded: Option<_>| {
            let titles =
                Self::list_all().map(Self::get_title).filter(|&title| Some(title) != excluded);
            titles.min_by_key(|&title| name.compute_distance(title)).unwrap_or_default()
        };
        let first = find_nearest(None);
        Err(Error::UnknownSetId { nearest: [first, find_nearest(Some(first))] })
    }
}
