//! The AIMer signature scheme: a BN++ proof of knowing a preimage of AIM3, or of AIM2.

mod scheme;
pub mod sets;
