//! "The cipher", "Trees" and "Leaves" of `docs/mqom.md`.

use std::collections::{BTreeMap, BTreeSet};

use super::super::rijndael::{Rijndael, xor};
use super::{Mqom, Variant};

/// The known nodes of a tree, by index.
pub type Nodes = BTreeMap<usize, Vec<u8>>;

/// A key of the cipher.
pub struct Key(Rijndael);

fn pad(bytes: &[u8]) -> Vec<u8> {
    let mut padded = bytes.to_vec();
    padded.resize(bytes.len().next_multiple_of(16), 0);
    padded
}

impl Key {
    pub fn new(key: &[u8]) -> Self {
        Self(Rijndael::new(&pad(key), pad(key).len()))
    }

    pub fn encrypt(&self, block: &[u8]) -> Vec<u8> {
        self.0.encrypt(&pad(block))[..block.len()].to_vec()
    }

    pub fn derive(&self, seed: &[u8]) -> Vec<u8> {
        let (left, right) = seed.split_at(seed.len() / 2);
        xor(&self.encrypt(seed), &[&xor(left, right), left].concat())
    }
}

impl Mqom {
    pub fn tweak_salt(&self, salt: &[u8], selector: usize, repetition: usize, index: usize) -> Key {
        let (tweak, mut key) =
            ((selector + 4 * repetition + 256 * index).to_le_bytes(), salt.to_vec());
        match self.variant {
            Variant::Ct => key[salt.len() - 2..].copy_from_slice(&tweak[..2]),
            Variant::Ot => key[salt.len() - 3..].copy_from_slice(&tweak[..3]),
            Variant::R3 | Variant::R5 => (0..3).for_each(|i| key[i] ^= tweak[i]),
        }
        Key::new(&key)
    }

    /// The leaves in one tree.
    fn count_leaves(&self) -> usize {
        (if self.variant == Variant::Ot { self.repetition_count } else { 1 }) << self.depth
    }

    /// The node of leaf `index` of `repetition`, in its tree.
    pub fn locate_leaf(&self, repetition: usize, index: usize) -> usize {
        let leaf_count = self.count_leaves();
        if self.variant != Variant::Ot {
            return leaf_count + index;
        }
        let node =
            (leaf_count + 1).next_power_of_two() + self.repetition_count * index + repetition;
        if node < 2 * leaf_count { node } else { node - leaf_count }
    }

    /// Adds all the descendants of `nodes`, in the one tree or in that of `repetition`.
    pub fn expand_tree(&self, salt: &[u8], repetition: usize, mut nodes: Nodes) -> Nodes {
        for v in 1..self.count_leaves() {
            let Some(node) = nodes.get(&v).cloned() else { continue };
            let key = match self.variant {
                Variant::Ot => self.tweak_salt(salt, 2, v, 0),
                Variant::Ct => self.tweak_salt(salt, 2, repetition, v.ilog2() as usize),
                _ => self.tweak_salt(salt, 2, repetition, v.ilog2() as usize - 1),
            };
            let left = key.derive(&node);
            nodes.extend([(2 * v + 1, xor(&left, &node)), (2 * v, left)]);
        }
        nodes
    }

    /// For each tree, the nodes of its path. `None` if the one tree's path does not fit.
    pub fn find_paths(&self, hidden: &[usize]) -> Option<Vec<Vec<usize>>> {
        let leaves = hidden.iter().enumerate().map(|(e, &index)| self.locate_leaf(e, index));
        let list_ancestors = |leaf: usize| (0..leaf.ilog2()).map(move |height| leaf >> height);
        if self.variant != Variant::Ot {
            return Some(
                leaves.map(|leaf| list_ancestors(leaf).map(|node| node ^ 1).collect()).collect(),
            );
        }
        let secret: BTreeSet<_> = leaves.flat_map(list_ancestors).collect();
        let mut path: Vec<_> =
            secret.iter().map(|node| node ^ 1).filter(|node| !secret.contains(node)).collect();
        path.sort_by_key(|node| node << node.leading_zeros());
        while path.len() < self.path_len {
            let leftmost = path.iter().position(|&node| node < self.count_leaves()).unwrap();
            let node = path[leftmost];
            path.splice(leftmost..=leftmost, [2 * node, 2 * node + 1]);
        }
        (path.len() == self.path_len).then(|| vec![path])
    }

    /// The commitment and the row of each leaf of `repetition` that is in `nodes`.
    pub fn expand_leaves(
        &self,
        salt: &[u8],
        repetition: usize,
        nodes: &Nodes,
    ) -> Vec<Option<[Vec<u8>; 2]>> {
        let row_len = self.secret_len + self.mask_len;
        let commitment_keys = [0, 1].map(|selector| self.tweak_salt(salt, selector, repetition, 0));
        let keys: Vec<_> = (0..row_len.div_ceil(self.seed_len))
            .map(|j| self.tweak_salt(salt, 3, repetition, j))
            .collect();
        let expand_leaf = |seed: &Vec<u8>| {
            let get_block = |j: usize| match (self.variant, j) {
                (Variant::Ot, _) => keys[j].derive(seed),
                (_, 0) => seed.clone(),
                (Variant::Ct, _) => xor(&keys[j].encrypt(seed), &keys[0].encrypt(seed)),
                _ => keys[j - 1].derive(seed),
            };
            let commitment = commitment_keys.iter().flat_map(|key| key.derive(seed)).collect();
            [commitment, (0..keys.len()).flat_map(get_block).take(row_len).collect()]
        };
        (0..1 << self.depth)
            .map(|i| nodes.get(&self.locate_leaf(repetition, i)).map(expand_leaf))
            .collect()
    }
}
