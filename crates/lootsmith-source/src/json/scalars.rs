//! Strings, numbers and words, with the ways in which people mistype them.

use lootsmith_diagnostics::{Code, Diagnostic, quoted};

use super::Kind;
use super::parse::{Parsed, Parser, ascii_twin, describe};

pub(super) fn is_quote(found: char) -> bool {
    matches!(found, '"' | '\'' | '“' | '”' | '„' | '‘' | '’' | '＂')
}

fn ends_value(rest: &str) -> bool {
    rest.trim_start_matches([' ', '\t'])
        .chars()
        .next()
        .is_none_or(|next| ",:}]\r\n".contains(ascii_twin(next)))
}

impl<'a> Parser<'a> {
    #[inline]
    pub(super) fn scalar(&mut self, in_object: bool) -> Parsed {
        match self.peek() {
            Some(quote) if is_quote(quote) => self.string(quote),
            _ => self.word(in_object),
        }
    }

    #[inline]
    pub(super) fn key(&mut self) -> Parsed {
        if let Some(quote) = self.peek().filter(|found| is_quote(*found)) {
            return self.string(quote);
        }
        let (start, word) = (self.at, self.bare_word());
        if word.is_empty() {
            let found = describe(self.peek().unwrap_or(' '));
            return self
                .stuck(self.here(format!("expected a key, but found {found}")).help("write \"key\": value"));
        }
        let mut diagnostic = self
            .syntax(start, self.at, format!("the key {word} has no quotes"))
            .help(format!("write {}", quoted(word)));
        if self.content[self.at..].trim_start().chars().next().map(ascii_twin) != Some(':')
            || word.contains('\\')
        {
            diagnostic.message = format!("expected a key in double quotes, but found {}", quoted(word));
            return self.stuck(diagnostic.help("write \"key\": value"));
        }
        let span = diagnostic.span;
        self.slip(diagnostic.fix(span, format!("\"{word}\"")));
        self.push_text(start, word.to_owned());
        Ok(())
    }

    #[inline]
    fn string(&mut self, quote: char) -> Parsed {
        let (start, bytes) = (self.at, self.content.as_bytes());
        if quote == '"' {
            let stop = bytes[start + 1..].iter().position(|byte| matches!(byte, b'"' | b'\\' | ..b' '));
            if let Some(end) = stop.map(|length| start + 1 + length).filter(|end| bytes[*end] == b'"')
                && matches!(bytes.get(end + 1), Some(b',' | b':' | b'}' | b']' | b'\n' | b'\r'))
            {
                self.at = end + 1;
                self.push(Kind::String, start, 0);
                return Ok(());
            }
        }
        self.unusual_string(quote)
    }

    fn unusual_string(&mut self, quote: char) -> Parsed {
        let (start, body) = (self.at, self.at + quote.len_utf8());
        let Some((end, closer)) = self.closing_quote(body, quote) else {
            self.at = body + self.content[body..].find(['\r', '\n']).unwrap_or(self.content.len() - body);
            self.push_text(start, self.content[body..self.at].to_owned());
            let diagnostic = self.syntax(start, self.at, "this text has no closing quote on its line");
            return self.stuck(diagnostic.help("end it with \"; a line break inside text is written \\n"));
        };
        self.at = end + closer.len_utf8();
        let inside = &self.content[body..end];
        let (text, fault) = unescape(inside, quote);
        if let Some((offset, message, help)) = fault {
            let end = self.content.ceil_char_boundary(body + offset + 1);
            self.slip(self.syntax(body + offset, end, message).help(help));
        } else if quote != '"' || closer != '"' {
            let odd = if quote == '"' { closer } else { quote };
            let name = match odd {
                '\'' => "single",
                '＂' => "full-width",
                _ => "curly",
            };
            let diagnostic = self.syntax(
                start,
                self.at,
                format!("JSON needs straight double quotes, not {name} quotes ({odd})"),
            );
            let (span, mended) = (diagnostic.span, serde_json::Value::from(text.as_str()).to_string());
            self.slip(diagnostic.help(format!("write {}", quoted(&text))).fix(span, mended));
        }
        self.push_text(start, text);
        Ok(())
    }

