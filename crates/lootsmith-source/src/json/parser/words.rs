//! Numbers, `true`, `false`, `null`, and keys or texts that lack their quotes.

use lootsmith_diagnostics::{Code, Diagnostic, from_full_width, quoted};

use super::characters::{describe, ends_value, is_quote, to_ascii_punctuation};
use super::{Parsed, Parser};
use crate::json::slot::Kind;

impl<'a> Parser<'a> {
    #[inline]
    pub(super) fn scalar(&mut self, parent: Kind) -> Parsed {
        match self.peek() {
            Some(quote) if is_quote(quote) => self.string(quote),
            _ if self.plain_number() => Ok(()),
            _ => self.word(parent),
        }
    }

    /// The quick way, for a short and correct number that its punctuation follows at once.
    #[inline]
    fn plain_number(&mut self) -> bool {
        let start = self.at;
        let rest = &self.content.as_bytes()[start..];
        let length =
            rest.iter().take(20).take_while(|byte| matches!(byte, b'0'..=b'9' | b'.' | b'-')).count();
        let is_followed_well =
            matches!(rest[length..], [b'}' | b']' | b'\n', ..] | [b',', b'"' | b' ' | b'\n', ..]);
        if !is_followed_well || !is_number(&self.content[start..start + length]) {
            return false;
        }
        self.at += length;
        self.push(Kind::Number, start, 0);
        true
    }

    #[inline]
    pub(super) fn key(&mut self) -> Parsed {
        if let Some(quote) = self.peek().filter(|found| is_quote(*found)) {
            return self.string(quote);
        }
        let start = self.at;
        let word = self.bare_word();
        if word.is_empty() {
            let found = describe(self.peek().unwrap_or(' '));
            return self.give_up(
                self.error_here(format!("expected a key, but found {found}")).help("write \"key\": value"),
            );
        }
        let mut diagnostic = self
            .error(start, self.at, format!("the key {word} has no quotes"))
            .help(format!("write {}", quoted(word)));
        if self.content[self.at..].trim_start().chars().next().map(to_ascii_punctuation) != Some(':')
            || word.contains('\\')
        {
            diagnostic.message = format!("expected a key in double quotes, but found {}", quoted(word));
            return self.give_up(diagnostic.help("write \"key\": value"));
        }
        let span = diagnostic.span;
        self.report(diagnostic.fix(span, format!("\"{word}\"")));
        self.push_text(start, word.to_owned());
        Ok(())
    }

