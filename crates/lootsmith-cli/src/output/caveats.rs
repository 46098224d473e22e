//! Prints the caveats of several tables, or of several points of a sweep, each caveat once.

use lootsmith_core::Model;
use lootsmith_core::odds::caveats::Caveat;

use super::Out;

use crate::failure::Outcome;

const MAX_LISTED_SUBJECTS: usize = 5;

/// Notes in the order in which they were first added.
#[derive(Default)]
pub struct Notes {
    notes: Vec<Note>,
}

struct Note {
    text: String,
    /// The tables or points that the note is about.
    subjects: Vec<String>,
}

impl Notes {
    pub fn add(&mut self, subject: &str, text: String) {
        let Some(note) = self.notes.iter_mut().find(|note| note.text == text) else {
            self.notes.push(Note { text, subjects: vec![subject.to_owned()] });
            return;
        };
        if !note.subjects.iter().any(|known| known == subject) {
            note.subjects.push(subject.to_owned());
        }
    }

    pub fn print(&self, out: &mut Out) -> Outcome {
        for note in &self.notes {
            out.note(format!("{}: {}", list_subjects(&note.subjects), note.text))?;
        }
        Ok(())
    }
}

fn list_subjects(subjects: &[String]) -> String {
    if subjects.len() > MAX_LISTED_SUBJECTS {
        let others = subjects.len() - MAX_LISTED_SUBJECTS;
        format!("{} and {others} more", subjects[..MAX_LISTED_SUBJECTS].join(", "))
    } else {
        subjects.join(", ")
    }
}

/// For output about a whole pack.
pub fn note_left_out(model: &Model, out: &mut Out) -> Outcome {
    if model.left_out.is_empty() {
        return Ok(());
    }
    out.note(Caveat::FilesLeftOut(model.left_out.clone()).to_string())
}
