//! A signal leaves no draft behind, and no student's program alive.

use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use crate::support::{Desk, PROGRAM};

#[track_caller]
fn wait_until(mut is_so: impl FnMut() -> bool) {
    let mut tries = (0..6000).inspect(|_| std::thread::sleep(Duration::from_millis(10)));
    assert!(tries.any(|_| is_so()));
}

fn start(desk: &Desk, args: &[&str]) -> Child {
    let mut command = Command::new(PROGRAM);
    command.args(args).current_dir(desk.path("")).env("TMPDIR", desk.path("tmp"));
    command.stderr(Stdio::null()).spawn().unwrap()
}

#[track_caller]
fn stop(mut child: Child, signal: i32) {
    Command::new("sh").args(["-c", &format!("kill -{signal} {}", child.id())]).status().unwrap();
    assert_eq!(child.wait().unwrap().signal(), Some(signal));
}

#[test]
fn a_long_output_leaves_nothing() {
    let endless = ["--puzzle", "queens", "--size", "14", "--max-steps", "0"];
    let commands = [
        ("trace", "-o", "out/t.json"),
        ("render", "-o", "out/t.gif"),
        ("render", "--frames-dir", "out"),
    ];
    for ((command, flag, output), signal) in commands.into_iter().zip([2, 15, 15]) {
        let desk = Desk::new();
        fs::create_dir(desk.path("out")).unwrap();
        let child = start(&desk, &[&[command, flag, output], &endless[..]].concat());
        let files = || fs::read_dir(desk.path("out")).unwrap().count();
        wait_until(|| files() > 0);
        stop(child, signal);
        assert_eq!(files(), 0, "{output}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_closed_terminal_ends_the_programs_and_their_children() {
    let desk = Desk::new();
    let forks = r#"fn main() {
        let child = std::process::Command::new("sleep").arg("600").spawn().unwrap();
        std::fs::write("draft", child.id().to_string()).unwrap();
        std::fs::rename("draft", "child").unwrap();
        std::thread::sleep(std::time::Duration::from_secs(600)); }"#;
    fs::create_dir(desk.write("class/a.rs", forks).path("tmp")).unwrap();
    // Under `nohup`, the test would pass on its own deafness to the signal.
    let mut command = Command::new("env");
    command.args(["--default-signal=HUP", PROGRAM, "grade", "class", "-o", "out"]);
    let grader =
        command.current_dir(desk.path("")).env("TMPDIR", desk.path("tmp")).spawn().unwrap();
    let mut child = None;
    wait_until(|| {
        let mut files = walkdir::WalkDir::new(desk.path("tmp")).into_iter().flatten();
        child = files
            .find(|file| file.file_name() == "child")
            .and_then(|file| fs::read_to_string(file.path()).ok());
        child.is_some()
    });
    stop(grader, 1);
    let stat = format!("/proc/{}/stat", child.unwrap());
    wait_until(|| fs::read_to_string(&stat).ok().is_none_or(|stat| stat.contains(") Z")));
    assert_eq!(fs::read_dir(desk.path("tmp")).unwrap().count(), 0);
}

#[test]
fn an_output_that_is_standard_input_is_refused() {
    let desk = Desk::new();
    for args in [
        &["trace", "-", "-o", "m.txt"][..],
        &["render", "-", "-o", "m.png"],
        &["check", "--answer", "-", "--explain", "m.png"],
    ] {
        let name = args[args.len() - 1];
        let input = fs::File::open(desk.write(name, "1 1\n1 1\n").path(name)).unwrap();
        let output = Command::new(PROGRAM)
            .args(args)
            .current_dir(desk.path(""))
            .stdin(input)
            .output()
            .unwrap();
        assert!(
            String::from_utf8_lossy(&output.stderr).contains("is the input file"),
            "{output:?}"
        );
        assert_eq!((output.status.code(), &*desk.text(name)), (Some(2), "1 1\n1 1\n"));
    }
}
