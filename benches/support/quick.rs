//! Criterion settings under which the whole suite takes minutes.

use std::time::Duration;

use criterion::Criterion;

pub fn configure_criterion() -> Criterion {
    Criterion::default()
        .warm_up_time(Duration::from_millis(100))
        .measurement_time(Duration::from_millis(400))
        .sample_size(20)
        .nresamples(10_000)
        .configure_from_args()
}
