//! The manual's examples run, and its claims about output hold.

use crate::support::*;

const README: &str = include_str!("../../README.md");
const SCENARIOS: &str = include_str!("../../docs/scenarios.md");

fn blocks<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    page.split("```").skip(1).step_by(2).filter_map(|block| block.strip_prefix(language)).collect()
}

#[test]
fn every_whole_scenario_in_the_manual_runs_without_a_warning() {
    let examples: Vec<_> = [README, SCENARIOS].into_iter().flat_map(|page| blocks(page, "yaml\n")).collect();
    assert!(examples.len() >= 2);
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
    let maps = ["@", "entities: {a: @}", "entities: {a: {shape: @}}", "entities: {a: {material: @}}", "joints: {a: @}"];
    let more = ["lights: {a: @}", "cameras: {a: @}", "timeline: [@]", "timeline: [{push: @}]"];
    for map in maps.into_iter().chain(more) {
        let message = Project::new().case(map.replace('@', "{qqqqq: 1}")).simtest("run", 2).stderr;
        let keys = message.split_once("choose from").unwrap().1;
        assert!(!keys.contains(" more"), "{keys}");
        for key in keys.split('`').skip(1).step_by(2) {
            assert!([format!("`{key}`"), format!("{{{key}:")].iter().any(|form| SCENARIOS.contains(form)), "`{key}`");
        }
    }
}
