//! What a piece does, as far as its own text tells.

use std::borrow::Cow;

use super::{Kind, Piece, has, pattern, words};

const PRINTS: &str = "print println printf puts putchar cout write fputs";
const GROWS: &str =
    "append appendleft add push push_back emplace emplace_back insert addLast offer put";
const SHRINKS: &str = "pop popleft pop_back pop_front poll pollLast remove removeLast removeFirst \
                       discard erase deleteCharAt setLength delete resize";

fn is_one_of(names: &str, name: &str) -> bool {
    names.split(' ').any(|listed| listed == name)
}

impl<'o> Piece<'o> {
    pub(in crate::record::blame) fn is_function(&self) -> bool {
        matches!(self.kind, Kind::Function { .. })
    }

    pub(in crate::record::blame) fn is_loop(&self) -> bool {
        matches!(self.kind, Kind::Loop { .. })
    }

    pub(in crate::record::blame) fn is_if(&self) -> bool {
        matches!(self.kind, Kind::If { .. })
    }

    /// The variable that it assigns to, adds to or takes from.
    pub(in crate::record::blame) fn changes(&self) -> Option<&'o str> {
        match self.kind {
            Kind::Assignment { name, .. } => Some(name),
            Kind::Call { name, owner, .. }
                if is_one_of(GROWS, name) || is_one_of(SHRINKS, name) =>
            {
                Some(owner)
            }
            _ => None,
        }
    }

    pub(in crate::record::blame) fn grows(&self) -> bool {
        match self.kind {
            Kind::Assignment { name, .. } => {
                has!(self.text, r"^[\w.>-]+\s*(\+=|\+\+)|^\+\+")
                    || self.packed().contains(&format!("{name}={name}+"))
            }
            Kind::Call { name, .. } => is_one_of(GROWS, name),
            _ => false,
        }
    }

    pub(in crate::record::blame) fn shrinks(&self) -> bool {
        match self.kind {
            Kind::Assignment { .. } => has!(self.text, r"-=|--|-\s*1\s*[\])]?$"),
            Kind::Call { name, .. } => is_one_of(SHRINKS, name),
            _ => false,
        }
    }

    pub(in crate::record::blame) fn prints(&self) -> bool {
        matches!(self.kind, Kind::Call { name, .. } if is_one_of(PRINTS, name))
    }

    pub(in crate::record::blame) fn calls(&self, function: &Piece) -> bool {
        matches!(self.kind, Kind::Call { name, .. } if function.kind == Kind::Function { name })
    }

    pub(in crate::record::blame) fn reads_input(&self) -> bool {
        const READS: &str = concat!(
            r"\b(f?scanf|cin|input|stdin|next(Int|Line|Token)?|read[lL]ine|getchar|f?gets|getline)",
            r"\b|\bint\(\w+\[",
        );
        matches!(self.kind, Kind::Call { .. } | Kind::Assignment { .. })
            && !self.text.contains("new Scanner")
            && has!(self.text, READS)
    }

    /// Whether it looks at what the variable holds, and not only at its size.
    pub(in crate::record::blame) fn reads(&self, name: &str) -> bool {
        words(&self.without_sizes()).any(|word| word == name)
    }

    pub(in crate::record::blame) fn without_sizes(&self) -> Cow<'o, str> {
        pattern!(r"len\([^)]*\)|[\w.]+(\[\w+\])?\.(length|size)\b").replace_all(self.text, "")
    }
}
