//! A program's own counts of work and its times: `work.csv`, and what `bench` makes of them.
#![cfg(unix)]

use crate::support::*;

/// A script that writes a `work.csv` with these rows.
fn work(rows: &[&str]) -> String {
    format!("printf '%s\\n' step,name,value {} >work.csv", rows.join(" "))
}

#[test]
fn its_counts_of_steps_and_of_frames_are_held_to_a_budget() {
    let project = Project::echoing(&format!("{SMALL}budget: {{contact_pairs: 12, draw_calls: 10%}}"));
    let counting = |pairs: u32, calls: u32| {
        let rows = ["0,main.draw_calls,50", "3,contact_pairs,4", &format!("7,contact_pairs,{pairs}")];
        project.engine_then(&work(&[&rows.join(" "), &format!("20,main.draw_calls,{calls}")]))
    };
    counting(12, 50).by_engine("accept", 0);
    let entry = counting(12, 60).engine_verdict("run", 0);
    assert_eq!([&entry["work"]["contact_pairs"]["total"], &entry["work"]["draw_calls"]["total"]], [16, 110]);

    for (pairs, calls, count, step) in [(13, 50, "contact_pairs", 7), (12, 61, "draw_calls", 20)] {
        let over = counting(pairs, calls).engine_verdict("run", 1)["over_budget"].take();
        assert_eq!((&over[0]["count"], &over[0]["step"], &over[1]), (&json!(count), &json!(step), &Value::Null));
    }
    project.engine_then("").by_engine("run", 2);
}

#[test]
fn a_row_that_no_budget_would_see_is_an_error() {
    let project = Project::echoing(SMALL);
    for (row, cause) in [
        ("1,contact_pair,3", "`contact_pairs`"),
        ("1,contact_pairs,-3", "cannot be -3"),
        ("1,contact_pairs,0.5", "cannot be 0.5"),
        ("1,solver_ms,-1", "cannot be -1"),
        ("0,draw_calls,3", "CAMERA.draw_calls"),
        ("0,main.awake_bodies,3", "not of a frame"),
        ("1,main.draw_calls,3", "no such camera takes a frame then"),
        ("1,compare_ms,3", "no count or time"),
    ] {
        project.engine_then(&work(&[row])).by_engine("accept", 3).says("work.csv").says(cause);
    }
}

#[test]
fn bench_gives_its_own_times_to_both_services() {
    let project = Project::echoing(SMALL);
    project.engine_then(&work(&["1,physics_ms,4000", "1,solver_ms,3000", "2,physics_ms,500", "2,awake_bodies,9"]));
    project.by_engine("bench --bencher b.json --github-benchmark to/g.json", 0);

    let bencher: Value = project.read("b.json").parse().unwrap();
    let latency_ms = |name: &str| (bencher[name]["latency"]["value"].as_f64().unwrap() / 1e6) as f32;
    check_near(latency_ms("case: solver"), 3000.0, 1e-3);
    // The steps that it has not timed count as long as they take to read.
    assert!((4500.0..=latency_ms("case")).contains(&latency_ms("case: physics")));
    assert_eq!(bencher["case"]["awake-bodies"], json!({"value": 9}));

    let github: Vec<Value> = serde_json::from_str(&project.read("to/g.json")).unwrap();
    assert!(github.contains(&json!({"name": "case: solver", "unit": "ms", "value": 3000.0})));
    assert!(github.contains(&json!({"name": "case: awake_bodies", "unit": "count", "value": 9})));
}

#[test]
fn it_loses_a_race_against_a_quicker_build_of_itself() {
    let project = Project::echoing(SMALL);
    let race = |old_ms: u32, new_ms: u32, status| {
        project.engine_then(&work(&[&format!("1,physics_ms,{old_ms}")])).write("old.sh", project.read("engine.sh"));
        project.engine_then(&work(&[&format!("1,physics_ms,{new_ms}")])).by_engine("accept", 0);
        let mut command = project.command("bench --format json");
        let output = Output::of(command.args(["--engine", "sh engine.sh", "--against-engine", "sh old.sh"]));
        output.expect(status).stdout.parse::<Value>().unwrap()["scenarios"][0]["bench"]["against"].take()
    };
    let lost = race(100_000, 120_000, 1);
    assert_eq!([&lost["verdict"], &lost["program"]], ["slower", "sh old.sh"]);
    check_near(lost["ratio"].as_f64().unwrap() as f32, 1.2, 0.01);
    assert_eq!(race(100_000, 102_000, 0)["verdict"], "within");
}
