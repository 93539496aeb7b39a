//! v3's gates: for each of some small polynomials, a way to multiply modulo it with few ANDs.
//!
//! The masks are constants of the scheme, chosen by the FAEST team.

use super::polynomial::{get_degree, multiply_mod};

/// The most gates of a place.
const MAX_GATES: usize = 30;

/// Represents the three highest bits, reversed, which multiply like residues modulo X³.
pub const TOP: u32 = 0b1000;

/// The places that every set starts with.
pub const COMMON_PLACES: usize = 24;

/// A polynomial, and its gates.
pub struct Place {
    pub modulus: u32,
    pub count: usize,
    /// For each gate, the bits of a residue that f adds up, and those that g does.
    pub masks: [[u16; 2]; MAX_GATES],
    /// What each gate adds to the product of the residues, if it is set.
    pub products: [u32; MAX_GATES],
}

impl Place {
    /// From hexadecimal masks: one for both sides, or `f/g`.
    const fn parse(modulus: u32, text: &str) -> Self {
        let mut place = Self { modulus, count: 1, masks: [[0; 2]; _], products: [0; _] };
        let (text, mut offset, mut is_shared) = (text.as_bytes(), 0, true);
        while offset < text.len() {
            let [f, g] = &mut place.masks[place.count - 1];
            match text[offset] {
                b' ' => (place.count, is_shared) = (place.count + 1, true),
                b'/' => (*g, is_shared) = (0, false),
                digit => {
                    *g = *g << 4 | (digit as char).to_digit(16).expect("hexadecimal") as u16;
                    *f = if is_shared { *g } else { *f };
                }
            }
            offset += 1;
        }
        place.solve_products();
        place
    }

    /// Finds `products` by elimination, from the products of every two monomials.
    const fn solve_products(&mut self) {
        let bits = get_degree(self.modulus);
        // The gates that read each bit of either side.
        let (mut readers, mut offset) = ([[0_u32; 16]; 2], 0);
        while offset < self.count * bits {
            let (gate, bit) = (offset / bits, offset % bits);
            readers[0][bit] |= (self.masks[gate][0] as u32 >> bit & 1) << gate;
            readers[1][bit] |= (self.masks[gate][1] as u32 >> bit & 1) << gate;
            offset += 1;
        }
        // Entry e is some gates, of which e is the last, and their product.
        let (mut basis, mut pair) = ([(0, 0); MAX_GATES], 0);
        while pair < bits * bits {
            let (i, j) = (pair / bits, pair % bits);
            let mut gates = readers[0][i] & readers[1][j];
            let mut product = multiply_mod(1 << i, 1 << j, self.modulus);
            while gates != 0 && basis[get_degree(gates)].0 != 0 {
                let known = basis[get_degree(gates)];
                (gates, product) = (gates ^ known.0, product ^ known.1);
            }
            match gates {
                0 => assert!(product == 0, "the gates do not determine the product"),
                _ => basis[get_degree(gates)] = (gates, product),
            }
            pair += 1;
        }
        let mut gate = 0;
        while gate < self.count {
            let (mut others, mut product) = (basis[gate].0 ^ 1 << gate, basis[gate].1);
            while others != 0 {
                product ^= self.products[get_degree(others)];
                others ^= 1 << get_degree(others);
            }
            self.products[gate] = product;
            gate += 1;
        }
    }
}

