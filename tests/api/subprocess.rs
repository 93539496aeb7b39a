//! Running a test again, in a process whose limits and descriptors a shell has set.

use std::path::{Path, PathBuf};
use std::process::{Command, Output};

const PATH_VARIABLE: &str = "AIMER_TEST_PATH";

/// The path that the parent passed, if this is the child.
pub fn get_child_path() -> Option<PathBuf> {
    std::env::var_os(PATH_VARIABLE).map(PathBuf::from)
}

/// Runs `script`, in which `"$@"` runs the calling test and `$AIMER_TEST_PATH` is `path`.
pub fn rerun_test(script: &str, path: &Path) -> Output {
    let thread = std::thread::current();
    let mut command = Command::new("sh");
    command.args(["-c", script, "sh"]).arg(std::env::current_exe().unwrap());
    command.args(["--nocapture", "--exact", thread.name().expect("the test's name")]);
    command.env(PATH_VARIABLE, path).output().unwrap()
}

/// [`rerun_test`], which must pass.
pub fn assert_child_passes(script: &str, path: &Path) {
    let output = rerun_test(script, path);
    assert!(String::from_utf8_lossy(&output.stdout).contains("ok. 1 passed"), "{output:?}");
}
