//! The batched all-but-one vector commitment (BAVC) of FAEST and MQOM.
//!
//! It commits to τ vectors of seeds, which are the leaves of a GGM tree, and later opens all but
//! one seed of each. Node 1 is the root, and node `v` has the children `2v` and `2v + 1`. With `n`
//! leaves, those are the nodes `n..2n`, which lie on two levels unless `n` is a power of two.

mod commit;
mod folding;
mod layout;
mod opening;
#[cfg(test)]
mod tests;
mod tree;

pub use commit::{Bavc, LeafCommitter, Leaves};
pub use folding::FoldingAccumulator;
pub use layout::{Layout, TreeKind};
pub use opening::{HiddenLeaves, Opening};
pub use tree::{NodeExpander, NodeIndices, get_padded_len};
