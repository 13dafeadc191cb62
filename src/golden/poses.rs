//! Reads a table of poses one step at a time. Step 0 says which bodies there are.

use std::collections::BTreeMap;
use std::path::Path;

use super::table::{POSES, TableReader};
use crate::diagnostic::Result;
use crate::math::Pose;

pub struct PoseReader {
    pub table: TableReader,
    /// In name order, as the poses are.
    pub names: Vec<String>,
    /// A body without a row at some step keeps its last pose.
    pub poses: Vec<Pose>,
    last_seen: Vec<u32>,
}

impl PoseReader {
    /// Stops after step 0.
    pub fn open(path: &Path) -> Result<Self> {
        let (mut table, mut first) = (TableReader::open(path, path, &POSES)?, BTreeMap::new());
        while table.step == Some(0) {
            if first.insert(table.name().to_owned(), table.pose()?).is_some() {
                return Err(table.error(format!("`{}` has two rows for step 0", table.name())));
            }
            table.advance()?;
        }
        let (names, poses): (Vec<_>, _) = first.into_iter().unzip();
        Ok(Self { table, last_seen: vec![0; names.len()], names, poses })
    }

    /// Takes in the rows of a later step.
    pub fn advance_to(&mut self, step: u32) -> Result<()> {
        let mut next = 0;
        while let Some(at) = self.table.step.filter(|&at| at <= step) {
            let name = self.table.name();
            // Rows mostly come in name order.
            let guess = self.names.get(next).filter(|&known| known == name).map(|_| next);
            let Some(body) = guess.or_else(|| self.names.binary_search_by(|known| known.as_str().cmp(name)).ok())
            else {
                return Err(self.table.error(format!("`{name}` has no row for step 0")));
            };
            if at < step || self.last_seen[body] == step {
                return Err(self.table.error(format!("this row of `{name}` is repeated or out of step order")));
            }
            self.poses[body] = self.table.pose()?;
            self.last_seen[body] = step;
            next = body + 1;
            self.table.advance()?;
        }
        Ok(())
    }
}
