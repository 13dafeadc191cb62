//! Patterns for paths and names: `*`, `?`, `[a-c]` and `{a,b}` within one part, and `**` across parts.

use std::path::{Path, PathBuf};

use crate::diagnostic::Result;
use crate::disk;

const WILDCARDS: [char; 4] = ['*', '?', '[', '{'];

/// Letter case does not count, and a backslash is a slash.
#[derive(Clone, Debug)]
pub struct Pattern {
    text: String,
    /// `None` if it is not sound as a pattern. It still matches itself, as `crate [old` must.
    matcher: Option<globset::GlobMatcher>,
}

impl Pattern {
    pub fn new(written: &str) -> Self {
        let text = written.replace('\\', "/");
        let text = text.strip_prefix("./").unwrap_or(&text).to_owned();
        let glob = globset::GlobBuilder::new(&text).literal_separator(true).case_insensitive(true).build();
        Self { matcher: glob.ok().map(|glob| glob.compile_matcher()), text }
    }

    pub fn matches(&self, text: &str) -> bool {
        self.text == text || self.matcher.as_ref().is_some_and(|matcher| matcher.is_match(text))
    }

    /// Whether it matches a path or a folder that the path is in. Without a slash, it matches at any depth.
    pub fn covers(&self, path: &str) -> bool {
        let folders = path.match_indices('/').flat_map(|(at, _)| [&path[..at], &path[..=at]]);
        folders.chain([path]).any(|start| self.matches(start)) || path.split('/').any(|part| self.matches(part))
    }

    pub fn is_wild(&self) -> bool {
        self.text.contains(WILDCARDS)
    }

    /// The leading folders that hold no wildcard, with their last slash. A folder that is there, such as `art [old]`,
    /// means itself.
    pub fn fixed_start(&self, folder: &Path) -> &str {
        let mut starts = self.text.rmatch_indices('/').map(|(slash, _)| &self.text[..=slash]);
        starts.find(|start| !start.contains(WILDCARDS) || folder.join(start).is_dir()).unwrap_or("")
    }

    /// The files that it matches from a folder, sorted, each as a path from there.
    pub fn files(&self, folder: &Path) -> Result<Vec<String>> {
        let start = self.fixed_start(folder);
        let (top, rest): (PathBuf, _) = (folder.join(start).join("."), Self::new(&self.text[start.len()..]));
        if !top.is_dir() {
            return Ok(Vec::new());
        }
        let depth = if rest.text.contains("**") { usize::MAX } else { rest.text.split('/').count() };
        let below = disk::files_below(&top, depth)?.into_iter().map(|file| disk::path_from(&top, &file));
        Ok(below.filter(|file| rest.matches(file)).map(|file| format!("{start}{file}")).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pattern_covers_what_is_in_its_folders_and_without_a_slash_any_depth() {
        let covered = |pattern| ["a.md", "docs/a.md", "src/docs/b.rs"].map(|path| Pattern::new(pattern).covers(path));
        assert_eq!(covered("*.MD"), [true, true, false]);
        assert_eq!(covered("docs/"), [false, true, false]);
        assert_eq!(covered("docs"), [false, true, true]);
        assert_eq!(covered(r".\src\**"), [false, false, true]);
        assert!(Pattern::new("crate [old").matches("crate [old"));
    }
}
