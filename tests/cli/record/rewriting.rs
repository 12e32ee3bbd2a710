//! A rewritten program prints what it printed before.
//!
//! Each program does random things to its arrays, prints all of them, and ends with a search.
//! Whatever `record` makes of that, it says so if the copy prints something else, or if it could
//! not rewrite a line.

use proptest::prelude::*;
use proptest::sample::select;

use crate::support::{Desk, seeded};

/// In a form, `@` stands for any expression, and `#` for one that is made an index.
struct Dialect {
    file: &'static str,
    /// With `BODY` for the statements.
    frame: &'static str,
    index: &'static str,
    expressions: &'static [&'static str],
    statements: &'static [&'static str],
}

const C: Dialect = Dialect {
    file: "random.c",
    frame: "#include <stdio.h>\n#define AT(r, c) a[r][c]\n\
        struct { int x, y; } s[4][4]; int a[4][4], b[16], n = 1, k, m[2][2] = {{1, 1}, {0, 1}};\n\
        int *p = b; int f(int x) { return x == n && k == 2 ? b[x & 15] : x / 2; }\n\
        void show(void) { for (int i = 0; i < 16; \
            i++) printf(\"%d %d %d,\", a[i / 4][i % 4], b[i], s[i / 4][i % 4].y); \
            printf(\"%d\\n\", k); }\n\
        void go(int r, int c) { if (r > 1 || c > 1 || !m[r][c]) return; m[r][c] = 2; \
            if (r == 1 && c == 1) return; go(r + 1, c); go(r, c + 1); }\n\
        int main(void) {\nBODY\ngo(0, 0); }\n",
    index: "(@) & 3",
    expressions: &[
        "a[#][#]",
        "b[#]",
        "*(p + (#))",
        "*(*(a + (#)) + (#))",
        "AT(#, #)",
        "s[#][#].y",
        "f(@)",
        "(@ + @) % 97",
        "((@) == (@))",
        "((@) == n && (@) == 3)",
        "(@ ? @ : @)",
        "(int)sizeof a[#]",
    ],
    statements: &[
        "a[#][#] = @; show();",
        "b[#] += @; show();",
        "n = @; a[k++ & 3][n & 3]++; show();",
        "if (@) --b[#]; else show();",
        "AT(#, #) = @;",
        "s[#][#].y = @;",
        "{ int *q = &a[#][#]; *q = @; }",
        "k = (a[#][1] = 5) + 1, show();",
        "a[#] // c\n[#] = @;",
    ],
};

const CPP: Dialect = Dialect {
    file: "random.cpp",
    frame: "#include <cstdio>\n#include <map>\n#include <set>\n\
            #include <vector>\nusing namespace std;\n\
        vector<vector<int>> a(4, vector<int>(4)); vector<vector<bool>> t(4, vector<bool>(4));\n\
        map<pair<int, int>, int> d; set<int> e; vector<int> l; \
            int n = 1, k, m[2][2] = {{1, 1}, {0, 1}};\n\
        int f(int x) { return x == n && k == 2 ? 7 : x / 2; }\n\
        void show() { for (auto &r : a) for (int x : r) printf(\"%d \", x); \
            printf(\"%d %zu %zu %zu\\n\", k, d.size(), e.size(), l.size()); }\n\
        void go(int r, int c) { if (r > 1 || c > 1 || !m[r][c]) return; m[r][c] = 2; \
            if (r == 1 && c == 1) return; go(r + 1, c); go(r, c + 1); }\n\
        int main() {\nBODY\ngo(0, 0); }\n",
    index: "(@) & 3",
    expressions: &[
        "a[#][#]",
        "a.at(#).at(#)",
        "int(t[#][#])",
        "(d[{#, #}])",
        "int(e.count(@))",
        "f(@)",
        "(@ + @) % 97",
        "int((@) == (@))",
        "int((@) == n && (@) == 3)",
    ],
    statements: &[
        "a[#][#] = @; show();",
        "t[#][#] = @;",
        "d[{#, #}] += 3;",
        "n = @; a[k++ & 3][n & 3]++; show();",
        "e.insert(@);",
        "e.erase(@), show();",
        "if (@) l.push_back(@); else if (l.size()) l.pop_back();",
        "{ int &q = a[#][#]; q = @; }",
        "swap(a[#][#], a[#][#]);",
    ],
};

