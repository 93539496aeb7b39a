//! AIMer 1, as `docs/aimer1.md` gives it.

use aimer::ParameterSet;

use super::field::{Element, add, apply, bit, bytes, elements, from_bits, multiply, raise, sum};
use super::{Draw, Oracle, start_xof, xof};

pub struct Aimer1<const L: usize> {
    set_byte: u8,
    repetition_count: usize,
    party_count: usize,
    depth: usize,
}

/// AIM under one `iv`.
struct Aim<const L: usize> {
    exponents: &'static [usize],
    matrices: Vec<Vec<Element<L>>>,
    offset: Element<L>,
}

impl<const L: usize> Aim<L> {
    fn new(iv: &[u8]) -> Self {
        let exponents: &[usize] = [&[3, 27, 5][..], &[5, 29, 7], &[3, 53, 7, 5]][L - 2];
        let mut stream = start_xof(8 * L, &[iv]);
        let mut read_element = |range: std::ops::Range<usize>| {
            let mut element = vec![0; 8 * L];
            stream.read(&mut element[range]);
            elements::<L>(&element)[0]
        };
        let mut matrices = Vec::new();
        for _ in 1..exponents.len() {
            let mut lower = Vec::new();
            for row in 0..64 * L {
                let free = read_element((row + 1) / 8..8 * L);
                lower.push(from_bits(|i| i == row || i > row && bit(free, i)));
            }
            let product = (0..64 * L).map(|row| {
                let free = read_element(0..row.div_ceil(8));
                apply(&lower, from_bits(|i| i == row || i < row && bit(free, i)))
            });
            matrices.push(product.collect());
        }
        Self { exponents, matrices, offset: read_element(0..8 * L) }
    }

    fn mix(&self, ts: &[Element<L>]) -> Element<L> {
        sum(self.matrices.iter().zip(ts).map(|(matrix, &t)| apply(matrix, t)))
    }

    /// The witness `pt, t₀…`, and `ct`.
    fn evaluate(&self, pt: Element<L>) -> (Vec<Element<L>>, Element<L>) {
        let (&last, first) = self.exponents.split_last().unwrap();
        let ts: Vec<_> = first.iter().map(|&e| raise(pt, from_bits(|i| i < e))).collect();
        let ct = add(raise(add(self.mix(&ts), self.offset), from_bits(|i| i < last)), pt);
        ([vec![pt], ts].concat(), ct)
    }

    /// x and z of product `j`, on one party's share of the witness.
    fn get_product(
        &self,
        j: usize,
        share: &[Element<L>],
        ct: Element<L>,
        party: usize,
    ) -> [Element<L>; 2] {
        let frobenius = |x| (0..self.exponents[j]).fold(x, |x, _| multiply(x, x));
        if j < self.matrices.len() {
            return [share[1 + j], frobenius(share[0])];
        }
        let x = add(self.mix(&share[1..]), if party == 0 { self.offset } else { [0; L] });
        [x, add(frobenius(x), multiply(ct, x))]
    }
}

/// What one party's seed expands to.
#[derive(Clone)]
struct Party<const L: usize> {
    commitment: Vec<Element<L>>,
    /// Its shares of the witness, of a and of c.
    shares: Vec<Element<L>>,
}

impl<const L: usize> Aimer1<L> {
    /// The elements in the witness.
    const PRODUCTS: usize = if L == 4 { 4 } else { 3 };

    pub fn new<P: ParameterSet>() -> Self {
        let table = [
            [(33, 16), (23, 57), (17, 256), (13, 1615)],
            [(49, 16), (33, 64), (25, 256), (19, 1621)],
            [(65, 16), (44, 62), (33, 256), (25, 1623)],
        ];
        let index = usize::from(P::NAME.as_bytes().last().unwrap() - b'1');
        let (repetition_count, party_count): (usize, usize) = table[L - 2][index];
        let depth = party_count.next_power_of_two().ilog2() as usize;
        Self { set_byte: (4 * (L - 2) + index + 1) as u8, repetition_count, party_count, depth }
    }

    fn hash(parts: &[&[u8]], count: usize) -> Vec<Element<L>> {
        elements(&xof(8 * L, parts, 8 * L * count))
    }

    fn is_absent(&self, node: usize) -> bool {
        (node << (self.depth - node.ilog2() as usize)) >= (1 << self.depth) + self.party_count
    }

