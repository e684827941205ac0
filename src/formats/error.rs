/// Why a file does not hold what it should, and the way out.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[error("{0}")]
pub struct FormatError(pub(super) String);

impl FormatError {
    /// `problem`, unless a merge that was never finished is the cause of it.
    pub(super) fn new(text: &str, problem: impl ToString) -> Self {
        Self(match text.lines().position(|line| line.starts_with("<<<<<<<")) {
            Some(before) => format!(
                "line {} has git's conflict markers; finish the merge, or check out one side's file",
                before + 1
            ),
            None => problem.to_string(),
        })
    }
}