const JAVA: Dialect = Dialect {
    file: "Random.java",
    frame: "import java.util.*;\npublic class Random {\n\
        static int[][] a = new int[4][4], m = {{1, 1}, {0, 1}}; static int n = 1, k; int own; \
            static Random o = new Random();\n\
        static List<Integer> l = new ArrayList<>(); static Set<Integer> e = new HashSet<>(); \
            static Map<Character, Integer> d = new TreeMap<>(Map.of('a', 1));\n\
        static int f(int x) { if (x == n && k == 2) return k++; else return x / 2; }\n\
        static void show() { System.out.println(Arrays.deepToString(a) + l + e + d + k + o.own); \
            }\n\
        static void go(int r, int c) { if (r > 1 || c > 1 || m[r][c] == 0) return; m[r][c] = 2; \
            if (r == 1 && c == 1) return; go(r + 1, c); go(r, c + 1); }\n\
        public static void main(String[] arguments) {\nBODY\ngo(0, 0); } }\n",
    index: "(@) & 3",
    expressions: &[
        "a[#][#]",
        "k++",
        "d.get('a')",
        "\"abcd\".charAt(#)",
        "f(@)",
        "(@ + @) % 97",
        "((@) + 0 == (@) + 0 ? 1 : 0)",
        "(e.contains(@) ? 2 : 3)",
        "(a[#][#] = 4)",
    ],
    statements: &[
        "a[#][#] = @; show();",
        "a[#][#] += @;",
        "++a[#][#]; a[#][#]--; show();",
        "l.add(0 + @);",
        "e.add(0 + @); show();",
        "if (l.size() > 3) l.remove(#); else show();",
        "l.remove((Integer) (0 + @));",
        "d.put('a', 0 + @);",
        "o.own = @;",
    ],
};

const PYTHON: Dialect = Dialect {
    file: "random_one.py",
    frame: "a, d, e, l, n = [[0] * 4 for _ in range(4)], {}, set(), [1], 1\n\
        def f(x):\n    l.append(x % 5)\n    return l[-1]\n\
        def show(): print(a, d, sorted(e), l, f'{a[n][n]=}')\n\
        m = [[1, 1], [0, 1]]\n\
        def go(r, c):\n    if r > 1 or c > 1 or not m[r][c]: return\n    m[r][c] = 2\n    \
        if (r, c) != (1, 1): go(r + 1, c), go(r, c + 1)\n\
        BODY\ngo(0, 0)\n",
    index: "(@) % 4",
    expressions: &[
        "a[#][#]",
        "a[-(#)][-(#)]",
        "d.get((#, #), 2)",
        "f(@)",
        "(@ + @) % 97",
        "((@) == (@))",
        "((@)==n and(@)==3)",
        "((@)in e)",
        "sum(a[#][:#])",
        "sum([a[i][#] for i in range(2)])",
    ],
    statements: &[
        "a[#][#] = @; show()",
        "a[#][#] += @",
        "a[#][#], a[#][#] = @, @; show()",
        "d[#, #] = @",
        "e.add(@); e.discard(@)",
        "l += [@]; del l[-1]",
        "l.append(@); l.pop(); show()",
        "for a[#][#] in (1, @): show()",
        "row = a[#]; row[#] = @",
    ],
};

/// Fills the holes of `form` with `parts`, in turn.
fn filled(dialect: &Dialect, form: &str, parts: &[String]) -> String {
    let form = form.replace('#', dialect.index);
    let mut pieces = form.split('@');
    let first = pieces.next().unwrap().to_owned();
    pieces.zip(parts.iter().cycle()).fold(first, |text, (piece, part)| text + part + piece)
}

fn program(dialect: &'static Dialect) -> impl Strategy<Value = String> {
    let of = move |forms, part| {
        (select(forms), proptest::collection::vec(part, 3))
            .prop_map(move |(form, parts): (&str, Vec<String>)| filled(dialect, form, &parts))
    };
    let leaf = select(&["n", "1", "2", "7"][..]).prop_map(String::from);
    let expression = leaf.prop_recursive(2, 6, 3, move |inner| of(dialect.expressions, inner));
    proptest::collection::vec(of(dialect.statements, expression.boxed()), 40)
        .prop_map(|statements| dialect.frame.replace("BODY", &statements.join("\n")))
}

fn prints_the_same(dialect: &'static Dialect, cases: u32) {
    let config = ProptestConfig { max_shrink_iters: 0, ..seeded(cases) };
    proptest!(config, |(source in program(dialect))| {
        let outcome = Desk::new().write(dialect.file, &source).run(&["record", dialect.file]);
        let complaints =
            ["rewritten copy", "could not be watched", "varies", "does not build", "crash"];
        let complains = complaints.iter().any(|words| outcome.stderr.contains(words));
        prop_assert!([0, 3].contains(&outcome.code) && !complains, "{}", outcome.stderr);
    });
}

#[test]
#[ignore = "needs gcc"]
fn c_prints_the_same() {
    prints_the_same(&C, 3);
}

#[test]
#[ignore = "needs g++"]
fn cpp_prints_the_same() {
    prints_the_same(&CPP, 1);
}

#[test]
#[ignore = "needs Java"]
fn java_prints_the_same() {
    prints_the_same(&JAVA, 1);
}

#[test]
#[ignore = "needs Python"]
fn python_prints_the_same() {
    prints_the_same(&PYTHON, 5);
}
