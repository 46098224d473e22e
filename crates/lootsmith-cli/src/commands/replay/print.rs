//! Prints a replayed event, for a person.

use lootsmith_core::Scenario;
use lootsmith_core::odds::Question;
use lootsmith_world::answers::ReplayAnswer;

use crate::commands::log;
use crate::failure::Outcome;
use crate::output::{Out, Style, figures, trace};

pub fn human(answer: &ReplayAnswer, out: &mut Out) -> Outcome {
    log::print::event(&answer.logged, out)?;
    // The scenario's time only selects the timed patches. The event's own time is in the line above.
    let scenario = Scenario { at: None, ..answer.scenario.clone() };
    figures::print_assumptions(&Question::new(answer.pack.calculator(), answer.table, &scenario), out)?;
    trace::print(&answer.trace, &answer.pack.sources, out)?;
    if !answer.matches {
        let warning = if answer.pack.model.minecraft.is_some() {
            "This is not what the log says dropped. Either Lootsmith has since corrected one of Minecraft's rules, \
             or the world file was changed after the event."
        } else {
            "This is not what the log says dropped, so the world file was changed after the event."
        };
        out.styled(&[(Style::Bad, warning)])?;
    }
    Ok(())
}
