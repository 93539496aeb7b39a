//! Key files by path.

mod read;
mod staging;
#[cfg(unix)]
mod unix;
mod write;

pub use read::read_file;
pub use write::{KeyKind, create_file, replace_file};