    #[inline]
    fn bare_word(&mut self) -> &'a str {
        let rest = &self.content[self.at..];
        let ends = |found: char| {
            matches!(to_ascii_punctuation(found), ',' | ':' | ';' | '=' | '{' | '}' | '[' | ']' | '"' | '#')
                || found.is_whitespace()
                || found.is_control()
        };
        let mut word = &rest[..rest.find(ends).unwrap_or(rest.len())];
        if word.contains('/') {
            word = &word[..word.find("//").or_else(|| word.find("/*")).unwrap_or(word.len())];
        }
        self.at += word.len();
        word
    }

    fn word(&mut self, parent: Kind) -> Parsed {
        let start = self.at;
        let word = self.bare_word();
        let kind = match word {
            "" => {
                let found = self.peek().map_or("the end of the file".to_owned(), describe);
                return self.give_up(
                    self.error_here(format!("expected a value, but found {found}"))
                        .help("add the value, or remove its key"),
                );
            }
            "true" => Kind::True,
            "false" => Kind::False,
            "null" => Kind::Null,
            _ if is_number(word) => self.number(start, word, parent),
            _ => {
                let diagnostic = self.misspelt(start, word);
                if !ends_value(&self.content[self.at..]) || self.slots.is_empty() {
                    return self.give_up(Diagnostic { fix: Vec::new(), ..diagnostic });
                }
                self.report(diagnostic);
                Kind::Invalid
            }
        };
        self.push(kind, start, 0);
        Ok(())
    }

    fn number(&mut self, start: usize, word: &str, parent: Kind) -> Kind {
        // In an object a key must follow a comma, so digits there belong to the number.
        while parent == Kind::Object && matches!(self.content.as_bytes()[self.at..], [b',', b'0'..=b'9', ..])
        {
            self.at += 1;
            self.bare_word();
        }
        let whole = &self.content[start..self.at];
        if whole.len() > word.len() {
            let diagnostic =
                self.error(start, self.at, format!("{whole} has a decimal comma or a thousands separator"));
            let span = diagnostic.span;
            let with_point = whole.replace(',', ".");
            let without_commas = whole.replace(',', "");
            let may_be_thousands = word != "0" && whole.split(',').skip(1).all(|group| group.len() == 3);
            self.report(match (is_number(&with_point), may_be_thousands) {
                (true, false) => diagnostic.help(format!("write {with_point}")).fix(span, with_point),
                (true, true) => {
                    diagnostic.help(format!("write {without_commas} or {with_point}, whichever is meant"))
                }
                (false, _) => diagnostic.help(format!("write {without_commas}")),
            });
            return Kind::Invalid;
        }
        if (word.len() > 300 || word.contains(['e', 'E'])) && !word.parse().is_ok_and(f64::is_finite) {
            let diagnostic = self
                .error(start, self.at, "this number is too large to compute with")
                .help("use one below 1e308");
            self.report(Diagnostic { code: Code::OutOfRange, ..diagnostic });
            return Kind::Invalid;
        }
        Kind::Number
    }

    fn misspelt(&self, start: usize, word: &str) -> Diagnostic {
        let to_ascii = |found: char| match found {
            '。' => '.',
            '−' => '-',
            other => from_full_width(other).unwrap_or(other),
        };
        let plain: String = word.chars().map(to_ascii).collect();
        let lower = plain.to_lowercase();
        let is_finite_number = |part: &str| part.parse().is_ok_and(f64::is_finite);
        let (cause, fixed) = match plain.parse::<f64>() {
            _ if matches!(&*lower, "true" | "false" | "null") => ("must be in lower case", Some(lower)),
            Ok(number) if !number.is_finite() => ("is not a number that JSON can hold", None),
            Ok(_) if plain != word && is_number(&plain) => ("has full-width characters", Some(plain)),
            Ok(number) => ("is not how JSON writes a number", Some(number.to_string())),
            _ if plain.strip_suffix('%').is_some_and(is_finite_number)
                || plain.split_once('/').is_some_and(|(a, b)| is_finite_number(a) && is_finite_number(b)) =>
            {
                ("needs quotes", Some(format!("\"{plain}\"")))
            }
            _ => ("is not a JSON value", None),
        };
        let diagnostic = self.error(start, self.at, format!("{} {cause}", quoted(word).trim_matches('"')));
        match fixed {
            Some(fixed) => {
                diagnostic.help(format!("write {fixed}")).fix(self.text.span(start, self.at), fixed)
            }
            None => diagnostic.help("write a number, true or false, or put text in double quotes"),
        }
    }
}

fn is_number(word: &str) -> bool {
    fn digits(bytes: &[u8]) -> Option<&[u8]> {
        let count = bytes.iter().take_while(|byte| byte.is_ascii_digit()).count();
        (count > 0).then(|| &bytes[count..])
    }
    let unsigned = word.strip_prefix('-').unwrap_or(word).as_bytes();
    let mut rest = if let [b'0', rest @ ..] = unsigned { Some(rest) } else { digits(unsigned) };
    if let Some([b'.', fraction @ ..]) = rest {
        rest = digits(fraction);
    }
    if let Some([b'e' | b'E', b'+' | b'-', exponent @ ..] | [b'e' | b'E', exponent @ ..]) = rest {
        rest = digits(exponent);
    }
    rest.is_some_and(<[u8]>::is_empty)
}
