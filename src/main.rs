//! The `tilepath` program.

fn main() -> std::process::ExitCode {
    tilepath::main()
}
