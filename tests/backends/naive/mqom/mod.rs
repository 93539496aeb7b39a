//! MQOM v3 and v2, as `docs/mqom.md` gives them.

pub mod field;
mod trees;

use aimer::ParameterSet;
use field::{add, dot, multiply, pack, scale, unpack};
use trees::{Key, Nodes};

use super::rijndael::xor;
use super::{Draw, Oracle, xof};

#[derive(Clone, Copy, PartialEq)]
enum Variant {
    Ct,
    Ot,
    R3,
    R5,
}

pub struct Mqom {
    variant: Variant,
    /// s, X and U.
    seed_len: usize,
    secret_len: usize,
    mask_len: usize,
    /// The bits in an element of F, and of K.
    small_bits: usize,
    large_bits: usize,
    /// τ, d, w and T.
    repetition_count: usize,
    depth: usize,
    grinding_bits: usize,
    path_len: usize,
}

/// A signature's fields.
#[derive(Default)]
struct Fields {
    hashes: Vec<u8>,
    salt: Vec<u8>,
    nonce: Vec<u8>,
    /// These have an entry for each repetition, but `ot` has one path.
    paths: Vec<Vec<u8>>,
    hidden_commitments: Vec<Vec<u8>>,
    deltas: Vec<Vec<u8>>,
    alpha1: Vec<Vec<u8>>,
}

/// For each equation, the rows of A, and then b.
struct Equations(Vec<Vec<Vec<u16>>>);

impl Equations {
    fn evaluate_quadratic(&self, v: &[u16]) -> Vec<u16> {
        let evaluate = |rows: &Vec<Vec<u16>>| {
            rows.iter().zip(v).fold(0, |sum, (row, &v_j)| sum ^ multiply(v_j, dot(row, v)))
        };
        self.0.iter().map(evaluate).collect()
    }

    fn evaluate_linear(&self, v: &[u16]) -> Vec<u16> {
        self.0.iter().map(|rows| dot(&rows[v.len()], v)).collect()
    }
}

impl Mqom {
    /// `parameters` is τ, d, w and T, from the manual's table.
    pub fn new<P: ParameterSet>(parameters: [usize; 4]) -> Self {
        let [repetition_count, depth, grinding_bits, path_len] = parameters;
        let words: Vec<_> = P::NAME.split('_').collect();
        let variants =
            [("ct", Variant::Ct), ("ot", Variant::Ot), ("r3", Variant::R3), ("r5", Variant::R5)];
        let variant = variants.iter().find(|(name, _)| *name == words[4]).unwrap().1;
        let secret_len = P::SECRET_KEY_LEN - P::PUBLIC_KEY_LEN;
        let seed_len = (P::PUBLIC_KEY_LEN - secret_len) / 2;
        Self {
            variant,
            seed_len,
            secret_len,
            mask_len: if variant == Variant::R3 { secret_len } else { seed_len },
            small_bits: words[2][2..].parse::<usize>().unwrap().ilog2() as usize,
            large_bits: if words[3] == "fast" { 8 } else { 16 },
            repetition_count,
            depth,
            grinding_bits,
            path_len,
        }
    }

    fn is_v3(&self) -> bool {
        matches!(self.variant, Variant::Ct | Variant::Ot)
    }

    fn expand_hash(&self, domain: u8, parts: &[&[u8]], len: usize) -> Vec<u8> {
        xof(self.seed_len, &[&[domain], &parts.concat()], len)
    }

    fn hash(&self, domain: u8, parts: &[&[u8]]) -> Vec<u8> {
        self.expand_hash(domain, parts, 2 * self.seed_len)
    }

    /// The leading bytes of Δ that a signature leaves out.
    fn count_omitted_bytes(&self) -> usize {
        if self.variant == Variant::Ot { 0 } else { self.seed_len }
    }

    fn expand_equations(&self, eqseed: &[u8]) -> Equations {
        let (s, n) = (self.seed_len, 8 * self.secret_len / self.small_bits);
        let block_count = (self.large_bits / 8 * n * (n + 3) / 2).div_ceil(s);
        let v2_keys: Vec<_> =
            (0..block_count).map(|b| self.tweak_salt(&vec![0; s], 3, 0, b)).collect();
        let expand_equation = |i: usize| {
            let seed =
                self.expand_hash(u8::from(!self.is_v3()), &[eqseed, &(i as u16).to_le_bytes()], s);
            let key = Key::new(&seed);
            let get_block = |b: usize| match self.is_v3() {
                true => key.encrypt(&[&(b as u64).to_le_bytes()[..], &vec![0; s - 8]].concat()),
                false => v2_keys[b].derive(&seed),
            };
            let bytes: Vec<_> = (0..block_count).flat_map(get_block).collect();
            let mut elements = unpack(&bytes, self.large_bits).into_iter();
            (1..=n).chain([n]).map(|len| elements.by_ref().take(len).collect()).collect()
        };
        Equations((0..8 * self.secret_len / self.large_bits).map(expand_equation).collect())
    }

