//! The tree of frames as nodes, and the node that each mesh goes on.

use std::collections::{BTreeMap, BTreeSet};

use super::convert::transform_of;
use super::document::{Document, Object};
use crate::diagnostic::Result;
use crate::import::instances::{self, Fault, Graph};
use crate::import::limits::NAME_BYTES;
use crate::import::markers;
use crate::math::{Affine, Trs, compose};
use crate::scene::ModelNode;

const SHOWN: [&str; 2] = ["Frame", "Mesh"];

#[derive(Default)]
pub struct Frames<'a> {
    pub nodes: Vec<ModelNode>,
    /// In file order, each after its node.
    pub meshes: Vec<(usize, &'a Object)>,
    /// The first frame of each name.
    by_name: BTreeMap<String, usize>,
    by_lower_case_name: BTreeMap<String, usize>,
    /// By offset, the first node of each frame.
    placed: BTreeMap<usize, usize>,
    /// The first mesh that lies outside every frame.
    loose_mesh: Option<usize>,
    /// The roots that show the meshes of these nodes for them.
    stand_ins: BTreeMap<usize, usize>,
}

impl<'a> Frames<'a> {
    pub fn read(document: &'a Document) -> Result<Self> {
        let resolve = |object| document.resolve(object, &SHOWN);
        let holders = document.objects().filter(|object| object.is("Frame"));
        let references = holders.flat_map(|frame| document.children(frame)).filter(|child| child.is_reference());
        // What frames refer to is shown where they are, and not also where it is written.
        let lent: BTreeSet<usize> = references.filter_map(resolve).map(|object| object.at).collect();
        let tops = document.children(document.top()).rev().filter_map(resolve).filter(|top| !lent.contains(&top.at));
        let mut pending: Vec<(&Object, Option<usize>)> = tops.map(|top| (top, None)).collect();
        let refuse = |(object, fault)| match fault {
            Fault::HoldsItself => document.error(object, "this frame holds itself, through a reference"),
            Fault::Excess(excess) => document.error(object, excess.cause()),
        };
        instances::check(&document, pending.iter().map(|&(top, _)| top)).map_err(refuse)?;
        let (mut frames, mut filled) = (Self::default(), BTreeSet::new());
        while let Some((object, parent)) = pending.pop() {
            NAME_BYTES.check(object.name.len()).map_err(|excess| document.error(object, excess.cause()))?;
            if object.is("Mesh") {
                frames.add_mesh(object, parent, &mut filled);
                continue;
            }
            let node = frames.add_frame(document, object, parent)?;
            pending.extend(Graph::children(&document, object).into_iter().rev().map(|own| (own, Some(node))));
        }
        // Frames that only hold each other are reached from no top.
        let unplaced = document.objects().filter(|object| object.is("Frame") && frames.node_of(object).is_none());
        instances::check(&document, unplaced).map_err(refuse)?;
        Ok(frames)
    }

    fn add_frame(&mut self, document: &Document, frame: &Object, parent: Option<usize>) -> Result<usize> {
        let (node, mut local) = (self.nodes.len(), Affine::IDENTITY);
        if let Some(matrix) = document.all(frame, "FrameTransformMatrix").next() {
            let mut fields = document.fields(matrix)?;
            local = transform_of(fields.floats("16 numbers")?);
            fields.finish()?;
            if !local.is_finite() {
                return Err(document.error(matrix, "this matrix has a value that is not a number"));
            }
        }
        let mut name = if frame.name.is_empty() { format!("frame {node}") } else { frame.name.clone() };
        // 3ds Max's exporters put a mesh whose pivot was moved into a nameless frame, inside its own.
        if let Some(marker) = parent.filter(|&parent| frame.name.is_empty() && self.is_marker(parent)) {
            std::mem::swap(&mut name, &mut self.nodes[marker].name);
        }
        self.by_name.entry(frame.name.clone()).or_insert(node);
        self.by_lower_case_name.entry(frame.name.to_lowercase()).or_insert(node);
        self.placed.entry(frame.at).or_insert(node);
        self.nodes.push(ModelNode { local, ..ModelNode::bare(name, parent, Trs::of(&local)) });
        Ok(node)
    }

    /// A frame shows its first mesh itself, and has a child for each other. `filled` are those that have one.
    fn add_mesh(&mut self, mesh: &'a Object, parent: Option<usize>, filled: &mut BTreeSet<usize>) {
        let own =
            parent.filter(|&frame| self.is_marker(frame) || !markers::is_marker(&mesh.name) && filled.insert(frame));
        let node = own.unwrap_or(self.nodes.len());
        if own.is_none() {
            let name = if mesh.name.is_empty() { format!("mesh {}", self.meshes.len()) } else { mesh.name.clone() };
            self.nodes.push(ModelNode::bare(name, parent, Trs::IDENTITY));
            if parent.is_none() {
                self.loose_mesh.get_or_insert(node);
            }
        }
        self.meshes.push((node, mesh));
    }

    fn is_marker(&self, node: usize) -> bool {
        markers::is_marker(&self.nodes[node].name)
    }

    pub fn rest_pose(&self) -> Vec<Affine> {
        compose(self.nodes.iter().map(|node| (node.parent, node.local)))
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        self.by_name.get(name).or_else(|| self.by_lower_case_name.get(&name.to_lowercase())).copied()
    }

    pub fn node_of(&self, frame: &Object) -> Option<usize> {
        self.placed.get(&frame.at).copied()
    }

    /// Adds a root that shows a node's mesh for it.
    pub fn stand_in(&mut self, node: usize, root: ModelNode) -> usize {
        self.stand_ins.insert(node, self.nodes.len());
        self.nodes.push(root);
        self.nodes.len() - 1
    }

    /// As GameGuru counts: a root of its own, which takes a mesh outside the frames, and then depth first, with
    /// siblings in reverse order.
    pub fn engine_limbs(&self) -> Vec<Option<usize>> {
        let count = self.nodes.len() - self.stand_ins.len();
        let (mut children, mut pending) = (vec![Vec::new(); count], Vec::new());
        for node in (0..count).filter(|&node| Some(node) != self.loose_mesh) {
            match self.nodes[node].parent {
                Some(parent) => children[parent].push(node),
                None => pending.push(node),
            }
        }
        let mut limbs = vec![self.loose_mesh];
        while let Some(node) = pending.pop() {
            limbs.push(Some(node));
            pending.append(&mut children[node]);
        }
        limbs.into_iter().map(|limb| limb.map(|node| self.stand_ins.get(&node).copied().unwrap_or(node))).collect()
    }
}

impl<'a> Graph for &'a Document {
    type Node = &'a Object;

    fn key(&self, object: &'a Object) -> usize {
        object.at
    }

    fn children(&self, object: &'a Object) -> Vec<&'a Object> {
        let document: &'a Document = self;
        let written = document.children(object).filter(|_| object.is("Frame"));
        written.filter_map(|child| document.resolve(child, &SHOWN)).collect()
    }
}
