//! The `wazir` command.

fn main() -> std::process::ExitCode {
    wazir::cli::main(wazir::Registry::standard())
}
