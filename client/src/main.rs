//! The desktop client.

fn main() -> std::process::ExitCode {
    snakepit_client::main()
}
