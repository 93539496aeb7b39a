//! Trees, co-paths and sums of random layouts, against a tree that is expanded whole.

use std::collections::BTreeSet;
use std::vec;
use std::vec::Vec;

use super::*;
use crate::arch::{Backend, Blocks, CipherUnit, dispatch};
use crate::cipher::{MAX_BATCH, VECTORS_PER_BATCH, Widths, gather_blocks};
use crate::hash::Xof;
use crate::memory::{Arena, read_block, write_block};
use crate::testing::{TestRng, check_each_backend};

/// A cheap generator in which every value depends on its seed and its position.
#[derive(Clone, Copy)]
struct ToyPrg(Backend);

fn mix(seed: u128, tweak: usize) -> u128 {
    (seed ^ tweak as u128).wrapping_mul(u128::MAX / 11).rotate_left(61) ^ seed
}

impl NodeExpander for ToyPrg {
    fn expand_nodes(
        &mut self,
        indices: NodeIndices<'_>,
        count: usize,
        parents: &[u8],
        children: &mut [u8],
    ) {
        // Like a real one, it runs on to the end of a batch.
        for i in 0..2 * count.next_multiple_of(MAX_BATCH) {
            let parent = indices.get_index(i / 2) as usize;
            write_block(children, 16 * i, mix(read_block(parents, i / 2 * 16), 2 * parent + i % 2));
        }
    }
}

impl LeafCommitter for ToyPrg {
    /// A leaf's stream is the leaf and then its commitment.
    fn commit_leaves(
        &mut self,
        leaves: &Leaves<'_>,
        commitments: &mut [u8],
        sums: Option<&mut FoldingAccumulator<'_>>,
    ) {
        fn add_streams<U: CipherUnit>(
            unit: U,
            leaves: &Leaves<'_>,
            commitments: &[u8],
            sums: &mut FoldingAccumulator<'_>,
        ) {
            for first in (0..leaves.count).step_by(VECTORS_PER_BATCH * U::Vector::BLOCKS) {
                let mut adder = sums.start_batch(unit);
                adder.add_blocks(
                    0,
                    gather_blocks::<U, 2>(
                        unit,
                        &leaves.seeds[first * leaves.stride..],
                        leaves.stride,
                    )[0],
                );
                adder.add_blocks(1, gather_blocks::<U, 2>(unit, &commitments[16 * first..], 16)[0]);
            }
        }
        for i in 0..leaves.count.next_multiple_of(MAX_BATCH) {
            write_block(
                commitments,
                16 * i,
                mix(read_block(leaves.seeds, i * leaves.stride), leaves.vector),
            );
        }
        if let (Self(backend), Some(sums)) = (*self, sums) {
            dispatch!(backend.cipher, add_streams(leaves, commitments, sums));
        }
    }
}

fn draw_layout(kind: TreeKind, rng: &mut TestRng) -> Layout {
    let (vector_count, min_depth) = (2 + rng.draw_below(35), 6 + rng.draw_below(2));
    let tile_len = MAX_BATCH << rng.draw_below(min_depth - 4);
    let layout = Layout {
        kind,
        seed_len: 16,
        commitment_len: 16,
        stream_blocks: 2,
        vector_count,
        long_vector_count: if kind == TreeKind::Interleaved {
            rng.draw_below(vector_count)
        } else {
            0
        },
        min_depth,
        max_copath_len: vector_count * (min_depth + usize::from(kind != TreeKind::Correlated)),
        tile_len,
        absorb_len: MAX_BATCH.max(tile_len >> rng.draw_below(2)),
        uncached_levels: 1 + rng.draw_below(min_depth - usize::from(kind == TreeKind::Correlated)),
    };
    layout.check_invariants()
}

/// Sorts nodes from left to right.
fn get_horizontal_position(node: &usize) -> usize {
    node << node.leading_zeros()
}

