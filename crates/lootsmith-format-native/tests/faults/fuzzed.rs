//! Awkward inputs in the fuzzer's form. Each one that the fuzzer finds to fail belongs here.

use crate::exercise::load_and_show;

const INPUTS: &[&[u8]] = &[b"", b"{\"items\": [{\"id\": \"\\u001b[31m\\ud800\"}]}\x0cfn \x0c\xff\xfe{"];

#[test]
fn none_of_them_panics() {
    INPUTS.iter().copied().for_each(load_and_show);
}
