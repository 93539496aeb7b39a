//! What to look for.

use std::collections::HashMap;

use aimer::ParameterSet;

use crate::support::spec::{Sizes, derive_coins, xof};
use crate::{MESSAGE, RND, SEED, generate, sign};

/// Every 64-bit limb of every secret in a signature, because the library stores them limb by limb.
#[derive(Default)]
pub struct Secrets(HashMap<[u8; 8], &'static str>);

impl Secrets {
    /// Follows the specification from `pt` and `rnd`, apart from the library.
    pub fn of<P: ParameterSet>() -> Self {
        let sizes = Sizes::of::<P>();
        let s = sizes.element_len;
        let key = generate::<P>();
        let (public, signature) = (key.as_ref().to_bytes(), sign(&key));
        let (public, signature) = (public.as_ref(), signature.as_ref());

        let set_byte = (4 * (s - 16) + if sizes.parties == 256 { 0x10 } else { 0 }) as u8;
        let mu = match P::FORMAT {
            "v2" => xof(s, &[&[0], public, MESSAGE].concat(), 2 * s),
            _ => xof(s, &[&[set_byte], public, &[0], MESSAGE].concat(), 2 * s),
        };
        let pt = &key.to_bytes().as_ref()[..s].to_vec();
        let rnd =
            &if P::FORMAT == "v2" { derive_coins(&key, &mu, &RND, s) } else { RND[..s].to_vec() };
        let drawn = xof(s, &[&[3], &pt[..], &mu, rnd].concat(), (1 + sizes.repetitions) * s);
        let (salt, roots) = drawn.split_at(s);
        assert_eq!(salt, &signature[..s], "the recomputed salt differs from the signature's");

        let mut secrets = Self(HashMap::new());
        secrets.add("the key's seed", &SEED);
        secrets.add("the fresh bytes", &RND);
        secrets.add("rnd", rnd);
        for (k, hidden) in sizes.find_hidden_parties(signature).into_iter().enumerate() {
            let hash = |domain: u8, index: usize, seed: &[u8], elements: usize| {
                xof(s, &[&[domain], salt, &[k as u8, index as u8], seed].concat(), elements * s)
            };
            let mut nodes = vec![vec![], roots[k * s..][..s].to_vec()];
            for v in 1..sizes.parties {
                nodes.extend(hash(4, v, &nodes[v].clone(), 2).chunks(s).map(Vec::from));
            }
            for height in 0..=sizes.parties.ilog2() {
                secrets.add("a root or hidden seed", &nodes[(sizes.parties + hidden) >> height]);
            }

            let tape_len = 2 + sizes.witness_len + sizes.multipliers + 1;
            let shares = |party: usize| {
                hash(5, party, &nodes[sizes.parties + party], tape_len).split_off(2 * s)
            };
            secrets.add("a hidden share", &shares(hidden));
            if k == 0 {
                let deltas =
                    &signature[(sizes.locate_proof(0).start + sizes.locate_first_delta()) * s..];
                let mut witness = deltas[..sizes.witness_len * s].to_vec();
                for shares in (0..sizes.parties).map(shares) {
                    witness.iter_mut().zip(shares).for_each(|(sum, share)| *sum ^= share);
                }
                assert_eq!(witness[..s], pt[..]);
                secrets.add("pt", &witness[..s]);
                secrets.add("an S-box output", &witness[s..]);
            }
        }
        secrets
    }

    pub fn add(&mut self, name: &'static str, bytes: &[u8]) {
        self.0.extend(bytes.as_chunks().0.iter().map(|limb| (*limb, name)));
    }

    pub fn find_in(&self, memory: &[u8]) -> Option<&'static str> {
        let mut candidates = memory.windows(8).filter(|window| *window != [0; 8]);
        candidates.find_map(|window| self.0.get(window).copied())
    }
}
