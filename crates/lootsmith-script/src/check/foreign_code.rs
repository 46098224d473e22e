//! Habits from Lua, Python, JavaScript and GDScript that explain a syntax error.
//!
//! Words such as `and` or `end` are valid names in Rhai. So they are looked for only in code that does not compile.

use lootsmith_diagnostics::{Code, Diagnostic, quoted};

use super::syntax_errors::Source;
use super::types::CodeKind;
use crate::read::tokens::{FUNCTION_KEYWORDS, Token, tokens};

/// Rhai may notice a foreign word only this many tokens later, as in `elif (a > b) {`.
const LOOK_BACK: usize = 50;
const BRACES: &str = "a block stands in braces, as in if test { … } else { … }";
const COUNTING_LOOP: &str = "a loop is written for i in 0..3 { … }, or for stack in drops { … }";
const CLOSURE: &str = "a closure is written |stack| stack.count > 1";
const NO_TYPES: &str = "remove the type: variables and functions have none";
/// A name that follows one of these is not the second of two operands.
const KEYWORDS: [&str; 10] = ["let", "const", "fn", "if", "else", "while", "for", "in", "return", "switch"];

/// The habit that caused the error at this offset, and every later one that has a fix. Empty if none caused it.
pub(super) fn explain(error_offset: usize, source: &Source<'_>) -> Vec<Diagnostic> {
    let tokens = tokens(source.text, source.code);
    let place = |index| Place { tokens: &tokens, index, source };
    let error = tokens.partition_point(|token| token.end() <= error_offset);
    let line_start = tokens.iter().take(error + 1).rposition(|token| token.starts_line).unwrap_or(0);
    let earliest = line_start.min(error.saturating_sub(1)).max(error.saturating_sub(LOOK_BACK));

    let mut earlier = (earliest..error).rev().map(|index| (index, place(index).word_habit()));
    let cause = match place(error).habit() {
        Some(habit) => Some((error, habit)),
        None => earlier.find_map(|(index, habit)| Some((index, habit?))),
    };
    // In `if "ore" not in list`, Rhai already refuses the text as a test.
    let is_before_not_in = place(error).token(1).text == "not" && place(error).token(2).text == "in";
    let cause = cause.or_else(|| is_before_not_in.then_some(error + 1).zip(place(error + 1).word_habit()));
    let Some((cause_index, habit)) = cause else { return Vec::new() };

    let mut diagnostics = vec![place(cause_index).to_diagnostic(habit)];
    for later in (cause_index + 1..tokens.len()).map(place) {
        if let Some(habit @ Habit::Replace { .. }) = later.habit() {
            diagnostics.push(later.to_diagnostic(habit));
        }
    }
    diagnostics
}

enum Habit {
    /// The code is never valid Rhai, and can mean only one thing. `end` is where the code to replace ends.
    Replace {
        end: usize,
        with: String,
        message: Option<&'static str>,
    },
    Rewrite {
        help: &'static str,
    },
}

/// One token among its neighbours.
struct Place<'a> {
    tokens: &'a [Token<'a>],
    index: usize,
    source: &'a Source<'a>,
}

