//! v3's `lift`, gates and `Combine`, each solved from its definition.

use super::super::field::{Element, from_bits, multiply};
use super::bits::{Bits, LinearMap, from_element, from_number, reduce, to_number};

const TABLE: &str = include_str!("../../../data/faest-gates.txt");

/// A modulus, or `None` for the three highest bits, and the masks of f and g for each gate.
type Place = (Option<usize>, Vec<[usize; 2]>);

pub struct Gates<const L: usize> {
    /// Each vector's p.
    pub moduli: Vec<usize>,
    places: Vec<Place>,
    pub lift: LinearMap<L>,
    pub combine: LinearMap<L>,
}

fn read_row(title: &str) -> impl Iterator<Item = &'static str> {
    TABLE.lines().find_map(|line| line.strip_prefix(title)?.strip_prefix(": ")).unwrap().split(' ')
}

fn parse_place(name: &str) -> Place {
    let parse = |digits: &str| usize::from_str_radix(digits, 16).ok();
    let parse_gate = |gate: &str| {
        <[_; 2]>::from(gate.split_once('/').unwrap_or((gate, gate)))
            .map(|mask| parse(mask).unwrap())
    };
    (parse(name), read_row(name).map(parse_gate).collect())
}

impl<const L: usize> Gates<L> {
    /// For the set called `name`, whose vectors have these `depths`.
    pub fn new(name: &str, depths: &[usize]) -> Self {
        let mut moduli = Vec::new();
        for &depth in depths {
            let is_irreducible = |&p: &usize| {
                (2..1 << depth).all(|divisor| reduce(&from_number(p, depth + 1), divisor) != 0)
            };
            moduli
                .push((1 << depth..).filter(is_irreducible).find(|p| !moduli.contains(p)).unwrap());
        }
        let empty = || LinearMap::interpolate(0, [].into_iter());
        let mut gates = Self {
            moduli,
            places: read_row(name).map(parse_place).collect(),
            lift: empty(),
            combine: empty(),
        };

        let (n, column_count) = (64 * L, depths.iter().sum::<usize>());
        let monomial = |power: usize, len: usize| (0..len).map(|i| i == power).collect::<Bits>();
        let residues: Vec<_> =
            (0..2 * n).map(|power| gates.list_residues(&monomial(power, 2 * n))).collect();
        let samples =
            (0..column_count).map(|power| (residues[power].clone(), from_bits(|i| i == power)));
        gates.lift = LinearMap::interpolate(column_count, samples);

        let f: Vec<_> = (0..n).map(|power| gates.evaluate(0, &monomial(power, n))).collect();
        let g: Vec<_> = (0..column_count)
            .map(|power| gates.evaluate(1, &monomial(power, column_count)))
            .collect();
        let x = from_bits(|i| i == 1);
        let powers: Vec<Element<L>> =
            std::iter::successors(Some(from_bits(|i| i == 0)), |&power| Some(multiply(power, x)))
                .take(2 * n)
                .collect();
        let samples = (0..n * column_count).map(|pair| {
            let (i, j) = (pair % n, pair / n);
            let products = f[i].iter().zip(&g[j]).map(|(f, g)| f & g);
            (residues[i + j].iter().copied().chain(products).collect(), powers[i + j])
        });
        gates.combine = LinearMap::interpolate(column_count + f[0].len(), samples);
        gates
    }

    /// `polynomial` modulo each p in turn.
    fn list_residues(&self, polynomial: &[bool]) -> Bits {
        self.moduli
            .iter()
            .flat_map(|&p| from_number(reduce(polynomial, p), p.ilog2() as usize))
            .collect()
    }

    /// Every gate's f of n bits if `side` is 0, and its g of n − w bits if it is 1.
    fn evaluate(&self, side: usize, input: &[bool]) -> Bits {
        let top: Bits = input.iter().rev().take(3).copied().collect();
        let evaluate_place = |(modulus, gates): &Place| {
            let residue = modulus.map_or(to_number(&top), |modulus| reduce(input, modulus));
            gates
                .iter()
                .map(|masks| (masks[side] & residue).count_ones() % 2 == 1)
                .collect::<Bits>()
        };
        self.places.iter().flat_map(evaluate_place).collect()
    }

    pub fn evaluate_f(&self, element: Element<L>) -> Bits {
        self.evaluate(0, &from_element(element))
    }

    pub fn evaluate_g(&self, lifted: Element<L>) -> Bits {
        let column_count: u32 = self.moduli.iter().map(|p| p.ilog2()).sum();
        self.evaluate(1, &from_element(lifted)[..column_count as usize])
    }

    /// The product of every p.
    pub fn multiply_moduli(&self) -> Element<L> {
        let to_element = |p: &usize| from_bits(|i| i < 16 && p >> i & 1 == 1);
        self.moduli.iter().map(to_element).reduce(multiply).unwrap()
    }
}
