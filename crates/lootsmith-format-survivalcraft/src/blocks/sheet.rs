//! Applies one CSV to the blocks. An empty cell changes nothing, and most faults end the file.

use lootsmith_diagnostics::wording::plural;
use lootsmith_diagnostics::{Code, Diagnostic, Help, Severity, Span, closest};
use rustc_hash::FxHashMap;

use super::columns::{self, Field, ONLY_IN_2_3, ONLY_IN_2_4};
use super::names::is_class_name;
use super::{Blocks, Found, Loss};
use crate::context::{Api, Context, Dll};
use crate::syntax::numbers::{self, ValueType};
use crate::syntax::{Line, Piece};

const REST_IS_LOST: Loss =
    Loss { severity: Severity::Error, outcome: "the game loses the rest of this file" };
pub(super) const ROW_IS_SKIPPED: Loss =
    Loss { severity: Severity::Error, outcome: "the game skips this row" };

struct Column<'a> {
    name: Piece<'a>,
    /// `None` if blocks have no such field.
    value_type: Option<ValueType>,
    field: Option<Field>,
    /// The worst that has been said about its name.
    reported: Option<Severity>,
}

struct Sheet<'a, 'b> {
    /// Without the first, which has the classes.
    columns: Vec<Column<'a>>,
    blocks: &'b mut Blocks<'a>,
    context: &'b mut Context,
    first_rows: FxHashMap<&'a str, Span>,
    has_ended: bool,
    has_wrong_cell_count: bool,
    /// See [`super::Block::doubt`].
    doubt: Option<Span>,
}

pub(super) fn apply<'a>(
    lines: &[Line<'a>],
    base_header: &[Piece<'_>],
    blocks: &mut Blocks<'a>,
    context: &mut Context,
) {
    let Some((header, rows)) = lines.split_first() else { return };
    let column = |name: &Piece<'a>| Column {
        name: *name,
        value_type: columns::value_type(name.text, base_header, context.game),
        field: Field::of_column(name.text),
        reported: None,
    };
    let mut sheet = Sheet {
        columns: header.cells[1..].iter().map(column).collect(),
        blocks,
        context,
        first_rows: FxHashMap::default(),
        has_ended: false,
        has_wrong_cell_count: false,
        doubt: None,
    };
    for row in rows {
        sheet.read_row(row);
    }
}

