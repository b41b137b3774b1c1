//! Text in the encodings that editors write.

use ecs_files::{Error, ErrorKind, read_text};

fn read(bytes: &[u8]) -> Result<String, Error> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    read_text(&file)
}

/// The text as UTF-8 without and with a byte-order mark, and as UTF-16 in both byte orders.
pub fn encodings(text: &str) -> [Vec<u8>; 4] {
    let marked = format!("\u{feff}{text}");
    let utf16 = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect();
    [text.into(), marked.clone().into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)]
}

#[test]
fn each_unicode_encoding_gives_the_same_text() {
    for bytes in encodings("Ölga\r\n🗡") {
        assert_eq!(read(&bytes).unwrap(), "Ölga\r\n🗡");
    }
}

#[test]
fn another_encoding_is_an_error_with_its_line() {
    let error = read(b"first\n\xd6lga").unwrap_err();
    assert_eq!((error.kind(), error.line()), (ErrorKind::Encoding, Some(2)));
    assert!(error.to_string().ends_with(":2: the text is not valid UTF-8; save it as UTF-8"), "{error}");
}
