//! The manual's examples run, and its claims about output hold.

use crate::support::*;

const README: &str = include_str!("../../README.md");

fn reference() -> String {
    let pages = files_in("docs".as_ref()).into_iter().filter(|(name, _)| name.ends_with(".md"));
    pages.map(|(_, page)| String::from_utf8(page).unwrap()).collect()
}

fn blocks<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    page.split("```").skip(1).step_by(2).filter_map(|block| block.strip_prefix(language)).collect()
}

#[test]
fn every_whole_scenario_in_the_manual_runs_without_a_warning() {
    let pages = reference() + README;
    let examples = blocks(&pages, "yaml\n").into_iter();
    let examples: Vec<_> =
        examples.filter(|example| example.contains("steps:") && !example.contains("runs-on:")).collect();
    assert!(examples.len() >= 3);
    for example in examples {
        assert_eq!(Project::copy_of(".").case(example).simtest("accept scenarios/case.yaml", 0).stderr, "");
    }
}

#[test]
fn the_readmes_failure_is_real() {
    let project = Project::copy_of(".");
    let output = project.edit("scenarios/doors.yaml", "[-5, 55]", "[-5, 53]").simtest("run scenarios/doors.yaml", 1);
    let shown = blocks(README, "text\n").into_iter().find(|block| block.starts_with("fail")).unwrap();
    // Pixel counts vary a little with the driver.
    for line in shown.lines().filter(|line| !line.contains("level")) {
        assert!(output.stdout.contains(line), "{line}\n{}", output.stdout);
    }
}

/// The list of keys comes from the program, which gives it when it meets an unknown one.
#[test]
fn every_key_is_in_the_reference() {
    let within = |outer: &str, keys: &[&str]| {
        let inner = keys.iter().map(|key| outer.replace('@', &format!("{{{key}: @}}")));
        inner.chain([outer.to_owned()]).collect::<Vec<_>>()
    };
    let maps = [
        within("@", &["budget"]),
        within("entities: {a: @}", &["material", "character", "collision", "animation", "attach", "particles"]),
        within("entities: {a: {shape: @}}", &["terrain", "rope", "cloth"]),
        within("entities: {a: {material: @}}", &["sampling"]),
        within("joints: {a: @}", &["motor", "spring"]),
        within(
            "timeline: [@]",
            &["push", "force", "set", "walk", "turn", "jump", "walk_to", "play", "pose", "set_material"],
        ),
        ["lights: {a: @}", "cameras: {a: @}", "expect: [@]"].map(str::to_owned).into(),
    ];
    let reference = reference();
    for map in maps.concat() {
        let message = Project::new().case(map.replace('@', "{qqqqq: 1}")).simtest("run", 2).stderr;
        let keys = message.split_once("choose from").unwrap().1;
        assert!(!keys.contains(" more"), "{keys}");
        for key in keys.split('`').skip(1).step_by(2) {
            assert!(
                [format!("`{key}`"), format!("{key}:"), format!("{key},"), format!("{key}}}")]
                    .iter()
                    .any(|form| reference.contains(form)),
                "`{key}`"
            );
        }
    }
}

#[test]
fn each_feature_of_the_source_systems_has_its_key_in_its_example() {
    let rows = include_str!("../../docs/sources.md").lines().filter(|line| line.contains("](../scenarios/"));
    let rows: Vec<Vec<&str>> = rows.map(|row| row.split('|').collect()).collect();
    assert!(rows.len() > 30);
    for row in rows {
        let example = row[4].split(['[', ']']).nth(1).unwrap();
        let golden: Value = std::fs::read_to_string(format!("goldens/{example}/golden.json")).unwrap().parse().unwrap();
        let inputs = golden["inputs"].as_object().unwrap().keys();
        let bytes: Vec<u8> = inputs.flat_map(|input| std::fs::read(format!("scenarios/{input}")).unwrap()).collect();
        let has = |key| String::from_utf8_lossy(&bytes).contains(key);
        assert!(row[3].split('`').nth(1).is_none_or(has), "{row:?}");
    }
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    use pulldown_cmark::{Event, Parser, Tag};
    let pages = files_in("docs".as_ref()).into_keys().filter(|name| name.ends_with(".md"));
    let mut links = 0;
    for page in pages.map(|name| std::path::Path::new("docs").join(name)).chain(["README.md".into()]) {
        for event in Parser::new(&std::fs::read_to_string(&page).unwrap()) {
            let Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) = event else { continue };
            let (file, anchor) = dest_url.split_once('#').unwrap_or((&dest_url, ""));
            let path = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            assert!(file.contains("://") || path.exists(), "{page:?}: {dest_url}");
            if !file.contains("://") && !anchor.is_empty() {
                let text = std::fs::read_to_string(path).unwrap().to_lowercase();
                let headings = text.lines().filter_map(|line| line.strip_prefix('#')?.split_once(' '));
                let slug = |words: &str| words.replace(|c: char| !c.is_alphanumeric() && !" -_".contains(c), "");
                assert!(
                    headings.into_iter().any(|(_, words)| slug(words).replace(' ', "-") == anchor),
                    "{page:?}: {dest_url}"
                );
            }
            links += 1;
        }
    }
    assert!(links > 100);
}
