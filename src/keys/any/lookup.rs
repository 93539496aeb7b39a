//! From the name of a parameter set to its type.

use alloc::vec::Vec;
use core::any::TypeId;

pub use crate::aimer::sets::v3::Aimer as DefaultList;
use crate::catalog::{GivenName, SetInfo, SetsByFormat, with_aimer_sets};
use crate::error::Error;
use crate::keys::signature::DomainSeparated;
use crate::scheme::{Listed, SetList, Visitor};

/// The parameter sets that the `Any` types can hold: those of AIMer v3.
///
/// ```
/// use aimer::{AnySet, AnySigningKey, Error, Generate, SigningKey, v3::Aimer192f};
///
/// fn round_trip<P: AnySet>(key: SigningKey<P>) -> Result<SigningKey<P>, Error> {
///     AnySigningKey::from(key).try_into()
/// }
/// round_trip(SigningKey::<Aimer192f>::generate())?;
/// # Ok::<(), Error>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a parameter set of AIMer v3: `from_typed` takes those of other lists",
    label = "not an `AnySet`"
)]
pub trait AnySet: DomainSeparated {}

macro_rules! impl_any_set {
    (() $($set:ident $($value:literal)+ [$($len:literal)+];)+) => {
        $(#[diagnostic::do_not_recommend]
        impl AnySet for crate::aimer::sets::v3::$set {})+
    };
}

with_aimer_sets!(impl_any_set());

/// Calls `visit` on every set of the list, without linking any of their code.
pub fn for_each_set<F: SetList>(visit: &mut dyn FnMut(&'static SetInfo, SetsByFormat)) {
    struct Adapter<'a>(&'a mut dyn FnMut(&'static SetInfo, SetsByFormat));

    impl Visitor for Adapter<'_> {
        fn visit_set<P: Listed<SignatureArray = [u8; N]>, const N: usize>(&mut self) {
            self.0(P::INFO, P::SETS_BY_FORMAT);
        }
    }

    F::visit_sets(&mut Adapter(visit));
}

/// The first set of the list that `matches`.
pub fn find_set<F: SetList>(
    matches: impl Fn(&'static SetInfo) -> bool,
) -> Option<&'static SetInfo> {
    let mut found = None;
    for_each_set::<F>(&mut |set, _| found = found.or_else(|| matches(set).then_some(set)));
    found
}

pub fn check_listed<F: SetList>(set: &SetInfo) -> Result<(), Error> {
    find_set::<F>(|listed| listed == set).map(drop).ok_or(report_unlisted(set))
}

pub fn report_unlisted(set: &SetInfo) -> Error {
    Error::UnlistedSet { found: set.get_title() }
}

/// The sets of every scheme in the list that the catalog lacks.
#[cfg(feature = "pkcs8")]
pub fn list_related_sets<F: SetList>() -> Vec<&'static [SetInfo]> {
    let mut all = Vec::new();
    for_each_set::<F>(&mut |_, formats| all.extend(formats));
    all
}

/// The one set of the list that is called `name`.
pub fn find_set_by_name<F: SetList>(name: &str) -> Result<&'static SetInfo, Error> {
    let (mut found, mut is_ambiguous) = (None::<&SetInfo>, false);
    let name = GivenName::parse(name);
    for_each_set::<F>(&mut |set, _| {
        if name.matches(set.get_title()) {
            is_ambiguous |= found.replace(set).is_some_and(|other| other != set);
        }
    });
    found.filter(|_| !is_ambiguous).ok_or_else(|| {
        if TypeId::of::<F>() == TypeId::of::<DefaultList>() {
            return Error::UnknownName;
        }
        let mut listed = Vec::new();
        for_each_set::<F>(&mut |set, _| {
            let distance = name.compute_distance(set.get_title());
            if !listed.contains(&set.get_title()) {
                let index =
                    listed.partition_point(|&title| name.compute_distance(title) <= distance);
                listed.insert(index, set.get_title());
            }
        });
        Error::UnlistedName { listed }
    })
}

/// Checks that a key of `set` can take a context.
pub fn check_has_contexts(set: &SetInfo) -> Result<(), Error> {
    set.has_contexts.then_some(()).ok_or(Error::ContextUnsupported { set: set.get_title() })
}
