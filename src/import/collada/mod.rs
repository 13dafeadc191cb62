//! COLLADA 1.3 to 1.5, as HPL1 reads it or as the standard has it.

mod bones;
mod channel;
mod clips;
mod controller;
mod document;
mod lights_and_cameras;
mod material;
mod mesh;
mod rules;
mod tree;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use self::bones::Bones;
use self::clips::Clips;
use self::controller::Shape;
use self::document::Document;
use self::material::{Bound, Materials};
use self::rules::Rules;
use self::tree::Node;
use super::finish::finish;
use super::limits::{VERTICES, weight_of};
use super::lint::Rule;
use super::markers::{Dialect, Names};
use super::xml::{Element, Xml};
use super::{Importer, markers, text};
use crate::diagnostic::{Result, Tally};
use crate::math::{Affine, Mat3, Quat, Trs};
use crate::scene::{Fixture, FixtureKind, Material, Model, ModelNode, Part, SideFile};

/// What an entity file asks of its model.
#[derive(Default)]
pub struct Request {
    /// By the name of the shape that each is for.
    pub materials: BTreeMap<String, Arc<Material>>,
    /// It is wanted for its clips, and so needs no textures.
    pub is_for_clips: bool,
}

pub fn import(path: &Path, importer: &mut Importer) -> Result<Model> {
    let (model, dialect) = read(path, None, importer)?;
    finish(model, dialect, path, importer)
}

/// With its markers still unread, and the dialect that they are in. That of a `request` is HPL1's.
pub fn read(path: &Path, request: Option<&Request>, importer: &mut Importer) -> Result<(Model, Dialect)> {
    let source = importer.xml(path)?;
    let xml = Xml::parse(&source)?;
    let document = &Document::new(path, xml.root())?;
    let rules = Rules::of(document, importer, request.is_some() || importer.options.is_map)?;
    let scene = tree::scene(document)?;
    let nodes = &tree::read(document, scene, &rules)?[..];
    let usual = Request::default();
    let mut builder = Builder::new(document, rules, request.unwrap_or(&usual), nodes);
    for index in 0..nodes.len() {
        builder.fill(index, importer)?;
    }
    let Builder { mut model, morphed, .. } = builder;
    model.bones = bone_names(nodes, &model);
    model.clips = Clips { document, rules, nodes, model: &model, morphed: &morphed }.read(scene, importer)?;
    flag_pivots(nodes, &model, importer);
    Ok((model, rules.dialect()))
}

/// Those of the nodes that the file calls joints, or that a skin follows.
fn bone_names(nodes: &[Node], model: &Model) -> Vec<String> {
    let mut bones: BTreeSet<usize> = (0..nodes.len()).filter(|&index| nodes[index].is_joint()).collect();
    for skin in model.nodes.iter().filter_map(|node| node.skin.as_ref()) {
        bones.extend(skin.joints.iter().map(|&(node, _)| node));
    }
    bones.into_iter().map(|bone| model.nodes[bone].name.clone()).collect()
}

/// The key of a geometry or controller, and each of its materials with its set of UVs.
type PartsKey = (usize, Vec<(*const Material, Option<String>)>);

struct Builder<'a> {
    document: &'a Document<'a>,
    rules: Rules,
    request: &'a Request,
    nodes: &'a [Node<'a>],
    /// Each of those, at rest.
    placed: Vec<Affine>,
    /// Made for the first skin.
    bones: Option<Bones<'a>>,
    morphs_by_geometry: BTreeMap<usize, Element<'a>>,
    materials: Materials<'a>,
    model: Model,
    /// The parts and morph weights of each shape without a skin, so that instances share them.
    known: BTreeMap<PartsKey, (Vec<Part>, Vec<f32>)>,
    /// Each of the model's nodes that has morph targets, and the key of the source of their weights.
    morphed: Vec<(usize, usize)>,
    fixture_names: Names,
    vertices: Tally,
    /// By its key, how many instances each shape has that is not yet among `vertices`.
    uncounted: BTreeMap<usize, usize>,
}

