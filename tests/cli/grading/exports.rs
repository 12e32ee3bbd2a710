use serde_json::{Value, json};

use super::*;
use crate::support::repo;

fn field(results: &Value, name: &str) -> Value {
    results["tests"].as_array().unwrap().iter().map(|test| test[name].clone()).collect()
}

/// The script that follows `cat > gradescope/NAME` in the docs.
fn recipe(name: &str) -> String {
    let page = fs::read_to_string(repo("docs/teaching-assistants.md")).unwrap();
    let (_, rest) = page.split_once(&format!("cat > gradescope/{name} <<'EOF'\n")).unwrap();
    rest.split_once("\nEOF\n").unwrap().0.to_owned()
}

#[cfg(unix)]
#[test]
#[ignore = "needs gcc and Python"]
fn the_docs_run_autograder_writes_gradescopes_results() {
    let autograde = |file: &str, path: &str| {
        let desk = Desk::new();
        copy_in(&desk, "v1/gradebook/quiz", "source/assignment");
        desk.write("run_autograder", recipe("run_autograder"));
        desk.write(&format!("submission/{file}"), sample(file));
        fs::create_dir(desk.path("results")).unwrap();
        std::os::unix::fs::symlink(PROGRAM, desk.path("source/mazetrace")).unwrap();
        let mut script = Command::new("/bin/sh");
        script.arg("run_autograder").env("AUTOGRADER", desk.path("")).env("PATH", path);
        (outcome_of(&desk, &mut script).code, desk.text("results/results.json"))
    };
    let results = |file| {
        let (code, text) = autograde(file, &std::env::var("PATH").unwrap());
        assert!(code == 0 && !text.contains("staircase"), "{code}: {text}");
        serde_json::from_str::<Value>(&text).unwrap()
    };
    let wrong = results("dara.py");
    assert_eq!(field(&wrong, "score"), json!([1.0, 0.0, 0.0]));
    assert_eq!(field(&wrong, "max_score"), json!([1.0, 2.0, 4.0]));
    assert_eq!(field(&wrong, "status"), json!(["passed", "failed", "failed"]));
    assert_eq!(field(&wrong, "visibility"), json!(["visible", "visible", "after_published"]));
    assert_eq!(wrong["output_format"], "text");
    assert!(wrong["output"].as_str().unwrap().contains("forgot-restore"));
    assert_eq!(results("bo.c")["score"], 7.0);
    let unbuilt = results("eli.c");
    assert!(unbuilt["score"] == 0.0 && unbuilt["output"].as_str().unwrap().contains("eli.c:2:"));
    assert_eq!(autograde("bo.c", "/no-tools"), (1, String::new()));
}

#[test]
#[ignore = "needs Python"]
fn junit_is_read_by_an_xml_parser_whatever_the_program_prints() {
    let desk = desk_with_quiz();
    let noise = "if width == 2: exit('<b>&]]>\\x00\\x1b[0m\\uffff')\nvisit(0, 0)\n";
    desk.write("a.py", sample("dara.py").replace("visit(0, 0)\n", noise));
    let outcome = desk.run(&["check", "a.py", "--fixtures", "quiz", "--format", "junit"]);
    assert!(outcome.code == 1 && !outcome.stdout.contains("staircase"), "{outcome:?}");
    desk.write("report.xml", outcome.stdout);
    let reader = "import xml.etree.ElementTree as xml
suite = xml.parse('report.xml').find('testsuite')
print(*(suite.get(count) for count in ('tests', 'failures', 'errors')))
for case in suite.iter('testcase'): print(case.get('name'), *(c.get('type') for c in case))
print('<b>&]]>' in suite.find('*/error').text)";
    let read = outcome_of(&desk, Command::new("python3").args(["-c", reader]));
    assert_eq!(read.stdout, "3 1 1\ncorridor\nroom crash\nhidden-1 wrong\nTrue\n", "{read:?}");
}
