fn main() -> std::process::ExitCode {
    simtest::main()
}
