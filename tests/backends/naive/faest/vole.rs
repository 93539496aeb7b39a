//! "The tree", "The VOLE" and "The VOLE hash" of `docs/faest.md`.

use std::collections::{BTreeMap, BTreeSet};

use super::super::field::{Element, add, bytes, elements, multiply};
use super::super::rijndael::Rijndael;
use super::Faest;
use super::bits::{Bits, add_to, from_element, to_element, unpack};

/// The known nodes of the tree, by index.
pub type Nodes = BTreeMap<usize, Vec<u8>>;

/// What the known leaves add up to.
pub struct Vole {
    /// For each vector, each leaf's commitment. That of a hidden leaf is empty.
    pub commitments: Vec<Vec<Vec<u8>>>,
    /// Each vector's u.
    pub sums: Vec<Bits>,
    pub columns: Vec<Bits>,
}

pub fn run_prg(iv: &[u8], key: &[u8], tweak: usize, len: usize) -> Vec<u8> {
    let cipher = Rijndael::new(key, 16);
    let get_block = |index: usize| {
        let words = iv.as_chunks().0.iter().zip([index, 0, 0, tweak]);
        let add_word = |(word, term): (&[u8; 4], usize)| {
            u32::from_le_bytes(*word).wrapping_add(term as u32).to_le_bytes()
        };
        cipher.encrypt(&words.flat_map(add_word).collect::<Vec<_>>())
    };
    (0..).flat_map(get_block).take(len).collect()
}

pub fn evaluate_horner<const L: usize>(
    point: Element<L>,
    terms: impl IntoIterator<Item = Element<L>>,
) -> Element<L> {
    terms.into_iter().fold([0; L], |sum, term| add(multiply(sum, point), term))
}

/// The elements of a challenge, whose last is a 64-bit word.
pub fn split_challenge<const L: usize>(challenge: &[u8]) -> Vec<Element<L>> {
    unpack(challenge).chunks(64 * L).map(to_element).collect()
}

/// VOLEHash in v2, of one column.
pub fn hash_column<const L: usize>(challenge: &[u8], column: &[bool]) -> Bits {
    let (key, (hashed, mask)) =
        (split_challenge::<L>(challenge), column.split_at(column.len() - 64 * L - 16));
    let padded: Vec<Element<L>> = hashed.chunks(64 * L).map(to_element).collect();
    let wide = evaluate_horner(key[4], padded.clone());
    let narrow = evaluate_horner([key[5][0]], padded.as_flattened().iter().map(|&word| [word]));
    let halves = [0, 2].map(|r| {
        add(multiply(key[r], wide), multiply(key[r + 1], to_element(&from_element(narrow))))
    });
    let mut hash = mask.to_vec();
    add_to(&mut hash, &unpack(&bytes(&halves))[..mask.len()]);
    hash
}

/// VOLEHash in v3, of ℓ + 10 elements.
pub fn hash_elements<const L: usize>(challenge: &[u8], terms: &[Element<L>]) -> Vec<Element<L>> {
    let (key, (hashed, masks)) = (split_challenge::<L>(challenge), terms.split_at(terms.len() - 4));
    let sums: Vec<_> =
        key[4..].iter().map(|&point| evaluate_horner(point, hashed.iter().copied())).collect();
    (0..4).map(|j| add(add(multiply(key[j], sums[0]), sums[j + 1]), masks[j])).collect()
}

impl<const L: usize, const WIDE: usize> Faest<L, WIDE> {
    /// For each vector, the node of each of its leaves.
    fn assign_leaves(&self) -> Vec<Vec<usize>> {
        let mut next_node = self.count_leaves() - 1..;
        let mut vectors = vec![Vec::new(); self.depths.len()];
        for index in 0..1 << self.depths[0] {
            for (vector, _) in
                vectors.iter_mut().zip(&self.depths).filter(|(_, depth)| index < 1 << **depth)
            {
                vector.extend(next_node.next());
            }
        }
        vectors
    }

    fn count_leaves(&self) -> usize {
        self.depths.iter().map(|depth| 1 << depth).sum()
    }

    /// The nodes that give all but the `hidden` leaves, the highest index first.
    pub fn find_path(&self, hidden: &[usize]) -> Vec<usize> {
        let list_ancestors =
            |leaf: usize| (0..(leaf + 1).ilog2()).map(move |height| ((leaf + 1) >> height) - 1);
        let leaves =
            self.assign_leaves().into_iter().zip(hidden).map(|(nodes, &index)| nodes[index]);
        let secret: BTreeSet<_> = leaves.flat_map(list_ancestors).collect();
        secret
            .iter()
            .rev()
            .map(|node| ((node + 1) ^ 1) - 1)
            .filter(|node| !secret.contains(node))
            .collect()
    }

    /// Adds all the descendants of `nodes`, and sums the streams, indexed by `j + offsets[t]`.
    pub fn expand_vole(&self, iv: &[u8], nodes: &mut Nodes, offsets: &[usize]) -> Vole {
        let (s, leaf_count) = (8 * L, self.count_leaves());
        for v in 0..leaf_count - 1 {
            if let Some(children) = nodes.get(&v).map(|node| run_prg(iv, node, v, 2 * s)) {
                nodes.extend((2 * v + 1..).zip(children.chunks(s).map(Vec::from)));
            }
        }
        let multipliers = elements::<WIDE>(&self.hash(0, &[iv], 3 * s * self.depths.len()));
        let stream_len = self.witness_bits
            + if self.parameters.is_v3 { 10 * self.depths[0] } else { 192 * L + 16 };

        let mut vole = Vole { commitments: Vec::new(), sums: Vec::new(), columns: Vec::new() };
        for (t, leaves) in self.assign_leaves().into_iter().enumerate() {
            let (mut commitments, mut sum) =
                (vec![Vec::new(); leaves.len()], vec![false; stream_len]);
            let mut columns = vec![sum.clone(); self.depths[t]];
            for (j, leaf) in
                leaves.iter().enumerate().filter_map(|(j, node)| Some((j, nodes.get(node)?)))
            {
                let (z, seed) = (run_prg(iv, leaf, leaf_count - 1 + t, 4 * s), &mut leaf.clone());
                commitments[j] = z[..2 * s].to_vec();
                if !self.parameters.is_em {
                    *seed = z[..s].to_vec();
                    let product = multiply(
                        multipliers[if self.parameters.is_v3 { 0 } else { t }],
                        to_element(&unpack(seed)),
                    );
                    commitments[j] = bytes(&[add(product, elements(&z[s..])[0])]);
                }
                let stream = &unpack(&run_prg(iv, seed, (1 << 31) + t, stream_len.div_ceil(8)))
                    [..stream_len];
                add_to(&mut sum, stream);
                (0..columns.len())
                    .filter(|b| (j ^ offsets[t]) >> b & 1 == 1)
                    .for_each(|b| add_to(&mut columns[b], stream));
            }
            vole.commitments.push(commitments);
            vole.sums.push(sum);
            vole.columns.extend(columns);
        }
        vole
    }
}
