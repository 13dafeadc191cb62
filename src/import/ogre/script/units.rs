//! Reads a `texture_unit` block.

use super::keywords::{OPERANDS, OPERATIONS};
use super::remarks::Remarks;
use super::tokens::{Cursor, Word, is_among};
use crate::diagnostic::Result;
use crate::math::{Mat3, Vec2, Vec3};
use crate::scene::{Combine, Filter, Operand, Operation, TextureUnit, UvMove, WaveShape, WaveTarget, Wrap};

const MOST_FRAMES: usize = 256;
const MOST_MOVES: usize = 256;

const KNOWN: &str = "texture anim_texture texture_alias tex_address_mode tex_border_colour tex_coord_set filtering \
    colour_op colour_op_ex alpha_op_ex scroll scroll_anim rotate rotate_anim scale transform wave_xform";
const LEFT_OUT: &str = "cubic_texture binding_type content_type max_anisotropy mipmap_bias env_map compare_test \
    comp_func colour_op_multipass_fallback sampler_ref";

#[derive(Clone, Default)]
pub struct UnitDraft {
    /// Without its frames.
    pub unit: TextureUnit,
    pub files: Vec<Word>,
    pub alias: Option<String>,
}

impl UnitDraft {
    pub fn read(&mut self, cursor: &mut Cursor, remarks: &mut Remarks) -> Result<()> {
        cursor.block(|cursor, word| self.directive(cursor, &word, remarks))
    }

    fn directive(&mut self, cursor: &mut Cursor, word: &Word, remarks: &mut Remarks) -> Result<()> {
        let unit = &mut self.unit;
        match &*word.text {
            "texture" => {
                self.files = vec![cursor.file_name()?];
                // Its kind, how many mipmaps it has, and its format in memory.
                let is_hint = |word: &str| is_among(word, "1d 2d unlimited alpha gamma") || word.starts_with("PF_");
                while cursor.has_number() || is_hint(cursor.peek()) || cursor.peek() == "cubic" {
                    let hint = cursor.word("")?;
                    if is_among(&hint.text, "3d cubic") {
                        remarks.skip(cursor, &hint);
                    }
                }
            }
            "anim_texture" => (self.files, unit.duration_s) = animation(cursor)?,
            "texture_alias" => self.alias = Some(cursor.word("an alias")?.text),
            "tex_address_mode" => {
                let modes = [
                    ("wrap", Some(Wrap::Repeat)),
                    ("clamp", Some(Wrap::Clamp)),
                    ("mirror", Some(Wrap::Mirror)),
                    ("border", None),
                ];
                let u = cursor.choice(&modes)?;
                let v = cursor.optional_choice(&modes).unwrap_or(u);
                // That of W means nothing to a flat texture.
                cursor.optional_choice(&modes);
                unit.sampler.wrap = [u, v].map(|mode| mode.unwrap_or(Wrap::Clamp));
                unit.bordered = [u, v].map(|mode| mode.is_none());
            }
            "tex_border_colour" => unit.border_color = cursor.color()?,
            "tex_coord_set" => {
                unit.uv_set = cursor.choice(&[("0", 0), ("1", 1)])?;
                if unit.uv_set > 0 {
                    remarks.ours_alone(word);
                }
            }
            "filtering" => filtering(unit, cursor, remarks)?,
            "colour_op" => {
                use Operation::*;
                let operations =
                    [("replace", First), ("add", Add), ("modulate", Modulate), ("alpha_blend", BlendTextureAlpha)];
                unit.color = Combine::of(cursor.choice(&operations)?, [Operand::Texture, Operand::Current]);
            }
            "colour_op_ex" => unit.color = combine(cursor, |cursor| cursor.color().map(|color| color.truncate()))?,
            "alpha_op_ex" => unit.alpha = combine(cursor, |cursor| cursor.number().map(Vec3::splat))?,
            other if is_among(other, LEFT_OUT) => remarks.skip(cursor, word),
            _ if unit.moves.len() == MOST_MOVES => {
                return Err(word.error(format!("a texture unit may move its UVs at most {MOST_MOVES} times")));
            }
            _ => unit.moves.push(uv_move(cursor, word)?),
        }
        Ok(())
    }
}

/// `flame.png 3 1.5` stands for `flame_0.png flame_1.png flame_2.png 1.5`.
fn animation(cursor: &mut Cursor) -> Result<(Vec<Word>, f32)> {
    let is_number = |cursor: &Cursor| cursor.has_number() && cursor.clone().number().is_ok();
    let mut files = vec![cursor.word("a file's name")?];
    while !is_number(cursor) {
        let file = cursor.word("a duration")?;
        if files.len() == MOST_FRAMES {
            return Err(file.error(format!("an animated texture may have at most {MOST_FRAMES} frames")));
        }
        files.push(file);
    }
    let (number, written) = (cursor.number()?, cursor.last());
    let [base] = &files[..] else { return Ok((files, number)) };
    if !cursor.has_number() {
        return Ok((files, number));
    } else if number.fract() != 0.0 || !(1.0..=MOST_FRAMES as f32).contains(&number) {
        return Err(written.error(format!("the number of frames must be a whole number from 1 to {MOST_FRAMES}")));
    }
    let (stem, extension) = base.text.split_at(base.text.rfind('.').unwrap_or(base.text.len()));
    let frames = (0..number as usize).map(|nth| Word { text: format!("{stem}_{nth}{extension}"), ..base.clone() });
    Ok((frames.collect(), cursor.number()?))
}

