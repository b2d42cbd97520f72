//! Scratch folders, the command, and reading what it writes.

pub mod map;
pub mod world;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use spawnstat::{Results, Row, Scenario};
use statrs::distribution::{ContinuousCDF, Normal};

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

pub fn data(path: &str) -> PathBuf {
    Path::new(ROOT).join("tests/data").join(path)
}

pub fn shared(path: &str) -> PathBuf {
    Path::new(
        &std::env::var_os("SPAWNSTAT_SHARED")
            .expect("SPAWNSTAT_SHARED names the folder of real files"),
    )
    .join(path)
}

pub fn shipped_map(name: &str) -> PathBuf {
    Path::new(ROOT).join(format!("scenarios/civ6/maps/{name}.Civ6Map"))
}

pub fn run_in(folder: impl AsRef<Path>, scenario: &str) -> Results {
    Scenario::parse(scenario, folder).unwrap_or_else(|error| panic!("{error}\n{scenario}")).run()
}

pub fn terraria(settings: &str) -> Results {
    run_in(data("terraria"), &format!("game = 'terraria'\n{settings}"))
}

pub fn civ6(settings: &str) -> Results {
    run_in(data("civ6"), &format!("game = 'civ6'\n{settings}"))
}

/// A row of the only case.
pub fn row<'a>(results: &'a Results, metric: &str, subject: &str) -> Row<'a> {
    results
        .find("default", metric, subject)
        .unwrap_or_else(|| panic!("no row for {metric}, {subject}"))
}

pub fn mean(results: &Results, metric: &str, subject: &str) -> f64 {
    row(results, metric, subject).mean.unwrap_or_else(|| panic!("{metric}, {subject} is undefined"))
}

/// Within 4.5 standard errors: with 60 or more replicates, a false alarm once in 30,000 checks.
#[track_caller]
pub fn assert_near(row: Row<'_>, expected: f64) {
    assert!(
        (row.mean.unwrap() - expected).abs()
            <= 4.5 * row.std_error.unwrap() + 1e-9 * expected.abs(),
        "expected {expected}: {row:?}"
    );
}

/// The z that keeps the false alarms of so many two-sided checks at 1% in all, and at least 4.5.
pub fn z_limit(checks: usize) -> f64 {
    Normal::standard().inverse_cdf(1.0 - 0.005 / checks as f64).max(4.5)
}

pub type Record = BTreeMap<String, String>;

pub fn records(path: impl AsRef<Path>) -> Vec<Record> {
    csv::Reader::from_path(&path)
        .unwrap_or_else(|error| panic!("{:?}: {error}", path.as_ref()))
        .deserialize()
        .map(Result::unwrap)
        .collect()
}

pub fn number(record: &Record, column: &str) -> f64 {
    record[column].parse().unwrap_or_else(|_| panic!("{column} in {record:?}"))
}

pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

pub struct Scratch(tempfile::TempDir);

impl Scratch {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn simulate(&self, scenario: &str) -> Results {
        run_in(self.path(""), scenario)
    }

    /// `|` stands for a space inside an argument.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_spawnstat"));
        command
            .current_dir(self.path(""))
            .args(arguments.split(' ').map(|argument| argument.replace('|', " ")));
        command
    }

    #[track_caller]
    pub fn expect(&self, status: i32, arguments: &str) -> Ran {
        let output = self.command(arguments).output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        let ran = Ran { status: output.status.code().unwrap_or(-1), out, err };
        assert_eq!(ran.status, status, "spawnstat {arguments}\n{}{}", ran.out, ran.err);
        ran
    }

    #[track_caller]
    pub fn ok(&self, arguments: &str) -> Ran {
        self.expect(0, arguments)
    }

    /// Every result below a folder, without spawnstat's own state.
    pub fn tree(&self, folder: &str) -> BTreeMap<PathBuf, String> {
        let root = self.path(folder);
        let entries = walkdir::WalkDir::new(&root)
            .into_iter()
            .filter_entry(|entry| entry.file_name() != ".spawnstat")
            .map(Result::unwrap);
        let files = entries.filter(|entry| entry.file_type().is_file());
        files
            .map(|file| {
                (
                    file.path().strip_prefix(&root).unwrap().to_owned(),
                    fs::read_to_string(file.path()).unwrap(),
                )
            })
            .collect()
    }

    #[track_caller]
    pub fn assert_same_trees(&self, one: &str, other: &str) {
        let one = self.tree(one);
        let other = self.tree(other);
        assert!(!one.is_empty(), "there are no results");
        assert_eq!(one.keys().collect::<Vec<_>>(), other.keys().collect::<Vec<_>>());
        for (path, text) in &one {
            let lines = text.lines().zip(other[path].lines()).find(|(one, other)| one != other);
            assert!(*text == other[path], "{path:?} differs, first at {lines:?}");
        }
    }
}

/// The checksum that stored state carries, and that names its files.
pub fn stored_checksum(text: &str) -> String {
    base16ct::lower::encode_string(&<sha2::Sha256 as sha2::Digest>::digest(text)[..16])
}

#[track_caller]
pub fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no `{part}` in:\n{text}");
    }
}

#[track_caller]
pub fn assert_lacks(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(!text.contains(part), "`{part}` is in:\n{text}");
    }
}