    /// `Σ (point + ω_i)·x̄_i` and the same sum of the ū, over the known `leaves`.
    fn sum_rows(&self, leaves: &[Option<[Vec<u8>; 2]>], point: u16) -> [Vec<u16>; 2] {
        let terms = (0_u16..).zip(leaves).filter_map(|(i, leaf)| {
            let (x, u) = leaf.as_ref()?[1].split_at(self.secret_len);
            Some(
                [unpack(x, self.small_bits), unpack(u, self.large_bits)]
                    .map(|row| scale(point ^ i ^ i >> 1, &row)),
            )
        });
        terms.reduce(|a, b| [add(&a[0], &b[0]), add(&a[1], &b[1])]).unwrap()
    }

    /// Steps 2 and 3: `com1`, and each repetition's Γ as bytes.
    fn commit(&self, commitments: &[Vec<u8>], fields: &Fields) -> (Vec<u8>, Vec<Vec<u8>>) {
        let digests: Vec<_> = (0..self.repetition_count)
            .map(|e| match self.is_v3() {
                true => {
                    self.hash(7, &[&[e as u8], &fields.salt, &commitments[e], &fields.deltas[e]])
                }
                false => self.hash(6, &[&commitments[e]]),
            })
            .collect();
        let com1 = match self.is_v3() {
            true => digests.concat(),
            false => self.hash(7, &[&digests.concat(), &fields.deltas.concat()]),
        };
        let len = 8 * self.mask_len / self.large_bits * self.secret_len;
        let expand_gamma =
            |digest| self.expand_hash(8, &[if self.is_v3() { digest } else { &com1 }], len);
        let gammas = digests.iter().map(|digest| expand_gamma(digest)).collect();
        (com1, gammas)
    }

    /// The bytes of `mask + Γ·values`.
    fn apply_gamma(&self, gamma: &[u8], mask: &[u16], values: &[u16]) -> Vec<u8> {
        let product = match self.variant {
            Variant::R3 => values.to_vec(),
            _ => gamma
                .chunks(self.secret_len)
                .map(|row| dot(&unpack(row, self.large_bits), values))
                .collect(),
        };
        pack(&add(mask, &product), self.large_bits)
    }

    /// Step 5: the hashes that a signature holds.
    fn hash_proof(
        &self,
        public_key: &[u8],
        message: &[u8],
        com1: &[u8],
        alpha0: &[Vec<u8>],
        alpha1: &[Vec<u8>],
    ) -> Vec<u8> {
        if !self.is_v3() {
            return [com1, &self.hash(3, &[&alpha0.concat(), &alpha1.concat()])].concat();
        }
        let alphas: Vec<_> = alpha0.iter().zip(alpha1).flat_map(|(a, b)| [&a[..], b]).collect();
        let statement = self.hash(2, &[public_key, com1, &self.hash(1, &alphas)]);
        self.hash(4, &[&statement, &self.hash(3, &[message])])
    }

