//! AIMer v3, v260130 and v2, as `docs/aimer.md` gives them: one party at a time.

mod function;

use aimer::ParameterSet;

use super::field::{Element, add, bytes, elements, multiply, sum};
use super::xof;
use crate::support::spec::Sizes;
use function::Function;

fn hash<const L: usize>(parts: &[&[u8]], len: usize) -> Vec<Element<L>> {
    elements(&xof(8 * L, parts, 8 * L * len))
}

/// A parameter set under one `iv`.
pub struct Aimer<const L: usize> {
    sizes: Sizes,
    set_byte: Option<u8>,
    iv: Vec<u8>,
    function: Function<L>,
}

/// One repetition, as far as somebody knows it.
struct Repetition<const L: usize> {
    nodes: Vec<Option<Element<L>>>,
    /// For each party, `com ‖ shares`. An unknown party has zeros.
    tapes: Vec<Vec<Element<L>>>,
    deltas: Vec<Element<L>>,
}

impl<const L: usize> Aimer<L> {
    pub fn new<P: ParameterSet>(iv: &[u8]) -> Self {
        let sizes = Sizes::of::<P>();
        let set_byte = (P::FORMAT != "v2")
            .then_some(0x20 * (L as u8 - 2) + 0x10 * u8::from(sizes.parties == 256));
        Self { sizes, set_byte, iv: iv.into(), function: Function::new(P::FORMAT == "v3", iv) }
    }

    pub fn ct(&self, pt: Element<L>) -> Element<L> {
        self.function.evaluate(pt).1
    }

    pub fn sign(&self, pt: Element<L>, context: &[u8], message: &[u8], rnd: &[u8]) -> Vec<u8> {
        let Sizes { parties, repetitions, witness_len, multipliers, .. } = self.sizes;
        let (witness, ct) = self.function.evaluate(pt);
        // Steps 1 and 2.
        let mu = self.mu(ct, context, message);
        let drawn = hash::<L>(&[&[3], &bytes(&[pt]), &mu, rnd], 1 + repetitions);
        let salt = bytes(&drawn[..1]);

        // Step 3.
        let mut all = Vec::new();
        for k in 0..repetitions {
            let mut repetition = self.expand_tree(&salt, k, [(1, drawn[1 + k])]);
            let total = |element: usize| sum(repetition.tapes.iter().map(|tape| tape[2 + element]));
            let y = |g| self.function.product(g, &witness, ct, true)[1];
            let masked = sum((0..multipliers).map(|g| multiply(total(witness_len + g), y(g))));
            let deltas = (0..witness_len).map(|j| add(witness[j], total(j)));
            repetition.deltas =
                deltas.chain([add(total(witness_len + multipliers), masked)]).collect();
            all.push(repetition);
        }
        // Steps 4 to 7.
        let h1 = Self::h1(&mu, &salt, &all);
        let (h2, alphas) = self.h2(ct, &h1, &salt, &all, &[]);
        let mut signature = [salt, h1, h2].concat();
        let hidden = self.sizes.find_hidden_parties(&signature);

        // Step 8.
        for (k, repetition) in all.iter().enumerate() {
            let path = siblings(parties + hidden[k]).map(|v| repetition.nodes[v].unwrap());
            let commitment = &repetition.tapes[hidden[k]][..2];
            for part in [
                &path.collect::<Vec<_>>()[..],
                commitment,
                &repetition.deltas,
                &alphas[k][hidden[k]],
            ] {
                signature.extend(bytes(part));
            }
        }
        signature
    }

    pub fn verify(&self, ct: Element<L>, context: &[u8], message: &[u8], signature: &[u8]) -> bool {
        let (s, parties) = (8 * L, self.sizes.parties);
        let (salt, h1, h2) = (&signature[..s], &signature[s..3 * s], &signature[3 * s..5 * s]);
        let (mut all, mut hidden) = (Vec::new(), Vec::new());
        // Steps V2 to V4.
        for (k, party) in self.sizes.find_hidden_parties(signature).into_iter().enumerate() {
            let opening = elements::<L>(signature)[self.sizes.locate_proof(k)].to_vec();
            let (path, rest) = opening.split_at(parties.ilog2() as usize);
            let (deltas, alphas) = rest[2..].split_at(self.sizes.witness_len + 1);
            let mut repetition =
                self.expand_tree(salt, k, siblings(parties + party).zip(path.iter().copied()));
            repetition.tapes[party][..2].copy_from_slice(&rest[..2]);
            repetition.deltas = deltas.into();
            all.push(repetition);
            hidden.push((party, alphas.to_vec()));
        }
        // Steps V1, V5 and V6.
        Self::h1(&self.mu(ct, context, message), salt, &all) == h1
            && self.h2(ct, h1, salt, &all, &hidden).0 == h2
    }

