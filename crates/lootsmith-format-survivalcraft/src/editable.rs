//! The numbers that `tune` can change. They are noted while the rows are read.

use lootsmith_core::model::Row;
use lootsmith_diagnostics::Span;
use lootsmith_format::Checked;
use lootsmith_format::editable::{Domain, EditableNumber, Place, Purpose};

use crate::syntax::{Piece, numbers};

/// Each has the origin of its row.
#[derive(Default)]
pub(crate) struct EditableNumbers(Vec<(Span, EditableNumber)>);

impl EditableNumbers {
    pub fn of_row(checked: &Checked, row: &Row) -> Vec<EditableNumber> {
        let Some(all) = checked.attachment.as_ref().and_then(|any| any.downcast_ref::<Self>()) else {
            return Vec::new();
        };
        // A group may have the origin of its first row.
        let own = all.0.iter().filter(|(origin, _)| *origin == row.origin && row.children().is_empty());
        own.map(|(_, number)| number.clone()).collect()
    }

    /// `value` has at least three fields: `Class;min;max[;chance]`.
    pub fn add_creature_row(&mut self, value: Piece<'_>) {
        let fields = value.split(';');
        self.add(value.span, "min", Purpose::Other, Domain::COUNT, fields[1]);
        self.add(value.span, "max", Purpose::Other, Domain::COUNT, fields[2]);
        if let Some(chance) = fields.get(3) {
            self.add(value.span, "chance", Purpose::Chance, Domain::CHANCE, *chance);
        } else {
            let place =
                Place { prefix: ";".to_owned(), ..Place::new(Span { start: value.span.end, ..value.span }) };
            let key = "chance".to_owned();
            let number =
                EditableNumber { key, purpose: Purpose::Chance, value: 1.0, domain: Domain::CHANCE, place };
            self.0.push((value.span, number));
        }
    }

    /// The fraction of a block's count is a chance.
    pub fn add_block_count(&mut self, origin: Span, count: Piece<'_>) {
        let domain = Domain { max: Domain::COUNT.max, ..Domain::NOT_NEGATIVE };
        self.add(origin, "count", Purpose::Chance, domain, count);
    }

    fn add(&mut self, origin: Span, key: &str, purpose: Purpose, domain: Domain, field: Piece<'_>) {
        let field = field.trim();
        if let Some(value) = numbers::float(field.text).filter(|_| field.is_as_written()) {
            let number =
                EditableNumber { key: key.to_owned(), purpose, value, domain, place: Place::new(field.span) };
            self.0.push((origin, number));
        }
    }
}
