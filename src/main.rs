fn main() -> std::process::ExitCode {
    mazetrace::command_line()
}