/// The node indices of each vector's leaves.
fn deal_leaves(layout: &Layout) -> Vec<Vec<usize>> {
    let mut leaves: Vec<_> = (layout.count_leaves()..2 * layout.count_leaves()).collect();
    match layout.kind {
        TreeKind::Correlated => {
            return leaves.chunks(1 << layout.min_depth).map(Vec::from).collect();
        }
        TreeKind::LeftToRight => leaves.sort_by_key(get_horizontal_position),
        TreeKind::Interleaved => {}
    }
    let (mut vectors, mut leaves) = (vec![Vec::new(); layout.vector_count], leaves.into_iter());
    while leaves.len() > 0 {
        let open = vectors
            .iter_mut()
            .enumerate()
            .filter(|(t, vector)| vector.len() < 1 << layout.get_depth(*t));
        open.for_each(|(_, vector)| vector.push(leaves.next().unwrap()));
    }
    vectors
}

/// The shortest co-path of the `hidden` nodes, by decreasing index.
fn find_shortest_copath(hidden: &[usize]) -> Vec<usize> {
    let ancestors: BTreeSet<_> = hidden
        .iter()
        .flat_map(|leaf| (0..leaf.ilog2()).map(move |height| leaf >> height))
        .collect();
    let siblings: BTreeSet<_> = ancestors.iter().map(|node| node ^ 1).collect();
    siblings.into_iter().rev().filter(|node| !ancestors.contains(node)).collect()
}

fn find_copath(layout: &Layout, hidden: &[usize]) -> Vec<usize> {
    if layout.kind == TreeKind::Correlated {
        return hidden
            .iter()
            .flat_map(|leaf| (0..layout.min_depth).map(move |height| leaf >> height ^ 1))
            .collect();
    }
    let mut copath = find_shortest_copath(hidden);
    if layout.kind == TreeKind::LeftToRight {
        copath.sort_by_key(get_horizontal_position);
        while copath.len() < layout.max_copath_len {
            let i = copath.iter().position(|&node| node < layout.count_leaves()).unwrap();
            copath.splice(i..=i, [2 * copath[i], 2 * copath[i] + 1]);
        }
    }
    copath
}

/// Each vector's digest, and its sums: for each index bit, and then of all streams.
fn run_commit(
    backend: Backend,
    layout: &Layout,
    bavc: &Bavc<'_>,
    mut arena: Arena<'_>,
) -> (Vec<u8>, Vec<Vec<[u128; 2]>>) {
    let (mut digests, mut all_sums) = (vec![0; 16 * layout.vector_count], Vec::new());
    let widths = Widths::for_backend(backend);
    for group in layout.list_groups(widths) {
        let mut arena = arena.open_scope();
        let sponges = &mut layout.make_sponges(backend, group.clone(), &mut arena);
        let sums = arena.take_words(layout.count_sum_words(widths, group.clone()));
        let scratch = Arena(arena.take_words(layout.count_commit_words(widths)));
        bavc.commit(&mut ToyPrg(backend), group.clone(), sponges, sums, scratch);
        sponges.finish(&[], &mut digests[16 * group.start..16 * group.end], 16);
        for vector in group.clone() {
            let mut bytes = vec![0; 32 * (layout.get_depth(vector) + 1)];
            let (bit_sums, total) = bytes.split_at_mut(32 * layout.get_depth(vector));
            let sums = &mut sums[layout.count_sum_words(widths, group.start..vector)..];
            FoldingAccumulator::new(backend, layout, vector, 0, sums)
                .write_sums(bit_sums, 32, total);
            all_sums.push(
                bytes.chunks(32).map(|sum| [0, 16].map(|offset| read_block(sum, offset))).collect(),
            );
        }
    }
    (digests, all_sums)
}

