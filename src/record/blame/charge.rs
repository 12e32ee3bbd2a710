//! The lines that are blamed, each with what is to be said of it.

use super::outline::Piece;
use crate::record::Line;
use crate::trace::Mistake;

#[derive(Default)]
pub(super) struct Charge {
    lines: Vec<(Line, String)>,
    /// What happened in the run.
    story: Option<String>,
    pub(super) mistake: Option<Mistake>,
    /// An index into the walk's steps.
    pub(super) step: Option<usize>,
    weight: Weight,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Weight {
    /// The lines have to do with the fault, but none is singled out.
    Lead,
    #[default]
    Cause,
    /// A cause that also makes a recording hard to follow, so that its story may be wrong.
    SoleCause,
}

impl Charge {
    pub(super) fn of(mistake: Mistake) -> Self {
        Self::default().named(Some(mistake))
    }

    pub(super) fn lead() -> Self {
        Self { weight: Weight::Lead, ..Self::default() }
    }

    pub(super) fn sole() -> Self {
        Self { weight: Weight::SoleCause, ..Self::default() }
    }

    pub(super) fn named(self, mistake: Option<Mistake>) -> Self {
        Self { mistake, ..self }
    }

    pub(super) fn at_step(self, step: Option<usize>) -> Self {
        Self { step: self.step.or(step), ..self }
    }

    /// `part` says what these lines have to do with the fault. A line is named once.
    pub(super) fn add(mut self, lines: impl IntoIterator<Item = Line>, part: &str) -> Self {
        for line in lines {
            if !self.has(line) {
                self.lines.push((line, part.to_owned()));
            }
        }
        self
    }

    pub(super) fn on<'p>(
        self,
        pieces: impl IntoIterator<Item = &'p Piece<'p>>,
        part: &str,
    ) -> Self {
        self.add(pieces.into_iter().map(|piece| piece.line), part)
    }

    pub(super) fn on_first<'p>(
        self,
        pieces: impl IntoIterator<Item = &'p Piece<'p>>,
        part: &str,
    ) -> Self {
        self.on(pieces.into_iter().take(1), part)
    }

    pub(super) fn because(self, story: impl Into<String>) -> Self {
        Self { story: Some(story.into()), ..self }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    pub(super) fn found(self) -> Option<Self> {
        (!self.is_empty()).then_some(self)
    }

    pub(super) fn is_sure(&self) -> bool {
        self.weight > Weight::Lead && !self.is_empty()
    }

    fn has(&self, line: Line) -> bool {
        self.lines.iter().any(|&(known, _)| known == line)
    }

    /// The story goes before what is said of the first line.
    pub(super) fn reasons(&self) -> impl Iterator<Item = (Line, String)> {
        let mut story = self.story.as_deref();
        self.lines.iter().map(move |(line, part)| match story.take() {
            Some(story) => (*line, format!("{story} {part}")),
            None => (*line, part.clone()),
        })
    }

    /// Weighs what the run shows against what is odd in the source. An odd line may do no harm, so
    /// it leads only where the run points at it too, or at no one line.
    pub(super) fn likeliest(seen: Option<Self>, oddities: Vec<Self>) -> Self {
        let Some(mut seen) = seen else { return oddities.into_iter().next().unwrap_or_default() };
        let is_shared = |odd: &Self| {
            odd.mistake.is_some() && odd.mistake == seen.mistake
                || odd.lines.iter().any(|&(line, _)| seen.has(line))
        };
        let rank = |odd: &Self| (odd.weight != Weight::SoleCause, !is_shared(odd));
        let Some(mut odd) = oddities.into_iter().min_by_key(rank) else { return seen };
        let (is_shared, has_cause) = (is_shared(&odd), seen.is_sure() || seen.mistake.is_some());
        if odd.weight == Weight::SoleCause {
            return odd.at_step(seen.step);
        } else if seen.is_sure() && !odd.is_sure() || !is_shared && has_cause {
            let rest = seen.lines.split_off(1);
            return seen.extend(odd.lines.into_iter().take(1)).extend(rest);
        }
        odd.lines.sort_by_key(|&(line, _)| !seen.is_sure() || seen.lines[0].0 != line);
        // A story that has no step of the run, and other lines, may be about something else.
        let story = seen.story.filter(|_| is_shared || seen.step.is_some()).or(odd.story);
        let first = Self { story, step: seen.step, mistake: odd.mistake.or(seen.mistake), ..odd };
        // The run's other lines were guesses, which a sure odd line has settled.
        let kept = if first.is_sure() { 1 } else { usize::MAX };
        first.extend(seen.lines.into_iter().take(kept))
    }

    fn extend(self, lines: impl IntoIterator<Item = (Line, String)>) -> Self {
        lines.into_iter().fold(self, |all, (line, part)| all.add([line], &part))
    }
}
