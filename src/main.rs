//! The `tilepath` program.

fn main() -> std::process::ExitCode {
    tilepath::cli::main()
}
