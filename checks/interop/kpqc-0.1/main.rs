//! Interoperation with `kpqc` 0.1, which speaks v260130.

#[path = "../kpqc.rs"]
mod exchange;

use aimer::v260130 as format;

fn main() {
    exchange::run();
}
