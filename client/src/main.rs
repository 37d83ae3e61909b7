//! The client: a desktop program, or the WebAssembly of the page.

fn main() -> std::process::ExitCode {
    snakepit_client::main()
}