    /// A proper string ends at its first straight quote. Any other ends at a quote that punctuation follows.
    fn closing_quote(&self, body: usize, opener: char) -> Option<(usize, char)> {
        let (mut escaped, mut odd) = (false, None);
        for (offset, found) in
            self.content[body..].char_indices().take_while(|(_, found)| !matches!(found, '\r' | '\n'))
        {
            let (at, was_escaped) = (body + offset, std::mem::replace(&mut escaped, false));
            let rest = &self.content[at + found.len_utf8()..];
            match found {
                _ if was_escaped => {}
                '\\' => escaped = true,
                '"' if opener == '"' => return odd.filter(|_| !ends_value(rest)).or(Some((at, found))),
                _ if !is_quote(found) || !ends_value(rest) => {}
                _ if opener == '"' => odd = odd.or(Some((at, found))),
                _ if opener != '\'' || found != '"' => return Some((at, found)),
                _ => {}
            }
        }
        odd
    }

    fn push_text(&mut self, start: usize, text: String) {
        self.unescaped.push(text);
        self.push(Kind::String, start, self.unescaped.len() as u32);
    }

    #[inline]
    fn bare_word(&mut self) -> &'a str {
        let rest = &self.content[self.at..];
        let ends = |found: char| {
            matches!(ascii_twin(found), ',' | ':' | ';' | '=' | '{' | '}' | '[' | ']' | '"' | '#')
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

    fn word(&mut self, in_object: bool) -> Parsed {
        let (start, word) = (self.at, self.bare_word());
        let kind = match word {
            "" => {
                let found = self.peek().map_or("the end of the file".to_owned(), describe);
                return self.stuck(
                    self.here(format!("expected a value, but found {found}"))
                        .help("add the value, or remove its key"),
                );
            }
            "true" => Kind::True,
            "false" => Kind::False,
            "null" => Kind::Null,
            _ if is_number(word) => self.number(start, word, in_object),
            _ => {
                let diagnostic = self.misspelt(start, word);
                if !ends_value(&self.content[self.at..]) || self.slots.is_empty() {
                    return self.stuck(Diagnostic { fix: Vec::new(), ..diagnostic });
                }
                self.slip(diagnostic);
                Kind::Invalid
            }
        };
        self.push(kind, start, 0);
        Ok(())
    }

    fn number(&mut self, start: usize, word: &str, in_object: bool) -> Kind {
        // In an object a key must follow a comma, so digits there belong to the number.
        while in_object && matches!(self.content.as_bytes()[self.at..], [b',', b'0'..=b'9', ..]) {
            self.at += 1;
            self.bare_word();
        }
        let whole = &self.content[start..self.at];
        if whole.len() > word.len() {
            let diagnostic =
                self.syntax(start, self.at, format!("{whole} has a decimal comma or a thousands separator"));
            let (span, pointed, joined) = (diagnostic.span, whole.replace(',', "."), whole.replace(',', ""));
            let may_be_thousands = word != "0" && whole.split(',').skip(1).all(|group| group.len() == 3);
            self.slip(match (is_number(&pointed), may_be_thousands) {
                (true, false) => diagnostic.help(format!("write {pointed}")).fix(span, pointed),
                (true, true) => diagnostic.help(format!("write {joined} or {pointed}, whichever is meant")),
                (false, _) => diagnostic.help(format!("write {joined}")),
            });
            return Kind::Invalid;
        }
        if (word.len() > 300 || word.contains(['e', 'E'])) && !word.parse().is_ok_and(f64::is_finite) {
            let diagnostic = self
                .syntax(start, self.at, "this number is too large to compute with")
                .help("use one below 1e308");
            self.slip(Diagnostic { code: Code::OutOfRange, ..diagnostic });
            return Kind::Invalid;
        }
        Kind::Number
    }

    fn misspelt(&self, start: usize, word: &str) -> Diagnostic {
        let narrow = |found: char| match found {
            '！'..='～' => char::from_u32(found as u32 - 0xFEE0).unwrap_or(found),
            '。' => '.',
            '−' => '-',
            other => other,
        };
        let plain: String = word.chars().map(narrow).collect();
        let lower = plain.to_lowercase();
        let is_figure = |part: &str| part.parse().is_ok_and(f64::is_finite);
        let (cause, mended) = match plain.parse::<f64>() {
            _ if matches!(&*lower, "true" | "false" | "null") => ("must be in lower case", Some(lower)),
            Ok(number) if !number.is_finite() => ("is not a number that JSON can hold", None),
            Ok(_) if plain != word && is_number(&plain) => ("has full-width characters", Some(plain)),
            Ok(number) => ("is not how JSON writes a number", Some(number.to_string())),
            _ if plain.strip_suffix('%').is_some_and(is_figure)
                || plain.split_once('/').is_some_and(|(a, b)| is_figure(a) && is_figure(b)) =>
            {
                ("needs quotes", Some(format!("\"{plain}\"")))
            }
            _ => ("is not a JSON value", None),
        };
        let diagnostic = self.syntax(start, self.at, format!("{} {cause}", quoted(word).trim_matches('"')));
        match mended {
            Some(mended) => {
                diagnostic.help(format!("write {mended}")).fix(self.text.span(start, self.at), mended)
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

/// The character that an escape at the start of `text` stands for, and the escape's length.
fn escape(text: &str) -> Option<(char, usize)> {
    let unit = |at: usize| {
        let digits = text.get(at..at + 6)?.strip_prefix("\\u").filter(|digits| !digits.starts_with('+'))?;
        u16::from_str_radix(digits, 16).ok()
    };
    let found = match text.as_bytes().get(1)? {
        b'u' => {
            let found = char::decode_utf16([unit(0)?].into_iter().chain(unit(6))).next()?.ok()?;
            return Some((found, 6 * found.len_utf16()));
        }
        b'n' => '\n',
        b't' => '\t',
        b'r' => '\r',
        b'b' => '\u{8}',
        b'f' => '\u{c}',
        same @ (b'"' | b'\\' | b'/') => char::from(*same),
        _ => return None,
    };
    Some((found, 2))
}

/// The text, and its first fault with an offset, a message and a help.
fn unescape(inside: &str, quote: char) -> (String, Option<(usize, String, &'static str)>) {
    let (mut text, mut fault, mut at) = (String::with_capacity(inside.len()), None, 0);
    while let Some(found) = inside[at..].chars().next() {
        let (found, length) = match found {
            '\\' if quote == '\'' && inside[at..].starts_with("\\'") => ('\'', 2),
            '\\' => escape(&inside[at..]).unwrap_or_else(|| {
                let help = "write a backslash as \\\\, or use / in a path";
                fault.get_or_insert((at, "this backslash starts no escape that JSON knows".to_owned(), help));
                ('\\', 1)
            }),
            ..' ' => {
                let message =
                    format!("text cannot hold the control character U+{:04X} as it is", found as u32);
                fault.get_or_insert((at, message, "remove it; a tab is written \\t"));
                (found, 1)
            }
            _ => (found, found.len_utf8()),
        };
        text.push(found);
        at += length;
    }
    (text, fault)
}

/// Where, in a string as it stands in the file, this byte of its text comes from.
pub(super) fn raw_offset(raw: &str, wanted: usize) -> usize {
    let mut at = raw.chars().next().map_or(0, char::len_utf8);
    let mut passed = 0;
    while let Some(found) = raw[at..].chars().next().filter(|_| passed < wanted) {
        let (found, length) =
            escape(&raw[at..]).filter(|_| found == '\\').unwrap_or((found, found.len_utf8()));
        (at, passed) = (at + length, passed + found.len_utf8());
    }
    at
}