    fn mu(&self, ct: Element<L>, context: &[u8], message: &[u8]) -> Vec<u8> {
        let key = &[&self.iv[..], &bytes(&[ct])].concat();
        bytes::<L>(&match self.set_byte {
            Some(set) => hash(&[&[set], key, &[context.len() as u8], context, message], 2),
            None => hash(&[&[0], key, message], 2),
        })
    }

    /// Steps 3a and 3b, from the `known` nodes.
    fn expand_tree(
        &self,
        salt: &[u8],
        k: usize,
        known: impl IntoIterator<Item = (usize, Element<L>)>,
    ) -> Repetition<L> {
        let parties = self.sizes.parties;
        let mut nodes = vec![None; 2 * parties];
        known.into_iter().for_each(|(v, seed)| nodes[v] = Some(seed));
        for v in 1..parties {
            if let Some(seed) = nodes[v] {
                let children = hash(&[&[4], salt, &[k as u8, v as u8], &bytes(&[seed])], 2);
                (nodes[2 * v], nodes[2 * v + 1]) = (Some(children[0]), Some(children[1]));
            }
        }
        let len = 2 + self.sizes.witness_len + self.sizes.multipliers + 1;
        let tape = |i: usize| match nodes[parties + i] {
            Some(seed) => hash(&[&[5], salt, &[k as u8, i as u8], &bytes(&[seed])], len),
            None => vec![[0; L]; len],
        };
        Repetition { tapes: (0..parties).map(tape).collect(), nodes, deltas: Vec::new() }
    }

    /// Step 4.
    fn h1(mu: &[u8], salt: &[u8], all: &[Repetition<L>]) -> Vec<u8> {
        let mut input = [&[1], mu, salt].concat();
        for repetition in all {
            repetition.tapes.iter().for_each(|tape| input.extend(bytes(&tape[..2])));
            input.extend(bytes(&repetition.deltas));
        }
        bytes::<L>(&hash(&[&input], 2))
    }

    /// Steps 5 and 6, with each party's α. A verifier gives the `hidden` parties and their α.
    fn h2(
        &self,
        ct: Element<L>,
        h1: &[u8],
        salt: &[u8],
        all: &[Repetition<L>],
        hidden: &[(usize, Vec<Element<L>>)],
    ) -> (Vec<u8>, Vec<Vec<Vec<Element<L>>>>) {
        let Sizes { parties, witness_len, multipliers, .. } = self.sizes;
        let epsilons = hash::<L>(&[h1], all.len() * witness_len);
        let (mut input, mut all_alphas) = ([&[2], h1, salt].concat(), Vec::new());
        for (k, Repetition { tapes, deltas, .. }) in all.iter().enumerate() {
            let (mut alphas, mut ys, mut vs) = (Vec::new(), Vec::new(), Vec::new());
            for i in 0..parties {
                let is_last = i == parties - 1;
                let corrected =
                    |share, delta| if is_last { add(share, deltas[delta]) } else { share };
                let witness: Vec<_> =
                    (0..witness_len).map(|j| corrected(tapes[i][2 + j], j)).collect();
                let mut alpha = tapes[i][2 + witness_len..][..multipliers].to_vec();
                let mut v = corrected(tapes[i][2 + witness_len + multipliers], witness_len);
                let mut own_ys = vec![[0; L]; multipliers];
                for j in 0..witness_len {
                    let (g, epsilon) = (j % multipliers, epsilons[k * witness_len + j]);
                    let [x, y, z] = self.function.product(j, &witness, ct, is_last);
                    (alpha[g], own_ys[g]) = (add(alpha[g], multiply(epsilon, x)), y);
                    v = add(v, multiply(epsilon, z));
                }
                alphas.push(alpha);
                ys.push(own_ys);
                vs.push(v);
            }
            if let Some((i, alpha)) = hidden.get(k) {
                alphas[*i].clone_from(alpha);
            }
            for g in 0..multipliers {
                let opened = sum(alphas.iter().map(|alpha| alpha[g]));
                (0..parties).for_each(|i| vs[i] = add(vs[i], multiply(opened, ys[i][g])));
            }
            if let Some(&(i, _)) = hidden.get(k) {
                vs[i] = sum((0..parties).filter(|&other| other != i).map(|other| vs[other]));
            }
            input.extend([bytes(&alphas.concat()), bytes(&vs)].concat());
            all_alphas.push(alphas);
        }
        (bytes::<L>(&hash(&[&input], 2)), all_alphas)
    }
}

/// The sibling of `leaf`, then of each ancestor going up.
fn siblings(leaf: usize) -> impl Iterator<Item = usize> {
    (0..leaf.ilog2()).map(move |height| (leaf >> height) ^ 1)
}
