//! A capture on disk: the versioned golden, and the plain recording that other programs can read.
//! Knows nothing of comparing. `docs/golden-format.md` describes both.

mod channel;
mod damage;
mod draft;
mod events;
mod facts;
mod folder;
mod format_1;
mod frame_files;
mod loose_recording;
mod makers;
mod manifest;
mod packed;
mod poses;
mod preview;
mod recording;
mod replay;
mod series;
mod shot_file;
mod splice;
mod staging;
mod step_table;
mod stored;
mod table;
mod trajectory;
mod upkeep;

pub use self::channel::Channel;
pub use self::draft::{Draft, Provenance};
pub use self::folder::{edition_of, facts_in, inputs_of, names_an_engine, refuse_inside_golden, refuse_newer};
pub use self::loose_recording::{Poses, Recording};
pub use self::makers::{DrawnBy, Makers, VersionChange};
pub use self::manifest::{EngineRecord, FrameRecord, Manifest, USUAL_SUITE};
pub use self::recording::RecordingWriter;
pub use self::replay::Replay;
pub use self::series::SeriesReader;
pub use self::stored::{Found, Golden};
pub use self::trajectory::{Movers, TrajectoryReader};
pub use self::upkeep::{all_below, recover, remove};

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};
    use std::path::Path;

    use proptest::prelude::*;

    use super::*;
    use crate::capture::{
        Count, DrawItem, Event, EventKind, Frame, FrameId, ItemKind, KeptStep, ObjectIds, Readings, Shot, Step, by_key,
    };
    use crate::disk;
    use crate::hash::Hash;
    use crate::math::{Gap, Pose, Quat};
    use crate::raster::Image;

    const NAME: &str = "[ -~é日]{1,6}";

    fn opened(folder: &Path) -> Box<Golden> {
        let golden = Golden::open_sound(folder).unwrap().unwrap();
        golden.read_through().map(|()| golden).unwrap()
    }

    #[derive(Debug)]
    struct Capture {
        /// The bodies and the tracks. Each has its pose in the order of names at step 0, and at step 1 the next one's.
        movers: [BTreeMap<String, Pose>; 2],
        event: Event,
        item: DrawItem,
        frame: Frame,
    }

    fn pose() -> impl Strategy<Value = Pose> {
        let numbers = |most: f32| prop::array::uniform3(-most..most);
        (numbers(1e6), numbers(3.0))
            .prop_map(|(place, turn)| Pose::from_parts(place.into(), Quat::from_scaled_axis(turn.into())))
    }

    prop_compose! {
        fn capture()(
            bodies in prop::collection::btree_map(NAME, pose(), 1..4),
            tracks in prop::collection::btree_map(NAME, pose(), 0..3),
            (name, body, other) in (NAME, NAME, NAME),
            properties in prop::collection::btree_map("[a-j]{1,4}", "\\PC{0,8}", 0..3),
            pixels in prop::collection::vec(any::<[u8; 4]>(), 6),
            objects in prop::option::of(prop::collection::vec(0..=1_u32, 6)),
            triangles: u64,
        ) -> Capture {
            let item = DrawItem { kind: ItemKind::Mesh, name: body.clone(), part: other.clone(), properties };
            let (image, objects) = (Image { width: 3, height: 2, pixels }, ObjectIds(objects.unwrap_or_default()));
            let frame = Frame { image, objects, work: vec![(Count::Triangles, triangles)], times: Vec::new(), adapter: None };
            Capture { movers: [bodies, tracks], event: Event { step: 1, kind: EventKind::Limit, name, body, other }, item, frame }
        }
    }

    impl Capture {
        fn poses(&self, side: usize, step: u32) -> Vec<Pose> {
            self.movers[side].values().copied().cycle().skip(step as usize).take(self.movers[side].len()).collect()
        }

        fn shot(&self) -> (FrameId, Shot) {
            let [poses, tracks] = self.movers.clone().map(Vec::from_iter);
            (FrameId { step: 0, camera: "a-1".to_owned() }, Shot { poses, tracks, draw_list: vec![self.item.clone()] })
        }

        fn write(&self, folder: &Path) {
            let [bodies, tracks] = self.movers.clone().map(|movers| Movers {
                names: movers.into_keys().collect(),
                tightest: Gap { distance_m: 0.0, angle_deg: 0.0 },
            });
            let (mut draft, (id, shot)) = (Draft::begin(folder, bodies, tracks, 1).unwrap(), self.shot());
            for number in 0..=1 {
                let step =
                    Step { number, poses: self.poses(0, number), tracks: self.poses(1, number), ..Step::default() };
                draft.add_step(&step, |_| Readings::new(), true).unwrap();
            }
            let (picture, work) = ((&self.frame.image, &self.frame.objects), by_key(self.frame.work.clone()));
            draft.add_frame((&id, &shot), picture, work, None).unwrap();
            draft.commit(Provenance::default(), std::slice::from_ref(&self.event), None, &BTreeSet::new()).unwrap();
        }

        fn check_is_in(&self, golden: &Golden) {
            let readers = [Channel::Poses, Channel::Tracks].map(|channel| golden.trajectory(channel).unwrap());
            assert_eq!(readers[1].is_none(), self.movers[1].is_empty());
            for (side, mut reader) in readers.into_iter().flatten().enumerate() {
                assert!(reader.names().iter().eq(self.movers[side].keys()));
                for step in 0..=1 {
                    assert!(
                        matches!(reader.step(step, &[]), Ok(Some(KeptStep::Poses(own))) if own == self.poses(side, step))
                    );
                }
            }
            let (id, shot) = self.shot();
            assert_eq!(golden.events().unwrap().unwrap(), std::slice::from_ref(&self.event));
            assert_eq!(golden.shot(&id).unwrap(), Shot { poses: vec![], tracks: vec![], ..shot.clone() });
            assert_eq!(golden.picture(&id, &shot).unwrap(), (self.frame.image.clone(), self.frame.objects.clone()));
            assert_eq!(golden.manifest.total_work(), by_key(self.frame.work.clone()));
        }
    }

    proptest! {
        #![proptest_config(proptest::test_runner::Config { cases: 64, ..crate::seeded() })]

        #[test]
        fn a_capture_comes_back_exactly_from_its_golden_and_from_a_copy_that_replaced_another(first in capture(), second in capture()) {
            let root = tempfile::tempdir().unwrap();
            let [a, b] = ["a", "b"].map(|name| root.path().join(name));
            first.write(&a);
            second.write(&b);
            opened(&a).install(&b).unwrap();
            [&a, &b].into_iter().for_each(|folder| first.check_is_in(&opened(folder)));
            remove(&b).unwrap();
            prop_assert_eq!(disk::list(root.path()), [a]);
        }

        #[test]
        fn a_changed_byte_is_found_unless_it_changes_nothing(capture in capture(), places: [prop::sample::Index; 2], byte: u8) {
            let root = tempfile::tempdir().unwrap();
            let folder = root.path().join("a");
            capture.write(&folder);
            let (files, manifest) = (disk::files_below(&folder, 2).unwrap(), opened(&folder).manifest);
            let file = places[0].get(&files);
            let mut bytes = disk::read(file).unwrap();
            *places[1].get_mut(&mut bytes) = byte;
            disk::write(file, &bytes).unwrap();
            if let Ok(Found::Golden(golden)) = Golden::open(&folder) {
                prop_assert_eq!(&golden.manifest, &manifest);
                capture.check_is_in(&golden);
            }
        }
    }

    #[test]
    fn the_fixtures_of_format_2_open_whole_and_hold_every_channel_of_every_type() {
        let mut kinds = Vec::new();
        for folder in all_below("tests/fixtures/format-2".as_ref()) {
            let golden = opened(&folder);
            assert_eq!(Some(Hash::of(golden.manifest.to_json().as_bytes())), edition_of(&folder));
            kinds.extend(golden.manifest.channels.iter().map(|(&channel, record)| (channel, record.kind)));
            for record in &golden.manifest.frames {
                let shot = golden.shot(&record.id).unwrap();
                assert_eq!(golden.picture(&record.id, &shot).unwrap().0.hash(), record.picture.pixels);
            }
        }
        for channel in Channel::ALL {
            assert!(channel.kinds().iter().all(|&kind| kinds.contains(&(channel, kind))), "{channel:?}");
        }
    }

    #[test]
    fn the_fixtures_of_format_1_open_whole_and_hold_all_that_it_can() {
        let (mut manifests, mut events, mut items) = (String::new(), BTreeSet::new(), BTreeSet::new());
        let (mut has_part, mut has_tracks) = (false, false);
        for folder in all_below("tests/fixtures/format-1".as_ref()) {
            let golden = opened(&folder);
            manifests += &std::fs::read_to_string(folder.join(manifest::FILE)).unwrap();
            events.extend(golden.events().unwrap().into_iter().flatten().map(|event| event.kind));
            for record in &golden.manifest.frames {
                let shot = golden.shot(&record.id).unwrap();
                assert_eq!(golden.picture(&record.id, &shot).unwrap().0.hash(), record.picture.pixels);
                items.extend(shot.draw_list.iter().map(|item| item.kind));
                has_part |= shot.draw_list.iter().any(|item| !item.part.is_empty());
                has_tracks |= !shot.tracks.is_empty();
            }
        }
        let optional = "engine program name version driver tracks drifted digests_file events_file object_ids";
        let counts = "awake_bodies contact_pairs solver_constraints draw_calls triangles volume_triangles skinned_vertices \
                  bytes_uploaded";
        for key in optional.split(' ').chain(counts.split(' ')) {
            assert!(manifests.contains(&format!("\"{key}\": ")), "{key}");
        }
        assert_eq!((events.len(), items.len(), has_part, has_tracks), (5, 5, true, true));
        assert!(Path::new("tests/fixtures/format-1/goldens/big/tracks/digests.txt").exists());
    }
}
