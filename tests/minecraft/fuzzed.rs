//! Awkward inputs in the fuzzer's form. Each one that the fuzzer finds to fail belongs here.

use super::exercise;

#[test]
fn tables() {
    let inputs: &[&[u8]] = &[b"", b"48\x0c{\"pools\": [{\"rolls\": \"\\u001b[31m\\ud800\"}]}\x0c[\x0c\xff"];
    inputs.iter().for_each(|input| exercise::tables(input));
}

#[test]
fn functions() {
    let inputs: &[&[u8]] = &[b"loot spawn ~ ~ ~ loot {\xff\\", b"setblock 0 0 0 chest{LootTable:\""];
    inputs.iter().for_each(|input| exercise::function(input));
}

#[test]
fn structures() {
    let list_longer_than_its_file = b"\x0a\0\0\x09\0\x09LootTable\x0a\x7f\xff\xff\xff";
    exercise::structure(list_longer_than_its_file);
}

#[test]
fn archives() {
    exercise::archive(b"PK\x05\x06\0\0\0\0\xff\xff\xff\xff\0\0\0\0\0\0\0\0\0\0");
}
