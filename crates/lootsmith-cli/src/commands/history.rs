use std::path::PathBuf;

use lootsmith_core::Scenario;
use lootsmith_core::analysis::diff::{Diff, Side, diff};
use lootsmith_core::odds::Effort;
use lootsmith_load::Loaded;
use lootsmith_world::{Load, World};
use serde_json::{Value, json};

use super::log::clock;
use crate::failure::Outcome;
use crate::flags::Format;
use crate::output::{Out, changes};

#[derive(clap::Args)]
pub struct History {
    /// The world file
    world: PathBuf,
    #[arg(long, value_enum, default_value = "human")]
    format: Format,
}

/// A version, and how it differs from the one before.
pub type Step = (Load, Option<Diff>);

impl History {
    pub fn run(self, out: &mut Out) -> Outcome {
        let steps = steps(&World::open(&self.world)?)?;
        if self.format == Format::Json { out.json(&to_json(&steps)) } else { print(&steps, out) }
    }
}

pub fn steps(world: &World) -> Result<Vec<Step>, lootsmith_world::Error> {
    let mut before = None::<Loaded>;
    let step = |load: Load| {
        let pack = world.pack(&load.version)?;
        let moved = before.as_ref().map(|before| {
            let [old, new] = [before, &pack].map(|pack| Scenario::new(&pack.model));
            diff(Side::new(before.calculator(), &old), Side::new(pack.calculator(), &new), Effort::Full)
        });
        before = Some(pack);
        Ok((load, moved))
    };
    world.history()?.into_iter().map(step).collect()
}

pub fn to_json(steps: &[Step]) -> Value {
    let version = |(load, moved): &Step| {
        let mut json = moved.as_ref().map_or_else(|| json!(Diff::default()), |moved| json!(moved));
        (json["version"], json["after_event"]) = (json!(load.version), json!(load.after_event));
        json["time"] = json!(lootsmith_core::model::time::show(load.time));
        json
    };
    json!({"versions": steps.iter().map(version).collect::<Vec<_>>()})
}

pub fn print(steps: &[Step], out: &mut Out) -> Outcome {
    for (load, moved) in steps {
        out.heading(format!(
            "{}  pack {}, from event {}",
            clock(load.time),
            load.version,
            load.after_event + 1
        ))?;
        moved.iter().try_for_each(|moved| changes::print_diff(moved, out))?;
    }
    Ok(())
}
