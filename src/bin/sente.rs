fn main() -> std::process::ExitCode {
    sente::tools_main()
}