impl<'a> Builder<'a> {
    /// Its model starts with the nodes, and nothing on them.
    fn new(document: &'a Document<'a>, rules: Rules, request: &'a Request, nodes: &'a [Node<'a>]) -> Self {
        let model = Model {
            nodes: nodes.iter().map(|node| node.bare(&rules)).collect(),
            conventions: rules.conventions(),
            ..Model::default()
        };
        let mut uncounted = BTreeMap::new();
        for (_, target) in nodes.iter().flat_map(|node| &node.contents) {
            *uncounted.entry(target.key()).or_default() += 1;
        }
        Self {
            document,
            rules,
            request,
            nodes,
            placed: model.rest_pose(),
            bones: None,
            morphs_by_geometry: controller::morphs_by_geometry(document),
            materials: Materials::new(document, rules),
            model,
            known: BTreeMap::new(),
            morphed: Vec::new(),
            fixture_names: Names::default(),
            vertices: VERTICES.tally(),
            uncounted,
        }
    }

    /// Gives a node all that it shows.
    fn fill(&mut self, index: usize, importer: &mut Importer) -> Result<()> {
        let node = &self.nodes[index];
        for &(instance, target) in &node.contents {
            match target.name() {
                "light" if self.request.is_for_clips => {}
                "light" => {
                    let distance_m = self.placed[index].translation.length();
                    let light =
                        lights_and_cameras::light(self.document, &self.rules, (node, target), distance_m, importer)?;
                    self.model.lights.extend(light.map(|light| (index, light)));
                }
                "camera" => {
                    // It still looks along what was its node's -Z in the file.
                    let turned = Trs { rotation: Quat::from_mat3(&self.rules.turn), ..Trs::IDENTITY };
                    let lens = if self.rules.turn == Mat3::IDENTITY {
                        index
                    } else {
                        self.add_node(index, Some(index), turned)
                    };
                    self.model.cameras.push(lights_and_cameras::camera(&self.rules, target, lens));
                }
                _ => self.add_mesh(index, instance, target, importer)?,
            }
        }
        if let Some(warning) = &node.warning {
            importer.warn(warning.clone());
        }
        if let Some(instance) = node.external {
            self.refer(index, instance, importer);
        }
        if node.name().to_ascii_lowercase().starts_with("_beam_") {
            importer.warn(node.element.error(format!("the beam `{}` is not drawn", node.name())));
        }
        Ok(())
    }

    /// One more of the name of an earlier one.
    fn add_node(&mut self, namesake: usize, parent: Option<usize>, rest: Trs) -> usize {
        self.model.nodes.push(ModelNode::bare(self.nodes[namesake].name().to_owned(), parent, rest));
        self.model.nodes.len() - 1
    }

    fn add_mesh(
        &mut self,
        index: usize,
        instance: Element<'a>,
        target: Element<'a>,
        importer: &mut Importer,
    ) -> Result<()> {
        let mut shape = Shape::of(self.document, target, &self.morphs_by_geometry)?;
        let name = self.nodes[index].name();
        let is_marker = markers::is_hidden(name, self.rules.dialect());
        let Some(first_list) = mesh::lists(shape.geometry).next() else {
            if shape.geometry.child("mesh").is_none() && !is_marker {
                importer.warn(shape.geometry.error(format!("`{}` is not a mesh, and is not drawn", shape.name())));
            }
            return Ok(());
        };
        shape.skin = shape.skin.filter(|_| !is_marker);
        let is_unseen =
            is_marker || self.request.is_for_clips || importer.options.is_map && self.is_unseen_in_map(index);
        let bound = |list| match self.request.materials.get(shape.name()) {
            Some(material) => Bound { material: material.clone(), uv_set: None },
            None if is_unseen => self.materials.plain(),
            None => self.materials.bound(instance, list, importer),
        };
        let materials: Vec<Bound> = mesh::lists(shape.geometry).map(bound).collect();
        let mut skin = None;
        if shape.skin.is_some() {
            let bones = self.bones.get_or_insert_with(|| Bones::of(self.nodes));
            skin = shape.joints(self.document, instance, bones, &self.rules)?;
        }
        let key =
            (target.key(), materials.iter().map(|own| (Arc::as_ptr(&own.material), own.uv_set.clone())).collect());
        let (parts, weights) = match self.known.get(&key).filter(|_| skin.is_none()) {
            Some(known) => known.clone(),
            None => {
                let joints = skin.as_ref().map(|skin| skin.matrices(&self.placed)).unwrap_or_default();
                mesh::parts(self.document, &self.rules, &shape, (&materials, &joints), importer)?
            }
        };
        if skin.is_none() {
            self.known.entry(key).or_insert_with(|| (parts.clone(), weights.clone()));
        }
        if let Some(instances) = self.uncounted.remove(&target.key()) {
            let weight =
                |Part { mesh, .. }: &Part| weight_of(mesh.positions().len(), 3 * mesh.triangles().len(), weights.len());
            let counted = self.vertices.add_copies(parts.iter().map(weight).sum(), instances);
            counted.map_err(|excess| instance.error(excess.cause()))?;
        }

        let own = &self.model.nodes[index];
        let limb = if skin.is_some() {
            // The joints alone place a skinned mesh, so it becomes a root.
            self.add_node(index, None, Trs::IDENTITY)
        } else if !own.parts.is_empty() && own.weights.len() + weights.len() > 0 {
            // A node has the morph weights of only one mesh.
            self.add_node(index, Some(index), Trs::IDENTITY)
        } else {
            index
        };
        if let Some(input) = shape.morph_weights()?.filter(|_| !weights.is_empty()) {
            self.morphed.push((limb, self.document.source(input)?.key()));
        }
        let is_scenery = importer.options.is_map && !is_marker;
        let surface = if is_scenery { self.materials.surface(instance, first_list, importer)? } else { None };
        let node = &mut self.model.nodes[limb];
        if node.parts.is_empty() && !parts.is_empty() {
            self.model.limbs.push(limb);
            (node.shape, node.surface) = (Some(shape.name().to_owned()), surface);
            (node.weights, node.skin) = (weights, skin.map(Arc::new));
        }
        node.parts.extend(parts);
        Ok(())
    }

    fn is_unseen_in_map(&self, index: usize) -> bool {
        let mut above = std::iter::successors(self.nodes[index].parent, |&above| self.nodes[above].parent);
        markers::has_flag(self.nodes[index].name(), "nodraw")
            || above.any(|above| self.nodes[above].name().to_ascii_lowercase().starts_with("_ref_"))
    }

    /// A map's instance of another file is that file as scenery if its name starts with `static`, or else its entity.
    fn refer(&mut self, index: usize, instance: Element, importer: &mut Importer) {
        let url = instance.attribute("url").unwrap_or_default();
        if !importer.options.is_map {
            let warning = instance.error(format!("`{url}` is in another file, and is not drawn"));
            return importer.warn(warning.help("export the scene with its references resolved"));
        }
        let path = text::path_in(url.split('#').next().unwrap_or_default()).replace('\\', "/");
        let stem = Path::new(&path).file_stem().unwrap_or_default().to_string_lossy();
        let name = self.nodes[index].name();
        let is_static = markers::words_of(name).first().is_some_and(|first| first.eq_ignore_ascii_case("static"));
        let file = if is_static { format!("{stem}.dae") } else { stem.into_owned() };
        let name = self.fixture_names.unique(name);
        self.model.fixtures.push(Fixture {
            kind: FixtureKind::Reference,
            node: index,
            file,
            name,
            side_file: SideFile::None,
        });
    }
}

fn flag_pivots(nodes: &[Node], model: &Model, importer: &mut Importer) {
    let has_joints = nodes.iter().any(|node| node.name().to_ascii_lowercase().starts_with("_joint_"));
    let pivoted: Vec<&Node> = nodes.iter().filter(|node| node.has_pivot()).collect();
    if let Some(first) = pivoted.first().filter(|_| !importer.options.is_map && (has_joints || !model.clips.is_empty()))
    {
        let others = if pivoted.len() > 1 { format!(", as do {} more", pivoted.len() - 1) } else { String::new() };
        let fault =
            first.element.error(format!("node `{}` of an animated or jointed model has a pivot{others}", first.name()));
        importer.flag(
            Rule::ExtraPivot,
            fault.help("clear the pivots, so that each node has one translation, rotation and scale"),
        );
    }
}
