//! Writes the WGSL that fills a translated shader's variables, and takes its results from them.

use naga::{ArraySize, Handle, Module, ScalarKind, Type, TypeInner};

use super::builtins::{self, Value};
use super::text::Storage;
use super::translate::{Translated, Variable};
use crate::diagnostic::{Result, Source};
use crate::import::ogre::script::programs::{self, Automatic, Parameter, Parameters};

/// A scalar or a vector: a whole variable, or a part of an array or a matrix.
#[derive(Clone, PartialEq)]
pub struct Leaf {
    /// What follows the variable's name, such as `[2]`.
    pub path: String,
    pub scalar: ScalarKind,
    pub width: usize,
}

impl Leaf {
    /// `None` if there is a struct in it.
    pub fn all(module: &Module, kind: Handle<Type>) -> Option<Vec<Self>> {
        let leaf = |path, scalar: naga::Scalar, width| Self { path, scalar: scalar.kind, width };
        Some(match module.types[kind].inner {
            TypeInner::Scalar(scalar) => vec![leaf(String::new(), scalar, 1)],
            TypeInner::Vector { size, scalar } => vec![leaf(String::new(), scalar, size as usize)],
            TypeInner::Matrix { columns, rows, scalar } => {
                (0..columns as usize).map(|column| leaf(format!("[{column}]"), scalar, rows as usize)).collect()
            }
            TypeInner::Array { base, size: ArraySize::Constant(length), .. } => {
                let each = Self::all(module, base)?;
                let nth = |n| each.iter().map(move |leaf| Self { path: format!("[{n}]{}", leaf.path), ..leaf.clone() });
                (0..length.get()).flat_map(nth).collect()
            }
            _ => return None,
        })
    }

    /// From the first components of a `vec4<f32>`.
    pub fn set(&self, variable: &str, vector: &str) -> String {
        let (scalar, vector) = match self.scalar {
            ScalarKind::Float => ("f32", format!("({vector})")),
            ScalarKind::Bool => ("bool", format!("({vector})")),
            ScalarKind::Uint => ("u32", format!("round({vector})")),
            _ => ("i32", format!("round({vector})")),
        };
        let kind = if self.width == 1 { scalar.to_owned() } else { format!("vec{}<{scalar}>", self.width) };
        format!("{variable}{} = {kind}({vector}.{});\n", self.path, &"xyzw"[..self.width])
    }

    /// As a `vec4<f32>`.
    pub fn get(&self, variable: &str) -> String {
        let kind = if self.width == 1 { "f32".to_owned() } else { format!("vec{}<f32>", self.width) };
        let padding = [", 0.0, 0.0, 1.0", ", 0.0, 1.0", ", 1.0", ""][self.width - 1];
        format!("vec4({kind}({variable}{}){padding})", self.path)
    }
}

/// Gives each uniform and attribute its value. One that has none keeps its initialiser, or zero.
pub fn inputs(shader: &Translated, source: &Source, parameters: &Parameters) -> Result<String> {
    let mut wgsl = String::new();
    for (name, variable) in &shader.variables {
        let storage = variable.declared.storage;
        let fault = |message| source.error(variable.declared.span.unwrap_or_default(), message);
        if !matches!(storage, Storage::Uniform | Storage::Attribute) {
            continue;
        }
        if variable.is_written {
            return Err(fault(format!("`{name}` is an input, and cannot be changed")).help("change a copy of it"));
        }
        let leaves = Leaf::all(&shader.module, variable.kind).unwrap_or_default();
        let mut is_given = false;
        for (written, parameter) in parameters.iter().filter(|_| storage == Storage::Uniform) {
            if let Some(path) = written.strip_prefix(name).filter(|path| path.is_empty() || path.starts_with('[')) {
                let part: Vec<&Leaf> = leaves.iter().filter(|leaf| leaf.path.starts_with(path)).collect();
                wgsl += &given(&variable.wgsl, &part, parameter)?;
                is_given = true;
            }
        }
        match builtins::value_of(name).filter(|_| !is_given && variable.is_read) {
            Some(value) => {
                wgsl += &built_in(&shader.module, variable, name, &leaves, value)
                    .ok_or_else(|| fault(format!("`{name}` cannot have this type")))?;
            }
            None if storage == Storage::Attribute && variable.is_read => {
                let known = "use `gl_Vertex`, `gl_Normal` and `gl_MultiTexCoord0`, or `oc_Position`, `oc_Normal` and `oc_TexCoord`";
                return Err(fault(format!("a mesh has no attribute `{name}`")).help(known));
            }
            None => {}
        }
    }
    Ok(wgsl)
}