    /// Fills in the descendants of the known `nodes` of tree `k`, and expands the known leaves.
    fn expand_tree(
        &self,
        salt: &[u8],
        k: usize,
        nodes: &mut [Option<Element<L>>],
    ) -> Vec<Option<Party<L>>> {
        let encode = |index: usize| (index as u16).to_le_bytes();
        for v in 1..1 << self.depth {
            if let Some(node) = nodes[v] {
                let children =
                    Self::hash(&[&[3], &bytes(&[node]), salt, &encode(k), &encode(v - 1)], 2);
                (nodes[2 * v], nodes[2 * v + 1]) = (Some(children[0]), Some(children[1]));
            }
        }
        let expand_party = |i: usize| {
            let seed = bytes(&[nodes[(1 << self.depth) + i]?]);
            let mut commitment =
                Self::hash(&[&[4], salt, &encode(k), &encode(i), &seed], 4 + Self::PRODUCTS);
            Some(Party { shares: commitment.split_off(2), commitment })
        };
        (0..self.party_count).map(expand_party).collect()
    }

    /// Each party's α and v. A `hidden` party has the given α, and the v that makes the sum zero.
    fn check_products(
        aim: &Aim<L>,
        ct: Element<L>,
        parties: &[Party<L>],
        deltas: &[Element<L>],
        epsilons: &[Element<L>],
        hidden: Option<(usize, Element<L>)>,
    ) -> Vec<[Element<L>; 2]> {
        let (a, c) = (Self::PRODUCTS, Self::PRODUCTS + 1);
        let mut shares: Vec<_> = parties.iter().map(|party| party.shares.clone()).collect();
        for (element, &delta) in (0..a).chain([c]).zip(deltas) {
            shares[0][element] = add(shares[0][element], delta);
        }
        let mut broadcasts: Vec<_> = shares.iter().map(|share| [share[a], share[c]]).collect();
        for (party, broadcast) in broadcasts.iter_mut().enumerate() {
            for (j, &epsilon) in epsilons.iter().enumerate() {
                let terms = aim.get_product(j, &shares[party], ct, party);
                *broadcast = [0, 1].map(|i| add(broadcast[i], multiply(epsilon, terms[i])));
            }
        }
        hidden.inspect(|&(party, alpha)| broadcasts[party][0] = alpha);
        let alpha = sum(broadcasts.iter().map(|broadcast| broadcast[0]));
        for (broadcast, share) in broadcasts.iter_mut().zip(&shares) {
            broadcast[1] = add(broadcast[1], multiply(alpha, share[0]));
        }
        if let Some((party, _)) = hidden {
            broadcasts[party][1] = [0; L];
            broadcasts[party][1] = sum(broadcasts.iter().map(|broadcast| broadcast[1]));
        }
        broadcasts
    }

    fn choose_hidden_parties(&self, h2: &[Element<L>]) -> Vec<usize> {
        let mut stream = start_xof(8 * L, &[&bytes(h2)]);
        let candidates = std::iter::repeat_with(|| {
            let mut word = [0; 2];
            stream.read(&mut word[..if self.party_count > 256 { 2 } else { 1 }]);
            usize::from(u16::from_le_bytes(word)) % (1 << self.depth)
        });
        candidates.filter(|&party| party < self.party_count).take(self.repetition_count).collect()
    }

    fn list_siblings(&self, party: usize) -> impl Iterator<Item = usize> {
        (0..self.depth).map(move |height| ((1 << self.depth) + party) >> height ^ 1)
    }
}

impl<const L: usize> Oracle for Aimer1<L> {
    fn generate(&self, draw: Draw<'_>) -> [Vec<u8>; 2] {
        let (iv, pt) = (draw(8 * L), draw(8 * L));
        let ct = bytes(&[Aim::<L>::new(&iv).evaluate(elements(&pt)[0]).1]);
        [[&[self.set_byte][..], &pt, &iv, &ct].concat(), [&[self.set_byte][..], &iv, &ct].concat()]
    }

