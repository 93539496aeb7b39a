//! The limits on stack and heap, on every back end.
//!
//! `--nocapture` prints what was measured.

#[macro_use]
mod support;

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::hint::black_box;

use aimer::internals::{on_backend, supported_backends};
use aimer::signature::{Keypair, Signer, Verifier};
use aimer::{Generate, ParameterSet, SigningKey, VerifyingKey};

const KIB: usize = 1024;

/// Generates a key, loads both halves again, signs and verifies.
fn run_life_cycle<P: ParameterSet>() {
    let bytes = SigningKey::<P>::generate().to_bytes();
    let key = SigningKey::<P>::try_from(bytes.as_ref()).unwrap();
    let (signature, bytes) = (key.sign(b"message"), key.verifying_key().to_bytes());
    drop(key);
    VerifyingKey::<P>::try_from(bytes.as_ref()).unwrap().verify(b"message", &signature).unwrap();
}

/// An unoptimised build sets `AIMER_STACK_KIB` to 512.
fn get_stack_limit() -> usize {
    std::env::var("AIMER_STACK_KIB").map_or(128, |kib| kib.parse().unwrap()) * KIB
}

/// An overflow aborts the test run.
#[test]
fn every_set_fits_a_small_thread() {
    fn check<P: ParameterSet>(backend: &'static str, limit: usize) {
        // Unoptimised, these sets take minutes, and they have the frames of the `f` sets.
        if std::env::var_os("AIMER_STACK_KIB").is_some()
            && ["aimer192s", "aimer256s"].contains(&P::NAME)
        {
            return;
        }
        let task = move || on_backend(backend, run_life_cycle::<P>);
        std::thread::Builder::new().stack_size(limit).spawn(task).unwrap().join().unwrap();
    }
    let limit = get_stack_limit();
    std::thread::scope(|scope| {
        for backend in supported_backends() {
            scope
                .spawn(move || for_each_set!(check(backend, limit) in v3, v2, samples, v1_samples));
        }
    });
}

#[test]
#[cfg(target_os = "linux")]
fn the_stack_stays_within_its_limit() {
    fn check<P: ParameterSet>(backend: &'static str) {
        let used =
            support::stack::capture_stack(move || on_backend(backend, run_life_cycle::<P>)).len();
        println!("{backend} {} {}: {} KiB of stack", P::FORMAT, P::NAME, used.div_ceil(KIB));
        assert!(used < get_stack_limit());
    }
    for backend in supported_backends() {
        for_each_set!(check(backend) in v3, v2, samples, v1_samples);
    }
}

#[test]
fn the_heap_stays_within_its_limits() {
    fn check<P: ParameterSet>() {
        let whole = measure_peak_heap(run_life_cycle::<P>);
        let key = SigningKey::<P>::generate();
        let (public, signature) = (key.verifying_key(), key.sign(b"message"));
        let verifying = measure_peak_heap(|| public.verify(b"message", &signature).unwrap());

        let set = format!("{} {} {}", aimer::backend(), P::FORMAT, P::NAME);
        println!(
            "{set}: {} KiB of heap, {} KiB to verify",
            whole.div_ceil(KIB),
            verifying.div_ceil(KIB)
        );
        let limit = if P::NAME == "aimer128f" { 94 * KIB } else { 34 * KIB * KIB / 10 };
        assert!(whole <= limit, "{set}");
        assert!(verifying < 256 * KIB, "{set}");
    }
    for backend in supported_backends() {
        on_backend(backend, || for_each_set!(check() in v3, v2));
    }
}

/// `portable` needs the least heap, and would take the longest.
#[test]
fn the_other_schemes_stay_within_their_limits() {
    fn check<P: ParameterSet>(limit: usize) {
        let thread = std::thread::Builder::new().stack_size(get_stack_limit());
        let backend = aimer::backend();
        let task = move || on_backend(backend, || measure_peak_heap(run_life_cycle::<P>));
        let whole = thread.spawn(task).unwrap().join().unwrap();
        println!("{backend} {} {}: {} KiB of heap", P::FORMAT, P::NAME, whole.div_ceil(KIB));
        assert!(whole <= limit * KIB * KIB, "{backend} {} {}", P::FORMAT, P::NAME);

        let bytes = SigningKey::<P>::generate().verifying_key().to_bytes();
        let public = measure_retained_heap(|| VerifyingKey::<P>::try_from(bytes.as_ref()).unwrap());
        assert!(public < if P::FORMAT == "v1" { 25 * KIB } else { KIB });
    }
    for backend in supported_backends().into_iter().filter(|&backend| backend != "portable") {
        on_backend(backend, || {
            for_each_set!(check(4) in faest::v3, faest::v2);
            for_each_set!(check(8) in mqom::v3, mqom::v2);
            for_each_set!(check(9) in v1);
        });
    }
}

/// What a batch holds beyond its results does not grow with its length.
#[test]
fn a_long_batch_needs_no_more_working_memory_than_a_short_one() {
    type P = aimer::v3::Aimer128f;
    let key = SigningKey::<P>::generate();
    let (signature, one_signature) = (key.sign(b""), measure_retained_heap(|| key.sign(b"")));
    let working_memory = |count: usize| {
        let (messages, items) =
            (vec![&b""[..]; count], vec![(key.as_ref(), &b""[..], &signature); count]);
        [
            measure_peak_heap(|| drop(key.sign_batch(&messages)))
                - count * (size_of_val(&signature) + one_signature),
            measure_peak_heap(|| drop(aimer::verify_batch(&items)))
                - count * size_of::<Result<(), aimer::Error>>(),
        ]
    };
    let [short, long] = [100, 3000].map(working_memory);
    println!("{short:?} bytes to sign and to verify a batch");
    assert_eq!(short, long);
    assert!(short.iter().all(|&bytes| bytes < 512 * KIB));
}

#[test]
fn clones_share_what_a_key_expanded() {
    let key = SigningKey::<aimer::v3::Aimer256f>::generate();
    assert_eq!(measure_peak_heap(|| drop(black_box((key.clone(), key.verifying_key())))), 0);
    assert!(measure_peak_heap(|| drop(black_box(key.sign(b"the allocator does count")))) > 0);
}

thread_local! {
    /// The bytes that this thread holds, and the most that it has held.
    static HEAP: Cell<(usize, usize)> = const { Cell::new((0, 0)) };
}

fn measure_peak_heap(task: impl FnOnce()) -> usize {
    HEAP.set((0, 0));
    task();
    HEAP.get().1
}

fn measure_retained_heap<T>(make: impl FnOnce() -> T) -> usize {
    HEAP.set((0, 0));
    let _value = make();
    HEAP.get().0
}

struct CountingAllocator;

// SAFETY: every request goes to `System` unchanged.
unsafe impl GlobalAlloc for CountingAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let (held, peak) = HEAP.get();
        HEAP.set((held + layout.size(), peak.max(held + layout.size())));
        // SAFETY: the caller's promises are those that `System` needs.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        let (held, peak) = HEAP.get();
        HEAP.set((held.saturating_sub(layout.size()), peak));
        // SAFETY: `block` came from `System`, with this layout.
        unsafe { System.dealloc(block, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;
