//! What a function leaves on the stack. Linux lets safe code read that.

use std::fs::File;
use std::hint::black_box;
use std::os::unix::fs::FileExt;

const FILL_BYTE: u8 = 0xa5;
const DEPTH: usize = 1 << 20;

/// Runs `task` on a thread of its own, and returns the stack that it used, deepest byte first.
pub fn capture_stack(task: impl FnOnce() + Send) -> Vec<u8> {
    let inspect = || {
        let (memory, mut image) = (File::open("/proc/self/mem").unwrap(), vec![0; DEPTH]);
        let bottom = fill_stack();
        let top = run_below_spacer(task);
        memory.read_exact_at(&mut image[..top - bottom], bottom as u64).unwrap();
        image[..top - bottom].iter().copied().skip_while(|&byte| byte == FILL_BYTE).collect()
    };
    let thread = std::thread::Builder::new().stack_size(4 * DEPTH);
    std::thread::scope(|scope| thread.spawn_scoped(scope, inspect).unwrap().join().unwrap())
}

/// Returns the lowest address that it filled.
#[inline(never)]
fn fill_stack() -> usize {
    black_box(&[black_box(FILL_BYTE); DEPTH]).as_ptr().addr()
}

/// Runs `task` deep enough that reading the stack will not disturb it. Returns where it started.
#[inline(never)]
fn run_below_spacer(task: impl FnOnce()) -> usize {
    #[inline(never)]
    fn call_task(task: impl FnOnce()) {
        task();
    }
    let spacer = [black_box(0_u8); 4096];
    black_box(&spacer);
    call_task(task);
    black_box(&spacer).as_ptr().addr()
}

/// Whether nothing went deeper than a wipe. Below its zeros is only the call that wrote them.
pub fn is_deepest_frame_wiped(stack: &[u8]) -> bool {
    stack[256..4096].iter().all(|&byte| byte == 0)
}
