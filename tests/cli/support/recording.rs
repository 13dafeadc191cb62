//! Reads what `simtest record` wrote, without the program's own reader.

use std::collections::BTreeMap;

use super::{Quat, Vec3};

#[derive(PartialEq)]
pub struct Recording(BTreeMap<String, Vec<u8>>);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct State {
    pub position: Vec3,
    pub rotation: Quat,
    pub velocity: Vec3,
    pub spin_deg_per_s: Vec3,
}

impl From<BTreeMap<String, Vec<u8>>> for Recording {
    fn from(files: BTreeMap<String, Vec<u8>>) -> Self {
        Self(files)
    }
}

impl Recording {
    /// By step.
    pub fn body(&self, name: &str) -> Vec<State> {
        let state = |row: Vec<f32>| State {
            position: Vec3::from_slice(&row),
            rotation: Quat::from_slice(&row[3..]),
            velocity: Vec3::from_slice(&row[7..]),
            spin_deg_per_s: Vec3::from_slice(&row[10..]),
        };
        self.rows("bodies.csv", name).into_iter().map(state).collect()
    }

    /// Its position and rotation, by step.
    pub fn track(&self, name: &str) -> Vec<(Vec3, Quat)> {
        self.rows("tracks.csv", name).iter().map(|row| (Vec3::from_slice(row), Quat::from_slice(&row[3..]))).collect()
    }

    pub fn last(&self, name: &str) -> State {
        self.body(name).pop().unwrap()
    }

    pub fn joint(&self, name: &str) -> Vec<f32> {
        self.joint_column(name, "value")
    }

    pub fn joint_column(&self, name: &str, column: &str) -> Vec<f32> {
        let column = ["value", "twist", "drift", "broken"].iter().position(|known| *known == column).unwrap();
        self.rows("joints.csv", name).iter().map(|row| row[column]).collect()
    }

    pub fn frame(&self, name: &str) -> image::RgbImage {
        image::load_from_memory(&self.0[&format!("frames/{name}.png")]).unwrap().into_rgb8()
    }

    fn rows(&self, file: &str, name: &str) -> Vec<Vec<f32>> {
        let rows = csv::Reader::from_reader(&self.0[file][..]).into_records().map(Result::unwrap);
        let rows = rows.filter(|row| &row[1] == name).enumerate().map(|(step, row)| {
            assert_eq!(row[0], step.to_string());
            row.iter().skip(2).map(|number| number.parse().unwrap()).collect()
        });
        let rows: Vec<_> = rows.collect();
        assert!(!rows.is_empty(), "{file} has no `{name}`");
        rows
    }
}
