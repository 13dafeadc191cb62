//! The node tree, with its instances laid out, and each node's steps of transformation.

use super::document::{Document, matrix, name_of, numbers};
use super::rules::Rules;
use crate::diagnostic::{Diagnostic, Result};
use crate::import::instances::{self, Fault, Graph};
use crate::import::limits::NAME_BYTES;
use crate::import::xml::Element;
use crate::math::{Affine, Mat3, Trs, Vec3};
use crate::scene::ModelNode;

/// With how many numbers each takes.
const STEPS: [(&str, usize); 6] =
    [("translate", 3), ("rotate", 4), ("scale", 3), ("matrix", 16), ("lookat", 9), ("skew", 7)];

pub struct Node<'a> {
    pub element: Element<'a>,
    pub parent: Option<usize>,
    /// The last is done first.
    pub steps: Vec<Step<'a>>,
    /// What follows its steps, if it has another unit or other axes than its parent.
    to_outer: Option<Affine>,
    /// A light's scale, which under HPL1's rules holds its settings and is no step.
    pub light_scale: Vec3,
    /// Each instance, and the geometry, controller, light or camera that it shows.
    pub contents: Vec<(Element<'a>, Element<'a>)>,
    /// Its instance of another file.
    pub external: Option<Element<'a>>,
    /// About a light that it names, and the file lacks.
    pub warning: Option<Diagnostic>,
}

#[derive(Clone)]
pub struct Step<'a> {
    pub element: Element<'a>,
    pub numbers: Vec<f32>,
}

pub fn scene<'a>(document: &Document<'a>) -> Result<Element<'a>> {
    let scene = document.root.child("scene");
    if let Some(chosen) = scene.and_then(|scene| scene.child("instance_visual_scene")) {
        let found = document.follow(chosen, "url", &["visual_scene"]);
        return found.or_else(|error| document.library("visual_scene").next().ok_or(error));
    }
    (document.library("visual_scene").next().or(scene))
        .ok_or_else(|| Diagnostic::in_file(document.path, "it has no scene"))
}

/// Parents first, in the order of the file.
pub fn read<'a>(document: &Document<'a>, scene: Element<'a>, rules: &Rules) -> Result<Vec<Node<'a>>> {
    instances::check(document, scene.all("node")).map_err(|(node, fault)| match fault {
        Fault::HoldsItself => node.error(format!("node `{}` is an instance within itself", name_of(node))),
        Fault::Excess(excess) => node.error(excess.cause()),
    })?;
    let mut pending: Vec<(Element, Option<usize>)> = scene.all("node").map(|root| (root, None)).collect();
    pending.reverse();
    let in_scene = rules.within(scene)?;
    // With each node, the rules that hold within it.
    let (mut nodes, mut within) = (Vec::new(), Vec::<Rules>::new());
    while let Some((element, parent)) = pending.pop() {
        NAME_BYTES.check(name_of(element).len()).map_err(|excess| element.error(excess.cause()))?;
        let children = document.children(element).into_iter().filter(|child| child.name() == "node");
        pending.extend(children.rev().map(|child| (child, Some(nodes.len()))));
        let mut node = Node::read(document, element, parent, rules)?;
        let own = parent.map_or(in_scene, |parent| within[parent]).within(element)?;
        node.to_outer = own.change_to(parent.map_or(rules, |parent| &within[parent]));
        within.push(own);
        nodes.push(node);
    }
    Ok(nodes)
}

/// What a node shows counts as its children too, since each of its instances has to list them.
impl<'a> Graph for Document<'a> {
    type Node = Element<'a>;

    fn key(&self, node: Element<'a>) -> usize {
        node.key()
    }

    fn children(&self, node: Element<'a>) -> Vec<Element<'a>> {
        let meant = |child: Element<'a>| match child.name() {
            "node" => Some(child),
            name => self.find(child.attribute("url")?, kinds_meant_by(name)?),
        };
        node.children().filter(|_| node.name() == "node").filter_map(meant).collect()
    }
}

/// `None` if an element of that name is no instance.
fn kinds_meant_by(instance: &str) -> Option<&'static [&'static str]> {
    Some(match instance {
        "instance" => &["geometry", "controller", "light", "camera", "node"],
        "instance_geometry" => &["geometry"],
        "instance_controller" => &["controller"],
        "instance_light" => &["light"],
        "instance_camera" => &["camera"],
        "instance_node" => &["node"],
        _ => return None,
    })
}

