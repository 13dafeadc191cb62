//! The tree of frames as nodes, and the node that each mesh goes on.

use std::collections::{BTreeMap, BTreeSet};

use super::document::{Document, MAX_DEPTH, Object};
use super::transform_of;
use crate::diagnostic::Result;
use crate::import::{MAX_NODES, markers};
use crate::math::{Affine, Trs, compose};
use crate::scene::ModelNode;

#[derive(Default)]
pub struct Frames<'a> {
    pub nodes: Vec<ModelNode>,
    /// In file order, each after its node.
    pub meshes: Vec<(usize, &'a Object)>,
    /// The first frame of each name, and of each in lower case.
    named: [BTreeMap<String, usize>; 2],
    /// By offset, the first node of each frame.
    placed: BTreeMap<usize, usize>,
    /// The first mesh that lies outside every frame.
    loose_mesh: Option<usize>,
    /// The roots that show the meshes of these nodes for them.
    stand_ins: BTreeMap<usize, usize>,
}

impl<'a> Frames<'a> {
    pub fn read(document: &'a Document) -> Result<Self> {
        let resolve = |object| document.resolve(object, &["Frame", "Mesh"]);
        let holders = document.objects().filter(|object| object.is("Frame"));
        let references = holders.flat_map(|frame| document.children(frame)).filter(|child| child.is_reference());
        // What frames refer to is shown where they are, and not also where it is written.
        let lent: BTreeSet<usize> = references.filter_map(resolve).map(|object| object.at).collect();
        let tops = document.children(document.top()).rev().filter_map(resolve).filter(|top| !lent.contains(&top.at));
        let mut pending: Vec<(&Object, Option<usize>, usize)> = tops.map(|top| (top, None, 0)).collect();
        let (mut frames, mut filled) = (Self::default(), BTreeSet::new());
        while let Some((object, parent, depth)) = pending.pop() {
            if depth > MAX_DEPTH {
                return Err(document.error(object, "this frame holds itself, through a reference"));
            }
            if frames.nodes.len() + frames.meshes.len() + pending.len() > MAX_NODES {
                return Err(document.error(object, format!("it is over the limit of {MAX_NODES} nodes and instances")));
            }
            if object.is("Mesh") {
                frames.add_mesh(object, parent, &mut filled);
                continue;
            }
            let node = frames.add_frame(document, object, parent)?;
            pending.extend(document.children(object).rev().filter_map(resolve).map(|own| (own, Some(node), depth + 1)));
        }
        match document.objects().find(|object| object.is("Frame") && lent.contains(&object.at)) {
            Some(frame) if frames.nodes.is_empty() => {
                Err(document.error(frame, "this frame holds itself, through a reference"))
            }
            _ => Ok(frames),
        }
    }

    fn add_frame(&mut self, document: &Document, frame: &Object, parent: Option<usize>) -> Result<usize> {
        let (node, mut local) = (self.nodes.len(), Affine::IDENTITY);
        if let Some(matrix) = document.all(frame, "FrameTransformMatrix").next() {
            local = transform_of(document.fields(matrix)?.floats("16 numbers")?);
            if !local.is_finite() {
                return Err(document.error(matrix, "this matrix has a value that is not a number"));
            }
        }
        let mut name = if frame.name.is_empty() { format!("frame {node}") } else { frame.name.clone() };
        // 3ds Max's exporters put a mesh whose pivot was moved into a nameless frame, inside its own.
        if let Some(marker) = parent.filter(|&parent| frame.name.is_empty() && self.is_marker(parent)) {
            std::mem::swap(&mut name, &mut self.nodes[marker].name);
        }
        self.named[0].entry(frame.name.clone()).or_insert(node);
        self.named[1].entry(frame.name.to_lowercase()).or_insert(node);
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
            self.loose_mesh = self.loose_mesh.or(parent.is_none().then_some(node));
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
        self.named[0].get(name).or_else(|| self.named[1].get(&name.to_lowercase())).copied()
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
            self.nodes[node].parent.map_or(&mut pending, |parent| &mut children[parent]).push(node);
        }
        let mut limbs = vec![self.loose_mesh];
        while let Some(node) = pending.pop() {
            limbs.push(Some(node));
            pending.append(&mut children[node]);
        }
        limbs.into_iter().map(|limb| limb.map(|node| self.stand_ins.get(&node).copied().unwrap_or(node))).collect()
    }
}
