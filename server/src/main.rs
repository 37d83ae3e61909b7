fn main() -> std::process::ExitCode {
    snakepit_server::main()
}
