//! The files of the HTML report. What the page does with them is tested in a browser, by `tests/browser`.

use base64::prelude::{BASE64_STANDARD, Engine as _};

use crate::support::*;

fn between<'a>(text: &'a str, start: &str, end: &str) -> &'a str {
    text.split_once(start).unwrap().1.split_once(end).unwrap().0
}

#[test]
fn the_page_holds_the_results_and_no_name_becomes_markup_or_fills_a_slot() {
    let name = "</script><!--<script><img src=x> {script} {results} {style} {policy}";
    let project = Project::accepted(&SMALL.replace("ball:", &format!("'{name}':")));
    let output = project.edit(CASE, "[1, 1.5, 0]", "[1.2, 1.5, 0]").simtest("run --no-render", 1);
    assert!(output.stdout.contains("report      simtest-out/report.html\n"), "{}", output.stdout);
    let page = project.read("simtest-out/report.html");
    let held: Value = between(&page, r#"type="application/json">"#, "</script>").parse().unwrap();
    assert_eq!(held, project.read("simtest-out/results.json").parse::<Value>().unwrap());
    assert_eq!(held["scenarios"][0]["entities"], json!([name]));
    assert_eq!(["<script", "</script", "<!--", "<img"].map(|markup| page.matches(markup).count()), [2, 2, 0, 0]);
    assert!(between(&page, "Content-Security-Policy", ">").contains("default-src 'none'"));
}

#[test]
fn the_detail_has_every_pixel_of_both_images_and_goes_when_the_scenario_passes() {
    let project = Project::accepted(SMALL);
    project.edit(CASE, "intensity: 12", "intensity: 11").simtest("run", 1);
    let frames: Value = between(&project.read("simtest-out/case/detail.js"), ", frames: ", "};\n").parse().unwrap();
    let unpacked = |role: &str| {
        let deflated = BASE64_STANDARD.decode(frames[1][role]["data"].as_str().unwrap()).unwrap();
        miniz_oxide::inflate::decompress_to_vec_zlib(&deflated).unwrap()
    };
    let mut expected = unpacked("expected");
    (4..expected.len()).for_each(|at| expected[at] = expected[at].wrapping_add(expected[at - 4]));
    let actual = Vec::from_iter(unpacked("actual").iter().zip(&expected).map(|(more, base)| base.wrapping_add(*more)));
    let bytes = |file: &str| image::open(project.path(file)).unwrap().into_rgba8().into_raw();
    assert!(expected == bytes("goldens/case/frames/main-0020.png"));
    assert!(actual == bytes("simtest-out/case/main-0020.actual.png") && actual != expected);

    project.case(SMALL).simtest("run", 0);
    assert!(!project.path("simtest-out/case").exists());
}

#[test]
fn a_users_results_file_does_not_cost_the_page() {
    let project = Project::new();
    project.case(SMALL).write("out/results.json", "mine").simtest("run --no-render --out out", 1);
    assert!(project.read("out/report.html").contains(r#""status":"new""#));
}
