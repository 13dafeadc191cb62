//! A failing law's value against its steps, in characters or as SVG.

use super::{LawEntry, Plot};
use crate::report::words::rounded;

/// Takes steps and values to shares of a plot's width and height, from its top left.
struct Scale {
    last_step: f64,
    low: f64,
    high: f64,
}

impl Scale {
    fn of(law: &LawEntry, plot: &Plot) -> Self {
        let values =
            || plot.measured.iter().chain(&plot.expected).chain(&law.allowed).chain([&law.expected]).flatten().copied();
        let (low, high) = (values().fold(f64::MAX, f64::min), values().fold(f64::MIN, f64::max));
        let last_step = plot.steps.last().map_or(1, |&step| step.max(1)).into();
        Self { last_step, low, high: if high > low { high } else { low + 1.0 } }
    }

    fn x(&self, step: u32) -> f64 {
        (f64::from(step) / self.last_step).min(1.0)
    }

    fn y(&self, value: f64) -> f64 {
        ((self.high - value) / (self.high - self.low)).clamp(0.0, 1.0)
    }

    fn points(&self, plot: &Plot, course: &[Option<f64>]) -> Vec<[f64; 2]> {
        plot.steps.iter().zip(course).filter_map(|(&step, value)| Some([self.x(step), self.y((*value)?)])).collect()
    }

    /// The top left and bottom right of what is allowed.
    fn band(&self, law: &LawEntry, plot: &Plot) -> [[f64; 2]; 2] {
        let [least, most] = law.allowed;
        [
            [self.x(plot.judged[0]), most.map_or(0.0, |most| self.y(most))],
            [self.x(plot.judged[1]), least.map_or(1.0, |least| self.y(least))],
        ]
    }

    /// Of its top and bottom, with the digits that tell them apart.
    fn labels(&self, unit: &str) -> [String; 2] {
        let step = libm::pow(10.0, libm::log10(self.high - self.low).floor() - 2.0);
        let digits = (-libm::log10(step)).round().clamp(0.0, 9.0) as usize;
        let short = |value: f64| {
            if value.abs() < 1000.0 * step {
                rounded((value / step).round() * step + 0.0)
            } else {
                format!("{value:.digits$}")
            }
        };
        let space = if unit.starts_with('°') || unit.is_empty() { "" } else { " " };
        [self.high, self.low].map(|value| format!("{}{space}{unit}", short(value)))
    }
}

pub fn lines(law: &LawEntry) -> Vec<String> {
    const SIZE: [usize; 2] = [56, 9];
    let Some(plot) = &law.plot else { return Vec::new() };
    let (scale, mut grid) = (Scale::of(law, plot), [[' '; SIZE[0]]; SIZE[1]]);
    let cell = |point: [f64; 2]| [0, 1].map(|axis| (point[axis] * (SIZE[axis] - 1) as f64).round() as usize);
    let [[left, top], [right, bottom]] = scale.band(law, plot).map(cell);
    for [x, y] in scale.points(plot, &plot.expected).into_iter().map(cell) {
        grid[y][x] = '·';
    }
    grid[top..=bottom].iter_mut().for_each(|row| row[left..=right].fill('░'));
    for [x, y] in scale.points(plot, &plot.measured).into_iter().map(cell) {
        grid[y][x] = '•';
    }
    let labels = scale.labels(&law.unit);
    let width = labels.iter().map(|label| label.chars().count()).max().unwrap_or(0);
    let label = |row: usize| match row {
        0 => labels[0].as_str(),
        _ if row == SIZE[1] - 1 => labels[1].as_str(),
        _ => "",
    };
    let rows = grid
        .iter()
        .enumerate()
        .map(|(row, cells)| format!("{:>width$} │{}", label(row), String::from_iter(cells).trim_end()));
    let key = format!("• measured  {}░ allowed", if plot.expected.is_empty() { "" } else { "· expected  " });
    rows.chain([format!("{:width$} └ {key:<45} step {}", "", scale.last_step)]).collect()
}

/// `escaped` makes text safe in a page.
pub fn svg(law: &LawEntry, escaped: fn(&str) -> String) -> String {
    let Some(plot) = &law.plot else { return String::new() };
    let scale = Scale::of(law, plot);
    let place = |[x, y]: [f64; 2]| [8.0 + 344.0 * x, 20.0 + 110.0 * y];
    let line = |class: &str, course: &[Option<f64>]| {
        let points = scale.points(plot, course).into_iter().map(place).map(|[x, y]| format!("{x:.0},{y:.1}"));
        format!(r#"<polyline class="{class}" points="{}"/>"#, Vec::from_iter(points).join(" "))
    };
    let [[left, top], [right, bottom]] = scale.band(law, plot).map(place);
    let [high, low] = scale.labels(&law.unit).map(|label| escaped(&label));
    format!(
        r#"<svg viewBox="0 0 360 150" role="img" aria-label="Its course"><rect x="{:.1}" y="{:.1}" width="{:.1}" height="{:.1}"/>{}{}<text x="8" y="13">{high}</text><text x="8" y="145">{low}</text><text x="352" y="145" text-anchor="end">step {}</text></svg>"#,
        left - 4.0,
        top - 1.0,
        right - left + 8.0,
        bottom - top + 2.0,
        line("expected", &plot.expected),
        line("measured", &plot.measured),
        scale.last_step,
    )
}
