//! The game's texts: `xml`, `csv` and `numbers`. Each gives a [`Piece`], which is a text with its place.

mod csv;
mod element;
pub(crate) mod numbers;
mod piece;
mod xml;

pub(crate) use csv::{Line, lines};
pub(crate) use element::{Attribute, Edited, Element};
pub(crate) use piece::Piece;
pub(crate) use xml::Documents;
