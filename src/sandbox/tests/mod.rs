//! Real programs, really run.

#[cfg(target_os = "linux")]
mod containment;
mod languages;
mod limits;

use tempfile::TempDir;

use super::*;

/// Time enough for any program that ends, on a loaded machine.
const AMPLE: RunLimits =
    RunLimits { time: Duration::from_secs(20), memory: 256 << 20, output: 1 << 20 };

fn folder_of(files: &[(&str, impl AsRef<[u8]>)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, content) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }
    folder
}

fn built(files: &[(&str, impl AsRef<[u8]>)]) -> Result<Program, BuildFailure> {
    let (folder, open) = (folder_of(files), Containment::default());
    build(&Submission::Path(folder.path().into()), &Recipe::default(), &open).unwrap()
}

fn shell_within(containment: &Containment, script: &str) -> Program {
    command::prepare(&["sh", "-c", script].map(OsString::from), containment).unwrap()
}

fn shell(script: &str) -> Program {
    shell_within(&Containment::default(), script)
}

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).trim().to_owned()
}

/// What a program that ends well prints.
#[track_caller]
fn output(program: &Program, input: &str) -> String {
    let run = program.run(input.as_bytes(), AMPLE).unwrap();
    assert_eq!(run.ending, Ending::Exited(0), "{}", text(&run.stderr));
    text(&run.stdout)
}
