//! Awkward inputs in the fuzzer's form. Each one that the fuzzer finds to fail belongs here.

use crate::exercise::load_and_show;

const INPUTS: &[&[u8]] = &[b"", b"{\"items\": [{\"id\": \"\\u001b[31m\\ud800\"}]}\x0cfn \x0c\xff\xfe{"];

#[test]
fn each_gives_diagnostics_that_can_be_shown() {
    for input in INPUTS {
        load_and_show(input);
    }
}
