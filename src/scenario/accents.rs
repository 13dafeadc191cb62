//! A scenario's text has its accents composed. The names and files that it refers to may not.

use std::sync::Arc;

use unicode_normalization::{UnicodeNormalization as _, is_nfc};

use crate::disk::composed;
use crate::scene::Model;

pub fn decomposed(text: &str) -> String {
    text.nfd().collect()
}

/// With all the names that a scenario can refer to composed, as its own text is.
pub fn with_composed_names(mut model: Model) -> Model {
    let clips = model.clips.iter_mut().chain(&mut model.derived_clips).filter(|clip| !is_nfc(&clip.name));
    let names = (model.nodes.iter_mut().map(|node| &mut node.name))
        .chain(&mut model.bones)
        .chain(clips.map(|clip| &mut Arc::make_mut(clip).name))
        .chain(model.lights.iter_mut().map(|(_, light)| &mut light.name))
        .chain(model.fixtures.iter_mut().flat_map(|fixture| [&mut fixture.name, &mut fixture.file]))
        .chain(model.rig.bodies.iter_mut().map(|body| &mut body.name))
        .chain(model.rig.joints.iter_mut().map(|joint| &mut joint.name));
    names.for_each(|name| *name = composed(name));
    model
}
