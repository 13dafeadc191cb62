//! What a scenario tells a reader.

/// What a file does not say of itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Options {
    /// For an OGRE mesh.
    pub up: Up,
    /// Read it by HPL1's rules for maps.
    pub is_map: bool,
    /// The place among its `variants` of the one whose materials it is to have.
    pub variant: Option<usize>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Up {
    #[default]
    Y,
    Z,
}
