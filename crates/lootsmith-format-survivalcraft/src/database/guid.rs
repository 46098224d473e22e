//! GUIDs, in the forms that .NET reads.

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Guid(pub u128);

impl Guid {
    /// `None` if it is malformed or all zeros, which the game treats as no GUID.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        let in_brackets = |open, close| text.strip_prefix(open)?.strip_suffix(close);
        let digits = in_brackets('{', '}').or_else(|| in_brackets('(', ')')).unwrap_or(text);
        let has_dashes = digits.len() == 36;
        if !has_dashes && text.len() != 32 {
            return None;
        }
        let mut number = 0;
        for (position, character) in digits.chars().enumerate() {
            if has_dashes && matches!(position, 8 | 13 | 18 | 23) {
                (character == '-').then_some(())?;
            } else {
                number = number << 4 | u128::from(character.to_digit(16)?);
            }
        }
        (number != 0).then_some(Self(number))
    }
}
