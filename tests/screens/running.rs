//! Programs that a test starts.

use std::{
    path::Path,
    process::{Child, ChildStdout, Command},
};

/// One of the project's programs, from the folder that this test was built in.
pub fn program(name: &str) -> Command {
    let file = format!("{name}{}", std::env::consts::EXE_SUFFIX);
    let path = Path::new(env!("CARGO_BIN_EXE_snakepit")).with_file_name(file);
    assert!(path.exists(), "run `cargo build` first");
    Command::new(path)
}

/// A program that is killed when this is dropped.
pub struct Running(Child);

impl Running {
    pub fn start(command: &mut Command) -> Self {
        Self(command.spawn().unwrap_or_else(|error| panic!("can't run {command:?}: {error}")))
    }

    /// `None` while it runs.
    #[allow(dead_code, reason = "only the tests of the real window use it")]
    pub fn exit_code(&mut self) -> Option<i32> {
        self.0.try_wait().unwrap()?.code()
    }

    pub fn output(&mut self) -> ChildStdout {
        self.0.stdout.take().expect("the output is piped")
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}
