//! One file has many URIs: `pack%20(1)` and `pack%20%281%29` are one folder, and so are `C:` and `c%3A`.

use std::path::{Path, PathBuf};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use url::Url;

/// All but the characters that never need it, which is how VS Code writes a URI.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.').remove(b'_').remove(b'-').remove(b'~');

/// It is equal for all spellings of a URI. Two ways to a file through links differ, as they do for an editor.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct UriKey(Vec<u8>);

impl UriKey {
    pub fn of(uri: &str) -> Self {
        let url = Url::parse(uri);
        let mut key: Vec<_> = percent_decode_str(url.as_ref().map_or(uri, Url::as_str)).collect();
        if let Some([drive, b':', ..]) = key.get_mut("file:///".len()..) {
            drive.make_ascii_lowercase();
        }
        Self(key)
    }
}

pub(crate) fn path_of(uri: &str) -> Option<PathBuf> {
    Url::parse(uri).ok().filter(|url| url.scheme() == "file")?.to_file_path().ok()
}

/// The URI of a path. The folders that it shares with `example`, a URI from the editor, are spelt as they are there.
pub(crate) fn uri_of(path: &Path, example: &str) -> Option<String> {
    let like_example = spell_like(path, example).filter(|uri| path_of(uri).as_deref() == Some(path));
    like_example.or_else(|| Url::from_file_path(path).ok().map(String::from))
}

fn spell_like(path: &Path, example: &str) -> Option<String> {
    let mut folder_uri = example;
    for folder in path_of(example)?.ancestors().skip(1) {
        (folder_uri, _) = folder_uri.rsplit_once('/')?;
        if let Ok(inside) = path.strip_prefix(folder) {
            let mut uri = folder_uri.to_owned();
            for name in inside {
                uri.push('/');
                uri.extend(utf8_percent_encode(name.to_str()?, ESCAPED));
            }
            return Some(uri);
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_spellings_of_one_file_have_one_key() {
        let key = UriKey::of("file:///C:/pack%20(1)/%E5%AE%9D.json");
        for uri in [
            "file:///c%3A/pack%20%281%29/%e5%ae%9d.json",
            "file:///c%3a/pack (1)/宝.json",
            "file://localhost/c:/pack%20(1)/宝.json",
            "file:/C:/pack%20(1)/宝.json",
        ] {
            assert_eq!(UriKey::of(uri), key, "{uri}");
        }
        for uri in ["file:///D:/pack%20(1)/宝.json", "file:///C:/pack%2520(1)/宝.json"] {
            assert_ne!(UriKey::of(uri), key, "{uri}");
        }
    }
}
