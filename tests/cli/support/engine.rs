//! Shell scripts that stand in for another engine.

use super::{Output, Project, Value};

/// It hands back what is in `recorded/`, keeps its input as `given.json`, and adds a line to `calls`.
const ECHO: &str =
    "cp \"$1\" given.json; echo >>calls; cp -R recorded/. \"$2\"; cd \"$2\"; run=$(wc -l <\"$OLDPWD/calls\")\n";

impl Project {
    /// With `engine.sh`, which gives what simtest's own engine makes of this scenario.
    pub fn echoing(yaml: &str) -> Self {
        let project = Self::new();
        project.record(yaml);
        project.engine_then("");
        project
    }

    /// Makes `engine.sh` go on to do this, in its output folder. `$run` counts its runs from 1.
    pub fn engine_then(&self, script: &str) -> &Self {
        self.write("calls", "").write("engine.sh", format!("{ECHO}{script}\n"))
    }

    pub fn engine_calls(&self) -> usize {
        self.read("calls").len()
    }

    /// No driver can be found, so none can be used.
    #[track_caller]
    pub fn by_engine(&self, arguments: &str, status: i32) -> Output {
        Output::of(self.command(arguments).args(["--engine", "sh engine.sh"]).envs(super::NO_DRIVER)).expect(status)
    }

    #[track_caller]
    pub fn engine_verdict(&self, arguments: &str, status: i32) -> Value {
        let report = self.by_engine(&format!("{arguments} --format json"), status).stdout;
        report.parse::<Value>().unwrap()["scenarios"][0].take()
    }

    /// Copies a table with one number of it changed.
    pub fn nudge(&self, [from, to]: [&str; 2], row: &str, column: &str, change: impl Fn(f32) -> f32) -> &Self {
        let text = self.read(from);
        let column = text.lines().next().unwrap().split(',').position(|name| name == column).unwrap();
        let old = text.lines().find(|line| line.starts_with(&format!("{row},"))).unwrap();
        let mut cells: Vec<String> = old.split(',').map(str::to_owned).collect();
        cells[column] = change(cells[column].parse().unwrap()).to_string();
        self.write(to, text.replacen(&format!("\n{old}\n"), &format!("\n{}\n", cells.join(",")), 1))
    }

    /// Copies a frame with some of its pixels changed.
    pub fn retouch(&self, [from, to]: [&str; 2], change: impl Fn(u32, u32, u8) -> u8) -> &Self {
        let old = image::open(self.path(from)).unwrap().into_rgb8();
        self.write(to, super::png(old.width(), old.height(), |x, y| old[(x, y)].0.map(|level| change(x, y, level))))
    }
}
