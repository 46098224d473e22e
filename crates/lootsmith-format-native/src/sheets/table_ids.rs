//! Which table each line belongs to. A slip in that cell would move the row to another table in silence.

use std::collections::{HashMap, HashSet};

use lootsmith_diagnostics::{Code, Diagnostic, Help, closest, from_full_width, quoted};
use lootsmith_source::sheet::Cell;

use super::Sheet;
use super::cells::error_value;
use super::lines::Line;

impl Sheet<'_> {
    /// The cell that names the table of each line. Merged cells are saved as one name with empty cells below it.
    pub(super) fn table_ids<'l>(&mut self, lines: &'l [Line<'l>]) -> Vec<Option<&'l Cell<'l>>> {
        let key_column = self.header.key_column;
        let written = |line: &'l Line<'l>| line.record.filled(key_column);
        let name = |line: &'l Line<'l>| written(line).map(|cell| &cell.text);
        let repeats_names =
            lines.windows(2).any(|pair| name(&pair[0]).is_some() && name(&pair[0]) == name(&pair[1]));

        let mut ids = Vec::new();
        let mut above = None;
        for line in lines {
            if let Some(cell) = written(line) {
                above = Some(cell);
                if let Some(fault) = error_value(cell) {
                    self.report_broken(fault);
                }
            } else if above.is_none() || line.follows_a_gap || repeats_names {
                let span = line.record.cells.get(key_column).map_or(line.record.span, |cell| cell.outer);
                let help = "name its table; an empty cell means the table directly above only in a sheet that names each table once";
                let message = "this line has no \"loot_table\"";
                self.report_broken(Diagnostic::error(Code::AmbiguousCell, span, message).help(help));
                ids.push(None);
                continue;
            }
            ids.push(above);
        }
        let named: Vec<_> = ids.iter().flatten().copied().collect();
        self.check_spellings(&named);
        self.check_lone_typos(&named);
        ids
    }

    /// A spreadsheet may give a word a capital letter by itself.
    fn check_spellings(&mut self, ids: &[&Cell<'_>]) {
        let mut seen = HashSet::new();
        let mut first_by_plain_id = HashMap::new();
        for &id in ids.iter().filter(|id| seen.insert(&id.text)) {
            let first = *first_by_plain_id.entry(plain_id(&id.text)).or_insert(id);
            if first.text != id.text {
                let message = format!(
                    "{} and {} would be two tables, but they differ only in letter case, width or a last period",
                    quoted(&first.text),
                    quoted(&id.text)
                );
                let diagnostic = Diagnostic::error(Code::AmbiguousCell, id.span, message);
                self.report_broken(
                    diagnostic.related(first.span, "the other").help(Help::suggest(&*first.text)),
                );
            }
        }
    }

    /// Tables that differ only in a number, such as `tier1` and `tier2`, are not typos of each other.
    fn check_lone_typos(&mut self, ids: &[&Cell<'_>]) {
        let mut line_counts = HashMap::<&str, usize>::new();
        for id in ids {
            *line_counts.entry(&id.text).or_default() += 1;
        }
        let letters = |id: &str| plain_id(id).replace(|character: char| character.is_ascii_digit(), "");
        for [above, id, below] in ids.array_windows() {
            let is_alone_inside = above.text == below.text && line_counts[&*id.text] == 1;
            if is_alone_inside
                && letters(&id.text) != letters(&above.text)
                && let Some(meant) = closest(&id.text, [&*above.text])
            {
                let message = format!(
                    "this line makes a new table {} in the middle of {}",
                    quoted(&id.text),
                    quoted(meant)
                );
                self.report(
                    Diagnostic::warning(Code::AmbiguousCell, id.span, message).help(Help::suggest(meant)),
                );
            }
        }
    }
}

fn plain_id(id: &str) -> String {
    let narrow =
        id.trim_end_matches('.').chars().map(|character| from_full_width(character).unwrap_or(character));
    narrow.flat_map(char::to_lowercase).collect()
}
