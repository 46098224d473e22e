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

/// How many characters of a long line are shown on each side of the fault, and of the fault itself.
const MARGIN: usize = 60;

pub fn render(diagnostic: &Diagnostic, sources: &Sources, colour: bool) -> String {
    let theme = if colour { GraphicalTheme::unicode() } else { GraphicalTheme::unicode_nocolor() };
    let handler =
        GraphicalReportHandler::new_themed(theme).with_links(false).with_wrap_lines(false).with_width(200);
    let related = diagnostic.related.iter().map(|related| (related.span, Some(&related.label)));
    let mut output = String::new();
    for (index, (span, label)) in [(diagnostic.span, None)].into_iter().chain(related).enumerate() {
        let window = Window::new(sources, span);
        let mut message = printable(&diagnostic.message).into_owned();
        if window.is_none() {
            message += &format!(" ({})", printable(&sources.text(span).full_path()));
        }
        let help = diagnostic.help.as_ref().filter(|_| index == diagnostic.related.len());
        let report =
            Report { diagnostic, message, help, label: label.map(|label| printable(label).into()), window };
        let mut text = String::new();
        // Writing to a string cannot fail.
        let _ = handler.render_report(&mut text, &report);
        // Further places show their excerpt only, without the code and the message again.
        let lines = text.lines().filter(|line| !line.trim().is_empty()).skip(if index == 0 { 0 } else { 2 });
        lines.for_each(|line| output.extend([line.trim_end(), "\n"]));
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
    fn new(sources: &Sources, span: Span) -> Option<Self> {
        let text = sources.text(span);
        if text.content.is_empty() {
            return None;
        }
        let (line, column) = text.line_and_column(span.start);
        let (line_start, content) = text.line(line - 1);
        let within = |offset: u32| content.floor_char_boundary((offset as usize).saturating_sub(line_start));
        let (start, end) = (within(span.start), within(span.end.max(span.start)));
        let head = |part: &str| part.char_indices().nth(MARGIN).map_or(part.len(), |(end, _)| end);
        let end = start + head(&content[start..end]);
        let from = content[..start].char_indices().nth_back(MARGIN + 20).map_or(0, |(from, _)| from);
        let to = end + head(&content[end..]);
        let show = |part: &str| printable(&part.replace('\t', "    ")).into_owned();
        let mut shown = if from > 0 { "…".to_owned() } else { String::new() } + &show(&content[from..start]);
        let marked_start = shown.len();
        shown += &show(&content[start..end]);
        let marked_end = shown.len();
        shown += &show(&content[end..to]);
        shown += if to < content.len() { "…" } else { " " };
        // An empty span would draw no mark.
        let marked = marked_start..marked_end.max(shown.ceil_char_boundary(marked_start + 1));
        Some(Self {
            name: printable(&text.full_path()).into(),
            text: shown,
            marked,
            line: line - 1,
            column: column - 1,
        })
    }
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
        Some(Box::new(printable(&self.help?.to_string()).into_owned()))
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
