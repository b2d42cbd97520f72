//! Whole commands, files and all.

use std::process::{Command, Stdio};
use std::time::Duration;

use tempfile::TempDir;

use crate::table::seconds;

/// The command, about to run on a scenario in a folder of its own.
pub struct Invocation {
    command: Command,
    _folder: TempDir,
}

impl Invocation {
    /// `arguments` begin with the subcommand; the scenario's file follows them.
    pub fn new(arguments: &[&str], scenario: &str) -> Self {
        let folder = tempfile::tempdir().expect("there is a scratch folder");
        std::fs::write(folder.path().join("bench.toml"), scenario).expect("it is writable");
        let mut command = Command::new(env!("CARGO_BIN_EXE_spawnstat"));
        command.current_dir(&folder).args(arguments).arg("bench.toml");
        command.stdout(Stdio::null()).stderr(Stdio::null());
        Self { command, _folder: folder }
    }

    /// `spawnstat run`.
    pub fn run(scenario: &str, threads: usize) -> Self {
        Self::new(&["run", "--quiet", "--threads", &threads.to_string()], scenario)
    }

    pub fn seconds(mut self) -> f64 {
        seconds(|| {
            let status = self.command.status().expect("the command starts");
            assert!(status.success(), "{:?}: {status}", self.command);
        })
    }

    /// `None` where there is no `/proc` to ask.
    pub fn peak_megabytes(mut self) -> Option<f64> {
        let mut child = self.command.spawn().expect("the command starts");
        let mut kilobytes = None;
        while child.try_wait().expect("the command can be watched").is_none() {
            kilobytes = peak_kilobytes(child.id()).or(kilobytes);
            std::thread::sleep(Duration::from_millis(1));
        }
        let status = child.wait().expect("the command has ended");
        assert!(status.success(), "{:?}: {status}", self.command);
        kilobytes.map(|kilobytes| kilobytes / 1024.0)
    }
}

fn peak_kilobytes(process: u32) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    peak.trim_end_matches("kB").trim().parse().ok()
}
