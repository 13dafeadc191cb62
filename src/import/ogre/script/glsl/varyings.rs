//! Joins the stages: gives each varying that is read its place among the vectors that pass between them.

use super::bind::Leaf;
use super::text::{Kind, Storage};
use super::translate::{Translated, Variable};
use crate::diagnostic::{Diagnostic, Result, Span};
use crate::import::ogre::script::programs::Stage;

/// With the renderer's own, as many as every desktop adapter has room for.
const MOST_VECTORS: usize = 18;

/// The first two vectors, each by the names that it has had.
const STANDARD: [&[&str]; 2] = [&["normal", "vtxNormal", "normalDir"], &["texcoord"]];

/// What a standard fragment shader would read.
#[derive(Clone, Copy)]
pub struct Needs {
    pub normal: bool,
    pub uv: bool,
}

pub struct Compiled<'a> {
    pub stage: &'a Stage,
    pub kind: Kind,
    pub shader: Translated,
    pub is_slices: bool,
}

pub struct Interface {
    /// WGSL for the end of one stage, and for the start of the next.
    pub send: String,
    pub receive: String,
    pub flat: Vec<bool>,
}

impl Compiled<'_> {
    fn variables(&self, storage: Storage) -> impl Iterator<Item = (&str, &Variable)> {
        let all = self.shader.variables.iter().map(|(name, variable)| (&**name, variable));
        all.filter(move |(_, variable)| variable.declared.storage == storage)
    }

    fn sent(&self, name: &str) -> Option<&Variable> {
        self.variables(Storage::Varying).find(|it| it.0 == name).map(|it| it.1)
    }

    /// At its declaration, or else at the first place that has this word.
    fn fault(&self, variable: Option<&Variable>, word: &str, message: String) -> Diagnostic {
        let start = self.stage.source.text.find(word).unwrap_or_default();
        let span = variable.and_then(|it| it.declared.span).unwrap_or(Span { start, end: start + word.len() });
        self.stage.source.error(span, message)
    }

    fn leaves(&self, name: &str, variable: &Variable) -> Result<Vec<Leaf>> {
        Leaf::all(&self.shader.module, variable.kind)
            .ok_or_else(|| self.fault(Some(variable), name, format!("the varying `{name}` cannot be a struct")))
    }
}

/// `None` is the standard shader, at either end.
pub fn connect(sender: Option<&Compiled>, receiver: Option<&Compiled>, needs: Needs) -> Result<Interface> {
    let mut interface = Interface { send: String::new(), receive: String::new(), flat: vec![false; 2] };
    if let Some(sender) = sender {
        interface.send_standard(sender, if receiver.is_none() { [needs.normal, needs.uv] } else { [false; 2] })?;
    }
    if let Some(receiver) = receiver {
        let storage = if receiver.kind == Kind::Geometry { Storage::Incoming } else { Storage::Varying };
        for (name, variable) in receiver.variables(storage).filter(|(_, variable)| variable.is_read) {
            interface.pass(sender, receiver, name, variable)?;
        }
    }
    Ok(interface)
}

impl Interface {
    fn send_standard(&mut self, sender: &Compiled, needed: [bool; 2]) -> Result<()> {
        for (slot, kind) in ["vec3", "vec2"].into_iter().enumerate() {
            match STANDARD[slot].iter().find_map(|name| Some((name, sender.sent(name)?))) {
                Some((name, it)) => {
                    let value = sender.leaves(name, it)?[0].get(&it.wgsl);
                    self.send += &format!("varyings[{slot}] = {value};\n");
                }
                None if needed[slot] => {
                    let name = STANDARD[slot][0];
                    let error =
                        sender.fault(None, "main", format!("the standard fragment shader needs the varying `{name}`"));
                    let out = if sender.kind == Kind::Geometry { "out " } else { "" };
                    return Err(error.help(format!("declare `varying {out}{kind} {name};` and set it")));
                }
                None => {}
            }
        }
        Ok(())
    }

    /// Gives one of the receiver's variables its value.
    fn pass(&mut self, sender: Option<&Compiled>, receiver: &Compiled, name: &str, variable: &Variable) -> Result<()> {
        let leaves = receiver.leaves(name, variable)?;
        let fault = |message| receiver.fault(Some(variable), name, message);
        // For each vertex that it reads: where its vectors are, and how the paths of its leaves start.
        let corners = match receiver.kind {
            Kind::Geometry => Vec::from_iter((0..3).map(|n| (format!("incoming[{n}].varyings"), format!("[{n}]")))),
            _ => vec![("varyings".to_owned(), String::new())],
        };
        let each = leaves.len() / corners.len();
        let is_in_its_corner = |(n, leaf): (usize, &Leaf)| {
            each > 0 && corners.get(n / each).is_some_and(|(_, start)| leaf.path.starts_with(start))
        };
        if !leaves.iter().enumerate().all(is_in_its_corner) {
            return Err(fault(format!("`{name}` must be an array, with one for each of a triangle's three corners")));
        }
        let sent_as = match name {
            "gl_Color" | "gl_FrontColorIn" => "gl_FrontColor",
            "gl_TexCoordIn" => "gl_TexCoord",
            name => name,
        };
        let stage = sender.map_or("standard vertex", |sender| sender.kind.word());
        let standard = STANDARD.iter().position(|names| names.contains(&name));
        let slots = match (sender.and_then(|sender| Some((sender, sender.sent(sent_as)?))), standard) {
            (Some((sender, sent)), _) => {
                let shape = |leaf: &Leaf, start: usize| (leaf.path[start..].to_owned(), leaf.scalar, leaf.width);
                let own = sender.leaves(name, sent)?;
                let (_, first_corner) = &corners[0];
                let received = leaves[..each].iter().map(|leaf| shape(leaf, first_corner.len()));
                if !own.iter().map(|leaf| shape(leaf, 0)).eq(received) {
                    return Err(fault(format!("the varying `{name}` has another type in the {stage} shader")));
                } else if self.flat.len() + each > MOST_VECTORS {
                    return Err(fault(format!("the varyings may fill at most {} vectors", MOST_VECTORS - 2)));
                }
                let first = self.flat.len();
                for leaf in own {
                    self.send += &format!("varyings[{}] = {};\n", self.flat.len(), leaf.get(&sent.wgsl));
                    self.flat.push(variable.declared.is_flat || sent.declared.is_flat);
                }
                first..first + each
            }
            (None, Some(slot)) if sender.is_none() || receiver.is_slices => slot..slot + 1,
            (None, _) if sender.is_none() => {
                let message = format!("the {stage} shader does not give the varying `{name}`");
                return Err(fault(message).help("it gives `normal` and `texcoord`; for more, add a vertex shader"));
            }
            (None, _) => return Err(fault(format!("the {stage} shader does not give the varying `{sent_as}`"))),
        };
        for (leaves, (vectors, _)) in leaves.chunks(each).zip(&corners) {
            for (leaf, slot) in leaves.iter().zip(slots.clone()) {
                self.receive += &leaf.set(&variable.wgsl, &format!("{vectors}[{slot}]"));
            }
        }
        Ok(())
    }
}
