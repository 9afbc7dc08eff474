//! The `twinboard` command.

fn main() -> std::process::ExitCode {
    twinboard::run_command_line()
}
