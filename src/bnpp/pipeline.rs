//! The order in which the signatures of a batch start and finish.
//!
//! `h2` is one long serial hash, and a single signature has to wait for it. In a batch it is
//! queued in a *slot* instead, and absorbed in one Keccak lane while the others hash the next
//! signatures.

/// A signature's index in its batch, and its slot.
#[derive(Clone, Copy, Default)]
pub struct BatchEntry {
    pub index: usize,
    pub slot: usize,
    /// Whether another starts before this one finishes.
    pub has_successor: bool,
}

pub enum Stage {
    Start(BatchEntry),
    Finish(BatchEntry),
}

/// Finishes each of `count` signatures, in order, only when its slot is needed again.
pub fn list_stages(count: usize, slots: usize) -> impl Iterator<Item = Stage> {
    let entry = move |index| BatchEntry {
        index,
        slot: index % slots,
        has_successor: slots > 1 && index + 1 < count,
    };
    let (mut started, mut finished) = (0, 0);
    core::iter::from_fn(move || {
        if started < count.min(finished + slots) {
            started += 1;
            Some(Stage::Start(entry(started - 1)))
        } else {
            finished += 1;
            (finished <= count).then(|| Stage::Finish(entry(finished - 1)))
        }
    })
}