    /// Step 6: a function from a nonce to its hidden leaves, unless it fails the grinding test.
    fn prepare_grinding(
        &self,
        public_key: &[u8],
        message: &[u8],
        hashes: &[u8],
    ) -> impl Fn(&[u8]) -> Option<Vec<usize>> + use<'_> {
        let h = match self.is_v3() {
            true => hashes.to_vec(),
            false => self.hash(4, &[public_key, hashes, &self.hash(2, &[message])]),
        };
        let (s, count) = (self.seed_len, self.repetition_count);
        let mut setup = self.expand_hash(5, &[&h], 4 * s - 8);
        setup[3 * s - 9] = setup[3 * s - 9] & 0x3f | 0x80;
        setup[4 * s - 9] |= 0xc0;
        let keys = [0, 1].map(|i| Key::new(&setup[2 * s - 8 + i * s..][..s]));
        move |nonce| {
            let words = if self.is_v3() {
                let [a, b] = [0, 1]
                    .map(|i| keys[i].encrypt(&[&setup[i * (s - 4)..][..s - 4], nonce].concat()));
                let difference = u32::from_le_bytes(*xor(&a, &b).first_chunk().unwrap());
                difference.is_multiple_of(1 << (self.grinding_bits - 1)).then_some(())?;
                unpack(&self.expand_hash(6, &[&h, nonce, &a, &b], 2 * count), 16)
            } else {
                let words = unpack(&self.expand_hash(5, &[&h, nonce], 2 * count + 2), 16);
                words[count].is_multiple_of(1 << self.grinding_bits).then_some(words)?
            };
            Some(words[..count].iter().map(|&word| usize::from(word) % (1 << self.depth)).collect())
        }
    }

    /// Step 7: calls `visit` on each field and its length, in the signature's order.
    fn visit_fields(&self, fields: &mut Fields, visit: &mut dyn FnMut(&mut Vec<u8>, usize)) {
        let (s, count) = (self.seed_len, self.repetition_count);
        let (tree_count, path_len) =
            if self.variant == Variant::Ot { (1, self.path_len) } else { (count, self.depth) };
        let Fields { hashes, salt, nonce, paths, hidden_commitments, deltas, alpha1 } = fields;
        let delta_len = self.secret_len - self.count_omitted_bytes();
        let mut lists = [
            (paths, s * path_len),
            (hidden_commitments, 2 * s),
            (deltas, delta_len),
            (alpha1, self.mask_len),
        ];
        for (index, (list, _)) in lists.iter_mut().enumerate() {
            list.resize(if index == 0 { tree_count } else { count }, Vec::new());
        }
        if self.is_v3() {
            [(hashes, 2 * s), (salt, s), (&mut *nonce, 4)]
                .into_iter()
                .for_each(|(field, len)| visit(field, len));
        } else {
            [(salt, s), (hashes, 4 * s)].into_iter().for_each(|(field, len)| visit(field, len));
            lists.rotate_right(1);
        }
        if self.variant == Variant::Ct {
            (0..count)
                .for_each(|e| lists.iter_mut().for_each(|(list, len)| visit(&mut list[e], *len)));
        } else {
            lists
                .into_iter()
                .for_each(|(list, len)| list.iter_mut().for_each(|field| visit(field, len)));
        }
        if !self.is_v3() {
            visit(nonce, 4);
        }
    }
}

impl Oracle for Mqom {
    fn generate(&self, draw: Draw<'_>) -> [Vec<u8>; 2] {
        let expanded = match self.is_v3() {
            true => [draw(self.secret_len), draw(2 * self.seed_len)].concat(),
            false => self.expand_hash(
                0,
                &[&draw(2 * self.seed_len)],
                self.secret_len + 2 * self.seed_len,
            ),
        };
        let (secret, eqseed) = expanded.split_at(self.secret_len);
        let (equations, x) = (self.expand_equations(eqseed), unpack(secret, self.small_bits));
        let y = pack(
            &add(&equations.evaluate_quadratic(&x), &equations.evaluate_linear(&x)),
            self.large_bits,
        );
        [[eqseed, &y, secret].concat(), [eqseed, &y].concat()]
    }

