//! What `record` says about a run.

use crate::cli::console;
use crate::homework::Assignment;
use crate::problem::maze::{Cell, Maze};
use crate::record::{self, Act, Fidelity, Line, Marking, Recording};
use crate::sandbox::{Ending, Run};
use crate::trace::Halt;

pub(super) const OTHER_MAZE: &str =
    "the maze that it searches is not that of --maze: it has its own, or reads another format";
pub(super) const OWN_FORMAT: &str = "\
    If it reads its maze in a form of its own, put that in a file and add --input FILE. \
     If it is several files, name their folder.";

/// Says what was taken for the grid and the marks, what may be wrong, and how the run ended.
pub(super) fn report(recording: &Recording) {
    let walk = &recording.walk;
    let marks = match &walk.marking {
        Marking::InGrid => format!("the marks are in `{}` too", walk.grid),
        Marking::In(name) => format!("the marks are in `{name}`"),
        Marking::ByValue(name) => format!("the marks are the route `{name}`, passed by value"),
        Marking::None => "there are no marks".to_owned(),
    };
    let (rows, cols) = (walk.maze.rows(), walk.maze.cols());
    console::note(format_args!(
        "the grid is `{}` ({rows}x{cols}), and {marks}; --grid and --marks overrule that",
        walk.grid
    ));
    if recording.fidelity == Fidelity::Varies {
        console::note("what the program prints varies from run to run; this is one of its runs");
    }
    walk.doubts.iter().for_each(console::warning);
    recording.halt().map(|how| halt(recording, how)).into_iter().for_each(console::warning);
}

fn halt(recording: &Recording, halt: Halt) -> String {
    let how = match halt {
        Halt::StackOverflow => "crashes: its recursion is too deep, and overflows the stack",
        Halt::BadIndex => "crashes on an index that is out of range",
        Halt::BadAddress => "crashes with a segmentation fault",
        Halt::OutOfMemory => "runs out of memory",
        Halt::Timeout => "does not end within the time limit (a timeout)",
        Halt::OutputLimit => "prints more than the limit, and is stopped",
        Halt::Error => "crashes",
    };
    let mut message = format!("the program {how}");
    message.extend(recording.last_line.map(|at| format!(", last seen on {}", line(recording, at))));
    message += "; the trace goes up to there";
    if !matches!(halt, Halt::Timeout | Halt::OutputLimit) {
        message.extend(last_error(&recording.run).map(|error| format!("\n  {error}")));
    }
    message
}

/// Why the copy may have printed something else.
pub(super) fn difference(recording: &Recording) -> String {
    let stray = recording.walk.steps.iter().find(|step| matches!(step.act, Act::Stray { .. }));
    let cause = match stray {
        Some(step) => format!(
            "On {} it reads {}, which is off the board, and so acts on whatever lies there.",
            line(recording, step.line),
            step.at
        ),
        None => "It may depend on its own text or timing, or on memory that it never set.".into(),
    };
    format!("{}.\n{cause}", record::DIFFERS)
}

/// How a run ended, unless it ended well.
pub(super) fn ending(run: &Run) -> Option<String> {
    Some(match (run.ending, last_error(run)) {
        (Ending::Exited(0), _) => return None,
        (Ending::Timeout, _) => "It ran out of time.".to_owned(),
        (Ending::OutputLimit, _) => "It printed too much, and was stopped.".to_owned(),
        (_, Some(error)) => format!("It ended with: {error}"),
        (Ending::Signal(signal), None) => format!("It crashed with signal {signal}."),
        (Ending::Exited(code), None) => format!("It exited with code {code}."),
    })
}

/// For a maze whose start and goal are not its corners, in an input that leaves them out.
pub(super) fn untold_ends(assignment: &Assignment, maze: &Maze) -> Option<String> {
    let (start, goal) = (maze.start(), maze.goal());
    let reversed = Maze::new(maze.cols(), maze.walls().to_vec(), goal, start).ok()?;
    let is_told = assignment.terms.input_for(maze) != assignment.terms.input_for(&reversed);
    let (first, last) = (Cell::new(0, 0), maze.cells().last()?);
    (!is_told && (start, goal) != (first, last)).then(|| {
        format!(
            "it does not search the maze of --maze from {start} to {goal}, and its input cannot \
             tell it those places.\nGive it a maze that runs from {first} to the opposite \
             corner, or write its input yourself and use --input FILE."
        )
    })
}

fn line(recording: &Recording, Line { file, number }: Line) -> String {
    match &recording.sources[..] {
        [_] => format!("line {number}"),
        sources => format!("line {number} of {}", sources[usize::from(file)].name.display()),
    }
}

fn last_error(run: &Run) -> Option<String> {
    let errors = String::from_utf8_lossy(&run.stderr);
    let names_it = |line: &&str| ["Error", "Exception"].iter().any(|word| line.contains(word));
    let line =
        errors.lines().rfind(names_it).or(errors.lines().rfind(|line| !line.trim().is_empty()))?;
    Some(line.trim().chars().take(200).collect())
}
