//! What an editor asks a format, to complete the text at the cursor.

/// The place of the cursor in a JSON file.
pub struct Spot<'a> {
    /// Relative to the pack.
    pub file: &'a str,
    /// The key that holds the innermost object.
    pub under: Option<&'a str>,
    /// The keys of the innermost object that have text as their value, in order.
    pub texts: Vec<TextMember<'a>>,
    /// The key whose value is being typed. `None` while a key is being typed.
    pub key: Option<&'a str>,
}

pub struct TextMember<'a> {
    pub key: &'a str,
    pub text: &'a str,
}

pub enum Expected {
    Words(Vec<String>),
    Items,
    Tables,
    /// What Lootsmith's own JSON schemas allow there.
    BySchema,
}