fn filtering(unit: &mut TextureUnit, cursor: &mut Cursor, remarks: &mut Remarks) -> Result<()> {
    let (linear, point) = (Some(Filter::Linear), Some(Filter::Nearest));
    let each = [("none", None), ("point", point), ("linear", linear), ("anisotropic", linear)];
    let (start, mut ahead) = (cursor.clone(), cursor.clone());
    let [minify, magnify, mipmaps] = if ahead.optional_choice(&each).and(ahead.optional_choice(&each)).is_some() {
        [cursor.choice(&each)?, cursor.choice(&each)?, cursor.choice(&each)?]
    } else {
        cursor.choice(&[
            ("none", [point, point, None]),
            ("bilinear", [linear, linear, point]),
            ("trilinear", [linear; 3]),
            ("anisotropic", [linear; 3]),
        ])?
    };
    if (start.rest.start..cursor.rest.start).any(|token| cursor.file.word(token) == "anisotropic")
        && remarks.is_first(&start.last())
    {
        let remark = start.last().error("anisotropic filtering differs between drivers, so `linear` takes its place");
        remarks.left_out.push(remark.help("use `trilinear`: OpenClonk passes over a technique that asks for more"));
    }
    let sampler = &mut unit.sampler;
    [sampler.minify, sampler.magnify] = [minify, magnify].map(|filter| filter.unwrap_or(Filter::Nearest));
    sampler.mipmaps = mipmaps;
    Ok(())
}

fn combine(cursor: &mut Cursor, manual: fn(&mut Cursor) -> Result<Vec3>) -> Result<Combine> {
    let operation = cursor.choice(OPERATIONS)?;
    let mut combine = Combine::of(operation, [cursor.choice(OPERANDS)?, cursor.choice(OPERANDS)?]);
    if operation == Operation::BlendManual {
        combine.factor = cursor.number()?;
    }
    let manuals: Vec<usize> = (0..2).filter(|&nth| combine.operands[nth] == Operand::Manual).collect();
    // Two colours may each have an alpha, which counts for nothing, or may both have none.
    let mut ahead = cursor.clone();
    if manuals.len() == 2 && ahead.numbers::<6>().is_ok() && !ahead.has_number() {
        combine.manual = [cursor.numbers()?.into(), cursor.numbers()?.into()];
        return Ok(combine);
    }
    for nth in manuals {
        combine.manual[nth] = manual(cursor)?;
    }
    Ok(combine)
}

fn uv_move(cursor: &mut Cursor, word: &Word) -> Result<UvMove> {
    Ok(match &*word.text {
        "scroll" => UvMove::Fixed(Mat3::from_translation(cursor.numbers()?.into())),
        "scale" => UvMove::Fixed(Mat3::from_diagonal(Vec2::from(cursor.numbers()?).extend(1.0))),
        "rotate" => UvMove::Fixed(UvMove::turn(f64::from(cursor.number()?) / 360.0)),
        "transform" => {
            let [a, b, _, c, d, e, _, f, ..] = cursor.numbers::<16>()?;
            UvMove::Fixed(Mat3::from_cols_array(&[a, d, 0.0, b, e, 0.0, c, f, 1.0]))
        }
        "scroll_anim" => UvMove::Scroll { per_s: cursor.numbers()?.into() },
        "rotate_anim" => UvMove::Spin { turns_per_s: cursor.number()? },
        "wave_xform" => {
            let target = cursor.choice(&[
                ("scroll_x", WaveTarget::Scroll(Vec2::X)),
                ("scroll_y", WaveTarget::Scroll(Vec2::Y)),
                ("rotate", WaveTarget::TurnDeg),
                ("scale_x", WaveTarget::Scale(Vec2::X)),
                ("scale_y", WaveTarget::Scale(Vec2::Y)),
            ])?;
            let shape = cursor.choice(&[
                ("sine", WaveShape::Sine),
                ("triangle", WaveShape::Triangle),
                ("square", WaveShape::Square),
                ("sawtooth", WaveShape::Sawtooth),
                ("inverse_sawtooth", WaveShape::InverseSawtooth),
            ])?;
            let [base, per_s, phase, amplitude] = cursor.numbers()?;
            UvMove::Wave { target, shape, base, per_s, phase, amplitude }
        }
        _ => return Err(word.unknown("a texture unit", KNOWN)),
    })
}