impl<'a> Node<'a> {
    fn read(document: &Document<'a>, element: Element<'a>, parent: Option<usize>, rules: &Rules) -> Result<Self> {
        let mut node = Self {
            element,
            parent,
            steps: Vec::new(),
            to_outer: None,
            light_scale: Vec3::ONE,
            contents: Vec::new(),
            external: None,
            warning: None,
        };
        for child in element.children() {
            let Some(kinds) = kinds_meant_by(child.name()) else {
                node.steps.extend(Step::read(child)?);
                continue;
            };
            let url = child.needed_attribute("url")?;
            match document.follow(child, "url", kinds) {
                Ok(target) if target.name() == "node" => {}
                Ok(target) => node.contents.push((child, target)),
                Err(_) if !url.starts_with('#') => node.external = Some(child),
                // Maya names the cameras of its own views, whether or not it exports them.
                Err(_) if kinds == ["camera"] => {}
                Err(error) if kinds == ["light"] => node.warning = Some(error),
                Err(error) => return Err(error),
            }
        }
        if rules.is_native && node.contents.iter().any(|(_, target)| target.name() == "light") {
            let scale = node.steps.extract_if(.., |step| step.element.name() == "scale").last();
            node.light_scale = scale.map_or(Vec3::ONE, |step| Vec3::from_slice(&step.numbers));
        }
        Ok(node)
    }

    pub fn name(&self) -> &'a str {
        name_of(self.element)
    }

    pub fn is_joint(&self) -> bool {
        self.element.attribute("type") == Some("JOINT")
    }

    /// In our space, when its steps have these numbers.
    pub fn transform(&self, steps: &[Step], rules: &Rules) -> Affine {
        let product = steps.iter().fold(Affine::IDENTITY, |so_far, step| so_far * step.affine());
        rules.transform(&self.to_outer.map_or(product, |to_outer| to_outer * product))
    }

    /// With nothing to draw yet.
    pub fn bare(&self, rules: &Rules) -> ModelNode {
        let local = self.transform(&self.steps, rules);
        ModelNode { local, ..ModelNode::bare(self.name().to_owned(), self.parent, Trs::of(&local)) }
    }

    /// Whether it moves or scales more than once, as a node does whose pivot has been moved.
    pub fn has_pivot(&self) -> bool {
        let count = |kind, idle: f32| {
            self.steps
                .iter()
                .filter(|step| step.element.name() == kind && step.numbers.iter().any(|&number| number != idle))
                .count()
        };
        count("translate", 0.0) > 1 || count("scale", 1.0) > 1
    }
}

/// Whether an element is one of a node's steps of transformation.
pub fn is_step(element: Element) -> bool {
    STEPS.iter().any(|&(kind, _)| kind == element.name())
}

impl<'a> Step<'a> {
    /// `None` for any other element.
    fn read(element: Element<'a>) -> Result<Option<Self>> {
        let Some((kind, count)) = STEPS.into_iter().find(|&(kind, _)| kind == element.name()) else { return Ok(None) };
        let numbers = numbers(element)?;
        if numbers.len() != count || !numbers.iter().all(|number| number.is_finite()) {
            return Err(element.error(format!("`<{kind}>` must hold {count} finite numbers")));
        }
        Ok(Some(Self { element, numbers }))
    }

    fn affine(&self) -> Affine {
        let vector = |at: usize| Vec3::from_slice(&self.numbers[at..]);
        match self.element.name() {
            "translate" => Affine::from_translation(vector(0)),
            "scale" => Affine::from_scale(vector(0)),
            "matrix" => matrix(&self.numbers),
            "rotate" => vector(0)
                .try_normalize()
                .map_or(Affine::IDENTITY, |axis| Affine::from_axis_angle(axis, self.numbers[3].to_radians())),
            "lookat" => {
                let back = (vector(0) - vector(3)).normalize_or(Vec3::Z);
                let right = vector(6).cross(back).normalize_or(back.any_orthonormal_vector());
                Affine::from_mat3_translation(Mat3::from_cols(right, back.cross(right), back), vector(0))
            }
            // RenderMan's skew: points move along the second axis, by as much as turns the first by the angle.
            _ => {
                let (turned, along) = (vector(1).normalize_or_zero(), vector(4).normalize_or_zero());
                let across = (turned - along * turned.dot(along)).normalize_or_zero();
                let before_rad = libm::atan2f(turned.dot(along), turned.dot(across));
                let by = along * (libm::tanf(before_rad + self.numbers[0].to_radians()) - libm::tanf(before_rad));
                Affine::from_mat3(Mat3::IDENTITY + Mat3::from_cols(by * across.x, by * across.y, by * across.z))
            }
        }
    }
}
