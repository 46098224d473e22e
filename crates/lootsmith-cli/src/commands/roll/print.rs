//! Writes the events of `roll` as they come. Both forms stop at the first event that fails.

use lootsmith_answers::check::locate_faults;
use lootsmith_answers::loot::describe_drops;
use lootsmith_answers::loot::roll::{EventAnswer, RollRequest, RolledEvent};
use lootsmith_format::Checked;

use crate::failure::{Failure, Outcome};
use crate::output::diagnostics::print_faults;
use crate::output::{Out, trace};

pub fn human(
    pack: &Checked,
    request: &RollRequest<'_>,
    events: impl Iterator<Item = RolledEvent>,
    out: &mut Out,
) -> Outcome {
    out.heading(format!("{}, seed {}", pack.model.tables.name(request.table), request.seed))?;
    let number_width = request.events.to_string().len();
    for rolled in events {
        let number = rolled.number;
        if let Some(trace) = &rolled.trace {
            out.line(format!("event {number}"))?;
            trace::print(trace, &pack.sources, out)?;
        }
        let drops = match &rolled.result {
            Ok(event) => describe_drops(&pack.model, event.instances()),
            Err(fault) => {
                print_faults([&**fault], &pack.sources, out)?;
                out.line(format!("Event {number} failed, and dropped nothing."))?;
                return Err(Failure::Reported);
            }
        };
        if request.with_trace {
            out.line(format!("  = {drops}"))?;
        } else {
            out.line(format!("  {number:>number_width$}  {drops}"))?;
        }
    }
    Ok(())
}

/// The outer object is written in pieces, because the whole list of events may not fit in memory.
pub fn json(
    pack: &Checked,
    request: &RollRequest<'_>,
    events: impl Iterator<Item = RolledEvent>,
    out: &mut Out,
) -> Outcome {
    out.raw(format!(r#"{{"seed":{},"events":["#, request.seed))?;
    for rolled in events {
        match &rolled.result {
            Ok(event) => {
                if rolled.number > 1 {
                    out.raw(",")?;
                }
                out.json_part(&EventAnswer::new(&pack.model, event, rolled.trace.as_ref(), &pack.sources))?;
            }
            Err(fault) => {
                out.raw(format!(r#"],"failed_event":{},"diagnostics":"#, rolled.number))?;
                out.json_part(&locate_faults([&**fault], &pack.sources))?;
                out.raw("}\n")?;
                return Err(Failure::Reported);
            }
        }
    }
    out.raw("]}\n")
}
