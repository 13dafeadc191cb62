fn main() -> std::process::ExitCode {
    simtest::test_scenarios("scenarios")
}
