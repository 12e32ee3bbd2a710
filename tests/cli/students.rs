//! The pages that a student reads: their commands print what they show.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use serde_json::Value;

use crate::support::{Desk, PROGRAM, repo};

struct Block {
    language: String,
    text: String,
    /// Nothing stands between it and the block before.
    follows: bool,
}

fn blocks(page: &str) -> Vec<Block> {
    let page = fs::read_to_string(repo(&format!("docs/{page}.md"))).unwrap();
    let parts: Vec<&str> = page.split("```").collect();
    let block = |pair: &[&str]| {
        let (language, text) = pair[1].split_once('\n').unwrap();
        Block { language: language.into(), text: text.into(), follows: pair[0].trim().is_empty() }
    };
    parts.chunks_exact(2).map(block).collect()
}

#[cfg(unix)]
#[test]
#[ignore = "needs bash, jq, Python and gcc"]
fn the_output_under_a_command_is_what_it_prints() {
    let bin = Path::new(PROGRAM).parent().unwrap().display();
    let path = format!("{bin}:{}", env::var("PATH").unwrap());
    for page in ["students", "inspect", "puzzles", "algorithms", "trace-format"] {
        let (desk, mut printed, mut compared) = (Desk::new(), String::new(), 0);
        std::os::unix::fs::symlink(repo("fixtures"), desk.path("fixtures")).unwrap();
        for Block { language, text, follows } in blocks(page) {
            match language.as_str() {
                // Pictures are slow, and print nothing.
                "sh" if text.contains(".gif") || text.contains(".html") => continue,
                "sh" => {
                    let mut bash = Command::new("bash");
                    bash.args(["-c", &text]).current_dir(desk.path("")).env("PATH", &path);
                    printed = String::from_utf8(bash.output().unwrap().stdout).unwrap();
                    continue;
                }
                "text" if follows => assert_eq!(printed, text, "{page}"),
                "json" if follows => {
                    let json = |text: &str| serde_json::from_str::<Value>(text).unwrap();
                    assert_eq!(json(&printed), json(&text), "{page}");
                }
                _ => continue,
            }
            compared += 1;
        }
        assert!(compared > 0, "{page}");
    }
}
