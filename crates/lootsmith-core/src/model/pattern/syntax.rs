//! Splits the text of a pattern into its parts. Nothing here looks up a name.

use super::Operator;

/// The longer ones come first, so that `>=` is not read as `>`.
const OPERATORS: [(&str, Operator); 7] = [
    ("==", Operator::Equal),
    ("!=", Operator::NotEqual),
    ("<=", Operator::AtMost),
    (">=", Operator::AtLeast),
    ("=", Operator::Equal),
    ("<", Operator::Less),
    (">", Operator::More),
];

/// The names in it are slices of the pattern's text.
pub(super) struct Written<'a> {
    /// An id, a tag with its `#`, or `*`.
    pub subject: &'a str,
    pub tests: Vec<WrittenTest<'a>>,
}

pub(super) struct WrittenTest<'a> {
    pub name: &'a str,
    /// `None` for a bare name.
    pub comparison: Option<WrittenComparison<'a>>,
}

pub(super) struct WrittenComparison<'a> {
    pub operator: Operator,
    /// As it stands in the pattern, with any quotes.
    pub source: &'a str,
    pub operand: String,
}

/// Splits a list at the commas between its patterns, and not at those inside them.
pub fn split_patterns(list: &str) -> Vec<&str> {
    let mut patterns = Vec::new();
    let mut start = 0;
    let mut position = 0;
    while let Some(offset) = list[position..].find([',', '[']) {
        position += offset + 1;
        if list[..position].ends_with(',') {
            patterns.push(list[start..position - 1].trim());
            start = position;
        } else {
            // A pattern with a fault takes the rest, so that reading it reports the fault.
            let mut rest = &list[position..];
            position = if read_tests(&mut rest).is_ok() { list.len() - rest.len() } else { list.len() };
        }
    }
    patterns.push(list[start..].trim());
    patterns
}

/// The error says what is wrong.
pub(super) fn read(text: &str) -> Result<Written<'_>, &'static str> {
    let Some((subject, mut rest)) = text.split_once('[') else {
        return Ok(Written { subject: text.trim(), tests: Vec::new() });
    };
    let tests = read_tests(&mut rest)?;
    if !rest.trim().is_empty() {
        return Err("there is more text after \"]\"");
    }
    if subject.trim().is_empty() {
        return Err("there is no id, #tag or * before \"[\"");
    }
    Ok(Written { subject: subject.trim(), tests })
}

/// Reads up to and including the closing bracket.
fn read_tests<'a>(rest: &mut &'a str) -> Result<Vec<WrittenTest<'a>>, &'static str> {
    let mut tests = Vec::new();
    loop {
        let name = take_until(rest, |character| character.is_whitespace() || ",]=!<>".contains(character));
        if name.is_empty() && !rest.is_empty() {
            return Err("a test has no name");
        }
        tests.push(WrittenTest { name, comparison: read_comparison(rest)? });
        if take(rest, "]") {
            return Ok(tests);
        }
        if !take(rest, ",") {
            return Err(if rest.is_empty() {
                "\"]\" is missing"
            } else {
                "a comma or \"]\" must follow each test"
            });
        }
    }
}

fn read_comparison<'a>(rest: &mut &'a str) -> Result<Option<WrittenComparison<'a>>, &'static str> {
    let Some(&(_, operator)) = OPERATORS.iter().find(|(symbol, _)| take(rest, symbol)) else {
        return Ok(None);
    };
    let start = rest.trim_start();
    let operand = if take(rest, "\"") {
        read_quoted(rest, '"')?
    } else if take(rest, "'") {
        read_quoted(rest, '\'')?
    } else {
        let bare = take_until(rest, |character| ",]=<>".contains(character)).trim_end();
        if bare.is_empty() {
            return Err("a comparison has no value");
        }
        bare.to_owned()
    };
    let source = start[..start.len() - rest.len()].trim_end();
    Ok(Some(WrittenComparison { operator, source, operand }))
}

/// Writes a text so that [`read_quoted`] gives it back.
pub(super) fn quote(text: &str) -> String {
    let quote = if text.contains('"') { '\'' } else { '"' };
    let escaped = text.replace('\\', "\\\\").replace(quote, &format!("\\{quote}"));
    format!("{quote}{escaped}{quote}")
}

/// A backslash takes the next character as it is.
fn read_quoted(rest: &mut &str, quote: char) -> Result<String, &'static str> {
    let mut text = String::new();
    let mut characters = rest.chars();
    while let Some(character) = characters.next() {
        if character == quote {
            *rest = characters.as_str();
            return Ok(text);
        }
        text.extend(if character == '\\' { characters.next() } else { Some(character) });
    }
    Err("a closing quote is missing")
}

/// Skips spaces, and then the symbol if it is there.
fn take(rest: &mut &str, symbol: &str) -> bool {
    *rest = rest.trim_start();
    let after = rest.strip_prefix(symbol);
    *rest = after.unwrap_or(rest);
    after.is_some()
}

/// Skips spaces first.
fn take_until<'a>(rest: &mut &'a str, is_end: impl Fn(char) -> bool) -> &'a str {
    let start = rest.trim_start();
    let (taken, after) = start.split_at(start.find(is_end).unwrap_or(start.len()));
    *rest = after;
    taken
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_is_split_only_between_its_patterns() {
        let list = r#"coin, #weapon[damage>=14,maker="a],b"] ,*[name=Storm's End],gem[a,b"#;
        let patterns = ["coin", r#"#weapon[damage>=14,maker="a],b"]"#, "*[name=Storm's End]", "gem[a,b"];
        assert_eq!(split_patterns(list), patterns);
    }

    #[test]
    fn broken_patterns_are_refused() {
        for text in
            ["a[", "a[]", "a[b", "a[b,]", "a[b=]", "a[b=\"c]", "a[b]c", "[b]", "a[b c]", "a[b=>1]", "a[!b]"]
        {
            assert!(read(text).is_err(), "{text}");
        }
    }
}
