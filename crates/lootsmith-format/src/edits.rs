//! Applies the edits of fixes to a text.

use lootsmith_diagnostics::Edit;

pub struct EditedText {
    pub text: String,
    /// How many of the edits were applied.
    pub count: usize,
}

/// The edits must all belong to this text. One that touches an earlier edit is left out: check the result again,
/// and it comes back if it is still needed.
pub fn apply_edits(content: &str, mut edits: Vec<&Edit>) -> EditedText {
    edits.sort_by_key(|edit| edit.span);
    let mut text = String::new();
    let mut count = 0;
    let mut copied_up_to = 0;
    for edit in edits {
        let start = edit.span.start as usize;
        if count > 0 && start <= copied_up_to {
            continue;
        }
        text.push_str(&content[copied_up_to..start]);
        text.push_str(&edit.text);
        copied_up_to = edit.span.end as usize;
        count += 1;
    }
    text.push_str(&content[copied_up_to..]);
    EditedText { text, count }
}

#[cfg(test)]
mod tests {
    use lootsmith_diagnostics::Span;

    use super::*;

    fn edit(start: u32, end: u32, text: &str) -> Edit {
        Edit { span: Span { file: 0, start, end }, text: text.to_owned() }
    }

    #[test]
    fn edits_apply_in_order_and_one_that_touches_another_is_left_out() {
        let edits = [edit(4, 5, "E"), edit(0, 1, "AA"), edit(1, 2, "B")];
        let edited = apply_edits("abcdef", edits.iter().collect());
        assert_eq!(edited.text, "AAbcdEf");
        assert_eq!(edited.count, 2);
    }
}