fn given(variable: &str, leaves: &[&Leaf], parameter: &Parameter) -> Result<String> {
    let wanted: usize = leaves.iter().map(|leaf| leaf.width).sum();
    let mismatch = |count: usize| {
        let message = format!("this gives {count} of the {wanted} numbers of the uniform `{}`", parameter.name.text);
        Err(parameter.name.error(message).help("give the parameter the type that the shader declares"))
    };
    match &parameter.value {
        programs::Value::Automatic(automatic) => {
            let widths: &[usize] = match automatic {
                Automatic::PlayerColor => &[3, 4],
                Automatic::Modulation => &[4],
                _ => &[1],
            };
            match (leaves, builtins::automatic(*automatic)) {
                ([leaf], Value::Vector(vector)) if widths.contains(&leaf.width) => Ok(leaf.set(variable, &vector)),
                _ => mismatch(widths[0]),
            }
        }
        programs::Value::Numbers(numbers) if numbers.len() != wanted => mismatch(numbers.len()),
        programs::Value::Numbers(numbers) => {
            // A matrix is written by rows, and its leaves are columns.
            let mut next = (0..wanted).map(|n| numbers[if wanted == 16 { n % 4 * 4 + n / 4 } else { n }]);
            let set = |leaf: &&Leaf| {
                let [x, y, z, w] =
                    std::array::from_fn(|n| if n < leaf.width { next.next().unwrap_or(0.0) } else { 0.0 });
                leaf.set(variable, &format!("vec4<f32>({x:?}, {y:?}, {z:?}, {w:?})"))
            };
            Ok(leaves.iter().map(set).collect())
        }
    }
}

/// `None` if the variable's type cannot take the value.
fn built_in(module: &Module, variable: &Variable, name: &str, leaves: &[Leaf], value: Value) -> Option<String> {
    let (own, is_array, element) = match module.types[variable.kind].inner {
        TypeInner::Array { base, .. } => (&variable.wgsl, true, &module.types[base].inner),
        ref inner => (&variable.wgsl, false, inner),
    };
    match (value, element, leaves) {
        (Value::Vector(vector), _, [leaf]) => Some(leaf.set(own, &vector)),
        (Value::Matrix(matrix), &TypeInner::Matrix { columns, .. }, _) => {
            // No vertex follows any bone but the first.
            let matrices = leaves.chunks(columns as usize).take(if name == "bones" { 1 } else { usize::MAX });
            let set = |(n, columns): (usize, &[Leaf])| {
                let columns: String =
                    columns.iter().enumerate().map(|(k, leaf)| leaf.set(own, &format!("m[{k}]"))).collect();
                format!("{{ let n = {n}i; let m = {matrix};\n{columns}}}\n")
            };
            Some(matrices.enumerate().map(set).collect())
        }
        (Value::Vectors(vector), ..) => {
            let set = |(n, leaf): (usize, &Leaf)| format!("{{ let n = {n}i; {}}}\n", leaf.set(own, vector));
            Some(leaves.iter().enumerate().map(set).collect())
        }
        (Value::Fields(fields), TypeInner::Struct { .. }, _) => {
            let index = if is_array { "[0]" } else { "" };
            Some(fields.iter().map(|(field, value)| format!("{own}{index}.{field} = {value};\n")).collect())
        }
        _ => None,
    }
}
