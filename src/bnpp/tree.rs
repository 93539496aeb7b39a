//! Seed trees (step 3a). Node 1 is the root, node v has the children 2v and 2v + 1, and party i is
//! leaf N + i.
//!
//! One tree's top levels cannot fill the lanes, so those of all the trees are expanded first, to
//! a [`TreeFrontier`]. Then each group's trees are expanded together, a level at a time. A node's
//! tag says which it is, so inner nodes may lie in any order. Only leaves are sorted.

use core::ops::{Range, RangeInclusive};

use super::group::Group;
use super::node_cache::NodeCache;
use super::plan::Plan;
use super::proof::Part::Path;
use super::proof::{Proof, ProofMut};
use super::seed::{Seed, Seeds, Tag};
use super::transcript::Transcript;
use crate::memory::{Arena, Table};

/// The seeds from which trees are expanded.
pub enum KnownNodes<'a, 'c, const L: usize> {
    /// The prover's, who keeps the top levels in a cache.
    Roots(&'a mut NodeCache<'c, L>),
    /// The verifier's, which yield every leaf but the `hidden` ones. Those columns are unspecified.
    Paths { proof: Proof<'a, L>, hidden: &'a [u8] },
}

/// The known nodes of every tree at one level. Column c belongs to tree c mod τ.
pub struct TreeFrontier<'a, 'c, const L: usize> {
    plan: &'a Plan,
    known: KnownNodes<'a, 'c, L>,
    nodes: Seeds<'a, L>,
}

/// The seed of each party of a group, in its column.
pub struct Leaves<'a, const L: usize> {
    pub seeds: Seeds<'a, L>,
    /// The rest of the scratch that they came from.
    pub spare: Arena<'a>,
}

impl<'a, 'c, const L: usize> TreeFrontier<'a, 'c, L> {
    pub fn expand<'s: 'a>(
        plan: &'a Plan,
        transcript: &mut Transcript<'_, L>,
        mut known: KnownNodes<'a, 'c, L>,
        scratch: &mut Arena<'s>,
    ) -> Self {
        let trees = 0..plan.params.tau;
        let mut nodes = Seeds::new(scratch, plan.get_frontier_stride());
        if let KnownNodes::Roots(_) = known {
            load_roots(&mut nodes, transcript, trees.clone());
        }
        let children =
            &mut scratch.open_scope().take_table(2 * L, plan.get_frontier_child_stride());
        known.expand(plan, transcript, trees, 1..=plan.frontier_level, &mut nodes, children);
        Self { plan, known, nodes }
    }

    /// Expands the trees of `group` down to their leaves.
    pub fn expand_leaves<'s>(
        &mut self,
        transcript: &mut Transcript<'_, L>,
        group: &Group<'_>,
        scratch: &'s mut Arena<'_>,
    ) -> Leaves<'s, L> {
        let (plan, trees) = (self.plan, group.repetitions.clone());
        let mut leaves = Leaves::new(group, scratch);
        let (nodes, children) = &mut leaves.borrow_with_children(group);
        nodes.take_columns(&self.nodes, plan.params.tau, trees.clone());
        let levels = plan.frontier_level + 1..=plan.params.depth;
        self.known.expand(plan, transcript, trees, levels, nodes, children);
        leaves
    }
}

impl<const L: usize> KnownNodes<'_, '_, L> {
    /// Takes `nodes`, of the `trees` of some repetitions, down through `levels`.
    #[inline(never)]
    fn expand(
        &mut self,
        plan: &Plan,
        transcript: &mut Transcript<'_, L>,
        trees: Range<usize>,
        levels: RangeInclusive<usize>,
        nodes: &mut Seeds<'_, L>,
        children: &mut Table<'_>,
    ) {
        let depth = plan.params.depth;
        for level in levels {
            transcript.hash_nodes(nodes, children);
            if level < depth {
                nodes.replace_with_children(children);
            } else {
                nodes.replace_with_leaves(children, trees.clone(), depth);
            }
            match self {
                Self::Roots(node_cache) => {
                    node_cache.store_level(plan, trees.clone(), level, children)
                }
                Self::Paths { proof, hidden } => {
                    for (tree, k) in trees.clone().enumerate() {
                        let seed = Seed::decode(&proof[Path(k)][depth - level]);
                        let sibling = get_ancestor(hidden[k], depth, level) ^ 1;
                        match sibling.checked_sub(1 << depth) {
                            Some(party) => {
                                nodes.set((tree << depth) + party, Tag::new(k, party), seed)
                            }
                            None => nodes.push(Tag::new(k, sibling), seed),
                        }
                    }
                }
            }
        }
    }
}

/// Walks from each root of `group` to its `hidden` leaf, and writes the siblings on the way.
pub fn open<'s, const L: usize>(
    transcript: &mut Transcript<'_, L>,
    group: &Group<'_>,
    node_cache: &NodeCache<'_, L>,
    proof: &mut ProofMut<'_, L>,
    hidden: &[u8],
    scratch: &'s mut Arena<'_>,
) -> Leaves<'s, L> {
    let depth = group.plan.params.depth;
    let mut leaves = Leaves::new(group, scratch);
    let (nodes, children) = &mut leaves.borrow_with_children(group);
    load_roots(nodes, transcript, group.repetitions.clone());
    for level in 1..=depth {
        if !node_cache.has_level(level) {
            transcript.hash_nodes(nodes, children);
        }
        for (column, k) in group.repetitions.clone().enumerate() {
            let node = get_ancestor(hidden[k], depth, level);
            let pair = match node_cache.has_level(level) {
                true => node_cache.get_children(group.plan, k, level, node / 2),
                false => [0, L].map(|row| Seed::read(children, row, column)),
            };
            proof[Path(k)][depth - level] = pair[1 - node % 2].encode();
            // An inner node is hashed under its own index, and a leaf under its party's.
            nodes.set(column, Tag::new(k, node & ((1 << depth) - 1)), pair[node % 2]);
        }
    }
    leaves
}

impl<'a, const L: usize> Leaves<'a, L> {
    fn new(group: &Group<'_>, scratch: &'a mut Arena<'_>) -> Self {
        let mut spare = scratch.open_scope();
        Self { seeds: Seeds::new(&mut spare, group.get_stride()), spare }
    }

    /// The seeds while they are still nodes, and space for both children of each.
    fn borrow_with_children(&mut self, group: &Group<'_>) -> (&mut Seeds<'a, L>, Table<'_>) {
        (&mut self.seeds, self.spare.open_scope().take_table(2 * L, group.get_stride()))
    }
}

fn load_roots<const L: usize>(
    nodes: &mut Seeds<'_, L>,
    transcript: &mut Transcript<'_, L>,
    trees: Range<usize>,
) {
    for (k, root) in trees.clone().zip(transcript.get_roots(trees)) {
        nodes.push(Tag::new(k, 1), Seed::decode(root));
    }
}

/// The node that is `level` below the root, on the way to a party's leaf.
fn get_ancestor(party: u8, depth: usize, level: usize) -> usize {
    ((1 << depth) + usize::from(party)) >> (depth - level)
}
