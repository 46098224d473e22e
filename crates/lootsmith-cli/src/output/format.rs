//! The values of `--format` that several commands share.

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    Human,
    Json,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum TableFormat {
    Human,
    Json,
    Csv,
}

/// Diagnostics have no CSV form, so they are printed for people in that case.
impl From<TableFormat> for Format {
    fn from(format: TableFormat) -> Self {
        match format {
            TableFormat::Json => Self::Json,
            TableFormat::Human | TableFormat::Csv => Self::Human,
        }
    }
}
