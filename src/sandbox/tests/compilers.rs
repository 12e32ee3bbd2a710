//! Sources that one compiler takes and another refuses or traps on. Run these with each compiler
//! first on `PATH`.

use encoding_rs::{BIG5, GBK, SHIFT_JIS};

use super::*;

#[test]
#[ignore = "needs g++"]
fn a_cpp_function_that_lacks_its_return_runs_on() {
    let source = "#include <iostream>\nbool show(uint8_t n) { std::cout << 2 * n; }
        int main() { int n; std::cin >> n; char narrow[] = {n}; show(narrow[0]); }";
    assert_doubles(&[("a.cpp", source)]);
}

#[test]
#[ignore = "needs gcc"]
fn old_c_builds() {
    let source = "twice(n) { if (!n) return; return 2 * n; }
        void show(int n) { return printf(\"%d\", n); }
        main() { int n; char *p = &n; int address = p; scanf(\"%d\", p); show(twice(n)); }";
    // No flag makes clang take such a declaration.
    let is_clang = toolchain::C.as_ref().unwrap().is_clang;
    assert_doubles(&[("a.c", [if is_clang { "" } else { "int twice(n);" }, source].concat())]);
}

#[test]
#[ignore = "needs gcc"]
fn a_character_that_ends_in_a_backslash_swallows_nothing() {
    for (encoding, word) in
        [(BIG5, "成功"), (SHIFT_JIS, "ゴールまで到達可能"), (BIG5, "讀入迷宮並檢查是否成功")]
    {
        let source = format!("int main() {{ // {word}\nprintf(\"{word}\");\n}}");
        let program = built(&[("a.c", encoding.encode(&source).0)]).unwrap();
        assert_eq!(program.run(b"", AMPLE).unwrap().stdout, &*encoding.encode(word).0, "{word}");
    }
    assert_doubles(&[("a.c", SHIFT_JIS.encode("int main() { // 表\r\nputs(\"42\"); }").0)]);
}

#[test]
#[ignore = "needs Java"]
fn a_java_string_keeps_its_bytes_even_if_the_encoding_is_misjudged() {
    let source = "class A { public static void main(String[] a) { System.out.print(\"无解\"); } }";
    let program = built(&[("A.java", GBK.encode(source).0)]).unwrap();
    assert_eq!(program.run(b"", AMPLE).unwrap().stdout, [0xce, 0xde, 0xbd, 0xe2]);
}

#[test]
#[ignore = "needs Java"]
fn java_needs_no_class() {
    let source = "import java.util.List;\nint twice(int n) { return 2 * n; }
        void main() { List<String> lines = new ArrayList<>(); lines.add(IO.readln());
        IO.println(twice(Integer.parseInt(lines.get(0)))); }";
    assert_doubles(&[("hw-1.java", source)]);
}

#[test]
#[ignore = "needs gcc"]
fn a_link_error_is_summed_up_by_its_name() {
    let message = refusal(&[("a.c", "int main() { prinft(\"a\"); prinft(\"b\"); }")]);
    assert_eq!(message, "error: `prinft` is used but never defined");
}

#[test]
#[ignore = "needs gcc"]
fn a_program_knows_that_it_is_being_judged() {
    assert_doubles(&[("a.c", "int main() {\n#ifdef ONLINE_JUDGE\nputs(\"42\");\n#endif\n}")]);
}