#[rustfmt::skip]
pub const PLACES: &[Place; 58] = &[
    Place::parse(TOP, "2 1 3 1/4 4/1"),
    Place::parse(0x20, "8 4 c 2 1 3 a 5 f 1/10 10/1"),
    Place::parse(0x33, "8 c 4 a 1f 15 2 13 11 1f/10 10/1f"),
    Place::parse(0x15, "8 4 c 2 1 3 a 5 f"),
    Place::parse(0xb, "4 1 7 6 5 3"),
    Place::parse(0xd, "4 1 7 6 5 3"),
    Place::parse(0x13, "8 4 c 2 1 3 a 5 f"),
    Place::parse(0x19, "8 4 c 2 1 3 a 5 f"),
    Place::parse(0x1f, "8 4 c 2 1 3 a 5 f"),
    Place::parse(0x25, "1f 1d 17 1b d 16 18 3 11 10 8 2 1"),
    Place::parse(0x29, "1f 1d 17 1b d 16 18 3 11 10 8 2 1"),
    Place::parse(0x2f, "1f 1d 17 1b d 16 18 3 11 10 8 2 1"),
    Place::parse(0x37, "1f 1d 17 1b d 16 18 3 11 10 8 2 1"),
    Place::parse(0x3b, "1f 1d 17 1b d 16 18 3 11 10 8 2 1"),
    Place::parse(0x3d, "1f 1d 17 1b d 16 18 3 11 10 8 2 1"),
    Place::parse(0x43, "3b 3c 7 17 20 37 f 36 39 23 2a 9 28 3a 12"),
    Place::parse(0x49, "1f 3c 23 9 8 1 d 2c 21 1b 18 3 26 32 14"),
    Place::parse(0x57, "d 14 19 29 20 9 11 36 27 35 2 37 28 32 1a"),
    Place::parse(0x5b, "21 14 35 37 8 3f 3b 24 1f 2d 38 15 6 3a 3c"),
    Place::parse(0x61, "15 24 31 13 3e 2d 3f 16 29 39 c 35 30 2e 1e"),
    Place::parse(0x67, "5 30 35 1b 3e 25 21 3c 1d 3f 32 d 2a 1c 36"),
    Place::parse(0x6d, "9 3e 37 33 36 5 27 2c b 1d 24 39 26 20 6"),
    Place::parse(0x73, "13 2c 3f 33 16 25 d 30 3d 2d a 27 24 6 22"),
    Place::parse(0x75, "25 24 1 5 16 13 3b 10 2b 1b 22 39 2c 26 a"),
    Place::parse(0xf7, "40 1 2a 7f 55 7f/4c 4c/7f 36 6d 5b 74 69 27 4e 1d 53 5c 39 17 2e 65 4b"),
    Place::parse(0xfd, "40 1 2a 7f 55 7f/4c 4c/7f 36 6d 5b 74 69 27 4e 1d 53 5c 39 17 2e 65 4b"),
    Place::parse(0x11b, "4d 80 cd c5 6c a9 87 a4 23 9f 5c c3 90 14 84 fb d4 2f 7e de a0 85 a 8f"),
    Place::parse(0x11d, "fd 40 bd ad 52 ff 35 2a 1f 99 8e 17 fc b6 4a db de 5 5e 7e 20 85 a0 25"),
    Place::parse(0x12b, "35 18 2d ff 8a 75 21 6c 4d 4b c2 89 a0 3c 9c 13 8 1b c0 28 e8 d3 20 f3"),
    Place::parse(0x12d, "65 fc 99 f5 1a ef 63 e8 8b 5f de 81 ac d0 7c 29 4e 67 be d6 68 97 98 f"),
    Place::parse(0x139, "19 4 1d 43 38 7b 4b c4 8f 55 94 c1 44 6c 28 33 ce fd d6 3e e8 e5 f0 15"),
    Place::parse(0x13f, "19 9c 85 51 80 d1 9f c2 5d 27 18 3f f0 c6 36 73 50 23 28 40 68 5b 10 4b"),
    Place::parse(0x14d, "f5 5c a9 75 4 71 79 26 5f 19 44 5d e0 3a da c1 c4 5 16 b6 a0 d7 72 a5"),
    Place::parse(0x15f, "23 74 57 a3 cc 6f e7 c6 21 87 c 8b e0 72 92 bf 8c 33 96 b6 20 29 3a 13"),
    Place::parse(0x163, "8d 1c 91 d1 10 c1 19 d6 cf 13 2e 3d 56 f4 a2 43 72 31 8 60 68 4b 12 59"),
    Place::parse(0x165, "35 2c 19 ef 3c d3 5 68 6d cb c0 b 14 b8 ac 1 1a 1b 60 88 e8 61 92 f3"),
    Place::parse(0x169, "9d 88 15 c1 90 51 8f 54 db 35 3e b e6 72 94 71 62 13 28 60 48 59 2 5b"),
    Place::parse(0x171, "41 28 69 65 c2 a7 b3 3e 8d ed d0 3d 7a 4 7e 23 f4 d7 9e f6 68 bd 2 bf"),
    Place::parse(0x177, "51 9c cd 7d a 77 ed 3c d1 ab 88 23 6a 22 48 11 a4 b5 76 9e e8 67 3a 5d"),
    Place::parse(0x17b, "1 3c 3d 59 be e7 25 4c 69 c9 42 8b b4 8c 38 13 1a 9 e0 a8 48 f3 b2 41"),
    Place::parse(0x187, "61 8 69 e7 e6 1 17 a8 bf fd 74 89 6c 32 5e 95 f2 67 ba 44 fe 2f b6 99"),
    Place::parse(0x18b, "61 28 49 c3 64 a7 a5 9e 3b 59 e4 bd 5e 36 68 b7 46 f1 2c f2 de 9b b4 2f"),
    Place::parse(0x18d, "d1 fc 2d 77 ae d9 c1 ea 2b db cc 17 bc 74 c8 2f 6a 45 ba 64 de 95 e 9b"),
    Place::parse(0x19f, "d 10 1d 71 1a 6b cd c2 f d1 84 55 60 4c 2c a7 f8 5f 72 8c fe d5 74 a1"),
    Place::parse(0x1a3, "d9 f4 2d 9b e4 7f 33 1c 2f 1f 9c 83 6e 90 fe 4d de 93 6c 7a 16 21 a4 85"),
    Place::parse(0x1a9, "71 ec 9d 61 34 55 4f 32 7d d 50 5d 52 ba e8 c5 40 85 b2 84 36 77 c4 b3"),
    Place::parse(0x1b1, "1d 7c 61 b7 c8 7f dd 90 4d 21 28 9 56 c 5a 3f 82 bd 7a cc b6 45 4e b"),
    Place::parse(0x1bd, "d a0 ad 3 8a 89 f9 44 bd 43 a8 eb b4 c6 72 67 a6 c1 a4 32 96 c3 94 57"),
    Place::parse(0x1c3, "6d f4 99 3f f6 c9 7 3e 39 8f 1a 95 da 26 fc df 48 97 7a 4c 36 a5 4 a1"),
    Place::parse(0x1cf, "c7 dc 1b ad 2c 81 5 b4 b1 e1 34 d5 8e 70 fe 7b 5e 25 24 b2 96 5f ec b3"),
    Place::parse(0x1d7, "85 60 e5 8f a0 2f 2b 52 79 47 d0 97 66 42 24 8d da 57 fa ec 16 77 36 41"),
    Place::parse(0x1dd, "4b d4 9f 49 c8 81 b 70 7b 5f 28 77 56 44 12 41 2a 6b b2 4 b6 f3 2e dd"),
    Place::parse(0x1e7, "c5 1c d9 5b 3c 67 fd 88 75 b aa a1 68 2 6a b5 34 81 c4 3a fe 71 e 7f"),
    Place::parse(0x1f3, "1d 14 9 73 2a 59 cf 46 89 c5 10 d5 64 68 c 95 7e eb e4 ba 5e 71 c4 b5"),
    Place::parse(0x1f5, "d5 88 5d 6f 3e 51 59 bc e5 a9 2a 83 4a 20 6a a5 90 35 f2 ac 5e 57 3c 6b"),
    Place::parse(0x1f9, "f5 48 bd c3 bc 7f e3 4a a9 cd 5a 97 18 e4 fc f 6c 63 c f2 fe 3 9e 9d"),
    Place::parse(0x203, "80 100 180 100/40 40/100 2 1 3 1/4 4/1 aa 1ff 155 1ff/cc cc/1ff 1b6 16d db 74 e9 1a7 14e 9d 1d3 5c b9 197 12e e5 1cb"),
    Place::parse(0x211, "80 100 180 100/40 40/100 2 1 3 1/4 4/1 aa 1ff 155 1ff/cc cc/1ff 1b6 16d db 74 e9 1a7 14e 9d 1d3 5c b9 197 12e e5 1cb"),
];
