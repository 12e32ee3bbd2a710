//! Array literals, alone and in whole programs.

use super::{FRAMED, SMALL, all_read_as, all_refused, written};

#[test]
fn literals_of_many_languages_are_read() {
    let files = [
        "char maze[ROW][COL] = {\n{'1','0','1','1'},\n{'1','1','1','0'},\n{'0','1','1','1'} };",
        "char [][]maze = new char[][]{\n{'1','0','1','1'},\n{'1','1','1','0'},\n{'0','1','1','1'} };",
        "#地图\nmaze =[['1','0','1','1'],\n  ['1','1','1','0'],  # 'row' [1]\n  ['0','1','1','1']]",
        "[[1,0,1,1],[1,1,1,0],[0,1,1,1]]",
        "[[1,0,1,1,],[1,1,1,0,],[0,1,1,1,],]",
        "{\"name\": \"one\", \"start\": [0, 0], \"grid\": [\n[\n1,\n0,\n1,\n1\n],\n[1,1,1,0],[0,1,1,1]]}",
        "[1, 0, 1, 1]\n[1, 1, 1, 0]\n[0, 1, 1, 1]\n",
        "Maze 1\n{1,0,1,1},\n{1,1,1,0},\n{0,1,1,1}\n",
        "[[1. 0. 1. 1.]\n [1. 1. 1. 0.]\n [0. 1. 1. 1.]]",
        "m = np.array([[1,0,1,1],[1,1,1,0],[0,1,1,1]], dtype=int)",
        "m = ((1,0,1,1),\n(1,1,1,0),\n(0,1,1,1))",
        "m = [[True,False,True,True],[True,True,True,False],[False,True,True,True]]",
        "let m = vec![vec![1,0,1,1], vec![1,1,1,0], vec![0,1,1,1]];",
        "var m = List.of(List.of(1,0,1,1), List.of(1,1,1,0), List.of(0,1,1,1));",
        "int[][] m = {new int[]{1,0,1,1}, new int[]{1,1,1,0}, new int[]{0,1,1,1}};",
        "int m[3][4] = {1,0,1,1, 1,1,1,0, 0,1,1,1};",
        "int m[R][C] = {\n 1,0,1,1,\n 1,1,1,0,\n 0,1,1,1\n};",
        "int m[9][9] = {{1,0,1,1}, /* {0,0,0,0}, */ {1,1,1,0},\n// {0,0},\n{0,1,1,1}};",
        "m = [1 0 1 1; 1 1 1 0; 0 1 1 1];",
        "m = [[‘1’,‘0’,‘1’,‘1’]，[‘1’,‘1’,‘1’,‘0’]，[‘0’,‘1’,‘1’,‘1’]]",
        "[S, #, ., .]\n[., ., ., #]\n[#, ., ., G]\n",
        "m = [['S','#',' ',' '],[' ',' ',' ','#'],['#',' ',' ','G']]",
        "char m[3][5] = {\"S#..\", \"...#\", \"#..G\"};",
        "char m[3][5] = {{\"S#..\"}, {\"...#\"}, {\"#..G\"}};",
        "m = [\n 'S#  ',\n '   #',\n '#  G',\n]",
        "m = [list(\"S#..\"), list(\"...#\"), list(\"#..G\")]",
        "char[][] m = {\"S#..\".toCharArray(), \"...#\".toCharArray(), \"#..G\".toCharArray()};",
        "String m = \"1 0 1 1\\n\" +\n \"1 1 1 0\\n\" +\n \"0 1 1 1\\n\";",
        "MAZE = \"\"\"\\\nS#..\n...#\n#..G\n\"\"\"\nprint(MAZE)\n",
        "const maze = `\nS#..\n...#\n#..G`;",
        "m <- rbind(c(1,0,1,1), c(1,1,1,0), c(0,1,1,1))",
        "$m = array(array(1,0,1,1), array(1,1,1,0), array(0,1,1,1));",
        "auto m = R\"(\nS#..\n...#\n#..G\n)\";",
        "```python\nm = [[1,0,1,1],[1,1,1,0],[0,1,1,1]]\n```\n",
        "{\"version\": 1, \"name\": \"seventh\", \"grid\": [[1,0,1,1],[1,1,1,0],[0,1,1,1]]}",
        "m = [[1,0,1,1],[1,1,1,0],[0,1,1,1]]  # 0 = wall\nstart_x = 0\nstart_y = 0",
        "[\"1011\", \"1110\", \"0111\"]",
    ];
    all_read_as(SMALL, &[], &files);
}

