//! Models with joints in them, and the places where they stand.

mod bedroom;
mod chest;
mod desert;
mod garden;
mod inn;
pub mod kit;
mod lantern;
mod mannequin;
mod patio;
mod stool;
mod truck;

pub fn assets() -> Vec<(&'static str, Vec<u8>)> {
    vec![
        ("bedroom.glb", bedroom::bedroom()),
        ("chest.glb", chest::chest()),
        ("desert.glb", desert::desert()),
        ("flowerpot.glb", inn::flowerpot()),
        ("garden.glb", garden::garden()),
        ("inn.glb", inn::inn()),
        ("inn_sign.glb", inn::sign()),
        ("lantern.glb", lantern::lantern()),
        ("mannequin.glb", mannequin::mannequin()),
        ("patio.glb", patio::patio()),
        ("stool.glb", stool::stool()),
        ("truck.glb", truck::truck()),
        ("tyre.glb", garden::tyre()),
    ]
}