impl<'a> Sheet<'a, '_> {
    fn read_row(&mut self, row: &Line<'a>) {
        let class = row.cells[0];
        if row.cells.len() != self.columns.len() + 1 {
            return self.report_cell_count(row);
        }
        if !class.text.is_empty() && !is_class_name(class.text) {
            return self.context.report(self.blocks.impossible_class(class, ROW_IS_SKIPPED));
        }
        let Some(index) = self.blocks.by_class.get_index_of(class.text) else { return };
        if self.blocks.by_class[index].is_doubtful {
            return self.apply_doubtful_row(index, row);
        }
        let first_row = *self.first_rows.entry(class.text).or_insert(class.span);
        if first_row != class.span && self.context.api < Api::V1_9 {
            let error = REST_IS_LOST.certain(
                Code::DuplicateId,
                class.span,
                "before API 1.9, a class has one row in a file",
            );
            self.end(error.related(first_row, "the first row").help("join the two rows"));
        }
        let is_vanilla = self.blocks.by_class[index].is_vanilla;
        for (column, &cell) in row.cells[1..].iter().enumerate().filter(|(_, cell)| !cell.text.is_empty()) {
            let earlier_doubt = self.doubt;
            let is_valid = self.check_cell(column, cell, is_vanilla);
            let is_lost = self.has_ended && self.context.keeps_going;
            if let Some(field) = self.columns[column].field.filter(|_| is_valid && !is_lost) {
                self.set(index, field, cell, earlier_doubt);
            }
        }
    }

    /// The game probably skips it, so its faults end nothing.
    fn apply_doubtful_row(&mut self, index: usize, row: &Line<'a>) {
        for (column, &cell) in row.cells[1..].iter().enumerate().filter(|(_, cell)| !cell.text.is_empty()) {
            if let Some(field) = self.columns[column].field {
                self.set(index, field, cell, None);
            }
        }
    }

    fn set(&mut self, index: usize, field: Field, cell: Piece<'a>, doubt: Option<Span>) {
        let block = &mut self.blocks.by_class[index];
        let earlier = block.get(field);
        if earlier.is_some_and(|earlier| earlier.text == cell.text) {
            return;
        }
        block.cells[field as usize] = Some(cell);
        block.doubt = block.doubt.or(doubt);
        if let Some(earlier) = earlier.filter(|_| field == Field::CraftingId) {
            self.blocks.replaced_ids.insert(earlier.text, cell.span);
        }
    }

    /// Only the first, since one missing cell in the header would give one for each row.
    fn report_cell_count(&mut self, row: &Line<'_>) {
        if std::mem::replace(&mut self.has_wrong_cell_count, true) {
            return;
        }
        let fault = format!(
            "this row has {}, and the header has {}",
            plural(row.cells.len(), "cell"),
            self.columns.len() + 1
        );
        let help = match &row.cells[..] {
            [only] if only.text.trim().is_empty() => "remove the white space on this line",
            [only] if only.text.starts_with(['#', '/']) => "the game knows no comments; remove this line",
            cells if cells.iter().any(|cell| cell.text.contains('；')) => {
                "write \";\" in place of the full-width \"；\""
            }
            cells if cells.iter().any(|cell| cell.text.starts_with('"')) => {
                "the game knows no quotes, so a cell cannot hold \";\" or a line break"
            }
            _ => "add or remove a \";\"; one at the end of the header counts too",
        };
        self.end(REST_IS_LOST.certain(Code::Syntax, row.span, &fault).help(help));
    }

    fn check_cell(&mut self, column: usize, cell: Piece<'_>, is_vanilla: bool) -> bool {
        let Column { name, value_type, .. } = self.columns[column];
        let Some(value_type) = value_type else {
            self.report_column(column, cell, is_vanilla);
            return false;
        };
        if cell.text.starts_with('#') && matches!(value_type, ValueType::Int | ValueType::Float) {
            return self.check_reference(cell.rest(1));
        }
        if !value_type.accepts(cell.text) || cell.text.starts_with('#') {
            let fault = format!("{} must be {}, and not {}", name.text, value_type.describe(), cell.quoted());
            let error = REST_IS_LOST.certain(Code::WrongType, cell.span, &fault);
            self.end(if cell.text.starts_with('#') {
                error.help("a cell that starts with \"#\" is the index of a block")
            } else if value_type == ValueType::Int && self.blocks.by_class.contains_key(cell.text) {
                cell.replace_with(&format!("#{}", cell.text), error)
            } else {
                value_type.advise(cell, error)
            });
            return false;
        }
        if value_type == ValueType::Float {
            self.context.diagnostics.extend(numbers::decimal_comma(cell));
        }
        true
    }

    fn check_reference(&mut self, class: Piece<'_>) -> bool {
        if class.text.is_empty() {
            return true;
        }
        match self.blocks.find_class(class, REST_IS_LOST, self.context) {
            Found::Yes(()) => {}
            Found::Maybe(()) => self.doubt = self.doubt.or(Some(class.span)),
            Found::No => self.has_ended = true,
        }
        is_class_name(class.text)
    }

    /// A mod's class may have fields of its own.
    fn report_column(&mut self, column: usize, cell: Piece<'_>, is_vanilla: bool) {
        let Column { name, reported, .. } = self.columns[column];
        let meant = closest(name.text, columns::names()).filter(|meant| *meant != name.text);
        let is_of_other_game = ONLY_IN_2_3.contains(&name.text) || ONLY_IN_2_4.contains(&name.text);
        let is_certain = is_vanilla || !is_class_name(name.text);
        let severity = if is_certain { Severity::Error } else { Severity::Warning };
        let is_believed =
            !is_certain && self.context.dll == Dll::Shown && meant.is_none() && !is_of_other_game;
        if is_believed || reported.is_some_and(|reported| reported <= severity) {
            return;
        }
        self.columns[column].reported = Some(severity);
        let diagnostic = if name.text.is_empty() {
            REST_IS_LOST.certain(Code::UnknownKey, cell.span, "this cell is under a column with no name")
        } else {
            let unless = if is_certain { "" } else { "unless the class in the DLL has it, " };
            let message = format!("blocks have no field {}; {unless}{}", name.quoted(), REST_IS_LOST.outcome);
            Diagnostic::new(severity, Code::UnknownKey, name.span, message)
                .related(cell.span, "the first cell that is filled")
        };
        let diagnostic = match meant {
            _ if is_of_other_game => {
                diagnostic.help("this header is for the other version of the game; remove this column")
            }
            Some(meant) if name.text.trim().eq_ignore_ascii_case(meant) => {
                name.replace_with(meant, diagnostic)
            }
            meant => diagnostic.help(Help::suggest_or(
                meant,
                "use a column of the game's BlocksData.txt, or leave its cells empty",
            )),
        };
        if is_certain {
            self.end(diagnostic);
        } else {
            self.doubt = self.doubt.or(Some(name.span));
            self.context.report(diagnostic);
        }
    }

    fn end(&mut self, error: Diagnostic) {
        self.has_ended = true;
        self.context.report(error);
    }
}