#[test]
fn the_maze_is_found_among_a_programs_other_arrays() {
    let java = r#"
/** Finds a way out. Don't edit [ever. */
public class Main {
    static int[] dx = {0, 1, 0, -1}, dy = {1, 0, -1, 0};
    static int[][] moves = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};
    static String[] names = {"up", "left", "down", "right"};
    static int[][] seen = {{0, 0, 0, 0}, {0, 0, 0, 0}, {0, 0, 0, 0}};
    public static void main(String[] args) {
        int[][] maze = {{1, 0, 1, 1}, {1, 1, 1, 0}, {0, 1, 1, 1}};
        if (maze[0][0] == 1 && (dx[0] > 0 || dy[1] > 0)) { System.out.println("(" + 0 + ")"); }
    }
}"#;
    let python = r#"
"""Walks a maze, such as [1, 0]."""
STEPS = [(-1, 0, "U"), (1, 0, "D"), (0, -1, "L"), (0, 1, "R")]
def solve(maze, r, c):
    middle = (r + c) // 2
    for nr, nc in [(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)]:
        print(f"{nr},{nc}", end=" ")
maze = [
    [1, 0, 1, 1],
    [1, 1, 1, 0],
    [0, 1, 1, 1],
]
start, end = (0, 0), (2, 3)
solve(maze, 0, 0)
"#;
    all_read_as(SMALL, &[], &[java, python]);
    let rows = written(FRAMED, ["#", " ", "S", "E"], "");
    let strings: String = rows.lines().map(|row| format!("    \"{row}\",\n")).collect();
    all_read_as(FRAMED, &[], &[format!("int main() {{\n  char *m[] = {{\n{strings}}};\n}}\n")]);
}

#[test]
fn a_damaged_literal_is_never_read_short() {
    all_refused(&[
        ("[[1,0,1],\n[1,1],\n[0,1,1]]", "", "line 2: this row has 2 cells"),
        ("{{1,0,1},\n{1,1,1,\n{0,1,1},\n{0,1,1}};", "", "line 2"),
        ("{{1,0,1},\n1,1,1},\n{0,1,1},\n{0,1,1}};", "", "line "),
        ("[[1,0,1],\n[1,1,1],\n[0,1,", "", "is one missing?"),
        ("[[1,0,1],\n[1]*3,\n[0,1,1]]", "", "line 2"),
        ("[top,\n[1,0,1],\n[1,1,1]]", "", "'top' stands between the rows"),
        ("int m[3][3] = {{1,0,1},{1,1,1}};", "", "declared with 3 rows"),
        ("a = [[1,0,1],[1,1,1],[0,0,1]]\nb = [[1,1,1],[0,0,1],[0,0,1]]", "", "lines 1 and 2"),
        ("m = [[1,0,1],[1,1,1],[0,0,1]]\nstart = (0, 2)", "", "--start"),
        (
            "int seen[9][9] = {{0}};\nint main() {\n  return seen[f(0)][0];\n}\n",
            "",
            "no maze found",
        ),
        ("m = [\"S#.\",\n\"..\",\n\"#.G\"]", "", "line 2"),
    ]);
}

#[test]
fn blanks_at_the_ends_of_strings_are_cells() {
    all_read_as(".S#./.#G.", &[], &["m = [\n \" S# \",\n \" #G \",\n]"]);
    all_read_as("S.../.#../...G", &[], &["m = [\n 'S   ',\n ' #  ',\n '   G',\n]"]);
}

#[test]
fn no_guess_is_made_that_the_program_contradicts() {
    let case = |code, flag| (format!("m = [[1,0,1],[1,1,1],[0,0,1]];\n{code}"), "", flag);
    all_refused(&[
        case("int startRow = 0, startCol = 2;", "--start"),
        case("int sx = 0, sy = 2;", "--start"),
        case("Point start = new Point(0, 2);", "--start"),
        case("start, end = (0, 0), (1, 0)", "--goal"),
        case("\"goal\": {\n  \"row\": 0,\n  \"col\": 2\n}", "--goal"),
        case("#define WALL 1", "--wall"),
        case("// 0 is open and 1 is a wall", "--wall"),
        case("// 1表示墙", "--wall"),
    ]);
}
