//! Reads the declaration of a shader, and a pass's reference to one, with their parameters.

use std::collections::BTreeMap;

use super::library::{Definition, check_gap};
use super::tokens::{Cursor, Word};
use crate::diagnostic::{Result, Source};
use crate::scene::Primitive;

pub const STAGES: [&str; 3] = ["vertex_program", "fragment_program", "geometry_program"];

const OUTPUTS: &[(&str, Primitive)] = &[
    ("triangle_strip", Primitive::Triangles),
    ("triangle_list", Primitive::Triangles),
    ("triangle_fan", Primitive::Triangles),
    ("line_strip", Primitive::Lines),
    ("line_list", Primitive::Lines),
    ("point_list", Primitive::Points),
];

/// By the name of the uniform.
pub type Parameters = BTreeMap<String, Parameter>;

#[derive(Clone)]
pub struct Parameter {
    pub name: Word,
    pub value: Value,
}

#[derive(Clone, Debug)]
pub enum Value {
    /// From 1 to 4, or a matrix's 16 by rows.
    Numbers(Vec<f32>),
    Automatic(Automatic),
}

#[derive(Clone, Copy, Debug)]
pub enum Automatic {
    PlayerColor,
    Modulation,
    Mod2,
    UseLight,
    LightMap,
    AmbientMap,
}

#[derive(Clone)]
pub struct Reference {
    pub name: Word,
    pub parameters: Parameters,
}

impl Reference {
    /// A child that names the same program again keeps its parent's parameters.
    pub fn read(slot: &mut Option<Self>, cursor: &mut Cursor) -> Result<()> {
        let name = cursor.word("a program's name")?;
        let inherited = slot.take().filter(|old| old.name.text == name.text);
        let mut parameters = inherited.map(|old| old.parameters).unwrap_or_default();
        read_parameters(&mut parameters, cursor)?;
        *slot = Some(Self { name, parameters });
        Ok(())
    }
}

/// A shader, with all that its declaration and a pass give it.
pub struct Stage {
    pub source: Source,
    pub defines: Vec<String>,
    pub parameters: Parameters,
    pub emits: Emits,
}

/// What a declaration says of a geometry shader's output. The shader's own `layout` comes before it.
#[derive(Clone, Copy, Default)]
pub struct Emits {
    pub primitive: Option<Primitive>,
    pub most_vertices: Option<f32>,
}

pub struct Declaration {
    pub source: Word,
    /// The text of a `#define` line for each.
    pub defines: Vec<String>,
    pub parameters: Parameters,
    pub emits: Emits,
}

impl Declaration {
    pub fn read(definition: &Definition) -> Result<Self> {
        let (mut cursor, mut source, mut defines) = (definition.body.clone(), None, Vec::new());
        let (language, mut parameters) = (cursor.word("a language")?, Parameters::new());
        let mut emits = Emits::default();
        if language.text != "glsl" {
            return Err(language.error(format!("shaders must be in `glsl`, not `{}`", language.text)));
        }
        cursor.block(|cursor, word| {
            match &*word.text {
                "source" => source = Some(cursor.file_name()?),
                "syntax" => drop(cursor.word("a value")?),
                "default_params" => read_parameters(&mut parameters, cursor)?,
                "preprocessor_defines" => {
                    let list = cursor.word("a list of names")?.text;
                    let complete =
                        |it: &str| if it.contains('=') { it.replacen('=', " ", 1) } else { format!("{it} 1") };
                    defines.extend(list.split([',', ';']).filter(|it| !it.is_empty()).map(complete));
                }
                "input_operation_type" => {
                    let kind = cursor.word("a kind of primitive")?;
                    if !["triangle_list", "triangle_strip", "triangle_fan"].contains(&&*kind.text) {
                        return Err(kind
                            .error("a mesh gives a geometry shader triangles")
                            .help("write `triangle_list`"));
                    }
                }
                "output_operation_type" => emits.primitive = Some(cursor.choice(OUTPUTS)?),
                "max_output_vertices" => emits.most_vertices = Some(cursor.number()?),
                _ => return Err(word.unknown("a program", "source syntax default_params preprocessor_defines")),
            }
            Ok(())
        })?;
        check_gap(cursor)?;
        let lacking = || definition.name.error("this program has no `source`").help("add `source FILE` to its block");
        Ok(Self { source: source.ok_or_else(lacking)?, defines, parameters, emits })
    }
}

fn read_parameters(parameters: &mut Parameters, cursor: &mut Cursor) -> Result<()> {
    const COUNTS: &[(&str, usize)] = &[
        ("float", 1),
        ("float2", 2),
        ("float3", 3),
        ("float4", 4),
        ("int", 1),
        ("int2", 2),
        ("int3", 3),
        ("int4", 4),
        ("matrix4x4", 16),
    ];
    const AUTOMATIC: &[(&str, Automatic)] = &[
        ("oc_player_color", Automatic::PlayerColor),
        ("oc_player_colour", Automatic::PlayerColor),
        ("oc_color_modulation", Automatic::Modulation),
        ("oc_colour_modulation", Automatic::Modulation),
        ("oc_mod2", Automatic::Mod2),
        ("oc_use_light", Automatic::UseLight),
        ("oc_light", Automatic::LightMap),
        ("oc_ambient", Automatic::AmbientMap),
    ];
    cursor.block(|cursor, word| {
        if !["param_named", "param_named_auto"].contains(&&*word.text) {
            return Err(word.unknown("a program's parameters", "param_named param_named_auto"));
        }
        let name = cursor.word("a uniform's name")?;
        let value = if word.text == "param_named" {
            Value::Numbers((0..cursor.choice(COUNTS)?).map(|_| cursor.number()).collect::<Result<_>>()?)
        } else {
            let ogres = "OGRE's own automatic parameters are not available: use GLSL's, such as `gl_NormalMatrix`";
            Value::Automatic(cursor.choice(AUTOMATIC).map_err(|error| error.more_help(ogres))?)
        };
        parameters.insert(name.text.clone(), Parameter { name, value });
        Ok(())
    })
}
