//! Interoperation with `kpqc` 0.2, which speaks v3.

#[path = "../kpqc.rs"]
mod exchange;

use aimer::v3 as format;

fn main() {
    exchange::run();
}
