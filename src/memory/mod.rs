//! Where values are stored, and how they are wiped.

mod bytes;
mod table;
mod values;
#[cfg(feature = "_cipher")]
mod vectors;
mod workspace;

pub use bytes::*;
pub use table::Table;
pub use values::{Secret, Shared, Zeroable, try_construct_in_place};
#[cfg(feature = "_cipher")]
pub use vectors::Vectors;
pub use workspace::*;
