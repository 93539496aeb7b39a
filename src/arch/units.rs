//! The groups of instructions that kernels are written over.

use super::words::{Words, swap_by_shifts};

/// Some instructions, and proof that this CPU has them.
pub trait Unit: Copy {
    /// Calls `kernel` from a function that is compiled with these instructions.
    ///
    /// The kernel, and all that it calls with a vector, must be `#[inline(always)]`. Otherwise
    /// the result is the same but each instruction becomes a call.
    fn run<R>(self, kernel: impl FnOnce() -> R) -> R;
}

/// A back end: a unit for each kind of work. Tiers that differ in one unit share the others' code.
pub trait Tier: Copy {
    type Hash: HashUnit;
    type Multiply: MultiplyUnit;
    type Matrix: MatrixUnit;

    fn get_units(self) -> Units<Self>;
}

pub struct Units<T: Tier> {
    pub hash: T::Hash,
    pub multiply: T::Multiply,
    pub matrix: T::Matrix,
}

/// The instructions for Keccak.
pub trait HashUnit: Unit {
    /// The vector for independent states.
    type Lanes: Words<Self>;

    /// The fastest home for a single state. It has one lane.
    type Serial: Words<Self>;

    /// Present if moving bytes takes one instruction, and rotating a word several.
    const SHUFFLES: Option<Shuffles<Self::Lanes>> = None;
}

/// Ways to move bytes within each 128-bit half of a vector.
pub struct Shuffles<V> {
    /// Moves each byte up by this many positions, cyclically.
    pub rotate: fn(V, usize) -> V,
    /// Takes a byte of each vector in turn: the low eight of each, then the high eight.
    pub zip: fn([V; 2]) -> [V; 2],
    /// Undoes `zip`.
    pub unzip: fn([V; 2]) -> [V; 2],
    /// Moves nothing, but makes the compiler have the value in a register at this point.
    pub pin_to_register: fn(V) -> V,
}

/// The instructions for carry-less multiplication.
pub trait MultiplyUnit: Unit {
    type Vector: Words<Self>;

    /// A 128-bit value for each lane, in whatever order the multiplier leaves them.
    type Product: Copy;

    /// Whether multiplying by a sparse constant is cheaper than shifting for each of its terms.
    const CHEAP_CLMUL: bool = false;

    /// The carry-less product in each lane.
    fn clmul(self, a: Self::Vector, b: Self::Vector) -> Self::Product;

    fn add_products(a: Self::Product, b: Self::Product) -> Self::Product;

    /// The low and the high word of each lane's product.
    fn split_product(product: Self::Product) -> [Self::Vector; 2];
}

/// Multiplies every byte of a vector by the 8×8 bit matrix in its lane of another. Bit `i` of a result is the parity of
/// the input masked by byte `7 - i` of the matrix.
pub type BlockProduct<U, V> = fn(U, V, V) -> V;

/// The instructions for bit matrices, and for any other work on plain words.
pub trait MatrixUnit: Unit {
    type Vector: Words<Self>;

    const BLOCK_PRODUCT: Option<BlockProduct<Self, Self::Vector>> = None;

    /// How many words fill a vector with one byte of each, or without a block product one bit.
    const BATCH: usize = Self::Vector::LANES * if Self::BLOCK_PRODUCT.is_some() { 8 } else { 64 };

    /// Transposes 2×2 cells of `BITS`-wide fields: the odd fields of `a` are swapped with the
    /// even fields of `b`.
    #[inline(always)]
    fn swap_fields<const BITS: u32>(self, a: Self::Vector, b: Self::Vector) -> [Self::Vector; 2] {
        swap_by_shifts::<_, _, BITS>(self, a, b)
    }
}
