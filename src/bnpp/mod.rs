//! The BN++ proof of knowledge, made non-interactive.
//!
//! The prover splits a witness among N simulated parties, has them check the products of a
//! [`Relation`], and opens all but one of them; it does so τ times. The verifier replays the opened
//! parties. Start at `prover` and `verifier`, whose step numbers are those of `docs/aimer.md`.

mod affine;
mod check;
mod group;
mod node_cache;
mod params;
mod pipeline;
mod plan;
mod proof;
mod prover;
mod relation;
mod seed;
mod shares;
mod transcript;
mod tree;
mod verifier;
mod workspace;

pub use params::Parameters;
pub use plan::{Role, count_frame_words};
pub use prover::prove;
pub use relation::{Affine, Multiplier, Product, Relation, Witness};
pub use verifier::{Claim, verify};
pub use workspace::Setup;
pub(crate) use workspace::make_setup;
