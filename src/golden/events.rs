//! `events.csv`: what happened along a golden's trajectory.

use std::path::Path;

use super::channel::{Channel, ChannelRecord, Kind};
use super::damage::damaged;
use super::table::{as_cell, from_cell};
use crate::capture::Event;
use crate::diagnostic::Result;
use crate::disk;

pub fn write(folder: &Path, events: &[Event], steps: u32) -> Result<ChannelRecord> {
    let path = Channel::Events.file(folder, Kind::Events);
    let mut table = csv::WriterBuilder::new().has_headers(false).from_writer(Vec::from("step,event,name,body,other\n"));
    for event in events {
        let [name, body, other] = [&event.name, &event.body, &event.other].map(|text| as_cell(text));
        let row = Event { name: name.into(), body: body.into(), other: other.into(), ..*event };
        table.serialize(row).map_err(|error| disk::cannot_write(&path, &error))?;
    }
    let bytes = table.into_inner().map_err(|error| disk::cannot_write(&path, &error))?;
    disk::write(&path, &bytes)?;
    ChannelRecord::of_file(&path, Kind::Events, steps)
}

pub fn read(folder: &Path) -> Result<Vec<Event>> {
    let path = Channel::Events.file(folder, Kind::Events);
    let event = |row: csv::Result<Event>| {
        let row = row.map_err(|error| damaged(&path, error))?;
        let [name, body, other] = [&row.name, &row.body, &row.other].map(|cell| from_cell(cell).to_owned());
        Ok(Event { name, body, other, ..row })
    };
    csv::Reader::from_reader(&disk::read(&path)?[..]).deserialize().map(event).collect()
}
