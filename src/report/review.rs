//! What `review` and `prune` show, and what to do after a run.

use std::path::{Path, PathBuf};

use anstyle::{RgbColor, Style};

use super::results::{Entry, Results};
use super::terminal::{in_full, row};
use super::words::{BAD, FAINT, GOOD, NOTABLE, STRONG, counted, printable, shell_word, styled};
use crate::diagnostic::shown;
use crate::math::color::{linear_of_level, to_srgb};
use crate::raster::Image;

/// Any taller, and the words above would scroll out of sight.
const MOST_ROWS: u32 = 20;

/// Nothing, if all has passed. `out` is the run's `--out`.
pub fn next_steps(results: &Results, report: &Path, out: Option<&Path>) -> String {
    let out = out.map(|out| format!(" --out {}", shell_word(&shown(out)))).unwrap_or_default();
    let review = results.scenarios.iter().any(|entry| entry.pending).then(|| format!("simtest review{out}"));
    if results.exit_status() == 0 {
        String::new()
    } else {
        row("report", &[shown(report)]) + &row("to review", review.as_slice())
    }
}

pub fn for_review(name: &str, entry: Option<&Entry>, [number, count]: [usize; 2]) -> String {
    let told = entry.map_or_else(|| printable(name) + "\n", |entry| in_full(&Entry { accept: None, ..entry.clone() }));
    format!("\n{}\n{told}", styled(FAINT, format!("── {number} of {count} {}", "─".repeat(60))))
}

pub fn review_prompt() -> String {
    let keys = [(GOOD, "a", "accept"), (BAD, "r", "reject"), (NOTABLE, "s", "skip"), (STRONG, "q", "quit")];
    let keys: String = keys.map(|(style, key, word)| format!("  {} {word}", styled(style, key))).concat();
    format!("\n{keys}   {}\n", styled(FAINT, "A, R or S: the rest too"))
}

pub fn reviewed([accepted, rejected, left]: [usize; 3]) -> String {
    match accepted + rejected + left {
        0 => "nothing waits to be reviewed; `simtest run` leaves what is new or differs\n".to_owned(),
        _ => format!("\n{accepted} accepted, {rejected} rejected, {left} left\n"),
    }
}

/// Images side by side under their names, two pixels to a character.
pub fn thumbnails(images: &[(&str, Image)], columns: usize) -> String {
    let room = (columns.saturating_sub(6) / images.len().max(1)).saturating_sub(2).max(8) as u32;
    let scale = |image: &Image| image.width.div_ceil(room).max(image.height.div_ceil(2 * MOST_ROWS));
    let Some(scale) = images.iter().map(|(_, image)| scale(image)).max() else { return String::new() };
    let cell = |role: &str, image: &Image, x: u32, y: u32| {
        let [top, bottom] =
            [2 * y, 2 * y + 1].map(|y| shrunk(image, [x * scale, y * scale], scale, role == "diff").map(Into::into));
        if top.is_some() { styled(Style::new().fg_color(top).bg_color(bottom), "▀") } else { " ".to_owned() }
    };
    let across = |image: &Image| image.width.div_ceil(scale);
    let names =
        images.iter().map(|(role, image)| styled(FAINT, format!("{role:<width$}", width = across(image) as usize)));
    let rows = (0..images.iter().map(|(_, image)| image.height.div_ceil(2 * scale)).max().unwrap_or(0)).map(|y| {
        images.iter().map(|(role, image)| (0..across(image)).map(|x| cell(role, image, x, y)).collect()).collect()
    });
    let lines =
        std::iter::once(names.collect()).chain(rows).map(|parts: Vec<String>| format!("      {}\n", parts.join("  ")));
    format!("\n{}", lines.collect::<String>())
}

/// The mean of a square of pixels or, so that one changed pixel still shows, the reddest of them.
fn shrunk(image: &Image, [x, y]: [u32; 2], side: u32, keeps_reddest: bool) -> Option<RgbColor> {
    let rows = (y..(y + side).min(image.height)).map(|y| (y * image.width) as usize);
    let pixels: Vec<[u8; 4]> =
        rows.flat_map(|row| (x..(x + side).min(image.width)).map(move |x| image.pixels[row + x as usize])).collect();
    let reddest = pixels.iter().max_by_key(|[r, _, b, _]| (*r == u8::MAX, b.abs_diff(*r)))?;
    let mean = |channel: usize| {
        let light: f32 = pixels.iter().map(|pixel| linear_of_level(pixel[channel])).sum();
        (to_srgb(light / pixels.len() as f32) * 255.0).round() as u8
    };
    Some(if keeps_reddest { RgbColor(reddest[0], reddest[1], reddest[2]) } else { RgbColor(mean(0), mean(1), mean(2)) })
}

pub fn pruned(orphans: &[PathBuf], dry_run: bool) -> String {
    let word = if dry_run { styled(NOTABLE, "orphan") } else { styled(GOOD, "deleted") };
    let lines: String = orphans.iter().map(|orphan| format!("{word} {}\n", printable(&shown(orphan)))).collect();
    match orphans.len() {
        0 => "every golden has its scenario\n".to_owned(),
        count => format!("{lines}\n{} without a scenario\n", counted(count, "golden")),
    }
}
