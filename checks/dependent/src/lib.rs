//! What Linux knows of this process.

/// A field of `/proc/self/status` that is in KiB, such as `VmHWM`, the most that was ever resident.
pub fn read_memory_kib(field: &str) -> usize {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let line = status.lines().find(|line| line.starts_with(field)).unwrap();
    line.split_whitespace().nth(1).unwrap().parse().unwrap()
}

/// The pages that this thread has faulted in without reading a disk.
pub fn count_minor_faults() -> usize {
    let stat = std::fs::read_to_string("/proc/thread-self/stat").unwrap();
    stat.rsplit(')').next().unwrap().split_whitespace().nth(7).unwrap().parse().unwrap()
}
