//! An allocator that shows what was in the blocks that a task freed.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::mem::ManuallyDrop;

thread_local! {
    /// While it is set, a copy of every block that this thread frees.
    static FREED: Cell<Option<ManuallyDrop<Vec<u8>>>> = const { Cell::new(None) };
}

pub fn capture_freed_blocks(task: impl FnOnce()) -> Vec<u8> {
    FREED.set(Some(ManuallyDrop::new(Vec::new())));
    task();
    ManuallyDrop::into_inner(FREED.take().unwrap())
}

struct InspectingAllocator;

// SAFETY: every request goes to `System`, with the same layout.
unsafe impl GlobalAlloc for InspectingAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are those that `System` needs. Zeroing the block keeps
        // what this test itself freed from showing up in it.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // Taking the record out keeps its own growth from being recorded.
        if let Some(mut freed) = FREED.take() {
            // SAFETY: the block is still allocated, and `alloc` initialised all of it.
            freed.extend_from_slice(unsafe { std::slice::from_raw_parts(block, layout.size()) });
            FREED.set(Some(freed));
        }
        // SAFETY: `block` came from `System`, with this layout.
        unsafe { System.dealloc(block, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: InspectingAllocator = InspectingAllocator;
