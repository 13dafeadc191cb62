//! What a file's name says of it.

use std::path::Path;

use crate::disk;

/// Whether a file's name is that of a material script.
pub fn is_script(path: &Path) -> bool {
    has_extension(path, "material")
}

pub fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

/// A file's name without its extension, which for `.mesh.xml` has two parts.
pub fn stem_of(path: &Path) -> &str {
    let name = disk::file_name(path);
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    match stem.rsplit_once('.') {
        Some((stem, inner)) if inner.eq_ignore_ascii_case("mesh") => stem,
        _ => stem,
    }
}