fn check_tree_kind(kind: TreeKind) {
    check_each_backend(12, |backend, rng, mut arena| {
        let layout = &draw_layout(kind, rng);
        let first_root = if kind == TreeKind::Correlated { 2 * layout.vector_count } else { 1 };
        let (roots, vectors) = (rng.draw_bytes(16 * first_root), deal_leaves(layout));
        let mut nodes = vec![0; first_root];
        nodes.extend((0..first_root).map(|i| read_block(&roots, 16 * i)));
        (nodes.len()..2 * layout.count_leaves())
            .for_each(|node| nodes.push(mix(nodes[node / 2], node)));
        let commit_to = |vector: usize, node: usize| mix(nodes[node], vector);

        let arena = &mut arena.open_scope();
        let (prg, memory) = (&mut ToyPrg(backend), layout.allocate_tree(first_root, arena));
        let signer = Bavc::from_roots(backend, layout, prg, &roots, memory, arena.open_scope());
        let (digests, sums) = run_commit(backend, layout, &signer, arena.open_scope());
        for (vector, leaves) in vectors.iter().enumerate() {
            let (mut xof, mut digest) = (Xof::new(layout.get_rate()), [0; 16]);
            leaves.iter().for_each(|&node| xof.absorb(&commit_to(vector, node).to_le_bytes()));
            xof.finish(&mut digest);
            assert_eq!(digests[16 * vector..][..16], digest);
            let sum_with_bits = |bits: usize| {
                let selected = (0..leaves.len()).filter(|i| i & bits == bits).map(|i| leaves[i]);
                selected.fold([0; 2], |[a, b], node| [a ^ nodes[node], b ^ commit_to(vector, node)])
            };
            let expected: Vec<_> = (0..layout.get_depth(vector))
                .map(|bit| 1 << bit)
                .chain([0])
                .map(sum_with_bits)
                .collect();
            assert_eq!(sums[vector], expected, "vector {vector}");
        }

        let indices: Vec<_> = vectors.iter().map(|leaves| rng.draw_below(leaves.len())).collect();
        let hidden_nodes: Vec<_> =
            vectors.iter().zip(&indices).map(|(leaves, &i)| leaves[i]).collect();
        let hidden = &HiddenLeaves::new(layout, |vector| indices[vector]).unwrap();
        let mut bytes = vec![1; 16 * (layout.vector_count + layout.max_copath_len)];
        let scratch = Arena(arena.take_words(layout.count_opening_words()));
        signer.open(prg, hidden, Opening::new_contiguous(layout, &mut bytes), scratch);
        let revealed = &bytes[16 * layout.vector_count..];
        let mut expected: Vec<_> = find_copath(layout, &hidden_nodes)
            .into_iter()
            .flat_map(|node| nodes[node].to_le_bytes())
            .collect();
        expected.resize(revealed.len(), 0);
        assert_eq!(revealed, expected);

        // The verifier's sums differ by one unspecified stream, wherever the hidden leaf counts.
        let known = (hidden, Opening::new_contiguous(layout, &bytes[..]));
        let memory = layout.allocate_tree(layout.max_copath_len, arena);
        let verifier = Bavc::from_opening(backend, layout, prg, known, memory, arena.open_scope());
        let (own_digests, own_sums) = run_commit(backend, layout, &verifier, arena.open_scope());
        assert_eq!(own_digests, digests);
        for ((own, sums), index) in own_sums.iter().zip(&sums).zip(indices) {
            let differences: Vec<_> =
                own.iter().zip(sums).map(|(own, sum)| own[0] ^ sum[0]).collect();
            let (&total, bits) = differences.split_last().unwrap();
            assert_ne!(total, 0, "the hidden leaf was revealed");
            assert!(
                bits.iter()
                    .enumerate()
                    .all(|(bit, &sum)| sum == total * (index >> bit & 1) as u128)
            );
        }
    });
}

#[test]
fn interleaved_trees_match_the_definition() {
    check_tree_kind(TreeKind::Interleaved);
}

#[test]
fn left_to_right_trees_match_the_definition() {
    check_tree_kind(TreeKind::LeftToRight);
}

#[test]
fn correlated_trees_match_the_definition() {
    check_tree_kind(TreeKind::Correlated);
}

#[test]
fn a_copath_fits_exactly_when_the_shortest_one_does() {
    check_each_backend(50, |_, rng, _| {
        let layout =
            draw_layout([TreeKind::Interleaved, TreeKind::LeftToRight][rng.draw_below(2)], rng);
        let vectors = deal_leaves(&layout);
        // A small range puts hidden leaves under common ancestors.
        let limit = 1 << rng.draw_below(8);
        let indices: Vec<_> =
            vectors.iter().map(|leaves| rng.draw_below(leaves.len().min(limit))).collect();
        let len = find_shortest_copath(
            &vectors.iter().zip(&indices).map(|(leaves, &i)| leaves[i]).collect::<Vec<_>>(),
        )
        .len();
        let fits = |max_copath_len| {
            HiddenLeaves::new(&Layout { max_copath_len, ..layout }, |t| indices[t]).is_some()
        };
        assert!(fits(len) && (len == 0 || !fits(len - 1)));
    });
}
