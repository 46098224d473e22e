//! Inputs in the fuzzer's form that once broke the loader, or aim at where it could break.

use crate::exercise::load_and_show;

const INPUTS: &[&[u8]] = &[b"", b"{\"items\": [{\"id\": \"\\u001b[31m\\ud800\"}]}\x0cfn \x0c\xff\xfe{"];

#[test]
fn none_of_them_panics() {
    INPUTS.iter().copied().for_each(load_and_show);
}
