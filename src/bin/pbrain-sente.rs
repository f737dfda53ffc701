fn main() -> std::process::ExitCode {
    sente::engine_main()
}
