//! Diagnostics for a terminal, drawn by miette.
//!
//! miette gets only a small window of each file: it panics on very long lines, slows down on large files and
//! counts columns in bytes.

use std::fmt;

use lootsmith_diagnostics::{Diagnostic, Help, Severity, Span};
use miette::{
    GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteError, MietteSpanContents, SourceSpan,
};

use crate::{Sources, printable};

/// How many characters of a long line are shown before the fault.
const MARGIN_BEFORE: usize = 80;
/// How many are shown of the fault itself, and after it.
const MARGIN: usize = 60;

pub fn render(diagnostic: &Diagnostic, sources: &Sources, colour: bool) -> String {
    let theme = if colour { GraphicalTheme::unicode() } else { GraphicalTheme::unicode_nocolor() };
    let handler =
        GraphicalReportHandler::new_themed(theme).with_links(false).with_wrap_lines(false).with_width(200);

    // miette takes one file for a report, so each place gets a report of its own. The help comes with the last.
    let mut reports = vec![Report::new(diagnostic, sources, diagnostic.span, None)];
    for related in &diagnostic.related {
        reports.push(Report::new(diagnostic, sources, related.span, Some(&related.label)));
    }
    if let Some(last) = reports.last_mut() {
        last.help = diagnostic.help.as_ref();
    }

    let mut output = String::new();
    for (index, report) in reports.iter().enumerate() {
        let mut drawn = String::new();
        // Writing to a string cannot fail.
        let _ = handler.render_report(&mut drawn, report);
        // The first two lines have the code and the message, which are shown only once.
        let skipped = if index == 0 { 0 } else { 2 };
        for line in drawn.lines().filter(|line| !line.trim().is_empty()).skip(skipped) {
            output.push_str(line.trim_end());
            output.push('\n');
        }
    }
    output
}

#[derive(Debug)]
struct Report<'a> {
    diagnostic: &'a Diagnostic,
    message: String,
    help: Option<&'a Help>,
    label: Option<String>,
    window: Option<Window>,
}

impl<'a> Report<'a> {
    fn new(diagnostic: &'a Diagnostic, sources: &Sources, span: Span, label: Option<&str>) -> Self {
        let window = Window::new(sources, span);
        let mut message = printable(&diagnostic.message).into_owned();
        if window.is_none() {
            message += &format!(" ({})", printable(&sources.text(span).full_path()));
        }
        let label = label.map(|label| printable(label).into_owned());
        Self { diagnostic, message, help: None, label, window }
    }
}

/// The part of a line that is shown.
#[derive(Debug)]
struct Window {
    name: String,
    text: String,
    marked: std::ops::Range<usize>,
    /// Counted from 0.
    line: usize,
    column: usize,
}

impl Window {
    /// `None` for a file without content.
    fn new(sources: &Sources, span: Span) -> Option<Self> {
        let text = sources.text(span);
        if text.content.is_empty() {
            return None;
        }
        let (line, column) = text.line_and_column(span.start);
        let (line_start, content) = text.line(line - 1);
        let in_line = |offset: u32| content.floor_char_boundary((offset as usize).saturating_sub(line_start));
        let fault_start = in_line(span.start);
        let fault = first_characters(&content[fault_start..in_line(span.end.max(span.start))]);
        let fault_end = fault_start + fault.len();
        let after = first_characters(&content[fault_end..]);
        let shown_from =
            content[..fault_start].char_indices().nth_back(MARGIN_BEFORE).map_or(0, |(offset, _)| offset);

        let show = |part: &str| printable(&part.replace('\t', "    ")).into_owned();
        let mut shown = String::new();
        if shown_from > 0 {
            shown.push('…');
        }
        shown += &show(&content[shown_from..fault_start]);
        let marked_start = shown.len();
        shown += &show(fault);
        let marked_end = shown.len();
        shown += &show(after);
        shown.push(if fault_end + after.len() < content.len() { '…' } else { ' ' });
        // An empty span would draw no mark.
        let marked = marked_start..marked_end.max(shown.ceil_char_boundary(marked_start + 1));
        let name = printable(&text.full_path()).into_owned();
        Some(Self { name, text: shown, marked, line: line - 1, column: column - 1 })
    }
}

fn first_characters(text: &str) -> &str {
    text.char_indices().nth(MARGIN).map_or(text, |(end, _)| &text[..end])
}

impl miette::SourceCode for Window {
    fn read_span<'a>(
        &'a self,
        _: &SourceSpan,
        _: usize,
        _: usize,
    ) -> Result<Box<dyn miette::SpanContents<'a> + 'a>, MietteError> {
        let whole = SourceSpan::from(0..self.text.len());
        Ok(Box::new(MietteSpanContents::new_named(
            self.name.clone(),
            self.text.as_bytes(),
            whole,
            self.line,
            self.column,
            1,
        )))
    }
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.message)
    }
}

impl std::error::Error for Report<'_> {}

impl miette::Diagnostic for Report<'_> {
    fn code(&self) -> Option<Box<dyn fmt::Display + '_>> {
        Some(Box::new(format!("{}[{}]", self.diagnostic.severity.name(), self.diagnostic.code)))
    }

    fn severity(&self) -> Option<miette::Severity> {
        Some(match self.diagnostic.severity {
            Severity::Error => miette::Severity::Error,
            Severity::Warning => miette::Severity::Warning,
            Severity::Advice => miette::Severity::Advice,
        })
    }

    fn help(&self) -> Option<Box<dyn fmt::Display + '_>> {
        Some(Box::new(match self.help? {
            Help::Lines(lines) => lines.iter().map(|line| printable(line)).collect::<Vec<_>>().join("\n"),
            help => printable(&help.to_string()).into_owned(),
        }))
    }

    fn source_code(&self) -> Option<&dyn miette::SourceCode> {
        Some(self.window.as_ref()?)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        let label =
            LabeledSpan::new_primary_with_span(self.label.clone(), self.window.as_ref()?.marked.clone());
        Some(Box::new([label].into_iter()))
    }
}
