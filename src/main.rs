//! The `spawnstat` command.

fn main() -> std::process::ExitCode {
    spawnstat::main()
}
