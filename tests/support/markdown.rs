//! The fenced blocks of a Markdown page.

use super::Pack;

pub struct Block {
    /// The words after the opening fence.
    pub info: Vec<String>,
    pub body: String,
}

pub fn blocks(markdown: &str) -> Vec<Block> {
    let mut lines = markdown.lines();
    let mut blocks = Vec::new();
    while let Some(info) = lines.find_map(|line| line.strip_prefix("```")) {
        let body = lines.by_ref().take_while(|line| *line != "```").flat_map(|line| [line, "\n"]).collect();
        blocks.push(Block { info: info.split_whitespace().map(str::to_owned).collect(), body });
    }
    blocks
}

/// The pack that the blocks marked `LANGUAGE PATH [ENCODING]` make up, if there are any.
pub fn pack_in(markdown: &str) -> Option<Pack> {
    let mut pack = None;
    for Block { info, body } in blocks(markdown) {
        let [_, path, rest @ ..] = &info[..] else { continue };
        let label = rest.first().map_or("utf-8", String::as_str);
        let encoding = encoding_rs::Encoding::for_label(label.as_bytes()).expect("a known encoding");
        let pack = pack.get_or_insert_with(Pack::empty);
        assert!(!pack.path(path).exists(), "two blocks are called {path}");
        pack.write(path, encoding.encode(&body).0);
    }
    pack
}
