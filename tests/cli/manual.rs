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
    let examples: Vec<_> = examples.filter(|example| example.contains("steps:")).collect();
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