impl Place<'_> {
    fn habit(&self) -> Option<Habit> {
        self.word_habit().or_else(|| self.symbol_habit())
    }

    fn word_habit(&self) -> Option<Habit> {
        let [previous, this, next] = [-1, 0, 1].map(|offset| self.token(offset));
        if previous.text == "." {
            return None;
        }
        let next_is_name = next.is_word() && !next.starts_line && !KEYWORDS.contains(&next.text);
        let follows_operand = ends_operand(previous);
        let help = match this.text {
            "and" | "AND" if follows_operand && starts_operand(next) => return self.replace("&&"),
            "or" | "OR" if follows_operand && starts_operand(next) => return self.replace("||"),
            "not" | "NOT" if follows_operand && next.text == "in" => return replace_until(next.end(), "!in"),
            "not" | "NOT" if self.negates_one_operand() => return replace_until(next.start, "!"),
            "not" | "NOT" if next_is_name => "write ! and put the test in brackets, as in !(level > 5)",
            "elif" | "elseif" | "elsif" if previous.text == "}" && starts_operand(next) => {
                return self.replace("else if");
            }
            "elif" | "elseif" | "elsif" if starts_operand(next) => "write } else if test { … }",
            word if FUNCTION_KEYWORDS.contains(&word) && next_is_name && self.token(2).text == "(" => {
                return self.replace("fn");
            }
            "local" if next.text == "function" => "a function is written fn name(ctx) { … }",
            "var" | "local" if next_is_name && previous.text != "(" => return self.replace("let"),
            "null" | "nil" if next.text != ":" && !matches!(previous.text, "let" | "const" | "fn") => {
                return self.replace("()");
            }
            "function" | "func" if next.text == "(" => CLOSURE,
            "lambda" if next_is_name || next.text == ":" => CLOSURE,
            "then" | "do" if follows_operand && !this.starts_line => BRACES,
            "end" if this.starts_line && (next.starts_line || next.text.is_empty()) => BRACES,
            "for" if self.is_counting_loop() => COUNTING_LOOP,
            "of" if follows_operand && starts_operand(next) => COUNTING_LOOP,
            "is" if follows_operand => "compare with == or !=; a missing value is ()",
            "match" if starts_operand(next) => "write switch value { 1 => …, _ => … }",
            "case" if starts_operand(next) => "a case is written value => …, and the last may be _ => …",
            _ => return None,
        };
        Some(Habit::Rewrite { help })
    }

    fn symbol_habit(&self) -> Option<Habit> {
        let [previous, this, next] = [-1, 0, 1].map(|offset| self.token(offset));
        let follows_statement = this.starts_line || matches!(previous.text, ";" | "{" | "}");
        let help = match this.text {
            _ if this.is_comment && follows_statement && self.source.kind == CodeKind::Function => {
                return self.replace("//");
            }
            _ if this.is_comment => "a comment starts with //",
            "=<" => return self.replace("<="),
            "===" => return self.replace("=="),
            "!==" | "~=" | "<>" => return self.replace("!="),
            "\"" => return self.single_quotes(),
            "#" if next.text == "{" => return replace_until(next.end(), "#{"),
            "#" => "a comment starts with //, and the length of an array is array.len()",
            "++" => "write += 1",
            "--" => "write -= 1; a comment starts with //",
            ":=" => "declare a variable with let name = …;",
            "->" => NO_TYPES,
            "=>" if !self.source.code[..this.start].contains("switch") => {
                "a closure is written |stack| stack.count > 1, and \"at least\" is >="
            }
            "?" => "a choice is written if test { a } else { b }",
            ":" => self.help_for_colon()?,
            _ => return None,
        };
        Some(Habit::Rewrite { help })
    }

    fn help_for_colon(&self) -> Option<&'static str> {
        let next = self.token(1);
        let first_on_line =
            self.tokens[..self.index].iter().rev().take(LOOK_BACK).find(|token| token.starts_line);
        match self.token(-2).text {
            "{" => Some("a map starts with #, as in #{ item: \"gem\", count: 2 }"),
            _ if next.starts_line || next.text.is_empty() => Some(BRACES),
            "let" | "const" => Some(NO_TYPES),
            "(" | "," if first_on_line?.text == "fn" => Some(NO_TYPES),
            _ if matches!(first_on_line?.text, "if" | "else" | "for" | "while") => Some(BRACES),
            _ => None,
        }
    }

    /// In a formula, the right quotes depend on the JSON around it.
    fn single_quotes(&self) -> Option<Habit> {
        let start = self.token(0).start;
        let (content, _) = self.source.text[start..].strip_prefix('\'')?.split_once('\'')?;
        let is_plain_text = content.chars().count() != 1 && !content.contains(['"', '\\', '\n', '\r']);
        (is_plain_text && self.source.kind == CodeKind::Function).then(|| Habit::Replace {
            end: start + content.len() + 2,
            with: format!("\"{content}\""),
            message: Some("single quotes can hold only one character"),
        })
    }

    /// Whether this `not` is followed by a name, a property or a call, and then by no operator. In `not a == b`, Python
    /// negates the comparison and Lua negates `a`.
    fn negates_one_operand(&self) -> bool {
        let operand = self.token(1);
        if !operand.is_word() || operand.starts_line || KEYWORDS.contains(&operand.text) {
            return false;
        }
        let mut depth = 0;
        for token in self.tokens[self.index + 1..].iter().take(LOOK_BACK) {
            match token.text {
                "(" | "[" => depth += 1,
                ")" | "]" if depth > 0 => depth -= 1,
                _ if depth > 0 => {}
                "{" | "}" | ")" | "]" | ";" | "," | ":" | "&&" | "||" | "and" | "or" | "then" => return true,
                "in" | "is" => return false,
                text if text == "." || token.is_word() => {}
                _ => return false,
            }
        }
        self.tokens.len() <= self.index + LOOK_BACK
    }

    /// `for (let i = 0; …)`, `for (i = 0; …)` or `for i = 1, 3`.
    fn is_counting_loop(&self) -> bool {
        let [first, second, third] = [1, 2, 3].map(|offset| self.token(offset).text);
        second == "="
            || (first == "(" && (matches!(second, "let" | "const" | "var") || matches!(third, "=" | "in")))
    }

    /// An empty token if there is none at this distance.
    fn token(&self, offset: isize) -> Token<'_> {
        let index = self.index.checked_add_signed(offset);
        index.and_then(|index| self.tokens.get(index)).copied().unwrap_or_default()
    }

    fn replace(&self, with: &str) -> Option<Habit> {
        replace_until(self.token(0).end(), with)
    }

    fn to_diagnostic(&self, habit: Habit) -> Diagnostic {
        let Source { text, locate_bytes, .. } = self.source;
        let token = self.token(0);
        let error = |end: usize, message: Option<&str>| {
            let written = text[token.start..end].trim_end();
            let span = locate_bytes(token.start, token.start + written.len());
            let message = match message {
                Some(message) => message.to_owned(),
                None if written == "for" => "Rhai does not have this kind of loop".to_owned(),
                None => format!("Rhai does not use {} in this way", quoted(written)),
            };
            Diagnostic::error(Code::Syntax, span, message)
        };
        match habit {
            Habit::Rewrite { help } => error(token.end(), None).help(help),
            Habit::Replace { end, with, message } => {
                let purpose = if token.is_comment { " to start a comment" } else { "" };
                error(end, message)
                    .help(format!("write {with}{purpose}"))
                    .fix(locate_bytes(token.start, end), with)
            }
        }
    }
}

fn replace_until(end: usize, with: &str) -> Option<Habit> {
    Some(Habit::Replace { end, with: with.to_owned(), message: None })
}

fn ends_operand(token: Token<'_>) -> bool {
    matches!(token.text, ")" | "]" | "\"") || (token.is_word() && !KEYWORDS.contains(&token.text))
}

fn starts_operand(token: Token<'_>) -> bool {
    matches!(token.text, "(" | "[" | "\"" | "!" | "-") || token.is_word()
}
