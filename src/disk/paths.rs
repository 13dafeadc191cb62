//! Works out paths, and names that are safe to make files of.

use std::path::{Component, Path, PathBuf};

use crate::diagnostic::{Diagnostic, Result};
use crate::hash::Hash;

/// Well under any file system's limit, with room for what is added to it.
const MOST_NAME_BYTES: usize = 100;

pub fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(Path::new(""))
}

pub fn file_name(path: &Path) -> &str {
    path.file_name().and_then(|name| name.to_str()).unwrap_or_default()
}

/// A path that `file` mentions, which is relative to it and may be written with backslashes.
///
/// Merely asking Windows about `\\host\share` signs in to that host. So a share becomes its URL, `file://host/share`,
/// which as a path leads nowhere on any system, and which this module refuses by its text.
pub fn mentioned_in(file: &Path, written: &str) -> PathBuf {
    let written = written.replace('\\', "/");
    match &*written {
        // `\??\` starts Windows' own names for shares and devices.
        share if share.starts_with("//") || share.starts_with("/??/") => {
            format!("file://{}", share.trim_start_matches('/')).into()
        }
        address if is_address(address) => address.into(),
        path => tidied(&folder_of(file).join(path)),
    }
}

/// A scheme of one letter is a drive.
fn is_address(text: &str) -> bool {
    let is_scheme = |word: &str| word.len() > 1 && word.chars().all(|c| c.is_ascii_alphanumeric() || "+-".contains(c));
    text.split_once("://").is_some_and(|(scheme, _)| is_scheme(scheme))
}

pub fn refuse_address(path: &Path) -> Result<()> {
    if !is_address(&path.to_string_lossy()) {
        return Ok(());
    }
    Err(Diagnostic::in_file(path, "it is a network address, and simtest opens none")
        .help("keep the file in the project, and name it by its path from there"))
}

/// One path for a file or folder however it is reached, even if it is not there.
pub fn real_path(path: &Path) -> PathBuf {
    let path = tidied(&std::path::absolute(path).unwrap_or_default());
    let real = path.ancestors().find_map(|start| Some(start.canonicalize().ok()?.join(path.strip_prefix(start).ok()?)));
    tidied(&real.unwrap_or(path))
}

/// The folder above, by its own name where that is safe: `..` leaves a link by way of its target.
pub fn above(folder: &Path) -> PathBuf {
    if folder.file_name().is_some() && !folder.is_symlink() { folder_of(folder).to_owned() } else { folder.join("..") }
}

/// Without `.`, and without `..` where that is safe.
pub fn tidied(path: &Path) -> PathBuf {
    path.components().fold(PathBuf::new(), |so_far, part| match part {
        Component::CurDir => so_far,
        Component::ParentDir => above(&so_far),
        _ => so_far.join(part),
    })
}

/// The way from a folder to a file, with forward slashes. It is absolute if they share nothing but the root.
pub fn path_from(folder: &Path, file: &Path) -> String {
    let [folder, file] =
        [folder, file].map(|path| tidied(&std::path::absolute(Path::new(".").join(path)).unwrap_or_default()));
    let shared = folder.components().zip(file.components()).take_while(|(a, b)| a == b).count();
    let climb = folder.components().skip(shared).map(|_| Component::ParentDir);
    let way: PathBuf = climb.chain(file.components().skip(shared)).collect();
    let is_related = file.components().take(shared).any(|part| matches!(part, Component::Normal(_)));
    let path = if is_related || file.starts_with(&folder) { way } else { file };
    path.to_string_lossy().replace('\\', "/")
}

/// One file name that every system allows, that is not hidden, and that no shell takes for a flag.
pub fn safe_name(text: &str) -> String {
    let keeps = |c: char| c.is_alphanumeric() || "._-+".contains(c);
    let replaced: String = text.chars().map(|c| if keeps(c) { c } else { '_' }).collect();
    let name = replaced.trim_start_matches(['.', '_']).trim_end_matches('.');
    let stem = name.split('.').next().unwrap_or_default().to_ascii_uppercase();
    let is_device = ["CON", "PRN", "AUX", "NUL"].contains(&&*stem)
        || stem.strip_suffix(|last: char| last.is_ascii_digit()).is_some_and(|port| ["COM", "LPT"].contains(&port));
    if name.len() > MOST_NAME_BYTES {
        // Its end is kept, since that has the extension.
        let prefix = format!("{:08x}~", Hash::of(text.as_bytes()).0 as u32);
        let excess = prefix.len() + name.len() - MOST_NAME_BYTES;
        let start = (excess..).find(|&at| name.is_char_boundary(at)).unwrap_or(0);
        prefix + &name[start..]
    } else if name.is_empty() || is_device || name.starts_with('-') {
        format!("_{name}")
    } else {
        name.to_owned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_text_makes_a_name_that_leaves_its_folder_or_that_a_system_refuses() {
        let names = ["../../a b/ü.glb", "..", "nul.glb", "com1", "-5", r"C:\x", "<b>|"].map(safe_name);
        assert_eq!(names, ["a_b_ü.glb", "_", "_nul.glb", "_com1", "_-5", "C__x", "b__"]);
        let long = ["a", "b"].map(|first| safe_name(&(first.to_owned() + &"é".repeat(200))));
        assert!(long[0] != long[1] && long[0].len() <= MOST_NAME_BYTES);
    }

    #[test]
    fn a_share_or_a_url_never_becomes_a_path_that_a_system_would_follow() {
        let named = |written| mentioned_in(Path::new("p/a.yaml"), written);
        for written in [r"\\nas\art\..\a", "//nas/art/a", r"/\nas/a", r"\\.\COM1", r"\??\UNC\nas\a", "SMB://nas/a"] {
            assert!(!named(written).has_root() && refuse_address(&named(written)).is_err(), "{written}");
        }
        assert!(
            ["a//b", "/a/b", "C://a", "a/b://c"].into_iter().all(|written| refuse_address(&named(written)).is_ok())
        );
    }

    #[test]
    #[cfg(unix)]
    fn a_path_is_relative_unless_only_the_root_is_shared() {
        let from = |file: &str| path_from(Path::new("/p/scenarios"), Path::new(file));
        assert_eq!(["/p/scenarios/./a/../b", "/p/art/c", "/q/d"].map(from), ["b", "../art/c", "/q/d"]);
    }
}