    fn sign(&self, secret_key: &[u8], message: &[u8], draw: Draw<'_>) -> Vec<u8> {
        let (pt, public_key) = secret_key[1..].split_at(8 * L);
        let aim = Aim::<L>::new(&public_key[..8 * L]);
        let (witness, ct) = aim.evaluate(elements(pt)[0]);
        let salt = draw(16 * L);

        let (mut repetitions, mut committed) = (Vec::new(), Vec::new());
        for k in 0..self.repetition_count {
            let mut nodes = vec![None; 2 << self.depth];
            nodes[1] = Some(elements(&draw(8 * L))[0]);
            let parties: Vec<_> =
                self.expand_tree(&salt, k, &mut nodes).into_iter().flatten().collect();
            let total = |element: usize| sum(parties.iter().map(|party| party.shares[element]));
            let mut deltas: Vec<_> =
                (0..Self::PRODUCTS).map(|j| add(witness[j], total(j))).collect();
            deltas
                .push(add(multiply(total(Self::PRODUCTS), witness[0]), total(Self::PRODUCTS + 1)));
            committed.extend(parties.iter().flat_map(|party| &party.commitment).chain(&deltas));
            repetitions.push((nodes, parties, deltas));
        }
        let h1 = Self::hash(&[&[1], message, public_key, &salt, &bytes(&committed)], 2);

        let epsilons = Self::hash(&[&bytes(&h1)], self.repetition_count * Self::PRODUCTS);
        let broadcasts: Vec<_> = (repetitions.iter().zip(epsilons.chunks(Self::PRODUCTS)))
            .map(|((_, parties, deltas), epsilons)| {
                Self::check_products(&aim, ct, parties, deltas, epsilons, None)
            })
            .collect();
        let h2 =
            Self::hash(&[&[2], &salt, &bytes(&h1), &bytes(broadcasts.concat().as_flattened())], 2);

        let mut proof = [elements(&salt), h1, h2.clone()].concat();
        for (k, hidden) in self.choose_hidden_parties(&h2).into_iter().enumerate() {
            let (nodes, parties, deltas) = &repetitions[k];
            let reveal = |node| if self.is_absent(node) { [0; L] } else { nodes[node].unwrap() };
            proof.extend(self.list_siblings(hidden).map(reveal));
            proof.extend(parties[hidden].commitment.iter().chain(deltas));
            proof.push(broadcasts[k][hidden][0]);
        }
        bytes(&proof)
    }

    fn verify(&self, public_key: &[u8], message: &[u8], signature: &[u8]) -> bool {
        let (public_key, proof) = (&public_key[1..], elements::<L>(signature));
        let (aim, ct) = (Aim::<L>::new(&public_key[..8 * L]), elements(public_key)[1]);
        let (salt, h1, h2) = (&signature[..16 * L], &proof[2..4], &proof[4..6]);
        let epsilons = Self::hash(&[&bytes(h1)], self.repetition_count * Self::PRODUCTS);

        let (mut committed, mut broadcasts) = (Vec::new(), Vec::new());
        let mut openings = proof[6..].chunks(self.depth + Self::PRODUCTS + 4);
        for (k, hidden) in self.choose_hidden_parties(h2).into_iter().enumerate() {
            let (path, rest) = openings.next().unwrap().split_at(self.depth);
            let (commitment, rest) = rest.split_at(2);
            let (&alpha, deltas) = rest.split_last().unwrap();
            let mut nodes = vec![None; 2 << self.depth];
            for (node, &seed) in self.list_siblings(hidden).zip(path) {
                if self.is_absent(node) && seed != [0; L] {
                    return false;
                }
                nodes[node] = Some(seed);
            }
            let unopened =
                Party { commitment: commitment.into(), shares: vec![[0; L]; Self::PRODUCTS + 2] };
            let parties = self.expand_tree(salt, k, &mut nodes).into_iter();
            let parties: Vec<_> = parties.map(|party| party.unwrap_or(unopened.clone())).collect();
            committed.extend(parties.iter().flat_map(|party| &party.commitment).chain(deltas));
            let epsilons = &epsilons[k * Self::PRODUCTS..][..Self::PRODUCTS];
            broadcasts.extend(Self::check_products(
                &aim,
                ct,
                &parties,
                deltas,
                epsilons,
                Some((hidden, alpha)),
            ));
        }
        h1 == Self::hash(&[&[1], message, public_key, salt, &bytes(&committed)], 2)
            && h2 == Self::hash(&[&[2], salt, &bytes(h1), &bytes(broadcasts.as_flattened())], 2)
    }
}