    fn sign(&self, secret_key: &[u8], message: &[u8], draw: Draw<'_>) -> Vec<u8> {
        let (s, count) = (self.seed_len, self.repetition_count);
        let (public_key, secret) = secret_key.split_at(2 * s + self.secret_len);
        let (mseed, salt) = (draw(s), draw(s));
        let expand_tree = |e: usize| {
            let left = match self.variant {
                Variant::Ot => {
                    return self.expand_tree(&salt, 0, Nodes::from([(1, mseed.clone())]));
                }
                Variant::Ct => self.tweak_salt(&salt, 2, e, 0).derive(&mseed),
                _ => self.tweak_salt(&vec![0; s], 3, 0, e).derive(&mseed),
            };
            self.expand_tree(&salt, e, Nodes::from([(3, xor(&left, &secret[..s])), (2, left)]))
        };
        let trees: Vec<_> =
            (0..if self.variant == Variant::Ot { 1 } else { count }).map(expand_tree).collect();
        let leaves: Vec<_> =
            (0..count).map(|e| self.expand_leaves(&salt, e, &trees[e % trees.len()])).collect();

        let mut fields = Fields { salt, ..Fields::default() };
        let (mut commitments, mut u1) = (Vec::new(), Vec::new());
        for leaves in &leaves {
            let total = leaves
                .iter()
                .flatten()
                .map(|[_, row]| row.clone())
                .reduce(|a, b| xor(&a, &b))
                .unwrap();
            fields
                .deltas
                .push(xor(secret, &total[..self.secret_len]).split_off(self.count_omitted_bytes()));
            u1.push(unpack(&total[self.secret_len..], self.large_bits));
            commitments.push(
                leaves.iter().flatten().flat_map(|[commitment, _]| commitment.clone()).collect(),
            );
        }
        let (com1, gammas) = self.commit(&commitments, &fields);

        let (equations, x) =
            (self.expand_equations(&public_key[..2 * s]), unpack(secret, self.small_bits));
        let (at_x, mut alpha0) = (equations.evaluate_quadratic(&x), Vec::new());
        for e in 0..count {
            let [x0, u0] = self.sum_rows(&leaves[e], 0);
            let at_x0 = equations.evaluate_quadratic(&x0);
            let polar = add(&add(&equations.evaluate_quadratic(&add(&x0, &x)), &at_x0), &at_x);
            alpha0.push(self.apply_gamma(&gammas[e], &u0, &at_x0));
            fields.alpha1.push(self.apply_gamma(
                &gammas[e],
                &u1[e],
                &add(&polar, &equations.evaluate_linear(&x0)),
            ));
        }
        fields.hashes = self.hash_proof(public_key, message, &com1, &alpha0, &fields.alpha1);

        let try_nonce = self.prepare_grinding(public_key, message, &fields.hashes);
        let mut openings = (0_u32..).map(u32::to_le_bytes).map(|nonce| {
            let hidden = try_nonce(&nonce)?;
            Some((nonce, self.find_paths(&hidden)?, hidden))
        });
        let (nonce, paths, hidden) = openings.find_map(|opening| opening).unwrap();
        fields.nonce = nonce.into();
        for (path, tree) in paths.iter().zip(&trees) {
            fields.paths.push(path.iter().flat_map(|node| tree[node].clone()).collect());
        }
        fields.hidden_commitments =
            (0..count).map(|e| commitments[e][2 * s * hidden[e]..][..2 * s].to_vec()).collect();

        let mut signature = Vec::new();
        self.visit_fields(&mut fields, &mut |field, _| signature.append(field));
        signature
    }

    fn verify(&self, public_key: &[u8], message: &[u8], mut signature: &[u8]) -> bool {
        let (s, count, mut fields) = (self.seed_len, self.repetition_count, Fields::default());
        self.visit_fields(&mut fields, &mut |field, len| {
            *field = signature.split_off(..len).unwrap().into()
        });
        let Some(hidden) =
            self.prepare_grinding(public_key, message, &fields.hashes)(&fields.nonce)
        else {
            return false;
        };
        let Some(paths) = self.find_paths(&hidden) else { return false };

        let expand_tree = |(e, path): (usize, Vec<usize>)| {
            let nodes = path.into_iter().zip(fields.paths[e].chunks(s).map(Vec::from));
            self.expand_tree(&fields.salt, e, nodes.collect())
        };
        let trees: Vec<_> = paths.into_iter().enumerate().map(expand_tree).collect();
        let leaves: Vec<_> = (0..count)
            .map(|e| self.expand_leaves(&fields.salt, e, &trees[e % trees.len()]))
            .collect();
        let join_commitments = |e: usize| {
            let given = &fields.hidden_commitments[e];
            leaves[e]
                .iter()
                .flat_map(|leaf| leaf.as_ref().map_or(given, |[own, _]| own).clone())
                .collect()
        };
        let (com1, gammas) =
            self.commit(&(0..count).map(join_commitments).collect::<Vec<_>>(), &fields);

        let equations = self.expand_equations(&public_key[..2 * s]);
        let y = unpack(&public_key[2 * s..], self.large_bits);
        let recompute_alpha0 = |e: usize| {
            let r = (hidden[e] ^ hidden[e] >> 1) as u16;
            let delta = [vec![0; self.count_omitted_bytes()], fields.deltas[e].clone()].concat();
            let [x_sum, u] = self.sum_rows(&leaves[e], r);
            let v = add(&x_sum, &scale(r, &unpack(&delta, self.small_bits)));
            let lower_terms = scale(r, &add(&equations.evaluate_linear(&v), &scale(r, &y)));
            let mask = add(&u, &scale(r, &unpack(&fields.alpha1[e], self.large_bits)));
            self.apply_gamma(
                &gammas[e],
                &mask,
                &add(&equations.evaluate_quadratic(&v), &lower_terms),
            )
        };
        let alpha0: Vec<_> = (0..count).map(recompute_alpha0).collect();
        fields.hashes == self.hash_proof(public_key, message, &com1, &alpha0, &fields.alpha1)
    }
}
