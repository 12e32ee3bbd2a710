use super::*;

#[test]
#[ignore = "needs gcc and Python"]
fn junit_is_read_by_an_xml_parser_whatever_the_program_prints() {
    let desk = desk_with_quiz();
    let noise = r#"if (cols == 2) return !!fputs("<b>&]]>\1\33[0m\357\277\277", stderr);"#;
    let search = "walk(0, 0, 0);";
    desk.write("a.c", c_that_never_restores().replace(search, &format!("{noise} {search}")));
    let outcome = desk.run(&["check", "a.c", "--fixtures", "quiz", "--format", "junit"]);
    assert!(outcome.code == 1 && !outcome.stdout.contains("staircase"), "{outcome:?}");
    desk.write("report.xml", outcome.stdout);
    let reader = "import xml.etree.ElementTree as xml
assert sorted(xml.parse('report.xml').getroot().attrib) == ['errors', 'failures', 'name', 'tests']
suite = xml.parse('report.xml').find('testsuite')
print(*(suite.get(count) for count in ('tests', 'failures', 'errors')))
for case in suite.iter('testcase'): print(case.get('name'), *(c.get('type') for c in case))
print('<b>&]]>' in suite.find('*/error').text)";
    let read = outcome_of(&desk, Command::new("python3").args(["-c", reader]));
    assert_eq!(read.stdout, "3 1 1\ncorridor\nroom crash\nhidden-1 wrong\nTrue\n", "{read:?}");
}
